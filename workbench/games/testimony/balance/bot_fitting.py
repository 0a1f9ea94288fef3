"""Reading playtests of hands, and the skill of a bot that plays like their players."""

import math
from collections.abc import Mapping, Sequence
from itertools import product

from workbench.engine.runs import Run
from workbench.games.testimony.balance.metrics import figures_of
from workbench.games.testimony.content.settings import BotSkill, TestimonySettings
from workbench.games.testimony.play.rules import State
from workbench.games.testimony.solver.compiled.layout import MEAN_TURNS, WON
from workbench.games.testimony.solver.review import losing_move
from workbench.games.testimony.solver.solver import solve
from workbench.players.bot_fitting import BotFitting, Mishap, Skill

_LOOK_AHEADS = (1, 2)
_MISREADS = range(0, 101, 20)
_NOISES = (*range(0, 40, 5), *range(40, 101, 10))


class HandFitting(BotFitting[TestimonySettings, State]):
    measures = ("Hands won", "Turns used", "Scrutiny")
    success_metric = "{}_win"

    def mishaps(self, before: State, after: State, move: int) -> list[Mishap]:
        if after.ending in (None, "won"):
            return []
        turn = losing_move(after) or len(after.turns)
        cards = " + ".join(card.name for card in after.turns[turn - 1].cards)
        return [Mishap("went_wrong", turn - 1, f"Turn {turn} left no way to win: {cards}")]

    def observed(self, status: str, figures: Mapping[str, float]) -> list[float]:
        if status == "playing":
            return [0, math.nan, math.nan]
        return [status == "won", figures["Turns used"], figures["Scrutiny"]]

    def bots(self) -> list[str]:
        return sorted(self.settings.bots, key=lambda name: name != self.settings.typical_bot)

    def skills(self, bot: str) -> list[Skill]:
        own = self.settings.ladder[bot]
        tried = product(dict.fromkeys((own.look_ahead, *_LOOK_AHEADS)), _MISREADS, _NOISES)
        return [dict(own), *(dict(zip(BotSkill.model_fields, values, strict=True)) for values in tried)]

    def edits(self, bot: str, skill: Skill) -> dict[str, float]:
        return {f"bots.{bot}.{name}": value for name, value in skill.items()}

    def expected(self, start: Run, bot: str, skill: Skill, extents: Sequence[int]) -> list[list[float]]:
        figures = figures_of(solve(self.settings, start.puzzle.hand), BotSkill.model_validate(skill))
        return [figures[[WON, MEAN_TURNS, -1]].tolist()] * len(extents)
