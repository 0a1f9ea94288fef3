"""All that a player has been shown of one game. Nothing else reaches the default screen."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

from workbench.engine.declarations import declarations_of
from workbench.engine.game import AnyGame, Outcome
from workbench.engine.runs import Run
from workbench.engine.streams import Stream
from workbench.engine.user_code import within
from workbench.ui.default_game.layout import Piece, Place, changes, fields_of, laid_out, numbers_in

_MOVES_LOGGED = 40
_GAMES_FOR_SCALES = 12
_SECONDS_FOR_SCALES = 1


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


def story_of(run: Run) -> Story:
    game, first = run.game, max(len(run.moves) - _MOVES_LOGGED, 0)
    kind: type = type(game)
    declared = declarations_of(kind).items()
    settings = {name: (getattr(game, name), each.description) for name, each in declared if not each.is_table}
    limits = {name: value for name, (value, _) in settings.items()}
    with run.blamed():
        views = [fields_of(game.view(state)) for state in run.states[first:]]
        board = laid_out(views[-1], views[-2:][0], _scales([*_other_views(game), *views]), limits)
        steps = enumerate(zip(run.moves[first:], pairwise(views), strict=True), first + 1)
        log = [(number, move, list(changes(*pair))) for number, (move, pair) in steps][::-1]
        data = game.view_data(run.view) if game.template else {}
    data = data["view"] if list(data) == ["view"] else data
    return Story(game.title, game.summary, settings, game.template, data, board, run.legal, run.outcome, log)


def _scales(views: list[dict[Any, Any]]) -> dict[Place, float]:
    """A number that never changes gets no meter."""
    seen: dict[Place, set[float]] = {}
    for view in views:
        for place, number in numbers_in(view):
            seen.setdefault(place, set()).add(number)
    return {place: max(numbers) for place, numbers in seen.items() if len(numbers) > 1}


@lru_cache(maxsize=16)
def _other_views(game: AnyGame) -> list[dict[Any, Any]]:
    """From random games on other deals, so that meters keep their scale and tell nothing of this one."""
    views, stream = [], Stream("scales")

    def play() -> None:
        for number in range(1, _GAMES_FOR_SCALES + 1):
            options = {"difficulty": game.difficulty} if game.difficulty else {}
            run = Run.start(game, game.deal_for("scales", number, **options))
            while not run.is_over and len(run.moves) < _MOVES_LOGGED:
                views.append(fields_of(run.view))
                run = run.after(stream.choice(run.legal))

    # A fault in one of those games must not stop this one.
    with suppress(Exception):
        within(_SECONDS_FOR_SCALES, play)
    return views
