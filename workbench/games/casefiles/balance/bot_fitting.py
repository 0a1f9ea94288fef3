"""Reading playtests of cases, and how much a bot must overlook to play like their players."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean

from workbench.engine.runs import Run
from workbench.engine.streams import Stream
from workbench.games.casefiles.balance.metrics import reasoner_game
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.play.rules import State
from workbench.players.bot_fitting import BotFitting, Mishap, Skill

_OVERLOOKS = (*range(0, 60, 3), *range(60, 101, 10))
_GAMES = 120


class CaseFitting(BotFitting[CasefileSettings, State]):
    measures = ("Cases solved", "Actions used")
    success_metric = "{}_wins"
    other_names = {"novice": "fallible"}  # noqa: RUF012

    def mishaps(self, before: State, after: State, move: int) -> list[Mishap]:
        view = after.view
        if view.verdict and not view.verdict.won:
            return [Mishap("went_wrong", move, "A wrong accusation")]
        return [Mishap("hint", move)] if view.hint and not before.view.hint else []

    def observed(self, status: str, figures: Mapping[str, float]) -> list[float]:
        return [status == "won", math.nan if status == "playing" else figures["Actions used"]]

    def bots(self) -> list[str]:
        return ["fallible"]

    def skills(self, bot: str) -> list[Skill]:
        return [{"overlook_percent": each} for each in (self.settings.players.overlook_percent, *_OVERLOOKS)]

    def edits(self, bot: str, skill: Skill) -> dict[str, float]:
        return {f"players.{name}": value for name, value in skill.items()}

    def expected(self, start: Run, bot: str, skill: Skill, extents: Sequence[int]) -> list[list[float]]:
        world = start.puzzle.world
        rules, sources = self.settings.at(world.recipe.difficulty), start.puzzle.sources
        tried = rules.model_copy(update={"players": rules.players.model_copy(update=skill)})
        games = [
            reasoner_game(tried, sources, bot, Stream("fit", world.stage.wording, n)) for n in range(_GAMES)
        ]
        return [[fmean(column) for column in zip(*games, strict=True)]] * len(extents)
