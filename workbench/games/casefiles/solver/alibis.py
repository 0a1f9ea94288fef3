"""The rules of deduction about who was where, and when."""

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.axes import INCIDENT_WINDOWS, WINDOWS
from workbench.games.casefiles.case.bits import members
from workbench.games.casefiles.case.facts import NOBODY, named_passages
from workbench.games.casefiles.case.world import Stage
from workbench.games.casefiles.solver.hypotheses import space_for


class Alibis:
    """`live` is the hypotheses that still stand.

    Each rule takes a fact and its `doubt`: the hypotheses under which the speaker may have made it up. When
    two facts clash, only the hypotheses that doubt one of them survive.
    """

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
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

    def _all_guilty_among(self, people: int) -> int:
        return ~self.space.any_of[((1 << len(self.stage.people)) - 1) ^ people]

    def _place(self, fact: f.Place, doubt: int) -> None:
        window, person, rooms, _ = fact
        if rooms == self.plan.everywhere:
            return
        live = self.live & (self.space.allowed_by_place(person, window, rooms) | doubt)
        reach = self.plan.reach
        for other_window, other_rooms, other_doubt in self._places[person]:
            if not reach[abs(window - other_window)][rooms] & other_rooms:
                live &= doubt | other_doubt
        if not rooms & (rooms - 1):
            self.placed[person][window] = fact.anchor
            for room, people, other_doubt in self._companies[window]:
                if room == fact.anchor and not people >> person & 1:
                    live &= doubt | other_doubt
        self.live = live
        self._places[person].append((window, rooms, doubt))
        for trail in self.trails:
            self._off_trail(trail, person, window, rooms, doubt)

    def _company(self, fact: f.Company, doubt: int) -> None:
        window, room, people = fact
        for person, places in enumerate(self._places):
            if people >> person & 1:
                self._place(f.Place(window, person, 1 << room, room), doubt)
                continue
            for other_window, rooms, other_doubt in places:
                if other_window == window and rooms == 1 << room:
                    self.live &= doubt | other_doubt
            for trail in self.trails:
                self._off_trail(trail, person, window, self.plan.everywhere ^ 1 << room, doubt)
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

    def _trail(self, fact: f.Trail, doubt: int) -> None:
        self.live &= self.space.in_rooms[self.plan.next_door[fact.room]]
        self.trails.append(fact)
        for person, places in enumerate(self._places):
            for place in places:
                self._off_trail(fact, person, *place)
            for window, companies in enumerate(self._companies):
                for room, people, company_doubt in companies:
                    if not people >> person & 1:
                        self._off_trail(fact, person, window, self.plan.everywhere ^ 1 << room, company_doubt)

    def _off_trail(self, trail: f.Trail, person: int, window: int, rooms: int, doubt: int) -> None:
        when = window - trail.offset
        if when in INCIDENT_WINDOWS and not rooms >> trail.room & 1:
            self.live &= ~self.space.lying[person][when] | doubt
