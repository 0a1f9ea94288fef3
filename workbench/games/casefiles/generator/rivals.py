"""An evening built round its rivals: wrong answers that only a technique of the right depth rules out."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from workbench.engine.streams import Stream
from workbench.games.casefiles.case.bitsets import members
from workbench.games.casefiles.case.floor_plan import FloorPlan
from workbench.games.casefiles.case.variations import LIARS
from workbench.games.casefiles.case.vocabulary import DEEP, INCIDENT_WINDOWS, WINDOWS
from workbench.games.casefiles.case.world import ByWindow, Deed, Notice, Recipe, Stage
from workbench.games.casefiles.generator.timeline import Cast, Draw

RIVALS = 2


class Roles(NamedTuple):
    depth: int
    source: str | None
    """The lead, if there is one."""
    cast: Cast
    suspects: list[int]
    """The innocents but for the reporter. Rivals come first, and whoever is framed comes last."""
    rivals: list[int]
    """Those whom nothing shallower than `depth` clears."""
    listed: list[int]
    """Those whom the mark clears."""
    liars: list[str]
    """Each person's liar model. The innocent speak in that manner too, but truly."""
    hazy_sides: list[tuple[int, ...]]
    """For each person, which of the windows just before (-1) and after (+1) the deed they leave out."""
    stands_off: bool = False
    """The lie is broken by a rival, and not by somebody above suspicion."""
    has_company: bool = False
    """A rival has an alibi that holds, though the proof can do without it."""


def draw_roles(draw: Draw, cast: Cast, depth: int, is_led: bool) -> Roles:
    """Liar models and haziness are drawn alike for everybody, so that neither can point at the guilty."""
    stream, settings, recipe = draw.stream, draw.settings, draw.recipe
    kind, rates = recipe.kind, settings.rivals
    suspects = stream.shuffled([person for person in cast.innocents if person != cast.reporter])
    marked = (
        depth != DEEP or kind.planted or recipe.catch.moves_item or stream.chance(rates.mark_percent / 100)
    )
    # A third rival would leave no room on the lists for anybody to be left out, and no bystander to ask.
    marked = marked or not (is_led and rates.shared_motive)
    count = RIVALS if marked else RIVALS + 1
    if depth == 1:
        count = stream.chance(rates.fob_percent / 100) and kind.culprits == 1 and not recipe.catch.hides_entry
    rivals = suspects[:count] if kind.hides_culprit else []

    mix = settings.difficulties[recipe.difficulty].liar
    liars = [stream.weighted(mix) for _ in range(cast.size)]
    for person in suspects[1:] if kind.culprits > 1 else ():
        liars[person] = liars[suspects[0]]
    for person in cast.culprits:
        liars[person] = recipe.liar
    sides: list[tuple[int, ...]] = [
        (stream.choice((-1, 1)),) if stream.chance(rates.hazy_percent / 100) else () for _ in range(cast.size)
    ]
    if depth >= DEEP and rivals and route_side(recipe):
        sides = [(-1, 1) if is_led else (route_side(recipe),) * len(own) for own in sides]
    source = stream.weighted(settings.briefings[recipe.shape].source) if is_led else None
    roles = Roles(depth, source, cast, suspects, rivals, suspects[RIVALS:] if marked else [], liars, sides)
    if is_led:
        return roles
    stands_off, has_company = (
        stream.chance(it / 100) for it in (rates.standoff_percent, rates.company_percent)
    )
    return roles._replace(stands_off=stands_off and not kind.delayed, has_company=has_company)


def route_side(recipe: Recipe) -> int:
    """The side of the deed on which a twist's counterplay shows the culprit's room, or 0."""
    return recipe.catch.moves_item - recipe.catch.hides_entry


_STAYING = 0.15


class Routes:
    """For each person and window, the rooms from which their evening can still be completed."""

    def __init__(self, plan: FloorPlan, headcount: int) -> None:
        self._around = plan.reach[1]
        self._allowed = [[plan.everywhere] * len(WINDOWS) for _ in range(headcount)]

    def wish(self, person: int, rooms_by_window: Mapping[int, int]) -> bool:
        """Keeps a person to those rooms, unless no walk would then be left."""
        allowed, around, latest = self._allowed[person].copy(), self._around, 0
        for window, rooms in rooms_by_window.items():
            if allowed[window] & ~rooms:
                allowed[window] &= rooms
                latest = max(latest, window)
        while latest:
            latest -= 1
            allowed[latest] &= around[allowed[latest + 1]]
        if allowed[0]:
            self._allowed[person] = allowed
        return allowed[0] > 0

    def walk(self, stream: Stream, gather: float, busy: int, restless: int) -> ByWindow:
        """`gather` is the chance of a step toward company, which `busy` rooms always seem to offer.

        The `restless` people move on whenever they may, and the others tend to stay.
        """
        random, occupied = stream.random, [busy] * len(WINDOWS)
        paths = {}
        for person in stream.shuffled(range(len(self._allowed))):
            path, reach, here = [], -1, 0
            for window, allowed in enumerate(self._allowed[person]):
                choices = allowed & reach
                if restless >> person & 1:
                    choices = choices & ~here or choices
                elif random() < _STAYING:
                    choices = choices & here or choices
                rooms = members(choices & occupied[window] or choices if random() < gather else choices)
                path.append(room := rooms[int(random() * len(rooms))])
                occupied[window] |= 1 << room
                reach = self._around[here := 1 << room]
            paths[person] = tuple(path)
        return tuple([paths[person] for person in range(len(paths))])


Path = tuple[int, int, int]
"""Somebody's rooms in the window before the deed, in that window, and in the one after."""


class Placement:
    """Puts people where their roles need them. `routes` then fills in the rest of the evening."""

    def __init__(self, stream: Stream, recipe: Recipe, stage: Stage, deed: Deed, roles: Roles) -> None:
        self._stream, self._recipe, self._stage, self.roles = stream, recipe, stage, roles
        self._plan = plan = stage.plan
        self._elsewhere = plan.everywhere ^ 1 << deed.scene
        self._far = plan.everywhere ^ plan.reach[1][1 << deed.scene]
        # A frame job asks only who, and its bag shows the way in, so a door would clear a rival for nothing.
        self._by_door = roles.depth == DEEP and not recipe.kind.planted
        self._bystanders_first = sorted(roles.cast.innocents, key=roles.suspects[:RIVALS].__contains__)
        self.deed = deed
        self.routes = Routes(plan, roles.cast.size)
        self.seen_at = [deed.when] * roles.cast.size
        """For each person, the window about which a witness can speak for them."""
        self.attentive: list[tuple[int, int]] = []
        """People, each with a window of which they tell everything."""
        self.exact: list[tuple[int, int]] = []
        """People, each with a window for which they must be believed about their own room."""
        self.listeners: list[tuple[int, int]] = []
        """The attentive whose word dates the deed, and whom a tip must therefore name."""
        self.visits: list[tuple[int, int]] = []
        """People who were innocently alone at the scene in some window, and keep quiet about it."""
        self.left_open = 0
        """Wrong windows that the source does not rule out."""
        self.witnesses: list[tuple[int, int]] = []
        """With no lead: people, each with a window about which the proof may need to ask them."""
        self.notices: list[Notice] = []
        self.companions: dict[int, tuple[int, int]] = {}
        """For some rivals, the window and the companion that clear them."""

    def place(self, reported: int, linger: float) -> None:
        """`reported` is the windows that the briefing gives for the effect."""
        deed, roles, routes = self.deed, self.roles, self.routes
        for person in deed.culprits:
            self._pin(person, (deed.before, deed.scene, deed.after))
            routes.wish(person, dict.fromkeys(range(deed.when + 1, deed.effect + 1), 1 << deed.after))
        for person in roles.cast.innocents:
            routes.wish(person, dict.fromkeys(range(deed.when, deed.effect + 1), self._elsewhere))

        if roles.depth >= DEEP and roles.rivals:
            self._shadow_the_culprit()
        else:
            for rival in roles.rivals if roles.depth > 1 else ():
                self._send_far(rival)
            self._occupy_cover(attentive=not self._recipe.kind.wiped)
        if deed.effect > deed.when:
            self._first_who_can(self._bystanders_first, {deed.effect: 1 << deed.after})

        wrong = [window for window in INCIDENT_WINDOWS if not deed.when <= window <= deed.effect]
        wrong = self._stream.shuffled(wrong)
        early = range(deed.effect - 2, deed.when) if deed.effect > deed.when else members(reported)
        tempting = [window for window in wrong if window in early]
        if tempting and (self._recipe.catch.silences_log or self._recipe.catch.trips_sensor):
            self._leave_to_the_twist(tempting.pop())
        if roles.depth > 1 and roles.rivals:
            self._false_trails([window for window in tempting if self._stream.chance(linger)])
        elif roles.depth >= DEEP:
            self._rival_windows(tempting)
        for window in wrong:
            if roles.source in ("logs", None) or self.visits:
                self._clear_scene(window)

    def _pin(self, person: int, path: Path) -> None:
        when, scene, near = self.deed.when, 1 << self.deed.scene, self._plan.reach
        # Far from the deed too, nothing in their own account may put the scene out of reach.
        wishes = {window: near[abs(window - when)][scene] for window in range(len(WINDOWS))}
        wishes[when - 1], wishes[when], wishes[when + 1] = 1 << path[0], 1 << path[1], 1 << path[2]
        self.routes.wish(person, wishes)

    def _first_who_can(self, people: list[int], wish: dict[int, int]) -> int | None:
        for person in people:
            if self.routes.wish(person, wish):
                return person
        return None

    def _speakers(self) -> list[int]:
        """Innocents whose word counts. One who needs a twist's counterplay comes first."""
        people = [person for person in self._bystanders_first if not self._stage.people[person].guest]
        return sorted(people, key=lambda person: person != self._stage.twist_person)

    def _clear_scene(self, window: int) -> None:
        for person in range(self.roles.cast.size):
            self.routes.wish(person, {window: self._elsewhere})

    def _send_far(self, rival: int) -> None:
        """By their own account they were too far away, one window before or after."""
        side = self._stream.choice([side for side in (-1, 1) if side not in self.roles.hazy_sides[rival]])
        self.routes.wish(rival, {self.deed.when + side: self._far})
        self.exact.append((rival, self.deed.when + side))

    def _occupy_cover(self, attentive: bool) -> None:
        """With somebody in the room that the culprit names, no sensor can expose the story."""
        people = sorted(self._bystanders_first, key=lambda person: self._stage.people[person].guest)
        occupant = self._first_who_can(people, {self.deed.when: 1 << self.deed.cover})
        if attentive and occupant is not None:
            self.attentive.append((occupant, self.deed.when))

    def _paths(self, person: int) -> list[Path]:
        """The ways to seem as guilty as the culprit in all that this person tells, and yet be cleared."""
        deed, plan, sides = self.deed, self._plan, self.roles.hazy_sides[person]
        around, next_door = plan.reach[1], plan.next_door[deed.scene]
        if len(sides) == 2:
            side = route_side(self._recipe)
            self.seen_at[person] = deed.when + side
            other_ways = next_door ^ 1 << (deed.before if side < 0 else deed.after)
            return [(room, room, room) for room in members(other_ways or self._far)]
        for side in sides:
            # Only the log of the way in is never offline, so only that way can rule out a room next door.
            by_door = next_door ^ 1 << deed.before if side < 0 and self._by_door else 0
            kept = deed.after if side < 0 else deed.before
            paths = [
                (room, middle, kept) if side < 0 else (kept, middle, room)
                for room in members(self._far | by_door)
                for middle in members(around[1 << room] & around[1 << kept] & self._elsewhere)
            ]
            if paths:
                self.seen_at[person] = deed.when + side
                return paths
        middles = around[1 << deed.before] & around[1 << deed.after] & self._elsewhere
        return [(deed.before, middle, deed.after) for middle in members(middles)]

    def _covers(self) -> int:
        """The rooms that the culprit could name without their own account giving them away."""
        deed, around = self.deed, self._plan.reach[1]
        if self._recipe.liar_model.evasive:
            return self._plan.next_door[deed.scene]
        covers = self._elsewhere
        for person in deed.culprits:
            for side, room in ((-1, deed.before), (1, deed.after)):
                covers &= -1 if side in self.roles.hazy_sides[person] else around[1 << room]
        return covers

    def _shadow_the_culprit(self) -> None:
        """One rival is in the room that the culprit names, so that a clash of accounts leaves two."""
        roles, stream, when = self.roles, self._stream, self.deed.when
        paths = [self._paths(person) for person in range(roles.cast.size)]
        covers, shadow, crowded = self._covers(), None, False
        next_door = self._plan.next_door[self.deed.scene]
        for rival in sorted(roles.rivals, key=lambda person: LIARS[roles.liars[person]].evasive):
            if shadow is None:
                fitting = [path for path in paths[rival] if covers >> path[1] & 1]
            else:
                # Where two did it, two rivals vouch for each other as well. Otherwise they keep apart.
                together = self._recipe.kind.culprits > 1
                fitting = [path for path in paths[rival] if (path[1] == self.deed.cover) == together]
            fitting = [path for path in fitting if next_door >> path[1] & 1] or fitting
            path = stream.choice(fitting or paths[rival])
            self._pin(rival, path)
            crowded |= shadow is not None and path[1] == self.deed.cover
            if shadow is None and fitting:
                shadow, self.deed = rival, replace(self.deed, cover=path[1])
        if shadow is None:
            self._occupy_cover(attentive=roles.depth == DEEP)
        elif not self._recipe.liar_model.blank and (roles.depth == DEEP or not crowded):
            self.attentive.append((shadow, when))
        for person in roles.suspects[len(roles.rivals) :]:
            if self.seen_at[person] != when and not self.routes.wish(
                person, {self.seen_at[person]: self._far}
            ):
                self.seen_at[person] = when

    def _leave_to_the_twist(self, window: int) -> None:
        """One wrong window stands until the twist's counterplay rules it out."""
        if self._recipe.catch.silences_log:
            witness = self._first_who_can(self._speakers(), {window: 1 << self.deed.scene})
            if witness is None:
                return
            self.listeners.append((witness, window))
        elif self.deed.effect > self.deed.when:
            return
        self._clear_scene(window)
        self.left_open |= 1 << window

    def _false_trails(self, windows: list[int]) -> None:
        """The scene has other visits, and suspects stay near, so logs and accounts do not date the deed."""
        next_door = self._plan.next_door[self.deed.scene]
        for window in windows:
            visit = {window - 1: next_door, window: 1 << self.deed.scene, window + 1: next_door}
            if (caller := self._first_who_can(self._bystanders_first, visit)) is not None:
                self.visits.append((caller, window))
        self._linger(windows)

    def _linger(self, windows: list[int]) -> None:
        next_door = self._plan.next_door[self.deed.scene]
        for person in (*self.deed.culprits, *self.roles.rivals):
            for window in windows:
                for beside in (window - 1, window + 1):
                    self.routes.wish(person, {beside: next_door})

    def _rival_windows(self, tempting: list[int]) -> None:
        """Where the question is when, the rivals are other visits. Only a listener tells them apart."""
        deed, next_door = self.deed, self._plan.next_door[self.deed.scene]
        callers = list(deed.culprits) if self._recipe.kind.named else self.roles.suspects[:RIVALS]
        for window in tempting:
            visit = {window - 1: next_door, window: 1 << deed.scene, window + 1: next_door}
            if len(self.visits) < RIVALS and (caller := self._first_who_can(callers, visit)) is not None:
                callers = [person for person in callers if person != caller]
                self.visits.append((caller, window))
                self.left_open |= 1 << window
        for window in (deed.when, *(window for _, window in self.visits)):
            self._listen(window)

    def _listen(self, window: int) -> None:
        listener = self._first_who_can(self._speakers(), {window: self._plan.next_door[self.deed.scene]})
        if listener is not None:
            self.listeners.append((listener, window))
