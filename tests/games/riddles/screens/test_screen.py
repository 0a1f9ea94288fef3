import re
from dataclasses import replace

import pytest

from tests.games.riddles.kit import FURTHER, played, with_bank
from workbench.games.riddles.screens.pages import PAGES
from workbench.games.riddles.screens.screen import KitchenScreen, PlayClock
from workbench.ui.play.playfield import Playfield

EGGS = with_bank((1, "2 egg"), (1, "1 meat"))


class Kitchen:
    """A screen whose clock and timer the test moves by hand."""

    def __init__(self, for_designer=True, design=EGGS, **options):
        self.seconds, self.timer = 0.0, None
        self.is_page_gone, self.is_heard = False, True
        pages = replace(PAGES, screen=lambda seat: KitchenScreen(seat, PlayClock(lambda: self.seconds)))
        self.playfield = Playfield(pages, self, lambda: None, for_designer=for_designer)
        self.playfield.sit(played(design, riddle="r0", **options))

    def after(self, _, seconds, call):
        self.timer = (self.seconds + seconds, call)

    def cancel(self, _):
        self.timer = None

    def wait(self, seconds):
        end = self.seconds + seconds
        while self.timer and self.timer[0] <= end:
            (self.seconds, call), self.timer = self.timer, None
            call()
            if self.is_heard and "data-asking" in self.playfield.screen.surface.html:
                self.press("here")
        self.seconds = end

    def press(self, moves):
        for move in moves.split(", "):
            self.playfield.screen.surface.act(*move.split())

    @property
    def text(self):
        return " ".join(re.sub("<[^>]*>", " ", self.playfield.screen.surface.html).split())

    @property
    def moves(self):
        return list(self.playfield.run.moves)


@pytest.fixture
def kitchen():
    started = Kitchen()
    started.press("resume")
    return started


def test_the_riddle_is_hidden_and_the_clock_still_until_the_player_starts():
    kitchen = Kitchen()
    kitchen.wait(100)
    kitchen.press("take egg")
    assert ("2 egg" in kitchen.text, kitchen.moves) == (False, [])
    kitchen.press("resume")
    assert "For the riddle: 2 egg" in kitchen.text


def test_keys_pressed_ahead_wait_for_the_cook(kitchen):
    kitchen.wait(1)
    kitchen.press("take egg, table, take egg, table, serve, take bread")
    assert "In hand nothing" in kitchen.text
    kitchen.wait(0.45)
    assert "In hand egg" in kitchen.text
    kitchen.wait(2)
    assert "Correct (+1)" in kitchen.text
    assert (kitchen.moves[-1], kitchen.playfield.run.view.appeared) == ("serve @1", 2600)


def test_the_server_calls_time_and_a_pause_does_not_count(kitchen):
    kitchen.wait(20)
    kitchen.press("pause")
    assert "2 egg" not in kitchen.text
    kitchen.wait(500)
    kitchen.press("pause")
    kitchen.wait(5.9)
    assert kitchen.moves == []
    kitchen.wait(0.2)
    assert (kitchen.moves, "Time up" in kitchen.text) == (["wait @26"], True)


def test_an_abandoned_kitchen_pauses_itself(kitchen):
    kitchen.wait(1000)
    assert (len(kitchen.moves), "Paused" in kitchen.text, kitchen.timer) == (3, True, None)


def test_a_closed_page_plays_neither_its_waiting_keys_nor_a_time_up(kitchen):
    kitchen.press("take egg, table, take egg")
    kitchen.is_page_gone = True
    kitchen.wait(1000)
    assert (kitchen.moves, kitchen.timer) == (["take egg @0"], None)


def test_a_page_whose_connection_died_unnoticed_has_no_time_up(kitchen):
    kitchen.is_heard = False
    kitchen.wait(1000)
    assert (kitchen.moves, kitchen.timer) == ([], None)


@pytest.mark.parametrize(
    ("since", "ms", "move"), [(0, 7000, "take egg @7"), (400, 7000, "take egg @0"), (0, -5, "take egg @0")]
)
def test_the_clock_goes_on_from_where_the_browser_left_it_after_the_same_move(since, ms, move):
    kitchen = Kitchen(for_designer=False)
    kitchen.playfield.screen.surface.act("clock", since=str(since), ms=str(ms))
    kitchen.press("resume, take egg")
    assert kitchen.moves == [move]


def test_undo_turns_the_clock_back_and_holds_it(kitchen):
    kitchen.press("take egg")
    kitchen.wait(10)
    kitchen.press("table")
    kitchen.playfield.jump(1)
    kitchen.wait(100)
    kitchen.press("back")
    assert kitchen.moves == ["take egg @0", "drop @0.4"]


def test_a_refusal_is_a_toast_and_later_keys_go_on(kitchen):
    kitchen.press("take egg, take meat, table")
    kitchen.wait(1)
    assert "Hands full" in kitchen.text
    assert kitchen.playfield.run.view.plate == ("egg",)


def test_debug_aids_are_for_designers_only(kitchen):
    kitchen.press("take egg, table")
    kitchen.wait(1)
    assert "COUNT · L1 · Plate [egg] · Seed test" in kitchen.text
    kitchen.press("skip")
    assert kitchen.moves[-1] == "skip @1"
    tester = Kitchen(for_designer=False)
    tester.press("resume, skip")
    assert (tester.moves, "Seed" in tester.text, "COUNT" in tester.text) == ([], False, False)


def test_the_last_plate_brings_the_summary_and_stops_the_clock():
    kitchen = Kitchen(design=with_bank("1 egg", levels__L3__ends_at=21))
    kitchen.press("resume, take egg, table, serve")
    kitchen.wait(1)
    assert ("Boss fight reached Score 21 Plates 1" in kitchen.text, kitchen.timer) == (True, None)


def test_the_summary_accounts_for_every_plate():
    kitchen = Kitchen(design=with_bank("1 egg", levels__L3__ends_at=21))
    for moves in ("resume, skip", "skip", "take bread, table, serve", "take egg, table, serve"):
        kitchen.press(moves)
        kitchen.wait(3)
    assert "Plates 4 Right 1 Wrong 1 Out of time 0 Skipped 2" in kitchen.text


def test_the_screen_shows_a_chains_stations_and_that_order_counts():
    kitchen = Kitchen(design=with_bank("Bread, then grilled cut tomato", **FURTHER), clock="off")
    assert "Order counts" not in kitchen.text
    kitchen.press("resume")
    assert "Order counts" in kitchen.text
    assert "tomato → cutting board → grill → grilled cut tomato" in kitchen.text
    kitchen.press("take tomato, use board, use board, use grill, use grill, table, take bread, table, serve")
    kitchen.wait(20)
    assert "Wrong order" in kitchen.text
