"""Compare: two designs on the same seeds."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from workbench.design.changes import Change, changes_between, differences
from workbench.design.designs import Design
from workbench.engine.editing.edits import edited
from workbench.engine.editing.rosters import RENAME, rosters
from workbench.engine.errors import InputError
from workbench.engine.estimates import Estimate, figure
from workbench.engine.extras import metrics_of
from workbench.engine.game import GameType
from workbench.engine.metrics import Metric
from workbench.engine.settings import Settings
from workbench.studies.basis import (
    Options,
    StudyResult,
    basis_for,
    estimate_cells,
    groups_of,
    metric_named,
)
from workbench.studies.differences import Certainty, Difference, difference_text, paired, verdicts
from workbench.studies.measuring import Runner, required
from workbench.studies.sampling.samples import Progress, no_progress
from workbench.studies.sampling.workers import ONE_WORKER, Workers

USUAL_COUNT = 1000
_MOST_SPELLED_OUT = 3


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


@dataclass(frozen=True, repr=False)
class Comparison(StudyResult):
    study = "compare"
    changes: tuple[Change, ...]
    contrasts: tuple[Contrast, ...]
    baseline: Settings
    """As measured: under the chosen group's name."""
    stand_in: str = ""
    """Says which of the baseline's groups was measured, if it lacks the chosen one."""

    @property
    def clear(self) -> list[Contrast]:
        return [contrast for contrast in self.contrasts if contrast.verdict == "clear"]

    @property
    def headline(self) -> Contrast:
        """The first metric that clearly changed, since games list the telling ones first."""
        return next(iter(self.clear), self.contrasts[0])

    @property
    def question(self) -> str:
        return question_about(self.headline.metric)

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
            return (
                f"No clear difference in {puzzles}: what moved is no more than noise. "
                "More samples could still show a small effect."
            )
        sentences = [f"{len(clear)} of {len(self.contrasts)} figures clearly changed in {puzzles}."]
        for contrast in clear[:_MOST_SPELLED_OUT]:
            before, after = (
                figure(e.value, contrast.metric.is_rate) for e in (contrast.before, contrast.after)
            )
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


def question_about(metric: Metric) -> str:
    return f"How did “{metric.label}” change?"


def compare(
    game: GameType,
    baseline: Design,
    design: Design,
    metrics: str | Sequence[str] | None = None,
    *,
    seed: str = "1",
    options: Options = None,
    count: int = USUAL_COUNT,
    workers: Workers = ONE_WORKER,
    progress: Progress = no_progress,
) -> Comparison:
    """How `design` differs from `baseline`, in the named metrics or in all."""
    names = [metrics] if isinstance(metrics, str) else metrics
    old, new = baseline[game.name], design[game.name]
    # A bot or a level that only one of the two has gives nothing to compare.
    in_both = {metric.name for metric in metrics_of(game(old))}
    chosen = [metric for metric in metrics_of(game(new)) if metric.name in in_both]
    if names:
        chosen = [metric_named(game, new, name) for name in dict.fromkeys(names)]
    if missing := [metric.name for metric in chosen if metric.name not in in_both]:
        raise InputError(f"The baseline has no {missing[0]}, so there is nothing to compare it with.")
    basis = basis_for(game, new, seed, options, count)
    changes = tuple(changes_between(design.with_settings(game.name, old), design))
    old, stand_in = _with_group(game, old, new, basis.options.get(game.group_option or ""))
    try:
        game(old).deal_for(seed, **basis.options)
    except InputError as error:
        raise InputError(f"The baseline cannot deal these puzzles. {error}") from None
    runner = Runner(workers, progress)
    runner.stage(2 * count, 1)
    first, second = runner.measure(basis, [old, new], chosen)
    before, after = required(first, "The baseline"), required(second, "The changed design")
    runner.finish()
    pairs = [(before[metric.name], after[metric.name]) for metric in chosen]
    gaps = [paired(*pair) for pair in pairs]
    contrasts = tuple(
        Contrast(metric, metric.estimate(pair[0]), metric.estimate(pair[1]), difference, verdict, pair)
        for metric, pair, difference, verdict in zip(chosen, pairs, gaps, verdicts(gaps), strict=True)
    )
    return Comparison(basis, changes, contrasts, old, stand_in)


def _with_group(game: GameType, old: Settings, new: Settings, group: str | None) -> tuple[Settings, str]:
    """The baseline's entry most like a new or renamed `group` takes its name, so that the seeds pair up."""
    groups = groups_of(game, old)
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
