"""The rules of deduction about who was where and when, and those that count who is left to be there."""

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import members, only
from workbench.games.casefiles.case.facts import NOBODY, named_passages
from workbench.games.casefiles.case.people_and_things import MOST_ROOMS
from workbench.games.casefiles.case.vocabulary import ALL_WINDOWS, COUNTING, INCIDENT_WINDOWS, MAP
from workbench.games.casefiles.case.world import Stage
from workbench.games.casefiles.solver.hypotheses import space_for

Doubted = tuple[tuple[int, int], ...]
"""Some people, and a doubt, for each thing that has been said of one room in one window."""


class Alibis:
    """`live` is the hypotheses that still stand.

    Each rule takes a fact and its `doubt`: the hypotheses under which the speaker may have made it up. When
    two facts clash, only the hypotheses that doubt one of them survive.
    """

    # A plain object with over thirty attributes is slower to read.
    __slots__ = (
        *("stage", "plan", "space", "everyone", "hides_entry", "techniques", "_by_map", "_counts", "live"),
        *("trails", "placed", "companions", "ways", "headcounts", "visited", "_places", "_unopposed"),
        *("_present", "_absent", "_routes", "_entries", "_stray_windows", "_unexplained", "_door_logs"),
    )

    def __init__(self, stage: Stage, techniques: int) -> None:
        self.stage, self.plan, people = stage, stage.plan, len(stage.people)
        self.use(techniques)
        self.space = space = space_for(people, self.plan)
        self.everyone = (1 << people) - 1
        # The reporter did it if, and only if, it is an inside job.
        self.live = space.everything ^ space.who[stage.reporter] ^ space.staged
        self.trails: list[f.Trail] = []
        self.placed = [[-1] * len(ALL_WINDOWS) for _ in range(people)]
        """The room last named for each person and window, believable or not."""
        self.companions = [[0] * people for _ in ALL_WINDOWS]
        """For each window, who was last said to be in the same room as each person."""
        self.ways: dict[tuple[int, int, int], int] = {}
        """By scene, window and offset: the rooms that door logs leave the guilty to come or go by."""
        self.headcounts: list[tuple[f.Among, int]] = []
        self.visited: list[tuple[int, int]] = []
        """Rooms, each with a window in which a log shows that somebody was there."""
        self._places: list[list[tuple[int, int, int]]] = [[] for _ in range(people)]
        self._unopposed = [-1] * people
        """The cells within reach of all a person's places. A claim to one of them clashes with none."""
        self._present: list[Doubted] = [()] * (len(ALL_WINDOWS) * MOST_ROOMS)
        self._absent = self._present.copy()
        """By cell, which is `window * MOST_ROOMS + room`."""
        self._routes: list[tuple[tuple[int, int], ...]] = [()] * len(ALL_WINDOWS)
        """For each window: some hypotheses, and the rooms in one of which their culprits then were."""
        self._entries: dict[tuple[int, int], tuple[int, int]] = {}
        self._stray_windows: dict[int, int] = {}
        self._unexplained: list[f.Motion] = []
        self._door_logs: list[f.Passages] = []
        self.hides_entry = stage.catch.hides_entry

    def use(self, techniques: int) -> None:
        """For what is learned from now on."""
        self.techniques, self._by_map = techniques, bool(techniques & MAP)
        # Cases of no set depth were proved without counting, and their files must leave the same answers.
        self._counts = bool(techniques & COUNTING and self.stage.has_rivals)

    def _all_guilty_among(self, people: int) -> int:
        return self.space.everything ^ self.space.any_of[self.everyone ^ people]

    def _place(self, fact: f.Place, doubt: int) -> None:
        window, person, rooms, room = fact
        if rooms == self.plan.everywhere:
            return
        allowed, cells, within_reach = self.space.claim(person, window, rooms, self._by_map)
        if not cells & self._unopposed[person] or self._routes[window]:
            allowed &= self._despite(person, window, rooms, cells)
        if rooms == 1 << room:
            self.placed[person][window], cell = room, window * MOST_ROOMS + room
            self._present[cell] += ((1 << person, doubt),)
            for people, other_doubt in self._absent[cell]:
                if people >> person & 1:
                    allowed &= other_doubt
        self.live &= allowed | doubt
        self._unopposed[person] &= within_reach
        self._places[person].append((window, rooms, doubt))

    def _despite(self, person: int, window: int, rooms: int, cells: int) -> int:
        """The hypotheses under which neither their other places nor the culprit's route keep them away."""
        allowed = self.space.everything
        for other_window, other_rooms, doubt in (
            () if cells & self._unopposed[person] else self._places[person]
        ):
            apart = abs(window - other_window)
            if not self.plan.reach[apart][rooms] & other_rooms and (self._by_map or not apart):
                allowed &= doubt
        for held, route in self._routes[window]:
            if not rooms & route:
                allowed ^= allowed & held & self.space.who[person]
        return allowed

    def _company(self, fact: f.Company, doubt: int) -> None:
        window, room, people = fact
        space, cell, others = self.space, window * MOST_ROOMS + room, self.everyone ^ people
        for person in members(people):
            self._place(f.exactly(window, person, room), doubt)
            self.companions[window][person] = people
        ruled_out = 0 if people else space.when[window] & space.where[room]
        for held, route in self._routes[window]:
            if not route & ~(1 << room):
                ruled_out |= held & space.any_of[others]
        if ruled_out:
            self.live &= space.everything ^ ruled_out | doubt
        for person, other_doubt in self._present[cell]:
            if person & others:
                self.live &= doubt | other_doubt
        self._absent[cell] += ((others, doubt),)

    def _heard(self, fact: f.Heard, doubt: int) -> None:
        space = self.space
        if fact.room >= 0:
            self.live &= space.effect[fact.window] & space.where[fact.room] | doubt
        elif audible := self.live & space.effect[fact.window] & space.in_rooms[fact.earshot]:
            self.live ^= audible & ~doubt

    def _sighting(self, fact: f.Sighting, doubt: int) -> None:
        space, later = self.space, (1 << len(ALL_WINDOWS)) - (2 << fact.window)
        still_there = space.where[fact.room] & space.in_windows[later]
        self.live &= (still_there if fact.present else space.everything ^ still_there) | doubt

    def _motion(self, fact: f.Motion, doubt: int) -> None:
        window, room, moving = fact
        if not moving:
            self._company(f.Company(window, room, 0), 0)
        elif self.stage.ghosts and room not in self._stray_windows:
            self._unexplained.append(fact)
        elif not self._stray_windows.get(room, 0) >> window & 1:
            self.live ^= self.live & self.space.rigged[window] & self.space.where[room]
            self._occupied(window, room, 1)

    def _strays(self, fact: f.Strays, doubt: int) -> None:
        self._stray_windows[fact.room] = fact.windows
        for window in members(fact.windows):
            self._company(f.Company(window, fact.room, 0), 0)
        waiting, self._unexplained = self._unexplained, []
        for motion in waiting:
            self._motion(motion, 0)

    def _passages(self, fact: f.Passages, doubt: int) -> None:
        window, device, crossings = fact
        plan, space, entering = self.plan, self.space, [end for _, end in crossings]
        one, other = plan.doors[device - plan.size]
        for place in named_passages(plan, fact):
            self._place(place, 0)
        if self._counts and window:
            self._door_logs.append(fact)
        for start, end in ((one, other), (other, one)):
            if self._counts and end in entering:
                # If all are named, they have been placed, and there is nobody left to count.
                walkers = entering.count(end) if (NOBODY, end) in crossings else 0
                self._occupied(window - 1, start, walkers)
                self._occupied(window, end, walkers)
            if not self.live & space.where[end]:
                continue
            if self._by_map and self.stage.has_rivals:
                # The guilty have the scene to themselves, so whoever walks in then, or out after, is guilty.
                self._way(end, window - 1, 1, start, start in entering)
                if not self.hides_entry:
                    self._way(end, window, -1, start, end in entering)
            if not self.hides_entry:
                self._entry(fact, end)

    def _entry(self, log: f.Passages, room: int) -> None:
        """The guilty walk in as the window begins, so they are in one of the scene's door logs."""
        doors, entered = self._entries.get((room, log.window), (0, 0))
        for person, end in log.crossings:
            if end == room:
                entered |= self.everyone if person == NOBODY else 1 << person
        self._entries[room, log.window] = (doors := doors | 1 << log.device, entered)
        if doors.bit_count() == len(self.plan.doors_of[room]):
            there_and_then = self.live & self.space.when[log.window] & self.space.where[room]
            self.live ^= there_and_then & self.space.any_of[self.everyone ^ entered]

    def _way(self, scene: int, when: int, offset: int, across: int, is_used: bool) -> None:
        if there_and_then := self.live & self.space.when[when] & self.space.where[scene]:
            ways = self.ways.get((scene, when, offset), self.plan.next_door[scene])
            self.ways[scene, when, offset] = ways = ways & (1 << across if is_used else ~(1 << across))
            if ways:
                self._route(there_and_then, when + offset, ways)
            else:
                self.live ^= there_and_then

    def _trail(self, fact: f.Trail, doubt: int) -> None:
        if self._by_map:
            self.live &= self.space.in_rooms[self.plan.next_door[fact.room]]
            self.trails.append(fact)
            for when in INCIDENT_WINDOWS:
                self._route(self.space.when[when], when + fact.offset, 1 << fact.room)

    def _route(self, held: int, window: int, route: int) -> None:
        """Holds all that is known of a window against a new way in or out."""
        self._routes[window] += ((held, route),)
        for who, places in zip(self.space.who, self._places, strict=True):
            for other_window, rooms, doubt in places:
                if other_window == window and not rooms & route:
                    self.live ^= self.live & held & who & ~doubt
        for people, doubt in self._absent[window * MOST_ROOMS + only(route)] if only(route) >= 0 else ():
            self.live ^= self.live & held & self.space.any_of[people] & ~doubt

    def _among(self, fact: f.Among, doubt: int) -> None:
        if self._counts:
            self.headcounts.append((fact, doubt))

    def _occupied(self, window: int, room: int, headcount: int) -> None:
        """A record shows that this many were there, and not who. Only counting can use that."""
        self.visited.append((room, window))
        if self._counts and headcount:
            self.headcounts.append((f.Among(window, room, self.everyone, headcount), 0))

    def _recount(self) -> None:
        """A count may only add up later, so each is kept, and all are tried after each clue."""
        for (window, room, people, headcount), doubt in self.headcounts:
            reached = [self.live] + [0] * headcount
            for person in members(people):
                if _counted(reached, self._may_be_in(person, window, room)) == self.live:
                    break
            self.live &= reached[-1] | doubt
        for window, device, crossings in self._door_logs:
            ends = self.plan.doors[device - self.plan.size]
            for start, end in (ends, ends[::-1]):
                if (
                    self._present[(window - 1) * MOST_ROOMS + start]
                    and self._present[window * MOST_ROOMS + end]
                ):
                    self._count_walkers(window, start, end, [room for _, room in crossings].count(end))

    def _count_walkers(self, window: int, start: int, end: int, logged: int) -> None:
        """No more people can be believed to have gone through a door than its log shows."""
        walked: dict[int, int] = {}
        for person, doubt in self._present[(window - 1) * MOST_ROOMS + start]:
            for other, other_doubt in self._present[window * MOST_ROOMS + end]:
                if person == other:
                    walked[person] = walked.get(person, 0) | ~(doubt | other_doubt)
        reached = [self.live] + [0] * (logged + 1)
        for believed in walked.values():
            _counted(reached, believed)
        unlogged = self.space.when[window] & self.space.where[end] if self.hides_entry else 0
        self.live ^= reached[-1] & ~unlogged

    def would_clear(self, person: int, window: int, room: int) -> bool:
        """Whether having been in this room would rule a suspect out."""
        return not self.live & self.space.who[person] & self._may_be_in(person, window, room)

    def _may_be_in(self, person: int, window: int, room: int) -> int:
        """The hypotheses under which nothing that is known keeps this person out of the room."""
        possible, cell, _ = self.space.claim(person, window, 1 << room, self._by_map)
        for people, doubt in self._absent[window * MOST_ROOMS + room]:
            if people >> person & 1:
                possible &= doubt
        if possible & self.live and (not cell & self._unopposed[person] or self._routes[window]):
            possible &= self._despite(person, window, 1 << room, cell)
        return possible


def _counted(reached: list[int], held: int) -> int:
    """Counts one more set. `reached[n]` is the hypotheses that are in n or more; the last is returned."""
    for number in range(len(reached) - 1, 0, -1):
        reached[number] |= reached[number - 1] & held
    return reached[-1]
