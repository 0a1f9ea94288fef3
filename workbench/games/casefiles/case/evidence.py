"""What each action returns, derived from the truth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import bits, members, only
from workbench.games.casefiles.case.facts import NOBODY, Clue, Move
from workbench.games.casefiles.case.floor_plan import FloorPlan
from workbench.games.casefiles.case.vocabulary import ALL_WINDOWS, PEOPLE_SOURCES, WINDOWS
from workbench.games.casefiles.case.world import Notice, Stage, World

PORCH = 0
"""The room at which couriers call."""

CAGEY = f.Remark("cagey")


@dataclass(frozen=True, slots=True)
class Exhibit:
    id: str
    title: str
    text: str
    clue: Clue
    move: Move | None = None
    barred: bool = False
    """The move was paid for, but met silence or darkness."""


def all_moves(headcount: int, plan: FloorPlan, sensors: int) -> list[Move]:
    people = range(headcount)
    devices = (*members(sensors), *range(plan.size, len(plan.device_ids)))
    return [
        *[Move(verb, person) for verb in ("gossip", "whereabouts") for person in people],
        *[Move("interview", person, window) for person in people for window in ALL_WINDOWS],
        *[Move("search", room) for room in range(plan.size)],
        *[Move("logs", device, window) for device in devices for window in ALL_WINDOWS],
    ]


def is_barred(stage: Stage, move: Move, done: Sequence[Move]) -> bool:
    """Whether a move would meet silence or darkness. The briefing says so, and how to get round it."""
    if move.verb == "search":
        return bool(stage.dark >> move.target & 1) and Move("search", stage.flashlight) not in done
    return (
        stage.catch.mutes_witness
        and move.target == stage.twist_person
        and move.verb in ("whereabouts", "interview")
        and Move("gossip", move.target) not in done
    )


def opens_up(move: Move, clue: Clue, tips: Iterable[f.Tip]) -> bool:
    """Whether somebody who was cagey in this interview has since been named as a witness."""
    return CAGEY in clue.facts and any(tip.witness == move.target for tip in tips)


def asks_for_another_look(move: Move, clue: Clue) -> bool:
    return any(type(fact) is f.Lead and fact.room == move.target for fact in clue.facts)


class Sources:
    """The people, rooms and devices of one case, ready to be asked."""

    def __init__(self, world: World, stays_warm: bool = False) -> None:
        self._world, self._stays_warm = world, stays_warm
        self._plan = world.stage.plan
        self._haunts = bits(world.stage.haunts)
        self._occupants = [[0] * self._plan.size for _ in WINDOWS]
        for person, path in enumerate(world.timeline):
            for window, room in enumerate(path):
                self._occupants[window][room] |= 1 << person
        self._may_bar = bool(world.stage.dark) or world.stage.catch.mutes_witness
        self._said: dict[tuple[Move, bool], Clue] = {}
        self._tipped = {
            tip.witness for tips in (world.signposts.tips if world.signposts else ()) for tip in tips
        }
        self._notices: dict[tuple[int, int], list[Notice]] = {}
        for notice in world.signposts.notices if world.signposts else ():
            self._notices.setdefault(notice[:2], []).append(notice)

    def briefing(self) -> Clue:
        opening = self._world.opening
        facts: list[Any] = [f.LeftIn(opening.rooms), f.Happened(opening.windows, opening.reported)]
        return Clue((*facts, f.Keys(opening.keys), f.Named(opening.named)))

    def tell(self) -> Clue:
        return Clue((f.OpenShapes(self._world.opening.tell_line, self._world.opening.tell_shapes),))

    def ask(self, move: Move, done: Sequence[Move]) -> Clue:
        """`done` is the earlier moves that were not barred."""
        verb, target, _ = move
        stage = self._world.stage
        if verb != "logs" and self._may_bar and is_barred(stage, move, done):
            return Clue((f.Remark("too_dark" if verb == "search" else "silence"),))
        is_other = self._is_cagey(target, done) if verb == "interview" else verb == "search" and move in done
        clue = self._said.get((move, is_other)) or self._first_answer(move, is_other)
        if verb == stage.source and (self._stays_warm or len(done) < stage.warm_actions):
            return Clue(clue.facts, clue.speaker, clue.confidence, self._asides(move))
        return clue

    def _first_answer(self, move: Move, is_other: bool) -> Clue:
        """`is_other` asks for a cagey interview, or a second search."""
        verb, target, window = move
        if verb == "logs":
            clue = Clue(self._log(target, window))
        elif verb == "interview":
            clue = self._interview(target, window, is_other)
        elif verb == "search":
            clue = Clue(self._search(target, is_other))
        else:
            clue = self._gossip(target) if verb == "gossip" else self._whereabouts(target)
        self._said[move, is_other] = clue
        return clue

    def untipped(self, move: Move) -> Clue:
        """An interview with a witness whom no tip has named yet."""
        return self._interview(move.target, move.window, cagey=True)

    def _spot(self, move: Move) -> int:
        spot, scene = move.target, self._world.deed.scene
        if move.verb != "logs":
            return spot
        ends = self._plan.doors[spot - self._plan.size] if spot >= self._plan.size else ()
        return sum(ends) - scene if scene in ends else scene

    def _asides(self, move: Move) -> tuple[Any, ...]:
        world, scene, spot = self._world, self._world.deed.scene, self._spot(move)
        asides: list[Any] = []
        if move.verb in PEOPLE_SOURCES and world.opening.rooms != 1 << scene:
            asides.append(f.LeftIn(1 << scene))
        if signposts := world.signposts:
            asides += [f.Untouched(windows) for windows in [signposts.untouched[spot]] if windows]
            asides += signposts.tips[spot]
        return tuple(asides)

    def _is_cagey(self, person: int, done: Sequence[Move]) -> bool:
        stage, signposts = self._world.stage, self._world.signposts
        if not (signposts and signposts.cagey):
            return False
        if self._stays_warm:
            return person not in self._tipped
        spots = [self._spot(move) for move in done[: stage.warm_actions] if move.verb == stage.source]
        return not any(tip.witness == person for spot in spots for tip in signposts.tips[spot])

    def _gossip(self, person: int) -> Clue:
        gossip = self._world.gossip
        facts: list[Any] = [f.Rumour(motive, gossip.holders[motive]) for motive in gossip.rumours[person]]
        rooms, windows = gossip.pointers[person]
        if rooms:
            facts.append(f.LeftIn(rooms))
        if windows:
            facts.append(f.Happened(windows))
        return Clue((*facts, *(gossip.sightings[person] if gossip.sightings else ())))

    def _drift(self, person: int) -> int:
        return self._world.accounts.drift if person == self._world.stage.twist_person else 0

    def _claim(self, person: int, window: int, true_window: int) -> f.Place:
        accounts = self._world.accounts
        room = accounts.told[person][true_window] if true_window in ALL_WINDOWS else -1
        if room < 0:
            return f.Place(window, person, self._plan.everywhere, -1)
        steps = accounts.roundabout[person] >> true_window & 1
        return f.Place(window, person, self._plan.reach[steps][1 << room], room)

    def _whereabouts(self, person: int) -> Clue:
        drift, accounts = self._drift(person), self._world.accounts
        facts: list[Any] = [self._claim(person, window, window + drift) for window in ALL_WINDOWS]
        window, companion = accounts.companions[person] if accounts.companions else (-1, NOBODY)
        if companion != NOBODY and window - drift in ALL_WINDOWS:
            own = facts[window - drift]
            is_exact = only(own.rooms) >= 0
            facts.append(own._replace(person=companion) if is_exact else f.Together(own.window, companion))
        return Clue(tuple(facts), person, accounts.confidence[person])

    def _interview(self, person: int, window: int, cagey: bool) -> Clue:
        world, accounts = self._world, self._world.accounts
        true_window = window + self._drift(person)
        place = self._claim(person, window, true_window)
        if true_window not in ALL_WINDOWS:
            return Clue((place,), person, accounts.interview_confidence[person][window])
        room = world.timeline[person][true_window]
        if accounts.recalled[person] >> true_window & 1:
            place = f.Place(window, person, 1 << room, room)
        company = self._occupants[true_window][room]
        facts: list[Any] = [place]
        hazy, distracted = place.rooms & (place.rooms - 1), accounts.distracted[person] >> true_window & 1
        if cagey:
            return Clue((place, CAGEY), person, accounts.interview_confidence[person][true_window])
        others = members(company ^ 1 << person)
        together = [f.Together(window, others[0])] if others else []
        noticed = self._noticed(person, window, true_window) if (person, true_window) in self._notices else []
        if distracted and world.signposts:
            # Colluders vouch for each other, so in their case everybody names a companion.
            facts += noticed + together * (world.recipe.kind.culprits > 1) or [f.Remark("distracted")]
        elif hazy:
            facts += together + noticed
        elif distracted:
            facts.append(f.Remark("distracted"))
        else:
            facts += self._observations(place, true_window, company, truthful=place.anchor == room) + noticed
        return Clue(tuple(facts), person, accounts.interview_confidence[person][true_window])

    def _noticed(self, person: int, window: int, true_window: int) -> list[Any]:
        facts: list[Any] = []
        for *_, seen, lookalikes in self._notices.get((person, true_window), ()):
            room = self._world.timeline[seen][true_window]
            if lookalikes:
                people = lookalikes | 1 << seen
                there = people & self._occupants[true_window][room]
                facts.append(f.Among(window, room, people, there.bit_count()))
            else:
                facts.append(f.Place(window, seen, 1 << room, room))
        return list(dict.fromkeys(facts))

    def _observations(self, place: f.Place, true_window: int, company: int, truthful: bool) -> list[Any]:
        """Somebody who names the wrong room tells of their real company, and of nothing else going on."""
        world, deed = self._world, self._world.deed
        window, person, _, room = place
        earshot = self._plan.next_door[room]
        facts: list[Any] = []
        if world.stage.people[person].guest:
            facts.append(f.Remark("stranger"))
        else:
            facts.append(f.Company(window, room, company))
            if truthful and world.accounts.glimpses[person] >> true_window & 1:
                facts += self._glimpse(window, true_window, earshot)
        if self._haunts >> room & 1:
            facts.append(f.Sighting(window, room, room == deed.scene and true_window < deed.effect))
        if world.records.noisy >> true_window & 1:
            facts.append(f.Remark("noise"))
        else:
            # With no lead, a liar who claims to have been next door takes care to have heard it.
            admits = truthful or world.stage.unled
            heard = admits and true_window == deed.effect and earshot >> deed.scene & 1
            facts.append(f.Heard(window, earshot, deed.scene if heard else -1))
        return facts

    def _glimpse(self, window: int, true_window: int, rooms: int) -> list[f.Place]:
        deed = self._world.deed
        for room in members(rooms):
            people = members(self._occupants[true_window][room])
            if people and (true_window, room) != (deed.when, deed.scene):
                return [f.Place(window, people[true_window % len(people)], 1 << room, room)]
        return []

    def _log(self, device: int, window: int) -> tuple[Any, ...]:
        world, records, plan = self._world, self._world.records, self._plan
        if records.outage >> window & 1:
            return (f.Remark("outage"),)
        if (device, window) == records.device_gap:
            return (f.Remark("device_offline"),)
        if device < plan.size:
            moving = self._occupants[window][device] or records.strays[device] >> window & 1
            return (f.Motion(window, device, bool(moving)),)
        if records.door_gaps >> window & 1:
            return (f.Remark("doors_offline"),)
        drift = (f.Drift(world.accounts.drift),) if (device, window) == world.stage.drift_log else ()
        return (f.Passages(window, device, self._crossings(device, window)), *drift)

    def _crossings(self, device: int, window: int) -> tuple[tuple[int, int], ...]:
        if window == 0:
            return ()
        world, deed = self._world, self._world.deed
        one, other = self._plan.doors[device - self._plan.size]
        earlier, now = self._occupants[window - 1], self._occupants[window]
        if not (earlier[one] & now[other] or earlier[other] & now[one]):
            return ()
        crossings = []
        for start, end in ((one, other), (other, one)):
            if world.stage.catch.hides_entry and (window, end) == (deed.when, deed.scene):
                continue
            for person in members(earlier[start] & now[end]):
                crossings.append((person if world.records.fobs[person] >> window & 1 else NOBODY, end))
        # In this order, an unnamed passage says nothing about who made it.
        return tuple(sorted(crossings, reverse=True))

    def _search(self, room: int, again: bool) -> tuple[Any, ...]:
        world, deed, leavings = self._world, self._world.deed, self._world.leavings
        kind, handoff = world.recipe.kind, world.stage.catch.moves_item
        facts: list[Any] = self._scene() if room == deed.scene else [f.Undisturbed(room)]
        if again and asks_for_another_look(Move("search", room), Clue(tuple(facts))):
            return tuple(self._traces())
        if handoff and room == deed.after:
            facts += [f.Trail(1, room, "handoff"), *self._traces()]
            if leavings.findable:
                facts.append(f.Lead(deed.resting))
        if leavings.findable and room == deed.resting:
            facts.append(f.ItemFound(room, kind.harmless))
            if not handoff:
                facts.append(f.Trail(1, room, "item"))
        if room == leavings.bag_room:
            facts.append(f.Bag(leavings.owner, kind.planted))
            if kind.planted:
                facts.append(f.Trail(-1, room, "bag"))
        return (*facts, *self._clutter(room))

    def _scene(self) -> list[Any]:
        world, deed, leavings = self._world, self._world.deed, self._world.leavings
        look = world.recipe.kind.closer_look if world.signposts else world.recipe.kind.look
        facts: list[Any] = [f.Scene(deed.scene, look, leavings.owner)]
        if world.stage.catch.hides_entry:
            facts.append(f.Trail(-1, deed.before, "window"))
        if leavings.owner != NOBODY:
            facts.append(f.Belonging(leavings.owner, leavings.convictions[2], leavings.bag_room))
        if world.stage.catch.moves_item:
            return [*facts, f.Lead(deed.after)]
        if leavings.other_method >= 0 and not world.recipe.kind.harmless:
            unsure = f.Tool(1 << deed.method | 1 << leavings.other_method, leavings.convictions[0] // 2)
            return [*facts, unsure, f.Lead(deed.scene)]
        return facts + self._traces()

    def _traces(self) -> list[Any]:
        kind, leavings = self._world.recipe.kind, self._world.leavings
        if kind.harmless:
            return []
        tool = f.Tool(1 << self._world.deed.method, leavings.convictions[0])
        return [tool] if kind.wiped else [tool, f.Smudge(leavings.marked, leavings.convictions[1])]

    def _clutter(self, room: int) -> list[Any]:
        """What a twist or theme leaves lying about."""
        stage, records = self._world.stage, self._world.records
        facts: list[Any] = []
        if stage.ghosts and stage.sensors >> room & 1:
            facts.append(f.Strays(room, records.strays[room]))
        if room == stage.flashlight:
            facts.append(f.Remark("flashlight"))
        if room == PORCH:
            for window in members(records.deliveries):
                facts.append(f.Company(window, room, self._occupants[window][room]))
        return facts
