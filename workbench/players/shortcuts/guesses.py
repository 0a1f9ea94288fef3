"""Learns a small rule that picks from a lineup by surface features alone.

A rule is a few cues, each worth some points, and it picks the candidate with the most. Cues are added one at
a time, while the best of all is more than luck would give. The points are those of a conditional logit.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from workbench.engine.shortcuts import Lineup

_MOST_CUES = 10
_MOST_CUES_TOLD = 4
_MOST_BINS = 32
_LUCK = 10.0
"""A cue's gain is about chi-squared with one degree of freedom, if it means nothing."""
_PAIR_LUCK = 14.0
_SHRINKAGE = 1.0
_DIGITS = 6
"""Gains and points are rounded, so that the order of a machine's sums cannot break a tie."""

Reading = Literal["value", "highest", "lowest"]


@dataclass(frozen=True, slots=True)
class Sign:
    """A feature lies in a range, or is the highest or lowest of its lineup."""

    feature: str
    reading: Reading
    low: float
    high: float
    words: str


Cue = tuple[Sign, ...]


class _Candidates:
    """Many lineups, with a row a candidate."""

    def __init__(self, lineups: Sequence[Lineup], features: Sequence[str], names: Sequence[str]) -> None:
        self.sizes = np.array([len(lineup.right) for lineup in lineups])
        self._starts = np.cumsum(self.sizes) - self.sizes
        self.right = np.concatenate([lineup.right for lineup in lineups]).astype(float)
        self.columns: dict[tuple[str, Reading], np.ndarray] = {}
        for feature in features:
            values = np.array(
                [value for lineup in lineups for value in lineup.features[feature]], dtype=float
            )
            top, bottom = self.highest(values), -self.highest(-values)
            self.columns[feature, "value"] = values
            self.columns[feature, "highest"] = ((values == top) & (top > bottom)).astype(float)
            self.columns[feature, "lowest"] = ((values == bottom) & (top > bottom)).astype(float)
        for name in names:
            named = [each == name for lineup in lineups for each in lineup.names]
            self.columns[name, "value"] = np.array(named, dtype=float)

    def totals(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self._starts)

    def highest(self, values: np.ndarray) -> np.ndarray:
        return np.repeat(np.maximum.reduceat(values, self._starts), self.sizes)

    def shares(self, values: np.ndarray) -> np.ndarray:
        return values / np.repeat(self.totals(values), self.sizes)

    def showing(self, cue: Cue) -> np.ndarray:
        shown = np.ones(len(self.right))
        for sign in cue:
            column = self.columns[sign.feature, sign.reading]
            shown *= (sign.low <= column) & (column <= sign.high)
        return shown


@dataclass(frozen=True, slots=True)
class Guess:
    features: tuple[str, ...]
    names: tuple[str, ...]
    points: Mapping[Cue, float]

    def hits(self, lineups: Sequence[Lineup]) -> np.ndarray:
        """For each lineup, the chance that the rule picks rightly. It picks at random among equals."""
        if not lineups:
            return np.zeros(0)
        table = _Candidates(lineups, self.features, self.names)
        scores = np.zeros(len(table.right))
        for cue, points in self.points.items():
            scores += points * table.showing(cue)
        picked = scores == table.highest(scores)
        return table.totals(picked * table.right) / table.totals(picked.astype(float))

    def __str__(self) -> str:
        told = [
            f"{'for' if points > 0 else 'against'}: {' and '.join(sign.words for sign in cue)}"
            for cue, points in list(self.points.items())[:_MOST_CUES_TOLD]
        ]
        more = f"; and {len(self.points) - len(told)} more" if len(self.points) > len(told) else ""
        return f"Its cues count {'; '.join(told)}{more}." if told else "No cue stands out from luck."


def learn_guess(lineups: Sequence[Lineup], features: Sequence[str] | None = None) -> Guess:
    lineups = [lineup for lineup in lineups if any(lineup.right)]
    if not lineups:
        return Guess((), (), {})
    used = tuple(lineups[0].features if features is None else features)
    names = tuple(dict.fromkeys(name for lineup in lineups for name in lineup.names))
    table = _Candidates(lineups, used, names)
    signs, wanted = _Signs(table), table.shares(table.right)
    # Any sign may count for just one of the named candidates, or only beside a cue that is already in.
    partners: list[Cue] = [(), *((Sign(name, "value", 1, math.inf, name),) for name in names)]
    cues: list[Cue] = []
    points, belief = np.zeros(0), table.shares(np.ones(len(wanted)))
    while len(cues) < _MOST_CUES:
        offers = [(*signs.best(table.showing(cue), wanted, belief), cue) for cue in partners]
        beyond_luck = [gain - (_PAIR_LUCK if cue else _LUCK) for gain, _, cue in offers]
        _, sign, partner = offers[int(np.argmax(beyond_luck))]
        if max(beyond_luck) <= 0 or (*partner, sign) in cues:
            break
        cues.append((*partner, sign))
        partners += [] if partner else [(sign,)]
        points, belief = _fitted(table, np.array([table.showing(cue) for cue in cues]).T, wanted)
    return Guess(used, names, dict(zip(cues, points.round(_DIGITS).tolist(), strict=True)))


def _fitted(table: _Candidates, shown: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each cue's points, and the chance that they give each candidate of being right."""
    from scipy.optimize import minimize

    def belief(points: np.ndarray) -> np.ndarray:
        scores = shown @ points
        return table.shares(np.exp(scores - table.highest(scores)))

    def loss(points: np.ndarray) -> tuple[float, np.ndarray]:
        chances = belief(points)
        surprise = _SHRINKAGE * points @ points / 2 - wanted @ np.log(chances)
        return surprise, shown.T @ (chances - wanted) + _SHRINKAGE * points

    points = minimize(loss, np.zeros(shown.shape[1]), jac=True, method="L-BFGS-B").x
    return points, belief(points)


class _Signs:
    """Every range of every column, weighed all at once from running sums over the columns' bins."""

    def __init__(self, table: _Candidates) -> None:
        self._keys = list(table.columns)
        self._floors = [self._floors_of(column) for column in table.columns.values()]
        self._columns = list(table.columns.values())
        self._offsets = np.cumsum([0, *map(len, self._floors)])
        self._bins = np.array(
            [
                np.searchsorted(floors, column, "right") - 1 + offset
                for floors, column, offset in zip(self._floors, self._columns, self._offsets, strict=False)
            ]
        )
        # A range from the first bin says the same as the rest of the column, which is easier to word.
        self._ranges = np.array(
            [
                (offset + first, offset + last + 1)
                for floors, offset in zip(self._floors, self._offsets, strict=False)
                for first in range(min(1, len(floors) - 1), len(floors))
                for last in range(first, len(floors))
            ]
        )

    @staticmethod
    def _floors_of(column: np.ndarray) -> np.ndarray:
        values = np.unique(column)
        if len(values) <= _MOST_BINS:
            return values
        return np.unique(np.quantile(column, np.arange(_MOST_BINS) / _MOST_BINS, method="lower"))

    def best(self, among: np.ndarray, wanted: np.ndarray, belief: np.ndarray) -> tuple[float, Sign]:
        """The sign that most mends `belief` among some of the candidates, and its gain."""
        rows = np.flatnonzero(among)
        bins, (starts, ends) = self._bins[:, rows].ravel(), self._ranges.T

        def within(values: np.ndarray) -> np.ndarray:
            sums = np.bincount(bins, np.tile(values[rows], len(self._keys)), self._offsets[-1])
            running = np.concatenate(([0], np.cumsum(sums)))
            return running[ends] - running[starts]

        spread = belief * (1 - belief)
        inside = within(spread)
        # What most candidates show tells them apart no better than its absence does.
        variance = inside * (1 - inside / max(spread.sum(), _SHRINKAGE)) + _SHRINKAGE
        gains = (within(wanted - belief) ** 2 / variance).round(_DIGITS)
        place = int(gains.argmax())
        return float(gains[place]), self._sign(*self._ranges[place])

    def _sign(self, start: int, end: int) -> Sign:
        place = int(np.searchsorted(self._offsets, start, "right")) - 1
        (feature, reading), floors, column = self._keys[place], self._floors[place], self._columns[place]
        first, after = start - self._offsets[place], end - self._offsets[place]
        low = float(floors[first])
        high = float(column[column < floors[after]].max()) if after < len(floors) else math.inf
        if reading != "value":
            words = f"the {reading} {feature}"
        elif set(floors) <= {0, 1}:
            words = feature
        elif high == math.inf:
            words = f"{feature} of {low:.3g} or more"
        else:
            words = f"{feature} of {low:.3g}" + ("" if low == high else f" to {high:.3g}")
        return Sign(feature, reading, low, high, words)
