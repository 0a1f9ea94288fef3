"""What a puzzle must be like, such as `depth=4` and `best=0`, and a bounded search for such puzzles."""

import math
import re
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain

from workbench.design.collections.collection import MOST_KEPT
from workbench.design.collections.kept import Kept
from workbench.engine.deals import Deal
from workbench.engine.errors import InputError
from workbench.engine.extras import measured, metrics_of
from workbench.engine.game import AnyGame
from workbench.engine.shortcuts import Plan, Probe, Shortcut
from workbench.engine.targets import Target, read_target
from workbench.engine.words import counted
from workbench.players.shortcuts.plans import figures, scores
from workbench.players.shortcuts.probes import probes_of
from workbench.studies.basis import Basis, metric_named
from workbench.studies.measuring import Runner
from workbench.studies.sampling.batches import Series, check_count, run_series
from workbench.studies.sampling.samples import Progress, no_progress
from workbench.studies.sampling.workers import ONE_WORKER, Workers
from workbench.studies.shortcuts.inquiry import findings_of
from workbench.studies.shortcuts.trials import Trials

USUAL_TRIES = 2000
MOST_TRIES = 100_000
_PUZZLES_SEARCHED = 200


def split_conditions(texts: str | Iterable[str]) -> list[str]:
    whole = texts if isinstance(texts, str) else ",".join(texts)
    return [part.strip() for part in re.split(r"[,;]|\band\b", whole) if part.strip()]


def options_in(game: AnyGame, texts: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """Those that dealing can be asked for, and those that have to be measured."""
    asked, others = {}, []
    known, metrics = {each.name for each in game.deal_options()}, {each.name for each in metrics_of(game)}
    for text in texts:
        name, _, value = (part.strip() for part in text.partition("="))
        if is_option := name in known and ".." not in value:
            asked[name] = value
        # A depth that is asked for is only aimed at, so it is measured too.
        if not is_option or name in metrics:
            others.append(text)
    return asked, others


@dataclass(frozen=True)
class Conditions:
    """The task that says which conditions a puzzle meets."""

    targets: tuple[Target, ...]
    plans: Mapping[Probe, Plan]
    rules: str
    """In words, each rule that a search found."""

    @classmethod
    def read(
        cls, game: AnyGame, texts: list[str], options: Mapping[str, str], workers: Workers, progress: Progress
    ) -> "Conditions":
        """A shortcut that takes a search is found first, on puzzles of its own."""
        targets = tuple(read_target(text, partial(metric_named, game)) for text in texts)
        names = {target.metric.name for target in targets if target.metric.is_shortcut}
        probes = [each for each in probes_of(game, options) if each.name in names] if names else []
        plans: dict[Probe, Plan] = {each: each.plan for each in probes if isinstance(each, Shortcut)}
        rules = []
        if searched := [each for each in probes if each not in plans]:
            trials = Trials(game, Runner(workers, lambda _: progress(0)))
            basis = Basis(game.name, "conditions", options, _PUZZLES_SEARCHED)
            found = findings_of(trials, basis, [each.name for each in searched])
            plans |= {each: found[each.name].plan for each in searched}
            rules = [f"For {each.name}: {found[each.name].how}" for each in searched]
        return cls(targets, plans, " ".join(rules))

    def __call__(self, game: AnyGame, deal: Deal) -> list[bool]:
        wanted = {target.metric.name for target in self.targets if not target.metric.is_shortcut}
        row = dict(measured(game, deal, wanted)) if wanted else {}
        played = scores(game, game.chosen(deal), list(self.plans.values())) if self.plans else ()
        row |= {probe.name: figures(probe, score) for probe, score in zip(self.plans, played, strict=True)}
        values = ((target, row.get(target.metric.name)) for target in self.targets)
        return [bool(target.outside(math.nan if it is None else float(it)) == 0) for target, it in values]


@dataclass(frozen=True)
class SearchResult:
    puzzles: list[Kept]
    summary: str
    is_short: bool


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
    asked, texts = options_in(game, split_conditions(where))
    deal = game.deal_for(seed, **{**(options or {}), **asked})
    conditions = Conditions.read(game, texts, deal.options, workers, progress)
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
                summary = f"Found {counted(count, game.noun)} among the first {tried:,}. {conditions.rules}"
                return SearchResult(found, summary.strip(), False)
    alone = "".join(f" {number:,} met {text}." for text, number in zip(texts, met, strict=True))
    summary = f"Found only {len(found)} of {counted(count, game.noun)} in {tried:,} tries.{alone}"
    return SearchResult(found, f"{summary} Loosen a condition, or allow more tries.", True)
