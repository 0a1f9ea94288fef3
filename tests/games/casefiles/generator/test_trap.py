"""Cases with no lead: the lie must be broken, the reasons to ask are in the story, and no line is empty."""

from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings

from tests.games.casefiles.helpers import SETTINGS, any_world, ask, briefed, clues_of, run_of, worlds_of
from workbench.design.loading import load_settings
from workbench.engine.editing.edits import edited
from workbench.engine.paths import CONTENT
from workbench.games.casefiles.balance import story
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.evidence import CAGEY, Sources

SECOND = load_settings("casefiles", CONTENT / "releases/2")


@cache
def cases(difficulty, design=SETTINGS, count=60):
    return [run_of("trap", n, design, difficulty=difficulty).puzzle.case for n in range(1, count + 1)]


def test_leads_come_at_each_difficultys_rate():
    def led(*which):
        return sum(case.world.stage.source is not None for case in cases(*which))

    assert (led("medium"), led("hard")) == (0, 0)
    assert 12 < led("easy") < 36
    assert led("hard", edited(SETTINGS, {"difficulties.hard.lead_percent": 100}), 10) == 10


@settings(max_examples=60)
@given(any_world)
def test_with_no_lead_koa_adds_nothing_and_nobody_waits_for_a_tip(world):
    for _, clue in clues_of(world, stays_warm=True) if world.stage.unled else ():
        assert not clue.asides and CAGEY not in clue.facts


@settings(max_examples=150)
@given(any_world)
def test_only_a_culprit_says_anything_false_about_who_was_where(world):
    deed, stage = world.deed, world.stage
    assert not story.names_everybody(world)
    for verb in ("gossip", "whereabouts") if not (stage.blur or stage.catch.shifts_watch) else ():
        for person in range(len(stage.people)):
            for fact in ask(world, verb, person, after=[f.Move("gossip", person)]).facts:
                if type(fact) is f.Place and not fact.rooms >> world.timeline[fact.person][fact.window] & 1:
                    assert (verb, fact.window) == ("whereabouts", deed.when)
                    assert {person, fact.person} <= {*deed.culprits}


@pytest.mark.parametrize("shape", ["classic", "frame_job", "two_step"])
def test_a_lie_can_seldom_be_got_round(shape):
    """Every other piece of evidence, short of counting, leaves more than one suspect."""

    def needs_the_liar(world):
        known = briefed(world)
        known.use(7)
        for move, clue in clues_of(world):
            if clue.speaker not in world.deed.culprits:
                known.learn(clue, move)
        return len(known.suspects()) > 1

    assert sum(map(needs_the_liar, worlds_of(30, shape=shape, depth=3))) >= 20


@pytest.mark.parametrize("difficulty", ["medium", "hard"])
def test_the_proof_breaks_most_lies_as_the_second_releases_did_not(difficulty):
    def share(design):
        found = [
            story.breaks_the_lie(design, it.world, story.proof_evidence(Sources(it.world), it.proof))
            for it in cases(difficulty, design)
        ]
        return found.count(True) / (len(found) - found.count(None))

    assert share(SETTINGS) >= 0.7 > share(SECOND)


def test_a_lie_that_is_only_heard_is_not_broken():
    world = worlds_of(1, depth=3)[0]
    heard = story.proof_evidence(Sources(world), [f.Move("whereabouts", world.deed.culprits[0])])
    assert story.breaks_the_lie(SETTINGS, world, heard) is False


def test_no_room_or_window_is_pointed_at_twice():
    for case in (*cases("easy"), *cases("hard")):
        once = {move[:2]: clue for move, clue in clues_of(case.world, stays_warm=True) if move.window < 1}
        told = [it for clue in once.values() for it in (*clue.facts, *clue.asides)]
        pointers = Counter((type(it), it) for it in told if type(it) in (f.Untouched, f.LeftIn, f.Happened))
        assert set(pointers.values()) <= {1}
    assert (
        sum(
            story.repeats_itself(story.proof_evidence(Sources(case.world), case.proof))
            for case in cases("hard", SECOND)
        )
        > 20
    )
    assert all(
        story.names_everybody(case.world) or case.world.recipe.kind.wiped for case in cases("medium", SECOND)
    )


def test_briefings_vary_in_their_windows():
    spans = Counter(case.world.opening.windows for case in (*cases("medium"), *cases("hard")))
    assert len(spans) >= 6 and max(spans.values()) < 0.35 * spans.total()


def test_confidence_does_not_date_the_deed_nor_the_marks_length_tell_the_shape():
    worlds = [case.world for case in cases("hard") if case.aim > 1]
    same = [it.accounts.confidence[0] == it.accounts.interview_confidence[0][it.deed.when] for it in worlds]
    assert sum(same) < len(worlds) / 4
    assert {world.leavings.marked.bit_count() for world in worlds} == {4}


def test_the_guilty_are_named_as_companions_about_as_often_as_anybody():
    named = [
        companion in world.deed.culprits
        for world in worlds_of(150, depth=3)
        for _, companion in world.accounts.companions
        if companion != f.NOBODY
    ]
    assert 0.15 < sum(named) / len(named) < 0.25
