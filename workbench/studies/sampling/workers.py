"""Where batches run: in this process, in a pool of processes, or on a Dask cluster."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from workbench.engine.apart import Crew
from workbench.engine.errors import InputError
from workbench.studies.sampling.cluster import cluster_at

T = TypeVar("T")

MOST_WORKERS = 256


@dataclass(frozen=True, slots=True)
class Workers:
    executor: Executor
    count: int


class _InThisProcess(Executor):
    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(function(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


ONE_WORKER = Workers(_InThisProcess(), 1)


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _InProcesses(ThreadPoolExecutor):
    """Each thread waits for one process, so Windows' limit on the handles of one wait does not apply."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.crew = Crew(count)

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return super().submit(self.crew.run, partial(function, *args, **kwargs))


def check_worker_count(count: int | None) -> None:
    if count is not None and not 1 <= count <= MOST_WORKERS:
        raise InputError(f"The number of workers is from 1 to {MOST_WORKERS}, not {count}.")


@contextmanager
def open_workers(count: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """`count` processes, by default one a core, or the Dask cluster at the address `scheduler`."""
    check_worker_count(count)
    if scheduler:
        with cluster_at(scheduler) as (executor, threads):
            yield Workers(executor, threads)
        return
    count = count or core_count()
    if count == 1:
        yield ONE_WORKER
        return
    with _InProcesses(count) as pool, closing(pool.crew):
        yield Workers(pool, count)
