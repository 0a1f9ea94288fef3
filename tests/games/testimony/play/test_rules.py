import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.testimony import twin
from tests.games.testimony.hands import (
    SETTINGS,
    any_hand,
    any_rules,
    card,
    hand,
    legal_turns,
    midnight,
    played,
    run_from,
    under,
    variant,
)
from workbench.engine.errors import IllegalAction
from workbench.games.testimony.content.pieces import Claim, clock_time, night_minute
from workbench.games.testimony.play.contradictions import Severity, severity
from workbench.games.testimony.play.rules import Blocked
from workbench.games.testimony.play.view import view_of
from workbench.games.testimony.play.wording import reply
from workbench.games.testimony.solver.review import review_of

CAMERA = {"id": "camera", "targets": ["IDENTITY"]}
ONE_SKETCHY = hand(card("a"), card("b"), card("c"), card("d", 30, trust="SKETCHY"), resistance=30)
SKETCHY_HAND = hand(*(card(name, 30, trust="SKETCHY") for name in "abcde"), resistance=100)


@pytest.mark.parametrize(
    ("moves", "damage", "scrutiny", "ending"),
    [
        ("thumb", 7, 0, None),
        ("thumb;smudge", 20, 0, None),
        ("thumb+list;smudge", 36, 1, None),
        ("thumb+crossword+list", 42, 1, "won"),
        ("list+crossword+thumb", 42, 1, "won"),
        ("thumb+smudge;crossword+snore;list", 47, 2, "won"),
    ],
)
def test_the_worked_example(moves, damage, scrutiny, ending):
    state = played(midnight(), moves)
    assert (state.damage, state.scrutiny, state.ending) == (damage, scrutiny, ending)


@pytest.mark.parametrize(
    ("first", "second", "major_below", "minor_up_to"),
    [
        *(({"state": "ASLEEP"}, {"state": state}, 3, 10) for state in ("AWAKE", "ALERT", "ACTIVE")),
        ({"state": "DROWSY"}, {"state": "ALERT"}, 0, 4),
        ({"location": "KITCHEN"}, {"location": "BATHROOM"}, 1, 2),
        ({"location": "HOME"}, {"location": "COFFEE_SHOP"}, 10, 15),
        ({"location": "BEDROOM"}, {"location": "GYM"}, 20, 30),
        ({"location": "LIVING_ROOM"}, {"location": "WORK"}, 25, 40),
        ({"location": "WORK"}, {"location": "COFFEE_SHOP"}, 20, 30),
        ({"location": "HOME"}, {"location": "OUTSIDE"}, 20, 30),
        ({"location": "HOME"}, {"location": "KITCHEN"}, 0, -1),
        ({"state": "IDLE"}, {"state": "ASLEEP"}, 0, -1),
        ({"state": "ASLEEP", "location": "BEDROOM"}, {"state": "AWAKE", "location": "KITCHEN"}, 3, 10),
    ],
)
def test_the_contradiction_table_across_midnight(first, second, major_below, minor_up_to):
    earlier = Claim(start="23:50", end="23:58", **first)
    for gap in range(45):
        time = clock_time(night_minute("23:58") + gap)
        later = Claim(start=time, end=time, **second)
        expected = (
            Severity.MAJOR if gap < major_below else Severity.MINOR if gap <= minor_up_to else Severity.NONE
        )
        assert severity(earlier, later, SETTINGS.contradictions) is expected
        assert severity(later, earlier, SETTINGS.contradictions) is expected


def test_a_major_pair_blocks_and_names_both_cards():
    with pytest.raises(Blocked, match=r"Latte receipt.*coffee shop.*Pantry thumbprint.*4 minutes apart"):
        played(midnight(), "thumb;latte")


def test_rounding_is_exact():
    pair = hand(card("a", 25, "02:00 02:01 HOME -"), card("b", 25, "02:00 02:01 HOME -"))
    assert played(pair, "a+b", variant({"rules.corroboration_percent": 10})).damage == 55


def test_only_targeted_cards_are_contested_and_restored_power_earns_no_bonus():
    data = hand(
        card("face", 11, proves=["IDENTITY"]),
        card("other", 10),
        card("lens", 4, refutes=["camera"]),
        card("b", 8, "02:00 02:01 - AWAKE"),
        card("c", 8, "02:00 02:01 - AWAKE"),
        counters=[CAMERA],
    )
    assert [turn.damage for turn in played(data, "face+other;lens+b+c").turns] == [6 + 10, 5 + 25]


def test_aura_raises_one_counter_a_turn_and_may_raise_it_again():
    data = hand(
        card("a", proves=["IDENTITY"]),
        card("b", proves=["INTENT"]),
        card("c", proves=["INTENT"]),
        counters=[{"id": "promise", "targets": ["INTENT"]}, CAMERA],
    )
    assert [(t.raised[0].id, t.damage) for t in played(data, "a+b;c").turns] == [
        ("promise", 15),
        ("promise", 5),
    ]


def test_alertness_needs_a_waking_claim():
    cards = [
        card(state, claim=f"02:00 02:01 - {state}", proves=["ALERTNESS"]) for state in ("DROWSY", "ACTIVE")
    ]
    data = hand(*cards, resistance=1, concerns=["ALERTNESS"])
    assert played(data, "DROWSY").ending is None
    assert played(data, "ACTIVE").ending == "won"


def test_five_scrutiny_loses_before_damage_with_the_locked_line():
    state = played(SKETCHY_HAND, "a+b+c;d+e")
    assert (state.ending, state.damage, state.scrutiny) == ("scrutiny", 90, 5)
    assert reply(state) == "Your story fell apart under scrutiny. Too many inconsistencies. Access denied."
    assert played(SKETCHY_HAND, "a+b+c;d").ending == "won"


def test_running_out_of_turns_or_of_playable_cards_loses():
    assert played(midnight(turns=1), "thumb").ending == "turns"
    assert played(midnight(turns=1), "thumb+crossword+list").ending == "won"
    assert played(midnight(), "latte+smudge;snore").ending == "stuck"


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("thumbs", 'Did you mean "thumb"'),
        ("thumb;thumb", "played already"),
        ("thumb+thumb", "twice"),
        ("thumb+list+smudge+snore", "1 to 3 cards, not 4"),
        ("thumb+crossword+list;snore", "hand is over"),
    ],
)
def test_illegal_submissions_say_why(moves, reason):
    with pytest.raises(IllegalAction, match=reason):
        played(midnight(), moves)


@pytest.mark.parametrize(
    ("data", "moves", "grade"),
    [
        (ONE_SKETCHY, "a+b+c", "S"),
        (ONE_SKETCHY, "a+b;c", "A"),
        (ONE_SKETCHY, "a;b;c", "B"),
        (ONE_SKETCHY, "d", "C"),
        (ONE_SKETCHY, "a;d", "D"),
        (midnight(), "thumb+crossword+list", "S"),
    ],
)
def test_avoidable_scrutiny_costs_more_grades_than_slowness(data, moves, grade):
    assert review_of(view_of(played(data, moves)).ended).grade == grade


def test_the_view_keeps_tells_the_type_and_hidden_counters_back():
    data = midnight({"latte": {"tell": "Latte"}}, type="trap")
    settings = variant({"rules.hide_counters": True})
    view = view_of(played(data, "latte+snore", settings))
    assert [counter.id for counter in view.known.hand.counters] == ["peephole"]
    assert (view.hidden_counters, view.ended) == (1, None)
    assert not any(secret in repr(view) for secret in ("mattress", "tell='Latte'", "'trap'"))


@given(any_hand(), any_rules, st.randoms(use_true_random=True))
def test_any_game_follows_the_twin(data, rules, random):
    state, position = played(data, settings=under(rules)), twin.Position()
    while not state.ending:
        assert run_from(state).legal == [turn.move for turn in legal_turns(state)]
        ids = [c.id for c in random.choice(legal_turns(state)).cards]
        state = run_from(state).after("+".join(random.sample(ids, len(ids)))).state
        position = twin.step(data, twin.grade_table(data), rules, position, [int(name[1:]) for name in ids])
        assert (state.damage, state.scrutiny) == (position.damage, position.scrutiny)
        assert "$" not in reply(state)
