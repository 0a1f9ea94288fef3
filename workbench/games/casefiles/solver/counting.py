"""The rules of deduction that suppose an answer, and then count who is left to be where somebody was."""

from collections.abc import Iterable

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bits import members
from workbench.games.casefiles.case.world import Stage
from workbench.games.casefiles.solver.alibis import Alibis


class Headcounts(Alibis):
    """A count may only add up later, so each is kept, and `_recount` tries them all after each clue."""

    def __init__(self, stage: Stage, techniques: int) -> None:
        super().__init__(stage, techniques)
        self.headcounts: list[tuple[f.Among, int]] = []
        self._door_logs: list[f.Passages] = []

    def _among(self, fact: f.Among, doubt: int) -> None:
        if self._counts:
            self.headcounts.append((fact, doubt))

    def _occupied(self, window: int, room: int, headcount: int) -> None:
        self._among(f.Among(window, room, (1 << len(self.stage.people)) - 1, headcount), 0)

    def _passages(self, fact: f.Passages, doubt: int) -> None:
        super()._passages(fact, doubt)
        if self._counts and fact.window:
            self._door_logs.append(fact)
            ends = self.plan.doors[fact.device - self.plan.size]
            for start, end in (ends, ends[::-1]):
                if walkers := sum(room == end for _, room in fact.crossings):
                    self._occupied(fact.window - 1, start, walkers)
                    self._occupied(fact.window, end, walkers)

    def _recount(self) -> None:
        if not self._counts:
            return
        for (window, room, people, headcount), doubt in self.headcounts:
            possible = (self._may_be_in(person, window, room) for person in members(people))
            self.live &= _at_least(headcount, possible) | doubt
        for window, device, crossings in self._door_logs:
            ends = self.plan.doors[device - self.plan.size]
            for start, end in (ends, ends[::-1]):
                walked = (
                    self._said_to_be_in(person, window - 1, start) & self._said_to_be_in(person, window, end)
                    for person in range(len(self.stage.people))
                )
                too_many = _at_least(sum(room == end for _, room in crossings) + 1, walked)
                unlogged = self.space.when[window] & self.space.where[end]
                self.live &= ~too_many | (unlogged if self.stage.catch.hides_entry else 0)

    def would_clear(self, person: int, window: int, room: int) -> bool:
        """Whether having been in this room would rule a suspect out."""
        return not self.live & self.space.who[person] & self._may_be_in(person, window, room)

    def _may_be_in(self, person: int, window: int, room: int) -> int:
        """The hypotheses under which nothing that is known keeps this person out of the room."""
        possible = self.space.allowed_by_place(person, window, 1 << room, self._by_map)
        possible &= ~self._ruled_out_by_route(person, window, 1 << room)
        for other_window, rooms, doubt in self._places[person]:
            apart = abs(window - other_window)
            if not self.plan.reach[apart][rooms] >> room & 1 and (self._by_map or not apart):
                possible &= doubt
        for other_room, people, doubt in self._companies[window]:
            if other_room == room and not people >> person & 1:
                possible &= doubt
        return possible

    def _said_to_be_in(self, person: int, window: int, room: int) -> int:
        """The hypotheses under which something believable puts this person in the room."""
        believed = 0
        for other_window, rooms, doubt in self._places[person]:
            if (other_window, rooms) == (window, 1 << room):
                believed |= ~doubt
        return believed


def _at_least(count: int, sets: Iterable[int]) -> int:
    """The hypotheses that are in `count` or more of the sets."""
    reached = [-1] + [0] * count
    for held in sets:
        for number in range(count, 0, -1):
            reached[number] |= reached[number - 1] & held
    return reached[count]
