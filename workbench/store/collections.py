"""Collections by id, and the links that play a calendar's puzzle of the day."""

import json
import secrets
import sqlite3
import zlib
from dataclasses import dataclass
from functools import lru_cache

from workbench.design.collections.collection import PuzzleCollection
from workbench.design.collections.files import CollectionFile
from workbench.engine.errors import InputError
from workbench.engine.settings import digest_of
from workbench.store.database import Database

# A link whose calendar was deleted is closed, for as long as its working design does not have that back.
_LIVE = """SELECT id, name, collection_id FROM daily_links AS link
    WHERE (id NOT IN (SELECT link_id FROM deleted_calendars) OR name IN (
        SELECT key FROM designs, json_each(collection_ids) WHERE designs.id = (
            SELECT design_id FROM steps WHERE work_id = link.work_id ORDER BY number DESC LIMIT 1)))"""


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

    def note_deleted(self, work_id: str, name: str) -> None:
        listed = "SELECT id FROM daily_links WHERE work_id = ? AND name = ?"
        self._database.write(f"INSERT OR IGNORE INTO deleted_calendars {listed}", work_id, name)

    def daily_links(self) -> list[DailyLink]:
        return [DailyLink(*row) for row in self._database.rows(f"{_LIVE} ORDER BY rowid DESC")]

    def link_of(self, work_id: str, name: str) -> tuple[str, str] | None:
        """Its id, and the digest of the calendar as it was published."""
        query = "SELECT id, collection_id FROM daily_links WHERE work_id = ? AND name = ?"
        row = self._database.row(query, work_id, name)
        return (row[0], row[1]) if row else None

    def published(self, key: str) -> PuzzleCollection:
        row = self._database.row(f"{_LIVE} AND id = ?", key)
        if row is None:
            raise InputError("This link leads to no calendar. Ask for it to be sent again.")
        return self.get(*row[1:]).opened()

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
