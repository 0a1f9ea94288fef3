"""The SQLite file. On a local disk no read waits for a write, so only writes stay off the event loop."""

import asyncio
import logging
import os
import sqlite3
import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from typing import Any, TypeVar
from urllib.parse import quote

from workbench.engine.errors import InputError, WorkbenchError, check_version
from workbench.store.schema import MIGRATIONS

T = TypeVar("T")

DEFAULT_FOLDER = Path("workbench-data")
FILE_NAME = "workbench.sqlite"

# The first with an ON CONFLICT that names no column.
_OLDEST_SQLITE = (3, 35)
# Short, so that a page can say at once that the store is locked.
_WAIT_MILLISECONDS = 300
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")

# Apart from asyncio's own threads, which deal every visitor's puzzles.
_WRITING_THREADS = ThreadPoolExecutor(4, "store")

Write = Callable[[sqlite3.Connection], object]

_RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


class StoreFailed(WorkbenchError):
    """The store is locked, full or out of reach."""


class StoreDamaged(InputError):
    """Nothing more is written to it."""


async def off_the_loop(write: Callable[..., T], *arguments: Any) -> T:
    """For a write whose caller must know that it is on disk, or that it failed."""
    return await asyncio.get_running_loop().run_in_executor(_WRITING_THREADS, write, *arguments)


def is_on_network(path: PurePath) -> bool:
    """Only Windows shows it in the path, once a drive's letter is resolved."""
    return path.drive.startswith("\\\\")


def address_of(path: PurePath) -> str:
    """`as_uri` would make a host of a network path's first part, and SQLite refuses a host."""
    return f"file:{quote(os.fsencode(path), safe='')}"


class Database:
    def __init__(self, folder: Path) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise InputError(
                f"Keeping data needs SQLite 3.35 or newer, and this Python has {sqlite3.sqlite_version}. "
                "Install a Python that brings its own, such as conda's or uv's."
            )
        self.path = folder / FILE_NAME
        # SQLite's log needs shared memory, so two machines that used it would damage the file.
        self._has_log = not is_on_network(self.path.resolve())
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
        self._writer.execute(f"PRAGMA busy_timeout = {_WAIT_MILLISECONDS}")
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
        address = f"{address_of(self.path.resolve())}?mode={mode}"
        connection = sqlite3.connect(address, uri=True, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        return connection

    def _check_whole(self) -> None:
        if self.path.exists():
            # Without a log, a write that was cut short must first be taken back.
            with closing(self._connect("ro" if self._has_log else "rw")) as connection:
                (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise self.damaged(verdict.splitlines()[-1])

    def _migrate(self) -> None:
        (version,) = self._writer.execute("PRAGMA user_version").fetchone()
        check_version(version or None, len(MIGRATIONS), str(self.path))
        self._writer.execute(f"PRAGMA journal_mode = {'WAL' if self._has_log else 'DELETE'}")
        self._writer.execute("PRAGMA synchronous = FULL")
        for reached, script in enumerate(MIGRATIONS[version:], start=version + 1):
            self._writer.executescript(f"BEGIN; {script}; PRAGMA user_version = {reached}; COMMIT;")


class Outbox:
    """Whatever waits is written in one transaction, and kept and tried again for as long as that fails."""

    def __init__(self, transaction: Callable[[], AbstractContextManager[sqlite3.Connection]]) -> None:
        self._transaction = transaction
        self._waiting: dict[Hashable, tuple[Write, Any]] = {}
        self._changed = threading.Condition()
        self._closing = False
        self.problem = ""
        """Why the last try failed."""
        self._thread = threading.Thread(target=self._run, name="store", daemon=True)
        self._thread.start()

    def add(self, key: Hashable, write: Write, held: Any = None) -> None:
        """It replaces a waiting write of the same key."""
        with self._changed:
            self._waiting[key] = write, held
            self._changed.notify_all()

    def write(self, key: Hashable, statement: str, *values: Any, held: Any = None) -> None:
        self.add(key, lambda connection: connection.execute(statement, values), held)

    def is_waiting(self, key: Hashable) -> bool:
        return key in self._waiting

    def held(self, key: Hashable) -> Any:
        """What a waiting write is about to store, for those who read it before it is on disk."""
        return self._waiting.get(key, (None, None))[1]

    def settle(self) -> None:
        """Waits until what has been added is on disk, or has failed. Never call it on the event loop."""
        with self._changed:
            added = dict(self._waiting)
            self._changed.wait_for(
                lambda: self.problem or not any(self._waiting.get(key) is added[key] for key in added)
            )

    def close(self) -> None:
        """Tries once more."""
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join()
        if self._waiting:
            log.critical("The last changes were never stored. %s", self.problem)

    def _run(self) -> None:
        is_last_try = False
        while not is_last_try:
            with self._changed:
                if self.problem:
                    self._changed.wait_for(lambda: self._closing, _RETRY_SECONDS)
                self._changed.wait_for(lambda: self._waiting or self._closing)
                batch, is_last_try = dict(self._waiting), self._closing
            problem = self._written(batch) if batch else ""
            with self._changed:
                self.problem = problem
                for key, write in () if problem else batch.items():
                    if self._waiting[key] is write:
                        del self._waiting[key]
                self._changed.notify_all()

    def _written(self, batch: dict[Hashable, tuple[Write, Any]]) -> str:
        try:
            with self._transaction() as connection:
                for write, _ in batch.values():
                    write(connection)
        except WorkbenchError as error:
            return str(error)
        except Exception as error:  # the thread must outlive a fault of our own, and the page must hear of it
            if not self.problem:
                log.exception("A write failed")
            return f"The workbench itself failed to store it: {error}."
        return ""
