"""What is typed or marked and not yet sent outlasts a reload and a dropped connection."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE, open_tab, open_tools
from tests.browser.slow_line import SlowLine


@pytest.fixture
def page(visitor):
    return visitor()


@pytest.fixture
def line(page, faults):
    yield SlowLine(page)
    faults[:] = [fault for fault in faults if not re.search("(?i)websocket|not connected", fault)]


def press(page, name):
    page.get_by_role("button", name=name).filter(visible=True).first.click()


def test_cross_offs_and_half_an_accusation_stay_with_their_case(server, page, line):
    page.goto(f"{server.url}/casefiles?seed=5")
    crossed = page.locator("[aria-label^='Cross off'][aria-pressed=true]")
    who, when = page.locator("input[name=who]").nth(1), page.locator(".accusation select[name=when]")
    page.locator(".cross").first.click()
    press(page, "Cross off W2")
    open_tab(page, "Accuse")
    who.check()
    expect(who).to_have_attribute("checked", "")

    page.reload()
    expect(page.locator(".budget")).to_be_visible()
    expect(crossed).to_have_count(2, timeout=10_000)
    expect(who).to_be_checked()
    with line.dead_until_it_drops():
        when.select_option("W3")
    expect(when).to_have_value("W3")
    expect(who).to_be_checked()

    press(page, "Next case")
    expect(crossed).to_have_count(0)
    open_tab(page, "Accuse")
    expect(who).not_to_be_checked()
    expect(when).to_have_value("")
    open_tools(page)
    page.get_by_label("Number").fill("1")
    page.keyboard.press("Enter")
    expect(crossed).to_have_count(2)
    expect(when).to_have_value("W3")


def test_a_playtesters_picks_and_comment_stay_with_their_hand(visit, page, line):
    designer = visit("/testimony")
    press(designer, "Share")
    designer.locator("input[name=puzzles]").fill("2")
    press(designer, "Make link")
    page.set_viewport_size(PHONE)
    page.goto(designer.get_by_label("Playtest link", exact=True).input_value())
    comment, four = page.get_by_label("Anything to tell"), page.locator("input[name=rating][value='4']")
    picked = page.locator(".hand [aria-pressed=true]")
    page.locator("[data-card]").first.click()
    expect(picked).to_have_count(1)
    press(page, "Stop here")
    for score in "24":
        page.locator(".score", has_text=score).click()
    comment.fill("Too easy")

    page.reload()
    expect(page.locator(".hand")).to_be_visible()
    expect(comment).to_have_value("Too easy", timeout=10_000)
    expect(picked).to_have_count(1)
    with line.dead_until_it_drops():
        comment.fill("Too easy, <b>I think")
        press(page, "Send and play")
    expect(comment).to_have_value("Too easy, <b>I think")
    expect(four).to_be_checked()

    press(page, "Send and play")
    expect(page.get_by_text("Hand 2 of 2")).to_be_visible()
    press(page, "Stop here")
    expect(comment).to_have_value("")
    expect(four).not_to_be_checked()
    expect(picked).to_have_count(0)
    designer.get_by_role("link", name="Playtests").first.click()
    expect(designer.get_by_role("cell", name="Too easy, <b>I think")).to_have_count(1)


def test_a_designers_form_and_a_cell_typed_into_a_dead_line_come_back(server, page, line):
    def open_editors():
        press(page, re.compile("^Design"))
        open_tab(page, "Riddle bank")

    page.goto(f"{server.url}/riddles?tab=content")
    open_editors()
    cell, name = page.get_by_label("text, row 2", exact=True), page.get_by_label("Snapshot name")
    shipped = cell.input_value()
    with line.dead_until_it_drops():
        name.fill("Half a na")
        cell.fill("4 egg")
    open_editors()
    expect(name).to_have_value("Half a na", timeout=10_000)
    expect(cell).to_have_value("4 egg")

    press(page, "Undo edit")
    expect(cell).to_have_value(shipped)
    press(page, "Save snapshot")
    expect(name).to_have_value("")
    page.reload()
    open_editors()
    expect(cell).to_have_value(shipped)
    expect(name).to_have_value("")
