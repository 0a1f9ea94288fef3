"""Saying where a game's own code went wrong, and how to get there again."""

import inspect
import reprlib
import traceback
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from workbench.engine.apart import Limit, apart, is_apart, limited
from workbench.engine.deals import Deal
from workbench.engine.errors import GameFault, WorkbenchError, failure_text, place_of
from workbench.engine.registry import file_of
from workbench.engine.streams import Stream
from workbench.engine.user_code import Extras, extras_of, using

if TYPE_CHECKING:
    from workbench.engine.game import AnyGame

T = TypeVar("T")

_MOST_MOVES_NAMED = 40
_LOOKING_AHEAD = ("beliefs", "bots", "exact", "planner")
_RNG_HAS = "randint, choice, choices, sample, shuffle and random"


class WrongAnswer(Exception):
    """A method returned, but did what it may not. With no `line`, the method's first is named."""

    def __init__(self, method: str, words: str, line: int = 0) -> None:
        super().__init__(method, words, line)


def checked_moves(moves: Any) -> list[str]:
    """What `legal` gave in a game that goes on."""
    if not isinstance(moves, list | tuple):
        raise WrongAnswer("legal", f"must give a list of moves, not this {type(moves).__name__}")
    if not moves:
        raise WrongAnswer("legal", "gives no move, but `result` says that the game goes on")
    for move in moves:
        if not isinstance(move, str) or ";" in move or move.strip().splitlines() != [move]:
            rule = "A move is one line of text, with no semicolon and no space at either end"
            raise WrongAnswer("legal", f"gives the move {reprlib.repr(move)}. {rule}")
    return list(moves)


def checked_state(method: str, state: Any) -> Any:
    if state is None:
        raise WrongAnswer(method, "must return a state, and gave None")
    return state


def checked_ending(ending: Any) -> Any:
    if ending is not None and not hasattr(ending, "figures"):
        raise WrongAnswer("result", f"must give None, wb.won() or wb.lost(), not {reprlib.repr(ending)}")
    if ending and not isinstance(ending.score, int | float | None):
        raise WrongAnswer("result", f"gives the score {reprlib.repr(ending.score)}, which is not a number")
    return ending


def try_out(game: "AnyGame", state: Any) -> None:
    """Pages ask these of a state at once. A worker sees that they return, and a server keeps the answers."""
    if game.settings.follows_defaults:
        with suppress(Exception):  # Whoever asks is told.
            game.standing(state)
            if game.result(state) is None:
                game.legal(state)


def endless(game: "AnyGame") -> WrongAnswer:
    advice = "Give the game a limit, or raise its `most_moves`"
    return WrongAnswer("result", f"has not ended the game after {game.most_moves:,} moves. {advice}")


class Blame(AbstractContextManager["Blame"]):
    """Turns an exception in a game's code into a `GameFault` that says how to get there."""

    __slots__ = ("_deal", "_game", "_moves")

    def __init__(self, game: "AnyGame", deal: Deal, *moves: Sequence[str]) -> None:
        self._game, self._deal, self._moves = game, deal, moves

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, Exception | SystemExit) and not isinstance(error, WorkbenchError):
            frames = traceback.walk_tb(error.__traceback__)
            modules = {frame.f_globals.get("__name__") for frame, _ in frames}
            is_ahead = any(f"workbench.players.{name}" in modules for name in _LOOKING_AHEAD)
            raise self.fault(error, is_ahead) from error

    def apart(self, work: Callable[[], T], is_ahead: bool = False) -> T:
        """For a designer's own game, in a worker and against the clock. `work` then gets copies."""

        def blamed() -> T:
            with self, self.timed(is_ahead):
                return work()

        with self:  # Here too, for a state that cannot be pickled.
            return in_a_worker(self._game, blamed) if self._game.settings.follows_defaults else blamed()

    def timed(self, is_ahead: bool = False) -> AbstractContextManager[None]:
        """In a worker, stops a call into a designer's own game that does not return."""
        if not self._game.settings.follows_defaults:
            return nullcontext()
        seconds, file = self._game.seconds_a_call, file_of(type(self._game))
        return limited(Limit(seconds, file, GameFault, partial(self._words, is_ahead), is_per_call=True))

    def fault(self, error: BaseException, is_ahead: bool = False) -> GameFault:
        broken, where = self._words(is_ahead)
        return GameFault(f"{broken} {self._cause(error)} {where}")

    def _words(self, is_ahead: bool) -> tuple[str, str]:
        moves = [move for some in self._moves for move in some]
        more = f"; … ({len(moves):,} in all)" * (len(moves) > _MOST_MOVES_NAMED)
        way = f"after the moves: {'; '.join(map(str, moves[:_MOST_MOVES_NAMED]))}{more}"
        where = f"{name_of(self._game, self._deal)}, {way if moves else 'before any move'}"
        met = "A bot met that when it looked ahead" if is_ahead else "That is"
        return f"{self._game.title} is broken.", f"{met} in {where}."

    def _cause(self, error: BaseException) -> str:
        file = file_of(type(self._game))
        if isinstance(error, WrongAnswer):
            method, words, line = error.args
            code = inspect.unwrap(getattr(type(self._game), method)).__code__
            line = line or (code.co_firstlineno if code.co_filename == file else 0)
            return f"{place_of(file, line)}`{method}` {words}."
        text = failure_text(error, file)
        if isinstance(error, AttributeError) and isinstance(error.obj, Stream):
            return f"{text.partition('AttributeError')[0]}`rng` has no `{error.name}`. It has {_RNG_HAS}."
        return text


def in_a_worker(game: "AnyGame", work: Callable[[], T]) -> T:
    """With the game's code, metrics and bots as they stand here."""
    return work() if is_apart() else apart(partial(_as_sent, game, extras_of(game.name), work))


def _as_sent(_: "AnyGame", extras: Extras, work: Callable[[], T]) -> T:
    """The game is unpickled first, since its file defines the states that `work` holds."""
    with using(extras):
        return work()


def name_of(game: "AnyGame", deal: Deal) -> str:
    group = "".join(f"{value} " for value in game.group_of(deal.options).values())
    return f"{group}{game.noun} {deal.number} of seed {deal.seed!r}"
