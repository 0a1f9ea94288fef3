"""How a game's playtests are read, and a bot is fitted to their players. By default that is the planner."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from statistics import fmean
from typing import Any, ClassVar, Generic, NamedTuple

from workbench.engine.game import SCORE, S, State
from workbench.engine.runs import Run
from workbench.engine.streams import Stream
from workbench.players.planner import Planner
from workbench.players.stock import PLANNER

Skill = Mapping[str, float]
"""The values of a bot's settings, by name."""

MOVES = "Moves"
"""The length of a run, which a fit adds to its figures."""

_SLIPS = (0, 10, 20, 30, 40, 50, 65, 80)
_SMALL_BUDGETS, _THEIR_SLIPS = (2, 5, 15), (0, 20, 50)
_FEWEST_GAMES, _MOST_GAMES = 8, 24


class Mishap(NamedTuple):
    kind: str
    move: int
    """How many moves had been made before it."""
    detail: str = ""


class BotFitting(Generic[S, State]):
    measures: tuple[str, ...] = ("Games won", SCORE, MOVES)
    """What a fit looks at. The first is success, from 0 to 1, by which arms are compared too."""
    success_metric = "{}_win"
    """The metric of a bot's success, with `{}` for its name."""
    other_names: ClassVar[Mapping[str, str]] = {}
    """By which a designer may ask for one of `bots`."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self.settings: S = game.settings

    def mishaps(self, before: State, after: State, move: int) -> list[Mishap]:
        """The hints and mistakes that came to light between two states."""
        ending = self.game.result(after)
        return [Mishap("went_wrong", move, ending.summary)] if ending and ending.status == "lost" else []

    def observed(self, status: str, figures: Mapping[str, float]) -> list[float]:
        """A run's `measures`, with NaN for those that it does not show."""
        if status == "playing":
            return [0, math.nan, math.nan]
        return [status == "won", figures.get(SCORE, 0), figures.get(MOVES, math.nan)]

    def extent(self, figures: Mapping[str, float]) -> int:
        """How far a run went, in a game whose runs people seldom play to the end."""
        return 0

    def bots(self) -> list[str]:
        """Those that can be fitted. The first is the usual one."""
        return [PLANNER]

    def skills(self, bot: str) -> list[Skill]:
        """All that a fit tries. The first is the bot as it is."""
        own = self.game.settings.bots.planner
        tried = [(own.budget, own.slip_percent), *product([own.budget], _SLIPS)]
        tried += [*product(_SMALL_BUDGETS, _THEIR_SLIPS), (own.budget, 100)]
        return [{"budget": budget, "slip_percent": slips} for budget, slips in dict.fromkeys(tried)]

    def edits(self, bot: str, skill: Skill) -> dict[str, float]:
        """By path within the game's settings."""
        return {f"bots.{bot}.{name}": value for name, value in skill.items()}

    def expected(self, start: Run, bot: str, skill: Skill, extents: Sequence[int]) -> list[list[float]]:
        """The mean `measures` of a bot with that skill, for each extent. It meets the players' dice."""
        budget, slips = int(skill["budget"]), skill["slip_percent"]
        games = range(min(max(len(extents) // 2, _FEWEST_GAMES), _MOST_GAMES))

        def observed(number: int) -> Sequence[float]:
            run = start.played_out(Planner(start.game, budget, slips, Stream("fit", start.dice, number)), bot)
            figures = {**run.outcome.figures, MOVES: len(run.moves)}
            return self.observed(run.outcome.status if run.is_over else "lost", figures)

        seen = start.blamed().apart(lambda: list(map(observed, games)))
        return [[fmean(column) for column in zip(*seen, strict=True)]] * len(extents)
