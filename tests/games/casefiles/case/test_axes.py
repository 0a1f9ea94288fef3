"""Liar models, coverage, twists and themes each change the evidence."""

import re
from datetime import date, timedelta
from itertools import product

import pytest

from tests.games.casefiles.helpers import (
    SETTINGS,
    THEMES,
    ask,
    briefed,
    clues_of,
    facts_of,
    kinds,
    played,
    worlds_of,
)
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import members
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.variations import LIARS, SHAPES, TWISTS
from workbench.games.casefiles.case.vocabulary import COVERAGES
from workbench.games.casefiles.game import Casefiles
from workbench.games.casefiles.generator.generator import theme_of_week
from workbench.games.casefiles.play.wording import Narrator
from workbench.games.casefiles.shipping.puzzle_file import export
from workbench.games.casefiles.solver.review import deduction_of


@pytest.mark.parametrize(
    ("liar", "low", "high", "signal"),
    [
        ("confident_lie", 70, 90, "contradiction"),
        ("omission", 30, 40, "no_claim"),
        ("misremember", 20, 40, "hesitant_contradiction"),
        ("misleading_truth", 60, 80, "suspicious"),
    ],
)
def test_each_liar_has_its_confidence_and_its_compare_signal(liar, low, high, signal):
    for world in worlds_of(liar=liar):
        deed = world.deed
        witness = next(
            person
            for person, path in enumerate(world.timeline)
            if path[deed.when] == deed.cover
            and f.Company in kinds(ask(world, "interview", person, deed.when))
        )
        view = played(
            world, ("whereabouts", deed.culprits[0]), ("interview", witness, deed.when), "compare e1 e2"
        ).view
        assert low <= view.evidence[2].clue.confidence <= high
        assert view.comparisons[0].signal == signal


@pytest.mark.parametrize("liar", LIARS)
def test_liars_and_innocents_share_their_words_vagueness_and_confidence(liar):
    words, hazy, sure = ({True: set(), False: set()} for _ in range(3))
    for world in worlds_of(120, liar=liar):
        for person in range(5):
            guilty, clue = person in world.deed.culprits, ask(world, "whereabouts", person)
            text = Narrator(world.stage, SETTINGS.lines).clue_text(Move("whereabouts", person), clue)
            words[guilty] |= set(re.findall(r"[a-z]+", text))
            hazy[guilty].add(sum(fact.rooms.bit_count() > 1 for fact in clue.facts))
            sure[guilty].add(clue.confidence)
    assert words[True] <= words[False]
    assert hazy[True] == hazy[False]
    assert min(sure[False]) <= min(sure[True]) <= max(sure[True]) <= max(sure[False])


@pytest.mark.parametrize(
    ("coverage", "gaps", "sensors", "reluctant", "hidden", "searches"),
    [
        ("full", 0, "all", 0, True, 1),
        ("partial", 1, "all but two", 1, False, 1),
        ("sparse", 2, "key", 2, False, 2),
    ],
)
def test_coverage_follows_the_table(coverage, gaps, sensors, reluctant, hidden, searches):
    for world in worlds_of(8, coverage=coverage):
        offline = {move.window for move, fact in facts_of(world, f.Remark) if fact.line == "doors_offline"}
        assert len(offline) == gaps
        rooms = world.stage.rooms
        watched = {
            "all": len(rooms),
            "all but two": len(rooms) - 2,
            "key": sum(room.key_room for room in rooms),
        }
        assert world.stage.sensors.bit_count() == watched[sensors]
        assert (
            sum(kinds(ask(world, "gossip", person)).count(f.Rumour) == 1 for person in range(5)) == reluctant
        )
        assert bool(facts_of(world, f.ItemFound)) == hidden
        assert (f.Smudge in kinds(ask(world, "search", world.deed.scene))) == (searches == 1)
        assert facts_of(world, f.Smudge)


def test_each_gap_has_a_window_of_its_own_and_spares_the_crime():
    for world in worlds_of(40, shape="two_step", coverage="sparse", twist="device_gap", theme="power_outage"):
        offline = {move.window for move, _ in facts_of(world, f.Remark) if move.verb == "logs"}
        assert offline == set(range(6)) - {world.deed.when, world.deed.effect}


@pytest.mark.parametrize("twist", TWISTS)
def test_every_twist_is_hinted_in_the_briefing(twist):
    settings = SETTINGS
    case = export(settings, Casefiles(settings).puzzle(Casefiles(settings).deal_for("1", twist=twist)))
    assert case["twist_hint"]
    assert case["twist_hint"] in case["briefing"]


def test_a_device_gap_silences_one_log_even_under_full_coverage():
    for world in worlds_of(twist="device_gap"):
        ((move, _),) = [found for found in facts_of(world, f.Remark) if found[0].verb == "logs"]
        assert move.target == world.deed.scene
        assert move.window != world.deed.effect


def test_a_false_positive_is_exposed_by_searching_the_room():
    for world in worlds_of(shape="two_step", twist="false_positive"):
        deed = world.deed
        assert ask(world, "logs", deed.scene, deed.effect).facts[0].moving
        assert f.Strays(deed.scene, 1 << deed.effect) in ask(world, "search", deed.scene).facts
        known = deduction_of(played(world, ("logs", deed.scene, deed.effect), ("search", deed.scene)).view)
        assert not known.live & known.space.when[deed.effect]


def test_a_reluctant_witness_talks_only_after_gossip():
    for world in worlds_of(5, twist="reluctant_witness"):
        person = world.stage.twist_person
        view = played(world, ("whereabouts", person), ("gossip", person), ("whereabouts", person)).view
        assert view.evidence[2].barred
        assert kinds(view.evidence[4].clue) == [f.Place] * 6


def test_after_a_handoff_the_traces_are_at_the_middle_stop():
    for world in worlds_of(twist="item_handoff"):
        deed = world.deed
        assert len({deed.scene, deed.after, deed.resting}) == 3
        assert f.Tool not in kinds(ask(world, "search", deed.scene))
        assert f.Lead(deed.after) in ask(world, "search", deed.scene).facts
        assert f.Tool in kinds(ask(world, "search", deed.after))
        assert f.ItemFound in kinds(ask(world, "search", deed.resting))


def test_a_confused_witness_is_one_window_out_until_the_log_is_read():
    useful = 0
    for world in worlds_of(twist="time_confusion"):
        person, known = world.stage.twist_person, briefed(world)
        before = known.live
        known.learn(ask(world, "whereabouts", person))
        assert known.live == before
        (drift,) = [
            fact for fact in ask(world, "logs", *world.stage.drift_log).facts if type(fact) is f.Drift
        ]
        known.learn(f.Clue((drift,)))
        assert abs(drift.shift) == 1
        useful += known.live != before
    assert useful > 15


def test_a_locked_room_logs_no_entry_but_has_another_way_in():
    for world in worlds_of(twist="locked_room"):
        deed = world.deed
        logs = [
            ask(world, "logs", door, deed.when).facts[0] for door in world.stage.plan.doors_of[deed.scene]
        ]
        assert all(room != deed.scene for log in logs for _, room in log.crossings)
        assert f.Trail(-1, deed.before, "window") in ask(world, "search", deed.scene).facts


def test_the_cat_trips_sensors_and_leaves_prints():
    for world in worlds_of(8, theme="pet_week"):
        prints = {
            (fact.room, window) for _, fact in facts_of(world, f.Strays) for window in members(fact.windows)
        }
        assert len(prints) == 4
        assert all(ask(world, "logs", room, window).facts[0].moving for room, window in prints)


def test_deliveries_leave_slips_and_name_passages():
    for world in worlds_of(8, theme="delivery_week", coverage="sparse"):
        assert kinds(ask(world, "search", 0)).count(f.Company) == 3
        unnamed = [who for _, log in facts_of(world, f.Passages) for who, _ in log.crossings if who < 0]
        assert len(unnamed) <= 2


def test_a_party_crowds_rooms_adds_sightings_and_blurs_memories():
    def tally(theme):
        rooms = glimpses = wrong = 0
        for world in worlds_of(30, theme=theme):
            rooms += sum(len(set(window)) for window in zip(*world.timeline, strict=True))
            for move, place in facts_of(world, f.Place):
                glimpses += move.target != place.person
                innocent = move.target not in world.deed.culprits
                wrong += innocent and not place.rooms >> world.timeline[place.person][place.window] & 1
        return rooms, glimpses, wrong

    plain, party = tally(None), tally("party_night")
    assert party[0] < plain[0]
    assert party[1] > plain[1]
    assert party[2] > plain[2] == 0


def test_renovation_brings_tools_and_covers_sounds():
    for world in worlds_of(8, theme="renovation"):
        assert {method.kind for method in world.stage.methods} == {"renovation"}
        assert len({fact.window for _, fact in facts_of(world, f.Heard)}) <= 3


def test_an_outage_blanks_one_window_and_dark_rooms_need_the_flashlight():
    for world in worlds_of(8, theme="power_outage"):
        (window,) = members(world.records.outage)
        logs = [clue for move, clue in clues_of(world) if (move.verb, move.window) == ("logs", window)]
        assert all(clue.facts == (f.Remark("outage"),) for clue in logs)
        room = members(world.stage.dark)[0]
        assert kinds(ask(world, "search", room)) == [f.Remark]
        assert f.Remark not in kinds(
            ask(world, "search", room, after=[Move("search", world.stage.flashlight)])
        )


def test_a_guest_is_a_sixth_suspect_who_can_vouch_for_nobody():
    worlds = worlds_of(30, theme="guest_weekend")
    assert any(world.deed.culprits == (5,) for world in worlds)
    assert all(f.Company not in kinds(ask(world, "interview", 5, 2)) for world in worlds)


def test_the_theme_changes_each_iso_week_and_comes_round_in_six():
    monday = date.fromisocalendar(2026, 50, 1)
    assert {theme_of_week(SETTINGS, monday + timedelta(days)) for days in range(7)} == {
        theme_of_week(SETTINGS, monday)
    }
    assert {theme_of_week(SETTINGS, monday + timedelta(weeks=weeks)) for weeks in range(6)} == set(THEMES)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_combination_gives_a_proved_case_of_what_was_asked(shape):
    for number, asked in enumerate(product(LIARS, COVERAGES, (None, *TWISTS), (None, *THEMES)), start=1):
        options = dict(
            zip(("liar", "coverage", "twist", "theme"), (name or "none" for name in asked), strict=True)
        )
        case = (
            Casefiles(SETTINGS)
            .puzzle(Casefiles(SETTINGS).deal_for("all", number, shape=shape, **options))
            .case
        )
        assert case.world.recipe[1:] == (shape, *asked)
        assert 0 < len(case.proof) <= 12
