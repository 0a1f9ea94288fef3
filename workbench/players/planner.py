"""The planner: a Monte Carlo tree search over imagined states, with dice of its own."""

import math
from bisect import bisect
from collections.abc import Hashable, Sequence
from itertools import accumulate
from typing import Any

from workbench.engine.faults import checked_ending, checked_moves, checked_state
from workbench.engine.game import AnyGame, Game
from workbench.engine.runs import Sight
from workbench.engine.streams import Stream
from workbench.players.beliefs import Belief, hides_something
from workbench.players.bots import FirstLook

# A win is worth 1. The best score seen adds this much, so that it decides only between like chances.
_SCORE_WORTH = 0.05
_CURIOSITY = 1.0
# A sooner win is worth a little more, or the planner might put a sure one off for ever.
_PATIENCE = 0.999
_MOVES_IMAGINED = 200
_MOST_NODES_KEPT = 200_000
_MOST_SIGHTS_KEPT = 50
# How sharply the first look at each move steers the search. Half of the interest is always spread evenly.
_STEERING = 8


class _Node:
    """A position as the player would know it, with what each move has brought so far."""

    __slots__ = ("interest", "moves", "open", "sights", "sure", "total", "totals", "tries", "visits")

    def __init__(self, moves: Sequence[str]) -> None:
        self.moves, self.visits, self.total = moves or checked_moves([]), 0, 0.0
        self.open: Sequence[int] = range(len(moves))
        """The moves that are not known to lose."""
        self.sure: dict[int, tuple[_Node, Any]] = {}
        """Where states are shared: by move that rolls no dice, the node and the state that follow."""
        self.sights: dict[int, list[tuple[Any, _Node]]] = {}
        """Where states are not shared: by move, each thing seen after it, and the node that follows."""
        self.tries, self.totals = [0] * len(moves), [0.0] * len(moves)
        self.interest = [1 / len(moves)] * len(moves)

    def best_average(self) -> float:
        usual = self.total / self.visits
        return max(
            (total + usual) / (tries + 1) for total, tries in zip(self.totals, self.tries, strict=True)
        )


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
        self._dice, self._has_chance = Stream.over(iter(self._roll, None)), False
        self._since_roll: list[tuple[Any, str]] = []
        """The states and moves of the game being imagined, since it last drew on chance."""
        self._wins: dict[Any, tuple[tuple[float, int], str]] = {}
        """Where a win needs no luck: how good the best one found is, and its first move."""
        self._scores, self._progress = _Range(), _Range()
        self._worst, self._best = math.inf, -math.inf

    def __call__(self, sight: Sight) -> str:
        moves, stream = sight.legal, self._stream
        if len(moves) == 1 or stream.chance(self._slips) or not (states := self.belief.states(sight)):
            return stream.choice(moves)
        return self.best_move(states, moves)

    def _roll(self) -> float:
        self._has_chance = True
        self._since_roll.clear()
        return self._stream.random()

    def best_move(self, states: Sequence[Any], moves: Sequence[str]) -> str:
        """Where nothing is hidden, equal states share a node, and what was learned serves later moves too."""
        self._by_state = not self._is_hidden and _is_hashable(states[0])
        if not self._by_state or len(self._nodes) > _MOST_NODES_KEPT:
            self._nodes = {}
        root = self._nodes.setdefault(states[0] if self._by_state else None, _Node(moves))
        has_progress = type(self._game).progress is not Game.progress
        if self._is_hidden or (has_progress and not (self._by_state and states[0] in self._wins)):
            root.interest = self._first_look(states, moves)
        for _ in range(self._budget):
            self._imagine_a_game(root, self._stream.choice(states))
        if self._by_state and states[0] in self._wins:
            return self._wins[states[0]][1]
        # A move that was hardly tried may only have been lucky, above all where much is hidden.
        tries = {place: root.tries[place] for place in root.open or range(len(moves))}
        enough = max(tries.values()) / (1 if self._is_hidden else 3)
        tried = self._stream.shuffled([place for place in tries if tries[place] >= enough])
        return root.moves[max(tried, key=lambda at: (root.totals[at] / (tries[at] or 1), root.interest[at]))]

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
        game, path = self._game, []
        self._since_roll = since_roll = []
        while True:
            place = self._most_promising(node) if len(node.moves) > 1 else 0
            path.append((node, place))
            since_roll.append((state, node.moves[place]))
            if place in node.sure and len(path) < _MOVES_IMAGINED:
                node, state = node.sure[place]
                continue
            state = checked_state("play", game.play(state, node.moves[place], self._dice))
            if (ending := checked_ending(game.result(state))) is not None:
                if self._by_state and ending.status == "lost" and ending.score is None:
                    _close(path[len(path) - len(since_roll) :])
                break
            if len(path) == _MOVES_IMAGINED or (known := self._known(node, place, state)) is None:
                break
            if self._by_state and since_roll:
                node.sure[place] = known, state
            node = known
        worth = self._worth_of_playing_on(state)
        if not self._worst <= worth <= self._best:
            self._worst, self._best = min(self._worst, worth), max(self._best, worth)
        for node, place in reversed(path):
            node.visits += 1
            node.total += worth
            node.tries[place] += 1
            node.totals[place] += worth
            if self._has_chance and len(node.moves) > 1:
                # Half of what is passed up is the best move's average, which holds less luck than one game.
                worth = (worth + node.best_average()) / 2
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
        for place in node.open or (0,):
            if (
                promise := (totals[place] + usual + reach * node.interest[place]) / (tries[place] + 1)
            ) > most:
                best, most = place, promise
        return best

    def _worth_of_playing_on(self, state: Any) -> float:
        """Of one game at random from there."""
        game, draw, made = self._game, self._stream.random, 0
        while (ending := game.result(state)) is None:
            if made == _MOVES_IMAGINED:
                progress = game.progress(state)
                return 0 if progress is None else self._progress.place_of(progress) / 2
            moves = game.legal(state) or checked_moves([])
            self._since_roll.append((state, move := moves[int(draw() * len(moves))]))
            state, made = game.play(state, move, self._dice), made + 1
        is_won, score = checked_ending(ending).status == "won", ending.score
        if is_won and self._by_state:
            for length, (before, move) in enumerate(reversed(self._since_roll)):
                way = (score or 0, -length), move
                self._wins[before] = max(self._wins.get(before, way), way)
        worth = is_won + (0 if score is None else _SCORE_WORTH * self._scores.place_of(score))
        return worth * _PATIENCE**made


def _close(path: list[tuple[_Node, int]]) -> None:
    """Of moves that lost with no luck in it: the last, and each before it that leaves no other hope."""
    for node, place in reversed(path):
        node.open = [other for other in node.open if other != place]
        if node.open:
            return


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
