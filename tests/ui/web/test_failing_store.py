"""A store that is full or damaged, and the pruning that makes room in one."""

import html
import sqlite3
from contextlib import closing
from urllib.parse import parse_qs

import pytest

from tests.browser.harness import wait_for
from workbench.engine.errors import InputError
from workbench.store.database import FILE_NAME
from workbench.ui.web import frame
from workbench.ui.web.game_page import GamePage
from workbench.ui.web.pages import page_at

SECONDS = "riddles.levels.L1.seconds"


def open_page(site, query="", visitor="first"):
    return GamePage(site, "riddles", visitor, parse_qs(query.lstrip("?")))


def limit_pages(site, pages):
    with site._database.transaction() as connection:
        connection.execute(f"PRAGMA max_page_count = {pages}")


def test_a_full_store_is_named_and_the_edit_is_stored_once_there_is_room(make_site):
    site = make_site()
    page = open_page(site)
    site.outbox.settle()
    limit_pages(site, 1)
    page.workspace.keep_draft("notes", "More than the pages that are left. " * 1000)
    page.workspace.edit({SECONDS: 17})
    site.outbox.settle()
    warning = html.unescape(open_page(site).masthead.surface.html)
    assert "not stored" in warning
    assert "full" in warning
    limit_pages(site, 1_000_000)
    wait_for(lambda: not page.visit.history.is_waiting, 30)
    assert open_page(make_site()).workspace.design.value(SECONDS) == 17


def test_a_damaged_store_is_named_and_left_as_it_is(make_site, tmp_path):
    site = make_site()
    open_page(site).workspace.edit({SECONDS: 17})
    site.outbox.settle()
    file = tmp_path / "copy" / FILE_NAME
    file.parent.mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as live:
        live.execute("VACUUM INTO ?", (str(file),))
    whole = file.read_bytes()
    damaged = whole[:8192] + b"\xff" * (len(whole) - 8192)
    file.write_bytes(damaged)
    with pytest.raises(InputError, match=f"{FILE_NAME} is damaged.*--data"):
        make_site(data=file.parent)
    assert file.read_bytes() == damaged


def test_damage_found_while_serving_gives_a_page_that_says_so(make_site, monkeypatch):
    monkeypatch.setattr(frame, "visitor", lambda: "first")
    site = make_site()
    open_page(site).workspace.edit({SECONDS: 17})
    site.outbox.settle()
    site._database.write("UPDATE settings SET zipped_json = x'00'")
    template = page_at(make_site(), "/riddles")
    (page,) = (panel for panel, _ in template._render_items.values())
    assert f"{FILE_NAME} is damaged" in page[1][0].html


def test_pruning_keeps_named_designs_links_and_playtests(make_site, cli, tmp_path):
    site = make_site()
    unnamed, named = open_page(site), open_page(site, visitor="second")
    unnamed.workspace.edit({SECONDS: 17})
    link = unnamed.addresses.current().query()
    unnamed.workspace.edit({SECONDS: 18})
    unnamed.drawers["share"].surface.act("playtest", title="Kept", puzzles="1")
    unnamed.workspace.edit({SECONDS: 19})
    named.workspace.edit({SECONDS: 20})
    named.visit.history.rename("Mine")
    site.outbox.settle()

    data = ("--data", tmp_path / "data", "--json")
    assert cli("prune", *data).json["designs"] == []
    for flags in ((), ("--delete",)):
        listed = cli("prune", *data, "--days", 0, *flags).json["designs"]
        assert [work["id"] for work in listed] == [unnamed.visit.history.heading.id]
    assert cli("prune", *data, "--days", 0).json["designs"] == []

    later = make_site()
    assert open_page(later).workspace.design.value(SECONDS) == 19
    assert open_page(later, visitor="second").workspace.design.value(SECONDS) == 20
    assert open_page(later, link, "third").workspace.design.value(SECONDS) == 17
    assert later.designs.get(later.playtests.all()[0].arms[0].design_id).value(SECONDS) == 18
