"""Work on a Dask cluster, which may have no workers, or go away."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from typing import Any

from workbench.engine.errors import InputError, WorkbenchError

_CONNECT_SECONDS = 10
_LOOK_SECONDS = 1.0
# Some clusters start their workers only once there is work.
_SECONDS_WITH_NO_WORKER = 60

log = logging.getLogger(__name__)


class ClusterLost(WorkbenchError):
    """The work was cut short, through no fault of the input."""


@contextmanager
def cluster_at(address: str) -> Iterator[tuple[Executor, int]]:
    """Its executor, and how many tasks it runs at once."""
    try:
        from distributed import Client, KilledWorker
        from distributed.utils import silence_logging_cmgr
    except ImportError:
        raise InputError('A scheduler needs the Dask extra: pip install ".[dask]" in the checkout.') from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from None
    # Dask would log a traceback or two beside the one sentence that says what happened.
    with silence_logging_cmgr(logging.CRITICAL), client:
        executor = _WatchedExecutor(client, address)
        try:
            yield executor, max(sum(client.nthreads().values()), 1)
        except KilledWorker:
            raise ClusterLost(
                f"The workers at {address} keep stopping, perhaps for lack of memory."
            ) from None
        except Exception as error:  # Dask has several ways to say each of these.
            if executor.is_over.is_set():
                raise ClusterLost(f"No worker joined the Dask scheduler at {address}.") from None
            if client.status != "running" or isinstance(error, CancelledError):
                raise ClusterLost(f"The Dask scheduler at {address} was lost before the end.") from None
            raise
        finally:
            executor.is_over.set()


class _WatchedExecutor(Executor):
    """Dask's own would wait for a worker for ever, and say nothing."""

    def __init__(self, client: Any, address: str) -> None:
        self._executor, self._submitting = client.get_executor(pure=False), threading.Lock()
        self.is_over = threading.Event()
        threading.Thread(target=self._watch, args=(client, address), daemon=True).start()

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        with self._submitting:
            return self._executor.submit(function, *args, **kwargs)

    def _watch(self, client: Any, address: str) -> None:
        deadline = None
        with suppress(Exception):  # Whoever waits for a result hears of a lost scheduler.
            while not self.is_over.is_set():
                if client.nthreads():
                    deadline = None
                elif deadline is None:
                    deadline = time.monotonic() + _SECONDS_WITH_NO_WORKER
                    log.warning(
                        f"The Dask scheduler has no workers. Waiting {_SECONDS_WITH_NO_WORKER} s for one. "
                        f"To start one, run: dask worker {address}"
                    )
                elif time.monotonic() > deadline:
                    self.is_over.set()
                    with self._submitting:
                        self._executor.shutdown(wait=False)
                self.is_over.wait(_LOOK_SECONDS)
