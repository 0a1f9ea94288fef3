import pytest

import workbench as wb
from workbench.engine.registry import game_names
from workbench.studies.playtests.arms import has_same_puzzles


def dealt(test, arm):
    """Each of an arm's puzzles, as it stood before the first move."""
    runs = test.runs().query("arm == @arm").drop_duplicates("number")
    return [test.replay(run, 0) for run in runs["run"]]


def cards(puzzle):
    return [card["id"] for card in puzzle.data["cards"]]


def changed(**edits):
    design = wb.load()
    design.update({path.replace("__", "."): value for path, value in edits.items()})
    return design


@pytest.mark.parametrize("game", game_names())
def test_two_equal_designs_are_tested_only_after_a_warning(game, tmp_path):
    design = wb.load()
    with pytest.raises(wb.InputError, match=r"same.*anyway=True"):
        design.playtest(game, "Twins", against=design, data=tmp_path)
    test = design.playtest(game, "Twins", against=design, puzzles=1, data=tmp_path, anyway=True)
    test.rehearse(4)
    assert list(test.runs()["arm"]) == ["A", "B", "A", "B"]
    assert test.compare().verdict == "too few"
    assert list(test.compare().frame().columns) == ["A", "B", "difference", "low", "high", "players"]


def test_a_change_to_a_difficulty_that_nobody_will_play_is_named(tmp_path):
    mine = changed(testimony__difficulties__normal__turns=5)
    with pytest.raises(wb.InputError, match="None of these hands is Normal"):
        mine.playtest("testimony", "Elsewhere", against=wb.load(), data=tmp_path, difficulty="hard")


def test_a_change_of_rules_is_tried_on_the_same_puzzles(tmp_path):
    mine = changed(testimony__difficulties__normal__turns=5)
    test = mine.playtest("testimony", "Softer", against=wb.load(), puzzles=3, data=tmp_path)
    test.rehearse(2)
    a, b = dealt(test, "A"), dealt(test, "B")
    assert list(map(cards, a)) == list(map(cards, b))
    assert [{each.data["turns"] for each in arm} for arm in (a, b)] == [{4}, {5}]
    assert test.design("B")["testimony.difficulties.normal.turns"] == 5


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("testimony.difficulties.normal.turns", 5),
        ("casefiles.difficulties.medium.rules.actions", 12),
        ("riddles.levels.L1.seconds", 40),
    ],
)
def test_a_puzzle_under_other_rules_is_known_for_the_same_one(path, value, tmp_path):
    mine, game = changed(**{path: value}), path.partition(".")[0]
    test = mine.playtest(game, "Rules", against=wb.load(), puzzles=1, data=tmp_path)
    assert has_same_puzzles(test._data.designs, test._now)


def test_a_design_is_not_called_easier_because_the_other_arm_drew_a_hard_hand(tmp_path):
    mine = changed(testimony__difficulties__normal__resistance=41)
    test = mine.playtest("testimony", "Tougher", against=wb.load(), data=tmp_path, anyway=True)
    test.rehearse(80, "novice")
    won = (found := test.compare()).gaps[0]
    assert won.difference.value > won.by_players  # which is all that arms with the same hands need
    assert found.verdict == "too few puzzles"


def test_a_hand_that_the_new_rules_would_not_deal_is_named(tmp_path):
    mine = changed(testimony__difficulties__normal__resistance=30)
    with pytest.raises(wb.InputError, match=r"cannot share hands? [-\d, to]+, since A's would be unfair"):
        mine.playtest("testimony", "Softer", against=wb.load(), data=tmp_path)


def test_no_one_of_several_changes_is_blamed_for_the_deal(tmp_path):
    mine = changed(
        casefiles__difficulties__easy__shape__classic=1, casefiles__difficulties__medium__shape__classic=1
    )
    with pytest.raises(wb.InputError, match=r"at least one of \S*easy\S* and \S*medium"):
        mine.playtest("casefiles", "Shapes", against=wb.load(), data=tmp_path)


def test_a_change_to_what_is_dealt_is_named_before_the_link_is_made(tmp_path):
    mine = changed(casefiles__difficulties__medium__shape__classic=1)
    with pytest.raises(wb.InputError, match=r"cannot share.*shape.classic"):
        mine.playtest("casefiles", "Shapes", against=wb.load(), data=tmp_path / "data")
    assert not (tmp_path / "data").exists()


def test_a_written_hand_is_served_once(tmp_path):
    test = wb.load().playtest("testimony", "Written", puzzles=4, data=tmp_path, hand="first_night")
    test.rehearse(1)
    assert len({tuple(cards(each)) for each in dealt(test, "A")}) == 4


def test_a_collection_is_played_as_it_was_kept(tmp_path):
    design = wb.load()
    kept = [design.generate("testimony", seed="kept", number=number) for number in (7, 3)]
    design.keep("Best", kept)
    design["testimony.difficulties.normal.resistance"] = 30
    test = design.playtest("testimony", "Best", collection="Best", data=tmp_path)
    test.rehearse(1)
    assert [each.data["uid"] for each in dealt(test, "A")] == [each.data["uid"] for each in kept]


def test_playtests_are_found_renamed_and_deleted_one_at_a_time(tmp_path):
    for title in ("Old", "New"):
        wb.load().playtest("testimony", title, puzzles=2, data=tmp_path).rehearse(3, "random")
    tests = wb.playtests(tmp_path)
    assert [each.title for each in tests] == ["New", "Old"]
    tests["Old"].rename("Older")
    tests[0].delete()
    (left,) = wb.playtests(tmp_path)
    assert (left.title, len(left.runs())) == ("Older", 6)
    assert len(left.events().query("kind == 'went_wrong'")) == (left.runs()["status"] == "lost").sum() > 0
    with pytest.raises(wb.InputError, match="Older"):
        wb.playtests(tmp_path)["Olde"]
    with pytest.raises(wb.InputError, match=r"has no workbench.sqlite"):
        wb.playtests(tmp_path / "elsewhere")


def test_the_runs_of_a_collection_name_the_deal_of_each_puzzle(tmp_path):
    design, deals = (
        changed(testimony__difficulties__normal__turns=2),
        [("one", 7, "normal"), ("two", 3, "hard")],
    )
    kept = [design.generate("testimony", seed=seed, number=n, difficulty=level) for seed, n, level in deals]
    design.keep("Mixed", kept)
    test = design.playtest("testimony", "Mixed", collection="Mixed", data=tmp_path)
    test.rehearse(1, "random")
    runs = test.runs()
    assert list(runs["seed"]) == ["one", "two"]
    assert list(zip(runs["seed"], runs["number"], runs["difficulty"], strict=True)) == deals
    assert (list(runs["place"]), list(runs["uid"])) == ([1, 2], [each.data["uid"] for each in kept])
    assert set(zip(test.events()["place"], test.events()["number"], strict=True)) == {(1, 7), (2, 3)}
