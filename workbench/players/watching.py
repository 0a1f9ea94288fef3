"""Calls one of a game's methods, and objects if it changes anything or takes chance from outside `rng`."""

import random
import sys
from collections import Counter, defaultdict, deque
from contextlib import suppress
from copy import copy
from functools import cached_property
from types import FrameType
from typing import Any

from workbench.engine.faults import WrongAnswer
from workbench.engine.game import AnyGame
from workbench.engine.registry import file_of

OUTSIDE_CHANCE = "takes chance from outside `rng`, so a game cannot be replayed. Draw only from `rng`"

_SOURCES = ("random.", "secrets.", "uuid.", "time.", "datetime.now", "datetime.utcnow", "date.today")
# Of anything longer, such as a list of words, only the length is watched.
_MOST_COPIED = 1000
_CHANGEABLE = frozenset({list, dict, set, deque, Counter, defaultdict})


def watched(game: AnyGame, method: str, *given: Any) -> Any:
    """Only for a thread of its own, whose profiling and tracing it takes over."""
    file, before = file_of(type(game)), _surroundings(game, given[0])

    def on_call(frame: FrameType, event: str, called: Any) -> None:
        caller = frame.f_back if event == "call" else frame
        if event in ("call", "c_call") and caller and caller.f_code.co_filename == file:
            name = f"{frame.f_globals.get('__name__')}." if called is None else _name_of(called)
            if name.startswith(_SOURCES):
                raise WrongAnswer(method, OUTSIDE_CHANCE, caller.f_lineno)

    sys.setprofile(on_call)
    try:
        answer = getattr(game, method)(*given)
    finally:
        sys.setprofile(None)
    if (after := _surroundings(game, given[0])) != before:
        # As lists, since they take a thing to equal itself, which an array does not.
        changed = next(name for name in before | after if [before.get(name, ...)] != [after.get(name, ...)])
        what = f"`{''.join(changed)}`" if any(changed) else "the state"
        words = f"changes {what} in place. Keep all that changes in the state, and return a new one"
        raise WrongAnswer(method, words, _line_that_changes(game, method, given))
    return answer


def _name_of(builtin: Any) -> str:
    if builtin is random.random or builtin is random.getrandbits:
        return "random."
    return f"{builtin.__module__}." if builtin.__module__ else builtin.__qualname__


def _surroundings(game: AnyGame, state: Any) -> dict[tuple[str, str], Any]:
    """All that a method must leave as it is, by owner and name."""
    kind, kept = type(game), {("", ""): repr(state)}
    for owner, values in ("", getattr(game.play, "__globals__", {})), ("self.", vars(kind) | vars(game)):
        for name, value in values.items():
            if type(value) in _CHANGEABLE:
                value = copy(value) if len(value) <= _MOST_COPIED else len(value)
            if name[:2] != "__" and not (owner and type(getattr(kind, name, None)) is cached_property):
                kept[owner, name] = value
    return kept


def _line_that_changes(game: AnyGame, method: str, given: tuple[Any, ...]) -> int:
    """Calls it again, a line at a time. That finds nothing if the change is made only once."""
    file, before, lines = file_of(type(game)), _surroundings(game, given[0]), [0]

    def on_line(frame: FrameType, *_: Any) -> Any:
        if frame.f_code.co_filename != file:
            return None
        if _surroundings(game, given[0]) == before:
            lines.append(frame.f_lineno)
        return on_line

    sys.settrace(on_line)
    with suppress(Exception):
        getattr(game, method)(*given)
    sys.settrace(None)
    return lines[-1] if _surroundings(game, given[0]) != before else 0
