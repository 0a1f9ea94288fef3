"""What playtesters do: written down behind the page, and read back."""

import json
import math
import secrets
import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, fields
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from itertools import count, pairwise
from textwrap import shorten
from typing import Any, NamedTuple

from pydantic import BaseModel

from workbench.design.text.yaml_reading import read_yaml
from workbench.design.working_design import now
from workbench.engine.errors import InputError, quoted
from workbench.engine.paths import CONTENT
from workbench.engine.runs import Run
from workbench.players.bot_fitting import Mishap
from workbench.store.database import Database

MOST_RUNS = 20_000
"""In a playtest, or on one day of a daily link."""
MOST_EVENTS_IN_A_RUN = 300
LONGEST_COMMENT = 2000
RATINGS = range(1, 6)

_LONGEST_DETAIL = 300
_RUN_ID = "SELECT id FROM runs WHERE playtest_id = ? AND player = ? AND number = ?"

_RUNS = """WITH own AS (
    SELECT runs.*, coalesce(arm, 'A') AS arm,
        status = 'playing' AND (is_stopped OR last_seen < ?2 OR NOT is_open) AS gave_up
    FROM runs JOIN playtests ON playtests.id = runs.playtest_id LEFT JOIN players USING (playtest_id, player)
    WHERE runs.playtest_id = ?1 AND number BETWEEN ?3 AND ?4)"""
_EVENTS = f"""{_RUNS}, happened AS (
    SELECT id AS run, player, arm, number, move, kind, detail, seconds FROM own JOIN events ON run_id = id
    UNION ALL SELECT id, player, arm, number, move_count, 'gave_up', '', NULL FROM own WHERE gave_up)"""
_MOVES = """(SELECT json_group_array(json_array(move, seconds))
    FROM (SELECT * FROM moves WHERE run_id = own.id ORDER BY place))"""


class PlaytestRules(BaseModel):
    stall_seconds: dict[str, float]
    idle_minutes: float
    resume_minutes: float
    gap_points: int
    power_percent: int
    fewest_in_an_arm: int
    fewest_to_fit: int


@cache
def playtest_rules() -> PlaytestRules:
    path = CONTENT / "playtests.yaml"
    return PlaytestRules(**read_yaml(path.read_text(encoding="utf-8"), str(path)).data)


class Whose(NamedTuple):
    playtest: str
    player: str
    number: int


@dataclass(frozen=True, slots=True)
class Playtester:
    playtest: str
    player: str
    browser: str
    sitting: str
    """It lets two people share a browser."""
    arm: str
    place: int
    """The puzzle that they have reached, from 1."""


class Recorder:
    def __init__(self, database: Database) -> None:
        self._database, self._outbox = database, database.outbox
        self._dealt: dict[str, Counter[str]] = {}
        self._event_numbers = count()

    def last_sitting(self, browser: str) -> str:
        row = self._database.row("SELECT sitting FROM players WHERE browser = ? ORDER BY rowid DESC", browser)
        return row[0] if row else ""

    def playtester(self, key: str, player: str) -> Playtester | None:
        waiting = self._outbox.held(("player", key, player))
        row = self._database.row("SELECT * FROM players WHERE playtest_id = ? AND player = ?", key, player)
        return waiting or (Playtester(*row) if row else None)

    def next_arm(self, key: str, arms: Sequence[str]) -> str:
        """The one with the fewest players. Chance settles a tie."""
        if key not in self._dealt:
            query = "SELECT arm, count(*) FROM players WHERE playtest_id = ? GROUP BY arm"
            self._dealt[key] = Counter({row[0]: row[1] for row in self._database.rows(query, key)})
        dealt = self._dealt[key]
        arm = min(arms, key=lambda name: (dealt[name], secrets.randbits(32)))
        dealt[arm] += 1
        return arm

    def seat(self, playtester: Playtester) -> None:
        added = """INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6)
            ON CONFLICT DO UPDATE SET place = max(place, ?6)"""
        self._outbox.write(("player", *astuple(playtester)[:2]), added, *astuple(playtester), held=playtester)

    def record_showing(self, whose: Whose) -> None:
        """From here on the run counts, also if its player never moves."""
        self._check_room(whose)
        self._outbox.add(("shown", whose), partial(_run_id, whose=whose))

    def record_move(self, whose: Whose, run: Run, seconds: float) -> None:
        """Stores the last move of `run`. A move from a second, outdated tab is refused."""
        timed = self._timed_moves(whose)
        if len(timed) != len(run.moves) - 1:
            raise InputError("This game has moved on in another tab.")
        if not timed:
            self._check_room(whose)
        self._record_moves(whose, run, [*timed, (run.moves[-1], round(seconds, 2))], len(timed))
        stalls = playtest_rules().stall_seconds
        if seconds >= stalls.get(run.game.name, stalls["any other"]):
            self.record_event(whose, Mishap("stalled", len(timed)), seconds)

    def record_run(self, whose: Whose, run: Run) -> None:
        """A whole one at once, with no timings."""
        self._record_moves(whose, run, [(move, 0.0) for move in run.moves], 0)

    def _record_moves(self, whose: Whose, run: Run, timed: list[tuple[str, float]], first_new: int) -> None:
        # The game is asked here, since a write that fails holds back all the others.
        outcome = run.outcome
        result = (outcome.status, _storable(str(outcome.summary)), json.dumps(dict(outcome.figures)))
        for move, pair in enumerate(pairwise(run.states[first_new:]), first_new):
            for mishap in run.game.fitting().mishaps(*pair, move):
                self.record_event(whose, mishap)
        self._outbox.add(("moves", whose), partial(_write_moves, whose, result, timed), timed)

    def record_event(self, whose: Whose, mishap: Mishap, seconds: float | None = None) -> None:
        self._check_room(whose)
        write = partial(_write_event, whose=whose, mishap=mishap, seconds=seconds and round(seconds, 2))
        self._outbox.add(("event", next(self._event_numbers)), write)

    def record_stop(self, whose: Whose) -> None:
        self._update("stop", whose, "is_stopped = 1")

    def record_on_time(self, whose: Whose) -> None:
        self._update("on time", whose, "is_on_time = 1")

    def is_stopped(self, whose: Whose) -> bool:
        is_stored = self._database.row(f"{_RUN_ID} AND is_stopped", *whose)
        return bool(is_stored) or self._outbox.is_waiting(("stop", whose))

    def review(self, whose: Whose, rating: int | None, comment: str) -> None:
        if rating is not None and rating not in RATINGS:
            raise InputError(f"A rating is from {RATINGS[0]} to {RATINGS[-1]}.")
        if len(comment) > LONGEST_COMMENT:
            raise InputError(f"A comment has at most {LONGEST_COMMENT:,} characters, not {len(comment):,}.")
        if rating or comment:
            self._update("review", whose, "rating = ?, comment = ?", rating, _storable(comment))

    def moves_so_far(self, whose: Whose) -> list[str]:
        return [move for move, _ in self._timed_moves(whose)]

    def seconds_unseen(self, whose: Whose) -> float:
        row = self._database.row(f"SELECT last_seen FROM runs WHERE id = ({_RUN_ID})", *whose)
        return (datetime.now(UTC) - datetime.fromisoformat(row[0])).total_seconds() if row else 0

    def is_waiting(self, runs: Sequence[Whose]) -> bool:
        """Whether some of their moves or reviews are not on disk yet."""
        return any(self._outbox.is_waiting((kind, whose)) for kind in ("moves", "review") for whose in runs)

    def run_count(self, key: str, day: int | None = None) -> int:
        query = "SELECT count(*) FROM runs WHERE playtest_id = ? AND number BETWEEN ? AND ?"
        return self._database.rows(query, key, *_span(day))[0][0]

    def _timed_moves(self, whose: Whose) -> list[tuple[str, float]]:
        query = f"SELECT move, seconds FROM moves WHERE run_id = ({_RUN_ID}) ORDER BY place"
        waiting = self._outbox.held(("moves", whose))
        return waiting or [(move, seconds) for move, seconds in self._database.rows(query, *whose)]

    def _update(self, kind: str, whose: Whose, columns: str, *values: object) -> None:
        self._check_room(whose)
        update = f"UPDATE runs SET {columns} WHERE id = ?"
        self._outbox.add((kind, whose), lambda it: it.execute(update, (*values, _run_id(it, whose))))

    def _check_room(self, whose: Whose) -> None:
        if not self._database.row(_RUN_ID, *whose):
            is_daily = self._database.row("SELECT 1 FROM playtests WHERE id = ? AND first_day > ''", whose[0])
            if self.run_count(whose.playtest, whose.number if is_daily else None) >= MOST_RUNS:
                what = "day" if is_daily else "playtest"
                raise InputError(f"This {what} has reached its limit of {MOST_RUNS:,} runs.")


def _span(day: int | None) -> tuple[float, float]:
    """The numbers of that one puzzle, or of all."""
    return (day, day) if day else (0, math.inf)


def _storable(text: str) -> str:
    # Half a character, which a browser can send, could never be stored, and would block every later write.
    return text.encode(errors="replace").decode()


def _run_id(connection: sqlite3.Connection, whose: Whose) -> int:
    """It starts the run if need be, and notes that its player is there."""
    added = """INSERT INTO runs VALUES (NULL, ?1, ?2, ?3, 'playing', '', '{}', NULL, '', ?4, 0, 0, ?4, 0, 0)
        ON CONFLICT DO UPDATE SET last_seen = ?4"""
    connection.execute(added, (*whose, now()))
    return connection.execute(_RUN_ID, whose).fetchone()[0]


def _write_moves(
    whose: Whose, result: tuple[str, ...], timed: list[tuple[str, float]], connection: sqlite3.Connection
) -> None:
    run_id = _run_id(connection, whose)
    moves = [(run_id, place, *move) for place, move in enumerate(timed, 1)]
    connection.executemany("INSERT OR IGNORE INTO moves VALUES (?, ?, ?, ?)", moves)
    connection.execute(
        "UPDATE runs SET (status, summary, figures, move_count, total_seconds, is_stopped) "
        "= (?, ?, ?, ?, ?, 0) WHERE id = ?",
        (*result, len(timed), sum(seconds for _, seconds in timed), run_id),
    )


def _write_event(connection: sqlite3.Connection, whose: Whose, mishap: Mishap, seconds: float | None) -> None:
    detail = _storable(shorten(mishap.detail, _LONGEST_DETAIL, placeholder=" …"))
    connection.execute(
        "INSERT INTO events SELECT ?1, ?2, ?3, ?4, ?5 "
        "WHERE (SELECT count(*) FROM events WHERE run_id = ?1) < ?6",
        (_run_id(connection, whose), mishap.move, mishap.kind, detail, seconds, MOST_EVENTS_IN_A_RUN),
    )


@dataclass(frozen=True, slots=True)
class PlayedRun:
    """`seconds` has, for each move, the time since the one before."""

    id: int
    player: str
    arm: str
    number: int
    status: str
    gave_up: bool
    summary: str
    rating: int | None
    comment: str
    started: str
    move_count: int
    total_seconds: float
    figures: Mapping[str, float]
    moves: tuple[str, ...]
    seconds: tuple[float, ...]

    @property
    def is_over(self) -> bool:
        return self.status != "playing" or self.gave_up


@dataclass(frozen=True, slots=True)
class Spot:
    """One thing that happened to some players in one puzzle, and the newest run and move that show it."""

    arm: str
    number: int
    kind: str
    detail: str
    players: int
    times: int
    seconds: float | None
    run: int
    move: int


class OwnRun(NamedTuple):
    """One puzzle, as its player remembers it."""

    number: int
    status: str
    """It may also be `stopped`."""
    move_count: int
    is_on_time: bool
    is_reviewed: bool


class RunStore(Recorder):
    """Its reads wait for what is being written, so call them on a thread. A `day` narrows one to that."""

    def runs(self, key: str, with_moves: bool = True, day: int | None = None) -> list[PlayedRun]:
        query = f"{_RUNS} SELECT *, {_MOVES if with_moves else 'NULL'} AS timed FROM own ORDER BY id"
        return list(map(_played, self._scan(query, key, day)))

    def runs_of(self, key: str, player: str) -> list[OwnRun]:
        """The one that they saw last comes last."""
        self._outbox.settle()
        query = """SELECT number, iif(status = 'playing' AND is_stopped, 'stopped', status), move_count,
                is_on_time, rating IS NOT NULL OR comment > ''
            FROM runs WHERE playtest_id = ? AND player = ? ORDER BY last_seen, number"""
        return [OwnRun(*row) for row in self._database.rows(query, key, player)]

    def wins_of_others(self, whose: Whose) -> tuple[int, int]:
        """How many won that puzzle, and how many ended it."""
        query = """SELECT count(*) FILTER (WHERE status = 'won'), count(*) FROM runs
            WHERE playtest_id = ? AND player != ? AND number = ? AND (status != 'playing' OR is_stopped)"""
        won, ended = self._database.scan(query, *whose)[0]
        return won, ended

    def days(self, key: str) -> list[dict[str, Any]]:
        """How each went, latest first. `came_back` counts those who had played the day before."""
        query = f"""{_RUNS} SELECT number, count(*) AS players, sum(status = 'won') AS won,
                sum(status = 'lost') AS lost, sum(gave_up) AS gave_up, avg(rating) AS rating,
                avg(total_seconds) FILTER (WHERE status != 'playing') AS seconds,
                sum(EXISTS (SELECT 1 FROM runs WHERE playtest_id = ?1 AND player = own.player
                    AND number = own.number - 1 AND id < own.id)) AS came_back
            FROM own GROUP BY number ORDER BY number DESC"""
        return list(map(dict, self._scan(query, key)))

    def events(self, key: str) -> list[dict[str, Any]]:
        return list(map(dict, self._scan(f"{_EVENTS} SELECT * FROM happened ORDER BY run, move", key)))

    def spots(self, key: str, day: int | None = None) -> list[Spot]:
        """By puzzle, with those that most players share first."""
        query = f"""{_EVENTS}
            SELECT arm, number, kind, detail, count(DISTINCT run) AS players, count(*), avg(seconds),
                max(run), move
            FROM happened GROUP BY arm, number, kind, detail, iif(detail = '', move, 0)
            ORDER BY number, players DESC, move"""
        return [Spot(*row) for row in self._scan(query, key, day)]

    def stamp(self, key: str) -> tuple[Any, ...]:
        """It changes whenever the results do."""
        query = f"""{_RUNS} SELECT count(*), max(last_seen), total(move_count), total(gave_up), total(rating),
            total(length(comment)), (SELECT max(rowid) FROM events) FROM own"""
        return (key, *self._scan(query, key)[0])

    def ending_of(self, run_id: int | str) -> tuple[str, dict[str, float], int]:
        """Its status and figures, and after how many moves."""
        row = self._database.row("SELECT status, figures, move_count FROM runs WHERE id = ?", run_id)
        if not row:
            raise InputError(f"This server has no playtest run {quoted(run_id)}.")
        return row[0], json.loads(row[1]), row[2]

    def moves_of(self, run_id: int | str) -> list[str]:
        query = "SELECT move FROM moves WHERE run_id = ? ORDER BY place"
        return [row[0] for row in self._database.rows(query, run_id)]

    def _scan(self, query: str, key: str, day: int | None = None) -> list[sqlite3.Row]:
        self._outbox.settle()
        idle = datetime.now(UTC) - timedelta(minutes=playtest_rules().idle_minutes)
        return self._database.scan(query, key, idle.isoformat(timespec="seconds"), *_span(day))


_PLAIN = [field.name for field in fields(PlayedRun)][:-3]


def _played(row: sqlite3.Row) -> PlayedRun:
    timed = json.loads(row["timed"]) if row["timed"] else ()
    moves, seconds = zip(*timed, strict=True) if timed else ((), ())
    plain = {name: row[name] for name in _PLAIN}
    return PlayedRun(**plain, figures=json.loads(row["figures"]), moves=moves, seconds=seconds)
