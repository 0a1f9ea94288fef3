from playwright.sync_api import expect

from tests.browser.harness import PHONE, open_tab, plotted, set_setting, wait_for, wait_until_measured
from tests.games.riddles.kit import KITCHEN, SETTINGS
from workbench.games.riddles.cooks import planner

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
    for step in planner(SETTINGS, "perfect").best_steps(page.locator(".pinned").inner_text(), level):
        page.keyboard.press(KEYS[step])
    expect(page.locator(".score")).to_have_text(str(score + 1))


def test_keyboard_alone_plays_through_a_level_change_and_a_cooking_riddle_to_time_up(visit):
    page = visit("/riddles?seed=5&riddle=l2_bacon_cheese&tab=tune")
    set_setting(page, "riddles.levels.L2.ends_at", 11)
    set_setting(page, "riddles.selection.type_mix.COOKING", 100000)
    set_setting(page, "riddles.levels.L3.seconds", 12)
    set_setting(page, "riddles.bonus.simple", 0)
    set_setting(page, "riddles.bonus.advanced", 0)
    open_tab(page, "Play")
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

    wait_for(
        lambda: "skip" in page.evaluate("location.href") or "moves" in page.evaluate("location.href"), 10
    )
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
    expect(page.locator("#findings")).to_contain_text('Unknown word "ham"')
    open_tab(page, "Add an ingredient")
    page.get_by_label("Ingredient name").fill("Ham")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Added ham.")).to_be_visible()
    open_tab(page, "Write a riddle")
    expect(page.locator("#findings")).to_contain_text("No findings")
    page.get_by_role("button", name="Try it").click()
    expect(page.get_by_role("button", name="Deal again with my design")).to_be_visible()
    start(page)
    for key in ("h", "Space", "h", "Space", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".score")).to_have_text("1")
    open_tab(page, "Content")
    page.get_by_role("button", name="Add to bank").click()
    expect(page.locator("#findings")).to_contain_text(f"now has {len(SETTINGS.bank) + 1} riddles")
    expect(page.get_by_label("Riddle text")).to_have_value("")


def test_a_weight_changes_the_plotted_mix(visit):
    page = visit("/riddles?tab=tune&samples=100")
    page.get_by_role("tab", name="Selection").click()
    wait_until_measured(page)
    before = plotted(page, "level 1 serve")
    set_setting(page, "riddles.selection.type_mix.SANDWICH3", 52)
    wait_for(lambda: any("50.0% (exact)" in tip for tip in plotted(page, "level 1 serve")), 30)
    assert not any("50.0% (exact)" in tip for tip in before)
