"""A designer's own metrics and bots: which are defined, where they print, and how they reach a worker."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from types import ModuleType
from typing import Any, Literal

from workbench.engine.errors import WorkbenchError
from workbench.engine.time_limit import Stopped, failure_text, within

MODULE = "design_extras"
"""The name under which extras.py runs. A dataclass looks its module up, even on a worker."""
sys.modules.setdefault(MODULE, ModuleType(MODULE))

_lock = threading.Lock()
_redirection = ExitStack()
_callers: list[None] = []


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
    return extra.kind, extra.game, extra.name, extra.label, function, extra.file, extra.seconds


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
