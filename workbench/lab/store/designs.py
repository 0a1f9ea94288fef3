"""Designs by id, and the snapshots, unsaved work and long move lists that refer to them."""

import hashlib
import json
import secrets
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from workbench.design.designs import Design
from workbench.design.loading import CONTENT_VERSION
from workbench.engine.errors import InputError, quoted
from workbench.engine.settings import Settings
from workbench.games import GAME_NAMES
from workbench.lab.store.database import Database, now

LONGEST_NAME = 80


@dataclass(frozen=True, slots=True)
class Snapshot:
    name: str
    design_id: str
    created: str


@dataclass(frozen=True, slots=True)
class Unsaved:
    """A visitor's work in progress. `history` is design ids, ending with the current one."""

    base_id: str
    history: tuple[str, ...]
    drafts: Mapping[str, Any]


def checked_name(name: str, what: str) -> str:
    name = name.strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"Give the {what} a name of 1 to {LONGEST_NAME} characters.")
    return name


class DesignStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Visitors who open the same design share one copy of it.
        self._settings = lru_cache(maxsize=128)(self._read_settings)

    def put(self, design: Design) -> str:
        """The design's id. Each game's settings are stored once, however many designs hold them."""
        if self._database.row("SELECT 1 FROM designs WHERE id = ?", design.digest):
            return design.digest
        with self._database.transaction() as connection:
            for settings in (design[game] for game in GAME_NAMES):
                if not self._database.row("SELECT 1 FROM settings WHERE id = ?", settings.digest):
                    zipped = zlib.compress(settings.model_dump_json().encode())
                    connection.execute(
                        "INSERT INTO settings VALUES (?, ?, ?)", (settings.digest, CONTENT_VERSION, zipped)
                    )
            ids = {game: design[game].digest for game in GAME_NAMES}
            connection.execute(
                "INSERT OR IGNORE INTO designs VALUES (?, ?)", (design.digest, json.dumps(ids))
            )
        return design.digest

    def get(self, design_id: str) -> Design:
        row = self._database.row("SELECT settings_ids FROM designs WHERE id = ?", design_id)
        if row is None:
            raise InputError(
                f"This server has no design {quoted(design_id)}. Was the link made on another one?"
            )
        return Design({game: self._settings(game, key) for game, key in json.loads(row[0]).items()})

    def snapshots(self) -> list[Snapshot]:
        rows = self._database.rows("SELECT name, design_id, created FROM snapshots ORDER BY rowid DESC")
        return [Snapshot(*row) for row in rows]

    def save_snapshot(self, name: str, design: Design) -> None:
        name = checked_name(name, "snapshot")
        self._database.write(
            "INSERT OR IGNORE INTO snapshots VALUES (?, ?, ?)", name, self.put(design), now()
        )
        if not self._database.row(
            "SELECT 1 FROM snapshots WHERE name = ? AND design_id = ?", name, design.digest
        ):
            raise InputError(f"Another design is already saved as {quoted(name)}. Choose another name.")

    def delete_snapshot(self, name: str) -> None:
        self._database.write("DELETE FROM snapshots WHERE name = ?", name)

    def unsaved(self, visitor: str) -> Unsaved | None:
        row = self._database.row("SELECT base_id, history, drafts FROM unsaved WHERE visitor = ?", visitor)
        return Unsaved(row[0], tuple(json.loads(row[1])), json.loads(row[2])) if row else None

    def keep_unsaved(self, visitor: str, work: Unsaved) -> None:
        values = (visitor, work.base_id, json.dumps(work.history), json.dumps(work.drafts))
        self._database.write("REPLACE INTO unsaved VALUES (?, ?, ?, ?)", *values)

    def put_moves(self, moves: Sequence[str], key: str | None = None) -> str:
        """The list's id. With a `key`, it replaces the list that had that id."""
        text = json.dumps(list(moves))
        key = key or hashlib.blake2b(text.encode(), digest_size=10).hexdigest()
        self._database.write("REPLACE INTO move_lists VALUES (?, ?)", key, text)
        return key

    def moves(self, key: str) -> list[str]:
        row = self._database.row("SELECT moves FROM move_lists WHERE id = ?", key)
        if row is None:
            raise InputError(f"This server has no moves {quoted(key)}. Was the link made on another one?")
        return json.loads(row[0])

    def secret(self) -> str:
        """Signs cookies and sessions. It is kept, so that a restart signs nobody out."""
        self._database.write("INSERT OR IGNORE INTO secrets VALUES ('signing', ?)", secrets.token_hex(32))
        return self._database.rows("SELECT value FROM secrets WHERE name = 'signing'")[0][0]

    def _read_settings(self, game: str, key: str) -> Settings:
        version, zipped = self._database.rows("SELECT version, zipped_json FROM settings WHERE id = ?", key)[
            0
        ]
        return Design.from_data({"version": version, game: json.loads(zlib.decompress(zipped))})[game]
