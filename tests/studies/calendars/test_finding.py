import pytest

import workbench as wb


def test_it_finds_the_first_puzzles_that_meet_a_designers_own_metric():
    @wb.metric("testimony")
    def strongest(hand):
        return max(card["power"] for card in hand.data["cards"])

    design = wb.load()
    rows = design.simulate("testimony", count=40)
    least = rows["strongest"].median()
    wanted = rows[(rows["strongest"] >= least) & (rows["margin"] <= 12)].head(3)
    found = design.find("testimony", f"strongest>={least}", "margin<=12", count=3)
    assert [hand.data["origin"]["number"] for hand in found] == wanted["number"].tolist()
    assert len(found) == 3


def test_it_finds_hard_collusions_of_depth_four_that_the_routine_loses():
    where = "difficulty=hard, shape=collusion, depth=4, textbook=0"
    found = wb.load().find("casefiles", where, count=2)
    assert [(case.data["difficulty"], case.data["shape"]) for case in found] == [("hard", "collusion")] * 2


def test_a_search_that_finds_too_few_says_which_condition_was_rare():
    with pytest.warns(
        UserWarning, match=r"only 0 of 2 hands in 15 tries\. 15 met margin>=0\. 0 met margin>900"
    ):
        assert not wb.load().find("testimony", "margin>=0", "margin>900", count=2, tries=15)


def test_an_unknown_name_is_refused():
    with pytest.raises(wb.InputError, match='Did you mean "margin"'):
        wb.load().find("testimony", "margn=1")
