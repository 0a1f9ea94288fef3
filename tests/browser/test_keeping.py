"""Ordinary ways of working that once lost a designer's work, as the designer sees them."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

import workbench as wb
from tests.browser.harness import DIALS, PHONE, Server, find_setting, open_tab, set_setting
from workbench.engine.paths import FIRST_RELEASE_CONTENT

RESISTANCE = "testimony.difficulties.normal.resistance"
TURNS = "testimony.difficulties.normal.turns"
SECONDS = "riddles.levels.L1.seconds"
TUNE = f"?{DIALS}"


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    home = tmp_path_factory.mktemp("studio")
    shutil.copytree(FIRST_RELEASE_CONTENT, home / "design")
    with Server(home, "--design", home / "design", "--workers", 1) as server:
        yield server


@pytest.fixture
def settings_file(studio):
    path = studio.folder / "design/testimony/settings.yaml"
    text = path.read_text()
    yield path
    path.write_text(text)


@pytest.fixture
def arrive(studio, visitor):
    """Opens a path as a new visitor, or in another tab of the browser that shows `beside`."""
    logged = len(studio.log)

    def open_path(path, beside=None, **how):
        page = beside.context.new_page() if beside else visitor(**how)
        page.goto(path if "://" in path else studio.url + path)
        return page

    yield open_path
    assert "Traceback" not in studio.log[logged:], studio.log[logged:]


def edit(page, path, value):
    find_setting(page, path)
    expect(page).to_have_url(re.compile("v=2"))
    before = page.url
    set_setting(page, path, value)
    expect(page).not_to_have_url(before)


def shows(page, path, value):
    expect(find_setting(page, path)).to_have_value(str(value))


def click(page, name):
    page.get_by_role("button", name=re.compile(f"^{name}")).first.click()


def go(page, game):
    page.get_by_role("navigation").get_by_role("link", name=game).click()
    expect(page.get_by_role("link", name=game).first).to_have_attribute("aria-current", "page")


def save(page):
    click(page, "Design")
    click(page, "Save to folder")
    expect(page.get_by_text("Saved to the design folder")).to_be_visible()


def test_edits_and_drafts_made_in_two_tabs_are_all_kept(arrive):
    riddles = arrive("/riddles" + TUNE)
    testimony = arrive("/testimony" + TUNE, beside=riddles)
    find_setting(testimony, RESISTANCE)
    edit(riddles, SECONDS, 17)
    open_tab(riddles, "Content")
    riddles.locator("[data-input=write]").fill("2 tomato, 1 chee")
    expect(riddles.get_by_text(re.compile(r"\bchee\b")).first).to_be_visible()
    edit(testimony, RESISTANCE, 38)

    again = arrive("/riddles" + TUNE, beside=riddles)
    shows(again, SECONDS, 17)
    edit(again, SECONDS, 18)
    open_tab(again, "Content")
    expect(again.locator("[data-input=write]")).to_have_value("2 tomato, 1 chee")
    open_tab(riddles, "Tune")
    shows(riddles, SECONDS, 18)
    shows(testimony, RESISTANCE, 38)


def test_back_keeps_the_edit_that_was_made_in_between(arrive):
    page = arrive("/testimony" + TUNE)
    edit(page, RESISTANCE, 38)
    go(page, "Riddles")
    open_tab(page, "Tune")
    edit(page, SECONDS, 17)
    page.go_back()
    expect(page.get_by_role("tab", name="Play", exact=True)).to_have_attribute("aria-selected", "true")
    page.go_back()
    edit(page, RESISTANCE, 39)
    shows(arrive("/riddles" + TUNE, beside=page), SECONDS, 17)


def test_a_slider_stands_at_a_value_between_its_steps_or_past_its_end(arrive):
    page = arrive("/testimony" + TUNE)
    for path, value in {"testimony.difficulties.normal.random_win_percent": 41, RESISTANCE: 150}.items():
        edit(page, path, value)
        expect(page.locator(f'[data-path="{path}"] [type=range]:visible')).to_have_value(str(value))


def test_editing_a_colleagues_link_leaves_ones_own_design(arrive):
    colleague = arrive("/testimony" + TUNE)
    edit(colleague, RESISTANCE, 30)
    page = arrive("/testimony" + TUNE)
    edit(page, RESISTANCE, 38)
    page.goto(colleague.url)
    shows(page, RESISTANCE, 30)
    edit(page, RESISTANCE, 31)
    shows(arrive("/testimony" + TUNE, beside=page), RESISTANCE, 38)

    expect(page.get_by_text("a separate copy")).to_be_visible()
    click(page, "Back to my own")
    expect(page.get_by_text("a separate copy")).to_be_hidden()
    shows(page, RESISTANCE, 38)
    shows(colleague, RESISTANCE, 30)


def test_a_save_keeps_what_a_colleague_saved_meanwhile(arrive, settings_file):
    page, colleague = arrive("/testimony" + TUNE), arrive("/testimony" + TUNE)
    edit(page, RESISTANCE, 38)
    edit(colleague, TURNS, 7)
    save(colleague)
    go(page, "Testimony")
    page.reload()
    save(page)
    assert "resistance: 38\n    turns: 7" in settings_file.read_text()

    click(page, "Undo edit")
    open_tab(page, "Tune")
    shows(page, RESISTANCE, 35)
    shows(page, TURNS, 7)
    edit(colleague, RESISTANCE, 41)
    click(colleague, "Save to folder")
    choice = colleague.get_by_role("radiogroup", name="Resistance")
    expect(choice).to_contain_text(re.compile("41.*38", re.S))
    assert "resistance: 38" in settings_file.read_text()
    choice.get_by_label("Yours").check()
    click(colleague, "Save as chosen")
    expect(choice).to_be_hidden()
    assert "resistance: 41\n    turns: 7" in settings_file.read_text()


def test_saving_an_older_snapshot_asks_before_it_reverts_and_deletes_no_collection(
    arrive, studio, settings_file
):
    first = arrive("/testimony" + TUNE)
    click(first, "Design")
    first.get_by_label("Snapshot name").fill("Older")
    click(first, "Save snapshot")
    expect(first.get_by_text("Saved the snapshot")).to_be_visible()
    colleague = wb.load(studio.folder / "design")
    colleague.update({TURNS: 7})
    colleague.keep("Theirs", colleague.generate("riddles"))
    colleague.save()

    page = arrive("/testimony" + TUNE)
    click(page, "Design")
    click(page, "Open Older")
    shows(page, TURNS, 6)
    click(page, "Save to folder")
    page.get_by_label("The folder's: 7").check()
    click(page, "Save as chosen")
    expect(page.get_by_text("Saved to the design folder")).to_be_visible()
    saved = wb.load(studio.folder / "design")
    assert (saved[TURNS], saved.collections()) == (7, ["Theirs"])
    saved.collection("Theirs").delete()
    saved.save()


def test_an_errors_undo_leaves_a_later_edit_in_another_game(arrive):
    page = arrive("/testimony" + TUNE)
    edit(page, RESISTANCE, 900)
    undo = page.get_by_role("button", name="Undo the last change")
    expect(undo).to_be_visible()
    riddles = arrive("/riddles" + TUNE, beside=page)
    edit(riddles, SECONDS, 17)
    undo.click()
    shows(page, RESISTANCE, 35)
    shows(riddles, SECONDS, 17)


def test_a_save_keeps_the_comments_of_both_sides(arrive, settings_file):
    page = arrive("/testimony?tab=content")
    open_tab(page, "Files as text")
    page.get_by_text("settings.yaml").first.click()
    editor = page.locator(".ace_editor:visible").filter(has_text="Testimony's numbers")
    expect(page.locator(".ace_editor:visible")).to_have_count(1)
    editor.click()
    page.keyboard.press("Control+Home")
    page.keyboard.insert_text("# Typed in the page\n")
    editor.evaluate("(element) => element.env.editor.replace('resistance: 21', {needle: 'resistance: 20'})")
    expect(page.get_by_role("button", name="Undo edit")).to_be_enabled()
    settings_file.write_text(settings_file.read_text().replace("  normal:", "  # Typed by hand\n  normal:"))
    save(page)
    for words in ("# Typed in the page", "# Typed by hand\n  normal:", "resistance: 21"):
        assert words in settings_file.read_text()


def test_an_edit_that_cannot_be_stored_says_so_and_is_stored_later(arrive, studio):
    page = arrive("/testimony" + TUNE)
    edit(page, RESISTANCE, 37)
    warning = page.get_by_role("alert").filter(has_text="not stored")
    with closing(sqlite3.connect(studio.folder / "data/workbench.sqlite", timeout=30)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        set_setting(page, RESISTANCE, 38)
        expect(warning).to_contain_text("locked")
        page.reload()
        expect(warning).to_be_visible()
        shows(page, RESISTANCE, 38)
        expect(arrive("/testimony").locator("[data-card]").first).to_be_visible()
    expect(warning).to_be_hidden()


def test_a_phone_has_undo_and_history(arrive):
    page = arrive("/testimony" + TUNE, viewport=PHONE)
    for value in (36, 37, 38):
        edit(page, RESISTANCE, value)
    undo = page.get_by_role("button", name="Undo edit")
    expect(undo).to_contain_text(re.compile("Resistance.*37.*38"))
    undo.click()
    shows(page, RESISTANCE, 37)
    click(page, "History")
    expect(page.locator("#step-1")).to_contain_text(re.compile(r"Resistance.*35.*36.*\d:\d\d", re.S))
    click(page, "Return to step 1")
    shows(page, RESISTANCE, 36)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
