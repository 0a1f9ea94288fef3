"""The search for the best fixed plan: a climb from the best so far, which drops poor plans early."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from workbench.engine.shortcuts import Adversary, Plan, RoutineSearch
from workbench.engine.streams import Stream
from workbench.players.shortcuts.plans import shares
from workbench.studies.basis import Basis
from workbench.studies.shortcuts.trials import Trials

_FINAL_PUZZLES = 300
_PLANS_A_ROUND = 48
_HEATS = ((12, 16), (4, 4))
"""For each heat: the final's puzzles divided by its own, and the plans that go on."""
_PARENTS = 3


class Climb:
    """It plays only puzzles of its own, so that its winner can be scored fairly on the study's."""

    def __init__(self, adversary: Adversary[Any], probe: RoutineSearch, basis: Basis, effort: float) -> None:
        self._adversary, self._probe = adversary, probe
        puzzles = min(basis.count, round(_FINAL_PUZZLES * math.sqrt(max(effort, 1))))
        self._final = basis.fresh("search").resized(puzzles)
        self._rounds = int(math.sqrt(basis.count) / 4 * effort * probe.effort)
        self._stream = Stream(basis.seed, "shortcuts", probe.name)
        self._finalists: dict[Plan, float] = {}
        self.tried: set[Plan] = set()

    @property
    def plays(self) -> int:
        """About how many there will be."""
        entering = (_PLANS_A_ROUND, *(kept for _, kept in _HEATS))
        shares = (*(share for share, _ in _HEATS), 1)
        a_round = sum(plans / share for plans, share in zip(entering, shares, strict=True))
        return int((self._rounds + 1) * a_round * self._final.count)

    def best(self, trials: Trials) -> Plan:
        self._race(trials, list(dict.fromkeys(self._probe.starts)), 0)
        for number in range(1, self._rounds + 1):
            self._race(trials, self._challengers(), number)
        return self.leaders()[0]

    def leaders(self) -> list[Plan]:
        """A tie goes to the plan that came first, which is the plainer."""
        return sorted(self._finalists, key=lambda plan: -self._finalists[plan])

    def _challengers(self) -> list[Plan]:
        """Half vary the best plan, a quarter the second, and the rest the third."""
        chosen: list[Plan] = []
        for place, parent in enumerate(self.leaders()[:_PARENTS], start=1):
            untried = [
                plan
                for plan in dict.fromkeys(self._adversary.variations(parent))
                if plan not in self.tried and plan not in chosen
            ]
            room = (_PLANS_A_ROUND - len(chosen)) // (1 if place == _PARENTS else 2)
            chosen += self._stream.sample(untried, min(room, len(untried)))
        return chosen

    def _race(self, trials: Trials, plans: list[Plan], number: int) -> None:
        self.tried.update(plans)
        totals = dict.fromkeys(plans, 0.0)
        for share, kept in _HEATS:
            if len(plans) > kept and not self._probe.is_quick:
                # New puzzles for each heat, or the climb would learn a few puzzles by heart.
                heat = self._final.fresh(f"{number}.{share}").resized(math.ceil(self._final.count / share))
                for plan, merit in self._merits(trials, heat, plans).items():
                    totals[plan] += merit * heat.count
                going_on = sorted(plans, key=lambda plan: -totals[plan])[:kept]
                plans = [plan for plan in plans if plan in going_on]
        if plans:
            self._finalists |= self._merits(trials, self._final, plans)

    def _merits(self, trials: Trials, basis: Basis, plans: Sequence[Plan]) -> dict[Plan, float]:
        sign = -1 if self._probe.unit else 1
        merits = {}
        for plan, scored in trials.run(basis, plans).items():
            scores = scored if self._probe.unit else shares(scored, self._probe.for_grade)
            present = scores[~np.isnan(scores)]
            merits[plan] = sign * math.fsum(present) / len(present) if len(present) else -math.inf
        return merits
