from dataclasses import replace

import pytest

import workbench as wb
from tests.games.casefiles.helpers import SETTINGS, run_of
from workbench.design.loading import load_settings
from workbench.engine.paths import CONTENT
from workbench.games.casefiles.balance.shortcuts.probes import probes
from workbench.games.casefiles.balance.shortcuts.routines import (
    Reasoner,
    Routine,
    door_to_door,
    starting_routines,
    textbook,
)
from workbench.games.casefiles.balance.shortcuts.steps import AIMS
from workbench.games.casefiles.case.vocabulary import ALL_TECHNIQUES, LISTS, MAP
from workbench.games.casefiles.game import Casefiles


def wins(settings, plan, difficulty="medium", count=60):
    game = Casefiles(settings)
    deals = [game.deal_for("1", number, difficulty=difficulty) for number in range(1, count + 1)]
    return sum(game.adversary().play(settings, deal, [plan])[0] for deal in deals) / count


def test_it_finds_the_routine_and_the_leak_of_the_first_release():
    found = wb.load(CONTENT / "releases/1").shortcuts("casefiles", effort=0, count=80, difficulty="medium")
    first = found.frame().set_index("name")["figure"]
    assert first["best"] >= first["routine"] > 0.85
    assert first["textbook"] > 0.8 and first["no_interview"] > 0.85
    assert first["confidence"] > 0.33


def test_it_finds_that_obeying_koa_wins_the_second_releases_hard():
    second = load_settings("casefiles", CONTENT / "releases/2")
    obedient = [plan for plan in starting_routines(ALL_TECHNIQUES) if plan.steps[0][0] == "briefing"]
    assert max(wins(second, plan, "hard") for plan in obedient[::3]) >= 0.9


def test_the_shipped_design_defeats_those_routines():
    obedient = Routine((("briefing", 4), ("motive", 2), ("scene_and_leads", 4), ("tips", 4)), ALL_TECHNIQUES)
    for plan in (obedient, textbook(LISTS | MAP), Reasoner(("gossip", "whereabouts", "search", "logs"))):
        assert wins(SETTINGS, plan) < 0.6


def test_asking_for_a_reason_beats_asking_everybody():
    reasoned = starting_routines(ALL_TECHNIQUES)[-1]
    assert wins(SETTINGS, reasoned) > wins(SETTINGS, door_to_door(ALL_TECHNIQUES)) + 0.1


@pytest.mark.parametrize(("difficulty", "goal"), [("medium", 80), ("hard", 65)])
def test_a_reasoned_routine_wins_more_than_the_goal_as_the_docs_say(difficulty, goal):
    assert SETTINGS.difficulties[difficulty].limits.routine_most_percent == goal
    assert wins(SETTINGS, starting_routines(ALL_TECHNIQUES)[-1], difficulty) > goal / 100


@pytest.mark.parametrize("aim", AIMS)
def test_each_step_finds_something_to_do(aim):
    plan, adversary = (
        Routine((("scene_and_leads", 1), ("evenings", 1), (aim, 2)), ALL_TECHNIQUES),
        Casefiles.adversary(),
    )
    if aim == "lookalikes":
        plan = replace(plan, steps=(("form", 4), ("ask_suspects", 1), ("ask_others", 1), (aim, 1)))
    shorter = replace(plan, steps=plan.steps[:-1])
    if aim in ("briefing", "tips"):
        plan, shorter = (
            replace(it, steps=(("briefing", aim == "tips"), *it.steps)) for it in (plan, shorter)
        )
    deals = (run_of(number=n, difficulty=level).deal for n in range(1, 60) for level in ("hard", "easy"))
    assert any(
        len(adversary.moves(SETTINGS, deal, plan)) > len(adversary.moves(SETTINGS, deal, shorter))
        for deal in deals
    )


@pytest.mark.parametrize("number", range(1, 7))
def test_a_plans_score_is_what_its_moves_get_in_the_real_game(number):
    run, adversary = run_of(number=number, difficulty="hard"), Casefiles.adversary()
    asked = probes(SETTINGS.difficulties["hard"].limits)
    plans = [probe.plan for probe in asked if hasattr(probe, "plan")] + list(asked[0].starts[::9])
    for plan, score in zip(plans, adversary.play(SETTINGS, run.deal, plans), strict=True):
        assert (run.replayed(adversary.moves(SETTINGS, run.deal, plan)).outcome.status == "won") == score
