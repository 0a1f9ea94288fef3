"""The bots that do not plan: one moves at random, and one looks a move ahead."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from workbench.engine.faults import checked_ending, checked_state
from workbench.engine.game import AnyGame, Outcome
from workbench.engine.runs import Player, Sight
from workbench.engine.streams import Stream
from workbench.players.beliefs import Belief

_ROLLS_TRIED = 12
_DRAWS_SHARED = 80
# Moves that are as good as each other must not differ by a rounding error.
_DIGITS = 9


def random_player(stream: Stream) -> Player:
    return lambda sight: stream.choice(sight.legal)


def at_random(
    game: AnyGame, state: Any, dice: Stream, stream: Stream, most: int
) -> tuple[Outcome | None, Any, int]:
    """Plays on as `random_player` would, with no record. Gives the result, last state and length."""
    result, legal, play, draw = game.result, game.legal, game.play, stream.random
    for made in range(most):
        if (ending := result(state)) is not None:
            return ending, state, made
        moves = legal(state)
        state = play(state, moves[int(draw() * len(moves))], dice)
    return result(state), state, most


class Prospect(NamedTuple):
    """What one move brings about, on average. The better of two compares higher."""

    wins: float
    """The share that wins at once, less the share that loses."""
    progress: float
    score: float


class FirstLook:
    """One move ahead from some states. Every move meets the same dice, so that luck favours none."""

    def __init__(self, game: AnyGame, states: Sequence[Any], stream: Stream) -> None:
        self._game, self._stream = game, stream
        self._states = _shares((state, 1 / len(states)) for state in states)
        self._rolls = [stream.random() for _ in range(_DRAWS_SHARED)]

    def prospect(self, move: str) -> Prospect:
        game, wins, going, scores = self._game, 0.0, [], []
        rounds = math.ceil(_ROLLS_TRIED / len(self._states))
        for place, (state, share) in enumerate(self._states * rounds):
            after = checked_state("play", game.play(state, move, self._dice(place)))
            if (ending := checked_ending(game.result(after))) is None:
                going.append((game.progress(after) or 0, share))
                continue
            wins += share if ending.status == "won" else -share
            if ending.score is not None:
                scores.append((ending.score, share))
        return Prospect(round(wins / rounds, _DIGITS), _mean(going), _mean(scores))

    def learned(self, move: str) -> float:
        """How much it shows of what is hidden, in nats. All states get one roll, so chance adds nothing."""
        game, seen = self._game, []
        for state, share in self._states:
            after = game.play(state, move, self._dice(0))
            seen.append((ending.status if (ending := game.result(after)) else game.view(after), share))
        return round(-sum(share * math.log(share) for _, share in _shares(seen)), _DIGITS)

    def _dice(self, first: int) -> Stream:
        return Stream.over(chain(self._rolls[first:], iter(self._stream.random, None)))


def _shares(weighted: Iterable[tuple[Any, float]]) -> list[tuple[Any, float]]:
    """Equal things as one. A view is seldom hashable, so they are compared."""
    things, shares = list[Any](), list[float]()
    for thing, share in weighted:
        if thing in things:
            shares[things.index(thing)] += share
        else:
            things.append(thing)
            shares.append(share)
    return list(zip(things, shares, strict=True))


def _mean(weighted: Sequence[tuple[float, float]]) -> float:
    total = math.fsum(share for _, share in weighted)
    return round(math.fsum(value * share for value, share in weighted) / total, _DIGITS) if total else 0


class Greedy:
    """Takes the move that looks best at once, and any of them where several look alike."""

    def __init__(self, game: AnyGame, stream: Stream) -> None:
        self._game, self._stream, self.belief = game, stream, Belief(game, stream)

    def __call__(self, sight: Sight) -> str:
        moves = sight.legal
        if len(moves) > 1 and (states := self.belief.states(sight)):
            looks = list(map(FirstLook(self._game, states, self._stream).prospect, moves))
            best = max(looks)
            moves = [move for move, look in zip(moves, looks, strict=True) if look == best]
        return self._stream.choice(moves)
