"""`metric` and `bot`, which turn a designer's function into a part of the workbench."""

import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from random import Random
from typing import Any, TypeVar

from workbench.api.puzzles import Puzzle, player_view
from workbench.design.loading import shipped
from workbench.engine.apart import skipped
from workbench.engine.errors import InputError, WorkbenchError, quoted
from workbench.engine.extras import metrics_of
from workbench.engine.faults import in_a_worker
from workbench.engine.game import AnyGame
from workbench.engine.paths import FIRST_GAMES
from workbench.engine.registry import game_named, game_names
from workbench.engine.runs import Run, Sight, bots_of
from workbench.engine.user_code import Extra, ExtraFailed, define, using
from workbench.engine.words import humanised

F = TypeVar("F", bound=Callable[..., Any])

USUAL_SECONDS = 10
_PUZZLES_TRIED = 20
_SECONDS_A_TRY = 2


def metric(
    game: str, *, label: str | None = None, rate: bool | None = None, seconds: float = USUAL_SECONDS
) -> Callable[[F], F]:
    """Makes a function of a `Puzzle` a metric, under the function's name.

    It returns a number, a truth value or None. Truth values show as percentages, as do numbers with `rate`.
    """
    return _defining(game, "metric", lambda function: metric_of(game, function, label, rate, seconds))


def bot(
    game: str, *, label: str | None = None, shortcut: bool = True, seconds: float = USUAL_SECONDS
) -> Callable[[F], F]:
    """Makes a function of the player's view and a `random.Random` a bot. It returns one move.

    The Shortcuts study tries it too, unless `shortcut` is false because it is meant as proper play.
    """

    def bot_of(function: Callable[..., Any]) -> Extra:
        name = _free_name(game, function, "{}_win")
        title, move = f"{label or humanised(name)} wins", partial(_move, function)
        return Extra("bot", game, name, title, move, _file_of(function), seconds, True, shortcut)

    return _defining(game, "bot", bot_of)


def metric_of(
    game: str,
    function: Callable[..., Any],
    label: str | None = None,
    rate: bool | None = None,
    seconds: float = USUAL_SECONDS,
) -> Extra:
    name = _free_name(game, function, "{}")
    title, value = label or humanised(name), partial(_value, function)
    return Extra(
        "metric", game, name, title, value, _file_of(function), seconds, _is_rate if rate is None else rate
    )


def _defining(game: object, kind: str, extra_of: Callable[[Any], Extra]) -> Callable[[F], F]:
    if callable(game):
        raise InputError(f'Name the game, as in @wb.{kind}("{game_names()[0]}").')

    def register(function: F) -> F:
        # Code for a shipped game that was taken out is passed over, so that the other games keep theirs.
        if game in game_names() or game not in FIRST_GAMES:
            define(extra_of(function))
        return function

    return register


def _free_name(game: str, function: Callable[..., Any], column: str) -> str:
    name = re.sub(r"\W", "", getattr(function, "__name__", "")) or "mine"
    chosen, settings = game_named(game), shipped(game)
    with using(()):
        taken = {"number", chosen.group_option, *(each.name for each in metrics_of(chosen(settings)))}
        if column.format(name) in taken or name in bots_of(chosen(settings)):
            raise InputError(
                f"{chosen.title} already has a metric or bot named {quoted(name)}. Rename the function."
            )
    return name


def _file_of(function: Callable[..., Any]) -> str:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code.co_filename if code else ""


def _value(function: Callable[[Puzzle], Any], run: Run) -> Any:
    return function(Puzzle(run))


def _move(function: Callable[[Any, Random], Any], game: AnyGame, sight: Sight, dice: Random) -> str:
    move = function(player_view(game, sight), dice)
    if not isinstance(move, str):
        raise WorkbenchError(
            f"It returned {quoted(repr(move))}. A bot returns a move, such as `view.legal[0]`."
        )
    return move


@lru_cache(maxsize=256)
def _is_rate(extra: Extra) -> bool:
    game = game_named(extra.game)(shipped(extra.game))
    trial = replace(extra.sealed(), seconds=min(extra.seconds, _SECONDS_A_TRY), key=f"trial of {extra.key}")
    return in_a_worker(game, partial(_gives_truth_values, game, trial))


def _gives_truth_values(game: AnyGame, extra: Extra) -> bool:
    """By its first answer. One that only fails counts as a rate, so that a goal in % shows the failure."""
    answered = False
    for number in range(1, _PUZZLES_TRIED + 1):
        if extra.key in skipped:
            return False
        with suppress(ExtraFailed):
            run = Run.start(game, game.deal_for("1", number))
            if (value := extra.call(run.name, run)) is not None:
                return type(value).__name__ == "bool"  # NumPy's has the same name
            answered = True
    return not answered
