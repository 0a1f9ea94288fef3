"""A figure declared once, with its limit. Its chart, check and finding follow, and cannot disagree."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np

from workbench.engine.charts import Band, Chart, Mark, Plot
from workbench.engine.declarations import Declaration
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.estimates import Estimate, figure
from workbench.engine.metrics import Check, Metric, Sample, each_figure, judged, rise, values_in, worst_of
from workbench.engine.targets import Target
from workbench.engine.words import humanised

End = float | str | Callable[[Any], float]
"""A number, a setting's path, or a function of the settings. A rate's `_percent` setting is in percent."""

# A handful of values that happen to agree give an interval that is far too narrow.
FEWEST_TO_SETTLE = 10
_ANY_STEP = 1e-9
_STANDING = {"pass": "which meets", "fail": "which misses", "unsure": "which may or may not meet"}


class _Limit(NamedTuple):
    check: str
    groups: list[str]
    target: Target
    where: str


@dataclass(frozen=True, eq=False)
class Question:
    """The mean of a metric on each difficulty, and the range that it must keep to.

    On a game's class it is named after its attribute. As a decorator it measures a new metric: the method
    takes a game's first and last states as the planner plays it, and returns a number or None.
    """

    text: str
    metric: str | Mapping[str, str] | Callable[[Sample[Any], Any], Any] = ""
    """A column; several, by label; or what gives the values of some rows of a sample."""
    _: KW_ONLY
    least: End = -math.inf
    most: End = math.inf
    label: str = ""
    rate: bool = False
    by: Sequence[str] = ()
    """Columns, each of whose values gets a bar."""
    pooled: bool = False
    """The difficulties are taken together."""
    held: slice | None = None
    """The difficulties that the limit holds for, if not all."""
    first: Literal["highest", "lowest"] = "highest"
    """Which puzzles a bar lists first, where no limit says which are worst."""
    name: str = ""
    title: str = "{label}{where}: {limit}"
    x_label: str = ""
    caption: str = ""
    worded: Callable[[str], str] = humanised
    """How a value of a `by` column is written."""
    function: Callable[[Any, Any, Any], Any] | None = None

    def __call__(self, function: Callable[[Any, Any, Any], Any]) -> "Question":
        return replace(self, function=function)

    def as_metric(self) -> Metric:
        return Metric(self.name, self.label or humanised(self.name), self.rate)

    def refusal(self, reason: str) -> InputError:
        return InputError(f"In the question {quoted(self.name)}: {reason}")

    def chart(self, section: str) -> Chart:
        return Chart(self.name, section, self.text, self.plot)

    def plot(self, sample: Sample[Any]) -> Plot:
        x_label = self.x_label or humanised(", ".join(self.by) or sample.group_option or "puzzles")
        marks, bands, label = self.marks(sample), self.bands(sample), self.as_metric().label
        return Plot("bars", marks, x_label, label, self.rate, bands, bool(self.by), caption=self.caption)

    def marks(self, sample: Sample[Any]) -> list[Mark]:
        limits = {group: limit.target for limit in self._limits(sample) for group in limit.groups}
        return [
            mark for group in self._groups(sample) for mark in self._marks(sample, group, limits.get(group))
        ]

    def bands(self, sample: Sample[Any], at: str | None = None) -> list[Band]:
        """A limit with one end is a line."""
        bands = []
        for _, groups, target, where in self._limits(sample):
            ends = [end for end in (target.low, target.high) if math.isfinite(end)]
            is_under_bars = where and not (at or self.by or isinstance(self.metric, Mapping))
            places = [humanised(group) for group in groups] if is_under_bars else [at]
            bands += [Band(ends[0], ends[-1], humanised(target.range_text) + where, at=x) for x in places]
        return bands

    def checks(self, sample: Sample[Any]) -> Iterator[Check]:
        """The bar that stands worst decides, and its puzzles outside the limit are listed."""
        for name, groups, target, where in self._limits(sample):
            if marks := self._judged_marks(sample, groups, target):
                title = self.title.format(label=target.metric.label, where=where, limit=target.range_text)
                yield check_on(name, title, marks, target.low, target.high, self.rate)

    def findings(self, sample: Sample[Any]) -> Iterator[str]:
        """How the chosen difficulty stands."""
        chosen = "" if self.pooled else sample.chosen
        for _, groups, target, _ in self._limits(sample):
            if chosen in groups and (marks := self._judged_marks(sample, [chosen], target)):
                mark, estimate = _worst(marks, target.low, target.high)
                standing = _STANDING[judged(estimate, "", target.low, target.high)[0]]
                where = "" if mark.name == "All" else f" ({mark.name})"
                yield (
                    f"{target.metric.label}{where}: {mark.value_text(self.rate)}, "
                    f"{standing} the limit of {target.range_text}."
                )

    def _groups(self, sample: Sample[Any]) -> Mapping[str, Any]:
        return {"": sample.frame} if self.pooled else sample.groups

    def _limits(self, sample: Sample[Any]) -> list[_Limit]:
        """One, unless each difficulty has a setting of its own for it."""
        if (self.least, self.most) == (-math.inf, math.inf):
            return []
        levels = {} if self.pooled else getattr(sample.settings, "difficulties", {})
        held = list(levels or self._groups(sample))[self.held or slice(None)]
        if any(end in dict(level) for level in levels.values() for end in (self.least, self.most)):
            return [
                _Limit(f"{self.name}_{name}", [name], self._target(sample, levels[name]), _on([name]))
                for name in held
            ]
        return [_Limit(self.name, held, self._target(sample), _on(held) if self.held else "")] if held else []

    def _target(self, sample: Sample[Any], level: Any = ()) -> Target:
        def number(end: End) -> float:
            if not isinstance(end, str):
                return end(sample.settings) if callable(end) else end
            found: Any = {**dict(sample.settings), **dict(level)}
            for part in end.split("."):
                if part not in (known := dict(found)):
                    raise self.refusal(str(unknown_name("setting", part, known)))
                found = known[part]
            if not isinstance(found, int | float):
                raise self.refusal(f"The setting {quoted(end)} is not a number.")
            return found / 100 if self.rate and end.endswith("_percent") else found

        least, most = number(self.least), number(self.most)
        if self.rate and any(1 < end < math.inf for end in (least, most)):
            raise self.refusal("A rate's limit is from 0 to 1, or a setting whose name ends in _percent.")
        return Target(self.as_metric(), least, most)

    def _judged_marks(self, sample: Sample[Any], groups: list[str], target: Target) -> list[Mark]:
        measured = [group for group in groups if group in self._groups(sample)]
        return [mark for group in measured for mark in self._marks(sample, group, target, True)]

    def _marks(
        self, sample: Sample[Any], group: str, target: Target | None, only_outside: bool = False
    ) -> Iterator[Mark]:
        rows, series = self._groups(sample)[group], humanised(group)
        columns = self.metric if isinstance(self.metric, Mapping) else {"": self.metric or self.name}
        for label, column in columns.items():
            values = np.asarray(column(sample, rows), float) if callable(column) else values_in(rows, column)
            interest, why = self._interest(values, target, only_outside), each_figure(values, self.rate)
            for part, inside in self._parts(rows):
                if (estimate := self.as_metric().estimate(values[inside])).n:
                    x = " · ".join(filter(None, (label, part)))
                    deals = sample.deals(rows, by=np.where(inside, interest, np.nan), why=why)
                    note = f"{inside.mean():.0%} of {series} puzzles." if part and series else ""
                    yield Mark(x or series or "All", estimate, series if x else "", deals, note=note)

    def _parts(self, rows: Any) -> Iterator[tuple[str, np.ndarray]]:
        if not self.by:
            yield "", np.ones(len(rows), bool)
        for column in self.by:
            codes, values = rows[column].factorize(sort=True)
            for code, value in enumerate(values):
                yield self.worded(f"{column}: {value}" if len(self.by) > 1 else str(value)), codes == code

    def _interest(self, values: np.ndarray, target: Target | None, only_outside: bool) -> np.ndarray:
        if target is None:
            interest = values if self.first == "highest" else -values
        else:
            interest = np.maximum(target.low - values, values - target.high)
        if only_outside:
            return np.where(interest > 0, interest, np.nan)
        # A bar of how often something happens lists only the puzzles in which it did.
        highest_first = target.low == -math.inf if target else self.first == "highest"
        return np.where(values == 0, np.nan, interest) if self.rate and highest_first else interest


@cache
def questions_of(game: type) -> tuple[Question, ...]:
    """Those on the game's class."""
    found = {name: value for each in game.__mro__[::-1] for name, value in vars(each).items()}
    # In a class's body, a limit may be given as the setting itself.
    names = {id(each): name for name, each in found.items() if isinstance(each, Declaration)}
    return tuple(
        replace(it, name=name, least=names.get(id(it.least), it.least), most=names.get(id(it.most), it.most))
        for name, it in found.items()
        if isinstance(it, Question)
    )


def _on(groups: list[str]) -> str:
    return f" on {' and '.join(map(humanised, groups))}"


def _worst(marks: Sequence[Mark], least: float, most: float) -> tuple[Mark, Estimate]:
    def settled(value: Estimate | float) -> Estimate:
        if not isinstance(value, Estimate):
            return Estimate(value, value, value, FEWEST_TO_SETTLE)
        return value if value.n >= FEWEST_TO_SETTLE else replace(value, low=-math.inf, high=math.inf)

    estimates = {place: settled(mark.value) for place, mark in enumerate(marks)}
    return marks[place := worst_of(estimates, least, most)], estimates[place]


def check_on(
    name: str,
    title: str,
    marks: Sequence[Mark],
    least: float = -math.inf,
    most: float = math.inf,
    percent: bool = False,
) -> Check:
    """Whether every mark keeps to a limit, for figures that are not plain means."""
    mark, estimate = _worst(marks, least, most)
    lead = "Lowest" if most == math.inf else "Highest" if least == -math.inf else "Furthest off"
    detail = f"{lead}: {mark.name}, {mark.value_text(percent)}." if len(marks) > 1 else ""
    detail = f"{detail or f'It is {mark.value_text(percent)}.'} {mark.note}".strip()
    return Check(name, title, *judged(estimate, detail, least, most), mark.height, mark.deals)


def steps_check(name: str, title: str, marks: Sequence[Mark], percent: bool = False) -> Iterator[Check]:
    """Whether each sampled mark is higher than the one before."""
    note = "; ".join(f"{mark.x} {figure(mark.height, percent)}" for mark in marks) + "."
    steps = [
        Mark(f"{after.x} over {before.x}", rise(before.value, after.value), deals=after.deals, note=note)
        for before, after in pairwise(marks)
        if isinstance(before.value, Estimate) and isinstance(after.value, Estimate)
    ]
    if steps:
        yield check_on(name, title, steps, least=_ANY_STEP, percent=percent)
