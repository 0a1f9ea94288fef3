"""Plays plans over a series, with results that no worker count changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from workbench.engine.deals import Deal
from workbench.engine.game import AnyGame
from workbench.engine.shortcuts import Plan
from workbench.players.shortcuts.plans import scores
from workbench.studies.basis import Basis
from workbench.studies.measuring import Runner
from workbench.studies.sampling.batches import Task, run_series


def _scores(plans: Sequence[Plan], game: AnyGame, deal: Deal) -> list[float]:
    return scores(game, game.chosen(deal), plans)


@dataclass(frozen=True, slots=True)
class Trials:
    game: AnyGame
    runner: Runner

    def each(self, basis: Basis, task: Task, plays: int = 1) -> list[Any]:
        """The task's result for each puzzle. Progress counts `plays` for each."""
        results = []
        for chunk in run_series(basis.series(self.game.settings), task, basis.count, self.runner.workers):
            results += chunk
            self.runner.advance(len(chunk) * plays)
        return results

    def run(self, basis: Basis, plans: Sequence[Plan]) -> dict[Plan, np.ndarray]:
        """Each plan's score, by puzzle."""
        plans = tuple(dict.fromkeys(plans))
        table = self.each(basis, partial(_scores, plans), len(plans)) if plans else []
        return dict(zip(plans, np.array(table, dtype=float).T, strict=True))
