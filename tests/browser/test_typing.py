"""What a designer enters in Tune counts, however it crosses with the server's answers."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import find_setting, wait_until_measured
from tests.browser.slow_line import SlowLine

MIX = "riddles.selection.type_mix"
TIMER = "riddles.levels.L3.seconds"
GOAL = "riddles.levels.L3.ends_at"


@pytest.fixture
def page(visitor):
    return visitor()


@pytest.fixture
def line(server, page):
    slow = SlowLine(page)
    page.goto(f"{server.url}/riddles?tab=tune&samples=20&section=Checks and findings")
    wait_until_measured(page)
    return slow


def expect_changes(page, count):
    expect(page.get_by_role("button", name=f"Design {count}")).to_be_visible()


def test_a_half_typed_weight_outlasts_the_answer_to_the_one_before(page, line):
    find_setting(page, MIX)
    first, second = (page.locator(".setting:visible").nth(place) for place in range(2))
    share = second.locator(".share").inner_text()
    with line.holding_answers():
        first.locator(".number").fill("90")
        second.locator(".number").fill("7")
    expect(second.locator(".share")).not_to_have_text(share)
    page.keyboard.type("7\n")
    expect_changes(page, 2)
    expect(second.locator(".number")).to_have_value("77")
    page.get_by_role("button", name="Undo edit").click()
    expect(second.locator(".share")).not_to_have_text(share)
    expect(second.locator(".number")).not_to_have_value("77")


@pytest.mark.parametrize("keys", ["7\n", "7"], ids=["entered", "still being typed"])
def test_a_number_counts_when_a_search_takes_its_slider_away(page, line, keys):
    field = find_setting(page, TIMER)
    with line.holding_answers():
        page.get_by_label("Find a setting").fill(MIX)
        line.wait_until_held("SANDWICH3")
        field.select_text()
        page.keyboard.type(keys)
    expect_changes(page, 1)
    expect(field).to_have_count(0)
    expect(find_setting(page, TIMER)).to_have_value("7")


def test_a_number_shows_as_a_number_in_a_slider_that_was_a_switch(page, line):
    find_setting(page, "riddles.judging.any_sandwich_middle")
    expect(find_setting(page, "riddles.cooks.perfect.slip_percent")).to_have_value("0")


def test_a_bad_number_is_refused_aloud_when_its_slider_has_gone(page, line):
    field = find_setting(page, TIMER)
    with line.holding_answers():
        page.get_by_label("Find a setting").fill(MIX)
        line.wait_until_held("SANDWICH3")
        field.fill("soon")
        field.press("Enter")
    expect(page.get_by_text("The design is unchanged")).to_contain_text("L3 › Timer")


def test_no_key_press_on_a_slider_is_undone_by_an_earlier_answer(page, line):
    field = find_setting(page, GOAL)
    goal, slider = int(field.input_value()), page.locator(f'[data-path="{GOAL}"] [type=range]:visible')
    with line.holding_answers():
        slider.press("ArrowRight")
        line.wait_until_held('"changed",true')
        earlier = line.count_held()
        slider.press("ArrowRight")
        line.deliver(earlier)
        expect(page.locator(".setting.changed:visible")).to_have_count(1)
        slider.press("ArrowRight")
    expect(field).to_have_value(str(goal + 3))


def test_a_half_typed_seed_outlasts_the_answer_to_the_one_before(page, line):
    seed = page.get_by_label("Seed").filter(visible=True)
    with line.holding_answers():
        seed.fill("12")
        page.keyboard.type("\n3")
    expect(seed).to_have_attribute("value", "12")
    expect(seed).to_have_value("123")
