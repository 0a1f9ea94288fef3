"""What a puzzle must be like to be kept or planned, such as `depth=4` and `best=0`."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from workbench.engine.deals import Deal
from workbench.engine.extras import measured, metrics_of
from workbench.engine.game import AnyGame
from workbench.engine.shortcuts import Plan, Probe, Shortcut
from workbench.engine.targets import Target, read_target
from workbench.players.shortcuts.plans import figures, scores
from workbench.players.shortcuts.probes import probes_of
from workbench.studies.basis import Basis, metric_named
from workbench.studies.measuring import Runner
from workbench.studies.sampling.samples import Progress
from workbench.studies.sampling.workers import Workers
from workbench.studies.shortcuts.inquiry import findings_of
from workbench.studies.shortcuts.trials import Trials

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
        cls,
        game: AnyGame,
        texts: Iterable[str],
        options: Mapping[str, str],
        workers: Workers,
        progress: Progress,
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
        values = (
            math.nan if (it := row.get(each.metric.name)) is None else float(it) for each in self.targets
        )
        return [bool(target.outside(value) == 0) for target, value in zip(self.targets, values, strict=True)]
