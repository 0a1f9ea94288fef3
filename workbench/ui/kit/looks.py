"""Templates, styles and scripts. All HTML comes from here, auto-escaped, so users' text stays text."""

from functools import cached_property
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from workbench.engine.estimates import figure
from workbench.engine.words import counted, humanised
from workbench.ui.kit.setting_names import in_words

KIT = Path(__file__).parent
_KIT_SCRIPTS = ("presses.js", "unsent.js", "keys.js", "confetti.js", "surface.js")


def kit_text(name: str) -> str:
    return (KIT / name).read_text(encoding="utf-8")


TOKENS_CSS = kit_text("tokens.css")
BASE_CSS = TOKENS_CSS + kit_text("base.css")


class Look:
    """The files beside a module: Jinja templates in `templates/`, and the named styles and scripts.

    Templates may also import `kit.html`, and use the filters `figure`, `humanised`, `counted` and `in_words`.
    """

    def __init__(self, module_file: str, *assets: str) -> None:
        self._folder = Path(module_file).parent
        self._assets = assets
        self.environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader([self._folder / "templates", KIT / "templates"]),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.environment.filters.update(
            figure=figure, humanised=humanised, counted=counted, in_words=in_words
        )

    def render(self, template: str, /, **context: Any) -> Markup:
        return Markup(self.environment.get_template(template).render(context))

    @cached_property
    def css(self) -> str:
        return BASE_CSS + self._joined(".css")

    @cached_property
    def script(self) -> str:
        return "".join(map(kit_text, _KIT_SCRIPTS)) + self._joined(".js")

    def _joined(self, suffix: str) -> str:
        names = [name for name in self._assets if name.endswith(suffix)]
        return "\n".join((self._folder / name).read_text(encoding="utf-8") for name in names)


KIT_LOOK = Look(__file__)
