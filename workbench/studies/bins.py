"""A metric's values sorted into a few labelled bins with round edges."""

import math
from dataclasses import dataclass

import numpy as np

from workbench.engine.metrics import Metric

MOST_BINS = 12
_ROUND_WIDTHS = (1, 2, 5, 10, 20)
_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Bins:
    labels: tuple[str, ...]
    start: float = 0
    width: float = 1

    def places(self, values: np.ndarray) -> np.ndarray:
        """Each value's bin. A bin holds its lower edge, and the last one its upper edge too."""
        return np.minimum(np.floor((values - self.start) / self.width + _ROUNDING), len(self.labels) - 1)


def bins_for(values: np.ndarray, metric: Metric) -> Bins:
    values = values[~np.isnan(values)]
    if not len(values):
        return Bins(())
    low, high, whole = float(values.min()), float(values.max()), bool((values == values.round()).all())
    scale, unit = (100, "%") if metric.is_rate else (1, "")
    if high - low < _ROUNDING or (whole and high - low < MOST_BINS):
        return Bins(tuple(f"{(low + step) * scale:,g}{unit}" for step in range(round(high - low) + 1)), low)
    power = 10.0 ** math.floor(math.log10((high - low) / MOST_BINS))
    for width in (power * multiple for multiple in _ROUND_WIDTHS):
        first = math.floor(low / width + _ROUNDING)
        last = math.floor(high / width + (_ROUNDING if whole else -_ROUNDING))
        if last - first < MOST_BINS and (width > 1 or not whole):
            break
    ends = [(step * width, (step + 1) * width - whole) for step in range(first, last + 1)]
    between = " to " if low < 0 else "–"
    labels = (f"{start * scale:,g}{between}{end * scale:,g}{unit}" for start, end in ends)
    return Bins(tuple(labels), first * width, width)
