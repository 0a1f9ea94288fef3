"""Reading playtests of runs, and the pace and slips of a cook who plays like their players."""

import math
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from workbench.engine.runs import Run
from workbench.games.riddles.balance.metrics import played
from workbench.games.riddles.content.settings import RiddleSettings
from workbench.games.riddles.play.rules import State
from workbench.players.bot_fitting import BotFitting, Mishap, Skill

# Reading and thinking slow down together, since a run's totals cannot tell them apart.
_SLOWNESSES = [1.2**step for step in range(-7, 7)]
_SLIPS = (0, 2, 4, 6, 9, 12, 16, 20, 25, 30, 35, 42, 55)
_GAMES = 12


class RunFitting(BotFitting[RiddleSettings, State]):
    measures = ("Plates right", "Plates out of time", "Seconds a plate")
    success_metric = "{}_solved"

    def mishaps(self, before: State, after: State, move: int) -> list[Mishap]:
        missed = (each for each in after.results[len(before.results) :] if each.verdict != "correct")
        words = (
            f"{'Out of time' if it.verdict == 'time_up' else 'A wrong plate'}: {it.text}" for it in missed
        )
        return [Mishap("went_wrong", move, each) for each in words]

    def observed(self, status: str, figures: Mapping[str, float]) -> list[float]:
        if not (plates := self.extent(figures)):
            return [math.nan] * len(self.measures)
        missed = figures["Wrong plates"] + figures["Time-ups"]
        return [1 - missed / plates, figures["Time-ups"] / plates, 60 * figures["Minutes"] / plates]

    def extent(self, figures: Mapping[str, float]) -> int:
        return int(figures.get("Plates", 0))

    def bots(self) -> list[str]:
        return sorted(self.settings.cooks, key=lambda name: name != self.settings.standards.cooks.typical)

    def skills(self, bot: str) -> list[Skill]:
        own, usual = self.settings.cooks[bot], self.settings.cooks[self.settings.standards.cooks.weakest]
        tried: list[Skill] = [
            {
                "reading_speed": round(min(max(usual.reading_speed / slowness, 0.5), 50), 1),
                "step_seconds": round(min(usual.step_seconds * slowness, 10), 2),
                "slip_percent": slips,
            }
            for slowness, slips in product(_SLOWNESSES, _SLIPS)
        ]
        return [{name: getattr(own, name) for name in tried[0]}, *tried]

    def edits(self, bot: str, skill: Skill) -> dict[str, float]:
        return {f"cooks.{bot}.{name}": value for name, value in skill.items()}

    def expected(self, start: Run, bot: str, skill: Skill, extents: Sequence[int]) -> list[list[float]]:
        cook = self.settings.cooks[bot].model_copy(update=skill)
        tried = self.settings.model_copy(update={"cooks": {bot: cook}})
        runs = (played(tried, start.puzzle.shift, bot, game) for game in range(_GAMES))
        games = [np.array([(it.solved, it.late, it.spent_ms / 1000) for it in tries]) for tries in runs]
        means = [game.cumsum(0) / np.arange(1, len(game) + 1)[:, None] for game in games]
        return np.mean([each[np.minimum(extents, len(each)) - 1] for each in means], 0).tolist()
