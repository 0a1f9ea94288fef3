"""A game's own template. It is drawn in a worker, so nothing here imports Panel."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from workbench.engine.apart import Limit, apart, limited
from workbench.engine.errors import GameFault, failure_text
from workbench.ui.default_game.layout import is_number, title_key, words
from workbench.ui.default_game.story import Story
from workbench.ui.kit.looks import Look

LOOK = Look(__file__, "templates/board.css", "screen.css", "screen.js")
LOOK.environment.filters.update(words=words, title_key=title_key)
LOOK.environment.tests.update(amount=is_number)

_SECONDS_TO_DRAW = 2


class _Sandbox(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """A field called `items` or `values` comes before the method of that name."""
        return (
            obj[attribute] if isinstance(obj, dict) and attribute in obj else super().getattr(obj, attribute)
        )


_compiled = lru_cache(maxsize=16)(_Sandbox(autoescape=True, undefined=jinja2.StrictUndefined).from_string)


def drawn(story: Story, keys: dict[str, str]) -> tuple[Markup, set[str]]:
    """The picture, and the moves for which it has buttons. Without a template, nothing."""
    if not story.template:
        return Markup(), set()
    return apart(partial(_drawn, story.title, story.template, story.data, story.legal, keys))


def _drawn(
    title: str, template: str, view: Any, legal: list[str], keys: dict[str, str]
) -> tuple[Markup, set[str]]:
    placed, broken = set[str](), f"The template of {title} is broken."

    def button(move: object, label: object = None, caller: Callable[[], str] | None = None) -> Markup:
        placed.add(move := str(move))
        label = caller() if caller else move if label is None else label
        return LOOK.render("button.html", move=move, label=label, legal=legal, keys=keys)

    try:
        with limited(Limit(_SECONDS_TO_DRAW, "", GameFault, lambda: (broken, ""))):
            return Markup(_compiled(template).render(view=view, button=button)), placed
    except Exception as error:
        is_syntax = isinstance(error, jinja2.TemplateSyntaxError)
        cause = failure_text(error, "<unknown>" if is_syntax else "<template>").replace("In its cell, l", "L")
        cause = cause.replace("UndefinedError: 'dict object' has no attribute", "There is no field")
        raise GameFault(f"{broken} {cause}") from None
