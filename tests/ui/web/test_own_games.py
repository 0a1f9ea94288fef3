"""A designer's own games on a running server, while their files change."""

import html
import json
from urllib.parse import parse_qs

import pytest

import workbench as wb
from workbench.design.bundles import write_bundle
from workbench.design.designs import load_design
from workbench.engine.paths import EXAMPLES
from workbench.ui.kit.surface import Surface
from workbench.ui.web import frame
from workbench.ui.web.game_page import GamePage
from workbench.ui.web.pages import page_at

PIG = (EXAMPLES / "games/pig.py").read_text()


@pytest.fixture
def file(tmp_path):
    (tmp_path / "design/games").mkdir(parents=True)
    (tmp_path / "design/games/pig.py").write_text(PIG)
    return tmp_path / "design/games/pig.py"


@pytest.fixture
def site(make_site, file, monkeypatch):
    monkeypatch.setattr(frame, "visitor", lambda: "first")
    return make_site(folder=file.parents[1])


def shown(site, path):
    site.read_games()
    ((page, _),) = page_at(site, path)._render_items.values()
    return html.unescape("".join(each.html for each in page.select(Surface)))


def open_page(site, query="", visitor="first", game="pig"):
    site.read_games()
    return GamePage(site, game, visitor, parse_qs(query.lstrip("?")))


def address(page):
    page._show_address()
    return page.masthead.surface.address["query"]


def test_a_new_changed_or_removed_file_counts_from_the_next_page(site, file):
    file.with_name("hog_2.py").write_text(PIG)
    assert 'aria-label="Play Hog 2"' in shown(site, "/")
    assert 'href="hog_2?' in shown(site, "/pig")
    file.write_text(PIG.replace('"roll"', '"throw"'))
    assert 'data-value="throw"' in shown(site, "/pig")
    file.unlink()
    assert "Play Pig" not in shown(site, "/")
    assert 'Unknown game "pig"' in shown(site, "/pig")


@pytest.mark.parametrize(
    "last_lines",
    ["1 / 0", "    @classmethod\n    def pages(cls): 1 / 0"],
    ids=["on loading", "in its pages"],
)
def test_a_broken_game_gives_its_place_and_harms_no_other(site, make_site, file, last_lines):
    file.with_name("hog.py").write_text(source := PIG + last_lines)
    place = f"hog.py, line {len(source.splitlines())}: ZeroDivisionError"
    for server in (site, make_site(folder=file.parents[1])):
        assert place in shown(server, "/")
        assert place in shown(server, "/hog")
        assert 'data-value="roll"' in shown(server, "/pig")


@pytest.mark.parametrize("body", ["1 / 0", "while True: pass"])
@pytest.mark.parametrize(
    "method",
    ["play(self, state, move, rng)", *(f"{name}(self, state)" for name in ("legal", "view", "result"))],
)
def test_a_method_that_fails_in_play_is_named_on_the_page(site, file, method, body):
    name, given = method.split("(self, ")
    when = "True" if name == "play" else "state != Tally()"
    source = f"{PIG}class Worse(Pig):\n    seconds_a_call = 0.2\n"
    source += f"    def {method}:\n        if {when}:\n            {body}\n"
    file.write_text(f"{source}        return super().{name}({given}")
    table = open_page(site).tabs.play.playfield
    table.screen.surface.act("move", "roll")
    assert f"pig.py, line {len(source.splitlines())}: " in table.screen.surface.html


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"roll"', '"throw"', 'Move 1, "roll"'),
        ("banked: int = 0", "banked: str = ''", "“Banked”: Must be text"),
    ],
)
def test_a_link_that_no_longer_replays_says_so_and_is_kept(site, file, old, new, words):
    first = open_page(site)
    first.tabs.play.playfield.play("roll")
    link = address(first)
    file.write_text(PIG.replace(old, new))
    page = open_page(site, link)
    assert words in said(page)
    assert address(page) == ""
    file.write_text(PIG)
    assert open_page(site, link).tabs.play.run.moves == ("roll",)


def said(page):
    return html.unescape(page.masthead.surface.html + page.tabs.play.toolbar.html)


@pytest.mark.parametrize("change", [("pot + face", "pot + face + 1"), (">= self.target", ">= 1")])
def test_a_link_that_plays_out_differently_says_so_and_is_kept_until_the_next_move(site, file, change):
    link = address(open_page(site, "?seed=a&moves=roll"))
    file.write_text(PIG + "# The same rules.")
    assert "differently" not in said(open_page(site, link))
    assert "differently" not in said(open_page(site, link.replace("=roll", "=roll;roll")))
    file.write_text(PIG.replace(*change))
    page = open_page(site, link)
    assert "now play out differently" in said(page)
    assert (address(page), page.tabs.play.run.moves) == ("", ("roll",))
    if not page.tabs.play.run.is_over:
        page.tabs.play.playfield.play("bank")
        assert "roll%3Bbank" in address(page)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("score=turns_to_spare", "score=99", "and would now be 99"),
        ("wb.won(", "wb.lost(", "It was won, and would now be lost"),
        ('"roll"', '"throw"', 'Move 1, "roll"'),
        ("banked: int = 0", "banked: str = ''", "no longer fits"),
    ],
)
def test_the_replay_of_a_playtest_run_says_what_has_changed(site, file, tmp_path, old, new, words):
    (design := wb.load(file.parents[1]))["pig.target"] = 5
    design.playtest("pig", "Trial", puzzles=1, data=tmp_path / "data").rehearse(1, "greedy")
    link = f"?tested={site.playtests.all()[0].id}.A.1&run=1"
    page = open_page(site, link)
    assert page.tabs.play.run.outcome.status == "won" and "kept, in case" not in said(page)
    file.write_text(PIG.replace(old, new))
    page = open_page(site, link)
    assert words in said(page)
    assert address(page) == ""


def test_a_kept_puzzle_that_no_longer_fits_says_so(site, file):
    open_page(site).tabs.play.toolbar.act("keep", collection="Good")
    file.write_text(PIG.replace("banked: int = 0", "banked: str = ''"))
    tab = open_page(site).tabs.tabs.choose("Collections")
    assert "no longer fits the game, and is left as it is" in "".join(
        each.html for each in tab.panel().select(Surface)
    )


def test_keep_is_stopped_where_the_game_never_returns(site, file):
    source = PIG.replace('if move == "bank":', 'while move == "bank": pass\n        if False:')
    file.write_text(f"{source}    seconds_a_call = 0.2\n")
    page = open_page(site)
    page.tabs.play.toolbar.act("keep", collection="Good")
    assert "pig.py, line " in said(page)
    assert not page.workspace.design.collections


def test_tune_has_variety_and_shortcuts(site, file):
    file.write_text(PIG.replace("setting(30", "setting(8"))
    sections = open_page(site, "?samples=20").tabs.tabs.choose("Tune").sections
    assert "Shortcuts" in sections.builders
    assert sum(bool(cell.numbers) for cell in sections.choose("Variety map").run.result.cells) > 1


def test_a_link_says_when_the_file_has_changed_its_settings(site, file):
    link = open_page(site).addresses.current().query()
    assert "other settings" not in open_page(site, link, "second").masthead.surface.html
    file.write_text(PIG.replace("setting(30", "setting(40"))
    assert "other settings" in open_page(site, link, "second").masthead.surface.html


def test_a_reload_before_any_move_deals_by_the_changed_file(site, file):
    link = address(open_page(site))
    file.write_text(PIG.replace("return Tally()", "return Tally(7)"))
    assert open_page(site, link).tabs.play.run.state.banked == 7


def test_a_value_that_no_longer_fits_is_named_and_comes_back(site, file):
    open_page(site).workspace.edit({"pig.target": 90})
    file.write_text(PIG.replace("5, 100", "5, 50"))
    page = open_page(site)
    assert "“Target”" in page.masthead.surface.html.partition('id="left-out"')[2]
    assert page.tabs.play.run.game.target == 30
    file.write_text(PIG)
    assert open_page(site).tabs.play.run.game.target == 90


def test_a_cell_that_is_run_again_changes_the_screen_at_its_next_deal(site):
    exec(PIG.replace("class Pig", "class Hog"), {"__name__": "cell"})
    play = open_page(site, game="hog").tabs.play
    exec(PIG.replace("class Pig", "class Hog").replace("target", "goal"), {"__name__": "cell"})
    play.toolbar.act("next")
    assert play.run.game.goal == 30


def test_a_view_only_link_waits_while_its_game_is_broken(site, file, monkeypatch):
    share = open_page(site).drawers["share"]
    share.surface.act("view", shown="pig")
    monkeypatch.setattr(frame, "arguments", lambda: {"id": [share._view.id]})
    file.write_text(PIG + "1 / 0")
    assert "The link is kept" in shown(site, "/view")
    assert "pig.py" not in shown(site, "/view")
    file.write_text(PIG)
    assert 'data-value="roll"' in shown(site, "/view")


def test_content_has_only_the_tabs_that_apply(site, file):
    file.with_name("delve.py").write_text((EXAMPLES / "games/delve.py").read_text())
    tabs = {name: open_page(site, game=name).tabs.tabs.choose("Content") for name in ("pig", "delve")}
    assert list(tabs["pig"].builders) == ["Files as text"]
    assert list(tabs["delve"].builders) == ["Deck", "Difficulties", "Files as text"]


def test_values_are_saved_and_downloaded_and_code_is_not(site, file):
    page = open_page(site)
    page.workspace.edit({"pig.target": 44})
    page.drawers["design"].surface.act("save")
    assert load_design(file.parents[1]).value("pig.target") == 44
    assert json.loads(write_bundle(page.workspace.design))["pig"] == {"target": 44}
    assert file.read_text() == PIG
