"""A bounded search for the puzzles that meet some conditions, such as `depth=4` and `textbook=0`."""

import re
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from typing import Any

from workbench.design.collections.collection import MOST_KEPT
from workbench.design.collections.kept import Kept
from workbench.engine.deals import Deal
from workbench.engine.errors import InputError
from workbench.engine.extras import measured, metrics_of
from workbench.engine.game import AnyGame
from workbench.engine.metrics import Metric
from workbench.engine.shortcuts import Shortcut
from workbench.engine.targets import Target, read_target
from workbench.engine.words import counted
from workbench.studies.basis import metric_named
from workbench.studies.sampling.batches import Series, check_count, run_series
from workbench.studies.sampling.samples import Progress, no_progress
from workbench.studies.sampling.workers import ONE_WORKER, Workers

USUAL_TRIES = 2000
MOST_TRIES = 100_000


@dataclass(frozen=True)
class SearchResult:
    puzzles: list[Kept]
    summary: str
    is_short: bool


@dataclass(frozen=True)
class _Conditions:
    """The task that says which conditions a puzzle meets."""

    targets: tuple[Target, ...]
    plans: Mapping[str, Any]

    def __call__(self, game: AnyGame, deal: Deal) -> list[bool]:
        wanted = {target.metric.name for target in self.targets}
        row: dict[str, Any] = measured(game, deal, wanted - {*self.plans}) if wanted - {*self.plans} else {}
        if self.plans and (adversary := game.adversary()):
            row |= zip(
                self.plans, adversary.play(game.settings, deal, list(self.plans.values())), strict=True
            )
        values = [row.get(target.metric.name) for target in self.targets]
        return [
            v is not None and not target.outside(float(v))
            for target, v in zip(self.targets, values, strict=True)
        ]


def split_conditions(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;]|\band\b", text) if part.strip()]


def find(
    game: AnyGame,
    where: Iterable[str],
    count: int,
    seed: str,
    options: Mapping[str, object] | None = None,
    tries: int = USUAL_TRIES,
    workers: Workers = ONE_WORKER,
    progress: Progress = no_progress,
    having: Iterable[str] = (),
) -> SearchResult:
    """The first `count` puzzles of the seed's series that meet `where`, other than the uids in `having`."""
    if not 1 <= count <= MOST_KEPT:
        raise InputError(f"A search finds 1 to {MOST_KEPT:,} puzzles, not {count:,}.")
    asked, texts = dict(options or {}), []
    known = {option.name for option in game.deal_options()}
    for text in chain.from_iterable(map(split_conditions, where)):
        name, _, value = (part.strip() for part in text.partition("="))
        if name in known and ".." not in value:
            asked[name] = value
        # A depth that is asked for is only aimed at, so it is measured too.
        if name not in asked or name in (metric.name for metric in metrics_of(game)):
            texts.append(text)
    deal = game.deal_for(seed, **asked)
    conditions = _conditions(game, deal, texts)
    found: list[Kept] = []
    seen, met, tried = set(having), [0] * len(texts), 0
    series = Series(game, seed, deal.options)
    with closing(run_series(series, conditions, check_count(tries, MOST_TRIES), workers)) as chunks:  # type: ignore[type-var]
        for tried, holds in enumerate(chain.from_iterable(chunks), 1):
            progress(1)
            met = [so_far + now for so_far, now in zip(met, holds, strict=True)]
            if all(holds):
                chosen = Deal(seed, tried, deal.options)
                kept = Kept.of(game, chosen, game.puzzle(chosen))
                found += [kept] * (kept.uid not in seen)
                seen.add(kept.uid)
            if len(found) == count:
                return SearchResult(
                    found, f"Found {counted(count, game.noun)} among the first {tried:,}.", False
                )
    alone = "".join(f" {number:,} met {text}." for text, number in zip(texts, met, strict=True))
    summary = f"Found only {len(found)} of {counted(count, game.noun)} in {tried:,} tries.{alone}"
    return SearchResult(found, f"{summary} Loosen a condition, or allow more tries.", True)


def _conditions(game: AnyGame, deal: Deal, texts: list[str]) -> _Conditions:
    adversary = game.adversary()
    probes = adversary.probes(game.settings, deal.options) if adversary else ()
    metrics = {metric.name for metric in metrics_of(game)}
    shortcuts = {
        each.name: each for each in probes if isinstance(each, Shortcut) and each.name not in metrics
    }

    def metric(name: str) -> Metric:
        return Metric(name, shortcuts[name].label, True) if name in shortcuts else metric_named(game, name)

    targets = tuple(read_target(text, metric) for text in texts)
    names = {target.metric.name for target in targets}
    return _Conditions(targets, {name: probe.plan for name, probe in shortcuts.items() if name in names})
