"""One puzzle under many rules. Rules that begin alike share the positions that they have in common."""

from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from workbench.engine.faults import Blame, checked_ending
from workbench.engine.runs import Run, Sight
from workbench.engine.shortcuts import Adversary
from workbench.engine.streams import Stream
from workbench.players.shortcuts.rules import Rule
from workbench.players.shortcuts.screen import Screen

MOST_MOVES = 120
"""A rule that has not finished by then is taken to go round in circles."""
_MOST_IDLE = 4


class Position:
    """Its moves have no time limit of their own, which would cost far more than they do. See `timed`."""

    __slots__ = ("_adversary", "_next", "_score", "_trail", "run", "screen")
    made = 0
    """How many there have been, by which a cache of them knows when to let go."""

    def __init__(self, run: Run, adversary: Adversary[Any], before: "Position | None" = None) -> None:
        self.run, self._adversary = run, adversary
        Position.made += 1
        self._next: dict[str, Position] = {}
        self._trail: list[str] = before._trail if before else []
        """The moves that were last tried from this opening."""
        self._score: float | None = None
        self.screen: Screen | None = None
        """None where a rule has nothing more to choose."""
        with run.blamed():
            is_stuck = len(run.moves) >= MOST_MOVES or run.states[-_MOST_IDLE:].count(run.state) == _MOST_IDLE
            goes_on = checked_ending(run.game.result(run.state)) is None and not is_stuck
            if goes_on and (moves := adversary.choices(sight := Sight(run))):
                data, preview = partial(_shown, run, sight), partial(adversary.preview, sight)
                self.screen = Screen(data, moves, run.moves, preview, before.screen if before else None)

    def timed(self) -> AbstractContextManager[None]:
        """For all the work on one puzzle."""
        return Blame(self.run.game, self.run.deal, self._trail).timed()

    @property
    def ending(self) -> Run:
        """With the answer that the game's own reasoner gives, if it ends in one."""
        return self.run if self.run.is_over else self._adversary.ending(self.run)

    def after(self, move: str) -> "Position":
        if (position := self._next.get(move)) is None:
            self._trail[:] = *self.run.moves, move
            position = self._next[move] = Position(self.run.after_legal(move), self._adversary, self)
        return position

    def step(self, rule: Rule, luck: float) -> "Position":
        """One move on. `luck` decides among moves that the rule likes alike."""
        assert self.screen is not None
        liked = rule.choices(self.screen)
        return self.after(self.screen.legal[liked[int(luck * len(liked))]])

    def followed(self, rule: Rule, lucks: "Lucks") -> "Position":
        at = self
        while at.screen is not None:
            at = at.step(rule, lucks[len(at.run.moves)])
        return at

    @property
    def score(self) -> float:
        if self._score is None:
            self._score = float(self._adversary.score(self.run))
        return self._score


def _shown(run: Run, sight: Sight) -> dict[str, Any]:
    with run.blamed():
        return run.game.view_data(sight.view)


class Lucks(dict[int, float]):
    """A draw for each move, the same for every rule, so that two rules differ only where they disagree."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def __missing__(self, move: int) -> float:
        while len(self) <= move:
            self[len(self)] = self._stream.random()
        return self[move]
