"""What a plot shows, with nothing about how it is drawn."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from workbench.engine.deals import Deal
from workbench.engine.estimates import Estimate, figure, proportion
from workbench.engine.metrics import Sample
from workbench.engine.words import humanised


@dataclass(frozen=True, slots=True)
class Mark:
    """One bar, point or tile. Its value is an `Estimate`, or a plain number if it is exact."""

    x: str | float
    """Text is a category, placed in order of first appearance. A number lies on a numeric axis."""
    value: Estimate | float
    series: str = ""
    deals: tuple[Deal, ...] = ()
    """The puzzles that a click lists."""
    row: str = ""
    """For tiles and heat."""
    flagged: bool = False
    """Drawn with a dark outline, which `Plot.flag_label` explains."""
    note: str = ""
    """More words for the tooltip."""
    bin: str = ""
    """The range of x that a bar holds, such as "10 to 14". It names the bar, whose `x` is only its middle."""

    @property
    def height(self) -> float:
        return self.value.value if isinstance(self.value, Estimate) else float(self.value)

    @property
    def interval(self) -> tuple[float, float] | None:
        if isinstance(self.value, Estimate) and not math.isnan(self.value.low + self.value.high):
            return self.value.low, self.value.high
        return None

    @property
    def name(self) -> str:
        x = self.bin or (self.x if isinstance(self.x, str) else f"{self.x:.10g}")
        return " · ".join(part for part in (x, self.row, self.series if self.series != x else "") if part)

    def value_text(self, percent: bool) -> str:
        if isinstance(self.value, Estimate):
            return self.value.text(percent)
        return "no figure" if math.isnan(self.value) else f"{figure(self.value, percent)} (exact)"


@dataclass(frozen=True, slots=True)
class Band:
    """A target. Equal ends make a line, and an infinite end runs to the edge of the plot."""

    low: float
    high: float
    label: str
    axis: Literal["value", "x"] = "value"
    at: str | float | None = None
    """Limits a band on the value axis to one place along x."""


@dataclass(frozen=True, slots=True)
class Plot:
    """`tiles` are coloured by series and `heat` by value; both lie on a grid of `x` by `row`."""

    kind: Literal["bars", "lines", "points", "tiles", "heat"]
    marks: Sequence[Mark]
    x_label: str
    value_label: str
    percent: bool = False
    bands: Sequence[Band] = ()
    horizontal: bool = False
    """Runs x down the side, which suits long or many category names. The plot grows to fit."""
    row_label: str = ""
    flag_label: str = ""
    caption: str = ""
    """A sentence under the plot. With no marks, it should say why."""
    series_order: Sequence[str] = ()
    """Keeps each series' colour the same in plots that lack an earlier one."""


@dataclass(frozen=True, slots=True)
class Chart:
    """A question that Tune answers from a sample. `draw` runs on a thread at each repaint."""

    key: str
    section: str
    question: str
    draw: Callable[[Sample[Any]], Plot]
    wide: bool = False


def share_marks(
    sample: Sample[Any], rows: Any, column: str, values: Sequence[Any] | None = None, series: str = ""
) -> list[Mark]:
    """The share of `rows` at each value of `column`: a histogram, or a delivered mix."""
    places = rows.groupby(column, sort=True).indices
    keys = rows[["number", *([sample.group_option] if sample.group_option else [])]]
    return [
        Mark(
            humanised(value) if isinstance(value, str) else float(value),
            proportion(len(places.get(value, ())), len(rows)),
            series,
            sample.deals(keys.iloc[places[value]]) if value in places else (),
        )
        for value in (places if values is None else values)
    ]
