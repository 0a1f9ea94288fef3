import pytest

from tests.games.testimony import twin
from tests.games.testimony.hands import SETTINGS, SHIPPED, dealt
from workbench.engine.editing.sheets import Record
from workbench.engine.errors import ImpossibleSettings
from workbench.games.testimony.content.sheets import CounterSheet, DeckSheet, ScenarioSheet
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.solver.solver import solve

DECK = DeckSheet()
BASIC_COLUMNS = ("name", "min_power", "proves", "trust", "start", "end", "location", "state", "refutes")


def read(rows, sheet=DECK, settings=SETTINGS):
    blank = {column.name: "" for column in sheet.columns}
    return sheet.read(settings, [Record(line, blank | row) for line, row in enumerate(rows, start=2)])


@pytest.mark.parametrize("sheet", Testimony.sheets, ids=lambda sheet: sheet.name)
def test_the_shipped_tables_read_back_unchanged_and_without_problems(sheet):
    for settings in (SETTINGS, SHIPPED):
        assert read(sheet.write(settings), sheet, settings) == (settings, [])


@pytest.mark.parametrize(("sheet", "row"), [(DECK, {"min_power": "5"}), (ScenarioSheet(), {"story": "Hm."})])
def test_a_night_that_the_other_table_lacks_is_a_warning(sheet, row):
    rows = [row | {"name": night, "night": night} for night in ("Dawn", "dawm")]
    _, (problem,) = read(rows, sheet, SHIPPED)
    assert (problem.severity, problem.line, problem.column) == ("warning", 3, "night")
    assert 'Did you mean "dawn"' in problem.message


def test_awkward_names_survive_and_get_usable_ids():
    names = ['Log, "late" #4', "=1+1", "<b>x</b>", "=1+1", "***"]
    settings, problems = read([{"name": name, "min_power": "5-9"} for name in names])
    assert problems == []
    assert [card.name for card in settings.deck] == names
    assert [card.id for card in settings.deck] == ["log_late_4", "1_1", "b_x_b", "1_1_2", "item"]
    assert (settings.deck[0].min_power, settings.deck[0].max_power) == (5, 9)
    assert read(DECK.write(settings))[0] == settings


def test_a_deck_with_only_the_basic_columns_deals_fair_hands_whose_traps_have_a_tell():
    rows = [row | {"min_power": str(int(row["max_power"]) - 6)} for row in DECK.write(SETTINGS)]
    settings, _ = read([{name: row[name] for name in BASIC_COLUMNS} for row in rows])
    for number in range(1, 6):
        hand = dealt(settings, number, type="trap")
        assert all(twin.solve(hand.model_dump())["checks"].values())
        (trap,) = hand.cards_in(solve(settings, hand).survey.traps)
        assert trap.claim.start in trap.tell
        assert trap.tell in trap.flavor


def test_a_deck_that_cannot_deal_says_why():
    settings, _ = read([{"name": f"Card {n}", "min_power": "10"} for n in range(9)])
    with pytest.raises(ImpossibleSettings, match="address too few different proofs"):
        dealt(settings)


def test_every_error_comes_at_once_with_its_row_and_column():
    claim = {"start": "02:00", "end": "02:05"}
    faults = [
        ({"min_power": "strong"}, "min_power"),
        ({"min_power": ""}, "min_power"),
        ({"max_power": "2"}, "max_power"),
        ({"proves": "IDENTITY, INTNT"}, "proves"),
        ({"trust": "dodgy"}, "trust"),
        ({"start": "02:00"}, "end"),
        ({"start": "02:00", "end": "01:00"}, "end"),
        ({**claim, "refutes": "promise"}, "refutes"),
        ({**claim, "tell": "nowhere"}, "tell"),
        ({"id": "c0"}, "id"),
        ({"id": "a+b"}, "id"),
        ({"id": ""}, "id"),
    ]
    settings, problems = read([{"id": f"c{n}", "min_power": "5"} | row for n, (row, _) in enumerate(faults)])
    assert settings is None
    assert [(f.line, f.column) for f in problems] == [
        (n, column) for n, (_, column) in enumerate(faults, start=2)
    ]


def test_likely_slips_are_warnings():
    row = {"name": "A", "min_power": "5"}
    claim = {"start": "02:00", "end": "02:05", "location": "kitchn", "proves": "alertness"}
    settings, problems = read([row | {"refutes": "promis"}, row | claim])
    assert settings is not None
    assert [problem.rule for problem in problems] == ["unknown_counter", "not_awake", "likely_typo"]
    assert 'Did you mean "promise"' in problems[0].message
    _, problems = read([{"name": "New", "targets": "INTENT"}], CounterSheet())
    assert [problem.rule for problem in problems] == ["unrefutable"]


def test_an_empty_table_is_refused():
    settings, (problem,) = read([])
    assert (settings, problem.severity) == (None, "error")
    assert "one row" in problem.message


def test_a_row_as_people_type_it_reads_like_a_clean_one():
    row = {"name": "A", "min_power": "5"}
    clean = [
        row | {"refutes": "promise, hall_camera"},
        row | {"start": "02:00", "end": "02:05", "location": "GYM"},
    ]
    typed = [
        row | {"refutes": "PROMISE; Hall camera.", "start": "-", "location": "n/a", "proves": "none"},
        row | {"start": "2:00", "end": "02:05:00", "location": "ｇｙｍ.", "state": "—", "refutes": "-"},
    ]
    assert read(typed) == (read(clean)[0], [])
