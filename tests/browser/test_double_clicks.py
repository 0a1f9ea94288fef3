"""A double click does a thing once, and what people really do twice still happens twice.

Each test ends on a later action's answer, since the server answers in order.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import open_tab
from tests.browser.slow_line import SlowLine


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str)).filter(visible=True)


def double_click(page, control, between):
    """The second half lands on whatever lies there once `between` has seen the page change."""
    control.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        if count == 1:
            between()


def save_snapshot(page, name):
    page.get_by_label("Snapshot name").fill(name)
    button(page, "Save snapshot").click()
    line = page.locator(".line", has_text=name).last
    expect(line).to_be_visible()
    return line


def test_the_second_half_does_not_confirm_deleting_a_snapshot(visit):
    page = visit("/testimony")
    button(page, re.compile("^Design")).first.click()
    line = save_snapshot(page, "Precious")
    delete = line.get_by_role("button", name="Delete")
    double_click(page, delete, lambda: expect(delete).to_contain_text("for everyone"))
    save_snapshot(page, "Later")
    expect(line).to_be_visible(timeout=1000)


def test_one_row_is_deleted_though_the_next_moves_under_the_pointer(visit):
    page = visit("/riddles?tab=content")
    open_tab(page, "Riddle bank")
    first = page.get_by_label("id, row 1", exact=True)
    second = page.get_by_label("id, row 2", exact=True).input_value()
    double_click(page, button(page, "Delete row 1"), lambda: expect(first).to_have_value(second))
    page.get_by_label("Search the table").fill("_")
    expect(page.get_by_label("Search the table")).to_have_attribute("value", "_")
    assert first.input_value() == second


@pytest.mark.parametrize("twice", ["double click", "impatient click", "held key"])
def test_a_search_costs_one_action(server, visitor, twice):
    page = visitor()
    line = SlowLine(page)
    page.goto(f"{server.url}/casefiles?seed=5&difficulty=easy")
    budget = page.locator(".budget b")
    actions = int(budget.inner_text().split()[0])
    button(page, re.compile("^Room: ")).first.click()
    search = button(page, "Search")
    expect(search).to_be_enabled()
    with line.holding_answers():
        if twice == "double click":
            search.dblclick()
        elif twice == "impatient click":
            search.click()
            search.click()
        else:
            search.focus()
            for _ in range(3):
                page.keyboard.down("Enter")
    open_tab(page, "Rules")
    expect(page.locator("#leaf-Rules")).to_be_visible()
    assert int(budget.inner_text().split()[0]) == actions - 1


def test_one_playtest_is_made_by_a_double_click_and_one_by_enter_twice(visit):
    page = visit("/testimony")
    button(page, "Share").click()
    page.get_by_label("Playtest name").fill("Clicked twice")
    button(page, "Make link").dblclick()
    link = page.get_by_label("Playtest link", exact=True).input_value()
    page.get_by_label("Playtest name").fill("Entered twice")
    page.keyboard.type("\n\n")
    expect(page.get_by_label("Playtest link", exact=True)).not_to_have_value(link)
    page.get_by_role("link", name="Playtests").first.click()
    expect(page.get_by_role("heading", name="0 runs")).to_be_visible()
    assert [page.locator("option", has_text=f"{how} twice").count() for how in ("Clicked", "Entered")] == [
        1,
        1,
    ]


def test_next_undo_and_the_kitchen_take_both_halves(visit):
    page = visit("/riddles?riddle=l1_bread_tomato&clock=off")
    button(page, re.compile("Start cooking")).click()
    button(page, "Take tomato").dblclick()
    expect(page.locator(".toast")).to_have_text("Hands full")
    button(page, re.compile("Place at table")).click()
    button(page, "Take tomato").click()
    button(page, re.compile("Place at table|Table")).click()
    expect(page.locator(".slot.filled")).to_have_count(2)
    undo = button(page, "Undo move")
    double_click(page, undo, lambda: expect(page.locator(".slot.filled")).to_have_count(1))
    expect(page.locator(".hand .nothing")).to_be_visible()
    button(page, re.compile("^Next ")).dblclick()
    expect(page.get_by_label("Number")).to_have_value("3")
