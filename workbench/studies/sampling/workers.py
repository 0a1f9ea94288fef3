"""Where batches run: in this process, in a pool of processes, or on a Dask cluster."""

import multiprocessing
import multiprocessing.connection
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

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


def process_pool(count: int, niceness: int = 0) -> Executor:
    """Spawned, since forking a server that has threads is unsafe. Each worker ends with its parent."""
    from loky import ProcessPoolExecutor

    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(count, context=context, initializer=_start_worker, initargs=(niceness,))


def _start_worker(niceness: int) -> None:
    # Ctrl-C reaches the whole process group, and the parent decides what stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The workers already fill the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        multiprocessing.connection.wait([parent.sentinel])
        os._exit(0)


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
    with process_pool(count) as pool:
        yield Workers(pool, count)
