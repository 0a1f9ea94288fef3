"""The rules of deduction about who was where and when, and those that count who is left to be there."""

from collections.abc import Iterable

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import members
from workbench.games.casefiles.case.facts import NOBODY, named_passages
from workbench.games.casefiles.case.vocabulary import COUNTING, INCIDENT_WINDOWS, MAP, WINDOWS
from workbench.games.casefiles.case.world import Stage
from workbench.games.casefiles.solver.hypotheses import space_for


class Alibis:
    """`live` is the hypotheses that still stand.

    Each rule takes a fact and its `doubt`: the hypotheses under which the speaker may have made it up. When
    two facts clash, only the hypotheses that doubt one of them survive.
    """

    def __init__(self, stage: Stage, techniques: int) -> None:
        self.stage = stage
        self.use(techniques)
        self.plan = plan = stage.plan
        self.space = space = space_for(len(stage.people), plan)
        # The reporter did it if, and only if, it is an inside job.
        self.live = space.everything ^ space.who[stage.reporter] ^ space.staged
        self.trails: list[f.Trail] = []
        self.strays: dict[int, int] = {}
        self.placed = [[-1] * len(WINDOWS) for _ in stage.people]
        """The room last named for each person and window, believable or not."""
        self.companions: list[dict[int, int]] = [{} for _ in WINDOWS]
        """For each window, who was last said to be in the same room as each person."""
        self._places: list[list[tuple[int, int, int]]] = [[] for _ in stage.people]
        self._companies: list[list[tuple[int, int, int]]] = [[] for _ in WINDOWS]
        self._entries: dict[tuple[int, int], tuple[int, int]] = {}
        self._unexplained: list[f.Motion] = []
        self.ways: dict[tuple[int, int, int], int] = {}
        """By scene, window and offset: the rooms that door logs leave the guilty to come or go by."""
        self.headcounts: list[tuple[f.Among, int]] = []
        self.visited: list[tuple[int, int]] = []
        """Rooms, each with a window in which a log shows that somebody was there."""
        self._door_logs: list[f.Passages] = []

    def use(self, techniques: int) -> None:
        """For what is learned from now on."""
        self.techniques, self._by_map = techniques, bool(techniques & MAP)
        # Cases of no set depth were proved without counting, and their files must leave the same answers.
        self._counts = bool(techniques & COUNTING and self.stage.has_rivals)

    def _all_guilty_among(self, people: int) -> int:
        return ~self.space.any_of[((1 << len(self.stage.people)) - 1) ^ people]

    def _place(self, fact: f.Place, doubt: int) -> None:
        window, person, rooms, _ = fact
        if rooms == self.plan.everywhere:
            return
        live = self.live & (self.space.allowed_by_place(person, window, rooms, self._by_map) | doubt)
        reach = self.plan.reach
        for other_window, other_rooms, other_doubt in self._places[person]:
            apart = abs(window - other_window)
            if not reach[apart][rooms] & other_rooms and (self._by_map or not apart):
                live &= doubt | other_doubt
        if not rooms & (rooms - 1):
            self.placed[person][window] = fact.anchor
            for room, people, other_doubt in self._companies[window]:
                if room == fact.anchor and not people >> person & 1:
                    live &= doubt | other_doubt
        self.live = live
        self._places[person].append((window, rooms, doubt))
        self._off_route(person, window, rooms, doubt)

    def _company(self, fact: f.Company, doubt: int) -> None:
        window, room, people = fact
        for person, places in enumerate(self._places):
            if people >> person & 1:
                self._place(f.Place(window, person, 1 << room, room), doubt)
                continue
            for other_window, rooms, other_doubt in places:
                if other_window == window and rooms == 1 << room:
                    self.live &= doubt | other_doubt
            if self.trails or self.ways:
                self._off_route(person, window, self.plan.everywhere ^ 1 << room, doubt)
        if not people:
            self.live &= ~(self.space.when[window] & self.space.where[room]) | doubt
        self.companions[window].update(dict.fromkeys(members(people), people))
        self._companies[window].append((room, people, doubt))

    def _heard(self, fact: f.Heard, doubt: int) -> None:
        space = self.space
        if fact.room >= 0:
            self.live &= space.effect[fact.window] & space.where[fact.room] | doubt
        else:
            self.live &= ~(space.effect[fact.window] & space.in_rooms[fact.earshot]) | doubt

    def _sighting(self, fact: f.Sighting, doubt: int) -> None:
        later = (1 << len(WINDOWS)) - (2 << fact.window)
        still_there = self.space.where[fact.room] & self.space.in_windows[later]
        self.live &= (still_there if fact.present else ~still_there) | doubt

    def _motion(self, fact: f.Motion, doubt: int) -> None:
        window, room, moving = fact
        if not moving:
            self._company(f.Company(window, room, 0), 0)
        elif self.stage.ghosts and room not in self.strays:
            self._unexplained.append(fact)
        elif not self.strays.get(room, 0) >> window & 1:
            self.live &= ~(self.space.rigged[window] & self.space.where[room])
            self._occupied(window, room, 1)

    def _strays(self, fact: f.Strays, doubt: int) -> None:
        self.strays[fact.room] = fact.windows
        for window in members(fact.windows):
            self._company(f.Company(window, fact.room, 0), 0)
        waiting, self._unexplained = self._unexplained, []
        for motion in waiting:
            self._motion(motion, 0)

    def _passages(self, fact: f.Passages, doubt: int) -> None:
        window, device, crossings = fact
        one, other = self.plan.doors[device - self.plan.size]
        for place in named_passages(self.plan, fact):
            self._place(place, 0)
        if self.stage.has_rivals and self._by_map:
            self._ways_through(fact, one, other)
            self._ways_through(fact, other, one)
        if self._counts and window:
            self._door_logs.append(fact)
            for start, end in ((one, other), (other, one)):
                if walkers := sum(room == end for _, room in crossings):
                    self._occupied(window - 1, start, walkers)
                    self._occupied(window, end, walkers)
        if self.stage.catch.hides_entry:
            return
        everyone = (1 << len(self.stage.people)) - 1
        for room in (one, other):
            doors, entered = self._entries.get((room, window), (0, 0))
            for person, end in crossings:
                if end == room:
                    entered |= everyone if person == NOBODY else 1 << person
            self._entries[room, window] = (doors := doors | 1 << device, entered)
            if doors.bit_count() == len(self.plan.doors_of[room]):
                # The guilty walk in as the window begins, so they are in one of this room's door logs.
                there_and_then = self.space.when[window] & self.space.where[room]
                self.live &= ~there_and_then | self._all_guilty_among(entered)

    def _ways_through(self, log: f.Passages, room: int, across: int) -> None:
        """The guilty have the scene to themselves, so whoever walks in then, or out afterwards, is guilty."""
        ends = {end for _, end in log.crossings}
        for offset, when, used in ((-1, log.window, room in ends), (1, log.window - 1, across in ends)):
            there_and_then = self.space.when[when] & self.space.where[room]
            if self.live & there_and_then and not (offset < 0 and self.stage.catch.hides_entry):
                ways = self.ways.get((room, when, offset), self.plan.next_door[room])
                self.ways[room, when, offset] = ways = ways & (1 << across if used else ~(1 << across))
                self.live &= -1 if ways else ~there_and_then
                self._retrace(when + offset)

    def _trail(self, fact: f.Trail, doubt: int) -> None:
        if self._by_map:
            self.live &= self.space.in_rooms[self.plan.next_door[fact.room]]
            self.trails.append(fact)
            for when in INCIDENT_WINDOWS:
                self._retrace(when + fact.offset)

    def _retrace(self, window: int) -> None:
        """Holds all that is known of a window against a new way in or out."""
        for person, places in enumerate(self._places):
            for place in places:
                if place[0] == window:
                    self._off_route(person, *place)
            for room, people, doubt in self._companies[window]:
                if not people >> person & 1:
                    self._off_route(person, window, self.plan.everywhere ^ 1 << room, doubt)

    def _off_route(self, person: int, window: int, rooms: int, doubt: int) -> None:
        self.live &= ~self._ruled_out_by_route(person, window, rooms) | doubt

    def _ruled_out_by_route(self, person: int, window: int, rooms: int) -> int:
        lying, ruled_out = self.space.lying[person], 0
        for offset, room, _ in self.trails:
            if window - offset in INCIDENT_WINDOWS and not rooms >> room & 1:
                ruled_out |= lying[window - offset]
        for (scene, when, offset), ways in self.ways.items():
            if when + offset == window and not rooms & ways:
                ruled_out |= lying[when] & self.space.where[scene]
        return ruled_out

    def _among(self, fact: f.Among, doubt: int) -> None:
        if self._counts:
            self.headcounts.append((fact, doubt))

    def _occupied(self, window: int, room: int, headcount: int) -> None:
        """A record shows that this many were there, and not who. Only counting can use that."""
        self.visited.append((room, window))
        self._among(f.Among(window, room, (1 << len(self.stage.people)) - 1, headcount), 0)

    def _recount(self) -> None:
        """A count may only add up later, so each is kept, and all are tried after each clue."""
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
