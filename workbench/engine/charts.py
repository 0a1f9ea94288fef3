"""What a plot shows, with nothing about how it is drawn, and the usual ways to get it from a sample."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from workbench.engine.deals import Deal
from workbench.engine.estimates import Estimate, amount, figure, proportion, rate
from workbench.engine.metrics import Sample, each_figure, values_in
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

    @classmethod
    def line(cls, value: float, label: str, axis: Literal["value", "x"] = "value") -> "Band":
        return cls(value, value, f"{label}: {value:g}", axis)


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
    # After an edit it is still the same chart, which Tune repaints and does not blank.
    draw: Callable[[Sample[Any]], Plot] = field(compare=False)
    wide: bool = False
    wanted: tuple[str, ...] | None = None
    """As `Game.measure` takes it. A chart that needs few of the costly metrics is first repainted sooner."""


def mean_mark(
    sample: Sample[Any], rows: Any, column: str, x: str | float, series: str = "", is_rate: bool = False
) -> Mark:
    """It lists the puzzles that add most to it."""
    values = values_in(rows, column)
    deals = sample.deals(rows, by=np.where(values, values, np.nan), why=each_figure(values, is_rate))
    return Mark(x, rate(values) if is_rate else amount(values), series, deals)


def _ending(chance: float) -> str:
    return {0.0: "lost", 1.0: "won"}.get(round(chance, 9), f"wins {chance:.1%}")


def win_mark(
    sample: Sample[Any],
    rows: Any,
    column: str,
    x: str,
    series: str = "",
    note: str = "",
    worded: Callable[[float], str] = _ending,
) -> Mark:
    """A rate of success. It lists the puzzles with the least first."""
    wins = values_in(rows, column)
    deals = sample.deals(rows, by=-wins, why=lambda place: worded(wins[place]))
    return Mark(x, rate(wins), series, deals, note=note)


def share_mark(
    sample: Sample[Any],
    rows: Any,
    among: Any,
    x: str | float,
    series: str = "",
    why: Callable[[int], str] = lambda _: "",
) -> Mark:
    """The share of `rows` for which `among` is true."""
    deals = sample.deals(rows, by=np.where(among, 0, np.nan), why=why)
    return Mark(x, proportion(int(np.count_nonzero(among)), len(rows)), series, deals)


def share_marks(
    sample: Sample[Any], rows: Any, column: str, values: Iterable[Any] | None = None, series: str = ""
) -> list[Mark]:
    """The share of `rows` at each value of `column`: a histogram, or a delivered mix."""
    held = rows[column].to_numpy()
    return [
        share_mark(
            sample, rows, held == each, humanised(each) if isinstance(each, str) else float(each), series
        )
        for each in (sorted(rows[column].dropna().unique()) if values is None else values)
    ]


def binned_marks(
    sample: Sample[Any], rows: Any, values: np.ndarray, step: float, series: str = "", start: float = 0
) -> list[Mark]:
    """The share of `rows` in each range of `values`, one of which begins at `start`.

    A `step` that is an `int` is for whole numbers, whose ranges do not meet.
    """
    lows = ((values - start) / step + 1e-9) // 1 * step + start
    width = step - 1 if isinstance(step, int) else step
    floor = -math.inf if (values < 0).any() else 0
    return [
        replace(
            share_mark(sample, rows, lows == low, low + width / 2, series, each_figure(values)),
            bin=f"{max(low, floor):.10g} to {low + width:.10g}" if width else "",
        )
        for low in np.unique(lows[~np.isnan(lows)]).tolist()
    ]


def spread_marks(sample: Sample[Any], series: Mapping[str, tuple[Any, np.ndarray]], most: int) -> list[Mark]:
    """A histogram of each series' rows and values, all over the same round ranges, about `most` of them."""
    seen = np.concatenate([values[~np.isnan(values)] for _, values in series.values()])
    is_whole = bool((seen % 1 == 0).all())
    least = max(np.ptp(seen) / most if len(seen) else 0, is_whole) or 1
    steps = (digit * 10 ** math.floor(math.log10(least)) for digit in (1, 2, 5, 10))
    step = (int if is_whole else float)(next(step for step in steps if step >= least))
    return [mark for name, each in series.items() for mark in binned_marks(sample, *each, step, name)]
