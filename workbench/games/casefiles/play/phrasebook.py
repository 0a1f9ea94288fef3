"""Names, lists and the choice among phrasings."""

from collections.abc import Mapping, Sequence
from functools import cache

from workbench.games.casefiles.case.axes import WINDOWS, joined
from workbench.games.casefiles.case.bits import members
from workbench.games.casefiles.case.world import Stage


@cache
def windows_text(windows: int, last: str = "and") -> str:
    return joined([WINDOWS[window] for window in members(windows)], last)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


class Phrasebook:
    """One case's words. The choice of phrasing follows from the public `wording`, and so hides nothing."""

    def __init__(self, stage: Stage, lines: Mapping[str, Sequence[str]]) -> None:
        self.stage = stage
        self.names = [person.name for person in stage.people]
        self.rooms = [room.name for room in stage.rooms]
        self.devices = device_names(stage)
        self._lines = lines
        self._lists: dict[tuple[int, str], str] = {}
        self._turn = 0

    def begin(self, *topic: int) -> None:
        """Starts a passage, which then reads the same whatever was said before it."""
        self._turn = self.stage.wording + sum(topic)

    def say(self, line: str, /, **values: object) -> str:
        """Phrasings come in turn, so that neighbouring sentences, people and rooms do not echo each other."""
        self._turn += 1
        phrasings = self._lines[line]
        text = phrasings[self._turn % len(phrasings)].format_map(values)
        return text if text < "a" else sentence(text)

    def people(self, people: int, last: str = "and") -> str:
        if (people, last) not in self._lists:
            self._lists[people, last] = joined([self.names[person] for person in members(people)], last)
        return self._lists[people, last]

    def the_rooms(self, rooms: int, last: str) -> str:
        return joined([f"the {self.rooms[room]}" for room in members(rooms)], last)


def device_names(stage: Stage) -> list[str]:
    rooms = [room.name for room in stage.rooms]
    doors = [f"{rooms[one]}–{rooms[other]} door" for one, other in stage.plan.doors]
    return [*[f"{room} motion sensor" for room in rooms], *doors]
