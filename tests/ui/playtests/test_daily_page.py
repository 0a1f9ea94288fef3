import html
import re
import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from functools import partial
from itertools import product
from urllib.parse import parse_qs
from zoneinfo import ZoneInfo

import pytest

import workbench as wb
from tests.daily import arrive, publish, set_clock
from tests.ui.default_game.games import CLIMB, write
from workbench.engine.errors import InputError
from workbench.store.database import FILE_NAME
from workbench.studies.calendars import days
from workbench.ui.playtests.player_page import PlayerPage
from workbench.ui.playtests.results_page import ResultsPage
from workbench.ui.web.game_page import GamePage

WIN = ["step"] * 3


@pytest.fixture
def at(monkeypatch):
    return lambda moment: set_clock(monkeypatch, f"2027-03-{moment}Z")


@pytest.fixture
def design(tmp_path, at):
    write(tmp_path / "design", "climb", CLIMB.replace("setting(4", "setting(3"))
    at("01T12:00")
    design = wb.load(tmp_path / "design")
    design.calendar("climb", "March", days=6, start="2027-03-10")
    at("10T12:00")
    return design


@pytest.fixture
def site(make_site, design):
    return make_site(folder=design._workspace.folder)


@pytest.fixture
def key(design, tmp_path):
    return publish(design, "March", tmp_path / "data")


@pytest.fixture
def come(site, key):
    return partial(arrive, site, key)


def play(page, moves=WIN):
    assert [page.playfield.play(move) for move in moves] == [None] * len(moves)
    return page


def number(page):
    found = re.search(r"No\. (\d+) ·", page.banner.html)
    return found and int(found[1])


def totals(page):
    page.footer.act("result")
    return {name: int(count) for name, count in re.findall(r"<dt>(.*?)</dt><dd>(\d+)", page.banner.html)}


def shared(page):
    page.footer.act("result")
    return html.unescape(re.search(r'data-words="([^"]+)"', page.banner.html)[1])


def test_no_zone_offset_or_address_leads_to_a_day_that_has_begun_nowhere(come, at):
    claims = [("Pacific/Kiritimati", 840), ("Etc/GMT-14", 840), ("", 10**9), ("../../etc/passwd", 1440)]
    for moment, last in (("11T09:59:59", 2), ("11T10:00:00", 3)):
        at(moment)
        assert days.latest_date() == date(2027, 3, 9 + last)
        for (zone, minutes), day in product(claims, ("", "2027-03-13", "9999-12-31", "soon")):
            page = come(zone=zone, minutes=minutes, day=day)
            page.banner.act("day", "2027-03-14")
            assert number(page) == last


def test_a_daily_link_and_a_playtest_do_not_open_as_each_other(site, design, key, tmp_path):
    playtest = design.playtest("climb", "Trial", data=tmp_path / "data")
    with pytest.raises(InputError, match="no playtest"):
        PlayerPage(site, "player", {"id": key})
    with pytest.raises(InputError, match="no calendar"):
        arrive(site, playtest.link.partition("=")[2])
    with pytest.raises(InputError, match="for people"):
        wb.playtests(tmp_path / "data")["March (daily)"].rehearse(1)


def test_before_the_first_day_it_counts_down_and_after_the_last_the_days_stay(come, at):
    at("09T23:00")
    page = come()
    assert (number(page), page.playfield.run) == (None, None)
    assert "It begins on Wednesday 10 March" in page.banner.html
    at("10T00:00")
    page.banner.act("clock", "UTC", minutes="0")
    assert number(page) == 1
    at("20T00:00")
    page = come()
    assert "has ended" in page.banner.html
    page.banner.act("day", "2027-03-15")
    assert (number(page), page.banner.address["query"].partition("&")[2]) == (6, "day=2027-03-15")


def test_a_streak_counts_days_begun_on_their_date_and_finished(come, at):
    play(come())
    at("11T12:00")
    assert totals(play(come())) == {"Played": 2, "Won": 2, "Streak": 2, "Best streak": 2}
    at("13T12:00")
    assert "streak</span>" not in come().banner.html
    assert totals(play(come(day="2027-03-12")))["Streak"] == 0
    page = play(come(), WIN[:1])
    page.footer.act("ask", "stop")
    page.footer.act("stop")
    assert totals(come()) == {"Played": 4, "Won": 3, "Streak": 1, "Best streak": 2}
    assert totals(play(come("another")))["Played"] == 1


def test_streaks_agree_with_counting_back_day_by_day():
    for states in product(("missed", "begun", "finished"), repeat=6):
        finished = {day for day, state in enumerate(states, 1) if state == "finished"}
        begun = {day for day, state in enumerate(states, 1) if state != "missed"}
        left = list(states)
        if left[-1] != "finished":
            left = left[:-2] if left[-2] == "begun" else left[:-1]
        expected = next(n for n, state in enumerate([*left[::-1], ""]) if state != "finished")
        assert days.streak_on(6, finished, begun) == expected


@pytest.mark.parametrize(
    "name", ["America/Santiago", "America/Havana", "Europe/London", "Australia/Lord_Howe"]
)
def test_a_day_starts_at_its_first_second_whatever_the_clocks_do(name):
    zone = ZoneInfo(name)
    for day in (date(2025, 1, 1) + timedelta(n) for n in range(365)):
        start = days.start_of(day, zone)
        before, first = (each.astimezone(zone).date() for each in (start - timedelta(seconds=1), start))
        assert (before, first) == (day - timedelta(1), day)


def test_the_next_morning_opens_on_the_new_day_and_offers_yesterdays_game(site, come, at, tmp_path):
    play(come(), WIN[:1])
    site.outbox.settle()
    with closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as store, store:
        store.execute(
            "UPDATE runs SET last_seen = ?", [str(datetime.now().astimezone() - timedelta(hours=8))]
        )
    at("11T08:00")
    page = come()
    assert number(page) == 2 and "Finish yesterday" in page.banner.html
    play(page).banner.act("day", "2027-03-10")
    assert totals(play(page, WIN[1:]))["Streak"] == 2


def test_a_second_tab_cannot_play_a_day_again(come):
    first, second = come(), come()
    first.footer.act("stop")  # without the question before it
    assert first.screen.visible
    first.footer.act("ask", "stop")
    first.footer.act("stop")
    assert "ended" in second.playfield.play("step")
    again = come()
    assert "You stopped here" in again.banner.html and not again.screen.visible


def test_a_players_tabs_follow_each_other_and_nobody_elses(site, key, come):
    first, second, other = come(), come(), come("other")
    play(first, WIN[:1])
    assert (second.playfield.move_count, other.playfield.move_count) == (1, 0)
    play(second, WIN[1:])
    assert "You won" in first.banner.html and totals(first)["Streak"] == 1
    first.banner.act("review", rating="4")
    second.footer.act("result")
    assert "has reached the designer" in second.banner.html
    beside = come("other")
    other.footer.act("ask", "stop")
    other.footer.act("stop")
    assert "You stopped here" in beside.banner.html and not beside.screen.visible
    assert [run.move_count for run in site.playtests.runs(key)] == [3, 0]


def test_time_in_the_other_tab_is_neither_a_stall_nor_time_away(site, key, come):
    first, second = come(), come()
    second.banner.act("presence", "hidden")
    second._left -= 500
    second._last_move -= 600
    play(first, WIN[:1])
    second.banner.act("presence", "visible")
    play(second, WIN[:1])
    assert site.playtests.events(key) == []


def test_a_tab_on_another_server_catches_up_at_its_next_move(make_site, site, key, come):
    elsewhere = arrive(make_site(folder=site.folder), key)
    play(come(), WIN[:2])
    site.outbox.settle()
    assert "another tab" in elsewhere.playfield.play("step")
    assert elsewhere.playfield.move_count == 2


def test_the_designer_sees_each_day_and_can_open_its_runs(site, come, key, at, tmp_path):
    play(come("one")).banner.act("review", rating="4", comment="<b>Steep</b>")
    page = play(come("two"), WIN[:1])
    page.footer.act("ask", "stop")
    page.footer.act("stop")
    assert "1 of 1 other player won it" in come("two").banner.html
    at("11T12:00")
    play(come("one"))
    play(come("three"))
    counts = [
        [day[name] for name in ("number", "players", "came_back", "won", "gave_up", "rating")]
        for day in site.playtests.days(key)
    ]
    assert counts == [[2, 2, 1, 2, 0, None], [1, 2, 0, 1, 1, 4]]
    results = ResultsPage(site, key)
    assert "Steep" not in results.overview.html
    results.overview.act("day", "1")
    assert "&lt;b&gt;Steep" in results.overview.html
    won = results.cards[0].plot.marks[0].value
    assert (won.value, won.n) == (0.5, 2)
    replay = html.unescape(re.findall(r'href="climb\?([^"]+)">Replay', results.overview.html)[-1])
    table = GamePage(site, "climb", "designer", parse_qs(replay)).tabs.play.playfield
    assert (table.run.deal, table.recorded_count) == (page.playfield.run.deal, len(WIN))
    runs = wb.playtests(tmp_path / "data")[0].runs()
    assert list(runs["date"]) == ["2027-03-10"] * 2 + ["2027-03-11"] * 2
    come("three", day="2027-03-10")
    assert site.playtests.days(key)[0]["came_back"] == 1


def test_an_update_changes_no_day_that_people_have_met(site, design, come, tmp_path):
    before = play(come(), WIN[:1]).playfield.run
    calendar = design.collection("March")
    calendar.replace(1)
    calendar.replace(2)
    key = publish(design, "March", tmp_path / "data")
    run = come().playfield.run
    assert (run.deal, run.moves) == (before.deal, before.moves)
    played = site.designs.collections.get("March", site.playtests.get(key).arms[0].collection_id).opened()
    assert played.entry(2).kept.uid == calendar[2].data["uid"]
    design.calendar("climb", "March", start="2027-03-11")
    with pytest.raises(InputError, match="first date stays 2027-03-10"):
        publish(design, "March", tmp_path / "data")


def test_planning_again_leaves_a_day_that_has_begun_only_in_the_far_east(design, at):
    before = list(design.collection("March").frame()["uid"])
    at("11T10:00")
    after = design.calendar("climb", "March", seed="").frame()["uid"]
    assert after.eq(before).tolist() == [True] * 3 + [False] * 3


def test_the_tab_chooses_a_zone_guards_played_days_and_closes_the_link(make_site, design, at):
    design.save(design._workspace.folder)
    site = make_site(folder=design._workspace.folder)
    page = GamePage(site, "climb", "designer", {})
    tab = page.tabs.tabs.choose("Collections")
    tab.surface.act("publish")
    (key,) = site.playtests.dailies.live(["March"])
    tab.surface.act("zone", "Mars/Olympus")
    assert "Mars/Olympus" in tab.makers.surface.html
    tab.surface.act("zone", "Pacific/Auckland")
    player = play(arrive(site, key, zone="America/Denver"))
    assert number(player) == 2
    site.outbox.settle()
    tab.surface.act("swap", other="2027-03-11")
    assert "People have played 2027-03-11" in tab.makers.surface.html and not page.workspace.changes
    tab.surface.act("open", "off")
    with pytest.raises(InputError, match="closed"):
        arrive(site, key)
    tab.surface.act("open", "on")
    assert totals(arrive(site, key))["Streak"] == 1
    tab.surface.act("open", "off")
    tab.surface.act("publish")
    assert key not in site.playtests.dailies.live(["March"]) and site.playtests.run_count(key) == 1


def test_a_fault_in_a_resumed_game_tells_the_player_no_seed(design, site, come):
    seed = play(come(), WIN[:1]).playfield.run.deal.seed
    write(design._workspace.folder, "climb", CLIMB.replace("state.height + 1", "1 / 0"))
    site.read_games()  # A server does this before each page.
    words = come().footer.html
    assert "cannot be played just now" in words and seed not in words


@pytest.mark.parametrize("ending", ["1 / 0", "'won'", "wb.won(summary=('You', 'won'))"])
def test_a_game_that_ends_wrongly_keeps_nothing_else_from_being_stored(design, site, key, come, ending):
    source = CLIMB.replace("setting(4", "setting(3").replace("wb.won(score=state.height)", ending)
    write(design._workspace.folder, "climb", source)
    site.read_games()
    page = play(come(), WIN[:2])
    refusal = page.playfield.play("step")
    play(come("another"), WIN[:1])
    counts = [run.move_count for run in site.playtests.runs(key)]
    assert not site.outbox.problem and counts == [2 if refusal else 3, 1]
    assert page.playfield.run.deal.seed not in f"{refusal} {page.footer.html}"


def test_a_game_that_fails_at_its_start_or_in_its_last_line_tells_the_player_nothing(design, site, come):
    source = CLIMB.replace("setting(4", "setting(3")
    write(design._workspace.folder, "climb", source.replace("if state.height >=", "if 1 / 0 >="))
    site.read_games()
    page = come()
    assert "has a fault" in page.playfield.screen.surface.html and "line" not in page.footer.html
    source += """    def publisher(self):
        from workbench.players.publisher import Publisher
        class Mine(Publisher):
            def result_line(self, run): raise KeyError("a secret")
        return Mine(self)
"""
    write(design._workspace.folder, "climb", source)
    site.read_games()
    assert totals(page := play(come()))["Won"] == 1 and "secret" not in page.banner.html + page.footer.html


def test_a_fault_in_a_games_pages_is_not_for_its_players(design, site, come):
    write(design._workspace.folder, "climb", f"{CLIMB}    @classmethod\n    def pages(cls): 1 / 0")
    site.read_games()
    with pytest.raises(InputError, match="cannot be played just now"):
        come()


def test_a_busy_day_fills_no_other(site, come, at, monkeypatch):
    monkeypatch.setattr("workbench.store.played_runs.MOST_RUNS", 1)
    come("one")
    site.outbox.settle()
    assert "limit" in come("two").footer.html
    at("11T12:00")
    assert number(come("two")) == 2


@pytest.mark.parametrize("game", ["riddles", "casefiles", "testimony"])
def test_the_line_to_share_has_no_word_that_depends_on_the_puzzle(make_site, tmp_path, at, game):
    (design := wb.load()).calendar(game, "Two", days=2, start="2027-03-10", seed="a", ramp="easy")
    key, site = publish(design, "Two", tmp_path / "data"), make_site()
    at("11T12:00")
    words = []
    for day in ("2027-03-10", "2027-03-11"):
        page = arrive(site, key, day=day)
        start = page.playfield.run
        line = shared(play(page, start.game.solution(start.puzzle, start.deal)))
        assert line.startswith(f"{page.game.title} No. {number(page)}, won: ")
        words.append([word.rstrip("s") for word in re.findall("[a-z]+", line)])
    assert words[0] == words[1]
