"""Chooses the next paid action from a deduction, and so from the player's view alone.

Each action is scored by how much of what is still open it is likely to settle. A question that splits off
a share q of the hypotheses is worth about q(1 - q). The weights steer the search and never the proof.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property

from workbench.engine.settings import shares
from workbench.games.casefiles.case.bitsets import members, only
from workbench.games.casefiles.case.evidence import all_moves, is_barred
from workbench.games.casefiles.case.facts import NOBODY, Move
from workbench.games.casefiles.case.people_and_things import HOUSEMATES
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.case.vocabulary import INCIDENT_WINDOWS, PEOPLE_SOURCES, VERBS
from workbench.games.casefiles.solver.deduction import Deduction
from workbench.games.casefiles.solver.inquiry import REASONS, Prospects

WEIGHTS = {
    "favoured_shape": 4.3,
    "gossip_why": 3.4,
    "gossip_who": 0.23,
    "gossip_pointer": 1.9,
    "search_where": 2.0,
    "search_how": 1.6,
    "search_shape": 1.4,
    "search_who": 1.5,
    "search_item": 1.3,
    "lead": 2.8,
    "whereabouts": 3.6,
    "whereabouts_access": 0.6,
    "hearing": 2.0,
    "hearing_blind_last": 1.6,
    "hearing_blind": 0.11,
    "alibi": 1.1,
    "alibi_of_culprit": 0.25,
    "whereabouts_delay": 1.0,
    "alibi_blind": 1.9,
    "own_alibi": 0.03,
    "named_alibi": 6.2,
    "glimpse": 0.08,
    "trail": 1.0,
    "reluctant": 0.67,
    "motion": 1.3,
    "motion_delay": 1.1,
    "door": 0.85,
    "door_who": 0.69,
    "door_setup": 3.4,
    "door_alibi": 0.59,
    "barred": 0.35,
}

_GOSSIP = [Move("gossip", person) for person in range(HOUSEMATES + 1)]
_PRESSING = 1.5
"""An action that scores this much is taken without weighing the many interviews and logs."""


def next_move(deduction: Deduction, verbs: tuple[str, ...] = VERBS) -> Move | None:
    """The most promising untried action with one of `verbs`, or the step that unlocks it."""
    if deduction.stage.unled and deduction.live:
        return _unled_move(deduction, verbs) or _any_move(deduction, verbs)
    for move in planned_moves(deduction) if deduction.stage.source and deduction.live else ():
        # What KOA adds to an account holds whatever the speaker's watch says.
        is_ready = (
            deduction.stage.catch.shifts_watch and move.verb != "search" and is_on_the_lead(deduction, move)
        )
        first = move if is_ready else unlocking(deduction, move)
        if move.verb in verbs and _can_begin(deduction, first, verbs) and deduction.is_new(move):
            return first
    outlook = _Outlook(deduction)
    for verb in ("gossip", "search", "whereabouts", "interview", "logs"):
        if verb in verbs and (outlook.best_score < _PRESSING or verb == "search"):
            getattr(outlook, verb)()
    return outlook.best or _any_move(deduction, verbs)


def _any_move(deduction: Deduction, verbs: tuple[str, ...]) -> Move | None:
    stage, done = deduction.stage, deduction.done
    moves = all_moves(len(stage.people), deduction.plan, stage.sensors)
    untried = (move for move in moves if move.verb in verbs and move not in done)
    return next((move for move in untried if not is_barred(stage, move, done)), None)


def _unled_move(known: Deduction, verbs: tuple[str, ...]) -> Move | None:
    """It opens as the tell suggests, does the groundwork, and then asks whoever there is most reason to."""
    if not known.done and verbs == VERBS and known.favoured:
        opener = SHAPES[known.favoured[0]].opener
        if first := _unled_move(known, (opener,)):
            return first
    if not known.is_grounded:
        moves = [*filter(known.is_new, groundwork(known))]
        known.is_grounded = not moves and len(known.scenes()) == 1 == len(known.shapes())
        for move in moves:
            if move.verb in verbs and _can_begin(known, first := unlocking(known, move), verbs):
                return first
    best, best_worth = None, 0.0
    for move, worth in Prospects(known, verbs) if verbs != ("search",) else ():
        if worth <= best_worth:
            break
        if move.target == known.muddled and move.verb == "interview":
            move = move._replace(window=move.window - (known.drift or 0))
        if move.verb in verbs and known.is_new(move) and not known.is_offline(move):
            first = unlocking(known, move)
            if first is move:
                return move
            if (worth := worth * REASONS["barred"]) > best_worth and _can_begin(known, first, verbs):
                best, best_worth = first, worth
    return best


def groundwork(known: Deduction) -> list[Move]:
    """The scene, and whatever else the accusation may need beside who and when."""
    stage, scenes, shapes = known.stage, known.scenes(), known.shapes()
    asked = _asked(*shapes)
    moves = [Move("gossip", stage.reporter)] if len(scenes) > 1 else []
    moves += _traces(known, scenes, asked, who_is_open=False)
    if "why" in asked and known.motives.bit_count() > 1:
        # Gossip with a silent witness also opens them up.
        silent = [stage.twist_person] if stage.catch.mutes_witness else []
        moves += _talkers(known, [*silent, *range(len(stage.people))])
    return moves + _hiding_places(known, scenes[0]) if "item" in asked and len(shapes) == 1 else moves


@cache
def _asked(*shapes: str) -> frozenset[str]:
    """The parts of the form that any of these shapes asks for."""
    return frozenset(part for shape in shapes for part in SHAPES[shape].must_prove)


def unlocking(known: Deduction, move: Move) -> Move:
    """The move itself, or the one that must come before it."""
    stage = known.stage
    if is_barred(stage, move, known.done):
        return Move("search", stage.flashlight) if move.verb == "search" else Move("gossip", move.target)
    if move.target == known.muddled and move.verb in ("whereabouts", "interview") and known.drift is None:
        return Move("logs", *stage.drift_log)
    return move


def _can_begin(deduction: Deduction, first: Move, verbs: tuple[str, ...] = VERBS) -> bool:
    """A fallible player may have made an unlocking move already, and missed its point."""
    return first.verb in verbs and deduction.is_new(first)


@cache
def _odds(shapes: tuple[str, ...], favoured: tuple[str, ...]) -> Mapping[str, float]:
    """The chance that the case has each trait of a shape, and that it asks for each part of the form."""
    weights = {shape: WEIGHTS["favoured_shape"] if shape in favoured else 1.0 for shape in shapes}
    chances = defaultdict(list)
    for shape, share in shares(weights).items():
        kind = SHAPES[shape]
        for key in {*kind.must_prove, *(trait for trait in kind._fields if getattr(kind, trait) is True)}:
            chances[key].append(share)
    return defaultdict(float, {key: math.fsum(parts) for key, parts in chances.items()})


class _Outlook:
    """The shares of the open hypotheses. Each verb's method offers its actions, and the best is kept."""

    def __init__(self, known: Deduction) -> None:
        self.known = known
        self.best: Move | None = None
        self.best_score = 0.0
        live, space = known.live, known.space
        self.unit = unit = 1 / (live.bit_count() or 1)
        self.rooms = {
            room: here.bit_count() * unit for room, where in enumerate(space.where) if (here := live & where)
        }
        suspects = 0.0
        for who in space.who:
            share = (live & who).bit_count() * unit
            suspects += share * (1 - share)
        self.suspects = min(suspects, 1.0)
        """How unsettled "who" is, from 0 to 1."""
        self.shapes = tuple(known.shapes())
        self.odds = _odds(self.shapes, known.favoured)

    @cached_property
    def guilt(self) -> dict[int, list[tuple[int, float]]]:
        """For each open window, its suspects, and the worth of settling whether each did it then."""
        space, guilt = self.known.space, {}
        for window in INCIDENT_WINDOWS:
            if then := self.known.live & space.when[window]:
                shares = [(then & who).bit_count() * self.unit for who in space.who]
                guilt[window] = [
                    (person, share * (1 - share)) for person, share in enumerate(shares) if share
                ]
        return guilt

    def _offer(self, score: float, verb: str, target: int, window: int = -1) -> None:
        if score <= self.best_score:
            return
        known, move = self.known, Move(verb, target, window)
        if not known.is_new(move) or known.is_offline(move):
            return
        first_step = unlocking(known, move)
        score *= 1 if first_step == move else WEIGHTS["barred"]
        if score > self.best_score and _can_begin(known, first_step):
            self.best_score, self.best = score, first_step

    def _split(self, hypotheses: int) -> float:
        share = (self.known.live & hypotheses).bit_count() * self.unit
        return share * (1 - share)

    def _candour(self, person: int) -> float:
        return WEIGHTS["reluctant"] if self.known.stage.reluctant >> person & 1 else 1.0

    def gossip(self) -> None:
        known, stage = self.known, self.known.stage
        if only(known.motives) >= 0:
            return
        narrows = 1 - self.odds["wiped"] - self.odds["harmless"]
        score = WEIGHTS["gossip_why"] * self.odds["why"]
        score += WEIGHTS["gossip_who"] * self.suspects * narrows * (1 if known.rumours else 0.5)
        if len(self.rooms) > 1:
            score += WEIGHTS["gossip_pointer"] * self.odds["plain"]
        # Gossip with a silent witness also opens them up, so they go first.
        for person in (max(stage.twist_person, 0), *range(len(stage.people))):
            if not stage.reluctant >> person & 1:
                self._offer(score, "gossip", person)

    def search(self) -> None:
        known = self.known
        at_scene = WEIGHTS["search_who"] * self.suspects * (1 - self.odds["wiped"])
        at_scene += WEIGHTS["search_shape"] * (len(self.shapes) > 1)
        if only(known.methods) < 0:
            at_scene += WEIGHTS["search_how"] * self.odds["how"]
        if only(known.framed) < 0:
            at_scene += WEIGHTS["search_how"] * self.odds["planted"]
        for room, share in self.rooms.items():
            self._offer(share * (WEIGHTS["search_where"] * (1 - share) + at_scene), "search", room)
        for room in members(known.leads):
            self._offer(WEIGHTS["lead"] * (at_scene + self.odds["item"]), "search", room)
        if self.odds["harmless"] and only(known.item_rooms) < 0:
            for scene, share in self.rooms.items():
                spots = members(known.item_rooms_from(scene))
                for room in spots if len(spots) > 1 or len(self.rooms) > 1 else ():
                    self._offer(WEIGHTS["search_item"] * self.odds["harmless"] * share, "search", room)

    def whereabouts(self) -> None:
        known = self.known
        worth = [0.0] * len(known.placed)
        for window, suspects in self.guilt.items():
            for person, split in suspects:
                worth[person] += split * known.placed[person][window - 1 : window + 2].count(-1) / 3
        weight = WEIGHTS["whereabouts"] + WEIGHTS["whereabouts_access"] * self.odds["wiped"]
        weight += WEIGHTS["trail"] * bool(known.trails)
        weight /= 1 + WEIGHTS["whereabouts_delay"] * self.odds["delayed"]
        weight *= 1 - self.odds["harmless"] / 2
        for person, split in enumerate(worth):
            self._offer(weight * split * self._candour(person), "whereabouts", person)

    def interview(self) -> None:
        known, space, stage = self.known, self.known.space, self.known.stage
        for_alibis = 1 - self.odds["harmless"] / 2 - self.odds["wiped"] / 2
        for_alibis *= 1 if self.suspects else WEIGHTS["alibi_of_culprit"]
        hearing_blind = WEIGHTS["hearing_blind" if self.suspects else "hearing_blind_last"]
        for window in self.guilt:
            happened = known.live & space.effect[window]
            rooms = [path[window] for path in known.placed]
            for witness, alibis in enumerate(self._alibis_tested(window, rooms)):
                # A witness is no use against the hypothesis that they are lying.
                audible = happened & space.honest[witness][window]
                room, hearing = rooms[witness], hearing_blind
                if room >= 0:
                    audible &= space.in_rooms[known.plan.reach[1][1 << room]]
                    hearing = WEIGHTS["hearing"]
                share = audible.bit_count() * self.unit
                score = alibis * for_alibis + share * (1 - share) * hearing
                if score > self.best_score:
                    score *= self._candour(witness) / (2 if stage.people[witness].guest else 1)
                    told = window - (known.drift or 0) if witness == stage.twist_person else window
                    self._offer(score, "interview", witness, told)

    def _alibis_tested(self, window: int, rooms: list[int]) -> list[float]:
        """For each witness, the worth of the alibis that they might confirm or break."""
        worth = [0.0] * len(rooms)
        for suspect, split in self.guilt[window]:
            claimed, company = rooms[suspect], self.known.companions[window][suspect]
            for witness, room in enumerate(rooms):
                if witness == suspect:
                    kind = "own_alibi"
                elif company >> witness & 1:
                    kind = "named_alibi"
                elif room == claimed >= 0:
                    kind = "alibi"
                else:
                    kind = "alibi_blind" if not company and (room < 0 or claimed < 0) else "glimpse"
                worth[witness] += split * WEIGHTS[kind]
        return worth

    def logs(self) -> None:
        known, space = self.known, self.known.space
        delay = WEIGHTS["motion_delay"] * self.odds["delayed"]
        for room in self.rooms:
            here = known.live & space.where[room]
            for window in INCIDENT_WINDOWS:
                share = (here & space.when[window]).bit_count() * self.unit
                if known.stage.sensors >> room & 1:
                    score = WEIGHTS["motion"] * share * (1 - share)
                    score += delay and delay * self._split(here & space.rigged[window])
                    self._offer(score, "logs", room, window)
                if share:
                    self._door_logs(room, window, share)
        for window, suspects in self.guilt.items():
            for person, split in suspects:
                rooms = known.placed[person]
                for later in (window, window + 1):
                    if door := known.plan.door_between.get((rooms[later - 1], rooms[later])):
                        self._offer(WEIGHTS["door_alibi"] * split, "logs", door, later)

    def _door_logs(self, room: int, window: int, share: float) -> None:
        known = self.known
        careless = 1 - self.odds["wiped"] + WEIGHTS["door_setup"] * self.odds["delayed"]
        naming = WEIGHTS["door_who"] * share * self.suspects * careless
        worth = naming + WEIGHTS["door"] * share * (1 - share)
        if worth <= self.best_score:
            return
        ways_in = [] if known.hides_entry else known.plan.doors_of[room]
        unread = [door for door in ways_in if ("logs", door, window) not in known.done]
        for door in unread:
            self._offer(worth / len(unread), "logs", door, window)
        for offset, trail_room, _ in known.trails:
            if (room, trail_room) in known.plan.door_between and (offset > 0 or ways_in):
                self._offer(naming, "logs", known.plan.door_between[room, trail_room], window + (offset > 0))


def planned_moves(known: Deduction) -> Iterator[Move]:
    """In order of need. Some may have been made already, or be barred for now."""
    stage, scenes, suspects, windows = known.stage, known.scenes(), known.suspects(), known.windows()
    kinds = [SHAPES[shape] for shape in known.shapes()]
    asked = _asked(*known.shapes())
    who_is_open = "who" in asked and len(suspects) > min(kind.culprits for kind in kinds)
    people = sorted(
        range(len(stage.people)), key=lambda person: (person not in suspects, _costly(known, person))
    )

    lead = lead_moves(known, people, who_is_open)
    # With actions to spare, a look at the scene may make part of the lead needless.
    barred = any(is_barred(stage, move, known.done) for move in lead)
    if len(lead) + barred >= stage.warm_actions - len(known.done) or len(scenes) > 1:
        yield from lead
    yield from _traces(known, scenes, asked, who_is_open)
    if "why" in asked and only(known.motives) < 0:
        yield from _talkers(known, people)
    if len(scenes) != 1:
        return
    if "item" in asked:
        yield from _hiding_places(known, scenes[0])
    yield from lead
    if len(windows) > 1:
        yield from _tips(known, [NOBODY], windows)
    if who_is_open:
        yield from _tips(known, suspects, windows)
        yield from _ways_in(known, suspects, scenes[0], windows)
        yield from lookalike_checks(known)


def _traces(known: Deduction, scenes: list[int], asked: frozenset[str], who_is_open: bool) -> list[Move]:
    moves, is_wiped = [], known.live == known.live & known.space.wiped
    for room in () if is_wiped else scenes:
        if ("search", room, -1) not in known.done:
            moves.append(Move("search", room))
    for room in members(known.leads):
        wants_mark = who_is_open and known.stage.catch.moves_item
        wants_traces = wants_mark or ("how" in asked and only(known.methods) < 0)
        if wants_traces or "item" in asked or ("planted" in asked and room not in scenes):
            moves.append(Move("search", room))
    return moves


def _talkers(known: Deduction, people: Sequence[int]) -> list[Move]:
    return [_GOSSIP[person] for person in people if not known.stage.reluctant >> person & 1]


def _hiding_places(known: Deduction, scene: int) -> list[Move]:
    rooms = known.item_rooms_from(scene)
    return [Move("search", room) for room in members(rooms)] if only(rooms) < 0 else []


def is_on_the_lead(known: Deduction, move: Move) -> bool:
    return move.verb == known.stage.source and len(known.done) < known.stage.warm_actions


def _costly(known: Deduction, person: int) -> bool:
    """Whether the source must wait for something else before this person gives it."""
    return person == known.stage.twist_person and known.stage.source != "gossip"


def lead_moves(known: Deduction, people: list[int], who_is_open: bool) -> list[Move]:
    """What is still worth asking of the source, while it is warm."""
    if len(known.done) >= known.stage.warm_actions:
        return []
    source, scenes, windows = known.stage.source or "", known.scenes(), known.windows()
    undated = len(windows) > 1 or len(scenes) > 1
    has_tips = who_is_open and (not known.source_read or any(tip.subject != NOBODY for tip in known.tips))
    if source in PEOPLE_SOURCES:
        asked = [one for one in people if undated or (has_tips and known.live & known.space.who[one])]
        heard = {known.stage.reporter, *(move.target for move in known.done if move.verb == source)}
        window = windows[0] if source == "interview" else -1
        moves = [Move(source, person, window) for person in asked if person not in heard]
    elif not (undated or has_tips):
        moves = []
    elif source == "search":
        moves = [Move("search", room) for room in known.plan.neighbours[scenes[0]]]
    else:
        read = {move.target for move in known.done if move.verb == "logs"}
        window = min(windows, key=lambda window: known.doorless >> window & 1)
        moves = [Move("logs", door, window) for door in known.plan.doors_of[scenes[0]] if door not in read]
    return [move for move in moves if move not in known.done]


def _tips(known: Deduction, subjects: list[int], windows: list[int]) -> Iterator[Move]:
    for witness, window, subject in known.tips:
        if subject in subjects and (subject != NOBODY or window in windows or witness == known.muddled):
            yield Move("interview", witness, window)


def _ways_in(known: Deduction, suspects: list[int], scene: int, windows: list[int]) -> Iterator[Move]:
    """Suspects who were in different rooms next door cannot all have used the door that the guilty did."""
    rooms = sorted({known.placed[person][windows[0] - 1] for person in suspects} - {-1})
    if len(windows) == 1 and len(rooms) > 1 and not known.hides_entry:
        doors = (known.plan.door_between.get((scene, room)) for room in rooms)
        yield from (Move("logs", door, windows[0]) for door in doors if door)


def lookalike_checks(known: Deduction) -> Iterator[Move]:
    """Where the others were, when a witness saw either a suspect or one of them."""
    suspects = known.suspects()
    subjects = {tip.subject for tip in known.tips if tip.subject in suspects}
    for (window, room, people, _), _ in known.headcounts:
        for subject in subjects & set(members(people)) if people != known.everyone else ():
            if known.would_clear(subject, window, room):
                for other in members(people ^ 1 << subject):
                    if known.placed[other][window] < 0:
                        yield Move("whereabouts", other)
