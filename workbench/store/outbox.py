"""Writes that wait their turn on a thread, so that a slow or failing store holds up nobody."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from workbench.engine.errors import WorkbenchError

Write = partial[None]
"""It lacks only the connection."""

_RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


class Outbox:
    """Whatever waits is written in one transaction, and kept and tried again for as long as that fails."""

    def __init__(self, transaction: Callable[[], AbstractContextManager[sqlite3.Connection]]) -> None:
        self._transaction = transaction
        self._waiting: dict[Hashable, Write] = {}
        self._changed = threading.Condition()
        self._closing = False
        self.problem = ""
        """Why the last try failed."""
        self._thread = threading.Thread(target=self._run, name="store", daemon=True)
        self._thread.start()

    def add(self, key: Hashable, write: Write) -> None:
        """It replaces a waiting write of the same key."""
        with self._changed:
            self._waiting[key] = write
            self._changed.notify_all()

    def waiting(self, key: Hashable) -> Write | None:
        return self._waiting.get(key)

    def argument(self, key: Hashable, name: str) -> Any:
        """What a waiting write is about to store, for those who read it before it is on disk."""
        write = self.waiting(key)
        return write.keywords[name] if write else None

    def settle(self) -> None:
        """Waits until what has been added is on disk, or has failed. Never call it on the event loop."""
        with self._changed:
            added = dict(self._waiting)
            self._changed.wait_for(
                lambda: self.problem or not any(self.waiting(key) is added[key] for key in added)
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

    def _written(self, batch: dict[Hashable, Write]) -> str:
        try:
            with self._transaction() as connection:
                for write in batch.values():
                    write(connection)
        except WorkbenchError as error:
            return str(error)
        except Exception as error:  # the thread must outlive a fault of our own, and the page must hear of it
            if not self.problem:
                log.exception("A write failed")
            return f"The workbench itself failed to store it: {error}."
        return ""
