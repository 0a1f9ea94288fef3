"""A kitchen whose page was closed or reloaded. The players here are this script's clicks."""

from datetime import date

import pytest
from playwright.sync_api import expect

import workbench as wb
from tests.browser.harness import PHONE, wait_for
from tests.daily import publish

SECONDS = 5
SHORT = {"riddles.levels.L1.seconds": SECONDS, "riddles.bonus.simple": 0}
OPENING = "l1_bread_tomato"


def seconds_left(page):
    return float(page.locator(".countdown b").inner_text() or "inf")


def start(page):
    page.get_by_role("button", name="Start cooking").click()
    expect(page.locator(".kitchen[data-mode=running]")).to_be_visible()


def run_down(page):
    """Lets a second go by. Gives the seconds left."""
    start(page)
    first = wait_for(lambda: seconds_left(page) < float("inf") and seconds_left(page), 10)
    wait_for(lambda: seconds_left(page) < first - 1, 10)
    return seconds_left(page)


def comes_back_to(page, seconds):
    expect(page.locator(".kitchen")).to_be_visible()
    wait_for(lambda: seconds_left(page) <= seconds + 0.2, 10)


@pytest.fixture
def playtest(server):
    design = wb.load()
    design.update(SHORT)
    return design.playtest("riddles", "Leaving", puzzles=1, data=server.folder / "data", riddle=OPENING)


def test_a_page_that_is_gone_makes_no_move(visit, playtest):
    staying, page = visit(f"/{playtest.link}"), visit(f"/{playtest.link}", PHONE)
    start(page)
    page.reload()
    page.get_by_role("button", name="Stop here").click()
    expect(page.get_by_label("Anything to tell")).to_be_visible()
    # This clock starts later, so its time-up comes after the one that the old page would have had.
    start(staying)
    wait_for(lambda: any("wait" in moves for moves in playtest.runs().get("moves", ())), 30)
    expect(staying.locator(".last")).to_contain_text("Time up")
    assert list(playtest.runs().query("gave_up")["moves"]) == [""]


def test_a_playtester_who_closed_the_tab_finds_the_clock_where_it_was(visit, playtest):
    page = visit(f"/{playtest.link}")
    left, address = run_down(page), page.url
    page.close()
    again = page.context.new_page()
    again.goto(address)
    comes_back_to(again, left)


def test_a_reload_of_play_leaves_the_clock_where_it_was(visit):
    page = visit(f"/riddles?riddle={OPENING}" + "".join(f"&set={path}={to}" for path, to in SHORT.items()))
    left = run_down(page)
    page.reload()
    comes_back_to(page, left)


def test_a_reload_of_the_daily_page_leaves_the_clock_where_it_was(visit, server):
    design = wb.load()
    design.update(SHORT)
    design.calendar("riddles", "Daily", days=2, start=date.today())
    key = publish(design, "Daily", server.folder / "data")
    page = visit(f"/play?daily={key}", PHONE)
    left = run_down(page)
    page.reload()
    comes_back_to(page, left)
