"""The cooks as players of the real rules, one action at a time."""

from collections.abc import Iterator

from workbench.engine.streams import Stream
from workbench.games.riddles.actions import Action
from workbench.games.riddles.cooks import Planner
from workbench.games.riddles.routes import TABLE, Step
from workbench.games.riddles.view import View


class CookBot:
    def __init__(self, planner: Planner, stream: Stream) -> None:
        self._planner, self._stream = planner, stream
        self._riddle_number = -1
        self._steps: Iterator[Step] = iter(())
        self._think_ms = 0

    def __call__(self, view: View) -> Action:
        if len(view.results) == self._riddle_number:
            return self._next(view, self._think_ms)
        if tidying := _tidying(view):
            return Action(*tidying, view.now)
        script, read_ms, self._think_ms = self._planner.attempt(view.text, view.riddle_level, self._stream)
        self._riddle_number, self._steps = len(view.results), iter(script.steps)
        return self._next(view, read_ms + self._think_ms)

    def _next(self, view: View, delay_ms: int) -> Action:
        at = view.now + delay_ms
        if view.deadline is not None and at >= view.deadline:
            return Action("wait", at=view.deadline)
        return Action(*next(self._steps), at)


def _tidying(view: View) -> Step | None:
    """A bot that takes over in the middle of a riddle first clears away what it finds."""
    if view.hand:
        return "drop", ""
    if view.batches:
        return "use", view.batches[0].station
    if view.plate:
        return ("clear", "") if view.place == TABLE else TABLE
    return None
