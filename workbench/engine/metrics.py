"""What a game measures about its puzzles, and what it concludes from many of them."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, get_args

import numpy as np

from workbench.engine.deals import Deal
from workbench.engine.errors import unknown_name
from workbench.engine.estimates import Estimate, amount, figure, rate
from workbench.engine.settings import Settings
from workbench.engine.words import humanised

if TYPE_CHECKING:
    import pandas as pd

S = TypeVar("S", bound=Settings)
K = TypeVar("K")

Row = dict[str, Any]
"""One puzzle's measurements: numbers, booleans, short text, None where a figure does not apply."""

Verdict = Literal["fail", "unsure", "relaxed", "needs people", "pass"]
WORST_FIRST: tuple[Verdict, ...] = get_args(Verdict)
UNSETTLED = "This sample cannot settle it: measure more samples."

MOST_DEALS_LISTED = 30


@dataclass(frozen=True, slots=True)
class Metric:
    """A numeric column of a game's rows. Its mean can be compared, swept and aimed at."""

    name: str
    label: str
    is_rate: bool = False
    """Values lie from 0 to 1 and are shown as percentages."""
    is_shortcut: bool = False
    """It is a finding of the Shortcuts study, which measures it."""

    def estimate(self, values: Any) -> Estimate:
        return rate(values) if self.is_rate else amount(values)


def column_metrics(frame: "pd.DataFrame") -> list[Metric]:
    """Each numeric column as a metric. One that is empty so far may be numeric too."""
    from pandas.api.types import infer_dtype

    kinds = {str(name): infer_dtype(column.dropna()) for name, column in frame.items() if name != "number"}
    return [
        Metric(name, humanised(name), is_rate=kind == "boolean")
        for name, kind in kinds.items()
        if kind in ("boolean", "integer", "floating", "mixed-integer-float", "empty")
    ]


def values_in(rows: "pd.DataFrame", column: str) -> np.ndarray:
    """As numbers, with NaN where a row has none."""
    return rows[column].to_numpy(float, na_value=np.nan) if column in rows else np.full(len(rows), np.nan)


def each_figure(values: np.ndarray, is_rate: bool = False) -> Callable[[int], str]:
    """A `why` for `Sample.deals`: the row's own value."""
    if is_rate and ((values == 0) | (values == 1) | np.isnan(values)).all():
        return lambda place: "yes" if values[place] else "no"
    return lambda place: figure(values[place], is_rate)


def metric_among(known: Iterable[Metric], name: str) -> Metric:
    """The first of that name."""
    by_name: dict[str, Metric] = {}
    for metric in known:
        by_name.setdefault(metric.name, metric)
    if name not in by_name:
        raise unknown_name("metric", name, by_name)
    return by_name[name]


@dataclass(frozen=True, slots=True)
class Check:
    """One line of a spec's checklist. `deals` are puzzles to open, the offending ones first."""

    name: str
    title: str
    verdict: Verdict
    detail: str
    figure: float | None = None
    deals: tuple[Deal, ...] = ()


def verdict_of(holds: bool) -> Verdict:
    return "pass" if holds else "fail"


def verdict_on(estimate: Estimate, least: float = -math.inf, most: float = math.inf) -> Verdict:
    """A sampled figure passes or fails only if its whole interval does."""
    if estimate.high < least or estimate.low > most:
        return "fail"
    return "pass" if least <= estimate.low and estimate.high <= most else "unsure"


def judged(
    estimate: Estimate, detail: str, least: float = -math.inf, most: float = math.inf
) -> tuple[Verdict, str]:
    """The verdict on a sampled figure, with its `detail`."""
    verdict = verdict_on(estimate, least, most)
    return verdict, f"{detail} {UNSETTLED}" if verdict == "unsure" else detail


def worst_of(estimates: Mapping[K, Estimate], least: float = -math.inf, most: float = math.inf) -> K:
    """The one to judge: a sure miss, or else one that is unsure, so that no other can hide it."""

    def badness(key: K) -> tuple[bool, int, float]:
        estimate = estimates[key]
        miss = max(least - estimate.value, estimate.value - most) if estimate.n else -math.inf
        return estimate.n > 0, -WORST_FIRST.index(verdict_on(estimate, least, most)), miss

    return max(estimates, key=badness)


def rise(first: Estimate, second: Estimate) -> Estimate:
    """`second` less `first`, measured on separate puzzles, with Newcombe's interval."""
    step = second.value - first.value
    below = math.hypot(second.value - second.low, first.high - first.value)
    above = math.hypot(second.high - second.value, first.value - first.low)
    return Estimate(step, step - below, step + above, min(first.n, second.n))


@dataclass(frozen=True)
class Sample(Generic[S]):
    """The puzzles measured so far under one design.

    `frame` has a row a puzzle, with its `number` and a column named after the game's `group_option`. It
    fills as samples arrive, the chosen group first, so other groups may be small or absent. It is never
    empty.
    """

    settings: S
    seed: str
    options: Mapping[str, str]
    group_option: str | None
    frame: "pd.DataFrame"
    exact: Mapping[str, list[Row]] = field(default_factory=dict)
    """The game's `exact_tables`."""
    undealt: Mapping[str, str] = field(default_factory=dict)
    """The other groups whose settings allow no fair puzzle, each with the reason. They have no rows."""

    @property
    def chosen(self) -> str:
        """The group that the designer chose."""
        return self.options[self.group_option] if self.group_option else ""

    @cached_property
    def focus(self) -> "pd.DataFrame":
        """Its rows, in series order."""
        return self._rows_of(self.chosen)

    @cached_property
    def groups(self) -> dict[str, "pd.DataFrame"]:
        """The rows of each group measured so far, in the design's order. With no groups, all are under ""."""
        measured = list(self.frame[self.group_option].unique()) if self.group_option else [""]
        names = dict.fromkeys((*getattr(self.settings, "difficulties", ()), *measured))
        return {name: self._rows_of(name) for name in names if name in measured}

    def _rows_of(self, group: str) -> "pd.DataFrame":
        return self.frame[self.frame[self.group_option] == group] if self.group_option else self.frame

    def deals(
        self,
        rows: "pd.DataFrame",
        limit: int = MOST_DEALS_LISTED,
        by: Any = None,
        why: Callable[[int], str] = lambda _: "",
    ) -> tuple[Deal, ...]:
        """The puzzles behind the first of `rows`, ready to play.

        With `by`, a number for each row, the highest come first, and those with NaN are left out.
        `why` gives each its `Deal.why`, from its place in `rows`.
        """
        scores = np.zeros(len(rows)) if by is None else np.asarray(by, float)
        places = np.argsort(-scores, kind="stable")[: min(limit, np.count_nonzero(~np.isnan(scores)))]
        numbers = rows["number"].to_numpy()[places].tolist()
        name = self.group_option
        groups = rows[name].array[places].tolist() if name else [""] * len(places)
        options = {group: {**self.options, name: group} if name else self.options for group in set(groups)}
        listed = zip(numbers, groups, places.tolist(), strict=True)
        return tuple(Deal(self.seed, n, options[group], why=why(place)) for n, group, place in listed)
