"""What choosing among candidates can do, from a table of puzzles by candidates by rules.

`seen` says which rules won each candidate as the dealer tries them. `won` says which won it with other luck,
as players meet it. So a candidate that was only lucky or unlucky counts for nothing.
"""

from typing import NamedTuple

import numpy as np

MOST_FOILS = 12

_STEPS, _HALVINGS = 120, 5
_LEAST_KEPT, _MOST_KEPT = 0.001, 0.95
_SLACK = 0.01
_DIGITS = 3
"""Figures are rounded, so that the order of a machine's sums cannot change a design."""


class Choice(NamedTuple):
    keeps: np.ndarray
    """For each rule, the share of the candidates that it wins which are kept."""
    rates: np.ndarray
    """What each rule then wins."""
    candidates: float
    """Drawn for each puzzle."""

    @property
    def best(self) -> float:
        return float(self.rates.max())


def floor_of(seen: np.ndarray, won: np.ndarray) -> float:
    """The least that the best rule can win, if candidates are told apart only by which rules win them."""
    from scipy.optimize import linprog
    from scipy.sparse import eye, hstack, kron

    puzzles, candidates, rules = won.shape
    kind_of = np.unique(seen.reshape(-1, rules), axis=0, return_inverse=True)[1].ravel()
    totals = np.zeros((kind_of.max() + 1, rules))
    np.add.at(totals, kind_of, won.reshape(-1, rules))
    rates = (totals / np.bincount(kind_of)[:, None])[kind_of]
    # The unknowns are each candidate's chance of being dealt, and then the best rule's wins.
    result = linprog(
        [0] * len(rates) + [1],
        A_ub=np.column_stack([rates.T / puzzles, -np.ones(rules)]),
        b_ub=np.zeros(rules),
        A_eq=hstack([kron(eye(puzzles), np.ones((1, candidates))), np.zeros((puzzles, 1))]),
        b_eq=np.ones(puzzles),
    )
    return round(float(result.fun), _DIGITS)


def dealt(seen: np.ndarray, keeps: np.ndarray) -> tuple[np.ndarray, float]:
    """Each candidate's chance of being dealt, and how many are drawn for a puzzle."""
    kept = np.exp(seen @ np.log(keeps))
    missed = np.cumprod(1 - kept, axis=1)
    reached = np.column_stack([np.ones(len(kept)), missed[:, :-1]])
    chances = kept * reached
    chances[np.arange(len(kept)), np.log(kept).round(2 * _DIGITS).argmax(1)] += missed[:, -1]
    return chances, float(reached.sum(1).mean())


def chosen_keeps(seen: np.ndarray, won: np.ndarray, aim: float, usable: np.ndarray) -> Choice:
    """Foils `usable` rules, to bring every rule down to the aim and no further, or as near as it can."""
    choice = _fitted(seen, won, aim, usable)
    low, high = aim, choice.best
    # An aim out of reach drives every rule to its limit, at great cost, so the lowest within reach is sought.
    for _ in range(_HALVINGS if high > aim + _SLACK else 0):
        other = _fitted(seen, won, middle := (low + high) / 2, usable)
        low, high = (middle, high) if other.best > middle + _SLACK else (low, middle)
        choice = other if other.best <= choice.best + _SLACK else choice
    return choice


def _fitted(seen: np.ndarray, won: np.ndarray, aim: float, usable: np.ndarray) -> Choice:
    """Rules are taken on one at a time: the one that most often wins along with whatever is over the aim."""
    keeps, flat = np.ones(seen.shape[2]), won.reshape(-1, won.shape[2])
    standing = dict[int, int]()
    """By foil, the rule that it is there to hold down."""
    while True:
        chances, candidates = dealt(seen, keeps)
        rates = (chances.ravel() @ flat / len(won)).round(2 * _DIGITS)
        worst, free = (
            int(rates.argmax()),
            [it for it in np.flatnonzero(usable).tolist() if it not in standing],
        )
        is_stuck = worst in standing.values() or not free or len(standing) == MOST_FOILS
        if rates[worst] <= aim + _SLACK or is_stuck:
            return Choice(keeps, rates, candidates)
        alike = (seen[:, :, free] == won[:, :, [worst]]).sum((0, 1))
        standing[worst if worst in free else free[int(alike.argmax())]] = worst
        foils, held = list(standing), list(standing.values())
        own, theirs, own_seen = keeps[foils], flat[:, held], seen[:, :, foils]
        for _ in range(_STEPS):
            over = dealt(own_seen, own)[0].ravel() @ theirs / len(won) - aim
            own = np.clip(own * np.exp(-over * 6 / (1 + len(foils) / 2)), _LEAST_KEPT, 1)
        keeps[foils] = np.where(own > _MOST_KEPT, 1, own.round(_DIGITS))
