"""The play screen of any game: its view, its moves and a log."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from workbench.engine.errors import GameFault
from workbench.engine.user_code import failure_text, within
from workbench.ui.default_game.layout import is_number, meant, offer, title_key, words
from workbench.ui.default_game.story import Story
from workbench.ui.kit.looks import Look
from workbench.ui.kit.surface import Event, surface

if TYPE_CHECKING:
    from workbench.ui.contracts import Cause, Seat

LOOK = Look(__file__, "templates/board.css", "screen.css", "screen.js")
LOOK.environment.filters.update(words=words, title_key=title_key)
LOOK.environment.tests.update(amount=is_number)

_MOST_KEYS = 12
_SECONDS_TO_DRAW = 2


class _Sandbox(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """A field called `items` or `values` comes before the method of that name."""
        return (
            obj[attribute] if isinstance(obj, dict) and attribute in obj else super().getattr(obj, attribute)
        )


_compiled = lru_cache(maxsize=16)(_Sandbox(autoescape=True, undefined=jinja2.StrictUndefined).from_string)


def drawn(story: Story, keys: dict[str, str], placed: set[str]) -> Markup:
    """By the game's template, whose `button(move, label)` adds the move to `placed`. Without one, nothing."""

    def button(move: object, label: object = None, caller: Callable[[], str] | None = None) -> Markup:
        placed.add(move := str(move))
        label = caller() if caller else move if label is None else label
        return LOOK.render("button.html", move=move, label=label, legal=story.legal, keys=keys)

    def draw() -> Markup:
        return Markup(_compiled(story.template).render(view=story.data, button=button))

    try:
        return within(_SECONDS_TO_DRAW, draw) if story.template else Markup()
    except Exception as error:
        is_syntax = isinstance(error, jinja2.TemplateSyntaxError)
        cause = failure_text(error, "<unknown>" if is_syntax else "<template>").replace("In its cell, l", "L")
        cause = cause.replace("UndefinedError: 'dict object' has no attribute", "There is no field")
        raise GameFault(f"The template of {story.title} is broken. {cause}") from None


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


class DefaultScreen:
    def __init__(self, seat: "Seat") -> None:
        self._seat = seat
        self.surface = surface(LOOK, {"move": lambda event: self._play(event.value), "typed": self._typed})

    def panel(self) -> Any:
        return self.surface

    def refresh(self, cause: "Cause") -> None:
        self._show()

    def _play(self, move: str) -> None:
        if refusal := self._seat.play(move):
            self._show(refusal)

    def _typed(self, event: Event) -> None:
        if move := meant(event.text(event.value), self._seat.story.legal):
            self._play(move)

    def _show(self, problem: str = "") -> None:
        self.surface.keep(self._seat.puzzle_key)
        try:
            story = self._seat.story
        except GameFault as fault:
            self.surface.show("fault.html", problem=str(fault))
            return
        is_typed = len(story.legal) > _MOST_KEYS
        keys, placed, picture = keys_for([] if is_typed else story.legal), set[str](), Markup()
        try:
            picture = drawn(story, keys, placed)
        except GameFault as fault:
            problem, placed = problem or str(fault), set()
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
