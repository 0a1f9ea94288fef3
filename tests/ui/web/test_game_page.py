import gc
import gzip
import html
import json
import weakref
from functools import partial
from pathlib import Path
from urllib.parse import parse_qs

import pytest
from bokeh.document import Document
from panel.io.state import state

from workbench.design.collections.kept import stamped
from workbench.design.saving import init_folder
from workbench.engine.registry import game_names
from workbench.store.database import FILE_NAME
from workbench.ui.web.game_page import GamePage

RESISTANCE = "testimony.difficulties.normal.resistance"
FIXTURES = Path(__file__).parents[2] / "fixtures/store"


def open_page(site, query="", visitor="first", game="testimony"):
    return GamePage(site, game, visitor, parse_qs(query.lstrip("?")))


def notice(page):
    return html.unescape(page.masthead.surface.html)


def play_out(page, bot, moves=None):
    table = page.tabs.play.playfield
    for move in table.run.played_by(bot).moves[:moves]:
        assert table.play(move) is None


@pytest.mark.parametrize("seed", ["007", "-3", "1e3", "a b&c=é"])
def test_a_seed_in_a_link_deals_what_the_command_line_deals(make_site, cli, seed):
    site = make_site()
    first = open_page(site)
    first.tabs.play.toolbar.act("choose", seed=seed, number="2")
    run = open_page(site, first.addresses.current().query(), "second").tabs.play.run
    dealt = cli("testimony", "deal", "--difficulty", "normal", "--seed", seed, "--count", 2, "--json").lines[
        1
    ]
    assert stamped(run.game, run.deal, run.puzzle) == dealt


def test_the_address_bar_names_the_design_before_any_edit(make_site):
    page = open_page(make_site())
    assert f"design={page.workspace.design.digest}" in page.addresses.current(lasting=False).query()


def test_a_long_game_still_has_a_short_link(make_site):
    site = make_site()
    first = open_page(site, game="riddles")
    play_out(first, "perfect", 250)
    query = first.addresses.current().query()
    assert len(query) < 300
    assert open_page(site, query, "second", "riddles").tabs.play.run.view == first.tabs.play.run.view


def test_an_edit_redeals_an_untouched_puzzle_but_not_one_under_way(make_site):
    site = make_site()
    page = open_page(site, game="casefiles")
    page.workspace.edit({"casefiles.rules.actions": 14})
    assert page.tabs.play.run.settings.rules.actions == 14
    play_out(page, "solver", 1)
    page.workspace.edit({"casefiles.rules.actions": 15})
    assert page.tabs.play.run.settings.rules.actions == 14
    colleague = open_page(site, page.addresses.current().query(), "second", "casefiles")
    assert colleague.tabs.play.run.view == page.tabs.play.run.view
    assert colleague.workspace.design == page.workspace.design
    page.tabs.play.toolbar.act("next")
    assert page.tabs.play.run.settings.rules.actions == 15


def address(page):
    page._show_address()  # as its timer would
    return page.masthead.surface.address


def test_back_returns_to_a_page_or_a_puzzle_with_its_moves_and_leaves_the_design(make_site):
    page = open_page(make_site(), "?seed=1")
    play, turn = page.tabs.play, partial(page.masthead.surface.act, "turn")
    play_out(page, "optimal", 1)
    first, run = address(page), play.run
    page.workspace.edit({RESISTANCE: 36})
    assert address(page)["step"] == first["step"] == 0
    play.toolbar.act("next")
    assert address(page)["step"] == 1
    content = page.tabs.tabs.choose("Content")
    opening, first_section = address(page), content.chosen
    content.choose("Deck")
    assert address(page)["step"] == 3
    turn(opening["query"])
    assert (content.chosen, play.deal.number) == (first_section, 2)
    turn(first["query"])
    assert (page.tabs.tabs.chosen, play.run.view) == ("Play", run.view)
    assert (address(page)["step"], page.workspace.design.value(RESISTANCE)) == (3, 36)


def test_each_long_game_of_a_page_keeps_its_moves_for_back(make_site):
    page = open_page(make_site(), game="riddles")
    play_out(page, "perfect", 250)
    first, moves = address(page)["query"], page.tabs.play.run.moves
    page.tabs.play.toolbar.act("next")
    play_out(page, "perfect", 250)
    page.masthead.surface.act("turn", first)
    assert "log=" in first
    assert page.tabs.play.run.moves == moves


@pytest.mark.parametrize("moves", [0, 1])
def test_an_address_from_before_a_rename_opens_its_tab(make_site, moves):
    site = make_site()
    page = open_page(site, "?tab=content&section=Difficulties and bots")
    play_out(page, "optimal", moves)
    before, desk = address(page)["query"], page.tabs.tabs.part("Content").part("Difficulties and bots")
    desk.surface.act("rename", field="difficulties", entry="normal", name="usual")
    again = open_page(site, before)
    assert again.tabs.tabs.parts["Content"].chosen == "Difficulties and bots"
    assert (again.tabs.tabs.chosen, len(again.tabs.play.run.moves)) == ("Content", moves)
    assert "normal" not in again.tabs.scope.options.values()
    assert "could not be followed" not in notice(again)


def test_unsaved_work_and_its_undo_outlast_a_restart(make_site):
    workspace = open_page(make_site()).workspace
    workspace.edit({RESISTANCE: 36})
    workspace.edit({RESISTANCE: 37})
    workspace.keep_draft("desk", {"text": "half typed"})
    restarted = make_site()
    again = open_page(restarted).workspace
    assert (again.design.value(RESISTANCE), again.drafts) == (37, {"desk": {"text": "half typed"}})
    again.undo()
    assert again.design.value(RESISTANCE) == 36
    assert open_page(restarted, visitor="second").workspace.design.value(RESISTANCE) == 35


def test_opening_a_colleagues_link_leaves_ones_own_design(make_site):
    site = make_site()
    open_page(site).workspace.edit({RESISTANCE: 36})
    colleague = open_page(site, visitor="second")
    colleague.workspace.edit({RESISTANCE: 30})
    assert open_page(site, colleague.addresses.current().query()).workspace.design.value(RESISTANCE) == 30
    assert open_page(site).workspace.design.value(RESISTANCE) == 36


def test_a_link_with_plain_changes_opens_on_another_server(make_site, tmp_path):
    page = open_page(make_site())
    page.workspace.edit({RESISTANCE: 38, "testimony.rules.hide_counters": True})
    elsewhere = open_page(make_site(data=tmp_path / "other"), page.addresses.current().query())
    assert elsewhere.workspace.design == page.workspace.design


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("design=abc", 'no design "abc"'),
        ("v=3", "format version 3"),
        ("difficulty=herd", 'Did you mean "hard"'),
        ("n=0", "number is from 1"),
        ("n=x", "must be a whole number"),
        ("tab=tun", 'Did you mean "tune"'),
        ("samples=999999", "from 1 to 10,000"),
        ("log=../../etc", "no moves"),
        ("run=77", "no playtest run"),
        (f"set={RESISTANCE}=x", RESISTANCE),
        ("seed=" + "x" * 101, "1 to 100 characters"),
        ("moves=" + "x" * 9000, "limit of 8,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_link_says_why_and_the_page_still_works(make_site, query, words):
    page = open_page(make_site(), query)
    assert words in notice(page)
    assert page.tabs.play.run.outcome.status == "playing"


def test_version_1_links_open_whole(make_site, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((FIXTURES / "store-v1.sqlite.gz").read_bytes()))
    site = make_site(data=tmp_path)
    for link in json.loads((FIXTURES / "links-v1.json").read_text()):
        page = open_page(site, link["query"], game=link["game"])
        outcome = page.tabs.play.run.outcome
        assert (outcome.status, outcome.figures) == (link["status"], link["figures"])
        assert page.workspace.design.value(RESISTANCE) == 37


def test_a_broken_folder_leaves_the_last_good_design(make_site, tmp_path):
    folder = tmp_path / "design"
    init_folder(folder)
    site, path = make_site(folder=folder), folder / "content/testimony/settings.yaml"
    path.write_text(path.read_text().replace("resistance: 35", "resistance: 33"))
    assert open_page(site).workspace.design.value(RESISTANCE) == 33
    path.write_text(path.read_text().replace("resistance: 33", "resistance: oops"))
    page = open_page(site)
    assert page.workspace.design.value(RESISTANCE) == 33
    assert RESISTANCE in notice(page)


def test_impossible_settings_are_named_in_tune_and_in_play(make_site):
    page = open_page(make_site(), "tab=tune&samples=5")
    tune = page.tabs.tabs.parts["Tune"]
    tune.editor.slider(RESISTANCE).value = 999
    assert "Normal › Resistance" in tune.toolbar.html
    page.tabs.tabs.choose("Play")
    assert "Normal › Resistance" in page.tabs.play.toolbar.html
    page.workspace.undo()
    assert "Resistance" not in page.tabs.play.toolbar.html


@pytest.mark.parametrize("game", game_names())
def test_nothing_keeps_a_closed_page_in_memory(make_site, game):
    def visit_and_leave():
        page = open_page(site, "tab=tune&samples=20", game=game)
        tabs = page.tabs.tabs
        for inner in (tabs.choose("Tune").sections, tabs.choose("Content")):
            for name in inner.builders:
                inner.choose(name)
        # What Panel does when a session starts and ends.
        root = tabs.body.get_root(Document())
        tabs.body._cleanup(root)
        del state._views[root.ref["id"]]
        return weakref.ref(page)

    site = make_site()
    left = visit_and_leave()
    gc.collect()
    assert left() is None


def test_next_leaves_a_written_hand(make_site):
    site = make_site()
    play = open_page(site, f"hand={site.design()['testimony'].hands[0].id}&difficulty=hard").tabs.play
    play.toolbar.act("next")
    assert (play.run.deal.options["hand"], play.run.puzzle.hand.difficulty) == ("dealt", "hard")
