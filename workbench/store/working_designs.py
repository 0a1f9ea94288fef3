"""Which working designs a browser has, and which of them it has open."""

import secrets
import sqlite3
from functools import partial
from weakref import WeakValueDictionary

from workbench.design.work.history import DesignState, now
from workbench.engine.settings import digest_of
from workbench.store.database import Database
from workbench.store.designs import DesignStore
from workbench.store.histories import Heading, StoredHistory

_HALF = 8


def first_id(visitor: str) -> str:
    """The same in every tab, so that tabs opened before the first edit share a design."""
    return _signed(visitor, "0" * _HALF)


def is_own_id(visitor: str, key: str) -> bool:
    """Whether it was made for this visitor, although nothing may be stored under it yet."""
    return key == _signed(visitor, key[:_HALF])


def _signed(visitor: str, start: str) -> str:
    return start + digest_of(f"{visitor} {start}")[:_HALF]


class WorkStore:
    """All pages that have one working design open share one history in memory."""

    def __init__(self, database: Database, designs: DesignStore) -> None:
        self._database, self._designs, self._outbox = database, designs, database.outbox
        self._open: WeakValueDictionary[str, StoredHistory] = WeakValueDictionary()

    def find(self, visitor: str, key: str) -> StoredHistory | None:
        """One of the visitor's own, or another browser's that they have chosen to open."""
        history = self._open.get(key)
        if history is None:
            row = self._database.row("SELECT * FROM working_designs WHERE id = ?", key)
            if row is None:
                return None
            history = self._open[key] = StoredHistory(self._database, self._designs, Heading(*row))
        if history.heading.visitor != visitor and self.remembered(visitor) != key:
            return None
        history.refresh()
        self._outbox.add(("used", key), partial(_write_use, key=key))
        return history

    def start(
        self, visitor: str, state: DesignState, is_from_link: bool = False, key: str = ""
    ) -> StoredHistory:
        heading = Heading(key or _signed(visitor, secrets.token_hex(_HALF // 2)), visitor, "", is_from_link)
        history = self._open[heading.id] = StoredHistory(self._database, self._designs, heading, state)
        return history

    def headings(self, visitor: str) -> list[Heading]:
        """The one that was used last comes first."""
        in_memory = [one.heading for one in list(self._open.values()) if one.is_kept]
        rows = self._database.rows("SELECT * FROM working_designs WHERE visitor = ?", visitor)
        by_id = {
            one.id: one for one in (*(Heading(*row) for row in rows), *in_memory) if one.visitor == visitor
        }
        return sorted(by_id.values(), key=lambda heading: heading.used, reverse=True)

    def of_others(self, visitor: str) -> list[tuple[Heading, str]]:
        """Other browsers' designs, latest first, each with its last change to know it by."""
        query = """SELECT *, (SELECT words FROM steps WHERE work_id = id ORDER BY number DESC LIMIT 1)
            FROM working_designs WHERE visitor != ? ORDER BY used DESC"""
        return [(Heading(*row[:-1]), row[-1] or "") for row in self._database.rows(query, visitor)]

    def remembered(self, visitor: str) -> str:
        """The id of the one that an address with no design opens."""
        if waiting := self._outbox.argument(("browser", visitor), "key"):
            return waiting
        row = self._database.row("SELECT work_id FROM browsers WHERE visitor = ?", visitor)
        return row[0] if row else first_id(visitor)

    def remember(self, visitor: str, key: str) -> None:
        self._outbox.add(("browser", visitor), partial(_write_choice, visitor=visitor, key=key))


def _write_use(connection: sqlite3.Connection, key: str) -> None:
    connection.execute("UPDATE working_designs SET used = ? WHERE id = ?", (now(), key))


def _write_choice(connection: sqlite3.Connection, visitor: str, key: str) -> None:
    connection.execute("REPLACE INTO browsers VALUES (?, ?)", (visitor, key))
