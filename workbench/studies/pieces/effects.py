"""The difference between the puzzles that hold a piece and like puzzles that do not."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.engine.estimates import Estimate
from workbench.studies.differences import FALSE_ALARM_RATE
from workbench.studies.pieces.tables import Sighting

FEWEST_HOLDERS = 10

# A circumstance with more values than this share of the puzzles is a label, and would explain everything.
_MOST_VALUES_SHARE = 0.25
_MOST_VALUES = 250
# A leader that loses this much of its effect beside stronger ones was only keeping their company.
_LEFT_OF_A_FOLLOWER = 0.5
_NOTHING = 1e-9


@dataclass(frozen=True, slots=True)
class Gap:
    """A difference, with its standard error."""

    value: float
    error: float
    n: int

    @property
    def strength(self) -> float:
        return round(abs(self.value) / max(self.error, _NOTHING), 6)

    def estimate(self, compared: int) -> Estimate:
        """By Bonferroni's rule, so that all `compared` intervals hold together 19 times in 20."""
        from scipy.special import stdtrit

        reach = float(stdtrit(self.n - 1, 1 - FALSE_ALARM_RATE / 2 / compared)) * self.error
        value, low, high = (round(self.value + side, 9) + 0.0 for side in (0, -reach, reach))
        return Estimate(value, low, high, self.n)


class Comparison:
    """Least squares on one piece at a time, with a term for each value of each circumstance."""

    def __init__(self, sightings: Sequence[Sighting], pieces: int) -> None:
        """Every sighting has a value."""
        self.size, values = len(sightings), np.array([each.value for each in sightings], float)
        self.holders: list[list[int]] = [[] for _ in range(pieces)]
        for place, sighting in enumerate(sightings):
            for piece in sighting.pieces:
                self.holders[piece].append(place)
        self.allowed_for, terms = [], [np.ones(self.size)]
        for words in dict.fromkeys(words for each in sightings for words in each.circumstances):
            column = [str(each.circumstances.get(words)) for each in sightings]
            if 1 < len(kinds := Counter(column)) <= min(self.size * _MOST_VALUES_SHARE, _MOST_VALUES):
                self.allowed_for.append(words)
                terms += list(np.array(column) == np.array(list(kinds))[1:, None])
        directions, weights, _ = np.linalg.svd(np.array(terms, float).T, full_matrices=False)
        self._explained = directions[:, weights > weights[0] * _NOTHING]
        self._left = values - self._explained @ (values @ self._explained)
        self.spread = float(self._left.std())

    def _own(self, piece: int) -> np.ndarray:
        """Whether each puzzle holds the piece, less what its circumstances foretell of that."""
        holders = self.holders[piece]
        own = -self._explained @ self._explained[holders].sum(axis=0)
        own[holders] += 1
        return own

    def gap(self, piece: int) -> Gap | None:
        """None if too few puzzles hold it, or too few like them do not."""
        fewer, own = min(held := len(self.holders[piece]), self.size - held), self._own(piece)
        freedom = self.size - self._explained.shape[1] - 1
        if min(fewer, freedom) < FEWEST_HOLDERS or (weight := float(own @ own)) < FEWEST_HOLDERS / 2:
            return None
        value = float(own @ self._left) / weight
        squares = np.square(self._left - value * own) * self.size / freedom
        # A few holders that happen to agree understate their own spread, and a wild few that of the rest.
        variance = max(float(np.square(own) @ squares) / weight**2, float(squares.mean()) / weight)
        return Gap(value, math.sqrt(variance), fewer)

    def followers(self, leaders: Sequence[int]) -> dict[int, int]:
        """Of leaders given from the strongest, those that a stronger one accounts for, each with that one."""
        kept: dict[int, np.ndarray] = {}
        found = {}
        for piece in leaders:
            own = self._own(piece)
            if kept:
                others = np.array(list(kept.values())).T
                apart = own - others @ np.linalg.lstsq(others, own)[0]
                alone, weight = own @ self._left / (own @ own), apart @ apart
                if weight < FEWEST_HOLDERS / 2 or apart @ self._left / weight / alone < _LEFT_OF_A_FOLLOWER:
                    lent = (own @ others) * (self._left @ others) / np.square(others).sum(axis=0) / alone
                    found[piece] = list(kept)[int(lent.argmax())]
                    continue
            kept[piece] = own
        return found


def paired_gap(held: np.ndarray, without: np.ndarray) -> Gap | None:
    """The same deals with a piece and without it. One made-up pair each way guards a rare difference."""
    steps = (held - without)[~np.isnan(held + without)]
    if (n := len(steps)) < FEWEST_HOLDERS:
        return None
    changed = steps[np.abs(steps) > _NOTHING]
    typical = math.sqrt(float(np.square(changed).mean())) if len(changed) else 0
    return Gap(
        float(steps.mean()), float(np.append(steps, (-typical, typical)).std(ddof=1)) / math.sqrt(n), n
    )
