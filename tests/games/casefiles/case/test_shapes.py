"""Each shape is a mechanic: it changes what happened, what the evidence says and what must be proved."""

from dataclasses import replace

import pytest

from tests.games.casefiles.helpers import SETTINGS, ask, facts_of, kinds, played, worlds_of
from workbench.engine.editing.edits import edited
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.variations import LIARS, SHAPES
from workbench.games.casefiles.play.accusation import true_answer, wins
from workbench.games.casefiles.play.moves import Accusation
from workbench.games.casefiles.solver.review import deduction_of

SPEC_TELLS = {
    "classic": "Someone wanted {item}. Practically tradition.",
    "frame_job": "This evidence is too clean.",
    "false_alarm": "Unless I'm missing something...",
    "two_step": "Start earlier. First domino is never loudest.",
    "reverse": "We know who. Now prove it.",
    "constraint": "This will be solved by math, not vibes.",
    "collusion": "One person couldn't do this. Two could.",
    "inside_job": "Who benefits from the chaos?",
}
MUST_BE_RIGHT = {
    "classic": {"who", "when", "where", "how", "why"},
    "frame_job": {"who", "planted"},
    "false_alarm": {"who", "where", "when"},
    "two_step": {"who", "when", "how"},
    "reverse": {"how", "where", "when"},
    "constraint": {"who", "when"},
    "collusion": {"who", "when"},
    "inside_job": {"who", "when", "why"},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_an_accusation_must_get_exactly_its_shapes_parts_right(shape):
    (world,) = worlds_of(1, shape=shape)
    form = Accusation.of(true_answer(world))
    blanks = {"who": None, "when": -1, "where": -1, "how": -1, "why": -1, "planted": -1}
    assert wins(world, form)
    assert {
        part for part, blank in blanks.items() if not wins(world, replace(form, **{part: blank}))
    } == MUST_BE_RIGHT[shape]
    assert not wins(world, replace(form, who=(world.stage.reporter, (world.stage.reporter + 1) % 5)))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_tell_leaves_two_or_three_shapes_open_and_is_mostly_the_shapes_own(shape):
    openings = [world.opening for world in worlds_of(80, shape=shape)]
    assert all(shape in opening.tell_shapes and len(opening.tell_shapes) in (2, 3) for opening in openings)
    own = sum(opening.tell_line == SPEC_TELLS[shape] for opening in openings)
    assert abs(own - 80 * SETTINGS.rules.own_tell_percent / 100) <= 13  # Three standard errors.


def test_the_tell_can_be_delayed():
    (world,), late = worlds_of(1), edited(SETTINGS, {"rules.tell_delay": 2})
    moves = [("gossip", 0), ("gossip", 1)]
    assert [item.id for item in played(world, *moves[:1], settings=late).view.evidence] == ["briefing", "e1"]
    assert played(world, *moves, settings=late).view.evidence[-1].id == "tell"


def test_a_frame_job_plants_a_spotless_belonging_of_an_innocent():
    for world in worlds_of(shape="frame_job"):
        belonging = facts_of(world, f.Belonging)[0][1]
        assert belonging.owner not in world.deed.culprits
        assert belonging.conviction >= 90
        state = played(world, ("search", world.deed.scene), ("search", belonging.bag_room), "compare e1 e2")
        assert state.view.comparisons[0].signal == "planted"


def test_an_honest_belonging_can_look_too_clean_until_the_bag_is_searched():
    spotless = [
        world for world in worlds_of(200) if world.leavings.owner >= 0 and world.leavings.convictions[2] >= 90
    ]
    assert spotless
    for world in spotless:
        assert f.Bag(world.leavings.owner, False) in ask(world, "search", world.leavings.bag_room).facts


def test_a_false_alarm_leaves_no_trace_of_a_crime_and_the_item_can_always_be_found():
    for world in worlds_of(shape="false_alarm", coverage="sparse"):
        assert not facts_of(world, f.Tool)
        assert f.ItemFound(world.deed.resting, True) in ask(world, "search", world.deed.resting).facts


def test_a_two_steps_culprit_has_a_true_alibi_for_the_effect():
    for world in worlds_of(shape="two_step"):
        deed, rooms = world.deed, [path[world.deed.effect] for path in world.timeline]
        assert deed.when < deed.effect
        assert deed.scene not in rooms
        assert rooms.count(rooms[deed.culprits[0]]) >= 2


def test_a_reverse_case_names_its_culprit_in_the_briefing():
    for world in worlds_of(shape="reverse"):
        briefing = played(world).view.evidence[0]
        assert f.Named(world.deed.culprits[0]) in briefing.clue.facts
        assert world.stage.people[world.deed.culprits[0]].name in briefing.text


@pytest.mark.parametrize("liar", LIARS)
def test_in_a_constraint_case_a_lie_shows_only_through_distance(liar):
    signals = set()
    roomy = edited(SETTINGS, {"rules.actions": 30})
    for world in worlds_of(6, shape="constraint", liar=liar):
        deed, plan = world.deed, world.stage.plan
        moves = [
            ("whereabouts", deed.culprits[0]),
            *(("interview", person, deed.when) for person in range(5)),
        ]
        moves += [("logs", device, deed.when) for device in range(len(plan.device_ids))]
        compares = [f"compare e1 {other}" for other in ("map", *(f"e{n}" for n in range(2, len(moves) + 1)))]
        signals |= {note.signal for note in played(world, *moves, *compares, settings=roomy).view.comparisons}
        assert world.opening.keys >> deed.culprits[0] & 1
        assert not facts_of(world, f.Smudge)
    assert not signals & {"contradiction", "hesitant_contradiction"}
    assert ("distance" in signals) == (liar in ("confident_lie", "misremember"))


def test_colluders_vouch_for_each_other():
    vouched = 0
    for world in worlds_of(shape="collusion"):
        one, other = world.deed.culprits
        assert world.accounts.told[one][world.deed.when] == world.accounts.told[other][world.deed.when]
        clue = ask(world, "interview", one, world.deed.when)
        if f.Company in kinds(clue):
            assert clue.facts[1].people == 1 << one | 1 << other
            vouched += 1
    assert vouched > 15


def test_an_inside_jobs_reporter_did_it_and_gives_false_times():
    for world in worlds_of(shape="inside_job", coverage="partial"):
        assert world.deed.culprits == (world.stage.reporter,)
        assert world.opening.reported
        assert not world.opening.windows >> world.deed.when & 1


def test_why_needs_two_sources():
    for world in worlds_of():
        assert deduction_of(played(world, ("gossip", 0)).view).motives.bit_count() == 7
        view = played(world, ("gossip", 0), ("gossip", 1), "compare e1 e2").view
        assert deduction_of(view).motives == 1 << world.deed.motive
        assert view.comparisons[0].signal == "same_rumour"
