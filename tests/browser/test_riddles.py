from openpyxl import Workbook
from playwright.sync_api import expect

from tests.browser.harness import (
    PHONE,
    open_tab,
    open_tools,
    plotted,
    set_setting,
    wait_for,
    wait_until_measured,
)
from tests.games.riddles.kit import KITCHEN, SETTINGS
from workbench.games.riddles.solver.timing import planner

KEYS = {("table", ""): "Space", ("serve", ""): "Enter"}
KEYS |= {("take", name): key for name, key in KITCHEN.hotkeys.items()}
KEYS |= {("use", name): str(number) for number, name in enumerate(KITCHEN.stations, start=1)}


def start(page):
    expect(page.locator(".surface:focus > .kitchen[data-mode=ready]")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator(".kitchen[data-mode=running]")).to_be_visible()


def solve(page, level):
    """Reads the riddle off the screen, and types its quickest route."""
    score = int(page.locator(".score").inner_text())
    for step in planner(SETTINGS, "perfect").plan(page.locator(".pinned").inner_text(), level).right.steps:
        page.keyboard.press(KEYS[step])
    expect(page.locator(".score")).to_have_text(str(score + 1))


def test_keyboard_alone_plays_through_a_level_change_and_a_cooking_riddle_to_time_up(visit):
    short = ("levels.L2.ends_at=11", "levels.L3.seconds=8", "bonus.simple=0")
    page = visit("/riddles?seed=5&riddle=l2_bacon_cheese" + "".join(f"&set=riddles.{one}" for one in short))
    start(page)
    expect(page.locator(".bubble")).to_have_text("For the riddle: Bacon with cheese")
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_have_text("Nothing to serve")
    solve(page, 2)
    expect(page.locator(".toast")).to_have_text(["Correct (+1)", "Speed Up"])
    expect(page.locator(".debug")).to_contain_text("COOKING · L3")
    solve(page, 3)

    def seconds_left():
        return float(page.locator(".countdown b").inner_text())

    first = seconds_left()
    wait_for(lambda: seconds_left() < first - 0.2, 10)
    expect(page.locator(".toast")).to_have_text("Time up")
    page.keyboard.press("Shift+N")
    expect(page.locator(".last")).to_contain_text("Skipped")
    page.keyboard.press("Escape")
    expect(page.locator(".pinned")).to_have_text("…")

    wait_for(lambda: "skip" in page.evaluate("location.href"), 10)
    page.reload()
    expect(page.locator(".score")).to_have_text("12")


def test_a_riddle_is_solved_by_touch_at_phone_width(visit):
    page = visit("/riddles?riddle=l1_bread_tomato&clock=off", PHONE)
    page.get_by_role("button", name="Start cooking").click()
    for name in ("bread", "egg", "tomato"):
        page.get_by_role("button", name=f"Take {name}").click()
        page.get_by_role("button", name="Place at table").click()
    page.get_by_role("button", name="Remove item 2").click()
    page.get_by_role("button", name="Serve").click()
    expect(page.locator(".toast")).to_have_text("Correct (+1)")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_new_ingredient_is_written_into_a_riddle_and_played(visit):
    page = visit("/riddles?tab=content")
    page.get_by_label("Riddle text").fill("2 ham, no egg")
    expect(page.locator("#problems")).to_contain_text('Unknown word "ham"')
    open_tab(page, "Add an ingredient")
    page.get_by_label("Ingredient name").fill("Ham")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Added ham.")).to_be_visible()
    open_tab(page, "Write a riddle")
    expect(page.locator("#problems")).to_contain_text("No problems")
    page.get_by_role("button", name="Try it").click()
    expect(page.get_by_role("button", name="Deal again with my design")).to_be_visible()
    start(page)
    for key in ("h", "Space", "h", "Space", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".score")).to_have_text("1")
    open_tab(page, "Content")
    page.get_by_role("button", name="Add to bank").click()
    expect(page.locator("#problems")).to_contain_text(f"now has {len(SETTINGS.bank) + 1} riddles")
    expect(page.get_by_label("Riddle text")).to_have_value("")


def test_forty_riddles_come_from_a_spreadsheet_and_are_mended_and_played(visit, tmp_path):
    texts = [f"{count} {name}" for count in range(1, 5) for name in KITCHEN.bins(2)]
    texts[1:3] = ["2 tomatoes, 1 egg", "Onion with egg"]
    book = Workbook()
    for row in [("ID", "Riddle", "Level"), *((number, text, "L2") for number, text in enumerate(texts))]:
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")

    page = visit("/riddles?tab=content")
    open_tab(page, "Riddle bank")
    page.get_by_role("button", name="Import a file").click()
    page.locator("input[type=file]:not([hidden])").last.set_input_files(tmp_path / "mine.xlsx")
    page.get_by_role("button", name="Replace the table").click()
    expect(page.get_by_text("2 errors to mend")).to_be_visible()
    open_tab(page, "Add an ingredient")
    page.get_by_label("Ingredient name").fill("onion")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Added onion.")).to_be_visible()
    open_tab(page, "Riddle bank")
    expect(page.get_by_text("1 error to mend")).to_be_visible()
    page.locator("input[aria-invalid=true]").fill("2 tomato, 1 egg")
    page.keyboard.press("Enter")
    expect(page.get_by_text("40 rows in the design")).to_be_visible()

    open_tab(page, "Play")
    open_tools(page)
    expect(page.get_by_label("Start at")).to_contain_text("Level 1 (no riddles)")
    page.get_by_label("Or at riddle").select_option("2")
    page.get_by_role("button", name="Start cooking").click()
    expect(page.locator(".pinned")).to_have_text("Onion with egg")
    for name in ("Take onion", "Place at table", "Take egg", "Place at table", "Serve"):
        page.get_by_role("button", name=name).click()
    expect(page.locator(".score")).to_have_text("11")


def test_a_weight_changes_the_plotted_mix(visit):
    page = visit("/riddles?tab=tune&samples=100&section=Selection")
    wait_until_measured(page)
    before = plotted(page, "level 1 serve")
    set_setting(page, "riddles.selection.type_mix.SANDWICH3", 52)
    wait_for(lambda: any("50.0% (exact)" in tip for tip in plotted(page, "level 1 serve")), 30)
    assert not any("50.0% (exact)" in tip for tip in before)
