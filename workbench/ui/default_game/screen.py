"""The play screen of any game: its view, its moves and a log."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from workbench.engine.errors import GameFault
from workbench.ui.default_game.layout import meant, offer
from workbench.ui.default_game.story import Story
from workbench.ui.default_game.template import LOOK, drawn
from workbench.ui.kit.surface import Event, SurfacePart

if TYPE_CHECKING:
    from workbench.ui.contracts import Cause, Seat

_MOST_KEYS = 12


def keys_for(moves: Sequence[str]) -> dict[str, str]:
    """The first free letter of each, after any verb that it shares."""
    verbs = grouped(moves)
    keys = {move: move.upper() for move in moves if len(move) == 1 and move.isalnum()}
    for move in moves:
        name = move if move in verbs.get("", ()) else move.partition(" ")[2]
        letters = [name] if name.isdecimal() and len(name) == 1 else filter(str.isalpha, name + move)
        free = (key for key in map(str.upper, letters) if key.isascii() and key not in keys.values())
        keys.setdefault(move, next(free, ""))
    return keys


def grouped(moves: Sequence[str]) -> dict[str, list[str]]:
    """By their first word, where several share it. The rest are under no word."""
    by_verb: dict[str, list[str]] = {}
    for move in moves:
        by_verb.setdefault(move.partition(" ")[0] if " " in move else "", []).append(move)
    groups: dict[str, list[str]] = {}
    for verb, some in by_verb.items():
        groups.setdefault(verb if len(some) > 1 else "", []).extend(some)
    return groups


class DefaultScreen(SurfacePart):
    def __init__(self, seat: "Seat") -> None:
        super().__init__(LOOK)
        self._seat = seat
        self._legal: list[str] = []

    def refresh(self, cause: "Cause") -> None:
        self._show()

    def on_move(self, event: Event) -> None:
        self._seat.play_soon(event.value, self._show)

    def on_typed(self, event: Event) -> None:
        if move := meant(event.text(event.value), self._legal):
            self.on_move(Event(move))

    def _show(self, problem: str = "") -> None:
        self._seat.tasks.in_order(self._drawn, partial(self._put_up, problem))

    def _drawn(self) -> tuple[Story, dict[str, str], Markup, set[str], str]:
        story = self._seat.story
        keys = keys_for(story.legal if len(story.legal) <= _MOST_KEYS else [])
        try:
            return story, keys, *drawn(story, keys), ""
        except GameFault as fault:
            return story, keys, Markup(), set(), str(fault)

    def _put_up(self, problem: str, result: Callable[[], tuple[Any, ...]]) -> None:
        self.surface.keep(self._seat.puzzle_key)
        try:
            story, keys, picture, placed, flaw = result()
        except GameFault as fault:
            self.surface.show("fault.html", problem=str(fault))
            return
        self._legal, is_typed, problem = story.legal, len(story.legal) > _MOST_KEYS, problem or flaw
        if not picture:
            placed = offer(story.board, story.legal)
        self.surface.show(
            "screen.html",
            story=story,
            picture=picture,
            groups=grouped([move for move in story.legal if move not in placed]),
            keys=keys,
            is_typed=is_typed,
            problem=problem,
        )
