"""One pool of processes for all visitors, shared out fairly, that outlives a killed worker."""

import logging
import threading
import time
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
# Chunks aim at a fifth of this, so one that takes longer is held up, as by a designer's metric.
_SLOW_SECONDS, _LOOK_SECONDS = 1.0, 0.2
_MOST_SPARE, _SPARE_KEPT = 8, 2
REPLACED = "A worker process stopped and was replaced. Its work was done again."

log = logging.getLogger(__name__)


class Lane(Executor):
    """One visitor's queue. The lane that has waited longest since its last turn goes next."""

    def __init__(self, pool: "SharedPool", tell: Callable[[str], None]) -> None:
        self._pool, self.tell = pool, tell
        self.jobs: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self.last_turn, self.was_slow = 0, False

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        self._pool.enqueue(self, partial(function, *args, **kwargs), future)
        return future


class SharedPool:
    """While slow work has every worker, each other lane gets a spare one."""

    def __init__(self, count: int | None = None) -> None:
        self.count = count or core_count()
        self.crew, self._threads = (
            Crew(self.count + _SPARE_KEPT),
            ThreadPoolExecutor(self.count + _MOST_SPARE),
        )
        self._lock, self._turns = threading.Condition(), counting(1)
        self._running: dict[Future[Any], tuple[Lane, float]] = {}
        """Whose each job is, and from when it counts as slow."""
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
            self._lock.notify()
        self._threads.submit(self._do_next)

    def close(self) -> None:
        self.crew.close()

    def _do_next(self) -> None:
        with self._lock:
            while not (ready := self._ready()):
                self._lock.wait(_LOOK_SECONDS)
            lane = min(ready, key=lambda waiting: waiting.last_turn)
            work, future = lane.jobs.popleft()
            if not lane.jobs:
                self._waiting.discard(lane)
            if not future.set_running_or_notify_cancel():
                return
            lane.last_turn, started = next(self._turns), time.monotonic()
            self._running[future] = lane, started if lane.was_slow else started + _SLOW_SECONDS
        try:
            future.set_result(self._done(work, lane))
        except Exception as error:
            future.set_exception(error)
        finally:
            with self._lock:
                lane.was_slow = time.monotonic() - started > _SLOW_SECONDS
                del self._running[future]
                self._lock.notify_all()

    def _ready(self) -> set[Lane]:
        if len(self._running) < self.count:
            return self._waiting
        is_held_up = all(time.monotonic() >= slow_from for _, slow_from in self._running.values())
        return self._waiting - {lane for lane, _ in self._running.values()} if is_held_up else set()

    def _done(self, work: Callable[[], T], lane: Lane) -> T:
        for _ in range(_MOST_TRIES):
            with suppress(WorkerLost):
                return self.crew.run(work)
            log.warning(REPLACED)
            lane.tell(REPLACED)
        raise WorkbenchError("Workers keep stopping on this work. Is memory short?")
