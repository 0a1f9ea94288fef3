from dataclasses import replace
from itertools import islice
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.casefiles.helpers import SETTINGS, any_world, briefed, clues_of, played, world_of
from tests.games.casefiles.twin import surviving
from workbench.engine.streams import Stream
from workbench.games.casefiles.balance.bots import player
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.evidence import Sources
from workbench.games.casefiles.game import Casefiles
from workbench.games.casefiles.play.accusation import true_answer

orders = st.integers(0, 1000)


@settings(max_examples=150)
@given(any_world, orders)
def test_the_true_answer_is_never_ruled_out(world, order):
    deduction = briefed(world)
    for move, clue in clues_of(world, order, stays_warm=order % 2):
        deduction.learn(clue, move)
    # Evidence only ever removes answers, so one that is open at the end was open all along.
    assert true_answer(world) in set(deduction.answers())


@settings(max_examples=80)
@given(any_world, orders, st.integers(0, 25))
def test_bitmasks_agree_with_the_plain_twin(world, order, count):
    deduction, sources = briefed(world), Sources(world)
    clues = [sources.briefing(), sources.tell()]
    for move, clue in islice(clues_of(world, order, stays_warm=True), count):
        deduction.learn(clue, move)
        clues.append(clue)
    assert set(deduction.space.listed(deduction.live)) == surviving(world.stage, clues)


@settings(max_examples=200)
@given(any_world)
def test_everybody_walks_at_most_one_door_and_only_the_guilty_are_at_the_scene(world):
    deed, distance = world.deed, world.stage.plan.distance
    for person, path in enumerate(world.timeline):
        assert all(distance[path[window]][path[window + 1]] <= 1 for window in range(5))
        assert (path[deed.when] == deed.scene) == (person in deed.culprits)


@settings(max_examples=200)
@given(any_world)
def test_truthful_evidence_agrees_with_the_timeline(world):
    deed, timeline = world.deed, world.timeline
    for _, clue in clues_of(world, stays_warm=True):
        facts = [fact for fact in clue.facts if hasattr(fact, "window")]
        if clue.speaker >= 0 and clue.speaker == world.stage.twist_person:
            facts = f.redated(facts, world.accounts.drift)
        for fact in facts if clue.confidence >= world.stage.blur else ():
            if clue.speaker not in deed.culprits or fact.window != deed.when:
                assert is_true(world, fact, clue.speaker, [path[fact.window] for path in timeline]), fact


def is_true(world, fact, speaker, rooms):
    deed = world.deed
    checks = {
        f.Place: lambda: fact.rooms >> rooms[fact.person] & 1,
        f.Company: lambda: (
            fact.people == sum(1 << who for who, room in enumerate(rooms) if room == fact.room)
        ),
        f.Among: lambda: (
            sum(room == fact.room and fact.people >> who & 1 for who, room in enumerate(rooms))
            >= fact.headcount
        ),
        f.Together: lambda: rooms[speaker] == rooms[fact.person],
        f.Heard: lambda: (
            (fact.room >= 0)
            == (fact.window == deed.effect and world.stage.plan.distance[rooms[speaker]][deed.scene] == 1)
        ),
        f.Sighting: lambda: fact.present == (fact.room == deed.scene and fact.window < deed.effect),
        f.Motion: lambda: (
            fact.moving == (fact.room in rooms or bool(world.records.strays[fact.room] >> fact.window & 1))
        ),
        f.Passages: lambda: all(
            room in rooms and (who < 0 or rooms[who] == room) for who, room in fact.crossings
        ),
    }
    return checks[type(fact)]()


def solver_bot():
    choose = player("solver", SETTINGS, Stream("bot"))
    return lambda state: choose(SimpleNamespace(view=state.view))


@settings(max_examples=60)
@given(any_world, any_world, st.integers(0, 10**6))
def test_two_cases_with_the_same_view_so_far_get_the_same_next_action(world, donor, seed):
    other = world_of(seed, donor.recipe.shape, donor.recipe.liar, theme=world.recipe.theme)
    # The same opening, but other people's secrets behind it.
    twin = replace(
        world, gossip=other.gossip, accounts=replace(world.accounts, confidence=other.accounts.confidence)
    )
    states = [played(case) for case in (world, twin)]
    solvers = [solver_bot() for _ in states]
    assert states[0].view == states[1].view
    while states[0].view == states[1].view and not states[0].view.verdict:
        first, second = (solver(state) for solver, state in zip(solvers, states, strict=True))
        assert first == second
        states = [Casefiles(SETTINGS).play(state, first, None) for state in states]


def test_the_first_action_does_not_depend_on_who_did_it():
    for seed in range(20):
        world = world_of(seed)
        innocent = next(
            person for person in range(5) if person not in (*world.deed.culprits, world.stage.reporter)
        )
        twin = replace(world, deed=replace(world.deed, culprits=(innocent,)))
        views = [played(case).view for case in (world, twin)]
        assert true_answer(world) != true_answer(twin)
        assert views[0] == views[1]
        assert len({solver_bot()(played(case)) for case in (world, twin)}) == 1


def test_a_view_holds_nothing_of_the_truth():
    view = Casefiles(SETTINGS).view(played(world_of(1), ("gossip", 0), ("search", 1), "hint"))
    assert not any(secret in repr(view) for secret in ("Deed(", "Recipe(", "Accounts(", "timeline"))
