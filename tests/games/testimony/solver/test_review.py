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


def test_the_review_names_the_move_that_missed_the_top_grade_and_by_how_much():
    cards = card("a"), card("b"), card("c", 9), card("d", 1), card("e", 30, trust="SKETCHY")
    data = hand(*cards, resistance=30, cards_per_turn=2)
    found = [review_of(played(data, moves)) for moves in ("a+b; c+d", "a+b; c; d", "a; b+c; d", "e")]
    assert [(r.grade, r.slipped_at, r.extra_scrutiny, r.extra_turns) for r in found] == [
        ("S", None, 0, 0),
        ("A", 2, 0, 1),
        ("A", 1, 0, 1),
        ("C", 1, 1, -1),
    ]
