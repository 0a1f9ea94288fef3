"""Sweep: one metric along one setting, or over a grid of two."""

import math
from dataclasses import dataclass, replace
from itertools import product
from typing import Annotated, Any

from workbench.design.changes import shown
from workbench.engine.charts import Mark, Plot
from workbench.engine.errors import InputError
from workbench.engine.estimates import Estimate, figure
from workbench.engine.metrics import Metric
from workbench.engine.words import humanised
from workbench.studies.basis import Adoption, StudyResult, estimate_cells, metric_named
from workbench.studies.differences import FALSE_ALARM_RATE, NO_ESTIMATE, paired
from workbench.studies.measuring import Columns, Unfit, variant
from workbench.studies.ranges import Asked, SettingRange, edits_at, read_ranges, short_labels
from workbench.studies.study import METRIC, VARIED, Input, Job, study

USUAL_STEPS = {1: 11, 2: 6}
"""Values of each setting, by the number of settings."""
MOST_POINTS = 400


@dataclass(frozen=True, slots=True)
class Point:
    values: tuple[Any, ...]
    estimate: Estimate | None
    problem: str = ""
    """Why there is no estimate."""
    slow: bool = False
    """Its puzzles are so hard to deal that fewer were measured."""


@dataclass(frozen=True, repr=False)
class Sweep(StudyResult):
    study = "sweep"
    ranges: tuple[SettingRange, ...]
    metric: Metric
    points: tuple[Point, ...]
    """With two settings, the second changes fastest."""
    has_effect: bool
    """Whether any points differ by more than noise."""

    def edits(self, point: Point) -> dict[str, Any]:
        """What adopts the point, for `Design.edited`."""
        return edits_at(self.ranges, point.values)

    @property
    def labels(self) -> list[str]:
        """Of its settings, for axes and columns."""
        return short_labels([varied.setting for varied in self.ranges])

    def is_present(self, point: Point) -> bool:
        return point.values == tuple(varied.setting.value for varied in self.ranges)

    def name(self, point: Point) -> str:
        pairs = zip(self.ranges, point.values, strict=True)
        return " and ".join(f"{varied.setting.full_label} at {shown(value)}" for varied, value in pairs)

    @property
    def question(self) -> str:
        labels = " and ".join(f"“{varied.setting.full_label}”" for varied in self.ranges)
        return f"How does “{self.metric.label}” depend on {labels}?"

    @property
    def summary(self) -> str:
        measured = {p: p.estimate.value for p in self.points if p.estimate and p.estimate.n}
        unfit, sentences = [point for point in self.points if point.problem], []
        if measured:
            lowest, highest = min(measured, key=measured.__getitem__), max(measured, key=measured.__getitem__)
            low, high = (figure(measured[point], self.metric.is_rate) for point in (lowest, highest))
            if self.has_effect:
                ends = f"runs from {low}, with {self.name(lowest)}, to {high}, with {self.name(highest)}"
            elif measured[lowest] == measured[highest]:
                ends = f"is {low} at every point"
            else:
                ends = f"stays between {low} and {high}, which is no more than noise"
            sentences.append(f"“{self.metric.label}” {ends}. Each point is {self.basis.puzzles}.")
            if not self.has_effect and any(varied.setting.in_table for varied in self.ranges):
                sentences.append(
                    "A row that few puzzles hold moves the whole but little. "
                    "“Which pieces matter?” measures it in those that do."
                )
        elif not unfit:
            sentences.append(f"“{self.metric.label}” applies to none of these puzzles.")
        if unfit:
            sentences.append(f"{len(unfit)} of {len(self.points)} points cannot be played.")
        if slow := sum(point.slow for point in self.points):
            sentences.append(f"At {slow} of the points, puzzles are slow to deal, so fewer were measured.")
        return " ".join(sentences)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                **self.edits(point),
                **estimate_cells(self.metric.name, point.estimate),
                "n": point.estimate.n if point.estimate else 0,
                "problem": point.problem or None,
            }
            for point in self.points
        ]

    def details(self) -> dict[str, Any]:
        settings = [varied.setting.path for varied in self.ranges]
        return {"metric": self.metric.name, "settings": settings, "has_effect": self.has_effect}

    def table(self) -> list[tuple[str, ...]]:
        def cells(it: Point) -> tuple[str, ...]:
            found = it.estimate.text(self.metric.is_rate) if it.estimate else " ".join(it.problem.split())
            return *map(shown, it.values), "now" if self.is_present(it) else "", found

        return [(*self.labels, "", self.metric.label), *map(cells, self.points)]

    def adoptions(self) -> list[Adoption]:
        return [Adoption(self.name(point), self.edits(point), point.problem) for point in self._plotted]

    @property
    def _plotted(self) -> list[Point]:
        """A grid's rows are laid out from the top."""
        return sorted(self.points, key=lambda p: [-up.values.index(p.values[1]) for up in self.ranges[1:]])

    def plot(self) -> Plot:
        on_grid = len(self.ranges) == 2
        is_curve = not on_grid and self.ranges[0].setting.is_numeric
        marks = [
            Mark(
                float(point.values[0]) if is_curve else _named(point.values[0]),
                point.estimate or NO_ESTIMATE,
                row="".join(map(_named, point.values[1:])),
                flagged=self.is_present(point),
                note=point.problem,
            )
            for point in self._plotted
        ]
        kind: Any = "heat" if on_grid else "lines" if is_curve else "bars"
        plot = Plot(kind, marks, self.labels[0], self.metric.label, self.metric.is_rate)
        gap = f"{'A dash' if on_grid else 'A gap'} marks a point that cannot be played."
        return replace(
            plot,
            row_label=self.labels[1] if on_grid else "",
            flag_label="Your design" if any(mark.flagged for mark in marks) else "",
            caption=gap if any(point.problem for point in self.points) else "",
        )


def _named(value: object) -> str:
    return humanised(value if isinstance(value, str) else shown(value))


@study("sweep", "Sweep", "Sweeping", 500)
def sweep(
    job: Job,
    settings: Annotated[Asked, VARIED],
    metric: Annotated[str | None, METRIC] = None,
    steps: Annotated[int | None, Input("--steps", "Values of each range. Default: 11, or 6 by 6.")] = None,
) -> Sweep:
    """Measure a metric along one setting, or over a grid of two."""
    chosen, ranges = metric_named(job.game, metric), read_ranges(job.game, settings, job.options)
    if len(ranges) not in USUAL_STEPS:
        raise InputError(f"A sweep takes one or two settings, not {len(ranges)}.")
    if steps is not None and steps < 2:
        raise InputError(f"A sweep takes at least 2 steps, not {steps}.")
    usual = USUAL_STEPS[len(ranges)]
    # A few values more than usual are better all kept than unevenly thinned.
    ranges = [
        varied.thinned(steps or usual) if steps or len(varied.values) > usual + 2 else varied
        for varied in ranges
    ]
    if (size := math.prod(len(varied.values) for varied in ranges)) > MOST_POINTS:
        raise InputError(f"A sweep has at most {MOST_POINTS} points, not {size:,}. Take fewer steps.")
    basis = job.basis(ranges)
    basis.check_work(size)
    grid = list(product(*(varied.values for varied in ranges)))
    job.runner.stage(size * job.count, 1)
    designs = [variant(job.game, edits_at(ranges, at)) for at in grid]
    measured = job.runner.measure(basis, designs, [chosen], thrifty=True)
    points = tuple(
        Point(at, None, found.reason)
        if isinstance(found, Unfit)
        else Point(at, chosen.estimate(found[chosen.name]), slow=len(found[chosen.name]) < job.count)
        for at, found in zip(grid, measured, strict=True)
    )
    return Sweep(basis, tuple(ranges), chosen, points, _has_effect(measured, chosen))


def _has_effect(measured: list[Columns | Unfit], metric: Metric) -> bool:
    columns = [found[metric.name] for found in measured if not isinstance(found, Unfit)]
    columns = sorted((c for c in columns if metric.estimate(c).n), key=lambda c: metric.estimate(c).value)
    if len(columns) < 2:
        return False
    most = max(map(len, columns))
    full = [column for column in columns if len(column) == most]
    least_p = min(paired(end, column).p_value for end in (full[0], full[-1]) for column in columns)
    # The ends were picked from all pairs, so the test allows for that many tries.
    return least_p < FALSE_ALARM_RATE / math.comb(len(columns), 2)
