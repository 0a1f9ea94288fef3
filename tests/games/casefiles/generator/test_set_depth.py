"""Cases of a set depth: what they need, and what they must not give away."""

from collections import Counter

import pytest
from hypothesis import given, settings

from tests.games.casefiles.helpers import (
    SETTINGS,
    any_world,
    ask,
    clues_of,
    kinds,
    played,
    run_of,
    worlds_of,
)
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.evidence import CAGEY, Sources
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.vocabulary import TECHNIQUES, up_to
from workbench.games.casefiles.game import Casefiles
from workbench.games.casefiles.play.wording import Narrator
from workbench.games.casefiles.solver.deduction import Deduction
from workbench.games.casefiles.solver.explanation import explain
from workbench.games.casefiles.solver.proof import depth_of


def read_everything(world, depth):
    known, sources = Deduction(world.stage, up_to(depth)), Sources(world)
    known.learn(sources.briefing())
    known.learn(sources.tell())
    for move, clue in clues_of(world, stays_warm=True):
        known.learn(clue, move)
    return known


@settings(max_examples=150)
@given(any_world)
def test_depth_agrees_with_reading_everything_at_each_rung(world):
    assert depth_of(Sources(world)) == next(
        (rung for rung in (1, 2, 3) if read_everything(world, rung).proved()), 4
    )


@pytest.mark.parametrize("depth", TECHNIQUES)
def test_a_depth_that_is_asked_for_by_name_is_delivered(depth):
    cases = [run_of(number=number, shape="classic", depth=depth).puzzle.case for number in range(1, 13)]
    assert [depth_of(Sources(case.world)) for case in cases] == [depth] * 12


def test_two_wrong_suspects_usually_survive_all_that_is_shallower():
    worlds = [world for world in worlds_of(60, depth=3, coverage="sparse") if depth_of(Sources(world)) == 3]
    assert sum(len(read_everything(world, 2).suspects()) >= 3 for world in worlds) > 0.8 * len(worlds) > 30


def test_a_lead_goes_cold():
    for world in worlds_of(20, depth=3, led=True):
        stage = world.stage
        if stage.source == "gossip":
            idle = [Move("logs", room, window) for window in (0, 5) for room in range(stage.plan.size)]
            person = world.deed.culprits[0]
            assert ask(world, "gossip", person, after=idle[: stage.warm_actions - 1]).asides
            assert not ask(world, "gossip", person, after=idle[: stage.warm_actions]).asides
            assert not ask(world, "whereabouts", person).asides
            return
    pytest.fail("No case had gossip for its lead.")


def test_a_cagey_witness_may_be_asked_again_once_a_tip_names_them():
    world = next(world for world in worlds_of(20, depth=3, led=True) if world.stage.source == "gossip")
    teller = world.deed.culprits[0]
    tip = next(aside for aside in ask(world, "gossip", teller).asides if type(aside) is f.Tip)
    interview = ("interview", tip.witness, tip.window)
    early, _, later = played(world, interview, ("gossip", teller), interview).view.evidence[2:]
    assert CAGEY in early.clue.facts
    assert CAGEY not in later.clue.facts


def test_the_guilty_are_no_more_often_the_surest_or_the_least_sure():
    extremes = Counter()
    for number in range(1, 301):
        world = run_of(number=number, difficulty="hard", shape="classic").puzzle.world
        others = [person for person in range(5) if person != world.stage.reporter]
        for pick in (min, max):
            extremes[pick] += pick(others, key=world.accounts.confidence.__getitem__) in world.deed.culprits
    assert [0.18 < count / 300 < 0.32 for count in extremes.values()] == [True, True]


def test_a_dropped_belonging_is_the_culprits_no_more_often_than_anybodys():
    worlds = [world for world in worlds_of(500, depth=3) if world.leavings.owner >= 0]
    assert 0.15 < sum(world.leavings.owner in world.deed.culprits for world in worlds) / len(worlds) < 0.35


def test_the_order_of_rumours_does_not_give_the_motive():
    first = [
        ask(world, "gossip", 0).facts[0].motive == world.deed.motive for world in worlds_of(200, depth=3)
    ]
    assert 80 < sum(first) < 120


def test_nothing_that_koa_or_gossip_says_denies_a_two_steps_setup():
    for world in (
        world for led in (False, True) for world in worlds_of(30, shape="two_step", depth=3, led=led)
    ):
        for _, clue in clues_of(world, stays_warm=True):
            assert f.Happened not in kinds(clue)
            assert not any(
                type(it) is f.Untouched and it.windows >> world.deed.when & 1 for it in clue.asides
            )


@pytest.mark.parametrize("depth", [0, 2, 4])
def test_the_same_words_always_carry_the_same_facts(depth):
    """So the solver knows no more than the words say. The stage, which is public, is held fixed."""
    meanings, worlds = {}, worlds_of(70, depth=depth)
    stage = worlds[0].stage
    narrator = Narrator(stage, SETTINGS.lines)
    for world in (world for world in worlds if world.stage.house == stage.house):
        for move, clue in clues_of(world, stays_warm=True):
            if move.verb in ("whereabouts", "interview", "logs"):
                facts = (clue.facts, clue.asides)
                assert meanings.setdefault((move, narrator.clue_text(move, clue)), facts) == facts
    assert len(meanings) > 300


def test_the_words_say_all_that_the_solver_takes_from_them():
    assert all(any(word in line for word in ("only", "just", "nobody")) for line in SETTINGS.lines["company"])
    assert all("door" in line for line in SETTINGS.lines["roundabout"])
    rules = " ".join(rule for section in SETTINGS.rulebook.sections for rule in section.rules)
    assert "In a false alarm, whoever moved the item" in rules


def test_each_lesson_needs_its_technique_and_next_goes_through_them_all():
    run = run_of(tutorial="on", difficulty="easy")
    for depth, lesson in enumerate(SETTINGS.tutorial, start=1):
        assert lesson.title in run.view.evidence[0].text
        assert depth_of(Sources(run.puzzle.world)) == depth
        solved = run.played_by("solver")
        assert TECHNIQUES[depth] in {step.technique for step in explain(run.view.stage, solved.view.evidence)}
        run = run.start(Casefiles(SETTINGS), Casefiles(SETTINGS).following(run.deal))
    assert run.deal.options["tutorial"] == "off"


def test_a_win_is_graded_against_par():
    solved = run_of(shape="classic", difficulty="easy").played_by("solver")
    assert solved.view.verdict.grade == "Right on par"
    assert solved.rewound(0).replayed(solved.moves[-1:]).view.verdict.grade == "Better than KOA"


def test_five_households_have_five_floor_plans():
    assert len({house.plan.doors for house in SETTINGS.households}) >= 5
