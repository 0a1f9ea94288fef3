"""The planner: a Monte Carlo tree search over imagined states, with dice of its own."""

import math
from bisect import bisect
from collections.abc import Hashable, Sequence
from itertools import accumulate
from typing import Any

from workbench.engine.faults import checked_ending, checked_moves, checked_state
from workbench.engine.game import AnyGame, Game, Outcome
from workbench.engine.runs import Sight
from workbench.engine.streams import Stream
from workbench.players.beliefs import Belief, hides_something
from workbench.players.bots import FirstLook, at_random

# A win is worth 1. The best score seen adds this much, so that it decides only between like chances.
_SCORE_WORTH = 0.1
_CURIOSITY = 1.5
# A sooner win is worth a little more, or the planner might put a sure one off for ever.
_PATIENCE = 0.999
_MOVES_IMAGINED = 200
_MOST_NODES_KEPT = 200_000
_MOST_SIGHTS_KEPT = 50
# How sharply the first look at each move steers the search. Half of the interest is always spread evenly.
_STEERING = 8


class _Node:
    """A position as the player would know it, with what each move has brought so far."""

    __slots__ = ("interest", "moves", "sights", "sure", "total", "totals", "tries", "visits")

    def __init__(self, moves: Sequence[str]) -> None:
        self.moves, self.visits, self.total = moves or checked_moves([]), 0, 0.0
        self.sure: dict[int, tuple[_Node, Any]] = {}
        """Where states are shared: by move that rolls no dice, the node and the state that follow."""
        self.sights: dict[int, list[tuple[Any, _Node]]] = {}
        """Where states are not shared: by move, each thing seen after it, and the node that follows."""
        self.tries, self.totals = [0] * len(moves), [0.0] * len(moves)
        self.interest = [1 / len(moves)] * len(moves)


class _Range:
    """Puts numbers of an unknown scale between 0 and 1, by those seen so far."""

    low, high = math.inf, -math.inf

    def place_of(self, value: float) -> float:
        self.low, self.high = min(self.low, value), max(self.high, value)
        return (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5


class Planner:
    def __init__(self, game: AnyGame, budget: int, slip_percent: float, stream: Stream) -> None:
        self._game, self._budget, self._slips, self._stream = game, budget, slip_percent / 100, stream
        self.belief, self._is_hidden = Belief(game, stream), hides_something(game)
        self._nodes: dict[Hashable, _Node] = {}
        self._dice, self._has_rolled = Stream.over(iter(self._roll, None)), False
        self._scores, self._progress = _Range(), _Range()
        self._worst, self._best = math.inf, -math.inf

    def __call__(self, sight: Sight) -> str:
        moves, stream = sight.legal, self._stream
        if len(moves) == 1 or stream.chance(self._slips) or not (states := self.belief.states(sight)):
            return stream.choice(moves)
        return self.best_move(states, moves)

    def _roll(self) -> float:
        self._has_rolled = True
        return self._stream.random()

    def best_move(self, states: Sequence[Any], moves: Sequence[str]) -> str:
        """Where nothing is hidden, equal states share a node, and what was learned serves later moves too."""
        self._by_state = not self._is_hidden and _is_hashable(states[0])
        if not self._by_state or len(self._nodes) > _MOST_NODES_KEPT:
            self._nodes = {}
        root = self._nodes.setdefault(states[0] if self._by_state else None, _Node(moves))
        if self._is_hidden or type(self._game).progress is not Game.progress:
            root.interest = self._first_look(states, moves)
        for _ in range(self._budget):
            self._imagine_a_game(root, self._stream.choice(states))
        # The move that was tried most, since one that was hardly tried may only have been lucky.
        ranks = list(zip(root.tries, root.totals, root.interest, strict=True))
        best = max(ranks)
        return self._stream.choice([move for move, rank in zip(moves, ranks, strict=True) if rank == best])

    def _first_look(self, states: Sequence[Any], moves: Sequence[str]) -> list[float]:
        """Random games say little of a move that finds something out, so those get more of the budget."""
        look = FirstLook(self._game, states, self._stream)
        wins, progress, _ = zip(*map(look.prospect, moves), strict=True)
        learned = [look.learned(move) if self._is_hidden else 0 for move in moves]
        # A chance of winning has a scale of its own.
        parts = zip(wins, _spread(progress), _spread(learned), strict=True)
        appeal = [2 * winning + gain + news / 2 for winning, gain, news in parts]
        best = max(appeal)
        weights = [len(moves) ** (_STEERING * (each - best)) for each in appeal]
        total = math.fsum(weights)
        return [(weight / total + 1 / len(moves)) / 2 for weight in weights]

    def _imagine_a_game(self, node: _Node, state: Any) -> None:
        game, path, made = self._game, [], 0
        while True:
            place = self._most_promising(node) if len(node.moves) > 1 else 0
            path.append((node, place))
            if place in node.sure and len(path) < _MOVES_IMAGINED:
                node, state = node.sure[place]
                continue
            self._has_rolled = False
            state = checked_state("play", game.play(state, node.moves[place], self._dice))
            if (ending := game.result(state)) is not None or len(path) == _MOVES_IMAGINED:
                break
            if (known := self._known(node, place, state)) is None:
                ending, state, made = at_random(game, state, self._stream, self._stream, _MOVES_IMAGINED)
                break
            if self._by_state and not self._has_rolled:
                node.sure[place] = known, state
            node = known
        worth = self._worth(checked_ending(ending), state) * _PATIENCE**made
        if not self._worst <= worth <= self._best:
            self._worst, self._best = min(self._worst, worth), max(self._best, worth)
        for node, place in reversed(path):
            node.visits += 1
            node.total += worth
            node.tries[place] += 1
            node.totals[place] += worth
            worth *= _PATIENCE

    def _known(self, before: _Node, place: int, state: Any) -> _Node | None:
        """The node of a position that was met before. A new one gets its node for the next time."""
        game = self._game
        if self._by_state:
            if (node := self._nodes.get(state)) is None:
                self._nodes[state] = _Node(game.legal(state))
            return node
        sights, view, moves = before.sights.setdefault(place, []), game.view(state), game.legal(state)
        for seen, node in sights:
            if seen == view and node.moves == moves:
                return node
        if len(sights) < _MOST_SIGHTS_KEPT:
            sights.append((view, _Node(moves)))
        return None

    def _most_promising(self, node: _Node) -> int:
        if not node.visits:
            return bisect(list(accumulate(node.interest[:-1])), self._stream.random())
        usual = node.total / node.visits
        reach = _CURIOSITY * (self._best - self._worst + 1e-6) * math.sqrt(node.visits)
        best, most, tries, totals = 0, -math.inf, node.tries, node.totals
        for place, interest in enumerate(node.interest):
            if (promise := (totals[place] + usual + reach * interest) / (tries[place] + 1)) > most:
                best, most = place, promise
        return best

    def _worth(self, ending: Outcome | None, state: Any) -> float:
        if ending is None:
            progress = self._game.progress(state)
            return 0 if progress is None else self._progress.place_of(progress) / 2
        score = ending.score
        return (ending.status == "won") + (
            0 if score is None else _SCORE_WORTH * self._scores.place_of(score)
        )


def _spread(values: Sequence[float]) -> list[float]:
    """From 0 for the least to 1 for the most."""
    low, high = min(values), max(values)
    return [(value - low) / (high - low or 1) for value in values]


def _is_hashable(state: Any) -> bool:
    try:
        hash(state)
    except TypeError:
        return False
    return True
