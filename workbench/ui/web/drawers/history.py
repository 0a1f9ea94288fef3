"""The History drawer: every step of this working design, and the other ones on the server."""

from collections.abc import Callable

from workbench.engine.errors import InputError
from workbench.store.working_designs import Heading
from workbench.ui.kit.surface import Event, SurfacePart, whole_number
from workbench.ui.web.frame import AT_THE_MACHINE, LOOK, SIGNED_IN, Masthead, admitted_as
from workbench.ui.web.visits import Visit

_STEPS_A_PAGE = 50


class HistoryDrawer(SurfacePart):
    def __init__(self, visit: Visit, masthead: Masthead, open_design: Callable[[str], object]) -> None:
        super().__init__(LOOK, masthead.warn, open=lambda event: open_design(event.value))
        self._open_design = open_design
        self._is_designer = admitted_as() in (AT_THE_MACHINE, SIGNED_IN)
        self._visit, self._history, self._masthead = visit, visit.history, masthead
        self._newest: int | None = None
        """The step at the top of the list, while older ones are looked at."""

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
            others=self._others(),
        )

    def _others(self) -> list[tuple[Heading, str]]:
        """On a server that is open to all, a stranger is not shown them."""
        return self._visit.store.of_others(self._visit.visitor) if self._is_designer else []

    def on_another(self, _: Event) -> None:
        self._open_design(self._visit.start_another())

    def on_join(self, event: Event) -> None:
        if event.value not in (heading.id for heading, _ in self._others()):
            raise InputError("The server has no such design any more.")
        self._visit.store.remember(self._visit.visitor, event.value)
        self._open_design(event.value)

    def on_return(self, event: Event) -> None:
        number, self._newest = whole_number(event.value, "The step"), None
        changed = self._visit.workspace.return_to(number)
        self._masthead.tell(f"Returned to step {number}." if changed else "The design is as it was then.")
        self.show()

    def on_turn(self, event: Event) -> None:
        newest = max(whole_number(event.value, "The step"), 0)
        self._newest = newest if newest < self._history.last.number else None
        self.show()

    def on_rename(self, event: Event) -> None:
        self._history.rename(event.text("name"))
        self._masthead.tell(f"This design is now called “{self._history.heading.name}”.")
        self.show()
