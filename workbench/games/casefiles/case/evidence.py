"""What each action returns, derived from the truth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import bits, members, only
from workbench.games.casefiles.case.facts import NOBODY, Clue, Move
from workbench.games.casefiles.case.floor_plan import FloorPlan
from workbench.games.casefiles.case.vocabulary import ALL_WINDOWS, PEOPLE_SOURCES, WINDOWS
from workbench.games.casefiles.case.world import Notice, Stage, World

PORCH = 0
"""The room at which couriers call."""

CAGEY, _DISTRACTED = f.Remark("cagey"), f.Remark("distracted")

# A case has hundreds of these, and looking one up is several times quicker than making it.
_place, _company, _sighting, _heard = cache(f.Place), cache(f.Company), cache(f.Sighting), cache(f.Heard)


@lru_cache(maxsize=16384)
def _record(kind: type, *values: Any) -> Clue:
    return Clue((kind(*values),))


@lru_cache(maxsize=1024)
def _briefing(rooms: int, windows: int, reported: bool, keys: int, named: int) -> Clue:
    return Clue((f.LeftIn(rooms), f.Happened(windows, reported), f.Keys(keys), f.Named(named)))


@dataclass(frozen=True, slots=True)
class Exhibit:
    id: str
    title: str
    text: str
    clue: Clue
    move: Move | None = None
    barred: bool = False
    """The move was paid for, but met silence or darkness."""


@lru_cache(maxsize=256)
def all_moves(headcount: int, plan: FloorPlan, sensors: int) -> tuple[Move, ...]:
    people = range(headcount)
    devices = (*members(sensors), *range(plan.size, len(plan.device_ids)))
    return (
        *[Move(verb, person) for verb in ("gossip", "whereabouts") for person in people],
        *[Move("interview", person, window) for person in people for window in ALL_WINDOWS],
        *[Move("search", room) for room in range(plan.size)],
        *[Move("logs", device, window) for device in devices for window in ALL_WINDOWS],
    )


def is_barred(stage: Stage, move: Move, done: Sequence[Move]) -> bool:
    """Whether a move would meet silence or darkness. The briefing says so, and how to get round it."""
    verb, target, _ = move
    if verb == "search":
        return bool(stage.dark >> target & 1) and Move("search", stage.flashlight) not in done
    is_asked = target == stage.twist_person and verb in ("whereabouts", "interview")
    return is_asked and stage.catch.mutes_witness and Move("gossip", target) not in done


def opens_up(move: Move, clue: Clue, tips: Iterable[f.Tip]) -> bool:
    """Whether somebody who was cagey in this interview has since been named as a witness."""
    return CAGEY in clue.facts and any(tip.witness == move.target for tip in tips)


def asks_for_another_look(move: Move, clue: Clue) -> bool:
    return move.target in [fact.room for fact in clue.facts if type(fact) is f.Lead]


class Sources:
    """The people, rooms and devices of one case, ready to be asked."""

    def __init__(self, world: World) -> None:
        self.world, stage = world, world.stage
        self._plan, self._haunts = stage.plan, bits(stage.haunts)
        self._occupants = [[0] * self._plan.size for _ in WINDOWS]
        self._walks: dict[tuple[int, int], list[tuple[int, int]]] = {}
        """By door and window, who went through it and into which room."""
        for person, path in enumerate(world.timeline):
            for window, room in enumerate(path):
                self._occupants[window][room] |= 1 << person
                if window and (door := self._plan.door_between.get((path[window - 1], room))):
                    self._walks.setdefault((door, window), []).append((person, room))
        self._may_bar = bool(stage.dark) or stage.catch.mutes_witness
        self._said: dict[Move, Clue] = {}
        self._notices: dict[tuple[int, int], list[Notice]] = {}
        for notice in world.signposts.notices if world.signposts else ():
            self._notices.setdefault(notice[:2], []).append(notice)
        self.wants_tips = world.signposts is not None and world.signposts.cagey
        """Whether people are cagey until a tip names them."""

    def briefing(self) -> Clue:
        opening = self.world.opening
        return _briefing(opening.rooms, opening.windows, opening.reported, opening.keys, opening.named)

    def tell(self) -> Clue:
        return _record(f.OpenShapes, self.world.opening.tell_line, self.world.opening.tell_shapes)

    def ask(self, move: Move, done: Sequence[Move]) -> Clue:
        """`done` is the earlier moves that were not barred."""
        verb, stage = move.verb, self.world.stage
        if self._may_bar and is_barred(stage, move, done):
            return Clue((f.Remark("too_dark" if verb == "search" else "silence"),))
        if self.wants_tips and verb == "interview":
            spots = [self._spot(other) for other in done[: stage.warm_actions] if other.verb == stage.source]
            clue = self._answer(move) if self._is_tipped(move.target, spots) else self.untipped(move)
        else:
            clue = self._answer(move, verb == "search" and move in done)
        is_warm = verb == stage.source and len(done) < stage.warm_actions
        return self._with_asides(move, clue) if is_warm else clue

    def warm(self, move: Move, again: bool = False) -> Clue:
        """The most that a move can give: nothing bars it, the lead never cools, and all tips are heard."""
        verb, target, window = move
        if verb == "logs":
            clue = self._log(target, window)
        elif self.wants_tips and verb == "interview" and not self._is_tipped(target, None):
            clue = self.untipped(move)
        else:
            clue = self._answer(move, again and verb == "search")
        return self._with_asides(move, clue) if verb == self.world.stage.source else clue

    def untipped(self, move: Move) -> Clue:
        """An interview with a witness whom no tip has named yet."""
        return self._interview(move.target, move.window, cagey=True)

    def _answer(self, move: Move, again: bool = False) -> Clue:
        if not again and (clue := self._said.get(move)):
            return clue
        verb, target, window = move
        if verb == "logs":
            clue = self._log(target, window)
        elif verb == "interview":
            clue = self._interview(target, window, cagey=False)
        elif verb == "search":
            clue = Clue(self._search(target, again))
        else:
            clue = self._gossip(target) if verb == "gossip" else self._whereabouts(target)
        return clue if again else self._said.setdefault(move, clue)

    def _spot(self, move: Move) -> int:
        spot, scene = move.target, self.world.deed.scene
        if move.verb != "logs":
            return spot
        ends = self._plan.doors[spot - self._plan.size] if spot >= self._plan.size else ()
        return sum(ends) - scene if scene in ends else scene

    def _with_asides(self, move: Move, clue: Clue) -> Clue:
        world, scene, spot = self.world, self.world.deed.scene, self._spot(move)
        asides: list[Any] = []
        if move.verb in PEOPLE_SOURCES and world.opening.rooms != 1 << scene:
            asides.append(f.LeftIn(1 << scene))
        if signposts := world.signposts:
            asides += [f.Untouched(windows) for windows in [signposts.untouched[spot]] if windows]
            asides += signposts.tips[spot]
        return clue._replace(asides=tuple(asides))

    def _is_tipped(self, person: int, spots: list[int] | None) -> bool:
        """By what KOA added at these spots, or at any."""
        tips = self.world.signposts.tips if self.world.signposts else ()
        heard = tips if spots is None else [tips[spot] for spot in spots]
        return any(tip.witness == person for some in heard for tip in some)

    def _gossip(self, person: int) -> Clue:
        gossip = self.world.gossip
        facts: list[Any] = [f.Rumour(motive, gossip.holders[motive]) for motive in gossip.rumours[person]]
        rooms, windows = gossip.pointers[person]
        if rooms:
            facts.append(f.LeftIn(rooms))
        if windows:
            facts.append(f.Happened(windows))
        return Clue((*facts, *(gossip.sightings[person] if gossip.sightings else ())))

    def _claim(self, person: int, window: int, true_window: int) -> f.Place:
        accounts = self.world.accounts
        room = accounts.told[person][true_window] if 0 <= true_window < len(WINDOWS) else -1
        if room < 0:
            return _place(window, person, self._plan.everywhere, -1)
        steps = accounts.roundabout[person] >> true_window & 1
        return _place(window, person, self._plan.reach[steps][1 << room], room)

    def _whereabouts(self, person: int) -> Clue:
        accounts = self.world.accounts
        drift = accounts.drift if person == self.world.stage.twist_person else 0
        facts: list[Any] = [self._claim(person, window, window + drift) for window in ALL_WINDOWS]
        window, companion = accounts.companions[person] if accounts.companions else (-1, NOBODY)
        if companion != NOBODY and (window := window - drift) in ALL_WINDOWS:
            room = only(facts[window].rooms)
            facts.append(f.exactly(window, companion, room) if room >= 0 else f.Together(window, companion))
        return Clue(tuple(facts), person, accounts.confidence[person])

    def _interview(self, person: int, window: int, cagey: bool) -> Clue:
        world, accounts = self.world, self.world.accounts
        true_window = window + accounts.drift if person == world.stage.twist_person else window
        if not 0 <= true_window < len(WINDOWS):
            place = self._claim(person, window, true_window)
            return Clue((place,), person, accounts.interview_confidence[person][window])
        room, sure = world.timeline[person][true_window], accounts.interview_confidence[person][true_window]
        is_recalled = accounts.recalled[person] >> true_window & 1
        place = f.exactly(window, person, room) if is_recalled else self._claim(person, window, true_window)
        if cagey:
            return Clue((place, CAGEY), person, sure)
        company = self._occupants[true_window][room]
        distracted = accounts.distracted[person] >> true_window & 1
        is_hazy = place.rooms & (place.rooms - 1)
        noticed = self._noticed(person, window, true_window) if (person, true_window) in self._notices else []
        if not (is_hazy or distracted):
            seen = self._observations(place, true_window, company, place.anchor == room)
            return Clue((place, *seen, *noticed), person, sure)
        others = members(company ^ 1 << person)
        together = [f.Together(window, others[0])] if others else []
        if distracted and world.signposts:
            # Colluders vouch for each other, so in their case everybody names a companion.
            facts = noticed + together * (world.recipe.kind.culprits > 1) or [_DISTRACTED]
        else:
            facts = together + noticed if is_hazy else [_DISTRACTED]
        return Clue((place, *facts), person, sure)

    def _noticed(self, person: int, window: int, true_window: int) -> list[Any]:
        facts: list[Any] = []
        for *_, seen, lookalikes in self._notices.get((person, true_window), ()):
            room = self.world.timeline[seen][true_window]
            if lookalikes:
                people = lookalikes | 1 << seen
                there = people & self._occupants[true_window][room]
                facts.append(f.Among(window, room, people, there.bit_count()))
            else:
                facts.append(f.exactly(window, seen, room))
        return list(dict.fromkeys(facts))

    def _observations(self, place: f.Place, true_window: int, company: int, truthful: bool) -> list[Any]:
        """Somebody who names the wrong room tells of their real company, and of nothing else going on."""
        world, deed = self.world, self.world.deed
        window, person, _, room = place
        earshot = self._plan.next_door[room]
        facts: list[Any] = []
        if world.stage.people[person].guest:
            facts.append(f.Remark("stranger"))
        else:
            facts.append(_company(window, room, company))
            if truthful and world.accounts.glimpses[person] >> true_window & 1:
                facts += self._glimpse(window, true_window, earshot)
        if self._haunts >> room & 1:
            facts.append(_sighting(window, room, room == deed.scene and true_window < deed.effect))
        if world.records.noisy >> true_window & 1:
            facts.append(f.Remark("noise"))
        else:
            # With no lead, a liar who claims to have been next door takes care to have heard it.
            admits = truthful or world.stage.unled
            heard = admits and true_window == deed.effect and earshot >> deed.scene & 1
            facts.append(_heard(window, earshot, deed.scene if heard else -1))
        return facts

    def _glimpse(self, window: int, true_window: int, rooms: int) -> list[f.Place]:
        deed = self.world.deed
        for room in members(rooms):
            people = members(self._occupants[true_window][room])
            if people and (true_window, room) != (deed.when, deed.scene):
                return [f.exactly(window, people[true_window % len(people)], room)]
        return []

    def _log(self, device: int, window: int) -> Clue:
        world, records = self.world, self.world.records
        if records.outage >> window & 1:
            return _record(f.Remark, "outage")
        if window == records.device_gap[1] and device == records.device_gap[0]:
            return _record(f.Remark, "device_offline")
        if device < self._plan.size:
            moving = self._occupants[window][device] or records.strays[device] >> window & 1
            return _record(f.Motion, window, device, moving > 0)
        if records.door_gaps >> window & 1:
            return _record(f.Remark, "doors_offline")
        walks = self._walks.get((device, window))
        clue = _record(f.Passages, window, device, self._crossings(walks, window) if walks else ())
        if window == world.stage.drift_log[1] and device == world.stage.drift_log[0]:
            return Clue((*clue.facts, f.Drift(world.accounts.drift)))
        return clue

    def _crossings(self, walks: list[tuple[int, int]], window: int) -> tuple[tuple[int, int], ...]:
        world, deed, crossings = self.world, self.world.deed, []
        for person, end in walks:
            if not (window == deed.when and end == deed.scene and world.stage.catch.hides_entry):
                crossings.append((person if world.records.fobs[person] >> window & 1 else NOBODY, end))
        # In this order, an unnamed passage says nothing about who made it.
        return tuple(sorted(crossings, reverse=True))

    def _search(self, room: int, again: bool) -> tuple[Any, ...]:
        world, deed, leavings = self.world, self.world.deed, self.world.leavings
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
        world, deed, leavings = self.world, self.world.deed, self.world.leavings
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
        kind, leavings = self.world.recipe.kind, self.world.leavings
        if kind.harmless:
            return []
        tool = f.Tool(1 << self.world.deed.method, leavings.convictions[0])
        return [tool] if kind.wiped else [tool, f.Smudge(leavings.marked, leavings.convictions[1])]

    def _clutter(self, room: int) -> list[Any]:
        """What a twist or theme leaves lying about."""
        stage, records = self.world.stage, self.world.records
        facts: list[Any] = []
        if stage.ghosts and stage.sensors >> room & 1:
            facts.append(f.Strays(room, records.strays[room]))
        if room == stage.flashlight:
            facts.append(f.Remark("flashlight"))
        if room == PORCH:
            for window in members(records.deliveries):
                facts.append(f.Company(window, room, self._occupants[window][room]))
        return facts
