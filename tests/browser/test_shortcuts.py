"""From a hole, through closing it, to a shipped calendar."""

import json
import zipfile

from playwright.sync_api import expect

from tests.browser.harness import PATIENCE_MS, Server, open_tab
from tests.studies.shortcuts.planting import planted  # noqa: F401

LONG_WAIT = 4 * PATIENCE_MS


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_hole_is_found_closed_undone_and_kept_out_of_a_release(planted, tmp_path, visitor):  # noqa: F811
    with Server(tmp_path / "server", "--design", planted("Third"), "--workers", 1) as server:
        page = visitor()
        page.goto(f"{server.url}/it?tab=tune&section=Shortcuts&samples=60")
        press(page, "Look for shortcuts")
        expect(page.get_by_text("Choose the third chest.").first).to_be_visible(timeout=LONG_WAIT)

        press(page, "Close it")
        expect(page.get_by_text("Closing the shortcut")).to_be_visible()
        page.get_by_role("button", name="Cancel").last.click()
        expect(page.get_by_text("Cancelled.")).to_be_visible()
        foils = page.get_by_text("Dealing works against")
        expect(foils).to_have_count(0)
        page.get_by_label("The most, in percent").fill("55")
        press(page, "Close it")
        expect(page.get_by_text("Now a fresh search finds")).to_be_visible(timeout=LONG_WAIT)
        expect(foils).to_be_visible()
        page.reload()
        for kept in ("Choose the third chest.", "Now a fresh search finds", "“Look for shortcuts” to"):
            expect(page.get_by_text(kept).first).to_be_visible()
        page.get_by_role("button", name="Undo edit").click()
        expect(foils).to_have_count(0)
        page.get_by_role("button", name="Redo").click()
        expect(foils).to_be_visible()

        open_tab(page, "Collections")
        press(page, "Plan a calendar")
        page.get_by_label("Conditions on each day").fill("random_win<50%")
        press(page, "Plan it")
        with page.expect_download() as download:
            press(page, "Download release")
        with zipfile.ZipFile(download.value.path()) as release:
            files = [name for name in release.namelist() if "puzzles/" in name]
            states = [json.loads(release.read(name))["state"] for name in files]
        page.close()
    assert len(states) == 28
    assert sum(state["chests"][2]["runes"] % 13 == state["key"] for state in states) < 20
