"""The History drawer: every step of this working design, and the browser's other ones."""

from collections.abc import Callable
from typing import Any

from workbench.ui.kit.surface import Event, surface, whole_number
from workbench.ui.web.frame import LOOK
from workbench.ui.web.masthead import Masthead
from workbench.ui.web.visits import Visit

_STEPS_A_PAGE = 50


class HistoryDrawer:
    def __init__(self, visit: Visit, masthead: Masthead, open_design: Callable[[str], object]) -> None:
        self._visit, self._history, self._masthead = visit, visit.history, masthead
        self._newest: int | None = None
        """The step at the top of the list, while older ones are looked at."""
        handlers = {
            "return": self._return,
            "turn": self._turn,
            "rename": self._rename,
            "open": lambda event: open_design(event.value),
            "another": lambda _: open_design(visit.start_another()),
        }
        self.surface = surface(LOOK, handlers, masthead.warn)

    def panel(self) -> Any:
        return self.surface

    def show(self) -> None:
        last = self._history.last.number
        newest = last if self._newest is None else self._newest
        self.surface.show(
            "history_drawer.html",
            steps=self._history.steps(newest - _STEPS_A_PAGE + 1, newest),
            last=last,
            page_size=_STEPS_A_PAGE,
            heading=self._history.heading,
            headings=self._visit.headings(),
            own_id=self._visit.own_id,
        )

    def _return(self, event: Event) -> None:
        number, self._newest = whole_number(event.value, "The step"), None
        changed = self._visit.workspace.return_to(number)
        self._masthead.tell(f"Returned to step {number}." if changed else "The design is as it was then.")
        self.show()

    def _turn(self, event: Event) -> None:
        newest = max(whole_number(event.value, "The step"), 0)
        self._newest = newest if newest < self._history.last.number else None
        self.show()

    def _rename(self, event: Event) -> None:
        self._history.rename(event.text("name"))
        self._masthead.tell(f"This design is now called “{self._history.heading.name}”.")
        self.show()
