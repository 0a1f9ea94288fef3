"""The planner: a Monte Carlo tree search over imagined states, with dice of its own."""

import math
from collections.abc import Hashable, Sequence
from typing import Any

from workbench.engine.faults import checked_ending, checked_moves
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

    __slots__ = ("interest", "moves", "sights", "total", "totals", "tries", "visits")

    def __init__(self, moves: Sequence[str]) -> None:
        self.moves, self.visits, self.total = moves or checked_moves([]), 0, 0.0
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
        self._scores, self._progress = _Range(), _Range()
        self._worst, self._best = math.inf, -math.inf

    def __call__(self, sight: Sight) -> str:
        moves, stream = sight.legal, self._stream
        if len(moves) == 1 or stream.chance(self._slips) or not (states := self.belief.states(sight)):
            return stream.choice(moves)
        return self.best_move(states, moves)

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
        # A move that was hardly tried may only have been lucky.
        enough = max(root.tries) / 3
        tried = self._stream.shuffled([place for place, tries in enumerate(root.tries) if tries >= enough])
        return root.moves[max(tried, key=lambda at: (root.totals[at] / root.tries[at], root.interest[at]))]

    def _first_look(self, states: Sequence[Any], moves: Sequence[str]) -> list[float]:
        """Random games say little of a move that finds something out, so those get more of the budget."""
        look = FirstLook(self._game, states, self._stream)
        wins, progress, _ = zip(*map(look.prospect, moves), strict=True)
        learned = [look.learned(move) if self._is_hidden else 0 for move in moves]
        # A chance of winning has a scale of its own.
        appeal = list(map(math.fsum, zip(wins, _spread(progress), _spread(learned), strict=True)))
        best = max(appeal)
        weights = [len(moves) ** (_STEERING * (each - best)) for each in appeal]
        total = math.fsum(weights)
        return [(weight / total + 1 / len(moves)) / 2 for weight in weights]

    def _imagine_a_game(self, node: _Node, state: Any) -> None:
        game, stream, path, made = self._game, self._stream, [], 0
        while True:
            place = self._most_promising(node) if len(node.moves) > 1 else 0
            path.append((node, place))
            state = game.play(state, node.moves[place], stream)
            if (ending := checked_ending(game.result(state))) is not None or len(path) == _MOVES_IMAGINED:
                break
            if (known := self._known(node, place, state)) is None:
                ending, state, made = at_random(game, state, stream, stream, _MOVES_IMAGINED)
                break
            node = known
        worth = self._worth(ending, state) * _PATIENCE**made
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
            return self._stream.weighted(dict(enumerate(node.interest)))
        usual = node.total / node.visits
        reach = _CURIOSITY * (self._best - self._worst + 1e-6) * math.sqrt(node.visits)
        promise = [
            (total + usual + reach * interest) / (tries + 1)
            for total, tries, interest in zip(node.totals, node.tries, node.interest, strict=True)
        ]
        return promise.index(max(promise))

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
