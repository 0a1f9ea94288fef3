"""The pages that players see, by touch on a phone. The players here are this script's taps."""

import time
from contextlib import closing
from datetime import datetime
from itertools import cycle

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import workbench as wb
from tests.browser.harness import PHONE, Server, new_visitor, wait_for
from tests.daily import publish
from tests.ui.default_game.games import CLIMB, write
from workbench.store.database import Database
from workbench.store.designs import DesignStore
from workbench.store.played_runs import Whose
from workbench.store.playtests import PlaytestStore
from workbench.studies.playtests.arms import kept_in

GAMES = ["riddles", "casefiles", "testimony", "climb"]
ENDS = cycle((0.1, 0.9))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its clock stands at the time in the file `clock`."""
    folder = tmp_path_factory.mktemp("players")
    write(folder / "design", "climb", CLIMB.replace("setting(4", "setting(3"))
    (folder / "clock").write_text("2027-03-10T12:00Z")
    program = ("tests.daily", folder / "clock")
    with Server(folder, "--design", folder / "design", "--workers", 1, program=program) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def design(server):
    return wb.load(server.folder / "design")


@pytest.fixture
def daily(server, design, request):
    def address(game="climb", zone="", days=8):
        name = request.node.name[-50:]
        design.calendar(game, name, days=days, start="2027-03-10", seed="a")
        return f"{server.url}/play?daily={publish(design, name, server.folder / 'data', zone)}"

    return address


@pytest.fixture
def phone(browser, faults):
    pages = []

    def arrive(address, zone="UTC"):
        pages.append(new_visitor(browser, faults, PHONE, has_touch=True, is_mobile=True, timezone_id=zone))
        pages[-1].goto(address)
        return pages[-1]

    yield arrive
    for page in pages:
        page.context.close()


@pytest.fixture
def at(server):
    def set_clock(moment, *pages):
        """The `pages` are open, and the same time passes for them."""
        clock, next_clock = server.folder / "clock", server.folder / "next"
        passed = datetime.fromisoformat(moment) - datetime.fromisoformat(clock.read_text())
        next_clock.write_text(moment)
        next_clock.replace(clock)
        for page in pages:
            page.clock.set_system_time(time.time() + passed.total_seconds())

    return set_clock


def tap(page, name):
    page.get_by_role("button", name=name).first.tap()


def climb(page, steps):
    """It taps each end of the button in turn, since two quick taps on one spot count as one."""
    logged, step = page.locator(".log li[id]"), page.get_by_role("button", name="Step")
    for _ in range(steps):
        expect(step).to_be_visible()
        before = logged.count()
        step.tap(position={"x": step.bounding_box()["width"] * next(ENDS), "y": 16})
        expect(logged).to_have_count(before + 1)


def is_on(page, text):
    expect(page.locator(".banner")).to_contain_text(text)


def hours_left(page):
    expect(page.get_by_role("timer")).to_contain_text(":")
    hours, minutes, _ = map(int, page.get_by_role("timer").inner_text().split(":"))
    return round(hours + minutes / 60)


def violations(page):
    """The serious ones, once nothing is fading in. Nothing may stick out of the phone either."""
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    return [
        f"{each['id']}: {node['html'][:120]} {node['failureSummary']}"
        for each in Axe().run(page).response["violations"]
        for node in each["nodes"]
        if node["impact"] in ("serious", "critical")
    ]


def play_to(end, data, key):
    """Stores those moves of a win for the link's one player. Each game's own tests tap their way to one."""
    with closing(Database(data)) as database:
        store = PlaytestStore(database)
        (shown,) = wait_for(lambda: store.runs(key))
        start = kept_in(DesignStore(database), store.get(key), "A", 1).run()
        store.record_run(
            Whose(key, shown.player, 1), start.replayed(start.game.solution(start.puzzle, start.deal)[:end])
        )


def test_a_game_begun_before_midnight_is_finished_after_it_and_remembered(daily, phone, at):
    at("2027-03-10T23:58+01:00")
    page = phone(address := daily(), "Europe/Berlin")
    is_on(page, "No. 1 · Wed 10 Mar")
    climb(page, 1)
    at("2027-03-11T00:01+01:00", page)
    expect(page.get_by_role("button", name="Today's")).to_be_visible()
    climb(page, 1)
    page.reload()
    is_on(page, "No. 1")
    expect(page.locator(".log li[id]")).to_have_count(2)
    climb(page, 1)
    expect(page.get_by_role("button", name="See your result")).to_be_in_viewport()
    tap(page, "See your result")
    tap(page, "Play today's game")
    is_on(page, "No. 2 · Thu 11 Mar")
    climb(page, 3)

    again = page.context.new_page()
    page.close()
    again.goto(address)
    expect(again.get_by_role("heading", name="You won").first).to_be_in_viewport()
    is_on(again, "2-day streak")
    expect(again.get_by_role("button", name="Step")).to_have_count(0)
    assert hours_left(again) == 24
    tap(again, "Copy result")
    expect(again.get_by_role("button", name="Copied")).to_be_visible()
    line = again.evaluate("navigator.clipboard.readText()")
    assert line == f"Climb No. 2, won: 3 moves, score 3 · 2-day streak\n{address}"


def test_the_next_day_comes_at_midnight_when_the_clocks_go_forward(daily, phone, at):
    at("2027-03-14T00:00-05:00")
    page = phone(daily(), "America/New_York")
    is_on(page, "No. 5 · Sun 14 Mar")
    climb(page, 3)
    tap(page, "See your result")
    assert hours_left(page) == 23
    at("2027-03-15T00:00-04:00", page)
    tap(page, "Play today's game")
    is_on(page, "No. 6 · Mon 15 Mar")
    is_on(page, "1-day streak")


def test_two_time_zones_get_their_own_date_until_the_designer_chooses_one(daily, phone, at):
    at("2027-03-12T06:00Z")
    address = daily()
    east, west = phone(address, "Asia/Tokyo"), phone(address, "America/Los_Angeles")
    is_on(east, "No. 3 · Fri 12 Mar")
    is_on(west, "No. 2 · Thu 11 Mar")
    tap(west, "Past days")
    expect(west.locator("#past button.tile")).to_have_count(2)
    tap(west, "Wednesday 10 March, not played")
    is_on(west, "No. 1")
    west.go_back()
    is_on(west, "No. 2 · Thu 11 Mar")
    west.go_forward()
    is_on(west, "No. 1")
    west.reload()
    is_on(west, "No. 1")

    assert daily(zone="Asia/Tokyo") == address
    west.goto(address)
    is_on(west, "No. 3 · Fri 12 Mar")
    climb(west, 3)
    tap(west, "See your result")
    assert hours_left(west) == 9


def first_move(page, game):
    if game == "riddles":
        tap(page, "Start cooking")
        expect(page.locator(".kitchen[data-mode=running]")).to_be_visible()
    elif game == "testimony":
        page.locator("[data-card]").first.tap()
        expect(page.locator(".hand [aria-pressed=true]")).to_have_count(1)


@pytest.mark.parametrize("game", GAMES)
def test_a_checker_finds_nothing_serious_in_a_game_from_start_to_end(server, daily, phone, at, game):
    at("2027-03-10T12:00Z")
    page = phone(address := daily(game, days=1))
    expect(page.get_by_role("button", name="Stop here")).to_be_visible()
    found = violations(page)
    first_move(page, game)
    found += violations(page)
    for end, words in ((-1, "Stop here"), (None, "Copy result")):
        page.goto("about:blank")
        play_to(end, server.folder / "data", address.partition("=")[2])
        page.goto(address)
        expect(page.get_by_role("button", name=words)).to_be_visible()
        found += violations(page)
    assert not found, "\n".join(dict.fromkeys(found))


def test_a_checker_finds_nothing_serious_around_the_games(server, design, daily, phone, at):
    at("2027-03-09T12:00Z")
    page = phone(daily())
    assert hours_left(page) == 12
    found = violations(page)
    at("2027-03-12T12:00Z", page)
    tap(page, "Stop here")
    tap(page, "Past days")
    expect(page.locator("#past")).to_be_visible()
    found += violations(page)

    playtest = design.playtest("climb", "Month", puzzles=31, data=server.folder / "data")
    page.goto(f"{server.url}/{playtest.link}")
    climb(page, 3)
    expect(page.get_by_label("Anything to tell")).to_be_visible()
    found += violations(page)
    tap(page, "Send and take a break")
    expect(page.get_by_text("1 of 31 games played")).to_be_visible()
    found += violations(page)
    page.goto(f"{server.url}/{playtest.link}")
    is_on(page, "Game 2 of 31")

    for path, words in (("play?daily=closed", "is closed"), ("login", "Password")):
        page.goto(f"{server.url}/{path}")
        expect(page.get_by_text(words).first).to_be_visible()
        found += violations(page)
    assert not found, "\n".join(dict.fromkeys(found))


def test_a_second_tab_follows_the_first_with_no_reload(daily, phone, at):
    at("2027-03-10T12:00Z")
    first = phone(daily())
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.get_by_role("button", name="Step")).to_be_visible()
    climb(first, 1)
    expect(second.locator(".log li[id]")).to_have_count(1)
    climb(second, 2)
    expect(first.get_by_role("heading", name="You won", exact=True)).to_be_visible()
