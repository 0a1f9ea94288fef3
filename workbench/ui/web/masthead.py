"""The bar at the top of every designer's page, and the message under it."""

from collections.abc import Callable, Mapping
from typing import Any

from workbench.engine.registry import broken_games, game_names
from workbench.ui.kit.surface import Handler, surface
from workbench.ui.kit.tasks import Tasks
from workbench.ui.web.frame import LOOK, SIGNED_IN, admitted_as

_NOTICE_SECONDS = 10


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
