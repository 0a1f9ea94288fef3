import pytest

from tests.ui.content.benches import bench_for
from workbench.ui.web.game_page import GamePage


@pytest.mark.parametrize(
    ("game", "title", "field", "entry"),
    [
        ("testimony", "Difficulties and bots", "difficulties", "normal"),
        ("testimony", "Difficulties and bots", "bots", "novice"),
        ("casefiles", "Difficulties", "difficulties", "medium"),
        ("riddles", "Levels and cooks", "cooks", "novice"),
    ],
)
def test_an_entry_is_duplicated_renamed_and_removed_while_tune_shows_it(make_site, game, title, field, entry):
    page = GamePage(make_site(), game, "f" * 32, {"tab": ["tune"], "samples": ["2"]})
    desk = page.tabs.tabs.choose("Content").choose(title).surface
    desk.act("copy", field=field, entry=entry, name="twin")
    desk.act("rename", field=field, entry=entry, name="old")
    assert {"old", "twin"} <= set(page.workspace.design.value(f"{game}.{field}"))
    desk.act("copy", field=field, entry="old", name="a.b")
    assert "cannot name" in desk.html
    desk.act("remove", field=field, entry="old", heir="twin")
    assert {"old", entry}.isdisjoint(page.workspace.design.value(f"{game}.{field}"))
    assert 'data-state="complete"' in page.tabs.tabs.choose("Tune").toolbar.html
    assert 'role="alert"' not in page.tabs.tabs.choose("Play").toolbar.html


def test_a_difficulty_takes_a_rule_of_its_own_and_gives_it_back(make_site):
    page, path = (
        GamePage(make_site(), "testimony", "f" * 32, {}),
        "testimony.difficulties.hard.rules.scrutiny_cap",
    )
    desk = page.tabs.tabs.choose("Content").choose("Difficulties and bots").surface
    desk._handle_msg({"action": "override", "value": "", "fields": {"rule": [path], "value": ["3"]}})
    assert page.workspace.design["testimony"].at("hard").rules.scrutiny_cap == 3
    desk.act("share", path)
    assert not page.workspace.changes


@pytest.mark.parametrize(
    ("operation", "value", "gist"),
    [("rename", "usual", "Usual: added"), ("remove", "easy", "Normal: removed")],
)
def test_undo_names_the_difficulty_and_not_what_followed_it(operation, value, gist):
    step = bench_for("testimony").workspace.edit({f"testimony.difficulties.normal.{operation}": value})
    assert step.gist == gist
