"""All that a player has been shown of one game. Nothing else reaches the default screen."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from workbench.engine.declarations import declarations_of
from workbench.engine.game import AnyGame, Outcome
from workbench.engine.runs import Run
from workbench.ui.default_game.layout import Piece, changes, fields_of, laid_out

_MOVES_LOGGED = 40


@dataclass(frozen=True)
class Story:
    title: str
    summary: str
    settings: dict[str, tuple[Any, str]]
    """Each value and its description. Tables are left out, since a deck may be a secret."""
    template: str
    data: Any
    """The view as the template gets it."""
    board: Piece
    legal: list[str]
    outcome: Outcome
    log: list[tuple[int, str, list[str]]]
    """The latest moves, newest first: each one's number, and what it changed."""


def settings_shown(game: AnyGame) -> dict[str, tuple[Any, str]]:
    kind: type = type(game)
    declared = declarations_of(kind).items()
    return {name: (getattr(game, name), each.description) for name, each in declared if not each.is_table}


def story_of(run: Run) -> Story:
    return run.blamed().apart(lambda: _story_of(run))


def _story_of(run: Run) -> Story:
    game, first = run.game, max(len(run.moves) - _MOVES_LOGGED, 0)
    settings = settings_shown(game)
    limits = {name: value for name, (value, _) in settings.items()}
    with run.blamed():
        views = [fields_of(game.view(state)) for state in run.states[first:]]
        board = laid_out(views[-1], views[-2:][0], limits)
        steps = enumerate(zip(run.moves[first:], pairwise(views), strict=True), first + 1)
        log = [(number, move, list(changes(*pair))) for number, (move, pair) in steps][::-1]
        data = game.view_data(run.view) if game.template else {}
    data = data["view"] if list(data) == ["view"] else data
    return Story(game.title, game.summary, settings, game.template, data, board, run.legal, run.outcome, log)
