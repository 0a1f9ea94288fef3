"""Chooses the next paid action from a deduction, and so from the player's view alone.

Each action is scored by how much of what is still open it is likely to settle. A question that splits off
a share q of the hypotheses is worth about q(1 - q). The weights steer the search and never the proof.
"""

from workbench.games.casefiles.axes import INCIDENT_WINDOWS, MUST_PROVE, VERBS
from workbench.games.casefiles.bits import members, only
from workbench.games.casefiles.deduction import Deduction
from workbench.games.casefiles.evidence import all_moves, is_barred
from workbench.games.casefiles.facts import Move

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
    "hearing_blind_last": 0.8,
    "hearing_blind": 0.11,
    "alibi": 1.1,
    "alibi_of_culprit": 0.5,
    "whereabouts_delay": 0.5,
    "alibi_blind": 1.9,
    "own_alibi": 0.06,
    "own_hazy": 0.8,
    "named_alibi": 6.2,
    "glimpse": 0.08,
    "trail": 1.0,
    "reluctant": 0.67,
    "motion": 1.3,
    "motion_delay": 0.53,
    "door": 1.7,
    "door_who": 0.69,
    "door_setup": 6.7,
    "door_alibi": 0.59,
    "barred": 0.35,
}

Scored = tuple[float, Move]


def next_move(deduction: Deduction, verbs: tuple[str, ...] = VERBS) -> Move | None:
    """The most promising untried action with one of `verbs`, or the step that unlocks it."""
    outlook = _Outlook(deduction)
    stage, done = deduction.stage, deduction.done
    best_score, best = 0.0, None
    for verb in verbs:
        for score, move in getattr(outlook, verb)():
            if score > best_score and (move not in done or (verb == "search" and outlook.is_lead(move))):
                key = _unlocking(deduction, move) if stage.twist_person >= 0 or stage.dark else move
                if key != move:
                    score *= WEIGHTS["barred"]
                if score > best_score:
                    best_score, best = score, key
    if best is not None:
        return best
    moves = all_moves(len(stage.people), deduction.plan, stage.sensors)
    untried = (move for move in moves if move.verb in verbs and move not in done)
    return next((move for move in untried if not is_barred(stage, move, done)), None)


def _unlocking(deduction: Deduction, move: Move) -> Move:
    """The move itself, or the one that must come before it."""
    stage = deduction.stage
    if is_barred(stage, move, deduction.done):
        return Move("search", stage.flashlight) if move.verb == "search" else Move("gossip", move.target)
    muddled = stage.twist == "time_confusion" and move.target == stage.twist_person
    if muddled and move.verb in ("whereabouts", "interview") and deduction.drift is None:
        return Move("logs", *stage.drift_log)
    return move


class _Outlook:
    """The shares of the open hypotheses, and the score of each action that could bear on them."""

    def __init__(self, deduction: Deduction) -> None:
        self.known = known = deduction
        live, space = known.live, known.space
        self.unit = unit = 1 / (live.bit_count() or 1)
        self.windows = [window for window in INCIDENT_WINDOWS if live & space.when[window]]
        self.rooms = {
            room: count * unit
            for room, where in enumerate(space.where)
            if (count := (live & where).bit_count())
        }
        self.guilt: list[tuple[int, int, float]] = []
        """Person, window, and the worth of settling whether they did it then."""
        self.suspects = 0.0
        for person, who in enumerate(space.who):
            if accused := live & who:
                share = accused.bit_count() * unit
                self.suspects += share * (1 - share)
                for window in self.windows:
                    if share := (accused & space.when[window]).bit_count() * unit:
                        self.guilt.append((person, window, share * (1 - share)))
        self.suspects = min(self.suspects, 1.0)

        odds = {
            shape: WEIGHTS["favoured_shape"] if shape in known.favoured else 1.0 for shape in known.shapes()
        }
        total = sum(odds.values()) or 1.0
        self.odds = {shape: weight / total for shape, weight in odds.items()}

    def is_lead(self, move: Move) -> bool:
        return bool(self.known.leads >> move.target & 1)

    def _need(self, part: str) -> float:
        need = 0.0
        for shape, odds in self.odds.items():
            if part in MUST_PROVE[shape]:
                need += odds
        return need

    def _split(self, hypotheses: int) -> float:
        share = (self.known.live & hypotheses).bit_count() * self.unit
        return share * (1 - share)

    def gossip(self) -> list[Scored]:
        known = self.known
        if only(known.motives) >= 0:
            return []
        narrows = 1 - self.odds.get("constraint", 0) - self.odds.get("false_alarm", 0)
        score = WEIGHTS["gossip_why"] * self._need("why")
        score += WEIGHTS["gossip_who"] * self.suspects * narrows * (1 if known.rumours else 0.5)
        if len(self.rooms) > 1:
            score += WEIGHTS["gossip_pointer"] * self.odds.get("classic", 0)
        stage = known.stage
        # Gossip with a silent witness also opens them up, so they go first.
        return [
            (score * (1.01 if person == stage.twist_person else 1), Move("gossip", person))
            for person in range(len(stage.people))
            if not stage.reluctant >> person & 1
        ]

    def search(self) -> list[Scored]:
        known = self.known
        at_scene = WEIGHTS["search_who"] * self.suspects * (1 - self.odds.get("constraint", 0))
        at_scene += WEIGHTS["search_shape"] * (len(self.odds) > 1)
        if only(known.methods) < 0:
            at_scene += WEIGHTS["search_how"] * self._need("how")
        if only(known.framed) < 0:
            at_scene += WEIGHTS["search_how"] * self._need("planted")
        scored = [
            (share * (WEIGHTS["search_where"] * (1 - share) + at_scene), Move("search", room))
            for room, share in self.rooms.items()
        ]
        for room in members(known.leads):
            scored.append((WEIGHTS["lead"] * (at_scene + self._need("item")), Move("search", room)))
        if "false_alarm" in self.odds and only(known.item_rooms) < 0:
            worth = WEIGHTS["search_item"] * self.odds["false_alarm"]
            for scene, share in self.rooms.items():
                spots = members(known.item_rooms_from(scene))
                if len(spots) > 1 or len(self.rooms) > 1:
                    scored += [(worth * share, Move("search", room)) for room in spots]
        return scored

    def whereabouts(self) -> list[Scored]:
        known = self.known
        worth = [0.0] * len(known.placed)
        for person, window, split in self.guilt:
            rooms = known.placed[person]
            worth[person] += split * (
                3 - (rooms[window - 1] >= 0) - (rooms[window] >= 0) - (rooms[window + 1] >= 0)
            )
        weight = WEIGHTS["whereabouts"] + WEIGHTS["whereabouts_access"] * self.odds.get("constraint", 0)
        weight += WEIGHTS["trail"] * bool(known.trails)
        weight /= 1 + WEIGHTS["whereabouts_delay"] * self.odds.get("two_step", 0)
        weight *= 1 - self.odds.get("false_alarm", 0) / 2
        return [
            (weight * split / 3 * self._candour(person), Move("whereabouts", person))
            for person, split in enumerate(worth)
        ]

    def _candour(self, person: int) -> float:
        return WEIGHTS["reluctant"] if self.known.stage.reluctant >> person & 1 else 1.0

    def interview(self) -> list[Scored]:
        known, space = self.known, self.known.space
        placed, next_door, stage = known.placed, known.plan.next_door, known.stage
        alibi, blind, own = WEIGHTS["alibi"], WEIGHTS["alibi_blind"], WEIGHTS["own_alibi"]
        weight = 1 - self.odds.get("false_alarm", 0) / 2 - self.odds.get("constraint", 0) / 2
        weight *= 1 if self.suspects else WEIGHTS["alibi_of_culprit"]
        hearing_blind = WEIGHTS["hearing_blind" if self.suspects else "hearing_blind_last"]
        scored = []
        for window in self.windows:
            companions = known.companions[window]
            guilt = [
                (person, placed[person][window], companions.get(person, 0), split)
                for person, when, split in self.guilt
                if when == window
            ]
            happened = known.live & space.effect[window]
            for witness, rooms in enumerate(placed):
                room, score = rooms[window], 0.0
                for person, claimed, company, split in guilt:
                    if person == witness:
                        score += split * (0 if company else own if room >= 0 else own * WEIGHTS["own_hazy"])
                    elif company >> witness & 1:
                        score += split * WEIGHTS["named_alibi"]
                    elif room == claimed >= 0:
                        score += split * alibi
                    elif not company and (room < 0 or claimed < 0):
                        score += split * blind
                    else:
                        score += split * WEIGHTS["glimpse"]
                # A witness is no use against the hypothesis that they are lying.
                audible = happened & ~space.lying[witness][window]
                if room >= 0:
                    audible &= space.in_rooms[next_door[room] | 1 << room]
                share = audible.bit_count() * self.unit
                score = score * weight + share * (1 - share) * (
                    WEIGHTS["hearing"] if room >= 0 else hearing_blind
                )
                if stage.people[witness].guest:
                    score /= 2
                told = window - (known.drift or 0) if witness == stage.twist_person else window
                scored.append((score * self._candour(witness), Move("interview", witness, told)))
        return scored

    def logs(self) -> list[Scored]:
        known, space, plan = self.known, self.known.space, self.known.plan
        sensors = known.stage.sensors
        doors_tell = known.stage.twist != "locked_room"
        scored = []
        for room in self.rooms:
            doors = plan.doors_of[room]
            for window in INCIDENT_WINDOWS:
                share = (known.live & space.where[room] & space.when[window]).bit_count() * self.unit
                if sensors >> room & 1:
                    score = WEIGHTS["motion"] * share * (1 - share)
                    if "two_step" in self.odds:
                        split = self._split(space.rigged[window] & space.where[room])
                        score += WEIGHTS["motion_delay"] * split * self.odds["two_step"]
                    scored.append((score, Move("logs", room, window)))
                if share:
                    scored += self._door_logs(room, window, share, doors if doors_tell else [])
        for person, window, split in self.guilt:
            rooms = known.placed[person]
            for later in (window, window + 1):
                door = plan.door_between.get((rooms[later - 1], rooms[later]))
                if door is not None:
                    scored.append((WEIGHTS["door_alibi"] * split, Move("logs", door, later)))
        return [
            item for item in scored if item[1].target < plan.size or not known.doorless >> item[1].window & 1
        ]

    def _door_logs(self, room: int, window: int, share: float, ways_in: list[int]) -> list[Scored]:
        known = self.known
        careless = 1 - self.odds.get("constraint", 0) + WEIGHTS["door_setup"] * self.odds.get("two_step", 0)
        naming = WEIGHTS["door_who"] * share * self.suspects * careless
        timing = WEIGHTS["door"] * share * (1 - share)
        unread = [
            Move("logs", door, window) for door in ways_in if Move("logs", door, window) not in known.done
        ]
        scored = [((naming + timing) / len(unread), move) for move in unread]
        for offset, trail_room, _ in known.trails:
            door = known.plan.door_between.get((room, trail_room))
            if door is not None and (offset > 0 or ways_in):
                scored.append((naming, Move("logs", door, window + (offset > 0))))
        return scored
