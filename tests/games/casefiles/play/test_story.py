"""What a player reads: it is well formed, introduces what it speaks of, and cites only what they saw."""

import re
from dataclasses import replace
from itertools import combinations_with_replacement

import pytest
from hypothesis import assume, given
from hypothesis import settings as examples
from hypothesis import strategies as st

from tests.games.casefiles.helpers import (
    SETTINGS,
    any_world,
    ask,
    clues_of,
    kinds,
    moves_of,
    played,
    world_of,
    worlds_of,
)
from workbench.design.loading import load_settings
from workbench.engine.paths import CONTENT
from workbench.engine.streams import Stream
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import only
from workbench.games.casefiles.case.evidence import Exhibit, Sources, is_barred
from workbench.games.casefiles.case.facts import Clue, Move
from workbench.games.casefiles.case.variations import LIARS, SHAPES
from workbench.games.casefiles.case.vocabulary import PEOPLE_SOURCES
from workbench.games.casefiles.play.accusation import story, true_answer
from workbench.games.casefiles.play.compare import CLASHES, compare
from workbench.games.casefiles.play.ending import endings
from workbench.games.casefiles.play.wording import Narrator
from workbench.games.casefiles.shipping.client_file import client_file, findings_of
from workbench.games.casefiles.solver.clearing import Thorough, clearings, datings
from workbench.games.casefiles.solver.deduction import Deduction
from workbench.games.casefiles.solver.explanation import explain
from workbench.games.casefiles.solver.review import deduction_of, shown

PROPS = ("bag", "note", "flashlight", "cat", "builders", "timer", "contraption", "hatch", "panel", "parcel")
FAULTS = r"[{}]|  |\b1 (actions|doors)|first 1\b|\b(\w+) \2\b|[.?] [a-z]|^[a-z]|\.\.(?!\.)| [,.]|[^.?”)]$"

led_or_not = any_world | st.builds(
    world_of, st.integers(0, 10**6), st.sampled_from(list(SHAPES)), depth=st.integers(1, 4), led=st.just(True)
)


def passages(world, lines=SETTINGS.lines):
    """The briefing, and all that may be the next thing that the player reads."""
    book = Narrator(world.stage, lines)
    found = [finding.exhibit for finding in findings_of(Sources(world), book)]
    texts = [book.clue_text(item.move, item.clue) for item in found]
    return book.briefing(Sources(world).briefing()), [*texts, story(world, book)]


def strangers(world, lines=SETTINGS.lines):
    """Things whose first mention takes them as known: "the bag", or a belonging with no owner."""
    briefing, texts = passages(world, lines)
    belongings = [person.belonging for person in world.stage.people]
    return {
        thing
        for text in texts
        for thing in (*PROPS, *belongings)
        if thing not in briefing
        and (first := re.search(rf"(\S+) {thing}\b", text))
        and (not first[1].endswith("'s") if thing in belongings else first[1].lower() == "the")
    }


def near_the_deed(world, seed, count):
    """Paid moves, at random among those that are likeliest to bear on the lie."""
    when = world.deed.when
    moves = [
        move
        for move in moves_of(world)
        if not is_barred(world.stage, move, ())
        and (move.window in (-1, when) or (move.verb == "logs" and move.window == when + 1))
    ]
    moves.sort(key=lambda move: move.verb in ("logs", "search") and Stream(seed, *move).chance(0.7))
    return Stream(seed).sample(moves[:20], count)


def thoroughly(view):
    known = Thorough(view.stage)
    for item in view.evidence:
        known.learn(item.clue, None if item.barred else item.move)
    return known


def could_have(world, cards, person):
    """Whether these cards alone let that person have done it, at the true time and place."""
    known, truth = (
        Thorough(world.stage),
        (world.recipe.shape, world.deed.when, world.deed.effect, world.deed.scene),
    )
    fitting = [person in it.culprits and (it.shape, *it[2:]) == truth for it in known.space.hypotheses]
    known.live &= sum(fits << number for number, fits in enumerate(fitting))
    for item in cards:
        known.learn(item.clue)
    return bool(known.live)


def names_in(text, things):
    return {thing.name for thing in things if re.search(rf"\b{thing.name}\b", text)}


@examples(max_examples=40)
@given(led_or_not)
def test_no_line_speaks_of_a_thing_not_yet_introduced(world):
    assert not strangers(world)


def test_the_second_releases_lines_did():
    lines = load_settings("casefiles", CONTENT / "releases/2").lines
    assert any(strangers(world, lines) for world in worlds_of(5, shape="frame_job"))


@examples(max_examples=40)
@given(led_or_not)
def test_every_passage_is_well_formed(world):
    briefing, texts = passages(world)
    outdoors = "|".join(room.name for room in world.stage.rooms if room.preposition == "on") or "(?!)"
    for line in "\n".join([briefing, *texts]).splitlines():
        assert not re.search(FAULTS, line)
        assert not re.search(rf"\bin(to)? the ({outdoors})\b", line)


@examples(max_examples=80)
@given(led_or_not, st.integers(0, 1000), st.integers(0, 12))
def test_the_verdict_cites_only_what_was_seen(world, seed, count):
    stage, deed = world.stage, world.deed
    state = played(world, *near_the_deed(world, seed, count))
    cited, text, _ = next(endings(world, state.view, state.view.evidence, state.narrator))
    assert {*cited} <= {*state.view.evidence}
    read = " ".join(f"{item.title} {item.text}" for item in cited)
    assert names_in(text, stage.people) - names_in(read, stage.people) <= {
        stage.people[person].name for person in deed.culprits
    }
    assert names_in(text, stage.rooms) - names_in(read, stage.rooms) <= {stage.rooms[deed.scene].name}
    assert ("never heard" in text) == (not cited)
    assert not cited or cited[0].clue.speaker in deed.culprits


@examples(max_examples=15)
@given(led_or_not, st.integers(0, 1000), st.integers(0, 12))
def test_the_verdict_clears_whom_the_players_own_evidence_clears(world, seed, count):
    assume(world.recipe.kind.hides_culprit)
    state, people = played(world, *near_the_deed(world, seed, count), "accuse who=nobody"), world.stage.people
    cleared, _, doubted = shown(state).verdict.cleared.partition("I could not clear")
    left = thoroughly(state.view).suspects()
    assert {*world.deed.culprits} <= {*left} <= {*deduction_of(state.view).suspects()}
    suspects = {people[person].name for person in left}
    assert names_in(re.sub(r"\w+'s", "", cleared), people) == {person.name for person in people} - suspects
    assert names_in(doubted, people) == suspects - {people[person].name for person in world.deed.culprits}
    asked = {people[move.target].name for move in state.view.done if move.verb in PEOPLE_SOURCES}
    assert {*re.findall(r"([A-Z]\w+)'s", cleared)} <= asked


@examples(max_examples=25)
@given(led_or_not, st.integers(0, 1000), st.integers(0, 12))
def test_each_reason_for_clearing_somebody_is_true_and_well_formed(world, seed, count):
    stage, deed = world.stage, world.deed
    view = shown(played(world, *near_the_deed(world, seed, count), "hint", "accuse who=nobody"))
    verdict = view.verdict
    for person, why, cards, _ in (
        clearings(world, view, verdict.own_steps) if world.recipe.kind.hides_culprit else ()
    ):
        read = " ".join(f"{card.title} {card.text}" for card in cards)
        speakers, held = (
            {card.clue.speaker for card in cards},
            {kind for card in cards for kind in kinds(card.clue)},
        )
        holds = {
            "reporter": person == stage.reporter,
            "access": not world.opening.keys >> person & 1,
            "motive": not world.gossip.holders[deed.motive] >> person & 1 and len(cards) == 2,
            "mark": not world.leavings.marked >> person & 1,
            "framed": person == world.leavings.owner and world.recipe.kind.planted,
            "glimpse": f.Among in held,
            "counting": f.Among in held,
            "elsewhere": stage.people[person].name in read and person not in speakers,
            "own_word": person in speakers,
            "caught": any(stage.people[culprit].name in read for culprit in deed.culprits),
            "clash": speakers & {*deed.culprits},
        }
        assert person not in deed.culprits and holds.get(why, True)
        if person != stage.reporter:  # whom the true shape clears with no card
            assert {*cards} <= {*view.evidence} and could_have(world, [], person) > could_have(
                world, cards, person
            )
            assert all(could_have(world, [it for it in cards if it != spared], person) for spared in cards)
    assert verdict.cleared, "Every kind of case says what the player's finds came to."
    for text in (view.hint.text, verdict.cleared, *(step.conclusion for step in verdict.own_steps)):
        assert not re.search(FAULTS, text)
    told = {fact.motive for item in view.evidence for fact in item.clue.facts if type(fact) is f.Rumour}
    assert ("news to you" in verdict.cleared) == (deed.motive not in told and not world.recipe.kind.harmless)


@examples(max_examples=40)
@given(led_or_not, st.integers(0, 1000))
def test_the_verdicts_closer_reasoning_never_rules_out_the_truth(world, order):
    known = Thorough(world.stage)
    for move, clue in ((None, Sources(world).briefing()), *clues_of(world, order)):
        known.learn(clue, move)
    assert true_answer(world) in known.answers()


def test_the_verdict_clears_somebody_whose_only_way_out_was_watched():
    """Next door to the scene, only one room leads on to where they were two windows later."""
    world, between, far = next(
        (world, only(between), far)
        for world in worlds_of(10)
        for far, steps in enumerate(world.stage.plan.distance[world.deed.scene])
        for between in [world.stage.plan.next_door[far] & world.stage.plan.next_door[world.deed.scene]]
        if steps == 2 and only(between) >= 0 and world.deed.when < 4
    )
    deed = world.deed
    person = next(one for one in range(5) if one not in (*deed.culprits, world.stage.reporter))
    facts = f.LeftIn(1 << deed.scene), f.Happened(1 << deed.when)
    facts += in_room(deed.when + 2, person, far), f.Company(deed.when + 1, between, 0)
    quick, thorough = Deduction(world.stage), Thorough(world.stage)
    for known in (quick, thorough):
        known.learn(Clue((f.OpenShapes("", ("classic",)), *facts)))
    assert person in {*quick.suspects()} - {*thorough.suspects()}


def test_a_reporter_who_heard_it_happen_accounts_for_the_wider_report():
    told = [
        (move.target == world.stage.reporter, Narrator(world.stage, SETTINGS.lines).found(move, clue))
        for world in worlds_of(12)
        for move in moves_of(world)
        if move.window == world.deed.when
        for clue in [ask(world, *move)]
        if any(type(fact) is f.Heard and fact.room >= 0 for fact in clue.facts)
    ]
    assert {is_reporter for is_reporter, _ in told} == {True, False}
    for is_reporter, text in told:
        assert any(line in text for line in SETTINGS.lines["hindsight"]) == is_reporter


def test_whatever_the_report_puts_in_the_items_place_is_at_the_scene():
    pranks = [world for world in worlds_of(12) if world.stage.incident.kind == "prank"]
    assert pranks and all(
        thing.stand_in for house in SETTINGS.households for thing in house.objects if thing.kind == "prank"
    )
    for world in pranks:
        assert (
            world.stage.incident.stand_in
            in played(world, ("search", world.deed.scene)).view.evidence[-1].text
        )


def test_the_right_person_at_the_wrong_time_is_told_so():
    world = world_of(1, "constraint")
    guilty = world.deed.culprits[0]
    near, far = (
        played(world, f"accuse who={world.stage.people[person].id} when=W1").verdict.remark
        for person in (guilty, guilty - 1)
    )
    assert " time" in near and far in SETTINGS.lines["lost"]


def test_a_comparison_says_when_it_has_put_a_watch_right():
    world = world_of(1, twist="time_confusion")
    muddled, when = world.stage.twist_person, 2
    moves = ("logs", *world.stage.drift_log), ("whereabouts", muddled), ("interview", muddled, when)
    assert "wrong watch" in played(world, *moves, "compare e2 e3").view.comparisons[0].text


@given(led_or_not, st.sampled_from(list(LIARS)))
def test_the_story_that_everybody_is_told_holds_no_cover_story(world, liar):
    other = replace(world, recipe=world.recipe._replace(liar=liar), deed=replace(world.deed, cover=0))
    book = Narrator(world.stage, SETTINGS.lines)
    assert story(other, book) == story(world, book)
    assert names_in(story(world, book), world.stage.people) >= {
        world.stage.people[person].name for person in world.deed.culprits
    }


def test_a_lie_is_told_as_broken_only_once_both_cards_are_held():
    witnessed = [
        (world, witness)
        for world in worlds_of(8)
        for witness, path in enumerate(world.timeline)
        if path[world.deed.when] == world.deed.cover
        and f.Company in kinds(ask(world, "interview", witness, world.deed.when))
    ]
    assert len(witnessed) >= 4
    for world, witness in witnessed:
        deed, people = world.deed, world.stage.people
        (culprit,) = deed.culprits
        account, breaker = ("whereabouts", culprit), ("interview", witness, deed.when)
        verdicts = [
            shown(played(world, *moves, "accuse who=nobody")).verdict
            for moves in ([breaker], [account], [account, breaker])
        ]
        assert [verdict.cited for verdict in verdicts] == [(), ("e1",), ("e1", "e2")]
        assert [people[witness].name in verdict.lie for verdict in verdicts] == [False, False, True]
        assert [world.stage.rooms[deed.cover].name in verdict.lie for verdict in verdicts] == [
            False,
            True,
            True,
        ]
        clash = played(world, account, breaker, "compare e2 e1").view.comparisons[0].text
        assert f"{people[culprit].name}'s whereabouts”. {clash}" in verdicts[2].own_steps[-1].conclusion


@examples(max_examples=8)
@given(led_or_not)
def test_a_client_ends_the_case_in_the_same_words(world):
    shipped = client_file(SETTINGS, played(world))
    titles = {(item["title"], item["text"]): key for key, item in shipped["findings"].items()}
    for seed in range(8):
        state = played(world, *near_the_deed(world, seed, 4 + seed))
        book, found = state.narrator, [item for item in state.view.evidence if item.move]
        held = {titles[item.title, book.found(item.move, item.clue)] for item in found}
        theirs = next(ending["text"] for ending in shipped["endings"] if held >= {*ending["needs"]})
        assert theirs == next(endings(world, state.view, found, book)).text


@examples(max_examples=40)
@given(led_or_not, st.integers(0, 1000))
def test_a_clash_always_involves_the_guilty(world, seed):
    state = played(world, *near_the_deed(world, seed, 12))
    trusted = [
        item
        for item in state.view.evidence
        if item.clue.speaker not in world.deed.culprits and item.clue.confidence >= world.stage.blur
    ]
    for one, two in combinations_with_replacement(trusted, 2):
        assert compare(state.view, one, two, state.narrator).signal not in CLASHES


def card(verb, target, window, *facts):
    speaker = f.NOBODY if verb == "logs" else target
    return Exhibit(verb, "", "", Clue(facts, speaker, 80), Move(verb, target, window))


def in_room(window, person, room):
    return f.Place(window, person, 1 << room, room)


@pytest.mark.parametrize(
    ("walker", "signal"), [(None, "unlogged"), (1, "unlogged"), (0, "agree"), (f.NOBODY, "unrelated")]
)
def test_a_walk_is_held_against_the_doors_log(walker, signal):
    state = played(world_of(1))
    plan = state.view.stage.plan
    start, end = plan.doors[0]
    account = card("whereabouts", 0, -1, in_room(1, 0, start), in_room(2, 0, end))
    log = card("logs", plan.size, 2, f.Passages(2, plan.size, () if walker is None else ((walker, end),)))
    assert compare(state.view, account, log, state.narrator, turn=0).signal == signal


def test_the_card_that_only_dates_the_deed_gets_no_credit_for_an_alibi():
    world = world_of(1)
    stage, deed, state = world.stage, world.deed, played(world)
    person = next(one for one in range(5) if one not in (*deed.culprits, stage.reporter))
    far = stage.plan.distance[deed.scene].index(2)
    alibi = card(
        "interview",
        stage.reporter,
        deed.when,
        in_room(deed.when, stage.reporter, far),
        in_room(deed.when, person, far),
    )
    facts = f.OpenShapes("", ("classic",)), f.LeftIn(1 << deed.scene)
    dating = Exhibit("e2", "", "", Clue((f.Happened(1 << deed.when),)), Move("gossip", person))
    steps = explain(stage, [Exhibit("tell", "", "", Clue(facts)), alibi, dating], Thorough)
    assert [step.suspects >> person & 1 for step in steps] == [1, 1, 0]
    assert (person, "elsewhere", (alibi,), in_room(deed.when, person, far)) in clearings(
        world, state.view, steps
    )


def test_the_reported_times_get_the_credit_for_a_window_outside_them():
    world = next(it for it in worlds_of(20, shape="false_alarm") if "inside_job" in it.opening.tell_shapes)
    steps = shown(played(world, ("search", world.deed.scene), "accuse who=nobody")).verdict.own_steps
    assert steps[0].windows != steps[-1].windows
    assert {
        cards[0].id for window, cards in datings(world, steps) if not world.opening.windows >> window & 1
    } == {"briefing"}


@pytest.mark.parametrize(
    ("window", "is_by_the_scene", "is_seen", "signal"),
    [
        (2, True, False, "suspicious"),
        (2, True, True, "fits"),
        (2, False, False, "fits"),
        (0, True, False, "fits"),
    ],
)
def test_a_hedge_is_suspicious_only_if_it_may_hide_the_scene(window, is_by_the_scene, is_seen, signal):
    world = next(world for world in worlds_of(10) if world.opening.rooms == 1 << world.deed.scene)
    state, plan = played(world), world.stage.plan
    named = plan.distance[world.deed.scene].index(1 if is_by_the_scene else 2)
    hedge = card("whereabouts", 0, -1, f.Place(window, 0, plan.reach[1][1 << named], named))
    seen = [in_room(window, 0, plan.neighbours[named][0])] * is_seen
    witness = card("interview", 1, window, in_room(window, 1, named), f.Company(window, named, 0b10), *seen)
    assert compare(state.view, hedge, witness, state.narrator, turn=0).signal == signal


def test_recalling_the_room_does_not_make_ones_own_hedge_suspicious():
    state = played(world_of(1))
    plan = state.view.stage.plan
    named, true = plan.doors[0]
    hedge = card("whereabouts", 0, -1, f.Place(2, 0, plan.reach[1][1 << named], named))
    check = compare(state.view, hedge, card("interview", 0, 2, in_room(2, 0, true)), state.narrator, turn=0)
    assert check.signal == "fits" and names_in(check.text, state.view.stage.rooms) >= {
        state.narrator.rooms[true]
    }


def test_an_account_narrows_down_who_was_half_seen():
    state = played(world_of(1))
    book, (here, there) = state.narrator, state.view.stage.plan.doors[0]
    seen = card("interview", 2, 3, in_room(3, 2, here), f.Among(3, there, 0b11, 1))
    away, near = (card("whereabouts", 0, -1, in_room(window, 0, here)) for window in (3, 2))
    assert compare(state.view, seen, away, book, turn=0).text.endswith(f"That leaves {book.names[1]}.")
    assert compare(state.view, seen, near, book, turn=0).signal == "unrelated"


@pytest.mark.parametrize(("seen", "clashes"), [(0b1110, True), (0b1011, False)])
def test_a_list_of_company_is_held_against_how_many_were_seen(seen, clashes):
    state = played(world_of(1, depth=3))
    book, (here, there) = state.narrator, state.view.stage.plan.doors[0]
    pair = card("interview", 0, 3, in_room(3, 0, there), f.Company(3, there, 0b11))
    witness = card("interview", 4, 3, in_room(3, 4, here), f.Among(3, there, seen, 2))
    check = compare(state.view, pair, witness, book, turn=0)
    assert (check.signal in CLASHES) == clashes
    assert (f"two of {book.people(seen)}" in check.text and book.people(0b11) in check.text) == clashes


def test_a_witness_does_not_half_see_people_whom_they_have_just_listed():
    book = Narrator(world_of(1).stage, SETTINGS.lines)
    listed = (in_room(2, 0, 1), f.Company(2, 1, 0b111))
    again = (*listed, f.Among(2, 1, 0b1110, 2), in_room(2, 1, 1))
    assert len({book.found(Move("interview", 0, 2), Clue(facts, 0)) for facts in (listed, again)}) == 1


def test_a_reporter_who_is_left_off_a_list_is_cleared_by_that_list():
    reasons = set()
    for world in worlds_of(20, shape="classic"):
        reporter = world.stage.reporter
        view = shown(played(world, *(("gossip", person) for person in range(5)), "accuse who=nobody"))
        if not world.gossip.holders[world.deed.motive] >> reporter & 1:
            found = clearings(world, view, view.verdict.own_steps)
            reasons |= {why for person, why, *_ in found if person == reporter}
    assert "motive" in reasons


def test_a_reporter_with_a_wrong_watch_is_said_to_have_reported_by_the_house_clock():
    seen = set()
    for world in worlds_of(25, twist="time_confusion"):
        is_reporter = world.stage.twist_person == world.stage.reporter
        assert ("my clock" in shown(played(world)).evidence[0].text) == is_reporter
        seen.add(is_reporter)
    assert seen == {True, False}
