"""Playtests and their arms."""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from workbench.design.collections.files import CollectionFile
from workbench.design.working_design import now
from workbench.engine.deals import Deal
from workbench.engine.errors import InputError, unknown_name
from workbench.store.collections import write_collection
from workbench.store.dailies import DailyStore
from workbench.store.database import Database
from workbench.store.designs import checked_name
from workbench.store.played_runs import RunStore

MOST_PUZZLES = 31
ARM_NAMES = ("A", "B")


@dataclass(frozen=True, slots=True)
class Arm:
    name: str
    design_id: str
    collection_id: str
    """Its puzzles, kept whole. The first release stored none, and dealt them from the design."""


@dataclass(frozen=True, slots=True)
class Playtest:
    """Each player of an arm gets its puzzles in a row. They are numbered from `first` on."""

    id: str
    title: str
    game: str
    first: Deal
    puzzles: int
    is_open: bool
    created: str
    arms: tuple[Arm, ...]
    collection: str
    """The name of the one that its puzzles came from, if any."""
    is_scripted: bool
    first_day: date | None = None
    """Only a daily link has one. Its puzzles are numbered by their days, from 1."""
    zone: str = ""
    """Where a daily link's days begin at midnight. With none, that is wherever each player is."""

    @property
    def link(self) -> str:
        return f"play?{'daily' if self.first_day else 'id'}={self.id}"

    def date_of(self, day: int) -> date:
        assert self.first_day
        return self.first_day + timedelta(day - 1)

    def number_of(self, day: date) -> int:
        return (day - self.date_of(1)).days + 1

    @property
    def numbers(self) -> range:
        return range(self.first.number, self.first.number + self.puzzles)

    def deal(self, number: int) -> Deal:
        return Deal(self.first.seed, number, self.first.options)

    def arm(self, name: str) -> Arm:
        arms = {arm.name: arm for arm in self.arms}
        if name not in arms:
            raise unknown_name("arm", name, arms)
        return arms[name]


def check_puzzle_count(puzzles: int) -> None:
    if not 1 <= puzzles <= MOST_PUZZLES:
        raise InputError(f"A playtest has 1 to {MOST_PUZZLES} puzzles, not {puzzles}.")


class PlaytestStore(RunStore):
    """Its changes are on disk when they return, so call them through `off_the_loop`."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self.dailies = DailyStore(database)

    def create(
        self,
        title: str,
        game: str,
        first: Deal,
        puzzles: int,
        arms: Sequence[tuple[str, CollectionFile]],
        collection: str = "",
    ) -> Playtest:
        """`arms` has each one's design id and puzzles."""
        key, options = secrets.token_hex(10), json.dumps(dict(first.options))
        about = (key, checked_name(title, "playtest"), game, arms[0][0], first.seed, first.number, options)
        self._outbox.settle()  # its designs go first
        with self._database.transaction() as connection:
            added = "INSERT INTO playtests VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1, ?, ?, 0, '', '')"
            connection.execute(added, (*about, puzzles, now(), collection))
            for name, (design_id, file) in zip(ARM_NAMES, arms, strict=False):
                values = (key, name, design_id, write_collection(connection, file))
                connection.execute("INSERT INTO arms VALUES (?, ?, ?, ?)", values)
        return self.get(key)

    def get(self, key: str) -> Playtest:
        row = self._database.row("SELECT * FROM playtests WHERE id = ?", key)
        if row is None:
            raise InputError("This link leads to no playtest. Ask for it to be sent again.")
        return self._playtest(row)

    def all(self) -> list[Playtest]:
        rows = self._database.rows("SELECT * FROM playtests ORDER BY created DESC, rowid DESC")
        return list(map(self._playtest, rows))

    def set_open(self, key: str, is_open: bool) -> None:
        self._database.write(
            "UPDATE playtests SET is_open = ? WHERE id = ? AND NOT is_scripted", is_open, key
        )

    def mark_scripted(self, key: str) -> None:
        """It closes the link for good, so that people and scripts are never counted together."""
        self._database.write("UPDATE playtests SET is_scripted = 1, is_open = 0 WHERE id = ?", key)

    def rename(self, key: str, title: str) -> None:
        title = checked_name(title, "playtest")
        self._database.write("UPDATE playtests SET title = ? WHERE id = ?", title, key)

    def delete(self, key: str) -> None:
        self.set_open(key, False)
        self._outbox.settle()
        with self._database.transaction() as connection:
            for table in ("moves", "events"):
                runs = "SELECT id FROM runs WHERE playtest_id = ?"
                connection.execute(f"DELETE FROM {table} WHERE run_id IN ({runs})", (key,))
            for table in ("runs", "players", "arms"):
                connection.execute(f"DELETE FROM {table} WHERE playtest_id = ?", (key,))
            for table in ("playtests", "daily_links"):
                connection.execute(f"DELETE FROM {table} WHERE id = ?", (key,))

    def _playtest(self, row: sqlite3.Row) -> Playtest:
        query = "SELECT name, design_id, collection_id FROM arms WHERE playtest_id = ? ORDER BY name"
        return Playtest(
            **{name: row[name] for name in ("id", "title", "game", "puzzles", "created", "collection")},
            first=Deal(row["seed"], row["first_number"], json.loads(row["options"])),
            is_open=bool(row["is_open"]),
            is_scripted=bool(row["is_scripted"]),
            first_day=date.fromisoformat(row["first_day"]) if row["first_day"] else None,
            zone=row["zone"],
            arms=tuple(Arm(*arm) for arm in self._database.rows(query, row["id"])),
        )
