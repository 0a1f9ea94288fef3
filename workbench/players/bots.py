"""The bots that do not plan: one moves at random, and one looks a move ahead."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from workbench.engine.game import AnyGame, Outcome
from workbench.engine.runs import Player, Sight
from workbench.engine.streams import Stream
from workbench.players.beliefs import Belief, hides_something

_ROLLS_TRIED = 12
_DRAWS_SHARED = 80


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
    learned: float
    """How much it shows of what is hidden, in nats."""


def prospects(game: AnyGame, states: Sequence[Any], moves: Sequence[str], stream: Stream) -> list[Prospect]:
    """Every move meets the same dice, so that luck favours none."""
    trials = [states[place % len(states)] for place in range(max(len(states), _ROLLS_TRIED))]
    rolls, is_hidden = [stream.random() for _ in range(_DRAWS_SHARED)], hides_something(game)

    def dice(place: int) -> Stream:
        return Stream.over(chain(rolls[place:], iter(stream.random, None)))

    def prospect(move: str) -> Prospect:
        afters = [game.play(state, move, dice(place)) for place, state in enumerate(trials)]
        endings = [game.result(after) for after in afters]
        going = [game.progress(after) or 0 for after, end in zip(afters, endings, strict=True) if not end]
        scores = [end.score for end in endings if end and end.score is not None]
        wins = sum(1 if end.status == "won" else -1 for end in endings if end) / len(trials)
        return Prospect(wins, _mean(going), _mean(scores), learned(move) if is_hidden else 0)

    def learned(move: str) -> float:
        # With the same roll for every state, only what was hidden tells the views apart.
        afters = (game.play(state, move, dice(0)) for state in states)
        seen = Counter(end.status if (end := game.result(each)) else repr(game.view(each)) for each in afters)
        return -sum(count / len(states) * math.log(count / len(states)) for count in seen.values())

    return [prospect(move) for move in moves]


def _mean(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values) if values else 0


class Greedy:
    """Takes the move that looks best at once, and any of them where several look alike."""

    def __init__(self, game: AnyGame, stream: Stream) -> None:
        self._game, self._stream, self.belief = game, stream, Belief(game, stream)

    def __call__(self, sight: Sight) -> str:
        moves = sight.legal
        if len(moves) > 1 and (states := self.belief.states(sight)):
            looks = [each[:3] for each in prospects(self._game, states, moves, self._stream)]
            moves = [move for move, look in zip(moves, looks, strict=True) if look == max(looks)]
        return self._stream.choice(moves)
