"""How a metric differs between two designs on the same seeds, and whether that is more than noise."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from workbench.engine.estimates import Estimate, figure
from workbench.engine.metrics import Metric

FALSE_ALARM_RATE = 0.05
NO_ESTIMATE = Estimate(math.nan, math.nan, math.nan, 0)
# Exact probabilities that are summed in another order differ by about this much.
_ROUNDING = 1e-9

Certainty = Literal["clear", "unsure", "noise", "same", "no data"]
VERDICT_WORDS: dict[Certainty, str] = {
    "clear": "a real change",
    "unsure": "could be chance",
    "noise": "only noise",
    "same": "identical",
    "no data": "no data",
}


@dataclass(frozen=True, slots=True)
class Difference:
    """`estimate` is the second design's mean less the first's."""

    estimate: Estimate
    p_value: float
    changed: int
    """How many puzzles have another value."""


def paired(before: np.ndarray, after: np.ndarray) -> Difference:
    """Student's paired interval, widened for yes-or-no outcomes and for differences that are rare.

    Those get one made-up pair in each direction, which for yes-or-no is Bonett and Price's interval.
    """
    from scipy.special import stdtr, stdtrit

    n = min(len(before), len(after))
    before, after = before[:n], after[:n]
    has_before, has_after = ~np.isnan(before), ~np.isnan(after)
    changed = int(((np.abs(after - before) > _ROUNDING) | (has_before != has_after)).sum())
    if min(has_before.sum(), has_after.sum()) < 2:
        return Difference(NO_ESTIMATE, 1.0, changed)
    values = np.concatenate((before[has_before], after[has_after]))
    yes_or_no = bool(np.isin(values, (0, 1)).all())
    # Each puzzle's pull on the difference of the means. With nothing missing, it is the pair's difference.
    pulls = _pulls(after, has_after) - _pulls(before, has_before) if changed else np.zeros(n)
    value = float(pulls.mean())
    if yes_or_no or 0 < changed < n / 2:
        typical = 1.0 if yes_or_no else math.sqrt(float(np.square(pulls).sum()) / changed)
        pulls = np.append(pulls, (-typical, typical))
    centre, error = float(pulls.mean()), float(pulls.std(ddof=1)) / math.sqrt(len(pulls))
    freedom = int(min(has_before.sum(), has_after.sum())) - 1
    reach = float(stdtrit(freedom, 1 - FALSE_ALARM_RATE / 2)) * error
    p_value = 2 * float(stdtr(freedom, -abs(centre) / error)) if error else float(centre == 0)
    low, high = min(centre - reach, value), max(centre + reach, value)
    return Difference(Estimate(value, low, high, n), p_value, changed)


def _pulls(values: np.ndarray, present: np.ndarray) -> np.ndarray:
    if present.all():
        return values
    mean = values[present].mean()
    return mean + np.where(present, values - mean, 0) / present.mean()


def verdicts(differences: Sequence[Difference]) -> list[Certainty]:
    """By Holm's rule, so that even one "clear" among many is a false alarm only 5% of the time."""
    tested = sorted(found.p_value for found in differences if found.changed and found.estimate.n)
    bar = -1.0
    for place, p_value in enumerate(tested):
        if p_value > FALSE_ALARM_RATE / (len(tested) - place):
            break
        bar = p_value

    def verdict(found: Difference) -> Certainty:
        if not found.estimate.n:
            return "no data"
        if not found.changed:
            return "same"
        return "clear" if found.p_value <= bar else "unsure" if found.p_value < FALSE_ALARM_RATE else "noise"

    return [verdict(found) for found in differences]


def signed(value: float, metric: Metric) -> str:
    """A difference in rates is in percentage points."""
    size = abs(value) * (100 if metric.is_rate else 1)
    text = f"{size:.1f}" if metric.is_rate else figure(size)
    if size > _ROUNDING and not text.strip("0."):
        text = f"{size:.1g}" if size >= 1e-4 else text
    return ("" if not text.strip("0.") else "+" if value > 0 else "−") + text


def difference_text(estimate: Estimate, metric: Metric) -> str:
    """Such as "−4.2 points (−5.0 to −3.4)"."""
    if not estimate.n:
        return "no data"
    value, low, high = (signed(part, metric) for part in (estimate.value, estimate.low, estimate.high))
    return f"{value}{' points' if metric.is_rate else ''} ({low} to {high})"
