"""What surrounds every served page: the request, the HTML document and the bar at its top."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import panel as pn
from bokeh.core.templates import FILE
from jinja2 import Template

from workbench.engine.errors import WorkbenchError
from workbench.engine.game import GameType
from workbench.engine.registry import broken_games, game_named, game_names
from workbench.ui.kit.layout import stack
from workbench.ui.kit.looks import TOKENS_CSS, Look
from workbench.ui.kit.surface import Handler, Surface, surface
from workbench.ui.kit.tasks import Tasks

LOOK = Look(__file__, "web.css", "web.js")
ICON = "data:image/svg+xml," + quote(LOOK.render("logo.svg"))

VISITOR_COOKIE = "workbench_visitor"
PROCESS_HEADER = "X-Workbench-Process"
"""Bokeh copies it into an own page's token, by which the page's websocket finds the same process."""
AT_THE_MACHINE, SIGNED_IN, ANYONE = "at the machine", "signed in", "anyone"
_LOOK_SECONDS = 0.3
_DOCUMENT = (Path(__file__).parent / "document.html").read_text(encoding="utf-8")
_WATCH = Template((Path(__file__).parent / "watch.html").read_text(encoding="utf-8"))
_BODY = {
    "width": "100%",
    "max-width": "1560px",
    "margin": "0 auto",
    "padding": "10px clamp(8px, 1.2vw, 16px) 24px",
}
_NOTICE_SECONDS = 10


class _Template(pn.Template):
    def __repr__(self) -> str:
        # Panel asks for this on every page, and its own describes every component.
        return "Workbench page"


def arguments() -> dict[str, list[str]]:
    found = pn.state.session_args
    return {name: [value.decode(errors="replace") for value in values] for name, values in found.items()}


def visitor() -> str:
    """Tells browsers apart, so that each finds its own working designs. It grants nothing."""
    return pn.state.curdoc.session_context.request.visitor


def admitted_as() -> str:
    """What the gate took this page's visitor for."""
    context = pn.state.curdoc and pn.state.curdoc.session_context
    return getattr(context and context.request, "admitted_as", "")


def set_status(code: int) -> None:
    """Of the answer that carries this page. Only a page that came through the gate can set it."""
    if admitted_as():
        pn.state.curdoc.session_context.request.set_status(code)


def watch(page: Any) -> None:
    """Makes a finished page load again after a break or a sign-out, so that it takes no edit that is lost."""
    page.template_variables["watched"] = {
        "template": None if page.template is FILE else page.template,
        "root": "/".join([".", *[".."] * (page.session_context.request.app_path.count("/") - 1)]),
        "cookie": VISITOR_COOKIE,
        "visitor": page.session_context.request.visitor,
        "process": page.session_context.request.headers.get(PROCESS_HEADER),
    }
    page.template = _WATCH


def fault_page(problem: str, header: Any = None) -> Any:
    message = surface(LOOK)
    message.show("fault.html", problem=problem)
    return document("Workbench", header or surface(LOOK), message)


def reload_on_change(game: GameType, tasks: Tasks, header: Surface) -> None:
    """Once the server has taken up another file for the game. The page's address holds all its state."""

    async def look() -> None:
        with suppress(WorkbenchError):
            while game_named(game.name) is game:
                await asyncio.sleep(_LOOK_SECONDS)
        header.go_to("")
        tasks.close()

    if tasks.is_served:
        tasks.start(game, look)


def document(title: str, header: Any, *body: Any) -> Any:
    template = _Template(_DOCUMENT)
    template.add_panel("page", stack(header, stack(*body, styles=_BODY), gap=0))
    for name, value in {"page_title": title, "tokens": TOKENS_CSS, "icon": ICON}.items():
        template.add_variable(name, value)
    return template


class Masthead:
    """It owns the page's tasks, since their errors show here. `context` gives the template's extras."""

    def __init__(
        self,
        home: str,
        here: str,
        template: str = "masthead.html",
        handlers: Mapping[str, Handler] | None = None,
        context: Callable[[], Mapping[str, Any]] = dict,
    ) -> None:
        self._home, self._here, self._template, self._context = home, here, template, context
        self._notice, self._notice_is_bad = "", False
        self._can_sign_out = admitted_as() == SIGNED_IN
        self.tasks = Tasks(self.warn)
        self.surface = surface(LOOK, {"dismiss": lambda _: self.warn(""), **(handlers or {})}, self.warn)

    def warn(self, message: str) -> None:
        """Stays until it is dismissed, or until `move_on`."""
        self.tasks.cancel(self)
        self._notice, self._notice_is_bad = message, True
        self.show()

    def move_on(self) -> None:
        """The visitor has done something else, so a warning has been read."""
        if self._notice_is_bad:
            self._notice = ""
        self.show()

    def tell(self, message: str) -> None:
        self._notice, self._notice_is_bad = message, False
        self.show()
        self.tasks.after(self, _NOTICE_SECONDS, lambda: self.warn(""))

    def show(self) -> None:
        games = (*game_names(), *broken_games())
        notice = {"notice": self._notice, "notice_is_bad": self._notice_is_bad}
        usual = {"home": self._home, "games": games, "here": self._here, "carried": "", **notice}
        self.surface.show(self._template, can_sign_out=self._can_sign_out, **{**usual, **self._context()})
