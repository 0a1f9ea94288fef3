"""Working designs on a server: stored behind the pages, and which of them each browser has and has open."""

import json
import secrets
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from workbench.design.designs import Design
from workbench.design.working_design import DesignState, HistoryStep, WorkingDesign, described, now
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.settings import digest_of
from workbench.store.database import Database, Write
from workbench.store.designs import DesignStore, checked_name, write_design

_LAST_STEP = "SELECT * FROM steps WHERE work_id = ? ORDER BY number DESC LIMIT 1"

_HALF = 8


@dataclass
class Heading:
    """A row of `working_designs`."""

    id: str
    visitor: str
    name: str = ""
    is_from_link: bool = False
    created: str = field(default_factory=now)
    used: str = field(default_factory=now)
    folder: str = ""
    """The design folder that was served when it was last stored. With none, the next folder takes it up."""

    @property
    def title(self) -> str:
        return self.name or ("Copy of a link" if self.is_from_link else "My design")


class StoredWork(WorkingDesign):
    """On a server. With a `start` it is new, and nothing is stored until something is done to it."""

    def __init__(self, store: "WorkStore", heading: Heading, start: DesignState | None = None) -> None:
        self._database, self._designs, self._folder = store.database, store.designs, store.folder
        self._outbox = store.database.outbox
        self.heading, self.is_kept = heading, start is None
        super().__init__(start or DesignState(Design(), None))
        if self.is_kept:
            self._load(self._database.row(_LAST_STEP, heading.id))

    @property
    def title(self) -> str:
        return self.heading.title

    @property
    def is_waiting(self) -> bool:
        """Whether some of it is not on disk yet."""
        return self._outbox.is_waiting(("heading", self.heading.id))

    @property
    def is_untouched(self) -> bool:
        return self.last.number == 0 and self.state_at(0).design == self.state_at(0).base

    def step(self, number: int) -> HistoryStep:
        if number not in self._steps:
            self._steps[number] = self._step_in(self._row(number))
        return self._steps[number]

    def steps(self, first: int, last: int) -> list[HistoryStep]:
        query = "SELECT * FROM steps WHERE work_id = ? AND number BETWEEN ? AND ?"
        for row in self._database.rows(query, self.heading.id, first, last):
            if row["number"] not in self._steps:
                self._steps[row["number"]] = self._step_in(row)
        return [self._steps[number] for number in range(last, first - 1, -1) if number in self._steps]

    def state_at(self, number: int) -> DesignState:
        if number not in self._states:
            row = self._row(number)
            base = self._designs.get(row["base_id"]) if row["base_id"] else None
            self._states[number] = DesignState(self._designs.get(row["design_id"]), base)
        return self._states[number]

    def add(self, step: HistoryStep, state: DesignState) -> None:
        before = self.state.design
        super().add(step, state)
        self._store(("step", step.number), partial(self._write_step, step, state, before))

    def start_from(self, design: Design) -> None:
        """For one that is untouched."""
        self._states[0] = DesignState(design, design)
        if self.is_kept:
            self._store(("step", 0), partial(self._write_step, self.last, self._states[0], None))
        self.announce()

    def keep_draft(self, key: str, data: Any) -> None:
        text = None if data is None else json.dumps(data)
        super().keep_draft(key, data)
        self._store(("draft", key), partial(self._write_draft, key, text))

    def rename(self, name: str) -> None:
        self.heading.name = checked_name(name, "design")
        self.keep()
        self.announce()

    def keep(self) -> None:
        """Stores it, even if nothing has been done to it."""
        if not self.is_kept:
            self.is_kept = True
            self._store(("step", 0), partial(self._write_step, self.step(0), self.state_at(0), None))
        self.heading.used, self.heading.folder = now(), self._folder
        # The outbox now holds this object, so whoever opens the design meanwhile gets it, and no older one.
        self._outbox.add(("heading", self.heading.id), self._write_heading)

    def refresh(self) -> None:
        """Another server may use the same data folder."""
        if not self.is_waiting:
            with suppress(WorkbenchError):  # an edit is kept, however the store is doing
                row = self._database.row(_LAST_STEP, self.heading.id)
                if row and row["number"] > self.last.number:
                    self.is_kept = True
                    self._load(row)
                    self.announce()

    def _load(self, last: sqlite3.Row | None) -> None:
        rows = self._database.rows("SELECT editor, data FROM drafts WHERE work_id = ?", self.heading.id)
        try:
            self.drafts = {editor: json.loads(data) for editor, data in rows}
        except json.JSONDecodeError:
            raise self._database.damaged("a draft cannot be read") from None
        if last is None:
            raise self._database.damaged("a working design has no history")
        self._steps, self._states = {}, {}
        self.last = self.step(last["number"])

    def _row(self, number: int) -> sqlite3.Row:
        """If it was pruned while a page had it open, the oldest step that is left stands for those before."""
        query = "SELECT * FROM steps WHERE work_id = ? AND number >= ? ORDER BY number LIMIT 1"
        if row := self._database.row(query, self.heading.id, number):
            return row
        raise InputError("That part of the history has been pruned.")

    def _step_in(self, row: sqlite3.Row) -> HistoryStep:
        number, words, games = row["number"], row["words"], (row["games"] or "").split()
        if words is None:  # the first release stored only the designs
            before, after = self.state_at(number - 1).design, self.state_at(number).design
            words, games = described(before, after), before.games_unlike(after)
        return HistoryStep(number, row["kind"], words, tuple(games), row["undo"], row["redo"], row["time"])

    def _store(self, key: tuple[str, object], write: Write) -> None:
        if not self.is_kept:
            self.keep()
        self._outbox.add((self.heading.id, *key), write)
        self.keep()

    def _write_heading(self, connection: sqlite3.Connection) -> None:
        connection.execute(
            """INSERT INTO working_designs
            VALUES (:id, :visitor, :name, :is_from_link, :created, :used, :folder) ON CONFLICT DO UPDATE
            SET used = :used, folder = :folder, name = coalesce(nullif(:name, ''), name)""",
            vars(self.heading),
        )

    def _write_step(
        self, step: HistoryStep, state: DesignState, before: Design | None, connection: sqlite3.Connection
    ) -> None:
        base_id = state.base and write_design(connection, state.base, before)
        design_id = write_design(connection, state.design, before or state.base)
        # After any step that another server added in the same moment, never over it.
        last = connection.execute(_LAST_STEP, (self.heading.id,)).fetchone()
        number = max(step.number, last["number"] + 1) if last and step.number else step.number
        about = (step.kind, step.words, " ".join(step.games), step.undo, step.redo, step.time)
        values = (self.heading.id, number, *about, design_id, base_id)
        connection.execute("REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)

    def _write_draft(self, key: str, text: str | None, connection: sqlite3.Connection) -> None:
        connection.execute("DELETE FROM drafts WHERE work_id = ? AND editor = ?", (self.heading.id, key))
        if text is not None:
            connection.execute("INSERT INTO drafts VALUES (?, ?, ?)", (self.heading.id, key, text))


def first_id(visitor: str) -> str:
    """The same in every tab, so that tabs opened before the first edit share a design."""
    return _signed(visitor, "0" * _HALF)


def is_own_id(visitor: str, key: str) -> bool:
    """Whether it was made for this visitor, although nothing may be stored under it yet."""
    return key == _signed(visitor, key[:_HALF])


def _signed(visitor: str, start: str) -> str:
    return start + digest_of(f"{visitor} {start}")[:_HALF]


class WorkStore:
    """All pages that have one working design open share it in memory."""

    def __init__(self, database: Database, designs: DesignStore, folder: Path | None = None) -> None:
        self.database, self.designs, self._outbox = database, designs, database.outbox
        self.folder = str(folder.resolve()) if folder else ""
        self._open: WeakValueDictionary[str, StoredWork] = WeakValueDictionary()

    def find(self, visitor: str, key: str) -> StoredWork | None:
        """One of the visitor's own, or another browser's that they have chosen to open."""
        work = self._open.get(key)
        if work is None:
            row = self.database.row("SELECT * FROM working_designs WHERE id = ?", key)
            if row is None:
                return None
            work = self._open[key] = StoredWork(self, Heading(*row))
        if work.heading.visitor != visitor and self.remembered(visitor) != key:
            return None
        work.refresh()
        self._outbox.write(("used", key), "UPDATE working_designs SET used = ? WHERE id = ?", now(), key)
        return work

    def start(
        self, visitor: str, state: DesignState, is_from_link: bool = False, key: str = ""
    ) -> StoredWork:
        heading = Heading(key or _signed(visitor, secrets.token_hex(_HALF // 2)), visitor, "", is_from_link)
        work = self._open[heading.id] = StoredWork(self, heading, state)
        return work

    def refresh(self) -> None:
        for work in list(self._open.values()):
            work.refresh()

    def headings(self, visitor: str) -> list[Heading]:
        """The one that was used last comes first."""
        in_memory = [one.heading for one in list(self._open.values()) if one.is_kept]
        rows = self.database.rows("SELECT * FROM working_designs WHERE visitor = ?", visitor)
        by_id = {row["id"]: Heading(*row) for row in rows}
        by_id |= {one.id: one for one in in_memory if one.visitor == visitor}
        return sorted(by_id.values(), key=lambda heading: heading.used, reverse=True)

    def of_others(self, visitor: str) -> list[tuple[Heading, str]]:
        """Other browsers' designs, latest first, each with its last change to know it by."""
        query = """SELECT *, (SELECT words FROM steps WHERE work_id = id ORDER BY number DESC LIMIT 1)
            FROM working_designs WHERE visitor != ? ORDER BY used DESC"""
        return [(Heading(*row[:-1]), row[-1] or "") for row in self.database.rows(query, visitor)]

    def remembered(self, visitor: str) -> str:
        """The id of the one that an address with no design opens."""
        if waiting := self._outbox.held(("browser", visitor)):
            return waiting
        row = self.database.row("SELECT work_id FROM browsers WHERE visitor = ?", visitor)
        return row[0] if row else first_id(visitor)

    def remember(self, visitor: str, key: str) -> None:
        statement = "REPLACE INTO browsers VALUES (?, ?)"
        self._outbox.write(("browser", visitor), statement, visitor, key, held=key)
