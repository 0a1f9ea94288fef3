"""Whatever is typed wrongly, a page names it in its own words and marks the row that is at fault."""

import html
import re
import shutil

import pytest

from tests.ui.content.benches import bench_for
from workbench.design.designs import Design
from workbench.design.tunable import inherited_settings, tunables
from workbench.engine.editing.rosters import rosters
from workbench.engine.errors import InputError
from workbench.engine.paths import EXAMPLES
from workbench.engine.registry import game_named, load_games
from workbench.games.casefiles.screens.desks import HouseholdDesk
from workbench.ui.content.rosters import RosterDesk
from workbench.ui.content.sheet_editor import SheetEditor
from workbench.ui.content.yaml_editor import YamlEditor
from workbench.ui.kit.setting_names import in_words

SPACED = "very hard: 2"
PYDANTIC = r"(Input|String|Value|Tuple|List) should|Value error|valid (integer|number|string)|or equal to"
RAW = re.compile(rf"{PYDANTIC}|[a-z]{{2}}\.[a-z0-9]|› \d+\b[”›]|on line \d")


@pytest.fixture(params=["riddles", "casefiles", "testimony", "delve"])
def game(request, tmp_path):
    (tmp_path / "games").mkdir()
    shutil.copy(EXAMPLES / "games" / "delve.py", tmp_path / "games")
    load_games(tmp_path)
    return request.param


def notes(page):
    """The text of each problem on a page."""
    found = re.findall(
        r'<p class="(?:is-error|is-warning|note bad|note warn)"[^>]*>(.*?)</p>', page.surface.html
    )
    return [html.unescape(re.sub("<[^>]+>", "", note)) for note in found]


def marked(editor):
    """The cells that the page marks, by row number and column."""
    found = re.findall(r'aria-label="(\w+), row (\d+)" data-input="" aria-invalid', editor.surface.html)
    return {(int(row), column) for column, row in found}


def editor_for(game, name):
    return SheetEditor(bench_for(game), next(it for it in game_named(game).sheets if it.name == name))


def enter(editor, number, column, text):
    editor.surface.act("type", text, row=str(list(editor.rows.cells)[number - 1]), column=column)


def number_of(editor, name):
    return [cells["id"] for cells in editor.rows.cells.values()].index(name) + 1


def delete(editor, number):
    editor.surface.act("delete", str(list(editor.rows.cells)[number - 1]))


def test_every_setting_is_refused_under_its_label_and_its_path(game):
    design = Design()
    for field in rosters(type(design[game])):
        design = design.edited(
            {f"{game}.{field}.{SPACED}.copy_of": next(iter(design.value(f"{game}.{field}")))}
        )
    for setting in (*tunables(game, design[game]), *inherited_settings(game, design[game])):
        assert in_words(f"Lower {setting.path}.") == f"Lower “{setting.full_label}”."
        out_of_range = (setting.bounds[0] - 1, setting.bounds[1] + 1) if setting.is_numeric else ()
        blank = () if setting.overrides or setting.kind == "text" else ("",)
        for value in ("many", "x" * 700, [1], *blank, *out_of_range):
            with pytest.raises(InputError) as refusal:
                design.edited({setting.path: value})
            assert str(refusal.value).startswith(f"{setting.path}: ")
            for said in (in_words(refusal.value), in_words(str(refusal.value))):
                assert said.startswith(f"“{setting.full_label}”: ")
                assert not RAW.search(said.partition("”")[2])


def test_a_bad_cell_in_any_column_marks_its_own_row(game, monkeypatch):
    monkeypatch.setattr("workbench.ui.content.rows.ROWS_A_PAGE", 10)  # Drawing more shows nothing new.
    for sheet in game_named(game).sheets:
        editor, refused = SheetEditor(bench_for(game), sheet), set()
        if sheet.name in ("bank", "deck"):  # The rest of a long table would only be judged again and again.
            editor.rows.cells = dict(list(editor.rows.cells.items())[:10])
            editor.rows.arrange()
        for column, good in dict(editor.rows.cells[2]).items():
            for text in ("", "x" * 700, "{no} such!", "-99999"):
                enter(editor, 2, column, text)
                assert not [note for note in notes(editor) if RAW.search(note)]
                rows = {problem.line for problem in editor.problems if problem.severity == "error"}
                # A valid change may leave another row without something that it uses.
                assert rows <= {2, None} or all(good in note for note in notes(editor)), notes(editor)
                refused |= {column} if (2, column) in marked(editor) else set()
            editor.rows.write(2, column, good)
        assert {column.name for column in sheet.columns if column.required} <= refused


def test_deleting_any_row_marks_only_rows_that_use_it(game):
    for sheet in game_named(game).sheets:
        editor = SheetEditor(bench_for(game), sheet)
        for number in range(1, min(len(editor.rows.cells), 6) + 1):
            name = next(
                filter(None, map(list(editor.rows.cells.values())[number - 1].get, ("id", "name", "line")))
            )
            delete(editor, number)
            assert not [note for note in notes(editor) if RAW.search(note) or "Did you mean" in note]
            for problem in (it for it in editor.problems if it.severity == "error" and it.line):
                uses = name in " ".join(editor.rows.cells[problem.line].values())
                assert uses or "door" in problem.message
            editor.surface.act("discard") if editor.is_draft else editor._bench.workspace.undo()


def test_removing_an_entry_in_use_names_its_uses_in_words(game):
    desk = RosterDesk(bench_for(game))
    for field in rosters(game_named(game).settings_type):
        for entry in Design().value(f"{game}.{field}"):
            desk.surface.act("remove", field=field, entry=entry)
            assert not [note for note in notes(desk) if RAW.search(note)]
            assert notes(desk) or entry not in desk._bench.workspace.design.value(f"{game}.{field}")


def test_deleting_pepper_marks_no_row_and_names_what_uses_it():
    editor = editor_for("riddles", "ingredients")
    delete(editor, number_of(editor, "pepper"))
    (note,) = notes(editor)
    assert '“Equipment › cutting board › Prepares” still uses "pepper"' in note
    assert 'class="wrong"' not in editor.surface.html


@pytest.mark.parametrize(
    ("game", "sheet", "column"),
    [
        ("riddles", "ingredients", "name"),
        ("casefiles", "people", "belonging"),
        ("casefiles", "rooms", "name"),
    ],
)
def test_two_rows_that_clash_are_both_marked(game, sheet, column):
    editor = editor_for(game, sheet)
    enter(editor, 2, column, editor.rows.cells[4][column])
    assert marked(editor) == {(2, column), (4, column)}


def test_a_repeated_id_cites_the_row_by_the_number_that_the_page_shows():
    editor = editor_for("testimony", "deck")
    delete(editor, 1)
    enter(editor, 5, "id", editor.rows.cells[3]["id"])
    assert marked(editor) == {(5, "id")}
    assert any("already used on row 2." in note for note in notes(editor))


def test_a_room_with_no_door_is_the_one_marked():
    editor = editor_for("casefiles", "rooms")
    first = editor.rows.cells[1]["id"]
    for key, cells in editor.rows.cells.items():
        editor.rows.write(
            key,
            "doors_to",
            ", ".join(
                set(cells["doors_to"].split(", ")) - {first} if key < 9 else cells["doors_to"].split(", ")
            ),
        )
    enter(editor, 1, "doors_to", "")
    assert 1 in {problem.line for problem in editor.problems}


def test_a_household_goes_by_its_name():
    bench = bench_for("casefiles")
    desk, house = HouseholdDesk(bench), bench.settings.households[0]
    desk.surface.act("door", "no-door")
    assert notes(desk)[0].startswith(f"“Households › {house.name}”: ")
    desk.surface.act("rename", " ")
    assert notes(desk) == [f"“Households › {house.id} › Name”: This is empty. Fill it in."]


def test_a_warning_in_the_files_is_on_its_own_tables_line():
    bench = bench_for("testimony")
    bench.workspace.edit({"testimony.counters.0.targets": []})
    (problem,) = YamlEditor(bench).problems
    assert problem.file == "testimony/counters.yaml"


def test_an_appended_row_cites_the_designs_row(cli, tmp_path):
    cli("init", tmp_path)
    (tmp_path / "more.csv").write_text(f"id,power\n{Design()['testimony'].deck[2].id},5\n")
    done = cli("import", "deck", tmp_path / "more.csv", "--append", "--design", tmp_path)
    assert "line 2, column id" in done.err
    assert "row 3 of the design" in done.err
