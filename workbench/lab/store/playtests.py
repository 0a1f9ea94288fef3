"""Playtests, and what people did in them."""

import json
import secrets
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from workbench.design.work.history import now
from workbench.engine.deals import Deal
from workbench.engine.errors import InputError, quoted
from workbench.engine.runs import Run
from workbench.lab.store.database import Database
from workbench.lab.store.designs import checked_name

MOST_PUZZLES = 20
MOST_RUNS = 5000
LONGEST_COMMENT = 2000
RATINGS = range(1, 6)

_Whose = tuple[str, str, int]
"""A playtest, a player and a puzzle's number."""
_RUN_ID = "SELECT id FROM runs WHERE playtest_id = ? AND player = ? AND number = ?"


@dataclass(frozen=True, slots=True)
class Playtest:
    """Every player gets the same `puzzles` puzzles in a row, from the deal `first`, on a frozen design."""

    id: str
    title: str
    game: str
    design_id: str
    first: Deal
    puzzles: int
    is_open: bool
    created: str

    @property
    def numbers(self) -> range:
        return range(self.first.number, self.first.number + self.puzzles)

    def deal(self, number: int) -> Deal:
        return Deal(self.first.seed, number, self.first.options)


@dataclass(frozen=True, slots=True)
class PlayedRun:
    """`seconds` has, for each move, the time since the one before."""

    id: int
    player: str
    number: int
    status: str
    summary: str
    figures: Mapping[str, float]
    rating: int | None
    comment: str
    started: str
    moves: tuple[str, ...]
    seconds: tuple[float, ...]


class PlaytestStore:
    def __init__(self, database: Database) -> None:
        self._database, self._outbox = database, database.outbox

    def create(self, title: str, game: str, design_id: str, first: Deal, puzzles: int) -> Playtest:
        if not 1 <= puzzles <= MOST_PUZZLES:
            raise InputError(f"A playtest has 1 to {MOST_PUZZLES} puzzles, not {puzzles}.")
        key, options = secrets.token_hex(10), json.dumps(dict(first.options))
        values = (
            key,
            checked_name(title, "playtest"),
            game,
            design_id,
            first.seed,
            first.number,
            options,
            puzzles,
        )
        self._outbox.settle()  # its design goes first
        self._database.write("INSERT INTO playtests VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1, ?)", *values, now())
        return self.get(key)

    def get(self, key: str) -> Playtest:
        row = self._database.row("SELECT * FROM playtests WHERE id = ?", key)
        if row is None:
            raise InputError("This link leads to no playtest. Ask for it to be sent again.")
        return _playtest(row)

    def all(self) -> list[Playtest]:
        return [_playtest(row) for row in self._database.rows("SELECT * FROM playtests ORDER BY rowid DESC")]

    def set_open(self, key: str, is_open: bool) -> None:
        self._database.write("UPDATE playtests SET is_open = ? WHERE id = ?", is_open, key)

    def run_count(self, key: str) -> int:
        return self._database.rows("SELECT count(*) FROM runs WHERE playtest_id = ?", key)[0][0]

    def record_move(self, key: str, player: str, run: Run, seconds: float) -> None:
        """Stores the last move of `run` behind the page. A move from a second, outdated tab is refused."""
        whose = (key, player, run.deal.number)
        timed = self._timed_moves(whose)
        if len(timed) != len(run.moves) - 1:
            raise InputError("This game has moved on in another tab. Reload the page to catch up.")
        if not timed:
            self._check_room(whose)
        timed = [*timed, (run.moves[-1], round(seconds, 2))]
        self._outbox.add(("moves", whose), partial(_write_moves, whose=whose, run=run, timed=timed))

    def moves_so_far(self, key: str, player: str, number: int) -> list[str]:
        return [move for move, _ in self._timed_moves((key, player, number))]

    def is_waiting(self, key: str, player: str) -> bool:
        """Whether some of that player's moves or reviews are not on disk yet."""
        runs = [(key, player, number) for number in self.get(key).numbers]
        return any(self._outbox.waiting((kind, whose)) for kind in ("moves", "review") for whose in runs)

    def review(self, key: str, player: str, run: Run, rating: int | None, comment: str) -> None:
        if rating is not None and rating not in RATINGS:
            raise InputError(f"A rating is from {RATINGS[0]} to {RATINGS[-1]}.")
        if len(comment) > LONGEST_COMMENT:
            raise InputError(
                f"A comment has at most {LONGEST_COMMENT:,} characters, and this has {len(comment):,}."
            )
        if rating or comment:
            whose = (key, player, run.deal.number)
            self._check_room(whose)
            self._outbox.add(
                ("review", whose), partial(_write_review, whose=whose, rating=rating, text=comment)
            )

    def _timed_moves(self, whose: _Whose) -> list[tuple[str, float]]:
        query = f"SELECT move, seconds FROM moves WHERE run_id = ({_RUN_ID}) ORDER BY place"
        waiting = self._outbox.argument(("moves", whose), "timed")
        return waiting or [(move, seconds) for move, seconds in self._database.rows(query, *whose)]

    def _check_room(self, whose: _Whose) -> None:
        if not self._database.row(_RUN_ID, *whose) and self.run_count(whose[0]) >= MOST_RUNS:
            raise InputError(f"This playtest has reached its limit of {MOST_RUNS:,} runs.")

    def runs(self, key: str, player: str | None = None) -> list[PlayedRun]:
        """It waits for moves that are being written, so call it on a thread."""
        self._outbox.settle()
        query = "SELECT * FROM runs WHERE playtest_id = ? AND player = coalesce(?, player) ORDER BY id"
        return [self._played(row) for row in self._database.rows(query, key, player)]

    def run(self, run_id: str) -> PlayedRun:
        row = self._database.row("SELECT * FROM runs WHERE id = ?", run_id)
        if row is None:
            raise InputError(f"This server has no playtest run {quoted(run_id)}.")
        return self._played(row)

    def _played(self, row: sqlite3.Row) -> PlayedRun:
        query = "SELECT move, seconds FROM moves WHERE run_id = ? ORDER BY place"
        moves = self._database.rows(query, row["id"])
        same = ("id", "player", "number", "status", "summary", "rating", "comment", "started")
        return PlayedRun(
            **{name: row[name] for name in same},
            figures=json.loads(row["figures"]),
            moves=tuple(move["move"] for move in moves),
            seconds=tuple(move["seconds"] for move in moves),
        )


def _run_id(connection: sqlite3.Connection, whose: _Whose) -> int:
    """A run is stored from its first move or review on, so that a mere look at the link leaves none."""
    added = "INSERT OR IGNORE INTO runs VALUES (NULL, ?, ?, ?, 'playing', '', '{}', NULL, '', ?)"
    connection.execute(added, (*whose, now()))
    return connection.execute(_RUN_ID, whose).fetchone()[0]


def _write_moves(
    connection: sqlite3.Connection, whose: _Whose, run: Run, timed: Sequence[tuple[str, float]]
) -> None:
    run_id, outcome = _run_id(connection, whose), run.outcome
    moves = [(run_id, place, *move) for place, move in enumerate(timed, 1)]
    connection.executemany("INSERT OR IGNORE INTO moves VALUES (?, ?, ?, ?)", moves)
    connection.execute(
        "UPDATE runs SET status = ?, summary = ?, figures = ? WHERE id = ?",
        (outcome.status, outcome.summary, json.dumps(dict(outcome.figures)), run_id),
    )


def _write_review(connection: sqlite3.Connection, whose: _Whose, rating: int | None, text: str) -> None:
    # Half a character, which a browser can send, could never be stored, and would block every later write.
    values = (rating, text.encode(errors="replace").decode(), _run_id(connection, whose))
    connection.execute("UPDATE runs SET rating = ?, comment = ? WHERE id = ?", values)


def _playtest(row: sqlite3.Row) -> Playtest:
    first = Deal(row["seed"], row["first_number"], json.loads(row["options"]))
    return Playtest(
        row["id"],
        row["title"],
        row["game"],
        row["design_id"],
        first,
        row["puzzles"],
        bool(row["is_open"]),
        row["created"],
    )
