"""Where everybody truly was, window by window."""

from typing import NamedTuple

from workbench.engine.streams import Stream
from workbench.games.casefiles.case.bitsets import members
from workbench.games.casefiles.case.floor_plan import FloorPlan
from workbench.games.casefiles.case.people_and_things import HOUSEMATES, METHODS_A_CASE, MOTIVES_A_CASE
from workbench.games.casefiles.case.vocabulary import INCIDENT_WINDOWS, LONGEST_DELAY, WINDOWS
from workbench.games.casefiles.case.world import ByWindow, Deed, Recipe
from workbench.games.casefiles.content.settings import CasefileSettings

_LAST = len(WINDOWS) - 1
_SETUPS_AND_EFFECTS = [
    (setup, effect)
    for setup in INCIDENT_WINDOWS
    for effect in INCIDENT_WINDOWS
    if 0 < effect - setup <= LONGEST_DELAY
]


class Draw:
    """What every step of one attempt at a case draws on."""

    def __init__(self, stream: Stream, settings: CasefileSettings, recipe: Recipe) -> None:
        self.stream, self.settings, self.recipe = stream, settings, recipe
        self.week = settings.strengths(recipe.theme)
        """The strength of each modifier of the theme."""
        self.gather = self.week.get("crowds", settings.witnesses.gather_percent) / 100
        """The chance that a step is toward company."""
        self.glimpse_percent = self.week.get("glimpses", settings.witnesses.glimpse_percent)
        self.span = self._span()
        """How many windows the reporter leaves open, before a shape's extra ones."""

    def _span(self) -> int:
        habits, span = self.settings.witnesses, self.settings.coverages[self.recipe.coverage].span
        if not (habits.shorter_report_percent or habits.longer_report_percent):
            return span
        stream = self.stream.child("report")
        # A wrong watch is confusion enough about the time.
        if span > 2 and (
            self.recipe.catch.shifts_watch or stream.chance(habits.shorter_report_percent / 100)
        ):
            return span - 1
        return span + stream.chance(habits.longer_report_percent / 100)


class Cast(NamedTuple):
    """Who plays which part. The `decoy` is an innocent whom every grudge, mark and key also fits."""

    size: int
    reporter: int
    culprits: tuple[int, ...]
    decoy: int
    innocents: tuple[int, ...]
    """The decoy first. The last is the key witness, whom no mark or key fits."""


class Evening(NamedTuple):
    deed: Deed
    timeline: ByWindow
    witnesses: tuple[tuple[int, int], ...]
    """People, each with a window that they must be able to tell clearly for an alibi to stand."""


def draw_cast(draw: Draw) -> Cast:
    """A guest comes last, and reports nothing."""
    stream, recipe = draw.stream, draw.recipe
    kind, count, reporter = recipe.kind, HOUSEMATES + ("guest" in draw.week), stream.below(HOUSEMATES)
    others = stream.shuffled([person for person in range(count) if person != reporter])
    if kind.staged:
        return Cast(count, reporter, (reporter,), others[0], tuple(others))
    guilty = kind.culprits
    innocents = (others[guilty], *stream.shuffled([*others[guilty + 1 :], reporter]))
    return Cast(count, reporter, tuple(sorted(others[:guilty])), innocents[0], innocents)


def draw_evening(draw: Draw, plan: FloorPlan, cast: Cast, scene: int) -> Evening:
    stream, settings, recipe = draw.stream, draw.settings, draw.recipe
    deed = draw_deed(stream, recipe, plan, cast, scene)
    walker = _Walker(stream, plan, deed, draw.gather, porch="parcels" in draw.week)
    paths: dict[int, tuple[int, ...]] = {}
    for culprit in cast.culprits:
        paths[culprit] = walker.walk(
            {deed.when - 1: deed.before, deed.when: scene, deed.when + 1: deed.after}
        )

    loner_chance = 1 if recipe.kind.wiped else settings.witnesses.loner_percent / 100
    pins, witnesses = _alibis(stream, plan, cast, deed, loner_chance)
    if deed.effect != deed.when:
        # The two-step's true alibi: somebody keeps the culprit company for the effect.
        companion = cast.innocents[-1]
        if plan.distance[pins[companion][deed.when]][deed.after] > 1:
            pins[companion] = {deed.when: deed.after}
        for window in range(deed.when + 1, deed.effect + 1):
            pins[companion][window] = paths[cast.culprits[0]][window]
        witnesses.append((companion, deed.effect))
    for person in cast.innocents:
        paths[person] = walker.walk(pins[person])
    return Evening(deed, tuple([paths[person] for person in range(cast.size)]), tuple(witnesses))


def draw_deed(stream: Stream, recipe: Recipe, plan: FloorPlan, cast: Cast, scene: int) -> Deed:
    when = effect = stream.choice(INCIDENT_WINDOWS)
    if recipe.kind.delayed:
        when, effect = stream.choice(_SETUPS_AND_EFFECTS)
    elsewhere, around, ways = plan.everywhere ^ 1 << scene, plan.reach[1], plan.neighbours[scene]
    if recipe.catch.moves_item:
        # The item needs a room to be moved on to.
        ways = tuple([room for room in ways if plan.next_door[room] & elsewhere])
    before = stream.choice(ways)
    after = stream.choice([room for room in ways if around[1 << room] & around[1 << before] & elsewhere])
    walkable = around[1 << before] & around[1 << after] & elsewhere
    if recipe.liar_model.evasive:
        # With no lie to date the deed, the witness in this room is placed to hear it.
        cover = stream.choice(plan.neighbours[scene])
    elif recipe.kind.wiped:
        cover = stream.choice(members(elsewhere & ~walkable))
    else:
        cover = stream.choice(members(walkable))
    resting = after
    if recipe.catch.moves_item:
        resting = stream.choice(members(plan.next_door[after] & elsewhere))
    method, motive = stream.below(METHODS_A_CASE), stream.below(MOTIVES_A_CASE)
    return Deed(cast.culprits, when, effect, scene, before, after, cover, resting, method, motive)


def _alibis(
    stream: Stream, plan: FloorPlan, cast: Cast, deed: Deed, loner_chance: float
) -> tuple[dict[int, dict[int, int]], list[tuple[int, int]]]:
    """Gives innocents an alibi that can be checked, by company or by distance.

    The last innocent is always in the room that the culprit's story names, so that a lie can show.
    """
    when = deed.when
    far = members(plan.everywhere ^ plan.reach[1][1 << deed.scene])
    pins: dict[int, dict[int, int]] = {}
    witnesses = [(cast.innocents[-1], when)]
    sociable = []
    for person in cast.innocents[:-1]:
        if stream.chance(loner_chance):
            beside = when + stream.choice((-1, 1))
            pins[person] = dict.fromkeys((when, beside), stream.choice(far))
            witnesses.append((person, beside))
        else:
            sociable.append(person)
    if len(sociable) > 1:
        one, other, *sociable = stream.shuffled(sociable)
        room = stream.choice(members(plan.everywhere ^ 1 << deed.scene))
        pins[one], pins[other] = {when: room}, {when: room}
        witnesses += [(one, when), (other, when)]
    for person in (*sociable, cast.innocents[-1]):
        pins[person] = {when: deed.cover}
    return pins, witnesses


class _Walker:
    """Fills in one evening after another around pinned windows, keeping the scene clear when it must be."""

    def __init__(self, stream: Stream, plan: FloorPlan, deed: Deed, gather: float, porch: bool) -> None:
        self._random = stream.random
        self._around = plan.reach[1]
        self._gather = gather
        self._occupied = [int(porch)] * len(WINDOWS)
        self._open = [plan.everywhere] * len(WINDOWS)
        for window in range(deed.when, deed.effect + 1):
            self._open[window] ^= 1 << deed.scene

    def walk(self, pins: dict[int, int]) -> tuple[int, ...]:
        """`pins` are consecutive windows."""
        path = [pins.get(window, -1) for window in range(len(WINDOWS))]
        for window in range(max(pins) + 1, _LAST + 1):
            path[window] = self._step(path[window - 1], window)
        for window in range(min(pins) - 1, -1, -1):
            path[window] = self._step(path[window + 1], window)
        for window, room in enumerate(path):
            self._occupied[window] |= 1 << room
        return tuple(path)

    def _step(self, room: int, window: int) -> int:
        choices = self._around[1 << room] & self._open[window]
        if self._random() < self._gather:
            choices = choices & self._occupied[window] or choices
        rooms = members(choices)
        return rooms[int(self._random() * len(rooms))]
