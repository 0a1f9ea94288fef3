"""Plays plans and gathers lineups over a series, with results that no worker count changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from workbench.engine.deals import Deal
from workbench.engine.errors import InputError
from workbench.engine.game import AnyGame, GameType
from workbench.engine.settings import Settings
from workbench.engine.shortcuts import Adversary, Lineup, Plan
from workbench.studies.basis import Basis
from workbench.studies.measuring import Runner
from workbench.studies.sampling.batches import run_series

Lineups = Mapping[str, Lineup]


def adversary_of(game: GameType) -> Adversary[Any]:
    if (adversary := game.adversary()) is None:
        raise InputError(f"{game.title} names no shortcuts to try.")
    return adversary


def _trial(
    plans: Sequence[Plan], lineups: Sequence[str], game: AnyGame, deal: Deal
) -> tuple[Sequence[float], Lineups]:
    adversary, settings = adversary_of(type(game)), game.settings
    found = adversary.lineups(settings, deal) if lineups else {}
    scores = adversary.play(settings, deal, plans) if plans else ()
    return scores, {name: found[name] for name in lineups if name in found}


@dataclass(frozen=True, slots=True)
class Trials:
    settings: Settings
    runner: Runner

    def run(
        self, basis: Basis, plans: Sequence[Plan] = (), lineups: Sequence[str] = ()
    ) -> tuple[dict[Plan, np.ndarray], list[Lineups]]:
        """Each plan's score and the named lineups, by puzzle. Progress counts one a plan and puzzle."""
        plans, results = tuple(dict.fromkeys(plans)), []
        task = partial(_trial, plans, tuple(lineups))
        for chunk in run_series(basis.series(self.settings), task, basis.count, self.runner.workers):
            results += chunk
            self.runner.advance(len(chunk) * max(len(plans), 1))
        table = np.array([scores for scores, _ in results], dtype=float)
        return dict(zip(plans, table.T, strict=True)), [found for _, found in results]
