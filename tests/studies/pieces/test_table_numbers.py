"""A number in a table's row, as a setting."""

import pytest

import workbench as wb
from tests.ui.studies.test_sections import Page, submit, text
from workbench.design.designs import Design
from workbench.design.table_numbers import number_columns
from workbench.engine.editing.rows import RowFinder, row_keys
from workbench.engine.errors import InputError
from workbench.engine.registry import game_named, game_names
from workbench.studies.ranges import read_ranges

SCORE = "random_score"


def paths(game, name):
    return [varied.setting.path for varied in read_ranges(game_named(game)(Design()[game]), name, None)]


def test_a_row_is_named_by_its_id_or_its_name():
    card = Design()["testimony"].deck[1]
    for name in (f"{card.id}.power", f"deck.{card.name}.power", f"testimony.deck.{card.name.upper()}.Power"):
        assert paths("testimony", name) == [f"testimony.deck.{card.id}.power"]
    assert paths("riddles", "oven.seconds") == ["riddles.kitchen.equipment.oven.seconds"]
    assert len(paths("riddles", "bank.*.bonus")) == len(Design()["riddles"].bank)


def test_power_sets_both_ends_of_a_cards_range():
    design = wb.load()
    for given, ends in ((30, [30, 30]), ("2-4", [2, 4]), ("7", [7, 7])):
        design["testimony.deck.snore.power"] = given
        assert [design[f"testimony.deck.snore.{end}_power"] for end in ("min", "max")] == ends
        assert str(design["testimony.deck.snore.power"]) == str(given)
    with pytest.raises(InputError, match='Did you mean "snore"'):
        design["testimony.deck.snor.power"] = 3


@pytest.mark.parametrize(
    ("game", "name", "said"),
    [
        ("testimony", "snor.power", 'row "snor". Did you mean "snore"'),
        ("testimony", "deck.snore.powr", 'column "powr". Did you mean "power"'),
        ("testimony", "snor.powr", 'Did you mean "snore.power"'),
        ("testimony", "snore.trust", '"trust" is not a number. Choose from: power'),
        ("testimony", "snore", "such as testimony.deck.snore.power"),
        ("testimony", "power", "Name a row and a column"),
        ("riddles", "ovn.level", 'Did you mean "oven"'),
        ("riddles", "L9.seconds", 'Unknown setting "L9.seconds". Did you mean "L'),
    ],
)
def test_a_near_miss_names_the_nearest(game, name, said):
    with pytest.raises(InputError, match=said):
        paths(game, name)


def test_every_row_has_a_key_that_finds_it():
    rows = [{"name": name} for name in ("Mr. Smith", "Rat", "rat!", "0", "", "Żmija", "*")]
    assert row_keys(rows) == ["mr_smith", "1", "2", "3", "4", "żmija", "6"]
    assert RowFinder(rows).place("MR SMITH") == 0
    with pytest.raises(InputError, match="Write 1 or 2"):
        RowFinder(rows).place("rat")


def test_every_number_on_offer_is_read_and_written_by_its_path():
    design = Design()
    for game in game_names():
        for column in number_columns(game_named(game), design[game]):
            assert all(design.value(it.path) == it.value for it in column.settings[::20])
            assert design.edited({column.settings[0].path: column.settings[0].value}) == design


def test_a_number_is_swept_ranked_and_tuned(market):
    design = market()
    design["it.held"] = 30
    swept = design.sweep("it", "Ware 3.worth=0,1,2", SCORE, count=20)
    low, *others = (point.estimate.value for point in swept.points)
    assert [value - low for value in others] == pytest.approx([1, 2])
    ranked = design.rank("it", SCORE, ["eel.worth=0..5", "ware_3.fee"], count=40)
    assert [(it.setting.path, it.text) for it in ranked.clear] == [
        ("it.wares.ware_3.fee", "empty → 20"),
        ("it.wares.eel.worth", "0 → 5"),
    ]
    tuned = design.autotune("it", f"{SCORE}=7..8", ["ware_3.worth=0..10", "ware_4.fee"], trials=30, count=100)
    assert (tuned.reached, list(tuned.edits)) == (True, ["it.wares.ware_3.worth"])
    filled = design.autotune("it", f"{SCORE}=-2..-1", ["ware_4.fee"], trials=30, count=100)
    assert filled.edits == {"it.wares.ware_4.fee": 4}


def test_a_picker_lists_rows_only_once_their_column_is_chosen(market):
    design = market()
    page = Page(game_named("it"), design._workspace)
    page.scope.param.update(options={}, count=20)
    section = page.open("Sweep")
    assert "Wares › Worth" in text(section.form)
    assert "Eel" not in text(section.form)
    submit(
        section, metric=SCORE, setting_0="it.wares.*.worth", row_0="it.wares.eel.worth", low_0="0", high_0="4"
    )
    assert "Wares › Eel › Worth" in section.card.question
    section.card.pick(section.card.plot.marks[-1])
    assert design["it.wares.eel.worth"] == 4
    assert "have changed" not in text(section.answer)
    design["it.wares"] = [{"name": "Cod"}]
    assert "have changed" in text(section.answer)

    section = page.open("What matters")
    section.form.act("run", metric=SCORE, among="it.wares.*.worth")
    assert "The strongest is Wares › Cod › Worth" in text(section.form)
