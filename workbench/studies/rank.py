"""Rank: which settings move a metric most, when each is nudged down and up from where it stands."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from workbench.design.changes import shown
from workbench.design.designs import Design
from workbench.design.tunable import Setting
from workbench.engine.charts import Mark, Plot
from workbench.engine.estimates import Estimate
from workbench.engine.game import GameType
from workbench.engine.metrics import Metric
from workbench.studies.basis import (
    Adoption,
    Basis,
    StudyResult,
    estimate_cells,
    group_of,
    metric_named,
    settings_in_play,
)
from workbench.studies.differences import (
    NO_ESTIMATE,
    VERDICT_WORDS,
    Certainty,
    Difference,
    difference_text,
    paired,
    verdicts,
)
from workbench.studies.measuring import Unfit, required, variant
from workbench.studies.ranges import Asked, SettingRange, as_kind, read_ranges, short_labels
from workbench.studies.sampling.samples import Progress, no_progress
from workbench.studies.study import METRIC, VARIED, Job, study

NUDGE_SHARE = 0.2
"""Of the setting's slider."""
SHORTLIST = 10
"""With more settings than this, a first look on fewer puzzles picks the ones to measure in full."""

_FIRST_LOOK_SHARE = 8
_SMALLEST_FIRST_LOOK = 60
_ERRORS_IN_AN_INTERVAL = 4
_MOST_NAMED = 4
_MOST_SUGGESTED = 4
_SUGGESTING_COUNT = 250


@dataclass(frozen=True, slots=True)
class Nudge:
    """One setting at another value, against the design as it stands."""

    setting: Setting
    value: Any
    difference: Difference | None = None
    verdict: Certainty = "no data"
    problem: str = ""

    @property
    def estimate(self) -> Estimate | None:
        return self.difference.estimate if self.difference and self.difference.estimate.n else None

    @property
    def size(self) -> float:
        """Less one standard error, so that mere noise does not lead the ranking."""
        found = self.estimate
        return abs(found.value) - (found.high - found.low) / _ERRORS_IN_AN_INTERVAL if found else -math.inf

    @property
    def text(self) -> str:
        return f"{shown(self.setting.value)} → {shown(self.value)}"

    @property
    def direction(self) -> str:
        if not self.setting.is_numeric:
            return "Switched"
        if not self.setting.has_number:
            return "Set low" if self.value < sum(self.setting.slider) / 2 else "Set high"
        return "Lowered" if self.value < self.setting.value else "Raised"

    def effect_text(self, metric: Metric) -> str:
        return difference_text(self.difference.estimate, metric) if self.difference else ""


@dataclass(frozen=True, slots=True)
class Effect:
    setting: Setting
    nudges: tuple[Nudge, ...]
    shortlisted: bool
    """If not, its figures are only those of the first look."""

    @property
    def strongest(self) -> Nudge:
        return max(self.nudges, key=lambda nudge: nudge.size)


@dataclass(frozen=True, repr=False)
class Ranking(StudyResult):
    study = "rank"
    metric: Metric
    present: Estimate
    effects: tuple[Effect, ...]
    """The shortlist and then the rest, each from the strongest."""

    @property
    def clear(self) -> list[Nudge]:
        """The strongest nudge of each setting whose effect is more than noise."""
        clear = sorted((it for it in self.nudges if it.verdict == "clear"), key=lambda it: -it.size)
        return [nudges[0] for nudges in _by_setting(clear)]

    @property
    def question(self) -> str:
        return f"Which settings move “{self.metric.label}” most?"

    @property
    def summary(self) -> str:
        clear = self.clear
        tried = f"of the {len(self.effects)} settings tried"
        if not clear:
            return f"None {tried} moves “{self.metric.label}” by more than noise in {self.basis.puzzles}."
        first, *others = clear[:_MOST_NAMED]
        least, verb = "At least " if len(self.effects) > SHORTLIST else "", "move" if others else "moves"
        return (
            f"{least}{len(clear)} {tried} clearly {verb} “{self.metric.label}” in {self.basis.puzzles}. "
            f"The strongest is {first.setting.full_label}: {first.text} gives "
            f"{first.effect_text(self.metric)}."
        ) + (f" Next: {'; '.join(nudge.setting.full_label for nudge in others)}." if others else "")

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "rank": place,
                "setting": effect.setting.path,
                "from": effect.setting.value,
                "to": nudge.value,
                **estimate_cells("difference", nudge.estimate),
                "n": nudge.estimate.n if nudge.estimate else 0,
                "verdict": nudge.verdict,
                "shortlisted": effect.shortlisted,
                "problem": nudge.problem or None,
            }
            for place, effect in enumerate(self.effects, start=1)
            for nudge in effect.nudges
        ]

    def details(self) -> dict[str, Any]:
        return {"metric": self.metric.name, **estimate_cells("present", self.present)}

    @property
    def nudges(self) -> list[Nudge]:
        """Those of the shortlist."""
        return [nudge for effect in self.effects if effect.shortlisted for nudge in effect.nudges]

    def table(self) -> list[tuple[str, ...]]:
        def cells(nudge: Nudge) -> tuple[str, ...]:
            verdict = "cannot be played" if nudge.problem else VERDICT_WORDS[nudge.verdict]
            return nudge.setting.path, nudge.text, nudge.effect_text(self.metric), verdict

        return [("Setting", "Change", "Difference (95% interval)", "Verdict"), *map(cells, self.nudges)]

    def adoptions(self) -> list[Adoption]:
        return [
            Adoption(f"{it.setting.full_label} at {shown(it.value)}", {it.setting.path: it.value}, it.problem)
            for it in self.nudges
        ]

    def plot(self) -> Plot:
        tunables = [effect.setting for effect in self.effects]
        labels = zip(tunables, short_labels(tunables), strict=True)
        names = {setting.path: f"{place}. {label}" for place, (setting, label) in enumerate(labels, start=1)}
        marks = [
            Mark(
                names[nudge.setting.path],
                nudge.estimate or NO_ESTIMATE,
                nudge.direction,
                flagged=nudge.verdict == "clear",
                note=f"{nudge.setting.full_label}, {nudge.text}: "
                + (nudge.problem or VERDICT_WORDS[nudge.verdict]),
            )
            for nudge in self.nudges
        ]
        label, percent = f"Change in “{self.metric.label}”", self.metric.is_rate
        return Plot("bars", marks, "Setting", label, percent, horizontal=True, flag_label="More than noise")


_TRIED = VARIED._replace(help="A setting to try, at its VALUES if given. Default: every setting.")


@study("rank", "What matters", "Ranking", 500)
def rank(
    job: Job, metric: Annotated[str | None, METRIC] = None, settings: Annotated[Asked | None, _TRIED] = None
) -> Ranking:
    """Rank the settings by their effect on a metric."""
    game, count, runner, chosen = job.game, job.count, job.runner, metric_named(job.game, metric)
    asked = settings or [setting.path for setting in settings_in_play(game, job.options)]
    ranges = read_ranges(game, asked, job.options)
    basis = job.basis(ranges)
    nudges = [Nudge(varied.setting, value) for varied in ranges for value in nudged(varied)]
    basis.check_work(len(nudges) + 1)
    passed_over = []
    if len(ranges) > SHORTLIST:
        few = min(max(count // _FIRST_LOOK_SHARE, _SMALLEST_FIRST_LOOK), count)
        work = (len(nudges) + 1) * few
        runner.stage(work, work / (work + (2 * SHORTLIST + 1) * count))
        _, looked = _measured(job, basis.fresh("first look").resized(few), chosen, nudges)
        effects = _ranked(looked, shortlisted=False)
        nudges = [Nudge(it.setting, it.value) for effect in effects[:SHORTLIST] for it in effect.nudges]
        passed_over = effects[SHORTLIST:]
    runner.stage((len(nudges) + 1) * count, 1)
    standing, nudges = _measured(job, basis, chosen, nudges)
    return Ranking(basis, chosen, standing, (*_ranked(nudges, shortlisted=True), *passed_over))


def strongest_settings(
    game: GameType,
    design: Design,
    metrics: Sequence[str],
    *,
    count: int = _SUGGESTING_COUNT,
    progress: Progress = no_progress,
    **keywords: Any,
) -> list[str]:
    """The paths of the few settings that clearly move each metric most: a start for auto-tune.

    Shared settings change the other difficulties too, so they are tried only if its own do nothing.
    """
    names, paths, present = list(dict.fromkeys(metrics)), [], game(design[game.name])
    movable = [it for it in settings_in_play(present, keywords.get("options")) if not it.is_yardstick]
    own = [setting.path for setting in movable if group_of(present, setting)]
    shared = [setting.path for setting in movable if setting.path not in own]
    steps, count = 0, min(count, _SUGGESTING_COUNT)

    def share(more: int) -> None:
        nonlocal steps
        before, steps = steps, steps + more
        progress(steps // len(names) - before // len(names))

    for name in names:
        # A second ranking has no share of the progress, but must still hear a cancel.
        for settings, told in zip(filter(None, (own, shared)), (share, lambda _: progress(0)), strict=False):
            ranking = rank(game, design, name, settings, count=count, progress=told, **keywords)
            paths += [nudge.setting.path for nudge in ranking.clear[:_MOST_SUGGESTED]]
            if ranking.clear:
                break
    return list(dict.fromkeys(paths))


def nudged(varied: SettingRange) -> list[Any]:
    setting = varied.setting
    if not setting.is_numeric or varied.given == "list":
        values = list(varied.values)
    elif varied.given == "range" or not setting.has_number:
        values = [varied.values[0], varied.values[-1]]
    else:
        low, high = setting.slider
        reach = setting.step * max(round((high - low) * NUDGE_SHARE / setting.step), 1)
        ends = (max(setting.value - reach, varied.values[0]), min(setting.value + reach, varied.values[-1]))
        values = [as_kind(setting, end) for end in ends]
    return [value for value in dict.fromkeys(values) if value != setting.value]


def _measured(
    job: Job, basis: Basis, metric: Metric, nudges: Sequence[Nudge]
) -> tuple[Estimate, list[Nudge]]:
    # The design itself goes first and alone, so that an impossible one is not tried in every variant.
    before = required(job.runner.measure(basis, [job.game.settings], [metric])[0], "This design")[metric.name]
    variants = [variant(job.game, {nudge.setting.path: nudge.value}) for nudge in nudges]
    measured = job.runner.measure(basis, variants, [metric], thrifty=True)
    done = [
        replace(nudge, problem=found.reason)
        if isinstance(found, Unfit)
        else replace(nudge, difference=paired(before, found[metric.name]))
        for nudge, found in zip(nudges, measured, strict=True)
    ]
    judged = iter(verdicts([nudge.difference for nudge in done if nudge.difference]))
    return metric.estimate(before), [replace(n, verdict=next(judged)) if n.difference else n for n in done]


def _by_setting(nudges: Sequence[Nudge]) -> list[tuple[Nudge, ...]]:
    paths = dict.fromkeys(nudge.setting.path for nudge in nudges)
    return [tuple(nudge for nudge in nudges if nudge.setting.path == path) for path in paths]


def _ranked(nudges: Sequence[Nudge], shortlisted: bool) -> list[Effect]:
    effects = [Effect(group[0].setting, group, shortlisted) for group in _by_setting(nudges)]
    return sorted(effects, key=lambda effect: -effect.strongest.size)
