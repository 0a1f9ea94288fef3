"""Collections by id, and the links that play a calendar's puzzle of the day."""

import json
import secrets
import sqlite3
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from workbench.design.collections.collection import PuzzleCollection
from workbench.design.collections.files import CollectionFile
from workbench.engine.errors import InputError
from workbench.engine.settings import digest_of
from workbench.store.database import Database

# A link is closed while its working design lacks the calendar, or the folder had it and has lost it.
_LIVE = """SELECT link.id, name, collection_id FROM daily_links AS link WHERE NOT EXISTS (
    SELECT 1 FROM (SELECT * FROM steps WHERE work_id = link.work_id ORDER BY number DESC LIMIT 1) AS last
    WHERE link.name NOT IN (SELECT key FROM designs, json_each(collection_ids) WHERE designs.id = design_id)
    OR link.name IN (SELECT key FROM designs, json_each(collection_ids) WHERE designs.id = base_id)
        AND link.name NOT IN (SELECT value FROM json_each(?1)))"""


@dataclass(frozen=True, slots=True)
class DailyLink:
    id: str
    name: str
    collection_id: str


class CollectionStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.get = lru_cache(maxsize=32)(self._read)

    def publish(self, work_id: str, file: CollectionFile) -> None:
        """Its link stays the same when it is published again. Call it through `off_the_loop`."""
        self._database.outbox.settle()  # the design that has the calendar goes first
        with self._database.transaction() as connection:
            connection.execute(
                "INSERT INTO daily_links VALUES (?1, ?2, ?3, ?4) "
                "ON CONFLICT DO UPDATE SET collection_id = ?4",
                (secrets.token_hex(10), work_id, file.name, write_collection(connection, file)),
            )

    def withdraw(self, work_id: str, name: str) -> None:
        self._database.write("DELETE FROM daily_links WHERE work_id = ? AND name = ?", work_id, name)

    def close(self, key: str) -> None:
        self._database.write("DELETE FROM daily_links WHERE id = ?", key)

    def daily_links(self, in_folder: Iterable[str]) -> list[DailyLink]:
        """`in_folder` names the collections of the served design."""
        rows = self._database.rows(f"{_LIVE} ORDER BY rowid DESC", json.dumps(list(in_folder)))
        return [DailyLink(*row) for row in rows]

    def link_of(self, work_id: str, name: str) -> tuple[str, str] | None:
        """Its id, and the digest of the calendar as it was published."""
        query = "SELECT id, collection_id FROM daily_links WHERE work_id = ? AND name = ?"
        row = self._database.row(query, work_id, name)
        return (row[0], row[1]) if row else None

    def published(self, key: str, in_folder: Iterable[str]) -> PuzzleCollection:
        row = self._database.row(f"{_LIVE} AND link.id = ?2", json.dumps(list(in_folder)), key)
        if row is None:
            raise InputError("This link leads to no calendar. Ask for it to be sent again.")
        return self.get(*row[1:]).opened(needs_game=False)

    def _read(self, name: str, key: str) -> CollectionFile:
        query = """SELECT zipped FROM collections, json_each(line_ids) AS listed
            JOIN collection_lines ON collection_lines.id = listed.value
            WHERE collections.id = ? ORDER BY listed.key"""
        try:
            lines = [zlib.decompress(row[0]).decode() for row in self._database.rows(query, key)]
        except zlib.error:
            return CollectionFile(name, (), "Its copy in the server's store is damaged.")
        return CollectionFile(name, tuple(lines))


def write_collection(connection: sqlite3.Connection, file: CollectionFile) -> str:
    if not connection.execute("SELECT 1 FROM collections WHERE id = ?", (file.digest,)).fetchone():
        ids = [digest_of(line) for line in file.lines]
        for key, line in zip(ids, file.lines, strict=True):
            if not connection.execute("SELECT 1 FROM collection_lines WHERE id = ?", (key,)).fetchone():
                connection.execute(
                    "INSERT INTO collection_lines VALUES (?, ?)", (key, zlib.compress(line.encode()))
                )
        connection.execute("INSERT INTO collections VALUES (?, ?)", (file.digest, json.dumps(ids)))
    return file.digest
