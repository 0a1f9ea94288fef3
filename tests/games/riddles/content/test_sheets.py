import pytest

from tests.games.riddles.kit import KITCHEN, SETTINGS, changed, played, records
from workbench.engine.errors import InputError
from workbench.games.riddles.game import BANK, EQUIPMENT, INGREDIENTS, Riddles
from workbench.games.riddles.generator.proposals import propose


def added(sheet, design, *rows):
    return sheet.read(design, records(*sheet.write(design), *rows))


def test_the_shipped_kitchen():
    assert KITCHEN.bins(1) == ["bread", "tomato", "cheese", "meat", "egg", "pepper"]
    assert KITCHEN.bins(3)[6:] == ["bacon", "avocado", "oliveoil", "olives", "milk"]
    assert sorted(KITCHEN.products.values()) == [
        *("cooked_bacon", "cooked_egg", "cooked_meat", "cut_avocado", "cut_cheese", "cut_pepper"),
        *("cut_tomato", "yogurt"),
    ]


@pytest.mark.parametrize("sheet", Riddles.sheets)
def test_reading_a_written_sheet_gives_the_design_back(sheet):
    design, _ = added(
        BANK,
        SETTINGS,
        {"id": "007", "level": "3", "text": "COOK: 2 egg", "bonus": "32.5", "counts": "cooked_egg: 2"},
    )
    assert sheet.read(design, records(*sheet.write(design))) == (design, [])
    assert type(design).model_validate(design.model_dump(mode="json")) == design


GRILL = {
    "name": "grill",
    "level": "3",
    "verbs": "grill",
    "adjectives": "grilled",
    "prepares": "sliced tomato",
}


def test_a_chain_and_a_station_named_after_its_verb_are_written_played_and_renamed():
    design, _ = added(EQUIPMENT, SETTINGS, GRILL)
    design, problems = added(
        BANK, design, {"id": "r", "level": "3", "text": "Cut, then GRILL: tomato (use grill)"}
    )
    moves = "take tomato; use board; use board; use grill; use grill; table; serve"
    assert (problems, played(design, moves, riddle="r").view.score) == ([], 21)
    for sheet, name, cells in (
        (INGREDIENTS, "tomato", {"id": "roma", "name": "roma"}),
        (EQUIPMENT, "board", {"verbs": "slice, chop", "adjectives": "chopped, sliced"}),
        (EQUIPMENT, "grill", {"name": "barbecue"}),
    ):
        rows = [row | cells if row["id"] == name else row for row in sheet.write(design)]
        design, problems = sheet.read(design, records(*rows))
        assert problems == []
    assert design.bank[-1].text == "Chopped, then GRILL: roma (use barbecue)"
    assert played(design, riddle="r").state.riddle.order.items == (("grilled_chopped_roma", 1),)


def test_a_new_ingredient_and_station_can_be_written_about_and_played():
    design, _ = added(INGREDIENTS, SETTINGS, {"name": "Red Jalapeño", "level": "L2"})
    grill = {"name": "grill pan", "level": "3", "verbs": "grill", "adjectives": "grilled", "seconds": "5"}
    design, _ = added(EQUIPMENT, design, grill | {"prepares": "red jalapeño, bread"})
    assert any("jalapeño" in riddle.text for riddle in propose(design, 2, "COUNT", 3, "seed"))
    design, problems = added(BANK, design, {"id": "hot", "level": "3", "text": "GRILL: 1 red jalapeño"})
    run = played(design, "take red_jalapeño; use grill_pan; use grill_pan; table; serve", riddle="hot")
    assert (problems, run.view.score, run.view.now) == ([], 21, 6200)


@pytest.mark.parametrize(
    ("sheet", "row", "words"),
    [
        (INGREDIENTS, {"name": "Tomato", "level": "1"}, "used twice"),
        (INGREDIENTS, {"name": "cut tomato", "level": "1"}, "used twice"),
        (INGREDIENTS, {"name": "with", "level": "1"}, "already has a meaning"),
        (INGREDIENTS, {"name": "<b>x</b>", "level": "1"}, "letters and spaces"),
        (INGREDIENTS, {"name": "ham", "level": "4"}, "3"),
        (INGREDIENTS, {"name": "ham", "level": "1", "key": "t"}, 'key "t"'),
        (INGREDIENTS, {"name": "ham", "level": "1", "picture": "baconn"}, '"bacon"'),
        (INGREDIENTS, {"name": "ham", "level": "1", "colour": "url(x)"}, "not a colour"),
        (EQUIPMENT, {"name": "wok", "level": "3", "verbs": "fry"}, "makes nothing"),
        (EQUIPMENT, {"name": "wok", "level": "3", "verbs": "fry", "prepares": "egg"}, "adjective"),
        (EQUIPMENT, {"name": "wok", "level": "3", "verbs": "fry", "turns": "egg"}, "pair"),
        (
            EQUIPMENT,
            {"name": "wok", "level": "3", "verbs": "fry", "turns": "yogurt: milk"},
            "anything in a bin",
        ),
        (EQUIPMENT, GRILL | {"prepares": "egg, grilled egg"}, "visits a station once"),
        (EQUIPMENT, GRILL | {"prepares": "cut meat"}, "cut meat"),
        (EQUIPMENT, GRILL | {"name": "cook"}, "used twice"),
        (EQUIPMENT, {"name": "wok", "level": "3", "verbs": "fry", "turns": "eg: olives"}, '"egg"'),
    ],
)
def test_a_bad_row_is_named_with_its_cause(sheet, row, words):
    design, problems = added(sheet, SETTINGS, row)
    assert design is None
    assert len(sheet.write(SETTINGS)) + 2 in [found.line for found in problems if words in found.message]


def test_removing_an_ingredient_warns_of_each_riddle_that_needs_it():
    rows = [row for row in INGREDIENTS.write(SETTINGS) if row["id"] != "olives"]
    design, problems = INGREDIENTS.read(SETTINGS, records(*rows))
    assert "olives" not in design.kitchen.items
    assert len(problems) == sum("olives" in entry.text.lower() for entry in SETTINGS.bank)


def test_thresholds_must_rise():
    with pytest.raises(InputError, match=r"higher.*L1.*25.*L2.*20"):
        changed(levels__L1__ends_at=25)
