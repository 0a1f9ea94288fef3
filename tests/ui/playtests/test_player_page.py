import asyncio
import sqlite3
import threading
from collections import Counter
from contextlib import closing
from urllib.parse import parse_qs

import pytest

from tests.waiting import until
from workbench.design.designs import Design
from workbench.engine.errors import InputError
from workbench.engine.registry import game_named
from workbench.store.database import FILE_NAME, Database
from workbench.store.playtests import PlaytestStore
from workbench.store.schema import MIGRATIONS
from workbench.studies.playtests.arms import kept_in, planned
from workbench.studies.playtests.verdicts import compared
from workbench.ui.kit.surface import Event
from workbench.ui.playtests.player_page import PlayerPage
from workbench.ui.playtests.results_page import address_of
from workbench.ui.web.game_page import GamePage

RESISTANCE = "testimony.difficulties.normal.resistance"
RELEASED = 4
"""The version of the last store that kept no run for a player who never moved."""


@pytest.fixture
def site(make_site):
    return make_site()


@pytest.fixture
def playtest(site):
    game, design = game_named("testimony"), site.design()
    designs = [design, design.edited({RESISTANCE: 33})]
    plan = planned(game, designs, game(design["testimony"]).deal_for("trial"), 2)
    return plan.stored("Trial", site.designs, site.playtests)


def arrive(site, playtest, visitor, **arguments):
    return PlayerPage(site, visitor, {"id": playtest.id, **arguments})


def best_moves(page):
    return page.playfield.run.played_by("optimal").moves[page.playfield.move_count :]


def play(page, move):
    page.playfield.play(move)


def review(page, **fields):
    page._send_review(Event("", {name: [value] for name, value in fields.items()}))


def test_players_are_dealt_evenly_and_stay_in_their_arm(site, playtest):
    def resistances():
        return [
            arrive(site, playtest, f"visitor {n}").playfield.run.puzzle.hand.resistance for n in range(10)
        ]

    first = resistances()
    assert Counter(first) == {35: 5, 33: 5}
    assert resistances() == first
    assert [run.move_count for run in site.playtests.runs(playtest.id)] == [0] * 10


def test_a_player_who_comes_back_goes_on_where_they_were(make_site, site, playtest):
    page = arrive(site, playtest, "one")
    for move in best_moves(page):
        play(page, move)
    review(page, rating="4")
    play(page, best_moves(page)[0])

    restarted = make_site()
    again = arrive(restarted, playtest, "one")
    assert (again.playfield.run.puzzle, again.playfield.run.moves) == (
        page.playfield.run.puzzle,
        page.playfield.run.moves,
    )
    runs = restarted.playtests.runs(playtest.id)
    assert [(run.number, run.rating) for run in runs] == [(1, 4), (2, None)]
    assert len({run.player for run in runs}) == 1
    assert arrive(restarted, playtest, "one", sitting="lent").playfield.run.deal.number == 1


def test_a_second_tab_follows_through_a_break_to_the_end(site, playtest):
    async def follow():
        first, second = arrive(site, playtest, "one"), arrive(site, playtest, "one")
        await until(lambda: first.screen.visible and second.screen.visible)
        play(first, best_moves(first)[0])
        await until(lambda: second.playfield.move_count == 1)
        second.footer.act("stop")
        await until(lambda: "Send and take a break" in first.footer.html)
        first.footer.act("review", "break", rating="4")
        await until(lambda: "1 of 2 hands played" in second.footer.html)
        assert len(site.playtests.runs(playtest.id)) == 1
        first.footer.act("go_on")
        await until(lambda: "Hand 2 of 2" in second.banner.html)
        second.footer.act("stop")
        second.footer.act("review")
        await until(lambda: "Thank you for playing" in first.footer.html)

    asyncio.run(follow())
    assert [run.rating for run in site.playtests.runs(playtest.id)] == [4, None]


def test_a_tab_that_is_still_dealing_does_not_sit_at_a_puzzle_that_was_left(site, playtest, monkeypatch):
    is_dealing, may_deal = threading.Event(), threading.Event()

    def slowly(*arguments):
        is_dealing.set()
        may_deal.wait(30)
        return kept_in(*arguments)

    async def follow():
        first = arrive(site, playtest, "one")
        await until(lambda: first.screen.visible)
        monkeypatch.setattr("workbench.ui.playtests.recorded_page.kept_in", slowly)
        second = arrive(site, playtest, "one")
        await until(is_dealing.is_set)
        first.footer.act("stop")
        first.footer.act("review", "break")
        await until(lambda: "1 of 2 hands played" in second.footer.html)
        may_deal.set()
        await until(lambda: not second.tasks.is_running(second))
        assert not second.screen.visible

    asyncio.run(follow())


def test_a_break_in_a_month_of_puzzles_gives_none_up(site):
    game, design = game_named("testimony"), site.design()
    first = game(design["testimony"]).deal_for("trial", difficulty="easy")
    month = planned(game, [design], first, 31).stored("Month", site.designs, site.playtests)
    page = arrive(site, month, "one")
    for move in best_moves(page):
        play(page, move)
    page.footer.act("review", "break")
    assert [run.status for run in site.playtests.runs(month.id)] == ["won"]
    assert "Hand 2 of 31" in arrive(site, month, "one").banner.html


def test_an_ended_playtest_takes_no_review_and_no_newcomer(site, playtest):
    page = arrive(site, playtest, "one")
    for move in best_moves(page):
        play(page, move)
    site.playtests.set_open(playtest.id, False)
    for attempt in (lambda: review(page, rating="1"), lambda: arrive(site, playtest, "two")):
        with pytest.raises(InputError, match="has ended"):
            attempt()
    assert [run.rating for run in site.playtests.runs(playtest.id)] == [None]


def test_refusals_absence_and_giving_up_each_open_at_their_move(site, playtest):
    page = arrive(site, playtest, "one")
    play(page, best_moves(page)[0])
    for _ in range(2):
        play(page, "no_such_card")
    for seconds in (3, 30):  # The first is only a reload.
        page._presence_changed(Event("hidden", {}))
        page._left -= seconds
        page._presence_changed(Event("visible", {}))
    page._stop(Event("", {}))

    spots = {spot.kind: spot for spot in site.playtests.spots(playtest.id)}
    assert {kind: (spot.players, spot.times, spot.move) for kind, spot in spots.items()} == {
        "refused": (1, 2, 1),
        "away": (1, 1, 1),
        "gave_up": (1, 1, 1),
    }
    assert "no_such_card" in spots["refused"].detail
    assert spots["away"].seconds == pytest.approx(30, abs=2)
    spot = spots["gave_up"]
    query = address_of(playtest, playtest.deal(spot.number), spot.arm, spot.run, spot.move).partition("?")[2]
    opened = GamePage(site, "testimony", "designer", parse_qs(query)).tabs.play.run
    assert (opened.puzzle, opened.moves) == (page.playfield.run.puzzle, page.playfield.run.moves)


def test_players_who_leave_before_a_move_count_once_they_are_gone(site, playtest):
    pages = [arrive(site, playtest, f"visitor {n}") for n in range(8)]
    in_b = [page for page in pages if page.playfield.run.puzzle.hand.resistance == 33]
    for page in (page for page in pages if page not in in_b[:2]):
        for move in best_moves(page):
            play(page, move)

    def found():
        return compared(
            playtest,
            game_named("testimony")(Design()["testimony"]).fitting(),
            site.playtests.runs(playtest.id),
            same_puzzles=True,
        )

    assert found().gaps[0].b.n == 2
    assert "Still playing: 2." in found().summary
    site.playtests.set_open(playtest.id, False)
    won, gave_up, *_ = found().gaps
    assert (won.a.value, won.b.value, won.b.n, gave_up.b.value) == (1, 0.5, 4, 0.5)


def test_those_whom_an_earlier_release_only_seated_count_too(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as old:
        old.executescript(";".join(MIGRATIONS[:RELEASED]) + f"; PRAGMA user_version = {RELEASED}")
        old.executescript("""
            INSERT INTO playtests VALUES ('p', 'Old', 'testimony', '', '1', 7, '{}', 2, 1, '2020', '', 0);
            INSERT INTO players VALUES ('p', 'left', '', '', 'B', 1), ('p', 'on the next', '', '', 'A', 2),
                ('p', 'done', '', '', 'A', 3);""")
    with closing(Database(tmp_path)) as database:
        runs = PlaytestStore(database).runs("p")
    assert [(run.player, run.arm, run.number, run.gave_up) for run in runs] == [
        ("left", "B", 7, True),
        ("on the next", "A", 8, True),
    ]
