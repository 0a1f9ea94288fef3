"""One pool of processes for all visitors, shared out fairly, that outlives a killed worker."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count as counting
from typing import Any, TypeVar

from workbench.engine.apart import Crew, WorkerLost
from workbench.engine.errors import WorkbenchError
from workbench.studies.sampling.workers import Workers, core_count

T = TypeVar("T")

_MOST_TRIES = 3
REPLACED = "A worker process stopped and was replaced. Its work was done again."

log = logging.getLogger(__name__)


class Lane(Executor):
    """One visitor's queue. The lane that has waited longest since its last turn goes next."""

    def __init__(self, pool: "SharedPool", tell: Callable[[str], None]) -> None:
        self._pool, self.tell = pool, tell
        self.jobs: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self.last_turn = 0

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        self._pool.enqueue(self, partial(function, *args, **kwargs), future)
        return future


class SharedPool:
    def __init__(self, count: int | None = None) -> None:
        self.count = count or core_count()
        self.crew, self._threads = Crew(self.count), ThreadPoolExecutor(self.count)
        self._lock, self._turns = threading.Lock(), counting(1)
        self._waiting: set[Lane] = set()
        self.for_guests = self.workers()
        """The one lane of all view-only visitors."""

    def workers(self, tell: Callable[[str], None] = lambda _: None) -> Workers:
        """A new lane. `tell` hears, on another thread, when a worker was replaced under its work."""
        return Workers(Lane(self, tell), self.count)

    def enqueue(self, lane: Lane, work: Callable[[], Any], future: Future[Any]) -> None:
        with self._lock:
            lane.jobs.append((work, future))
            self._waiting.add(lane)
        self._threads.submit(self._do_next)

    def close(self) -> None:
        self.crew.close()

    def _do_next(self) -> None:
        with self._lock:
            lane = min(self._waiting, key=lambda waiting: waiting.last_turn)
            work, future = lane.jobs.popleft()
            if not lane.jobs:
                self._waiting.discard(lane)
            if not future.set_running_or_notify_cancel():
                return
            lane.last_turn = next(self._turns)
        try:
            future.set_result(self._done(work, lane))
        except Exception as error:
            future.set_exception(error)

    def _done(self, work: Callable[[], T], lane: Lane) -> T:
        for _ in range(_MOST_TRIES):
            with suppress(WorkerLost):
                return self.crew.run(work)
            log.warning(REPLACED)
            lane.tell(REPLACED)
        raise WorkbenchError("Workers keep stopping on this work. Is memory short?")
