"""A designer's own code: calling it safely, the metrics and bots that it defines, and sending them off."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, redirect_stdout
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, TypeVar

from workbench.engine.errors import WorkbenchError

MODULE = "design_extras"
"""The name under which extras.py runs. A dataclass looks its module up, even on a worker."""
sys.modules.setdefault(MODULE, ModuleType(MODULE))

_lock = threading.Lock()
_redirection = ExitStack()
_callers: list[None] = []

T = TypeVar("T")


class ExtraFailed(WorkbenchError):
    """A designer's own code raised, gave a wrong kind of answer, or did not return."""


@dataclass(frozen=True, eq=False)
class Extra:
    """`function` takes a `Run` if this is a metric, and a game, a view and a random stream if a bot."""

    kind: Literal["metric", "bot"]
    game: str
    name: str
    label: str
    function: Callable[..., Any]
    file: str
    seconds: float
    is_rate: Callable[[], bool] = bool
    is_shortcut: bool = False
    """Whether the Shortcuts study tries this bot."""
    stops: list[str] = field(default_factory=list)
    """Why it was stopped. It is not waited for a second time."""

    @property
    def column(self) -> str:
        return self.name if self.kind == "metric" else f"{self.name}_win"

    def call(self, *arguments: Any) -> Any:
        if self.stops:
            raise ExtraFailed(self.stops[0])
        try:
            with printing_aside():
                return within(self.seconds, partial(self.function, *arguments))
        except Stopped as stop:
            self.stops.append(f"{failure_text(stop, self.file)} It is skipped until it is defined again.")
            raise ExtraFailed(self.stops[0]) from None
        except (Exception, SystemExit) as error:
            raise ExtraFailed(failure_text(error, self.file)) from error


class Extras(tuple[Extra, ...]):
    """Pickled with cloudpickle, which carries functions that were defined in a notebook cell."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (tuple(map(_packed, self)),)


_defined: dict[tuple[str, str], Extra] = {}
_in_force: ContextVar[Extras | None] = ContextVar("extras", default=None)


def define(extra: Extra) -> None:
    _defined[extra.game, extra.column] = extra


def forget(doomed: Callable[[Extra], bool] = lambda _: True) -> None:
    for key in [key for key, extra in _defined.items() if doomed(extra)]:
        del _defined[key]


def extras_of(game: str) -> Extras:
    """Equal to an earlier result only if nothing has been defined again since."""
    chosen = _in_force.get()
    return Extras(
        each for each in (list(_defined.values()) if chosen is None else chosen) if each.game == game
    )


@contextmanager
def using(extras: Iterable[Extra]) -> Iterator[None]:
    """Puts these in the place of the defined ones, on this thread."""
    token = _in_force.set(Extras(extras))
    try:
        yield
    finally:
        _in_force.reset(token)


def _packed(extra: Extra) -> tuple[Any, ...]:
    import cloudpickle

    try:
        function = cloudpickle.dumps(extra.function)
    except Exception as error:
        function = cloudpickle.dumps(partial(_unsendable, str(error)))
    about = extra.file, extra.seconds, bool, extra.is_shortcut
    return extra.kind, extra.game, extra.name, extra.label, function, *about


def _unpacked(packed: tuple[tuple[Any, ...], ...]) -> Extras:
    return Extras(map(_unpacked_one, packed))


@lru_cache(maxsize=256)
def _unpacked_one(packed: tuple[Any, ...]) -> Extra:
    import cloudpickle

    extra = Extra(*packed)
    try:
        with printing_aside():
            return replace(extra, function=cloudpickle.loads(packed[4]))
    except Exception as error:
        return replace(extra, function=partial(_unsendable, str(error)))


def _unsendable(reason: str, *_: object) -> None:
    raise WorkbenchError(f"It uses something that cannot be sent to a worker: {reason}.")


@contextmanager
def printing_aside() -> Iterator[None]:
    """Threads share one redirection, since with one each they could restore each other's."""
    with _lock:
        if not _callers:
            _redirection.enter_context(redirect_stdout(sys.stderr))
        _callers.append(None)
    try:
        yield
    finally:
        with _lock:
            _callers.pop()
            if not _callers:
                _redirection.close()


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
