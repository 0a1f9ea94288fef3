"""How Casefiles is drawn: its templates and styles, and the layout of a floor plan."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from workbench.games.casefiles.case.bitsets import members
from workbench.games.casefiles.case.floor_plan import FloorPlan
from workbench.games.casefiles.case.people_and_things import Room
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.case.vocabulary import WINDOWS, label
from workbench.games.casefiles.case.world import Stage
from workbench.games.casefiles.play.wording import CLOCK
from workbench.ui.kit.looks import Look


def _choices(items: Iterable[Any]) -> list[tuple[str, str]]:
    return [(item.id, item.name) for item in items]


def _belongings(stage: Stage) -> list[tuple[str, str]]:
    return [(person.id, f"{person.name}'s {person.belonging}") for person in stage.people]


def _sentences(text: str) -> list[str]:
    """With the space that follows each, so that they join up again."""
    return re.split(r"(?<=\.\s)|(?<=[.?]”\s)", text)


LOOK = Look(__file__, "play.css")
LOOK.environment.globals.update(WINDOWS=WINDOWS, SHAPES=SHAPES, CLOCK=CLOCK)
LOOK.environment.filters.update(
    label=label, members=members, choices=_choices, belongings=_belongings, zip=zip, sentences=_sentences
)


_WIDTH, _HEIGHT, _GAP = 92, 104, 20
DOOR_SIZE = 28
_PLACES_ALONG = (0.5, 0.3, 0.7, 0.2, 0.8)


@dataclass(frozen=True, slots=True)
class Box:
    x: int
    y: int
    width: int = _WIDTH
    height: int = _HEIGHT

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def bearing(self, other: "Box") -> int:
        return round(math.degrees(math.atan2(other.y - self.y, other.x - self.x)))


@dataclass(frozen=True, slots=True)
class Doorway:
    """A door between rooms that share no wall is drawn as a passage that curves round what lies between."""

    device: int
    ends: tuple[int, int]
    path: str
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class PlanLayout:
    view_box: str
    boxes: tuple[Box, ...]
    doorways: tuple[Doorway, ...]


def drawing(rooms: Sequence[Room], plan: FloorPlan) -> PlanLayout:
    boxes = tuple(Box(room.column * (_WIDTH + _GAP), room.row * (_HEIGHT + _GAP)) for room in rooms)
    doorways: tuple[Doorway, ...] = ()
    for device, (one, other) in enumerate(plan.doors, plan.size):
        doorways += (_doorway(device, (one, other), boxes, doorways),)
    xs = [*(edge for box in boxes for edge in (box.x, box.x + _WIDTH)), *(door.x for door in doorways)]
    ys = [*(edge for box in boxes for edge in (box.y, box.y + _HEIGHT)), *(door.y for door in doorways)]
    left, top = min(xs) - _GAP / 2, min(ys) - _GAP / 2
    return PlanLayout(f"{left} {top} {max(xs) - left + _GAP / 2} {max(ys) - top + _GAP / 2}", boxes, doorways)


def _doorway(device: int, ends: tuple[int, int], boxes: Sequence[Box], drawn: Sequence[Doorway]) -> Doorway:
    (x1, y1), (x2, y2) = (boxes[room].centre for room in ends)
    x, y = (x1 + x2) / 2, (y1 + y2) / 2
    if abs(x2 - x1) > _WIDTH + _GAP or abs(y2 - y1) > _HEIGHT + _GAP:
        bow = (_HEIGHT + _GAP) / 2 / math.hypot(x2 - x1, y2 - y1)
        x, y = x + (y2 - y1) * bow, y - (x2 - x1) * bow
    bend_x, bend_y = 2 * x - (x1 + x2) / 2, 2 * y - (y1 + y2) / 2
    # Where passages cross, the later door slides along its own.
    for t in _PLACES_ALONG:
        x = (1 - t) ** 2 * x1 + 2 * t * (1 - t) * bend_x + t**2 * x2
        y = (1 - t) ** 2 * y1 + 2 * t * (1 - t) * bend_y + t**2 * y2
        if all(max(abs(x - door.x), abs(y - door.y)) >= DOOR_SIZE for door in drawn):
            break
    path = f"M{x1:.0f} {y1:.0f} Q{bend_x:.0f} {bend_y:.0f} {x2:.0f} {y2:.0f}"
    return Doorway(device, ends, path, round(x), round(y))
