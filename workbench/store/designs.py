"""Designs by id, and the snapshots and long move lists that links refer to."""

import hashlib
import json
import secrets
import sqlite3
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache, partial
from typing import Any

from workbench.design.designs import Design, read_held
from workbench.design.loading import CONTENT_VERSION
from workbench.design.working_design import now
from workbench.engine.errors import InputError, check_version, quoted
from workbench.engine.goals import GameSettings
from workbench.engine.settings import digest_of
from workbench.store.collections import CollectionStore, write_collection
from workbench.store.database import Database
from workbench.store.links import LinkStore

LONGEST_NAME = 80

_LARGEST_DELTA_BYTES = 1500
_NOT_HERE = "This server has no {} {}. Was the link made on another one?"


@dataclass(frozen=True, slots=True)
class Snapshot:
    name: str
    design_id: str
    created: str


def checked_name(name: str, what: str) -> str:
    name = name.strip().encode(errors="replace").decode()
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"Give the {what} a name of 1 to {LONGEST_NAME} characters.")
    return name


class DesignStore:
    def __init__(self, database: Database) -> None:
        self._database, self._outbox = database, database.outbox
        self.collections, self.links = CollectionStore(database), LinkStore(database)
        # Visitors who open the same design share one copy of it.
        self._settings = lru_cache(maxsize=128)(self._read_settings)

    def put(self, design: Design, is_linked: bool = True) -> str:
        """The id by which a link may name it. It is stored behind, and if it `is_linked`, never pruned."""
        key = design.digest
        if not self._outbox.is_waiting(("design", key, is_linked)):
            write = partial(_put_design, design=design, is_linked=is_linked)
            self._outbox.add(("design", key, is_linked), write, design)
        return key

    def get(self, design_id: str) -> Design:
        for is_linked in (False, True):
            if waiting := self._outbox.held(("design", design_id, is_linked)):
                return waiting
        row = self._database.row("SELECT settings_ids, collection_ids FROM designs WHERE id = ?", design_id)
        if row is None:
            raise InputError(_NOT_HERE.format("design", quoted(design_id)))
        try:
            games = {game: self._settings(game, key) for game, key in json.loads(row[0]).items()}
            files = {name: self.collections.get(name, key) for name, key in json.loads(row[1]).items()}
            return Design(games, files, design_id)
        except (zlib.error, json.JSONDecodeError, LookupError):
            raise self._database.damaged(f"the design {design_id} cannot be read") from None

    def snapshots(self) -> list[Snapshot]:
        rows = self._database.rows("SELECT name, design_id, created FROM snapshots ORDER BY rowid DESC")
        return [Snapshot(*row) for row in rows]

    def save_snapshot(self, name: str, design: Design) -> None:
        name = checked_name(name, "snapshot")
        with self._database.transaction() as connection:
            taken = connection.execute("SELECT design_id FROM snapshots WHERE name = ?", (name,)).fetchone()
            if taken and taken[0] != design.digest:
                raise InputError(f"Another design is already saved as {quoted(name)}. Choose another name.")
            values = (name, write_design(connection, design), now())
            connection.execute("INSERT OR IGNORE INTO snapshots VALUES (?, ?, ?)", values)

    def delete_snapshot(self, name: str) -> None:
        self._database.write("DELETE FROM snapshots WHERE name = ?", name)

    def put_moves(self, moves: Sequence[str], key: str | None = None) -> str:
        """The list's id. With a `key`, it replaces the list that had that id."""
        text = json.dumps(list(moves))
        key = key or hashlib.blake2b(text.encode(), digest_size=10).hexdigest()
        self._outbox.write(("moves", key), "REPLACE INTO move_lists VALUES (?, ?)", key, text, held=text)
        return key

    def moves(self, key: str) -> list[str]:
        if waiting := self._outbox.held(("moves", key)):
            return json.loads(waiting)
        row = self._database.row("SELECT moves FROM move_lists WHERE id = ?", key)
        if row is None:
            raise InputError(_NOT_HERE.format("moves", quoted(key)))
        return json.loads(row[0])

    def secret(self) -> str:
        """Signs cookies and sessions. It is kept, so that a restart signs nobody out."""
        query = "SELECT value FROM secrets WHERE name = 'signing'"
        if not self._database.row(query):
            self._database.write("INSERT OR IGNORE INTO secrets VALUES ('signing', ?)", secrets.token_hex(32))
        return self._database.rows(query)[0][0]

    def _read_settings(self, game: str, key: str) -> GameSettings | str:
        query = """SELECT own.version, own.zipped_json, whole.zipped_json FROM settings AS own
            LEFT JOIN settings AS whole ON whole.id = own.differs_from WHERE own.id = ?"""
        version, own, whole = self._database.rows(query, key)[0]
        data = applied(_unzipped(whole), _unzipped(own)) if whole else _unzipped(own)
        check_version(version, CONTENT_VERSION, "The design")
        return read_held(game, data)


def write_design(connection: sqlite3.Connection, design: Design, like: Design | None = None) -> str:
    """Each game's settings are stored once, and as a difference if they are near those of `like`."""
    key, query = design.digest, "SELECT settings_ids FROM designs WHERE id = ?"
    if not connection.execute(query, (key,)).fetchone():
        near = like and connection.execute(query, (like.digest,)).fetchone()
        near_ids, texts = json.loads(near[0]) if near else {}, design.texts()
        ids = {game: _write_settings(connection, texts[game], near_ids.get(game)) for game in texts}
        files = {name: write_collection(connection, file) for name, file in design.collections.items()}
        connection.execute(
            "INSERT INTO designs VALUES (?, ?, 0, ?)", (key, json.dumps(ids), json.dumps(files))
        )
    return key


def _write_settings(connection: sqlite3.Connection, text: str, like: str | None) -> str:
    key = digest_of(text)
    if connection.execute("SELECT 1 FROM settings WHERE id = ?", (key,)).fetchone():
        return key
    insert = "INSERT INTO settings VALUES (?, ?, ?, ?)"
    query = """SELECT id, zipped_json FROM settings
        WHERE id = (SELECT coalesce(differs_from, id) FROM settings WHERE id = ?)"""
    if whole := connection.execute(query, (like,)).fetchone():
        zipped = zlib.compress(json.dumps(delta(_unzipped(whole[1]), json.loads(text))).encode())
        if len(zipped) <= _LARGEST_DELTA_BYTES:
            connection.execute(insert, (key, CONTENT_VERSION, zipped, whole[0]))
            return key
    connection.execute(insert, (key, CONTENT_VERSION, zlib.compress(text.encode()), None))
    return key


def _put_design(connection: sqlite3.Connection, design: Design, is_linked: bool) -> None:
    key = write_design(connection, design)
    connection.execute("UPDATE designs SET is_linked = ? WHERE id = ? AND NOT is_linked", (is_linked, key))


def _unzipped(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))


def delta(old: Any, new: Any) -> dict[str, Any]:
    """`is` holds a whole value, `keys` the changed parts of a group, `rows` the changed runs of a list."""
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        return {"keys": {key: delta(old[key], new[key]) for key in new if repr(old[key]) != repr(new[key])}}
    if isinstance(old, list) and isinstance(new, list):
        runs = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new))).get_opcodes()
        return {"rows": [[start, end, new[a:b]] for kind, start, end, a, b in runs if kind != "equal"]}
    return {"is": new}


def applied(old: Any, change: dict[str, Any]) -> Any:
    if "keys" in change:
        return {**old, **{key: applied(old[key], part) for key, part in change["keys"].items()}}
    if "rows" in change:
        rows = list(old)
        for start, end, new in reversed(change["rows"]):
            rows[start:end] = new
        return rows
    return change["is"]
