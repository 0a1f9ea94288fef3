"""A design and what was stored with it do not depend on which games are there."""

import json
from textwrap import dedent

import pytest

import workbench as wb
from tests.ui.content.benches import bench_for
from workbench.design.bundles import read_bundle, write_bundle
from workbench.design.designs import Design, load_design
from workbench.design.tables import FORMATS, imported, open_table, sheet_named, write_table
from workbench.engine import registry
from workbench.engine.errors import InputError
from workbench.store.database import Database
from workbench.store.designs import DesignStore, write_design
from workbench.ui.content.yaml_editor import YamlEditor
from workbench.ui.workspace import Workspace

CLIMB = dedent("""
    from typing import NamedTuple
    import workbench as wb

    class Wall(NamedTuple):
        height: int = 0
        tries: int = 0

    class Climb(wb.Game):
        top: int = wb.setting(6, 1, 50, "The height to reach")
        tries: int = wb.setting(4, 1, 20, "The moves allowed")
        reach: int = wb.setting(3, 1, 9, "The longest step")
        difficulties = {"easy": {"tries": 6, "reach": 4}, "normal": {}}

        def deal(self, rng):
            return Wall()

        def legal(self, state):
            return ["step", "leap"]

        def play(self, state, move, rng):
            gain = 1 if move == "step" else rng.randint(-1, self.reach)
            return Wall(state.height + gain, state.tries + 1)

        def result(self, state):
            return wb.won() if state.height >= self.top else wb.lost() if state.tries == self.tries else None
""")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "design/games").mkdir(parents=True)
    (tmp_path / "design/games/climb.py").write_text(CLIMB)
    return tmp_path / "design"


def rewritten(folder, old, new):
    (folder / "games/climb.py").write_text(CLIMB.replace(old, new))
    return load_design(folder)


@pytest.fixture
def stored(tmp_path):
    """Gives a design back as a later server reads it."""
    database = Database(tmp_path / "data")

    def through(design):
        with database.transaction() as connection:
            key = write_design(connection, design)
        return lambda: DesignStore(database).get(key)

    yield through
    database.close()


def test_a_new_game_changes_no_id(folder):
    before = Design().edited({"riddles.bonus.head_start": 1}).digest
    design = load_design(folder, ["riddles.bonus.head_start=1", "climb.top=6"])
    assert "climb" in registry.game_names()
    assert design.digest == before != design.edited({"climb.top": 7}).digest


def test_a_missing_games_settings_outlast_the_store_an_edit_and_a_file(folder, stored):
    design = load_design(folder, ["climb.top=9"])
    key, read = design.digest, stored(design)
    registry.forget_games()
    assert read().digest == key
    edited = read_bundle(write_bundle(read().edited({"riddles.bonus.head_start": 1})), "design.json")
    assert json.loads(write_bundle(edited))["climb"] == {"top": 9}
    key, read = edited.digest, stored(edited)
    load_design(folder)
    assert (read().digest, read().value("climb.top")) == (key, 9)


def test_a_stored_design_keeps_its_id_without_one_of_the_first_games(stored, monkeypatch):
    design = Design().edited({"testimony.rules.contested_percent": 40})
    key, read = design.digest, stored(design)
    with monkeypatch.context() as patch:
        others = {name: point for name, point in registry._installed().items() if name != "testimony"}
        patch.setattr(registry, "_installed", lambda: others)
        assert read().digest == key
        edited = read().edited({"riddles.bonus.head_start": 1})
        key, read = edited.digest, stored(edited)
    assert (read().digest, read().value("testimony.rules.contested_percent")) == (key, 40)


def test_only_changed_values_are_saved_and_the_rest_follow_the_file(folder):
    design = wb.load(folder)
    design["climb.top"] = 9
    design.save()
    assert (folder / "content/climb/settings.yaml").read_text().splitlines()[1:] == ["version: 1", "top: 9"]
    assert [path.name for path in (folder / "content").glob("[!.]*")] == ["climb"]
    again = rewritten(folder, "wb.setting(3, 1, 9", "wb.setting(5, 1, 9")
    assert (again.value("climb.top"), again.value("climb.difficulties.normal.reach")) == (9, 5)


def test_a_value_that_no_longer_fits_is_named_and_comes_back_with_the_file(folder):
    design = load_design(folder, ["climb.top=40", "climb.difficulties.easy.tries=19"])
    key = design.digest
    rewritten(folder, "6, 1, 50", "6, 1, 30")
    assert (design.value("climb.top"), design.value("climb.difficulties.easy.tries")) == (6, 19)
    assert "climb.top" in design.left_out("climb")[0]
    rewritten(folder, "", "")
    assert (design.digest, design.value("climb.top"), design.left_out("climb")) == (key, 40, ())


def test_a_difficulty_keeps_its_edits_when_the_file_gives_it_another_setting(folder):
    design = load_design(folder, ["climb.difficulties.easy.tries=19"])
    rewritten(folder, '"reach": 4}', '"reach": 4, "top": 2}')
    assert dict(design.value("climb.difficulties.easy")) == {"tries": 19, "reach": 4, "top": 2}
    assert design.left_out("climb") == ()


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [("def legal(self, state):", "def legal(self, state)", "climb.py, line 18"), ("top", "goal", "line 3")],
)
def test_a_broken_game_harms_no_other_and_keeps_its_saved_values(folder, old, new, named):
    design = wb.load(folder)
    design["climb.top"] = 9
    design.save()
    saved = (folder / "content/climb/settings.yaml").read_text()
    rewritten(folder, old, new)
    assert named in registry.broken_games()["climb"]
    design["riddles.bonus.head_start"] = 1
    design.save()
    assert (folder / "content/climb/settings.yaml").read_text() == saved
    mended = rewritten(folder, "", "")
    assert (mended.value("climb.top"), mended.value("riddles.bonus.head_start")) == (9, 1)
    assert design["climb.top"] == 9


BREAK = ("def legal(self, state):", "def legal(self, state)")
NARROW = ("6, 1, 50", "6, 1, 30")
OTHER = "riddles.bonus.head_start"


@pytest.mark.parametrize("change", [BREAK, NARROW, ("6, 1, 50", "40, 1, 50")])
@pytest.mark.parametrize("is_saved", [False, True])
def test_an_edit_outlasts_other_work_while_the_file_is_different(folder, change, is_saved):
    design = wb.load(folder)
    design["climb.top"] = 40
    rewritten(folder, *change)
    design[OTHER] = 1
    if change != BREAK:
        design["climb.difficulties.easy.tries"] = 19
    if is_saved:
        wb.load(folder).save()
        design.save()
    rewritten(folder, "", "")
    assert design["climb.top"] == 40
    design.save()
    assert (wb.load(folder)["climb.top"], wb.load(folder)[OTHER]) == (40, 1)


@pytest.mark.parametrize("change", [BREAK, NARROW])
def test_undo_takes_back_its_edit_alone_while_the_file_is_different(folder, change):
    workspace = Workspace(load_design(folder))
    step = workspace.edit({"climb.top": 40})
    workspace.edit({"climb.bots.planner.budget": 7})
    rewritten(folder, *change)
    workspace.undo(step)
    rewritten(folder, "", "")
    assert [change.path for change in workspace.changes] == ["climb.bots.planner.budget"]


def test_a_return_to_the_default_is_still_to_save_after_a_save_while_the_game_was_broken(folder):
    design = wb.load(folder)
    design["climb.top"] = 9
    design.save()
    design["climb.top"] = 6
    rewritten(folder, *BREAK)
    design.save()
    assert list(design.changes().path) == ["climb.values not in use"]
    rewritten(folder, "", "")
    design.save()
    assert wb.load(folder)["climb.top"] == 6


def test_reset_drops_a_value_that_no_longer_fits(folder):
    workspace = Workspace(load_design(folder))
    workspace.edit({"climb.top": 40})
    rewritten(folder, *NARROW)
    workspace.reset()
    assert workspace.design.left_out("climb") == ()


def test_a_tab_on_a_game_that_broke_does_not_stop_edits_in_another(folder):
    one = Workspace(load_design(folder))
    other = Workspace(one.saved, work=one.work)
    other.watch("climb", pytest.fail)
    rewritten(folder, *BREAK)
    one.edit({OTHER: 1})
    assert other.design.value(OTHER) == 1


@pytest.mark.parametrize("is_saved", [False, True])
def test_difficulties_follow_the_file_in_all_that_was_not_edited(folder, is_saved):
    design = wb.load(folder)
    design["climb.difficulties.easy.tries"] = 19
    if is_saved:
        design.save()
    rewritten(folder, '"reach": 4}, "normal": {}', '"reach": 5}, "hard": {"tries": 2}')
    assert (wb.load(folder) if is_saved else design)["climb.difficulties"] == {
        "easy": {"tries": 19, "reach": 5},
        "hard": {"tries": 2, "reach": 3},
    }


def test_renamed_and_removed_difficulties_stay_so_in_a_folder_and_a_file(folder):
    design = wb.load(folder)
    design.update({"climb.difficulties.easy.rename": "gentle", "climb.difficulties.normal.remove": "yes"})
    for place in (folder, folder / "design.json"):
        design.save(place)
        assert wb.load(place)["climb.difficulties"] == {"gentle": {"tries": 6, "reach": 4}}


@pytest.mark.parametrize("change", [("", ""), BREAK, ("top", "goal")])
def test_a_new_folder_gets_the_games_and_their_saved_values(folder, tmp_path, change):
    design = wb.load(folder)
    design["climb.top"] = 9
    design.save()
    rewritten(folder, *change)
    wb.load(folder).save(tmp_path / "copy")
    assert (tmp_path / "copy/games/climb.py").read_text() == CLIMB.replace(*change)
    assert rewritten(tmp_path / "copy", "", "").value("climb.top") == 9


HOLDS = dedent("""
    class Hold(NamedTuple):
        name: str
        gains: tuple[int, ...]
        note: str
        rest: int | None
        is_loose: bool = False

    class Climb(wb.Game):
        holds: tuple[Hold, ...] = wb.table([Hold("jug", (1, 2), "", None), Hold("rim", (), "Thin", 2, True)])
""")


@pytest.mark.parametrize("format", FORMATS)
def test_a_declared_table_is_exported_imported_saved_and_merged(folder, format):
    settings = rewritten(folder, "class Climb(wb.Game):\n", HOLDS)["climb"]
    _, sheet = sheet_named("holds")
    rows = sheet.write(settings)
    rows[1]["rest"] = "5"
    table = open_table(write_table(rows, sheet, format), f"holds.{format}", sheet)
    changed, problems = imported(settings, table)
    assert problems == []
    mine, theirs = Workspace(load_design(folder)), wb.load(folder)
    mine.folder = folder
    mine.set_settings("climb", changed)
    theirs["climb.holds.0.note"] = "Big"
    theirs.save()
    wb.LiveDesign(mine).save()
    assert [tuple(row.values()) for row in wb.load(folder)["climb.holds"]] == [
        ("jug", [1, 2], "Big", None, False),
        ("rim", [], "Thin", 5, True),
    ]


def test_a_table_that_two_games_have_is_named_with_its_game(folder):
    (folder / "games/scale.py").write_text(CLIMB.replace("class Climb(wb.Game):\n", HOLDS))
    rewritten(folder, "class Climb(wb.Game):\n", HOLDS)
    assert sheet_named("scale.holds")[0] == "scale"
    with pytest.raises(InputError, match=r"climb\.holds or scale\.holds"):
        sheet_named("holds")


def test_a_games_own_settings_come_before_its_bots(folder):
    paths = list(wb.load(folder).settings("climb").index)
    assert (paths[0], paths[-1]) == ("climb.top", "climb.bots.planner.slip_percent")


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("holds", [], "Must have at least 1 item"),
        ("imports", [{"table": "holds", "theirs": "x" * 201}], "Must have at most 200 characters"),
    ],
)
def test_a_wrong_length_is_refused_in_plain_words(folder, path, value, words):
    with pytest.raises(InputError, match=rf"{words}[.,]"):
        rewritten(folder, "class Climb(wb.Game):\n", HOLDS).edited({f"climb.{path}": value})


def test_a_repeated_id_is_found_on_one_line_and_cited_by_its_line_in_the_files(folder):
    design = rewritten(folder, "class Climb(wb.Game):\n", HOLDS.replace("name: str", "id: str"))
    _, sheet = sheet_named("holds")
    twins = json.dumps([{"id": "jug", "gains": [1]}] * 2).encode()
    changed, problems = imported(design["climb"], open_table(twins, "holds.json", sheet))
    assert (changed, [problem.rule for problem in problems]) == (None, ["duplicate_id"])

    editor = YamlEditor(bench_for("climb", Workspace(design.edited({"climb.holds.1.id": "jug"}))))
    (problem,) = editor.problems
    lines = editor.editors[problem.file].value.splitlines()
    first, second = (number for number, line in enumerate(lines, 1) if "id: jug" in line)
    assert (problem.line, f"used on line {first}." in problem.message) == (second, True)
