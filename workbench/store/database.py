"""The SQLite file. Reading never waits for a write, so only writes have to stay off the event loop."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.versions import check_version
from workbench.store.outbox import Outbox
from workbench.store.schema import MIGRATIONS

T = TypeVar("T")

DEFAULT_FOLDER = Path("workbench-data")
FILE_NAME = "workbench.sqlite"

# Short, so that a page can say at once that the store is locked.
_WAIT_MILLISECONDS = 300
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")

# Apart from asyncio's own threads, which deal every visitor's puzzles.
_WRITING_THREADS = ThreadPoolExecutor(4, "store")


class StoreFailed(WorkbenchError):
    """The store is locked, full or out of reach."""


class StoreDamaged(InputError):
    """Nothing more is written to it."""


async def off_the_loop(write: Callable[..., T], *arguments: Any) -> T:
    """For a write whose caller must know that it is on disk, or that it failed."""
    return await asyncio.get_running_loop().run_in_executor(_WRITING_THREADS, write, *arguments)


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._writing, self._reading = threading.RLock(), threading.Lock()
        self._damage = ""
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with self._explained(), ExitStack() as on_failure:
                self._check_whole()
                self._writer = on_failure.enter_context(closing(self._connect("rwc")))
                self._migrate()
                self._reader = self._connect("ro")
                on_failure.pop_all()
        except (OSError, StoreFailed) as error:
            reason = error.__cause__ or error
            raise InputError(
                f"Cannot keep data in {self.path}: {reason}. Choose another --data folder."
            ) from None
        for connection in (self._writer, self._reader):
            connection.execute(f"PRAGMA busy_timeout = {_WAIT_MILLISECONDS}")
        self.outbox = Outbox(self.transaction)

    def rows(self, query: str, *values: Any) -> list[sqlite3.Row]:
        """What is on disk, without what still waits in the outbox."""
        with self._explained(), self._reading:
            return self._reader.execute(query, values).fetchall()

    def scan(self, query: str, *values: Any) -> list[sqlite3.Row]:
        """For a long read, on a thread. It has its own connection, so that no page waits for it."""
        with self._explained(), closing(self._connect("ro")) as connection:
            return connection.execute(query, values).fetchall()

    def row(self, query: str, *values: Any) -> sqlite3.Row | None:
        return next(iter(self.rows(query, *values)), None)

    def write(self, statement: str, *values: Any) -> None:
        """On disk when it returns, so call it through `off_the_loop`."""
        with self.transaction() as connection:
            connection.execute(statement, values)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        if self._damage:
            raise StoreDamaged(self._damage)
        with self._explained(), self._writing, self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            yield self._writer

    def compact(self) -> None:
        with self._explained(), self._writing:
            self._writer.execute("VACUUM")
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def damaged(self, reason: object) -> StoreDamaged:
        self._damage = (
            f"{self.path.resolve()} is damaged ({reason}), and the workbench has left it as it is. "
            "Stop the server and put back a copy of that folder, or start afresh with another --data folder. "
            "Designs that were saved to a folder or downloaded are not affected."
        )
        return StoreDamaged(self._damage)

    def close(self) -> None:
        self.outbox.close()
        # The last to close moves SQLite's log into the file, unless it can only read.
        with self._writing, self._reading:
            for connection in (self._writer, self._reader)[:: 1 if self._damage else -1]:
                connection.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "").startswith(_DAMAGE):
                raise self.damaged(error) from None
            if isinstance(error, sqlite3.OperationalError):
                raise StoreFailed(f"The server cannot use {FILE_NAME}: {error}.") from error
            raise

    def _connect(self, mode: str) -> sqlite3.Connection:
        address = f"{self.path.resolve().as_uri()}?mode={mode}"
        connection = sqlite3.connect(address, uri=True, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        return connection

    def _check_whole(self) -> None:
        if self.path.exists():
            with closing(self._connect("ro")) as connection:
                (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise self.damaged(verdict.splitlines()[-1])

    def _migrate(self) -> None:
        (version,) = self._writer.execute("PRAGMA user_version").fetchone()
        check_version(version or None, len(MIGRATIONS), str(self.path))
        self._writer.execute("PRAGMA journal_mode = WAL")
        self._writer.execute("PRAGMA synchronous = FULL")
        for reached, script in enumerate(MIGRATIONS[version:], start=version + 1):
            self._writer.executescript(f"BEGIN; {script}; PRAGMA user_version = {reached}; COMMIT;")
