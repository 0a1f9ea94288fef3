"""The SQLite file and its schema. A write that has returned is on disk."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.versions import check_version

DEFAULT_FOLDER = Path("workbench-data")
FILE_NAME = "workbench.sqlite"

# Entry N takes the schema from version N to N + 1. A released entry never changes.
_MIGRATIONS = (
    """
    CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE settings (id TEXT PRIMARY KEY, version INTEGER NOT NULL, zipped_json BLOB NOT NULL);
    CREATE TABLE designs (id TEXT PRIMARY KEY, settings_ids TEXT NOT NULL);
    CREATE TABLE snapshots (name TEXT PRIMARY KEY, design_id TEXT NOT NULL, created TEXT NOT NULL);
    CREATE TABLE unsaved (
        visitor TEXT PRIMARY KEY, base_id TEXT NOT NULL, history TEXT NOT NULL, drafts TEXT NOT NULL
    );
    CREATE TABLE move_lists (id TEXT PRIMARY KEY, moves TEXT NOT NULL);
    CREATE TABLE playtests (
        id TEXT PRIMARY KEY, title TEXT NOT NULL, game TEXT NOT NULL, design_id TEXT NOT NULL,
        seed TEXT NOT NULL, first_number INTEGER NOT NULL, options TEXT NOT NULL, puzzles INTEGER NOT NULL,
        is_open INTEGER NOT NULL, created TEXT NOT NULL
    );
    CREATE TABLE runs (
        id INTEGER PRIMARY KEY, playtest_id TEXT NOT NULL REFERENCES playtests, player TEXT NOT NULL,
        number INTEGER NOT NULL, status TEXT NOT NULL, summary TEXT NOT NULL, figures TEXT NOT NULL,
        rating INTEGER, comment TEXT NOT NULL, started TEXT NOT NULL,
        UNIQUE (playtest_id, player, number)
    );
    CREATE TABLE moves (
        run_id INTEGER NOT NULL REFERENCES runs, place INTEGER NOT NULL, move TEXT NOT NULL,
        seconds REAL NOT NULL, PRIMARY KEY (run_id, place)
    );
    """,
)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lock = threading.RLock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self.path, check_same_thread=False)
            self._connection.row_factory = sqlite3.Row
            self._migrate()
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                f"Cannot keep data in {self.path}: {error}. Choose another --data folder."
            ) from None

    def rows(self, query: str, *values: Any) -> list[sqlite3.Row]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    def row(self, query: str, *values: Any) -> sqlite3.Row | None:
        return next(iter(self.rows(query, *values)), None)

    def write(self, statement: str, *values: Any) -> None:
        with self.transaction() as connection:
            connection.execute(statement, values)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._connection:
                yield self._connection
        except sqlite3.OperationalError as error:
            raise WorkbenchError(f"The server could not store this: {error}.") from None

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _migrate(self) -> None:
        (version,) = self._connection.execute("PRAGMA user_version").fetchone()
        check_version(version or None, len(_MIGRATIONS), str(self.path))
        self._connection.execute("PRAGMA journal_mode = WAL")
        self._connection.execute("PRAGMA synchronous = FULL")
        for reached, script in enumerate(_MIGRATIONS[version:], start=version + 1):
            self._connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {reached}; COMMIT;")
