"""The metrics and bots that a designer defines: which are in force, calling them, and sending them off."""

import pickle
import secrets
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import lru_cache
from types import ModuleType
from typing import Any, Literal

from workbench.engine.apart import Limit, limited, pickled, skipped
from workbench.engine.errors import WorkbenchError, failure_text, quoted

MODULE = "design_extras"
"""The name under which extras.py runs. A dataclass looks its module up, even on a worker."""
sys.modules.setdefault(MODULE, ModuleType(MODULE))

SECONDS_TO_LOAD = 30
_SKIPPED = "It is skipped until it is defined again."


class ExtraFailed(WorkbenchError):
    """A designer's own code raised, gave a wrong kind of answer, or did not return."""


@dataclass(frozen=True, eq=False)
class Extra:
    """`function` takes a `Run` if this is a metric, and a game, a view and a random stream if a bot."""

    kind: Literal["metric", "bot"]
    game: str
    name: str
    label: str
    function: Callable[..., Any] | bytes
    """On its way to a worker it is pickled apart, so that its imports run only there."""
    file: str
    seconds: float
    rate: bool | Callable[["Extra"], bool] = False
    """Whether it shows as a percentage, or what finds that out."""
    is_shortcut: bool = False
    """Whether the Shortcuts study tries this bot."""
    key: str = field(default_factory=secrets.token_hex)

    @property
    def column(self) -> str:
        return self.name if self.kind == "metric" else f"{self.name}_win"

    def is_rate(self) -> bool:
        return self.rate(self) if callable(self.rate) else self.rate

    def call(self, place: str, *arguments: Any) -> Any:
        """`place` names the puzzle."""
        if self.key in skipped:
            raise ExtraFailed(skipped[self.key])
        failed = f"The {self.kind} {quoted(self.name)} failed on {place}."
        limit = Limit(self.seconds, self.file, ExtraFailed, lambda: (failed, _SKIPPED), key=self.key)
        try:
            function = self.function
            if isinstance(function, bytes):
                function = _unpickled(function, self.name, self.file, self.key)
            with limited(limit):
                return function(*arguments)
        except (Exception, SystemExit) as error:
            raise ExtraFailed(f"{failed} {failure_text(error, self.file)}") from error

    def sealed(self) -> "Extra":
        if isinstance(self.function, bytes):
            return self
        try:
            return replace(self, function=pickled(self.function))
        except Exception as error:
            return replace(self, function=pickle.dumps(str(error)))


@lru_cache(maxsize=256)
def _unpickled(function: bytes, name: str, file: str, key: str) -> Callable[..., Any]:
    words = f"{quoted(name)} failed on loading.", _SKIPPED
    with limited(Limit(SECONDS_TO_LOAD, file, ExtraFailed, lambda: words, key=key)):
        found = pickle.loads(function)
    if isinstance(found, str):
        raise WorkbenchError(f"It uses something that cannot be sent to a worker: {found}.")
    return found


class Extras(tuple[Extra, ...]):
    def __reduce__(self) -> tuple[Any, ...]:
        # No worker shows a figure, so none need find out which are rates.
        return Extras, ([replace(each.sealed(), rate=False) for each in self],)


_defined: dict[tuple[str, str], Extra] = {}
_in_force: ContextVar[Extras | None] = ContextVar("extras", default=None)


def define(extra: Extra) -> None:
    _defined[extra.game, extra.column] = extra


def forget(doomed: Callable[[Extra], bool] = lambda _: True) -> list[Extra]:
    return [_defined.pop(key) for key, extra in list(_defined.items()) if doomed(extra)]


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
