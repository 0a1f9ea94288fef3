import base64
import re

import pytest

from tests.ui.content.benches import bench_for, in_another_tab, reloaded
from workbench.design.designs import Design
from workbench.design.tables import open_table, write_table
from workbench.engine.registry import game_named, game_names
from workbench.games.riddles.game import BANK
from workbench.games.riddles.screens.desks import WritingDesk
from workbench.ui.content.sheet_editor import SheetEditor
from workbench.ui.game_tabs import CONTENT, GameTabs


@pytest.fixture
def bench():
    return bench_for("riddles")


@pytest.fixture
def editor(bench):
    return SheetEditor(bench, BANK)


def enter(editor, place, column, text, action="edit"):
    editor.surface.act(action, text, row=str(editor.rows.shown[place]), column=column)


def upload(editor, name, data):
    editor.importer.surface.act("upload", name=name, base64=base64.b64encode(data).decode())


def shown(editor, column):
    return [editor.rows.cells[key][column] for key in editor.rows.shown]


def errors(editor):
    return [problem for problem in editor.problems if problem.severity == "error"]


@pytest.mark.parametrize(
    ("game", "sheet"), [(game, sheet) for game in game_names() for sheet in game_named(game).sheets]
)
def test_every_shipped_table_opens_clean_and_changes_nothing(game, sheet):
    bench = bench_for(game)
    editor = SheetEditor(bench, sheet)
    assert (errors(editor), bench.workspace.next_undo, bench.workspace.drafts) == ([], None, {})
    assert "in the design" in editor.surface.html


def test_typing_is_checked_and_a_finished_cell_is_one_undo_step(bench, editor):
    enter(editor, 0, "text", "4 eg", "type")
    assert [error.line for error in errors(editor)] == [editor.rows.shown[0]]
    enter(editor, 0, "text", "4 egg", "type")
    assert (errors(editor), bench.workspace.next_undo) == ([], None)
    enter(editor, 0, "text", "4 egg")
    assert bench.settings.bank[0].text == "4 egg"
    bench.workspace.undo()
    assert shown(editor, "text")[0] == Design()["riddles"].bank[0].text
    bench.workspace.redo()
    assert shown(editor, "text")[0] == "4 egg"


def test_after_sorting_the_edited_row_is_the_one_that_changes(bench, editor):
    files = []
    editor.surface.download = lambda name, data: files.append((data, name))
    editor.surface.act("sort", "id")
    editor.surface.act("sort", "id")
    before, last = BANK.write(bench.settings), shown(editor, "id")[0]
    enter(editor, 0, "bonus", "2,5")
    editor.surface.act("export", "xlsx")
    assert last != before[0]["id"]
    assert [record.cells for record in open_table(*files[0], BANK).records] == [
        row | {"bonus": "2.5"} if row["id"] == last else row for row in before
    ]


def test_a_draft_with_errors_survives_a_reload_and_leaves_the_design_alone(bench, editor):
    enter(editor, 3, "text", "2 tomatto")
    assert bench.workspace.design == Design()
    again = SheetEditor(reloaded(bench), BANK)
    assert shown(again, "text") == ["2 tomatto"]
    again.surface.act("discard")
    assert (errors(again), again.is_draft) == ([], False)


def test_imported_rows_wait_for_their_errors_to_be_mended_here_or_elsewhere(bench, editor):
    upload(editor, "a.csv", b"id;level;text\na;1;4 egg\nb;1;2 tomatto\nc;1;2 basil\n")
    editor.importer.surface.act("append")
    assert shown(editor, "id") == ["b", "c"]
    enter(editor, 0, "text", "5 tomato")
    assert bench.workspace.design == Design()
    editor.set_shown(False)
    basil = {"id": "basil", "name": "basil", "level": 1}
    bench.workspace.edit({"riddles.kitchen.ingredients": (*bench.settings.kitchen.ingredients, basil)})
    assert [riddle.id for riddle in bench.settings.bank[-3:]] == ["a", "b", "c"]
    assert bench.workspace.drafts == {}


def offered(editor):
    return re.search(r'btn primary" data-act="(\w+)', editor.importer.surface.html)[1]


@pytest.mark.parametrize(
    ("game", "sheet"), [(game, sheet) for game in game_names() for sheet in game_named(game).sheets]
)
def test_an_exported_table_is_offered_as_a_replacement_and_one_of_its_rows_as_an_update(game, sheet):
    bench = bench_for(game)
    editor, rows = SheetEditor(bench, sheet), sheet.write(bench.settings)
    upload(editor, "a.csv", write_table(rows[1:], sheet, "csv"))
    assert offered(editor) == "replace"
    assert "Replacing deletes <b>1 row</b>" in editor.importer.surface.html
    upload(editor, "a.csv", write_table(rows[-1:], sheet, "csv"))
    assert offered(editor) == "update"
    editor.importer.surface.act("update")
    assert (editor.is_draft, sheet.write(bench.settings)) == (False, rows)


def test_an_update_puts_known_rows_in_their_places_and_adds_the_others(bench, editor):
    before = bench.settings.bank
    upload(editor, "a.csv", b"id,level,text\nfresh,1,4 egg\n")
    assert offered(editor) == "append"
    upload(editor, "a.csv", f"id,level,text\nfresh,1,4 egg\n{before[1].id},1,5 meat\n".encode())
    editor.importer.surface.act(offered(editor))
    first, edited, *others, new = bench.settings.bank
    assert (first, edited.text, tuple(others), new.id) == (before[0], "5 meat", before[2:], "fresh")


def test_a_row_with_no_id_updates_the_row_of_its_name_and_keeps_that_id():
    bench = bench_for("testimony")
    editor, deck = SheetEditor(bench, game_named("testimony").sheets[0]), bench.settings.deck
    upload(editor, "a.csv", f"name,power,proves\n{deck[0].name},3,IDENTITY\n".encode())
    editor.importer.surface.act(offered(editor))
    card, *others = bench.settings.deck
    assert (card.id, card.min_power, tuple(others)) == (deck[0].id, 3, deck[1:])


def test_a_file_that_lacks_columns_is_offered_as_an_update_which_keeps_them():
    bench = bench_for("testimony")
    editor, deck = SheetEditor(bench, game_named("testimony").sheets[0]), bench.settings.deck
    lines = [f"{card.id},Card {place},{card.min_power},IDENTITY" for place, card in enumerate(deck)]
    upload(editor, "a.csv", "\n".join(["id,name,power,proves", *lines]).encode())
    before = [row["flavor"] for row in editor.rows.cells.values()]
    editor.importer.surface.act(offered(editor))
    assert [row["flavor"] for row in editor.rows.cells.values()] == before != [""] * len(deck)
    assert next(iter(editor.rows.cells.values()))["name"] == "Card 0"


def test_mending_the_last_problem_brings_the_other_rows_back(editor):
    upload(editor, "a.csv", b"id,level,text\na,1,4 egg\nb,1,2 eggs\nc,1,two egg\n")
    editor.importer.surface.act("replace")
    enter(editor, 0, "text", "3 egg")
    assert shown(editor, "id") == ["b", "c"]
    enter(editor, 1, "text", "2 egg")
    assert shown(editor, "id") == ["a", "b", "c"]


def test_a_file_that_cannot_be_read_whole_changes_nothing(editor):
    upload(editor, "<b>a.csv", b"id,text,level\na,1 egg, 1 meat,1\nb,2 tomatto,1\n")
    editor.importer.surface.act("replace")
    assert not editor.is_draft
    for part in ("&lt;b&gt;a.csv", "line 2: This row has more cells", "line 3, column text"):
        assert part in editor.importer.surface.html


def test_a_draft_replaces_a_newer_row_only_when_asked(bench, editor):
    enter(editor, 0, "text", "4 eg")
    bench.workspace.edit({"riddles.bank.0.text": "5 meat"})
    enter(editor, 0, "text", "4 egg")
    assert bench.settings.bank[0].text == "5 meat"
    assert "has changed since" in editor.surface.html
    editor.surface.act("overwrite")
    assert bench.settings.bank[0].text == "4 egg"


def test_a_draft_and_a_riddle_added_at_the_desk_are_both_kept(bench, editor):
    enter(editor, 0, "text", "4 eg")
    bench = reloaded(bench)
    WritingDesk(bench).surface.act("add", text="5 meat", level="1")
    editor = SheetEditor(bench, BANK)
    enter(editor, editor.rows.shown.index(min(editor.rows.cells)), "text", "4 egg")
    assert (bench.settings.bank[0].text, bench.settings.bank[-1].text) == ("4 egg", "5 meat")


def test_another_tab_shows_a_draft_and_never_drops_it(bench, editor):
    other = SheetEditor(in_another_tab(bench), BANK)
    enter(editor, 0, "text", "4 eg")
    bench.workspace.edit({"riddles.bank.9.bonus": 7})
    enter(other, 1, "text", "5 meat")
    assert shown(editor, "text")[:2] == shown(other, "text")[:2] == ["4 eg", "5 meat"]
    enter(editor, 0, "text", "4 egg")
    assert [entry.text for entry in bench.settings.bank[:2]] == ["4 egg", "5 meat"]
    assert bench.settings.bank[9].bonus == 7
    assert not bench.workspace.drafts


def test_a_draft_that_another_table_mends_is_applied_unopened(bench, editor):
    enter(editor, 0, "text", "4 kale")
    workspace = reloaded(bench).workspace
    GameTabs(bench.game, workspace, bench.tasks, None, str).tabs.choose(CONTENT)
    kitchen = workspace.design["riddles"].kitchen
    kale = {"id": "kale", "name": "kale", "level": 1}
    workspace.edit({"riddles.kitchen.ingredients": [*kitchen.ingredients, kale]})
    assert workspace.design["riddles"].bank[0].text == "4 kale"


@pytest.mark.parametrize(
    ("game", "table", "new"),
    [("casefiles", "rooms", "lobby"), ("testimony", "counters", "spy"), ("testimony", "scenarios", "feast")],
)
def test_a_new_id_carries_over_to_all_that_named_the_old_one(game, table, new):
    bench = bench_for(game)
    editor = SheetEditor(bench, next(sheet for sheet in bench.game.sheets if sheet.name == table))
    before = bench.settings
    old = shown(editor, "id")[1]
    enter(editor, 1, "id", new)
    assert not editor.is_draft
    assert not [problem for problem in editor.problems if old in problem.message]
    assert bench.settings.model_dump_json().count(new) > before.model_dump_json().count(new) + 1
    enter(editor, 1, "id", old)
    assert bench.settings == before


def test_rows_are_added_pasted_deleted_and_put_back(bench, editor):
    before = bench.settings.bank
    editor.surface.act("add")
    enter(editor, -1, "id", "007\t4 egg\t1\r\nno\t5 meat\tL2", "paste")
    assert [(riddle.id, riddle.level) for riddle in bench.settings.bank[len(before) :]] == [
        ("007", 1),
        ("no", 2),
    ]
    editor.surface.act("delete", str(editor.rows.shown[1]))
    assert bench.settings.bank[1] == before[2]
    editor.surface.act("put_back")
    assert bench.settings.bank[:-2] == before


def test_a_hidden_editor_catches_up_when_shown(bench, editor):
    editor.set_shown(False)
    bench.workspace.edit({"riddles.bank.0.text": "4 egg"})
    editor.set_shown(True)
    assert shown(editor, "text")[0] == "4 egg"
