"""Worker processes, in which a designer's code runs, since only a process can be stopped whatever it does.

They are plain subprocesses: one can end without harm to the others, a script's `__main__` is not run again
in them, and a Dask worker may start them.
"""

import atexit
import faulthandler
import gc
import io
import marshal
import os
import pickle
import queue
import re
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, BinaryIO, TypeVar

import cloudpickle
import psutil

from workbench.engine.errors import WorkbenchError, place_of

T = TypeVar("T")

# Ctrl-C reaches the whole process group, and the parent decides what stops.
_START = f"import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); import {__name__} as m; m.main()"
# Workers yield the cores to the pages, so that clocks and clicks stay prompt.
_NICENESS = 3
_TICK_SECONDS = 0.1
_GRACE_SECONDS = 2

skipped: dict[str, str] = {}
"""By its limit's key, why something was stopped. It is not waited for a second time."""


class WorkerLost(WorkbenchError, BrokenExecutor):
    """It was killed from outside, or crashed."""


class _InTheWorker(Exception):
    """The traceback of an error that was raised there."""


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        """cloudpickle's own way with code drops its file's name, by which a fault's line is found."""
        if isinstance(obj, CodeType):
            return marshal.loads, (marshal.dumps(obj),)
        return super().reducer_override(obj)


def pickled(thing: object) -> bytes:
    """With any functions and classes that a worker could not import, such as those of a notebook cell."""
    _Pickler(file := io.BytesIO()).dump(thing)
    return file.getvalue()


@dataclass(eq=False)
class Limit:
    """How long the code in `file` may take."""

    seconds: float
    file: str
    error: type[WorkbenchError]
    words: Callable[[], tuple[str, str]]
    """What the message says before and after the line and the cause."""
    is_per_call: bool = False
    """If so, the time is for each call into the file, and not for the whole block."""
    key: str = ""
    """With one, the work is done again after a stop, and then finds the key in `skipped`."""
    since: float = 0
    call: FrameType | None = None


class Worker:
    """One process, for one piece of work at a time. It ends with its parent."""

    def __init__(self) -> None:
        handle, self._notes = tempfile.mkstemp(prefix="workbench-worker-")
        os.close(handle)
        # The workers already fill the cores.
        settings = {"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-P", "-c", _START, self._notes]
        self._process: Any = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=settings
        )
        self.is_alive = True

    def run(self, work: Callable[[], T]) -> T:
        """`work` and its result are pickled. If it passes a limit, this raises that limit's error."""
        asked = pickle.dumps((sys.path, Path.cwd(), dict(skipped), pickled(work)))
        try:
            self._process.stdin.write(asked)
            self._process.stdin.flush()
            answer, trace = pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise self._last_words() from None
        except BaseException:
            self.kill()
            raise
        if trace:
            raise pickle.loads(answer) from _InTheWorker(trace)
        return pickle.loads(answer)

    def kill(self) -> None:
        self.is_alive = False
        if self._process.poll() is None:
            _kill_children(self._process.pid)
        self._process.kill()
        self._process.wait()
        for end in (self._process.stdin.close, self._process.stdout.close, Path(self._notes).unlink):
            with suppress(OSError):
                end()

    def _last_words(self) -> WorkbenchError:
        try:
            with Path(self._notes).open("rb") as notes:
                (seconds, file, error, (before, after), key), stacks = pickle.load(notes), notes.read()
        except (EOFError, OSError, pickle.UnpicklingError):
            stacks = b""
        self.kill()
        if b"(most recent call first)" not in stacks:
            return WorkerLost("A worker crashed or was killed, perhaps for lack of memory.")
        line = re.search(b'"%b", line ([0-9]+)' % re.escape(file.encode("ascii", "backslashreplace")), stacks)
        cause = (
            f"{place_of(file, line and int(line[1]))}It did not return within {seconds:g} s, and was stopped."
        )
        stop = error(f"{before} {cause} {after}".strip())
        if key:
            skipped[key] = str(stop)
            return _Skipped()
        return stop


def _kill_children(pid: int) -> None:
    """Such as a page's own workers, or a program that a metric waits for."""
    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()


class _Skipped(WorkbenchError):
    """The work can be done again, without the part that was stopped."""


class Crew:
    """As many workers as are asked for at once. Each is kept for later work."""

    def __init__(self, most_idle: int) -> None:
        self._most_idle = most_idle
        self._all: set[Worker] = set()
        self._idle: list[Worker] = []
        self._lock, self._is_closed = threading.Lock(), False

    def run(self, work: Callable[[], T]) -> T:
        while True:
            try:
                with self._worker() as worker:
                    return worker.run(work)
            except _Skipped:
                continue
            except WorkerLost:
                if not self._is_closed:
                    raise

    @contextmanager
    def _worker(self) -> Iterator[Worker]:
        with self._lock:
            if self._is_closed:
                raise WorkbenchError("The workbench is shutting down.")
            self._all.add(worker := self._idle.pop() if self._idle else Worker())
        try:
            yield worker
        finally:
            with self._lock:
                if worker.is_alive and len(self._idle) < self._most_idle:
                    self._idle.append(worker)
                else:
                    self._all.discard(worker)
                    worker.kill()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            while self._all:
                self._all.pop().kill()


crew = Crew(most_idle=2)
atexit.register(crew.close)
_clock: "_Clock | None" = None
_is_apart = False


def apart(work: Callable[[], T]) -> T:
    """Does it in a worker, unless this is one. It gets copies, so only its result comes back."""
    if _is_apart:
        return work()
    with suppress(WorkerLost):  # It may have been killed while it was idle.
        return crew.run(work)
    return crew.run(work)


def collect_garbage_seldom() -> None:
    """For a process of our own. At Python's pace, a sixth of the time to start goes on looking for cycles."""
    gc.set_threshold(10_000)


def is_apart() -> bool:
    return _is_apart


def use_workers_too() -> None:
    """For a worker that should outlive a stopped metric."""
    global _is_apart
    _is_apart = False


@contextmanager
def limited(limit: Limit) -> Iterator[None]:
    """In a worker, passing the limit ends the process. Elsewhere there is no limit."""
    if _clock is None:
        yield
        return
    _clock.enter(limit)
    try:
        yield
    finally:
        _clock.leave()


class _Clock:
    """Ends this process, and leaves the limit and the stack in `notes` for the parent.

    A call into C may keep the clock's thread from running. So the limit is noted beforehand, and
    faulthandler's timer, which needs no interpreter, goes off unless the clock keeps putting it back.
    """

    def __init__(self, notes: BinaryIO) -> None:
        self._notes, self._lock = notes, threading.Lock()
        self._limits: list[Limit] = []
        self._timer_seconds = 0.0
        threading.Thread(target=self._tick, daemon=True).start()

    def enter(self, limit: Limit) -> None:
        with self._lock:
            limit.since = time.monotonic()
            self._limits.append(limit)
            self._note(limit)

    def leave(self) -> None:
        with self._lock:
            left = self._limits.pop()
            if self._limits and not (left.is_per_call and self._limits[-1].is_per_call):
                self._note(self._limits[-1])

    def _note(self, limit: Limit) -> None:
        self._notes.seek(0)
        self._notes.write(pickle.dumps((limit.seconds, limit.file, limit.error, limit.words(), limit.key)))
        if limit.seconds != self._timer_seconds:
            self._timer_seconds = limit.seconds
            faulthandler.dump_traceback_later(limit.seconds + _GRACE_SECONDS, file=self._notes, exit=True)

    def _tick(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            with self._lock:
                faulthandler.cancel_dump_traceback_later()
                self._timer_seconds = 0
                if passed := self._passed():
                    self._note(passed)
                    faulthandler.dump_traceback(self._notes)
                    _kill_children(os.getpid())
                    os._exit(1)
                if self._limits:
                    self._note(self._limits[-1])

    def _passed(self) -> Limit | None:
        now, innermost = time.monotonic(), sys._current_frames()[threading.main_thread().ident or 0]
        frames = [frame for frame, _ in traceback.walk_stack(innermost)]
        for limit in reversed(self._limits):
            if not limit.is_per_call:
                return limit if now - limit.since > limit.seconds else None
            call = next((each for each in reversed(frames) if each.f_code.co_filename == limit.file), None)
            if call is None or call is not limit.call:
                limit.call, limit.since = call, now
            elif now - limit.since > limit.seconds:
                return limit
        return None


def main() -> None:
    """A worker's whole life."""
    global _clock, _is_apart
    collect_garbage_seldom()
    # The pipes move aside, so that what a designer's code prints is shown, and lands in nobody's JSON.
    asked, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout, notes = sys.stderr, Path(sys.argv.pop())
    if hasattr(os, "nice"):
        os.nice(max(_NICENESS - os.nice(0), 0))
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
    with suppress(OSError):  # The parent has gone.
        _clock, _is_apart = _Clock(notes.open("wb", buffering=0)), True
        threading.Thread(target=_listen, args=(asked, jobs, notes), daemon=True).start()
        while True:
            pickle.dump(_answer(*jobs.get()), answers)
            answers.flush()
    os._exit(0)


def _listen(asked: BinaryIO, jobs: queue.SimpleQueue[Any], notes: Path) -> None:
    try:
        while True:
            jobs.put(pickle.load(asked))
    finally:
        with suppress(OSError):
            notes.unlink()
        _kill_children(os.getpid())
        os._exit(0)


def _answer(path: list[str], folder: Path, stops: dict[str, str], work: bytes) -> tuple[bytes, str]:
    try:
        sys.path[:] = path
        os.chdir(folder)
        skipped.update(stops)
        return pickled(pickle.loads(work)()), ""
    except Exception as error:
        return pickled(error), traceback.format_exc()
