"""Exact odds for a game that hides nothing, found by following every move and every roll."""

import math
import threading
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from workbench.engine.deals import Deal
from workbench.engine.faults import checked_ending, checked_moves, checked_state
from workbench.engine.game import AnyGame
from workbench.engine.streams import Stream, pool_of
from workbench.players.beliefs import hides_something

T = TypeVar("T")

MOST_STATES = 60_000
DEALS_TRIED = 8
"""A game is solved exactly if this many of its deals together stay within `MOST_STATES`."""

_MOST_STEPS = 20 * MOST_STATES
_MOST_SWEPT = 100 * MOST_STATES
_SETTLED = 1e-14
_DIGITS = 9


class Odds(NamedTuple):
    optimal: float
    random: float


class _OutOfReach(BaseException):
    """Not an `Exception`, so that a game's own `except` lets it through."""


class _EveryRoll(Stream):
    """`rolls` steps through all that the dice can do, as an odometer does."""

    def __init__(self) -> None:
        self._wheels: list[list[int]] = []
        self._place, self.chance_of_it = 0, 1.0
        self.random = self._refuse

    def rolls(self) -> Iterator[None]:
        wheels = self._wheels = []
        while True:
            self._place, self.chance_of_it = 0, 1.0
            yield
            while wheels and wheels[-1][0] == wheels[-1][1] - 1:
                wheels.pop()
            if not wheels:
                return
            wheels[-1][0] += 1

    def _turned(self, count: int) -> int:
        if count < 1:
            raise IndexError("There is nothing to choose from")
        if self._place == len(self._wheels):
            self._wheels.append([0, count])
        self._place += 1
        return self._wheels[self._place - 1][0]

    def _refuse(self) -> float:
        raise _OutOfReach

    def below(self, limit: int) -> int:
        drawn = self._turned(limit)
        self.chance_of_it /= limit
        return drawn

    def randint(self, a: int, b: int) -> int:
        return a + self.below(b - a + 1) if a <= b else super().randint(a, b)

    def choice(self, seq: Sequence[T]) -> T:
        return seq[self.below(len(seq))]

    def sample(self, population: Sequence[T], k: int, *, counts: Sequence[int] | None = None) -> list[T]:
        pool = pool_of(population, k, counts)
        return [pool.pop(self.below(len(pool))) for _ in range(k)]

    def weighted(self, weights: Mapping[T, float]) -> T:
        if not (drawable := [key for key, weight in weights.items() if weight > 0]):
            return super().weighted(weights)
        drawn = drawable[self._turned(len(drawable))]
        self.chance_of_it *= weights[drawn] / math.fsum(weights[key] for key in drawable)
        return drawn


Branches = list[dict[Any, float]]
"""For each legal move, the chance of each next state."""


class Search:
    """What it learns of one deal serves the next, where they share states."""

    def __init__(self, game: AnyGame) -> None:
        self._game, self._dice = game, _EveryRoll()
        self.known: dict[Any, Odds] = {}
        self.size = self._steps = 0
        """How many states it has solved in which play goes on."""
        self._lock = threading.RLock()

    def odds(self, state: Any) -> Odds | None:
        """None if there are too many states, or a roll cannot be followed."""
        try:
            with self._lock:
                if state not in self.known:
                    if len(self.known) > 4 * MOST_STATES:
                        self.known = {}
                    self._settle(*_last_first(self._explored(state), state))
                # What was known before changes the last digits, and every worker must agree.
                return Odds(*(round(chance, _DIGITS) for chance in self.known[state]))
        except _OutOfReach:
            return None
        except TypeError as error:
            if "unhashable" not in str(error):
                raise
            return None

    def odds_by_move(self, state: Any) -> dict[str, float]:
        """The chance to win with each move and perfect play after it. Empty where `odds` gives None."""
        with self._lock:
            if self.odds(state) is None:
                return {}
            self._steps = 0
            return {
                move: math.fsum(chance * self.known[after].optimal for after, chance in ways.items())
                for move, ways in zip(self._game.legal(state), self._branches(state), strict=True)
            }

    def _branches(self, state: Any) -> Branches:
        game, dice, branches = self._game, self._dice, []
        for move in checked_moves(game.legal(state)):
            ways: dict[Any, float] = {}
            for _ in dice.rolls():
                after = checked_state("play", game.play(state, move, dice))
                ways[after] = ways.get(after, 0) + dice.chance_of_it
                self._steps += 1
                if self._steps > _MOST_STEPS:
                    raise _OutOfReach
            branches.append(ways)
        return branches

    def _explored(self, first: Any) -> dict[Any, Branches]:
        """The new states in which play goes on. Nearest first soonest shows that there are too many."""
        states: dict[Any, Branches] = {}
        waiting, self._steps = deque[Any](), 0

        def meet(state: Any) -> None:
            if state in states or state in self.known:
                return
            if (ending := checked_ending(self._game.result(state))) is not None:
                self.known[state] = Odds(*[float(ending.status == "won")] * 2)
            elif len(states) == MOST_STATES:
                raise _OutOfReach
            else:
                states[state] = []
                waiting.append(state)

        meet(first)
        while waiting:
            state = waiting.popleft()
            states[state] = self._branches(state)
            for after in chain(*states[state]):
                meet(after)
        return states

    def _settle(self, states: dict[Any, Branches], has_circle: bool) -> None:
        """One sweep is exact. With a circle the odds rise from zero with each, until they stand still."""
        odds = self.known
        odds |= dict.fromkeys(states, Odds(0, 0))
        for _ in range(_MOST_SWEPT // max(len(states), 1)):
            moved = 0.0
            for state, branches in states.items():
                best = total = 0.0
                for ways in branches:
                    optimal = 0.0
                    for after, chance in ways.items():
                        optimal += chance * odds[after][0]
                        total += chance * odds[after][1]
                    best = max(best, optimal)
                before, odds[state] = odds[state], Odds(best, total / len(branches))
                moved = max(moved, best - before.optimal, odds[state].random - before.random)
            if not has_circle or moved < _SETTLED:
                self.size += len(states)
                return
        self.known = {}
        raise _OutOfReach


def _last_first(states: dict[Any, Branches], first: Any) -> tuple[dict[Any, Branches], bool]:
    """Each state after those that it leads to, and whether play can go round in a circle."""
    done: dict[Any, Branches] = {}
    stack, begun, has_circle = [(first, False)], dict[Any, Branches](), False
    while stack:
        state, is_leaving = stack.pop()
        if is_leaving:
            done[state] = begun.pop(state)
        elif state in states:
            begun[state] = states.pop(state)
            stack += [(state, True), *((after, False) for after in chain(*begun[state]))]
        elif state in begun:
            has_circle = True
    return done, has_circle


@lru_cache(maxsize=8)
def search_for(game: AnyGame) -> Search | None:
    """None if the game hides something or is too large. Fixed deals decide, so every worker agrees."""
    if hides_something(game):
        return None
    search, options = Search(game), {"difficulty": game.difficulty} if game.difficulty else {}
    for number in range(1, DEALS_TRIED + 1):
        if search.odds(game.puzzle(Deal("exact", number, options))) is None or search.size > MOST_STATES:
            return None
    return search
