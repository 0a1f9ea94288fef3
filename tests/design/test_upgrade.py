"""The upgrade step, shown by treating settings of today as if they had come later."""

import json

import pytest

from workbench.design import loading
from workbench.design.bundles import read_bundle, write_bundle
from workbench.design.designs import Design, first_release_design, read_held
from workbench.design.loading import first_release
from workbench.engine.editing.rosters import reached
from workbench.engine.errors import InputError
from workbench.engine.registry import game_names
from workbench.engine.settings import digest_of

NORMAL = "testimony.difficulties.normal"


@pytest.fixture
def lacking(monkeypatch):
    """The first release's design as data, with no `shortest_win`, which the upgrade now fills in."""
    design = first_release_design()
    later = {game: dict(loading.later_settings(game)) for game in game_names()}
    later["testimony"]["difficulties", "*", "shortest_win"] = "1"
    monkeypatch.setattr(loading, "later_settings", later.get)
    data = json.loads(write_bundle(design))
    for difficulty in data["testimony"]["difficulties"].values():
        del difficulty["shortest_win"]
    loading.settings_id.cache_clear()
    yield data
    loading.settings_id.cache_clear()


def uploaded(data):
    return read_bundle(json.dumps(data).encode(), "design.json")


def test_every_reader_fills_in_what_a_design_lacks(lacking):
    whole = first_release_design()
    file = write_bundle(whole).replace(b'"shortest_win": 1,', b"")
    assert (
        uploaded(lacking)
        == Design({game: read_held(game, lacking[game]) for game in game_names()})
        == read_bundle(file, "design.json")
        == whole
    )
    assert whole.edited({NORMAL: lacking["testimony"]["difficulties"]["normal"]}) == whole


def test_a_value_that_the_design_states_is_kept(lacking):
    lacking["testimony"]["difficulties"]["normal"]["shortest_win"] = 2
    assert uploaded(lacking).value(f"{NORMAL}.shortest_win") == 2


def test_only_a_later_setting_in_use_changes_the_id(lacking, monkeypatch):
    hashed = []
    monkeypatch.setattr(loading, "digest_of", lambda text: hashed.append(text) or digest_of(text))
    design = uploaded(lacking)
    changed = design.edited({f"{NORMAL}.shortest_win": 2})
    assert loading.settings_id("testimony", design["testimony"]) != loading.settings_id(
        "testimony", changed["testimony"]
    )
    assert [text.count("shortest_win") for text in hashed] == [0, 1]
    assert [loading.uses_later_settings("testimony", each["testimony"]) for each in (design, changed)] == [
        False,
        True,
    ]


def test_a_damaged_group_is_still_named(lacking):
    lacking["testimony"]["difficulties"]["normal"] = "text"
    with pytest.raises(InputError, match=NORMAL):
        uploaded(lacking)


@pytest.mark.parametrize("game", game_names())
def test_every_later_setting_has_a_place_in_the_first_releases_design(game):
    settings = first_release(game)
    assert [path for path in loading.later_settings(game) if not any(reached(settings, path))] == []
    assert not loading.uses_later_settings(game, settings)
