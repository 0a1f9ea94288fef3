"""In a server, each method of a designer's game is a stand-in, which has a worker run the real one.

Methods are pure, so answers are kept. Code in an answer gets a stand-in of its own.
"""

import hashlib
import inspect
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from contextvars import copy_context
from copy import copy
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache, lru_cache, partial
from types import FunctionType
from typing import Any

from workbench.engine.apart import Limit, is_apart, limited, pickled
from workbench.engine.errors import GameFault, WorkbenchError, failure_text
from workbench.engine.faults import in_a_worker
from workbench.engine.game import AnyGame, GameType
from workbench.engine.questions import Question, questions_of
from workbench.engine.registry import file_of
from workbench.engine.user_code import extras_of

# Only workers call those that take dice, and a screen is made of the server's own widgets.
_LEFT_ALONE = ("deal", "play", "imagine", "any_move", "screen")
# A worker has seen these return, on every state that a page shows.
_TRIED_OUT = ("legal", "result", "standing")
_PARTS = ("publisher", "fitting", "adversary")
_ASKED_AHEAD = ("pages", "deal_options", "bots", "metrics", "shortcut_metrics", "charts", *_PARTS)
# The event loop gives a game enough time for a worker to start, but that only for a share of its own.
_PROMPT_SECONDS, _MOST_SECONDS, _SHARE = 0.2, 2, 0.05
# Its limit also has to cover importing Panel.
_LONGER_FOR_PAGES = 3
# A fault may come of a lost worker or a busy machine, so it stands only for this many times what it took.
_FAULT_STANDS = 3

_lock, _this_thread = threading.Lock(), threading.local()
_rested_at: dict[type, float] = {}
"""From when the event loop will give each game its most again."""


def keep_this_thread_prompt() -> None:
    """For the event loop. It is refused a late answer, which goes on being worked out."""
    _this_thread.is_prompt = True


@cache
def put_stand_ins(kind: GameType) -> None:
    game = kind(kind.settings_type())
    _replace_methods(game, kind)
    for name, question in inspect.getmembers_static(kind, lambda it: isinstance(it, Question)):
        setattr(kind, name, _guarded(game, name, question))
    questions_of.cache_clear()


def has_stand_in(kind: type, name: str) -> bool:
    return isinstance(vars(kind).get(name), _StandIn)


def ask_ahead(game: AnyGame) -> None:
    """What a page would otherwise wait for on the event loop."""
    asks = [getattr(game, name) for name in _ASKED_AHEAD if has_stand_in(type(game), name)]
    for ask in (*asks, partial(state_type_of, type(game))):
        with suppress(WorkbenchError):  # Whoever asks next is told.
            ask()


@cache
def state_type_of(kind: GameType) -> Any:
    game = kind(kind.settings_type())
    deal = partial(game.puzzle, game.deal_for("1"))
    return type(_asked(game, "deal", deal) if has_stand_in(kind, "result") else deal())


@dataclass
class _StandIn:
    game: AnyGame
    name: str
    method: Any

    def __get__(self, owner: object, kind: type) -> Any:
        asked_of = kind if isinstance(self.method, classmethod | staticmethod) else owner
        if is_apart() or asked_of is None:
            return self.method.__get__(owner, kind)
        return partial(_asked, self.game, self.name, _call, asked_of, self.name)


def _call(owner: object, name: str, /, *given: Any, **named: Any) -> Any:
    return getattr(owner, name)(*given, **named)


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith("workbench.")


def _replace_methods(game: AnyGame, kind: type) -> None:
    usual = {name: it for base in filter(_is_ours, kind.__mro__[::-1]) for name, it in vars(base).items()}
    for name, ours in usual.items():
        own, is_hook = inspect.getattr_static(kind, name), isinstance(ours, classmethod | FunctionType)
        if is_hook and own is not ours and name not in _LEFT_ALONE and not has_stand_in(kind, name):
            setattr(kind, name, _StandIn(game, name, own))


def _guarded(game: AnyGame, name: str, answer: Any) -> Any:
    if name in _PARTS:
        _replace_methods(game, type(answer))
    elif type(answer) in (list, tuple):
        return type(answer)(_guarded(game, name, each) for each in answer)
    elif _is_ours(type(answer)) and is_dataclass(type(answer)):  # Such as a chart.
        values = ((it.name, getattr(answer, it.name), it.default) for it in fields(answer))
        code = {
            key: partial(_asked, game, key, value)
            for key, value, default in values
            if callable(value) and value is not default and key not in _LEFT_ALONE
        }
        return replace(answer, **code) if code else answer
    return answer


@dataclass
class _Kept:
    answer: Future[Any] = field(default_factory=Future)
    fault: WorkbenchError | None = None
    """That of the last try. It is given while the next is slow, so that nobody waits twice for a hang."""
    due: float = -math.inf
    """When it may be tried again."""


@lru_cache(maxsize=4096)
def _kept(*_: object) -> _Kept:
    return _Kept()


def _asked(game: AnyGame, name: str, function: Callable[..., Any], /, *given: Any, **named: Any) -> Any:
    """`game` brings the file to the worker."""
    call = partial(function, *given, **named)
    if is_apart():
        return call()
    digest = hashlib.sha256(pickled(call)).digest()
    with _lock:
        # A file that is changed back makes new classes, which the answers of its first run do not fit.
        kept = _kept(type(game), extras_of(game.name), digest)
        if is_new := time.monotonic() >= kept.due:
            kept.answer, kept.due = Future(), math.inf
            work = partial(copy_context().run, _work_out, game, name, call, kept)
            threading.Thread(target=work, daemon=True).start()
        answer, fault = kept.answer, kept.fault
    if fault or (getattr(_this_thread, "is_prompt", False) and name not in _TRIED_OUT):
        _wait_awhile(type(game), answer, _MOST_SECONDS if is_new else 0)
        if not answer.done():
            raise copy(
                fault or GameFault(f"{game.title} is still working on `{name}`. Try again in a moment.")
            )
    if error := answer.exception():
        raise copy(error)  # The kept one would keep every page that it passed through.
    return answer.result()


def _wait_awhile(kind: type, answer: Future[Any], seconds: float) -> None:
    started = time.monotonic()
    rested_at = max(_rested_at.get(kind, 0), started)
    wait([answer], max(seconds - (rested_at - started) * _SHARE, _PROMPT_SECONDS))
    _rested_at[kind] = rested_at + (time.monotonic() - started) / _SHARE


def _work_out(game: AnyGame, name: str, call: Callable[[], Any], kept: _Kept) -> None:
    started, answer = time.monotonic(), kept.answer
    try:
        found = in_a_worker(game, partial(_limited, game, name, call))
        if name == "pages":  # Widgets cannot be pickled, so it runs here too, once it is known to end.
            found = vars(type(game))[name].method.__get__(None, type(game))()
        kept.fault = None
        answer.set_result(_guarded(game, name, found))
    except Exception as error:
        kept.fault = copy(_fault(game, error))  # Its traceback would keep all that the call was given.
        answer.set_exception(kept.fault)
        kept.due = time.monotonic() + (time.monotonic() - started) * _FAULT_STANDS


def _limited(game: AnyGame, name: str, call: Callable[[], Any]) -> Any:
    seconds = game.seconds_a_call * (_LONGER_FOR_PAGES if name == "pages" else 1)
    try:
        with limited(
            Limit(seconds, file_of(type(game)), GameFault, lambda: (f"{game.title} is broken.", ""))
        ):
            found = call()
            return None if name == "pages" else list(found) if isinstance(found, Iterator) else found
    except (Exception, SystemExit) as error:
        raise _fault(game, error) from None


def _fault(game: AnyGame, error: BaseException) -> WorkbenchError:
    words = f"{game.title} is broken. {failure_text(error, file_of(type(game)))}"
    return error if isinstance(error, WorkbenchError) else GameFault(words)
