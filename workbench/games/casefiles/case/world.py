"""One case: what the player is shown from the start, and what truly happened."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from operator import not_
from typing import Annotated, NamedTuple

from pydantic import Field

from workbench.games.casefiles.case.facts import NOBODY, Move, Place, Tip
from workbench.games.casefiles.case.floor_plan import FloorPlan, floor_plan
from workbench.games.casefiles.case.people_and_things import Incident, Method, Motive, Person, Residue, Room
from workbench.games.casefiles.case.themes import FIRST_THEMES, Voice, Week
from workbench.games.casefiles.case.variations import LIARS, NO_TWIST, SHAPES, TWISTS, Liar, Shape, Twist
from workbench.games.casefiles.case.vocabulary import label

ByWindow = tuple[tuple[int, ...], ...]
"""A value for each person and window."""

_IF_SET = Field(exclude_if=not_)
"""An empty value is not written out, so a case that has no use for the field keeps its uid."""


class Recipe(NamedTuple):
    """What is drawn once for a case, and kept through its attempts."""

    difficulty: str
    shape: str
    liar: str
    coverage: str
    twist: str | None
    theme: str | None

    @property
    def kind(self) -> Shape:
        return SHAPES[self.shape]

    @property
    def liar_model(self) -> Liar:
        return LIARS[self.liar]

    @property
    def catch(self) -> Twist:
        return TWISTS[self.twist] if self.twist else NO_TWIST


@dataclass(frozen=True)
class Stage:
    """Everything here is public. The twist is, because the briefing hints at it."""

    house: str
    people: tuple[Person, ...]
    rooms: tuple[Room, ...]
    doors: tuple[str, ...]
    incident: Incident
    methods: tuple[Method, ...]
    motives: tuple[Motive, ...]
    mark: Residue
    reporter: int
    sensors: int
    """Rooms with a motion sensor."""
    reluctant: int
    twist: str | None
    theme: str | None
    spotless: int
    """A planted belonging is at least this convincing."""
    unsure: int
    """Testimony that is no surer than this sounds hesitant."""
    wording: int
    """Picks among the phrasings."""
    twist_person: int = NOBODY
    """The witness who will not talk, or whose watch is wrong."""
    drift_log: tuple[int, int] = (-1, -1)
    """The device and window whose log shows how wrong the watch is."""
    blur: int = 0
    """Testimony that is less sure than this proves nothing."""
    dark: int = 0
    flashlight: int = -1
    source: str | None = None
    """The verb that dates the deed and gives tips. None in a case with no lead."""
    warm_actions: int = 0
    """The source gives nothing after this many actions."""
    lesson: str | None = None
    """What a tutorial case teaches."""
    unled: Annotated[bool, _IF_SET] = False
    """It has a set depth and no lead, so the reasons to ask somebody are in the evidence."""
    week: Annotated[Week | None, _IF_SET] = None
    voice: Annotated[Voice | None, _IF_SET] = None

    @property
    def has_rivals(self) -> bool:
        """Whether a depth was asked of it. Only then do all four techniques apply."""
        return self.unled or self.source is not None

    @cached_property
    def plan(self) -> FloorPlan:
        return floor_plan(tuple([room.id for room in self.rooms]), self.doors)

    @property
    def catch(self) -> Twist:
        return TWISTS[self.twist] if self.twist else NO_TWIST

    @property
    def modifiers(self) -> Collection[str]:
        return self.week.modifiers if self.week else FIRST_THEMES.get(self.theme or "", ())

    @property
    def theme_name(self) -> str:
        return self.week.name if self.week else label(self.theme or "")

    @property
    def haunts(self) -> tuple[int, ...]:
        return self.incident.haunts(self.rooms)

    @property
    def outdoors(self) -> tuple[str, ...]:
        """The names of the rooms that one is on, and not in."""
        return tuple([room.name for room in self.rooms if room.preposition == "on"])

    @property
    def ghosts(self) -> bool:
        """Whether a motion sensor may fire with nobody there."""
        return self.catch.trips_sensor or "prowls" in self.modifiers


@dataclass(frozen=True, slots=True)
class Deed:
    culprits: tuple[int, ...]
    """In a false alarm, whoever moved the item."""
    when: int
    effect: int
    """The window in which it took effect: later than `when` only in a two-step."""
    scene: int
    before: int
    after: int
    """The culprit's rooms one window either side."""
    cover: int
    """The room that the culprit's story names."""
    resting: int
    """Where the item is now."""
    method: int
    motive: int


@dataclass(frozen=True, slots=True)
class Accounts:
    """What each person will say. Fields that are not tables hold a set of windows a person."""

    told: ByWindow
    """The room that they name, or -1."""
    roundabout: tuple[int, ...]
    """They say only that they were in or next to that room."""
    recalled: tuple[int, ...]
    """An interview gets the true room, however hazy the account."""
    distracted: tuple[int, ...]
    glimpses: tuple[int, ...]
    confidence: tuple[int, ...]
    interview_confidence: ByWindow
    drift: int
    companions: Annotated[tuple[tuple[int, int], ...], _IF_SET] = ()
    """A window, and whom they say that they were with then, or -1 for both."""


@dataclass(frozen=True, slots=True)
class Gossip:
    holders: tuple[int, ...]
    """The people who hold each motive."""
    rumours: tuple[tuple[int, ...], ...]
    """The motives that each person passes on."""
    pointers: tuple[tuple[int, int], ...]
    """The rooms or windows that each person narrows it to, or 0."""
    sightings: Annotated[tuple[tuple[Place, ...], ...], _IF_SET] = ()
    """Where each person says that somebody else was."""


@dataclass(frozen=True, slots=True)
class Records:
    """What the devices did."""

    fobs: tuple[int, ...]
    """For each person, the windows in which a door log names them."""
    strays: tuple[int, ...]
    """For each room, the windows in which its sensor fired by itself."""
    door_gaps: int
    device_gap: tuple[int, int]
    outage: int
    noisy: int
    deliveries: int


@dataclass(frozen=True, slots=True)
class Leavings:
    """What a search can turn up."""

    marked: int
    owner: int
    """Whose belonging lies at the scene."""
    bag_room: int
    convictions: tuple[int, int, int]
    """Of the method's trace, the mark and the belonging."""
    other_method: int
    """What a first look cannot tell from the real one, when a second search is needed."""
    findable: bool


@dataclass(frozen=True, slots=True)
class Giveaways:
    """What the briefing gives away."""

    tell_line: str
    tell_shapes: tuple[str, ...]
    rooms: int
    windows: int
    reported: bool
    keys: int
    named: int


class Notice(NamedTuple):
    """A witness saw somebody, and says so in an interview about that window."""

    witness: int
    window: int
    subject: int
    """The suspect whom it concerns."""
    seen: int
    lookalikes: int = 0
    """Others whom it may have been, for all that the witness can say."""


@dataclass(frozen=True, slots=True)
class Signposts:
    """What the source knows. A spot is a person, or a room next to the scene, or the door to that room."""

    untouched: tuple[int, ...]
    """For each spot, the windows that it rules out."""
    tips: tuple[tuple[Tip, ...], ...]
    """For each spot."""
    notices: tuple[Notice, ...]
    cagey: bool
    """Nobody speaks of anybody else until a tip has named them as a witness."""


@dataclass(frozen=True, slots=True)
class World:
    recipe: Recipe
    stage: Stage
    deed: Deed
    timeline: ByWindow
    accounts: Accounts
    gossip: Gossip
    records: Records
    leavings: Leavings
    opening: Giveaways
    signposts: Signposts | None = None


class Answer(NamedTuple):
    """What must be proved. A part that the shape does not ask for is left empty."""

    shape: str
    who: tuple[int, ...] = ()
    when: int = -1
    where: int = -1
    how: int = -1
    why: int = -1
    planted: int = -1
    item: int = -1


@dataclass(frozen=True, slots=True)
class Case:
    world: World
    proof: tuple[Move, ...] = ()
    """The solver's paid actions, if it was dealt with them."""
    attempts: int = 0
    forced: bool = False
    """Whether rotation overruled the draw of the shape."""
    aim: int = 0
    """The depth that it was built for, or 0 for none."""
