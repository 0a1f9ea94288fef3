"""The rules of deduction: which answers agree with the evidence that a player has seen so far."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, NamedTuple

from workbench.games.casefiles import facts as f
from workbench.games.casefiles.axes import INCIDENT_WINDOWS, MUST_PROVE, SHAPES, WINDOWS
from workbench.games.casefiles.bits import members, only
from workbench.games.casefiles.facts import NOBODY, Clue, Move, named_passages, redated
from workbench.games.casefiles.hypotheses import Hypothesis, space_for
from workbench.games.casefiles.world import Stage

_SHAPES_BY_LOOK = {
    "gentle": ("false_alarm",),
    "wiped": ("constraint",),
    "pair": ("collusion",),
    "one": ("classic", "frame_job", "two_step", "reverse", "inside_job"),
}


_DOORS_DOWN = (f.Remark("doors_offline"), f.Remark("outage"))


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


class Deduction:
    """Each rule takes a fact and its `doubt`: the hypotheses under which the speaker may have made it up."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.plan = plan = stage.plan
        self.space = space = space_for(len(stage.people), plan)
        # The reporter did it if, and only if, it is an inside job.
        self.live = space.everything ^ space.who[stage.reporter] ^ space.shape["inside_job"]
        self.methods = (1 << len(stage.methods)) - 1
        self.motives = (1 << len(stage.motives)) - 1
        self.framed = (1 << len(stage.people)) - 1
        self.item_rooms = plan.everywhere

        self.done: list[Move] = []
        self.leads = 0
        self.rumours = 0
        self.favoured: tuple[str, ...] = ()
        self.drift: int | None = None
        self.doorless = 0
        """Windows known to have no door logs."""
        self.trails: list[f.Trail] = []
        self.strays: dict[int, int] = {}
        self.placed = [[-1] * len(WINDOWS) for _ in stage.people]
        """The room last named for each person and window, believable or not."""
        self.companions: list[dict[int, int]] = [{} for _ in WINDOWS]
        """For each window, who was last said to be in the same room as each person."""
        self._places: list[list[tuple[int, int, int]]] = [[] for _ in stage.people]
        self._companies: list[list[tuple[int, int, int]]] = [[] for _ in WINDOWS]
        self._entries: dict[tuple[int, int], tuple[int, int]] = {}
        self._undated: list[Clue] = []
        self._unexplained: list[f.Motion] = []

    def learn(self, clue: Clue, move: Move | None = None) -> None:
        """`move` is the paid action that gave the clue, unless it was barred."""
        if move is not None:
            self.done.append(move)
            if move.verb == "search":
                self.leads &= ~(1 << move.target)
            elif clue.facts[0] in _DOORS_DOWN:
                self.doorless |= 1 << move.window
        rules = self._RULES
        if clue.speaker == NOBODY:
            for fact in clue.facts:
                rules[type(fact)](self, fact, 0)
            if move is not None and move.verb == "search" and f.Item not in map(type, clue.facts):
                self.item_rooms &= ~(1 << move.target)
        elif clue.confidence >= self.stage.blur:
            self._weigh_testimony(clue)

    def _weigh_testimony(self, clue: Clue) -> None:
        facts = [fact for fact in clue.facts if type(fact) is not f.Remark]
        if self.stage.twist == "time_confusion" and clue.speaker == self.stage.twist_person:
            if self.drift is None:
                self._undated.append(clue)
                return
            facts = redated(facts, self.drift)
        space, lying = self.space, self.space.lying[clue.speaker]
        for fact in facts:
            window = fact.window
            if type(fact) is f.Together:
                self.live &= ~space.lying[fact.person][window] | lying[window]
                self.companions[window][clue.speaker] = 1 << clue.speaker | 1 << fact.person
                continue
            self._RULES[type(fact)](self, fact, lying[window])
            if (
                type(fact) is f.Place
                and fact.person == clue.speaker
                and fact.rooms == 1 << max(fact.anchor, 0)
            ):
                # Nobody guilty owns up to the place and the window.
                self.live &= ~(lying[window] & space.where[fact.anchor])

    def shapes(self) -> list[str]:
        live, masks = self.live, self.space.shape
        return [shape for shape in SHAPES if live & masks[shape]]

    def answers(self) -> Iterator[Answer]:
        """Each distinct answer that the evidence still allows."""
        seen: set[Answer] = set()
        for hypothesis in self.space.listed(self.live):
            for answer in self._answers_under(hypothesis):
                if answer not in seen:
                    seen.add(answer)
                    yield answer

    def answers_left(self) -> int:
        return sum(1 for _ in self.answers())

    def proved(self) -> Answer | None:
        """The answer, once it is the only one."""
        if len(self.shapes()) != 1:
            return None
        answers = self.answers()
        first = next(answers, None)
        return first if next(answers, None) is None else None

    def item_rooms_from(self, scene: int) -> int:
        steps = 2 if self.stage.twist == "item_handoff" else 1
        return self.item_rooms & self.plan.reach[steps][1 << scene] & ~(1 << scene)

    def _answers_under(self, hypothesis: Hypothesis) -> Iterator[Answer]:
        shape, culprits, when, _, scene = hypothesis
        if shape == "frame_job":
            for framed in members(self.framed & ~(1 << culprits[0])):
                yield Answer(shape, culprits, planted=framed)
        elif shape == "false_alarm":
            for room in members(self.item_rooms_from(scene)):
                yield Answer(shape, when=when, item=room)
        else:
            asked = MUST_PROVE[shape]
            where = scene if "where" in asked else -1
            for how in members(self.methods) if "how" in asked else (-1,):
                for why in members(self.motives) if "why" in asked else (-1,):
                    yield Answer(shape, culprits, when, where, how, why)

    def _keep_shapes(self, shapes: tuple[str, ...]) -> None:
        self.live &= sum([self.space.shape[shape] for shape in shapes])

    def _drop_shape(self, shape: str) -> None:
        self.live &= ~self.space.shape[shape]

    def _all_guilty_among(self, people: int) -> int:
        return ~self.space.any_of[((1 << len(self.stage.people)) - 1) ^ people]

    def _frame_must_target(self, people: int) -> None:
        self.framed &= people
        if not self.framed:
            self._drop_shape("frame_job")
        elif only(self.framed) >= 0:
            self.live &= ~(self.space.shape["frame_job"] & self.space.who[only(self.framed)])

    def _tell(self, fact: f.Tell, doubt: int) -> None:
        self._keep_shapes(fact.shapes)
        self.favoured = fact.shapes[:1]

    def _named(self, fact: f.Named, doubt: int) -> None:
        if fact.person == NOBODY:
            self._drop_shape("reverse")
            return
        space = self.space
        self.live &= space.shape["reverse"] & space.who[fact.person] | space.shape["frame_job"]
        self._frame_must_target(1 << fact.person)

    def _keys(self, fact: f.Keys, doubt: int) -> None:
        if fact.people:
            self.live &= self._all_guilty_among(fact.people)
        else:
            self._drop_shape("constraint")

    def _left_in(self, fact: f.LeftIn, doubt: int) -> None:
        self.live &= self.space.in_rooms[fact.rooms]

    def _happened(self, fact: f.Happened, doubt: int) -> None:
        staged = self.space.shape["inside_job"] if fact.reported else 0
        self.live &= self.space.in_windows[fact.windows] ^ staged

    def _rumour(self, fact: f.Rumour, doubt: int) -> None:
        if self.rumours >> fact.motive & 1:
            self.motives = 1 << fact.motive
            self.live &= self._all_guilty_among(fact.people) | self.space.shape["false_alarm"]
        self.rumours |= 1 << fact.motive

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
        if self.stage.twist == "locked_room":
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

    def _drift(self, fact: f.Drift, doubt: int) -> None:
        self.drift = fact.shift
        waiting, self._undated = self._undated, []
        for clue in waiting:
            self._weigh_testimony(clue)

    def _scene(self, fact: f.Scene, doubt: int) -> None:
        self.live &= self.space.where[fact.room]
        self._keep_shapes(_SHAPES_BY_LOOK[fact.look])
        if fact.owner == NOBODY:
            self._drop_shape("frame_job")

    def _undisturbed(self, fact: f.Undisturbed, doubt: int) -> None:
        self.live &= ~self.space.where[fact.room]

    def _tool(self, fact: f.Tool, doubt: int) -> None:
        self.methods &= fact.methods
        self._drop_shape("false_alarm")

    def _smudge(self, fact: f.Smudge, doubt: int) -> None:
        self.live &= self._all_guilty_among(fact.people)

    def _belonging(self, fact: f.Belonging, doubt: int) -> None:
        self._frame_must_target(1 << fact.owner if fact.conviction >= self.stage.spotless else 0)
        if self.live & self.space.shape["frame_job"] and Move("search", fact.bag_room) not in self.done:
            self.leads |= 1 << fact.bag_room

    def _bag(self, fact: f.Bag, doubt: int) -> None:
        if fact.rifled:
            self._keep_shapes(("frame_job",))
        self._frame_must_target(1 << fact.owner if fact.rifled else 0)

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

    def _lead(self, fact: f.Lead, doubt: int) -> None:
        searches = self.done.count(Move("search", fact.room))
        if searches == 0 or (searches == 1 and self.done[-1] == Move("search", fact.room)):
            self.leads |= 1 << fact.room

    def _item(self, fact: f.Item, doubt: int) -> None:
        self.item_rooms = 1 << fact.room
        if fact.note:
            self._keep_shapes(("false_alarm",))
        else:
            self._drop_shape("false_alarm")

    def _remark(self, fact: f.Remark, doubt: int) -> None:
        """A remark proves nothing."""

    _RULES: ClassVar[dict[type, Callable[["Deduction", Any, int], None]]] = {
        f.Tell: _tell,
        f.Named: _named,
        f.Keys: _keys,
        f.LeftIn: _left_in,
        f.Happened: _happened,
        f.Rumour: _rumour,
        f.Place: _place,
        f.Company: _company,
        f.Heard: _heard,
        f.Sighting: _sighting,
        f.Motion: _motion,
        f.Strays: _strays,
        f.Passages: _passages,
        f.Drift: _drift,
        f.Scene: _scene,
        f.Undisturbed: _undisturbed,
        f.Tool: _tool,
        f.Smudge: _smudge,
        f.Belonging: _belonging,
        f.Bag: _bag,
        f.Trail: _trail,
        f.Lead: _lead,
        f.Item: _item,
        f.Remark: _remark,
    }
