"""What a daily link opens: the puzzle of the day, the player's result and streak, and the days before."""

import asyncio
from calendar import Calendar
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, timedelta, tzinfo
from urllib.parse import parse_qsl, urlencode

from workbench.design.collections.collection import read_date
from workbench.engine.errors import GameFault, InputError
from workbench.engine.runs import Run
from workbench.store.played_runs import OwnRun, Whose, playtest_rules
from workbench.studies.calendars import days
from workbench.ui.kit.surface import Event, Handler
from workbench.ui.playtests.recorded_page import RecordedPage, scrambled
from workbench.ui.web.site import Site

_ENDINGS = ("won", "lost", "stopped")


class DailyPage(RecordedPage):
    """Days count from 1. The address names one only if it is not today, so that a bookmark stays fresh."""

    def __init__(self, site: Site, visitor: str, arguments: Mapping[str, str]) -> None:
        self._site, self._key = site, arguments["daily"]
        site.design()
        self._check_open()
        handlers: dict[str, Handler] = {
            "clock": self._clock_read,
            "day": self._choose_day,
            "turn": self._turned,
            "month": self._turn_to_month,
            "result": self._bring_result_up,
            "ask": self._ask,
            "stop": self._stop,
            "review": self._send_review,
        }
        self._player, self._asked_for = scrambled(self._key, visitor), arguments.get("day", "")
        super().__init__(site, site.playtests.get(self._key), self._player, handlers)
        self._own_zone: tzinfo | None = None
        self._statuses: dict[int, str] = {}
        self._on_time: set[int] = set()
        """The days begun on their own date. Only these count toward a streak."""
        self._reviewed: set[int] = set()
        self._crowd = 0, 0
        self._month: date | None = None
        self._is_todays = self._has_just_ended = self._is_asking = False
        self._turn, self._step = "", 0
        self.banner.set_address("", step=self._step)
        self._show()

    @property
    def _zone(self) -> tzinfo:
        return days.zone_named(self._playtest.zone) if self._playtest.zone else self._own_zone or UTC

    @property
    def _today(self) -> int:
        """It may lie before the first day, or after the last."""
        return self._playtest.number_of(days.today_in(self._zone))

    def _can_play(self, day: int) -> bool:
        """Somebody who has travelled west keeps the day that they began."""
        return day in self._playtest.numbers and (day <= self._today or day in self._statuses)

    def _check_open(self) -> None:
        if self._key not in self._site.playtests.dailies.live(self._site.last_read.collections):
            raise InputError("This link is closed, or leads to no calendar. Ask for it to be sent again.")

    def _clock_read(self, event: Event) -> None:
        """The browser says where it is as the page opens, and again when its countdown has run out."""
        is_first = self._own_zone is None
        self._own_zone = days.players_zone(event.value, event.whole_number("minutes", "The time zone"))
        self._playtest = self._store.get(self._key)
        if is_first or self._stage == "early":
            self._open(self._asked_for)
        else:
            self._show()

    def _choose_day(self, event: Event) -> None:
        self._step += 1
        self._open(event.value)

    def _turned(self, event: Event) -> None:
        """Back or Forward."""
        self._turn = event.text("turn")
        self._open(dict(parse_qsl(event.value.lstrip("?"))).get("day", ""))

    def _open(self, asked: str) -> None:
        self._month, self._has_just_ended, self._is_asking = None, False, False
        self._leave_table("dealing")
        self.tasks.start(self, lambda: self._sit(asked))

    async def _sit(self, asked: str) -> None:
        self._playtest = playtest = self._store.get(self._key)
        runs = await asyncio.to_thread(self._store.runs_of, self._key, self._player)
        self._take_in(runs)
        day = self._today
        if not asked and runs and self._is_under_way(runs[-1].number):
            day = runs[-1].number
        with suppress(InputError):
            day = wanted if self._can_play(wanted := playtest.number_of(read_date(asked))) else day
        self._is_todays = day == self._today
        named = {} if self._is_todays or not asked else {"day": playtest.date_of(day)}
        self.banner.set_address(
            "?" + urlencode({"daily": self._key, **named}), step=self._step, turn=self._turn
        )
        if day in playtest.numbers:
            self._crowd = await asyncio.to_thread(self._store.wins_of_others, self._run_on(day))
            await self._sit_at(self._run_on(day), "A", f"{self._key} {playtest.date_of(day)}")
            if self._statuses.get(day) == "stopped":
                self._leave_table("over")
        else:
            self._stage = "early" if day < 1 else "ended"
        self._show()

    def _take_in(self, runs: list[OwnRun]) -> None:
        self._statuses = {run.number: run.status for run in runs if run.move_count or run.status in _ENDINGS}
        self._on_time = {run.number for run in runs if run.is_on_time}
        self._reviewed = {run.number for run in runs if run.is_reviewed}
        if self._stage == "playing" and self._statuses.get(self._whose.number) == "stopped":
            self._leave_table("over")

    def _run_on(self, day: int) -> Whose:
        return Whose(self._key, self._player, day)

    def _is_under_way(self, day: int) -> bool:
        """A reload just after midnight goes on with the game. The next morning belongs to the new day."""
        is_recent = self._store.seconds_unseen(self._run_on(day)) < 60 * playtest_rules().resume_minutes
        return is_recent and self._statuses.get(day) == "playing" and day in self._on_time

    def _record(self, run: Run) -> None:
        if self._stage != "playing" or self._store.is_stopped(self._whose):
            raise InputError(f"You have ended this {self.game.noun}.")
        super()._record(run)
        day = self._whose.number
        if self._is_todays and day not in self._on_time:
            self._on_time.add(day)
            self._store.record_on_time(self._whose)
        self._statuses[day] = run.outcome.status
        self._has_just_ended = self._statuses[day] in _ENDINGS

    def _note_absence(self, seconds: float) -> None:
        if self._statuses.get(self._whose.number) != "stopped":
            super()._note_absence(seconds)

    def _ask(self, event: Event) -> None:
        self._is_asking = bool(event.value)
        self.playfield.set_shown(not self._is_asking)
        self._show()

    def _stop(self, _: Event) -> None:
        if self._is_asking and self._stage == "playing":
            self._record_stop()
            self._statuses[self._whose.number], self._is_asking = "stopped", False
            self._leave_table("over")

    def _bring_result_up(self, _: Event) -> None:
        """It waits to be asked for, so that the game's own ending stays where the player is looking."""
        self._has_just_ended, self._month = False, None
        self._show()
        self.banner.reveal(".banner")

    def _turn_to_month(self, event: Event) -> None:
        self._month = read_date(event.value).replace(day=1) if event.value else None
        if self._month and self._month.year not in range(2, date.max.year):
            self._month = None
        self.playfield.set_shown(not self._month)
        self._show()

    def _send_review(self, event: Event) -> None:
        if self._stage == "over":
            self._record_review(event)
            self._reviewed.add(self._whose.number)
            self._problem = ""
            self._tell_other_tabs()
            self._show()

    def _result_line(self) -> str:
        with suppress(GameFault):  # It may quote a secret, and the rest of the result stands without it.
            if self._stage == "over" and (run := self.playfield.run):
                return run.game.publisher().result_line(run)
        return ""

    def _show(self) -> None:
        playtest, today = self._playtest, self._today
        finished = {day for day, status in self._statuses.items() if status in _ENDINGS}
        counting, last = finished & self._on_time, min(today, playtest.puzzles)
        streak = days.streak_on(min(today, playtest.puzzles + 1), counting, self._on_time)
        day = self._whose.number if self._stage in ("playing", "over") else 0
        coming = max(today + 1, 1)
        self.banner.keep(f"{self._key} {day}")
        self.banner.show(
            "daily.html",
            game=self.game,
            playtest=playtest,
            stage=self._stage,
            day=day,
            knows_zone=self._own_zone is not None,
            today=today,
            last=last,
            can_play=self._can_play,
            statuses=self._statuses,
            on_time=self._on_time,
            finished=finished,
            streak=streak,
            best=max((days.streak_to(each, counting) for each in counting), default=0),
            result=self._result_line(),
            has_just_ended=self._has_just_ended,
            has_reviewed=day in self._reviewed,
            crowd=self._crowd,
            now=days.now().timestamp(),
            coming=coming,
            comes_at=days.start_of(playtest.date_of(coming), self._zone).timestamp(),
            month=self._month,
            weeks=self._month and Calendar().monthdatescalendar(self._month.year, self._month.month),
            one_day=timedelta(1),
        )
        self._show_footer(
            "daily_footer.html",
            self._has_just_ended or (self._is_asking and self._stage == "playing"),
            has_just_ended=self._has_just_ended,
            is_asking=self._is_asking,
            streak=streak * (day in counting),
        )
