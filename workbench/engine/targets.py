"""What auto-tune and goals aim at: a range for a metric's mean, or for its value in every puzzle."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from workbench.engine.errors import InputError, quoted
from workbench.engine.estimates import Estimate, figure
from workbench.engine.metrics import Metric

MOST_TARGETS = 6
LARGEST_NUMBER = 1e9

_LONGEST_TEXT = 200
_TARGET = re.compile(r"(every[\s:]+)?(\w[^=]*?)\s*(<=|>=|<|>|==?)([^<>=]+)", re.IGNORECASE)
_RANGE = re.compile(r"\s*(?:\.{2,3}|…|–|\bto\b|(?<=[\d%\s])-(?=\s*[\d.]))\s*")
_EXAMPLES = "novice_win=55%..65%, random_win<40% or every best_turns>=4"
# Means of equal values come out a hair off.
_ROUNDING = 1e-9
_NO_DATA_MISS = 1.0


@dataclass(frozen=True, slots=True)
class Target:
    metric: Metric
    low: float = -math.inf
    high: float = math.inf
    strict: bool = False
    """The ends themselves miss."""
    every: bool = False

    @property
    def range_text(self) -> str:
        low, high = (f"{it * 100:g}%" if self.metric.is_rate else f"{it:g}" for it in (self.low, self.high))
        if self.low == -math.inf:
            words = f"{'under' if self.strict else 'at most'} {high}"
        elif self.high == math.inf:
            words = f"{'over' if self.strict else 'at least'} {low}"
        else:
            words = f"exactly {low}" if self.low == self.high else f"{low} to {high}"
        return f"{words} in every puzzle" if self.every else words

    def outside(self, values: np.ndarray | float) -> np.ndarray:
        """How far each value lies from the range, in units that different metrics can share."""
        ends = [abs(end) for end in (self.low, self.high) if math.isfinite(end)]
        slack = -_ROUNDING if self.strict else _ROUNDING
        past = np.maximum(self.low - slack - values, values - self.high - slack)
        return np.maximum(past, 0) / max(*ends, 1)

    def read(self, values: np.ndarray) -> "Reading":
        gaps = self.outside(values[~np.isnan(values)])
        mean_gap = float(gaps.mean()) if len(gaps) else 0.0
        return Reading(self, self.metric.estimate(values), int((gaps > 0).sum()), mean_gap)


@dataclass(frozen=True, slots=True)
class Reading:
    """How one design stands against one target. Each kind of miss is 0 where it is on target."""

    target: Target
    estimate: Estimate
    puzzles_outside: int
    mean_gap: float

    @property
    def met(self) -> bool:
        return self.miss == 0

    @property
    def miss(self) -> float:
        return self._miss_at(self.estimate.value)

    @property
    def hopeful_miss(self) -> float:
        """If the truth lay at the better end of the interval."""
        ends = self._ends
        holds_target = ends[0] <= self.target.low and self.target.high <= ends[1]
        return 0.0 if holds_target and not self.target.every else min(map(self._miss_at, ends))

    @property
    def wary_miss(self) -> float:
        """With room for luck, so that a design which passes will pass again on other seeds."""
        value, room = self.estimate.value, (self.target.high - self.target.low) / 3
        low, high = self._ends
        # A rate of 0% or 100% has nowhere further to go.
        if self.target.metric.is_rate and value in (0, 1):
            return self.miss
        return max(self._miss_at(max(low, value - room)), self._miss_at(min(high, value + room)))

    @property
    def is_close_call(self) -> bool:
        """Met, though the interval reaches outside the range."""
        return self.met and any(self._miss_at(end) for end in self._ends)

    @property
    def text(self) -> str:
        estimate, percent = self.estimate, self.target.metric.is_rate
        if not estimate.n:
            return "no data"
        if self.target.every:
            return f"holds in {estimate.n - self.puzzles_outside:,} of {estimate.n:,}"
        value, low, high = (figure(part, percent) for part in (estimate.value, *self._ends))
        return value if low == high else f"{value} ({low} to {high})"

    @property
    def _ends(self) -> tuple[float, float]:
        estimate = self.estimate
        return (estimate.value,) * 2 if math.isnan(estimate.low) else (estimate.low, estimate.high)

    def _miss_at(self, mean: float) -> float:
        if not self.estimate.n:
            return _NO_DATA_MISS
        return self.mean_gap if self.target.every else float(self.target.outside(mean))


def read_targets(asked: str | Iterable[str | Target], metric_named: Callable[[str], Metric]) -> list[Target]:
    given = [asked] if isinstance(asked, str) else list(asked)
    if not 1 <= len(given) <= MOST_TARGETS:
        raise InputError(f"Auto-tune takes from 1 to {MOST_TARGETS} targets, such as {_EXAMPLES}.")
    return [each if isinstance(each, Target) else read_target(str(each), metric_named) for each in given]


def read_target(text: str, metric_named: Callable[[str], Metric]) -> Target:
    plain = text.strip().replace("≤", "<=").replace("≥", ">=")
    if len(plain) > _LONGEST_TEXT or not (found := _TARGET.fullmatch(plain)):
        raise InputError(f"{quoted(text)} is not a target. Write one like {_EXAMPLES}.")
    metric, sign, every = metric_named(found[2]), found[3], bool(found[1])
    ends = _RANGE.split(found[4].strip()) if sign.startswith("=") else [found[4].strip()]
    if len(ends) > 2:
        raise InputError(f"{quoted(text)}: a range has two ends, as in 55%..65%.")
    if len(ends) == 2 and ends[1].endswith("%") and not ends[0].endswith("%"):
        ends[0] += "%"
    low, high = (None if sign[0] == "<" else ends[0]), (None if sign[0] == ">" else ends[-1])
    return target_of(metric, low, high, strict=sign in ("<", ">"), every=every)


def target_of(
    metric: Metric, low: str | None, high: str | None, strict: bool = False, every: bool = False
) -> Target:
    """From ends as text. One that is None or empty is open."""
    if not (low or high):
        raise InputError(f"{metric.label}: give the target a lowest value, a highest value or both.")
    start, end = _end(metric, low) if low else -math.inf, _end(metric, high) if high else math.inf
    if start > end:
        raise InputError(f"{metric.label}: the range runs backwards, from {low} to {high}.")
    return Target(metric, start, end, strict, every)


def _end(metric: Metric, text: str) -> float:
    if text.endswith("%") and not metric.is_rate:
        raise InputError(f"{metric.label} is not a percentage, so leave the % out of {quoted(text)}.")
    number = read_number(text.removesuffix("%"), metric.label) / (100 if text.endswith("%") else 1)
    if metric.is_rate and not 0 <= number <= 1:
        advice = f" Did you mean {text}%?" if not text.endswith("%") and 1 < number <= 100 else ""
        raise InputError(f"{metric.label} lies from 0% to 100%, and {quoted(text)} does not.{advice}")
    return number


def read_number(text: str, label: str) -> float:
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        raise InputError(f"{label}: {quoted(text.strip())} is not a number.") from None
    if not abs(number) <= LARGEST_NUMBER:
        raise InputError(f"{label}: {quoted(text.strip())} is not a number up to {LARGEST_NUMBER:,.0f}.")
    return number
