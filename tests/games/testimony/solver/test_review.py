"""The grade, the cleanest line and the move that missed it, against the plain twin."""

from hypothesis import given
from hypothesis import strategies as st

from tests.games.testimony import twin
from tests.games.testimony.hands import any_hand, card, hand, legal_turns, played
from workbench.games.testimony.solver.review import review_of


@given(any_hand(), st.randoms(use_true_random=True))
def test_only_the_cleanest_win_in_its_fewest_turns_earns_the_top_grade(data, random):
    state = played(data)
    while not state.ending:
        state = state.after(random.choice(legal_turns(state)))
    wins, _, _ = twin.explore(data, twin.Rules())
    review, par = review_of(state), min(((win.position.scrutiny, win.turns) for win in wins), default=None)
    assert review.par == par
    assert review.is_top == (state.ending == "won" and (state.scrutiny, len(state.turns)) == par)
    assert review.is_top == (review.grade == "S")
    assert not wins or review.cleanest.ending == "won"
    assert (review.slip is None) == (review.is_top or not wins)
    if review.slip:
        assert (review.cleanest.scrutiny, len(review.cleanest.turns)) == par
        assert review.cleanest.turns[: review.slip.turn - 1] == state.turns[: review.slip.turn - 1]


def test_the_review_names_the_move_that_missed_the_top_grade_and_by_how_much():
    cards = card("a"), card("b"), card("c", 9), card("d", 1), card("e", 30, trust="SKETCHY")
    data = hand(*cards, resistance=30, cards_per_turn=2)
    found = [review_of(played(data, moves)) for moves in ("a+b; c+d", "a+b; c; d", "a; b+c; d", "e")]
    assert [(r.grade, r.slip and r.slip.turn) for r in found] == [("S", None), ("A", 2), ("A", 1), ("C", 1)]
    top, short, slow, bought = found
    assert [turn.move for turn in top.quicker.turns] == ["e"]
    assert "1 turn more" in short.standing
    assert "1 damage short" in short.slip.why
    assert "29 of 30 damage" in slow.slip.why
    assert "1 scrutiny more than that. It saved you 1 turn" in bought.standing
    assert "“e” is SKETCHY" in bought.slip.why


def test_the_review_names_what_a_trap_ruled_out_and_a_concern_that_came_too_late():
    home = [card(name, 10, "02:00 02:05 KITCHEN -") for name in "ab"]
    data = hand(*home, card("gym", 15, "02:00 02:05 GYM -"), card("c", 1), resistance=20, cards_per_turn=1)
    review = review_of(played(data, "gym; c"))
    assert (review.lost_at, review.slip.turn) == (1, 1)
    assert "ruled out “a” and “b”" in review.slip.why
    assert "4 damage short" in review.standing

    data = hand(card("a", 20), card("b", 20, proves=["INTENT"]), resistance=20, concerns=["INTENT"])
    assert "intent unproved" in review_of(played(data, "a; b")).slip.why
