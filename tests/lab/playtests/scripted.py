"""Scripted players of known skill, for tests and benchmarks. None of them is a person."""

import math
from statistics import fmean

from workbench.engine.deals import Deal
from workbench.games import game_named
from workbench.lab.playtests.verdicts import compared
from workbench.lab.store.played_runs import PlayedRun
from workbench.lab.store.playtests import Arm, Playtest

FIGURES = {"Turns used": 2, "Scrutiny": 50}


def two_armed(puzzles):
    arms = (Arm("A", "", ""), Arm("B", "", ""))
    return Playtest("", "Trial", "testimony", Deal("1", 1, {}), puzzles, False, "", arms, "", True)


def runs_of(arm, players):
    """`players` has, for each one, whether they won each puzzle."""
    return [
        PlayedRun(0, f"{arm}{place}", arm, number, status, False, "", None, "", "", 2, 30.0, FIGURES, (), ())
        for place, wins in enumerate(players)
        for number, status in enumerate(("won" if won else "lost" for won in wins), 1)
    ]


def verdict_on(a, b):
    puzzles = len((a or b or [[0]])[0])
    return compared(two_armed(puzzles), game_named("testimony").mimic(), runs_of("A", a) + runs_of("B", b))


def coin_player(dice, mean, puzzles=5):
    """Skills differ widely: the chance to win has a standard deviation of about 25 points."""
    skill = dice.betavariate(3 * mean, 3 * (1 - mean))
    return [dice.random() < skill for _ in range(puzzles)]


def share_called_different(new_a, new_b, each, trials):
    verdicts = (
        verdict_on([new_a() for _ in range(each)], [new_b() for _ in range(each)]) for _ in range(trials)
    )
    return fmean(each.verdict == "different" for each in verdicts)


def share_found_as_promised(new_a, new_b, trials, first=10):
    """A designer reads the page after `first` players an arm, and recruits as many more as it asks for."""
    found = []
    for _ in range(trials):
        a, b = [new_a() for _ in range(first)], [new_b() for _ in range(first)]
        early = verdict_on(a, b)
        more = range(math.ceil(early.more_players / 2))
        final = verdict_on(a + [new_a() for _ in more], b + [new_b() for _ in more])
        found.append(final.verdict == "different" and final.gaps[0].difference.value > 0)
    return fmean(found)
