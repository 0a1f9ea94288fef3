"""Reading what playtesters did. These reads can be long, so make them on a thread."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import UTC, datetime, timedelta
from typing import Any

from workbench.engine.errors import InputError, quoted
from workbench.store.playtest_rules import playtest_rules
from workbench.store.recording import Recorder

_RUNS = """WITH own AS (
    SELECT runs.*, coalesce(arm, 'A') AS arm,
        status = 'playing' AND (is_stopped OR last_seen < ?2 OR NOT is_open) AS gave_up
    FROM runs JOIN playtests ON playtests.id = runs.playtest_id LEFT JOIN players USING (playtest_id, player)
    WHERE runs.playtest_id = ?1)"""
_EVENTS = f"""{_RUNS}, happened AS (
    SELECT id AS run, player, arm, number, move, kind, detail, seconds FROM own JOIN events ON run_id = id
    UNION ALL SELECT id, player, arm, number, move_count, 'gave_up', '', NULL FROM own WHERE gave_up)"""
_MOVES = """(SELECT json_group_array(json_array(move, seconds))
    FROM (SELECT * FROM moves WHERE run_id = own.id ORDER BY place))"""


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


class RunStore(Recorder):
    def runs(self, key: str, with_moves: bool = True) -> list[PlayedRun]:
        query = f"{_RUNS} SELECT *, {_MOVES if with_moves else 'NULL'} AS timed FROM own ORDER BY id"
        return list(map(_played, self._scan(query, key)))

    def events(self, key: str) -> list[dict[str, Any]]:
        return list(map(dict, self._scan(f"{_EVENTS} SELECT * FROM happened ORDER BY run, move", key)))

    def spots(self, key: str) -> list[Spot]:
        """By puzzle, with those that most players share first."""
        query = f"""{_EVENTS}
            SELECT arm, number, kind, detail, count(DISTINCT run) AS players, count(*), avg(seconds),
                max(run), move
            FROM happened GROUP BY arm, number, kind, detail, iif(detail = '', move, 0)
            ORDER BY number, players DESC, move"""
        return [Spot(*row) for row in self._scan(query, key)]

    def stamp(self, key: str) -> tuple[Any, ...]:
        """It changes whenever the results do."""
        query = f"""{_RUNS} SELECT count(*), max(last_seen), total(move_count), total(gave_up), total(rating),
            total(length(comment)), (SELECT max(rowid) FROM events) FROM own"""
        return (key, *self._scan(query, key)[0])

    def moves_of(self, run_id: int | str) -> list[str]:
        if not self._database.row("SELECT 1 FROM runs WHERE id = ?", run_id):
            raise InputError(f"This server has no playtest run {quoted(run_id)}.")
        query = "SELECT move FROM moves WHERE run_id = ? ORDER BY place"
        return [row[0] for row in self._database.rows(query, run_id)]

    def _scan(self, query: str, key: str) -> list[sqlite3.Row]:
        self._outbox.settle()
        idle = datetime.now(UTC) - timedelta(minutes=playtest_rules().idle_minutes)
        return self._database.scan(query, key, idle.isoformat(timespec="seconds"))


_PLAIN = [field.name for field in fields(PlayedRun)][:-3]


def _played(row: sqlite3.Row) -> PlayedRun:
    timed = json.loads(row["timed"]) if row["timed"] else ()
    return PlayedRun(
        **{name: row[name] for name in _PLAIN},
        figures=json.loads(row["figures"]),
        moves=tuple(move for move, _ in timed),
        seconds=tuple(seconds for _, seconds in timed),
    )
