"""The stock players against a bare loop, against OpenSpiel's Python MCTS, and against honest guessing.

It needs the `benchmarks` extra.
"""

import random
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

from benchmarks.timing import median_rates
from tests.players.games import GUESS, example, win_rate, written
from workbench.engine.deals import Deal
from workbench.engine.runs import Run, bot_stream
from workbench.players.exact import search_for
from workbench.players.planner import Planner

BUDGET = 100
GAMES = {"pig": 300, "delve": 300}
# OpenSpiel plays with each, and is given its best result.
EXPLORATIONS = (0.5, 1.4)
GUESSING_GAMES = 600


class _Die:
    """An `rng` that gives the face which OpenSpiel drew."""

    def __init__(self, face: int) -> None:
        self._face = face

    def randint(self, a: int, b: int) -> int:
        return a + self._face


class _Rules(pyspiel.Game):
    """A game's own methods behind OpenSpiel's interface. `rolls` are the moves that throw one die."""

    def __init__(self, game: Any, moves: tuple[str, ...], rolls: tuple[str, ...]) -> None:
        kind = pyspiel.GameType
        about = kind(
            short_name=game.name,
            long_name=game.title,
            dynamics=kind.Dynamics.SEQUENTIAL,
            chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC if rolls else kind.ChanceMode.DETERMINISTIC,
            information=kind.Information.PERFECT_INFORMATION,
            utility=kind.Utility.GENERAL_SUM,
            reward_model=kind.RewardModel.TERMINAL,
            max_num_players=1,
            min_num_players=1,
            provides_information_state_string=False,
            provides_information_state_tensor=False,
            provides_observation_string=False,
            provides_observation_tensor=False,
        )
        sizes = pyspiel.GameInfo(len(moves), 6 if rolls else 0, 1, 0.0, 1.0, None, game.most_moves)
        super().__init__(about, sizes, {})
        self.game, self.moves, self.rolls = game, moves, rolls
        self.actions = {move: action for action, move in enumerate(moves)}


_FACES = [(face, 1 / 6) for face in range(6)]
_DICE = [_Die(face) for face in range(6)]
_CHANCE, _OVER = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


class _Position:
    """All that the MCTS asks of a state. `pyspiel.State` would add a trip through C++ and a deep copy."""

    __slots__ = ("ending", "rolling", "rules", "state")

    def __init__(self, rules: _Rules, state: Any, ending: Any = None, rolling: str = "") -> None:
        self.rules, self.state, self.ending, self.rolling = rules, state, ending, rolling

    def clone(self) -> "_Position":
        return _Position(self.rules, self.state, self.ending, self.rolling)

    def current_player(self) -> int:
        return _OVER if self.ending else _CHANCE if self.rolling else 0

    def is_terminal(self) -> bool:
        return self.ending is not None

    def is_chance_node(self) -> bool:
        return self.rolling != ""

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return _FACES[:]

    def legal_actions(self, _: int = 0) -> list[int]:
        return [self.rules.actions[move] for move in self.rules.game.legal(self.state)]

    def apply_action(self, action: int) -> None:
        rules = self.rules
        if self.rolling:
            self.state, self.rolling = rules.game.play(self.state, self.rolling, _DICE[action]), ""
        elif (move := rules.moves[action]) in rules.rolls:
            self.rolling = move
            return
        else:
            self.state = rules.game.play(self.state, move, None)
        self.ending = rules.game.result(self.state)

    def returns(self) -> list[float]:
        return [float(self.ending.status == "won")]


class _Tally:
    """Plays games, and times only the searches. Neither side searches where there is one move."""

    def __init__(self) -> None:
        self.simulations, self.seconds, self.wins = 0, 0.0, 0.0

    def play(self, start: Run, search: Callable[[Any, list[str]], tuple[str, int]]) -> None:
        """A game counts as perfect play's chance less what each move gave away, which leaves luck out."""
        run, exact = start, search_for(start.game)
        self.wins += exact.odds(run.state).optimal
        while not run.is_over:
            move = (legal := run.legal)[0]
            if len(legal) > 1:
                started = time.process_time()
                move, simulations = search(run.state, legal)
                self.seconds += time.process_time() - started
                self.simulations += simulations
                odds = exact.odds_by_move(run.state)
                self.wins -= max(odds.values()) - odds[move]
            run = run.after(move)


def _against_open_spiel(name: str, moves: tuple[str, ...], rolls: tuple[str, ...] = ()) -> dict[str, float]:
    game = example(name)
    game = game.at(game.deal_for("bench"))
    rules, dice = _Rules(game, moves, rolls), np.random.RandomState(1)
    ours, theirs = _Tally(), {exploration: _Tally() for exploration in EXPLORATIONS}
    for number in range(1, GAMES[name] + 1):
        start = Run.start(game, game.deal_for("bench", number))
        planner = Planner(game, BUDGET, 0, bot_stream(start.deal, "planner"))
        ours.play(start, lambda state, legal, bot=planner: (bot.best_move([state], legal), BUDGET))
        for exploration, tally in theirs.items():
            bot = mcts.MCTSBot(rules, exploration, BUDGET, mcts.RandomRolloutEvaluator(1, dice), True, dice)

            def search(state: Any, _: list[str], bot: Any = bot) -> tuple[str, int]:
                root = bot.mcts_search(_Position(rules, state))
                return moves[root.best_child().action], root.explore_count

            tally.play(start, search)
    fastest = max(tally.simulations / tally.seconds for tally in theirs.values())
    return {
        f"{game.title}: the planner's simulations a second": ours.simulations / ours.seconds,
        f"{game.title}: OpenSpiel's": fastest,
        f"{game.title}: times as many": ours.simulations / ours.seconds / fastest,
        f"{game.title}: the planner wins, %": 100 * ours.wins / GAMES[name],
        f"{game.title}: OpenSpiel wins, %": 100 * max(tally.wins for tally in theirs.values()) / GAMES[name],
    }


def _against_a_bare_loop(name: str, count: int) -> dict[str, float]:
    game = example(name)
    rules = game.at(game.deal_for("bench"))

    def bare(rng: random.Random, player: random.Random) -> object:
        state = rules.deal(rng)
        while (ending := rules.result(state)) is None:
            state = rules.play(state, player.choice(rules.legal(state)), rng)
        return ending

    numbers, options = range(1, count + 1), game.deal_for("bench").options
    apart, shared, ours = median_rates(
        (lambda number: bare(random.Random(number), random.Random(-number - count)), numbers),
        (lambda number: bare(rng := random.Random(number), rng), numbers),
        (lambda number: game.measure(Deal("bench", number, options), ["random_moves"]), numbers),
    )
    return {
        f"{game.title}: random play, times the cost of a bare loop": apart / ours,
        f"{game.title}: the same, if that loop's player and dice share one generator": shared / ours,
    }


def _guessing(top: int, tries: int) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        game = written(Path(folder), GUESS, top=top, tries=tries)
    wins = {bot: win_rate(game, bot, GUESSING_GAMES) for bot in game.bots()}
    wins["halving"] = (2**tries - 1) / top
    return {f"One of {top} in {tries} guesses: {bot} wins, %": 100 * rate for bot, rate in wins.items()}


def run() -> dict[str, float]:
    return {
        **_against_a_bare_loop("pig", 5000),
        **_against_a_bare_loop("truffles", 5000),
        **_against_a_bare_loop("delve", 200),
        **_against_open_spiel("pig", ("roll", "bank"), ("roll",)),
        **_against_open_spiel("delve", ("west", "north", "east")),
        **_guessing(30, 4),
    }
