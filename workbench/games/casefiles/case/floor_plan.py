"""Rooms as a graph. From one window to the next a person stays, or goes through one door."""

from collections.abc import Sequence
from functools import lru_cache

from workbench.engine.editing.edits import Fault, refuse
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.games.casefiles.case.bitsets import bits, members
from workbench.games.casefiles.case.vocabulary import WINDOWS


class FloorPlan:
    """Rooms and doors go by number. Devices are the motion sensors, room by room, and then the doors."""

    def __init__(self, room_ids: Sequence[str], door_ids: Sequence[str]) -> None:
        self.size = len(room_ids)
        self.everywhere = (1 << self.size) - 1
        self.device_ids = (*room_ids, *door_ids)
        self.doors = tuple(_door_ends(door, room_ids) for door in door_ids)
        self.door_between: dict[tuple[int, int], int] = {}
        self.doors_of: list[list[int]] = [[] for _ in room_ids]
        self.next_door = [0] * self.size
        for device, (one, other) in enumerate(self.doors, start=self.size):
            if (one, other) in self.door_between:
                raise InputError(f"The door {quoted(self.device_ids[device])} is listed twice.")
            for here, there in ((one, other), (other, one)):
                self.door_between[here, there] = device
                self.doors_of[here].append(device)
                self.next_door[here] |= 1 << there
        self.neighbours = [members(rooms) for rooms in self.next_door]

        step = [rooms | self.beside(rooms) for rooms in range(self.everywhere + 1)]
        self.reach = [list(range(self.everywhere + 1))]
        """`reach[n][rooms]` is where somebody in one of `rooms` can be, n windows earlier or later."""
        for _ in range(max(self.size, len(WINDOWS))):
            self.reach.append([step[rooms] for rooms in self.reach[-1]])
        largest = max((self.reach[-1][1 << room] for room in range(self.size)), key=int.bit_count)
        refuse(
            Fault(
                ("rooms", room),
                f"No doors lead from {quoted(room_ids[members(largest)[0]])} to {quoted(room_ids[room])}.",
            )
            for room in members(self.everywhere ^ largest)
        )
        self.distance = [[self._steps(one, other) for other in range(self.size)] for one in range(self.size)]

    def __reduce__(self) -> tuple[object, ...]:
        """A process has one of each, for caches to key on."""
        return floor_plan, (self.device_ids[: self.size], self.device_ids[self.size :])

    def beside(self, rooms: int) -> int:
        return bits(other for room in members(rooms) for other in self.neighbours[room])

    def _steps(self, one: int, other: int) -> int:
        return next(steps for steps, reach in enumerate(self.reach) if reach[1 << one] >> other & 1)


def _door_ends(door: str, room_ids: Sequence[str]) -> tuple[int, int]:
    ends = door.split("-")
    if len(ends) != 2 or ends[0] == ends[1]:
        raise InputError(f'A door joins two rooms, as in "hall-kitchen", unlike {quoted(door)}.')
    for end in ends:
        if end not in room_ids:
            raise InputError(f"Door {quoted(door)}: {unknown_name('room', end, room_ids)}")
    return room_ids.index(ends[0]), room_ids.index(ends[1])


@lru_cache(maxsize=64)
def floor_plan(room_ids: tuple[str, ...], door_ids: tuple[str, ...]) -> FloorPlan:
    return FloorPlan(room_ids, door_ids)
