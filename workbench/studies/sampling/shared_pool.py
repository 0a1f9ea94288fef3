"""One pool of processes for all visitors, shared out fairly, that outlives a killed worker."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from workbench.engine.errors import WorkbenchError
from workbench.studies.sampling.workers import Workers, core_count, process_pool

T = TypeVar("T")

# Simulations yield the cores to the server, so that clocks and clicks stay prompt.
_NICENESS = 3
_MOST_TRIES = 3
REPLACED = "A worker process stopped and was replaced. Its work was done again."

log = logging.getLogger(__name__)


@dataclass
class _Job:
    call: Callable[[], Any]
    lane: "Lane"
    future: Future[Any] = field(default_factory=Future)
    tries: int = 0


class Lane(Executor):
    """One visitor's queue. The lane that has waited longest since its last turn goes next."""

    def __init__(self, pool: "SharedPool", tell: Callable[[str], None]) -> None:
        self._pool = pool
        self.tell = tell
        self.jobs: deque[_Job] = deque()
        self.last_turn = 0

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        job = _Job(partial(function, *args, **kwargs), self)
        self._pool.enqueue(job)
        return job.future


class SharedPool:
    def __init__(self, count: int | None = None) -> None:
        self.count = count or core_count()
        self._lock = threading.RLock()
        self._processes: Executor | None = None
        self._waiting: set[Lane] = set()
        self._running = 0
        self._turns = 0
        self._closed = False

    def workers(self, tell: Callable[[str], None] = lambda _: None) -> Workers:
        """A new lane. `tell` hears, on another thread, when a worker was replaced under its work."""
        return Workers(Lane(self, tell), self.count)

    def enqueue(self, job: _Job) -> None:
        with self._lock:
            job.lane.jobs.append(job)
            self._waiting.add(job.lane)
        self._dispatch()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            processes, self._processes = self._processes, None
        self._dispatch()
        if processes:
            processes.shutdown()

    def _dispatch(self) -> None:
        while job := self._next_job():
            try:
                with self._lock:
                    if self._closed:
                        raise WorkbenchError("The workbench is shutting down.")
                    processes = self._processes = self._processes or process_pool(self.count, _NICENESS)
                running = processes.submit(job.call)
            except Exception as error:
                self._settle(job, self._processes, error)
            else:
                running.add_done_callback(partial(self._finished, job, processes))

    def _next_job(self) -> _Job | None:
        with self._lock:
            while self._waiting and self._running < self.count:
                lane = min(self._waiting, key=lambda waiting: waiting.last_turn)
                job = lane.jobs.popleft()
                if not lane.jobs:
                    self._waiting.discard(lane)
                if job.tries or job.future.set_running_or_notify_cancel():
                    self._turns += 1
                    self._running += 1
                    lane.last_turn = self._turns
                    job.tries += 1
                    return job
        return None

    def _finished(self, job: _Job, processes: Executor, running: Future[Any]) -> None:
        error = WorkbenchError("The work was stopped.") if running.cancelled() else running.exception()
        self._settle(job, processes, error, None if error else running.result())
        if isinstance(error, BrokenProcessPool):
            # This is the broken pool's own thread, which may hold its locks.
            threading.Thread(target=self._dispatch, daemon=True).start()
        else:
            self._dispatch()

    def _settle(
        self,
        job: _Job,
        processes: Executor | None,
        error: BaseException | None,
        result: Any = None,
    ) -> None:
        broken = isinstance(error, BrokenProcessPool)
        again = broken and job.tries < _MOST_TRIES
        with self._lock:
            self._running -= 1
            if broken and processes is not None and processes is self._processes:
                log.warning(REPLACED)
                self._processes = None
            if again:
                job.lane.jobs.appendleft(job)
                self._waiting.add(job.lane)
        if again:
            job.lane.tell(REPLACED)
        elif broken:
            job.future.set_exception(WorkbenchError("Workers keep stopping on this work. Is memory short?"))
        elif error:
            job.future.set_exception(error)
        else:
            job.future.set_result(result)
