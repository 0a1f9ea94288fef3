"""Calls a designer's own code with a time limit, and says where it went wrong."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from pathlib import Path
from typing import TypeVar

from workbench.engine.errors import WorkbenchError

T = TypeVar("T")


class Stopped(WorkbenchError):
    def __init__(self, seconds: float, stack: traceback.StackSummary) -> None:
        super().__init__(f"It did not return within {seconds:g} s, and was stopped.")
        self.stack = stack


def within(seconds: float, work: Callable[[], T], file: str = "") -> T:
    """On a thread of its own, since a signal reaches neither a page's threads nor Dask's.

    With a `file`, the limit is for each call of the code in it, and not for the whole work.
    """
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    thread = threading.Thread(target=copy_context().run, args=(run,), daemon=True)
    thread.start()
    try:
        before: list[object] = []
        thread.join(seconds)
        while not result.done() and (frame := sys._current_frames().get(thread.ident or 0)):
            calls = [each for each, _ in traceback.walk_stack(frame) if each.f_code.co_filename == file]
            if not file or (calls and calls[-1] in before):
                raise Stopped(seconds, traceback.extract_stack(frame))
            before = [*calls]
            thread.join(seconds)
        return result.result()
    finally:
        if not result.done():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
            )


def failure_text(error: BaseException, file: str) -> str:
    """The cause, after the deepest line of `file` that was running."""
    stack = error.stack if isinstance(error, Stopped) else traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in stack if frame.filename == file]
    cause = str(error) if isinstance(error, WorkbenchError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename == file:
        lines, cause = [error.lineno], f"{type(error).__name__}: {error.msg}"
    place = place_of(file, lines[-1] if lines else None)
    return f"{place}{cause.rstrip('.')}." if cause[-1:] != "?" else place + cause


def place_of(file: str, line: int | None) -> str:
    is_cell = file.startswith("<") or Path(file).stem.isdecimal()
    return f"{'In its cell' if is_cell else Path(file).name}, line {line}: " if line else ""
