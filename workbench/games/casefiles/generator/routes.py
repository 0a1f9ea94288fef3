"""Everybody's evening, narrowed wish by wish and then walked at random."""

from collections.abc import Mapping

from workbench.engine.streams import Stream
from workbench.games.casefiles.case.axes import WINDOWS
from workbench.games.casefiles.case.bits import members
from workbench.games.casefiles.case.floor_plan import FloorPlan
from workbench.games.casefiles.case.world import ByWindow

_STAYING = 0.15


class Routes:
    """For each person and window, the rooms from which their evening can still be completed."""

    def __init__(self, plan: FloorPlan, headcount: int) -> None:
        self._around = plan.reach[1]
        self._allowed = [[plan.everywhere] * len(WINDOWS) for _ in range(headcount)]

    def wish(self, person: int, rooms_by_window: Mapping[int, int]) -> bool:
        """Keeps a person to those rooms, unless no walk would then be left."""
        allowed = self._allowed[person].copy()
        for window, rooms in rooms_by_window.items():
            allowed[window] &= rooms
        for window in range(len(WINDOWS) - 2, -1, -1):
            allowed[window] &= self._around[allowed[window + 1]]
        if allowed[0]:
            self._allowed[person] = allowed
        return bool(allowed[0])

    def walk(self, stream: Stream, gather: float, busy: int, restless: int) -> ByWindow:
        """`gather` is the chance of a step toward company, which `busy` rooms always seem to offer.

        The `restless` people move on whenever they may, and the others tend to stay.
        """
        random, occupied = stream.random, [busy] * len(WINDOWS)
        paths = {}
        for person in stream.shuffled(range(len(self._allowed))):
            path, reach, here = [], -1, 0
            for window, allowed in enumerate(self._allowed[person]):
                choices = allowed & reach
                if restless >> person & 1:
                    choices = choices & ~here or choices
                elif random() < _STAYING:
                    choices = choices & here or choices
                rooms = members(choices & occupied[window] or choices if random() < gather else choices)
                path.append(room := rooms[int(random() * len(rooms))])
                occupied[window] |= 1 << room
                reach = self._around[here := 1 << room]
            paths[person] = tuple(path)
        return tuple([paths[person] for person in range(len(paths))])
