"""Compare: two designs on the same seeds."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any

import numpy as np

from workbench.design.changes import Change, changes_between, differences
from workbench.design.designs import Design
from workbench.engine.charts import Mark, Plot
from workbench.engine.deals import Deal
from workbench.engine.editing.edits import edited
from workbench.engine.editing.rosters import RENAME, rosters
from workbench.engine.errors import InputError
from workbench.engine.estimates import Estimate, figure, proportion
from workbench.engine.extras import groups_of, metrics_of
from workbench.engine.game import AnyGame
from workbench.engine.metrics import MOST_DEALS_LISTED, Metric, each_figure
from workbench.engine.registry import game_named
from workbench.engine.settings import Settings
from workbench.studies.basis import StudyResult, estimate_cells, metric_named
from workbench.studies.bins import bins_for
from workbench.studies.differences import (
    VERDICT_WORDS,
    Certainty,
    Difference,
    difference_text,
    paired,
    verdicts,
)
from workbench.studies.measuring import required
from workbench.studies.study import Input, Job, study

_MOST_SPELLED_OUT = 3


@dataclass(frozen=True, slots=True)
class BaselineDeal(Deal):
    """A puzzle that is to be played under the baseline."""


@dataclass(frozen=True, slots=True)
class Contrast:
    """One metric under both designs."""

    metric: Metric
    before: Estimate
    after: Estimate
    difference: Difference
    verdict: Certainty
    values: tuple[np.ndarray, np.ndarray] = field(compare=False)
    """Before and after, by puzzle number."""

    @property
    def difference_text(self) -> str:
        return difference_text(self.difference.estimate, self.metric)

    @property
    def figures(self) -> tuple[str, str]:
        return figure(self.before.value, self.metric.is_rate), figure(self.after.value, self.metric.is_rate)


@dataclass(frozen=True, repr=False)
class Comparison(StudyResult):
    study = "compare"
    changes: tuple[Change, ...]
    contrasts: tuple[Contrast, ...]
    baseline: Settings
    """As measured: under the chosen group's name."""
    stand_in: str = ""
    """Says which of the baseline's groups was measured, if it lacks the chosen one."""
    plotted: str = ""
    """The name of the metric that the plot shows, if one was chosen."""

    @property
    def clear(self) -> list[Contrast]:
        return [contrast for contrast in self.contrasts if contrast.verdict == "clear"]

    @property
    def headline(self) -> Contrast:
        """By default the first metric that clearly changed, since games list the telling ones first."""
        chosen = [contrast for contrast in self.contrasts if contrast.metric.name == self.plotted]
        return (chosen or self.clear or self.contrasts)[0]

    @property
    def question(self) -> str:
        return f"How did “{self.headline.metric.label}” change?"

    @property
    def summary(self) -> str:
        return f"{self.stand_in} {self._outcome}".strip()

    @property
    def _outcome(self) -> str:
        puzzles, clear = self.basis.puzzles, self.clear
        if not self.changes:
            return "The two designs are the same, so there is no difference."
        if not any(contrast.difference.changed for contrast in self.contrasts):
            return f"No difference: every figure is identical in all {puzzles}."
        if not clear:
            hope = "More samples could still show a small effect."
            return f"No clear difference in {puzzles}: what moved is no more than noise. {hope}"
        sentences = [f"{len(clear)} of {len(self.contrasts)} figures clearly changed in {puzzles}."]
        for contrast in clear[:_MOST_SPELLED_OUT]:
            before, after = contrast.figures
            sentences.append(f"{contrast.metric.label}: {before} → {after}, {contrast.difference_text}.")
        return " ".join(sentences)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "metric": contrast.metric.name,
                **estimate_cells("before", contrast.before),
                **estimate_cells("after", contrast.after),
                **estimate_cells("difference", contrast.difference.estimate),
                "puzzles_changed": contrast.difference.changed,
                "verdict": contrast.verdict,
            }
            for contrast in self.contrasts
        ]

    def details(self) -> dict[str, Any]:
        changes = [
            asdict(change) if change.is_one_value else {"path": change.path, "content": change.text}
            for change in self.changes
        ]
        return {"changes": changes}

    def plot(self) -> Plot:
        """The spread of one metric over the puzzles, under both designs."""
        contrast = self.headline
        basis, bins = self.basis, bins_for(np.concatenate(contrast.values), contrast.metric)
        sides = zip(("Baseline", "Now"), (BaselineDeal, Deal), contrast.values, strict=True)
        marks = []
        for series, deal, values in sides:
            places, present = bins.places(values), int((~np.isnan(values)).sum())
            why = each_figure(values, contrast.metric.is_rate)
            for place, label in enumerate(bins.labels):
                numbers = (np.flatnonzero(places == place) + 1).tolist()
                listed = numbers[:MOST_DEALS_LISTED]
                deals = tuple(deal(basis.seed, n, basis.options, why=why(n - 1)) for n in listed)
                marks.append(Mark(label, proportion(len(numbers), present), series, deals))
        caption = f"Difference in the mean: {contrast.difference_text}, {VERDICT_WORDS[contrast.verdict]}."
        share = f"Share of {game_named(basis.game).noun}s"
        return Plot("bars", marks, contrast.metric.label, share, percent=True, caption=caption)

    def table(self) -> list[tuple[str, ...]]:
        rows = (
            (it.metric.name, *it.figures, it.difference_text, VERDICT_WORDS[it.verdict])
            for it in self.contrasts
        )
        return [("Metric", "Baseline", "Changed", "Difference (95% interval)", "Verdict"), *rows]


_BASELINE_HELP = "The design to compare with. Default: the design without --set, or else the shipped one."
_METRICS = Input("--metric", "The metrics to compare. Default: all.", repeatable=True)


@study("compare", "Compare", "Comparing", 1000)
def compare(
    job: Job,
    baseline: Annotated[Design, Input("--baseline", _BASELINE_HELP, "DIR")],
    metrics: Annotated[str | Sequence[str] | None, _METRICS] = None,
) -> Comparison:
    """Measure a changed design against a baseline, on the same seeds."""
    names = [metrics] if isinstance(metrics, str) else metrics
    game, design, runner = job.game, job.design, job.runner
    base = type(game)(baseline[game.name])
    # A bot or a level that only one of the two has gives nothing to compare.
    in_both = {metric.name for metric in metrics_of(base)}
    chosen = [metric for metric in metrics_of(game) if metric.name in in_both]
    if names:
        chosen = [metric_named(game, name) for name in dict.fromkeys(names)]
    if missing := [metric.name for metric in chosen if metric.name not in in_both]:
        raise InputError(f"The baseline has no {missing[0]}, so there is nothing to compare it with.")
    basis = job.basis()
    changes = tuple(changes_between(design.with_settings(game.name, base.settings), design))
    old, stand_in = _with_group(base, game.settings, basis.options.get(game.group_option or ""))
    try:
        type(game)(old).deal_for(job.seed, **basis.options)
    except InputError as error:
        raise InputError(f"The baseline cannot deal these puzzles. {error}") from None
    runner.stage(2 * job.count, 1)
    first, second = runner.measure(basis, [old, game.settings], chosen)
    before, after = required(first, "The baseline"), required(second, "The changed design")
    pairs = [(before[metric.name], after[metric.name]) for metric in chosen]
    gaps = [paired(*pair) for pair in pairs]
    contrasts = tuple(
        Contrast(metric, metric.estimate(pair[0]), metric.estimate(pair[1]), difference, verdict, pair)
        for metric, pair, difference, verdict in zip(chosen, pairs, gaps, verdicts(gaps), strict=True)
    )
    return Comparison(basis, changes, contrasts, old, stand_in)


def _with_group(base: AnyGame, new: Settings, group: str | None) -> tuple[Settings, str]:
    """The baseline's entry most like a new or renamed `group` takes its name, so that the seeds pair up."""
    old: Settings = base.settings
    groups = groups_of(base)
    holder = next((name for name in rosters(type(old)) if list(getattr(old, name)) == groups), None)
    if group is None or group in groups or holder is None:
        return old, ""
    before, after = getattr(old, holder), getattr(new, holder)

    def unlikeness(name: str) -> tuple[bool, int]:
        # One that has gone was probably renamed.
        return name in after, len(list(differences(holder, before[name], after[group])))

    source = min(before, key=unlikeness)
    renamed = edited(old, {f"{holder}.{source}.{RENAME}": group})
    return renamed, f"The baseline has no {group}, so its {source} stands in."
