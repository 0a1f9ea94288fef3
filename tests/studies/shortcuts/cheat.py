"""An adversary for the toy game, whose true figures are known.

Proper play wins as often as the level says, and careless play 20 points less. A routine is three dials;
each runs to 4, and each step away from (3, 1, 2) costs 8 points. Of four suspects the thief wears a hat
60% of the time and the others never do, so the best guess is right 70% of the time.
Shoe sizes mean nothing.
"""

import pytest

from tests.studies.toy import Toy
from workbench.engine.shortcuts import (
    Adversary,
    ExactFinding,
    GuessSearch,
    Limit,
    Lineup,
    RoutineSearch,
    Shortcut,
)
from workbench.engine.streams import Stream

BEST_DIALS = (3, 1, 2)


class Cheat(Adversary):
    learning = 0

    def __init__(self):
        self.seeds = {}

    def probes(self, settings, options):
        return [
            Shortcut(
                name="careless",
                label="Careless",
                claim="You can win {share} of {group} carelessly, at a cost of {cost}",
                plan="careless",
                against="proper",
                limit=Limit(most=0.4),
            ),
            RoutineSearch(
                name="dials", label="Dials", claim="Dials win {share}", starts=((0, 0, 0),), effort=3
            ),
            RoutineSearch(name="luck", label="Luck", claim="Luck wins {share}", starts=tuple(range(60))),
            GuessSearch(name="looks", label="Looks", claim="Looks give {share}", lineup="thief"),
            GuessSearch(
                name="shoes",
                label="Shoes",
                claim="Shoes give {share}",
                lineup="thief",
                features=("shoe size",),
            ),
            Shortcut(
                name="slow",
                label="Slow",
                claim="Dawdling costs {cost}",
                plan="slow",
                against="quick",
                unit="step",
                limit=Limit(least_cost=1),
            ),
            ExactFinding(
                name="walls",
                label="Walls",
                claim="{share} is wall <b>",
                share=settings.wall / 10,
                limit=Limit(most=0.2),
            ),
        ]

    def play(self, settings, deal, plans):
        for plan in plans:
            self.seeds.setdefault(plan, set()).add(deal.seed)
        return [self._score(settings, deal, plan) for plan in plans]

    def _score(self, settings, deal, plan):
        throw = Stream(deal.seed, deal.number).random()
        if plan in ("slow", "quick"):
            return 3 + 2 * (plan == "slow") + (throw < 0.5)
        if isinstance(plan, int):
            return Stream(deal.seed, deal.number, plan).chance(0.3)
        if isinstance(plan, tuple):
            return throw < 0.9 - 0.08 * sum(abs(a - b) for a, b in zip(plan, BEST_DIALS, strict=True))
        return throw * 100 < settings.levels[deal.options["level"]].win_percent - 20 * (plan == "careless")

    def moves(self, settings, deal, plan):
        return [f"{plan} {deal.number}"]

    def variations(self, plan):
        if isinstance(plan, int):
            return ()
        turned = [(*plan[:at], plan[at] + step, *plan[at + 1 :]) for at in range(3) for step in (-1, 1)]
        return [dials for dials in turned if min(dials) >= 0 and max(dials) <= 4]

    def lineups(self, settings, deal):
        stream = Stream(deal.seed, deal.number, "lineup")
        right = stream.shuffled([True, False, False, False])
        hats = [thief and stream.chance(0.6) for thief in right]
        return {"thief": Lineup(right, {"a hat": hats, "shoe size": [stream.between(30, 50) for _ in right]})}


@pytest.fixture
def cheat(toy, monkeypatch):
    adversary = Cheat()
    monkeypatch.setattr(Toy, "adversary", staticmethod(lambda: adversary))
    return adversary
