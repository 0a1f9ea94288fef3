"""Each study's result as a plot."""

import math
from dataclasses import dataclass

import numpy as np

from workbench.design.changes import shown
from workbench.engine.charts import Band, Mark, Plot
from workbench.engine.deals import Deal
from workbench.engine.estimates import Estimate, proportion
from workbench.engine.metrics import MOST_DEALS_LISTED
from workbench.engine.registry import game_named
from workbench.engine.shortcuts import Plan
from workbench.engine.words import humanised
from workbench.studies.autotune.offers import Tuning
from workbench.studies.basis import StudyResult
from workbench.studies.bins import bins_for
from workbench.studies.compare import Comparison, Contrast
from workbench.studies.differences import VERDICT_WORDS
from workbench.studies.ranges import short_labels
from workbench.studies.rank import Nudge, Ranking
from workbench.studies.shortcuts.findings import Shortcuts
from workbench.studies.sweep import Point, Sweep
from workbench.studies.variety import Variety
from workbench.ui.kit.setting_names import in_words

_NO_ESTIMATE = Estimate(math.nan, math.nan, math.nan, 0)


@dataclass(frozen=True, slots=True)
class BaselineDeal(Deal):
    """A puzzle that is to be played under a comparison's baseline."""


@dataclass(frozen=True, slots=True)
class ShortcutDeal(Deal):
    """A puzzle on which a shortcut is to be replayed, if it has moves."""

    plan: Plan | None = None


def plot_of(result: StudyResult) -> Plot:
    """Its title is `result.question`."""
    match result:
        case Comparison():
            return contrast_plot(result, result.headline)
        case Sweep():
            return _sweep_plot(result)
        case Ranking():
            return _ranking_plot(result)
        case Tuning():
            return _tuning_plot(result)
        case Variety():
            return _variety_plot(result)
        case Shortcuts():
            return _shortcuts_plot(result)
    raise TypeError(f"{type(result).__name__} is not a study's result.")


def contrast_plot(result: Comparison, contrast: Contrast) -> Plot:
    """The spread of one metric over the puzzles, under both designs."""
    basis, bins = result.basis, bins_for(np.concatenate(contrast.values), contrast.metric)
    sides = zip(("Baseline", "Now"), (BaselineDeal, Deal), contrast.values, strict=True)
    marks = []
    for series, deal, values in sides:
        places, present = bins.places(values), int((~np.isnan(values)).sum())
        for place, label in enumerate(bins.labels):
            numbers = (np.flatnonzero(places == place) + 1).tolist()
            deals = tuple(deal(basis.seed, number, basis.options) for number in numbers[:MOST_DEALS_LISTED])
            marks.append(Mark(label, proportion(len(numbers), present), series, deals))
    caption = f"Difference in the mean: {contrast.difference_text}, {VERDICT_WORDS[contrast.verdict]}."
    share = f"Share of {game_named(basis.game).noun}s"
    return Plot("bars", marks, contrast.metric.label, share, percent=True, caption=caption)


def _named(value: object) -> str:
    return humanised(value if isinstance(value, str) else shown(value))


def point_at(result: Sweep, mark: Mark) -> Point | None:
    return next((point for point in result.points if _point_mark(result, point).name == mark.name), None)


def _is_curve(result: Sweep) -> bool:
    return len(result.ranges) == 1 and result.ranges[0].setting.is_numeric


def _point_mark(result: Sweep, point: Point) -> Mark:
    across, *up = point.values
    return Mark(
        float(across) if _is_curve(result) else _named(across),
        point.estimate or _NO_ESTIMATE,
        row="".join(map(_named, up)),
        flagged=result.is_present(point),
        note=in_words(point.problem),
    )


def _sweep_plot(result: Sweep) -> Plot:
    on_grid, points = len(result.ranges) == 2, list(result.points)
    if on_grid:
        # Rows are laid out from the top.
        points.sort(key=lambda point: -result.ranges[1].values.index(point.values[1]))
    marks = [_point_mark(result, point) for point in points]
    gaps = any(point.problem for point in result.points)
    return Plot(
        "heat" if on_grid else "lines" if _is_curve(result) else "bars",
        marks,
        result.labels[0],
        result.metric.label,
        result.metric.is_rate,
        row_label=result.labels[1] if on_grid else "",
        flag_label="Your design" if any(mark.flagged for mark in marks) else "",
        caption=f"{'A dash' if on_grid else 'A gap'} marks a point that cannot be played." if gaps else "",
    )


def plotted_nudges(result: Ranking) -> list[Nudge]:
    """In the order of the plot's marks."""
    return [nudge for effect in result.effects if effect.shortlisted for nudge in effect.nudges]


def _ranking_plot(result: Ranking) -> Plot:
    tunables = [effect.setting for effect in result.effects]
    labels = zip(tunables, short_labels(tunables), strict=True)
    names = {setting.path: f"{place}. {label}" for place, (setting, label) in enumerate(labels, start=1)}
    marks = [
        Mark(
            names[nudge.setting.path],
            nudge.estimate or _NO_ESTIMATE,
            _direction(nudge),
            flagged=nudge.verdict == "clear",
            note=f"{nudge.setting.full_label}, {nudge.text}: "
            + (in_words(nudge.problem) or VERDICT_WORDS[nudge.verdict]),
        )
        for nudge in plotted_nudges(result)
    ]
    label = f"Change in “{result.metric.label}”"
    return Plot(
        "bars", marks, "Setting", label, result.metric.is_rate, horizontal=True, flag_label="More than noise"
    )


def _direction(nudge: Nudge) -> str:
    if not nudge.setting.is_numeric:
        return "Switched"
    return "Lowered" if nudge.value < nudge.setting.value else "Raised"


def _tuning_plot(result: Tuning) -> Plot:
    """Targets have units of their own, so this shows one: the first that is missed, or else the first."""
    before, after = min(zip(result.before, result.after, strict=True), key=lambda pair: pair[1].met)
    target = after.target
    marks = [Mark("Now", before.estimate), Mark("With the change", after.estimate)]
    band = Band(target.low, target.high, f"Target: {target.range_text}")
    return Plot(
        "points", marks, "Design", target.metric.label, target.metric.is_rate, [band], caption=result.headline
    )


def _variety_plot(result: Variety) -> Plot:
    marks = []
    for cell in result.cells:
        count, n = len(cell.numbers), result.placed
        share = proportion(count, n)
        deals = tuple(map(result.basis.deal, cell.numbers[:MOST_DEALS_LISTED]))
        value = Estimate(count, share.low * n, share.high * n, n) if count else _NO_ESTIMATE
        marks.append(Mark(cell.across, value, deals=deals, row=cell.up, note=f"{share.value:.1%} of them."))
    nouns = f"{humanised(game_named(result.basis.game).noun)}s"
    return Plot("heat", marks, result.across.label, nouns, row_label=result.up.label)


def _shortcuts_plot(result: Shortcuts) -> Plot:
    """Only shares, since a count of actions has no place on the same axis."""
    shares = [found for found in result.loopholes if not found.unit]
    marks = [
        Mark(
            found.probe.label,
            found.estimate.value if found.is_exact else found.estimate,
            found.group if len(result.groups) > 1 else "",
            tuple(ShortcutDeal(deal.seed, deal.number, deal.options, found.plan) for deal in found.deals),
            flagged=found.verdict == "fail",
            note=found.sentence,
        )
        for found in shares
    ]
    # Each group has limits of its own, and a row has room for one.
    bands = [
        Band(limit.least, limit.most, "Allowed", at=found.probe.label)
        for found in (shares if len(result.groups) == 1 else ())
        if (limit := found.probe.limit) and (math.isfinite(limit.least) or math.isfinite(limit.most))
    ]
    flag = "Fails its check" if any(mark.flagged for mark in marks) else ""
    return Plot(
        "bars", marks, "Shortcut", "How often it works", True, bands, horizontal=True, flag_label=flag
    )
