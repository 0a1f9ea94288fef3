"""Work that the solver and Tune save must change no result."""

import pickle
from itertools import islice

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.casefiles.helpers import SETTINGS, any_world, briefed, clues_of, facts_of, run_of
from workbench.engine.streams import Stream
from workbench.games.casefiles.balance.metrics import reasoner_game
from workbench.games.casefiles.case.evidence import Sources
from workbench.games.casefiles.case.facts import NOBODY, Passages
from workbench.games.casefiles.shipping.puzzle_file import export
from workbench.games.casefiles.solver.proof import prove
from workbench.games.casefiles.solver.solver import next_move


@settings(max_examples=40)
@given(any_world)
def test_knowing_the_proof_changes_no_bot_and_no_opener(world):
    sources = Sources(world)
    proof = prove(sources, 12, 0) or ()
    for bot in ("fallible", "stale"):
        told, plain = (reasoner_game(SETTINGS, sources, bot, Stream(bot, *proof), it) for it in (proof, ()))
        assert told == plain
    for opener in SETTINGS.openers:
        assert prove(sources, 40, 0, opener.verbs, usual=proof) == prove(Sources(world), 40, 0, opener.verbs)


@settings(max_examples=40)
@given(any_world)
def test_the_solver_chooses_as_one_that_has_just_been_shown_the_notebook(world):
    sources, fresh = Sources(world), briefed(world)
    for move in prove(sources, 12, 0) or ():
        assert next_move(fresh.copy()) == move
        fresh.learn(sources.ask(move, fresh.done), move)


@settings(max_examples=60)
@given(any_world, st.integers(0, 1000), st.integers(1, 60))
def test_the_quick_counts_of_answers_agree_with_listing_them(world, order, count):
    known = briefed(world)
    assert known.leaves(count) == (known.answers_left() >= count)
    for move, clue in islice(clues_of(world, order), 2 * count):
        known.learn(clue, move)
    answers = list(known.answers())
    assert known.proved() == (answers[0] if len(answers) == 1 else None)


@settings(max_examples=20)
@given(st.integers(1, 300), st.sampled_from(list(SETTINGS.difficulties)))
def test_the_clues_kept_from_the_proof_change_no_export(number, difficulty):
    run = run_of(number=number, difficulty=difficulty, theme="any")
    assert export(SETTINGS, run.puzzle) == export(SETTINGS, run.game.opening(run.puzzle.case))


@settings(max_examples=40)
@given(any_world)
def test_a_door_log_agrees_with_following_each_person(world):
    plan, deed = world.stage.plan, world.deed
    unlogged = (deed.when, deed.scene) if world.stage.twist == "locked_room" else None
    for _, (window, door, crossings) in facts_of(world, Passages):
        walkers = [
            (person if world.records.fobs[person] >> window & 1 else NOBODY, path[window])
            for person, path in enumerate(world.timeline)
            if window and {path[window - 1], path[window]} == {*plan.doors[door - plan.size]}
            if (window, path[window]) != unlogged
        ]
        assert list(crossings) == sorted(walkers, reverse=True)


@settings(max_examples=3)
@given(any_world)
def test_a_case_from_another_process_shares_this_ones_floor_plan(world):
    plan = world.stage.plan
    assert pickle.loads(pickle.dumps(world)).stage.plan is plan
