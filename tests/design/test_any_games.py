"""A design and what was stored with it do not depend on which games are there."""

import json
from textwrap import dedent

import pytest

import workbench as wb
from workbench.design.bundles import read_bundle, write_bundle
from workbench.design.designs import Design, load_design
from workbench.engine import registry
from workbench.store.database import Database
from workbench.store.designs import DesignStore, write_design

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
