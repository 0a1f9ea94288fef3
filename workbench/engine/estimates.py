"""Figures with their 95% intervals."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

_TAIL = 0.025


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float
    n: int

    def __str__(self) -> str:
        return self.text()

    def text(self, percent: bool = False) -> str:
        if self.n == 0:
            return "no data"
        value, low, high = (figure(part, percent) for part in (self.value, self.low, self.high))
        return f"{value} (95% interval {low} to {high}, n={self.n:,})"


def figure(value: float, percent: bool = False) -> str:
    if math.isnan(value):
        return "unknown"
    return f"{value:z.1%}" if percent else f"{value:z,.2f}".rstrip("0").rstrip(".")


def proportion(hits: int, n: int, tail: float = _TAIL) -> Estimate:
    """With the Jeffreys interval, which stays honest near 0 and 1."""
    from scipy.special import betaincinv

    if n == 0:
        return Estimate(math.nan, math.nan, math.nan, 0)
    low, high = betaincinv(hits + 0.5, n - hits + 0.5, (tail, 1 - tail))
    return Estimate(hits / n, 0.0 if hits == 0 else float(low), 1.0 if hits == n else float(high), int(n))


def mean(values: ArrayLike) -> Estimate:
    """With Student's t interval. Missing values are left out."""
    from scipy.special import stdtrit

    present = _present(values)
    n = len(present)
    if n < 2:
        return Estimate(float(present[0]) if n else math.nan, math.nan, math.nan, n)
    centre = float(present.mean())
    reach = float(stdtrit(n - 1, 1 - _TAIL) * present.std(ddof=1)) / math.sqrt(n)
    return Estimate(centre, centre - reach, centre + reach, n)


def amount(values: ArrayLike) -> Estimate:
    """The mean of counts or times. If none is below zero, neither is the interval."""
    present = _present(values)
    spread = mean(present)
    return replace(spread, low=0.0) if spread.low < 0 <= present.min(initial=0) else spread


def rate(values: ArrayLike) -> Estimate:
    """The mean of values from 0 to 1: yes-or-no outcomes, or each puzzle's exact probability."""
    present = _present(values)
    if ((present == 0) | (present == 1)).all():
        return proportion(int(present.sum()), len(present))
    spread = mean(present)
    return Estimate(spread.value, max(spread.low, 0.0), min(spread.high, 1.0), spread.n)


def _present(values: ArrayLike) -> np.ndarray:
    numbers = np.asarray(values, dtype=float)
    return numbers[~np.isnan(numbers)]
