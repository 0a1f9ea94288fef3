"""What evidence says. The solver reasons from these facts, and every sentence is made from them.

People, rooms, windows, devices, methods and motives go by number, with -1 for none. A plural field is a
set in the bits of an integer.
"""

from collections.abc import Callable
from functools import cache
from inspect import getmembers, isfunction
from typing import Any, NamedTuple

from workbench.games.casefiles.case.floor_plan import FloorPlan
from workbench.games.casefiles.case.vocabulary import ALL_WINDOWS

NOBODY = -1


class Move(NamedTuple):
    """A paid action."""

    verb: str
    target: int
    window: int = -1


class Clue(NamedTuple):
    """What one action returns. With a `speaker` it is testimony, and each of its facts has a window."""

    facts: tuple[Any, ...]
    speaker: int = NOBODY
    confidence: int = 100
    asides: tuple[Any, ...] = ()
    """Facts that KOA adds, which are true whoever was speaking."""


class OpenShapes(NamedTuple):
    line: str
    shapes: tuple[str, ...]
    """Those that the line is heard with, its own first."""


class Named(NamedTuple):
    """KOA names somebody: the culprit of a reverse case, or the victim of a frame job."""

    person: int


class Keys(NamedTuple):
    people: int


class LeftIn(NamedTuple):
    """The scene is one of these rooms."""

    rooms: int


class Happened(NamedTuple):
    """It happened in one of these windows. If that is only `reported`, a stager has made it up."""

    windows: int
    reported: bool = False


class Untouched(NamedTuple):
    """Nobody did it, or rigged it, in these windows."""

    windows: int


class Tip(NamedTuple):
    """An interview that is worth its action, and whom it concerns, if anybody. It proves nothing."""

    witness: int
    window: int
    subject: int


class Rumour(NamedTuple):
    motive: int
    people: int


class Place(NamedTuple):
    """A person was in one of `rooms`. `anchor` is the room that was named, if any."""

    window: int
    person: int
    rooms: int
    anchor: int


class Company(NamedTuple):
    """These people were in the room, and nobody else."""

    window: int
    room: int
    people: int


class Among(NamedTuple):
    """At least `headcount` of these people were in the room."""

    window: int
    room: int
    people: int
    headcount: int


class Together(NamedTuple):
    """The speaker was with this person, somewhere."""

    window: int
    person: int


class Heard(NamedTuple):
    """It happened next door in `room`; with no room, it did not happen in any room within `earshot`."""

    window: int
    earshot: int
    room: int


class Sighting(NamedTuple):
    """Whether the item was in this room, still untouched."""

    window: int
    room: int
    present: bool


class Motion(NamedTuple):
    window: int
    room: int
    moving: bool


class Passages(NamedTuple):
    """Who went through a door as the window began, and into which room. Not everyone is named."""

    window: int
    device: int
    crossings: tuple[tuple[int, int], ...]


class Drift(NamedTuple):
    """What the muddled witness tells of one window happened `shift` windows later."""

    shift: int


class Scene(NamedTuple):
    """This is the scene. It looks `gentle`, `wiped`, or like the work of `one` person or a `pair`.

    In a case of a set depth, one person's work shows whether it was `rigged` or done `by_hand`.
    """

    room: int
    look: str
    owner: int
    """Whose belonging lies there."""


class Undisturbed(NamedTuple):
    room: int


class Tool(NamedTuple):
    methods: int
    conviction: int


class Smudge(NamedTuple):
    """The case's mark, which everyone guilty carries."""

    people: int
    conviction: int


class Belonging(NamedTuple):
    """Found at the scene. Its owner keeps it in a bag in `bag_room`."""

    owner: int
    conviction: int
    bag_room: int


class Bag(NamedTuple):
    owner: int
    rifled: bool


class Trail(NamedTuple):
    """Whoever did it was in this room one window before (-1) or after (+1)."""

    offset: int
    room: int
    sign: str


class Lead(NamedTuple):
    """There is more to find in this room, which may be the one just searched."""

    room: int


class ItemFound(NamedTuple):
    """The item itself. With a note beside it, there was no crime."""

    room: int
    note: bool


class Strays(NamedTuple):
    """The windows in which this room's sensor fired with nobody there."""

    room: int
    windows: int


class Remark(NamedTuple):
    """Something that proves nothing, such as a refusal. `line` names the sentence for it."""

    line: str


@cache
def exactly(window: int, person: int, room: int) -> Place:
    return Place(window, person, 1 << room, room)


def handlers(reader: type) -> dict[type, Callable[..., Any]]:
    """A class's methods that take a `fact`, by the kind that each is annotated with."""
    methods = [method for _, method in getmembers(reader, isfunction)]
    return {method.__annotations__["fact"]: method for method in methods if "fact" in method.__annotations__}


def redated(facts: tuple[Any, ...], drift: int) -> tuple[Any, ...]:
    """A muddled witness's facts, moved to the windows that they are really about."""
    dated = [fact for fact in facts if type(fact) is not Remark and fact.window + drift in ALL_WINDOWS]
    return tuple([type(fact)(fact.window + drift, *fact[1:]) for fact in dated])


def named_passages(plan: FloorPlan, log: Passages) -> list[Place]:
    """A named passage places its person twice: before it and after."""
    places: list[Place] = []
    for person, end in log.crossings:
        if person != NOBODY:
            start = sum(plan.doors[log.device - plan.size]) - end
            places += exactly(log.window - 1, person, start), exactly(log.window, person, end)
    return places
