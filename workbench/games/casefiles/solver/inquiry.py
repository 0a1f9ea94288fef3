"""Whom to ask in a case with no lead: every reason that the evidence so far gives, weighed.

The weights steer the search and never the proof.
"""

import math
from collections import defaultdict
from functools import cache

from workbench.games.casefiles.case.bitsets import bits, members
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.vocabulary import INCIDENT_WINDOWS
from workbench.games.casefiles.solver.deduction import Deduction

REASONS = {
    # Whereabouts
    "account": 3.0,  # of a suspect
    "account_to_test": 1.5,  # once somebody has told who was in their room
    "witness_account": 0.16,
    # Interviews. With _suspect, the one who is asked is under suspicion too.
    "in_earshot": 2.0,
    "maybe_in_earshot": 1.1,
    "same_room": 5.4,  # as a suspect names
    "same_room_suspect": 0.52,
    "next_room": 1.8,
    "unplaced": 1.8,
    "unplaced_suspect": 0.55,
    "suspect_unplaced": 1.2,
    "own_word": 0.11,
    "own_gap": 0.3,
    # Interviews about a window beside the deed that a suspect has left blank
    "gap_companion": 6.5,
    "gap_witness": 0.54,
    "gap_far": 0.83,
    "gap_own": 0.3,
    # How much a witness is likely to tell
    "hazy_suspect": 0.17,  # a factor
    "hazy_witness": 1.4,  # a factor
    "reluctant": 0.8,  # a factor
    "accounted_for": 0.1,  # a factor, once somebody else in their room has spoken
    "story_unheard": 0.7,  # a factor, until the suspect has named a room
    # Other actions
    "lookalike": 5.0,
    "motion": 1.3,
    "motion_unheard": 9.0,  # where nobody would have heard it
    "door": 0.7,
    "door_unheard": 3.0,
    "way": 1.8,
    "fob": 1.1,
    "gossip": 0.1,
    # Which window to look into
    "loose_end": 0.08,
    "reporter": 2.5,  # the suspects that the reporter counts for, in a window that they did not report
    "crowd": 2.7,  # the power by which a window with more suspects is the likelier
    "visited": 20.0,  # and the factor for one in which a log has somebody at the scene
    "who_unasked": 0.8,  # a factor
    "barred": 0.56,  # a factor
}

Witness = tuple[int, int, bool, float, tuple[str, int, int]]
"""In one window: a person, their room, whether they are suspected, their candour, and their interview."""


class Prospects:
    """`worth` holds what each action is likely to settle. Of equals, the one that came first is preferred."""

    def __init__(self, known: Deduction, supposing: int = 0) -> None:
        """It weighs only the hypotheses in `supposing`, unless none of them is left."""
        live, space = known.live & supposing or known.live, known.space
        self._known, self._live, self._scenes = known, live, known.scenes()
        self._near = known.plan.reach[1][1 << self._scenes[0]]
        self._heard = {target for verb, target, _ in known.done if verb == "whereabouts"}
        self._is_unheard = live == live & (space.shape["two_step"] | space.wiped)
        self.worth: dict[tuple[str, int, int], float] = defaultdict(float)

        who = REASONS["who_unasked"] if live == live & space.harmless else 1.0
        charged = {
            window: [person for person, guilty in enumerate(space.who) if then & guilty]
            for window in INCIDENT_WINDOWS
            if (then := live & space.when[window])
        }
        odds = [self._odds(window, suspects) for window, suspects in charged.items()]
        total = math.fsum(odds)
        for (window, suspects), own in zip(charged.items(), odds, strict=True):
            share, witnesses = own / total, self._witnesses(window, suspects)
            if share < 1:
                # However unlikely a window is, the proof must still rule it out.
                self._date(window, suspects, witnesses, (share + REASONS["loose_end"]) * (1 - share))
            for suspect in suspects:
                self._test(suspect, window, suspects, witnesses, who * share / len(suspects))
        for move in lookalikes_to_ask(known) if known.headcounts else ():
            self.worth[move] += REASONS["lookalike"]

    def _odds(self, window: int, suspects: list[int]) -> float:
        """A window is the likelier for having many suspects, or a visit that nobody has explained."""
        known = self._known
        odds = _crowding(REASONS["reporter"] if suspects == [known.stage.reporter] else len(suspects))
        is_visited = self._is_unheard and (self._scenes[0], window) in known.visited
        return odds * REASONS["visited"] if is_visited else odds

    def _witnesses(self, window: int, suspects: list[int]) -> list[Witness]:
        known, witnesses = self._known, []
        reluctant, companions = known.stage.reluctant, known.companions[window]
        for person, path in enumerate(known.placed):
            candour, is_suspect = REASONS["reluctant"] if reluctant >> person & 1 else 1.0, person in suspects
            for other in members(companions[person]) if person in companions else ():
                if other != person and other not in suspects and ("interview", other, window) in known.done:
                    candour *= REASONS["accounted_for"]
                    break
            else:
                if path[window] < 0 and person in self._heard:
                    candour *= REASONS["hazy_suspect" if is_suspect else "hazy_witness"]
            witnesses.append((person, path[window], is_suspect, candour, ("interview", person, window)))
        return witnesses

    def _date(self, window: int, suspects: list[int], witnesses: list[Witness], stake: float) -> None:
        """Whoever was next door would have heard it, and the scene's own logs show any visit."""
        known, worth, stage = self._known, self.worth, self._known.stage
        is_audible = self._live & known.space.when[window] & known.space.effect[window]
        for person, room, is_suspect, candour, interview in witnesses:
            if room < 0 and not is_suspect:
                worth["whereabouts", person, -1] += stake * REASONS["witness_account"]
            if is_audible and (room < 0 or self._near >> room & 1):
                worth[interview] += (
                    stake * REASONS["maybe_in_earshot" if room < 0 else "in_earshot"] * candour
                )
            if is_audible and not stage.reluctant >> person & 1:
                worth["gossip", person, -1] += stake * REASONS["gossip"]
        motion, door = ("motion_unheard", "door_unheard") if self._is_unheard else ("motion", "door")
        came = bits([room for person in suspects if (room := known.placed[person][window - 1]) >= 0])
        for scene in self._scenes:
            if stage.sensors >> scene & 1:
                worth["logs", scene, window] += stake * REASONS[motion]
            ways = known.ways.get((scene, window, -1), known.plan.next_door[scene])
            rooms = () if known.hides_entry else members(ways & came or ways)
            for room in rooms:
                worth["logs", known.plan.door_between[scene, room], window] += (
                    stake * REASONS[door] / len(rooms)
                )

    def _test(
        self, suspect: int, window: int, suspects: list[int], witnesses: list[Witness], stake: float
    ) -> None:
        """The ways to bear out, or break, one suspect's story of one window."""
        known, worth, is_heard = self._known, self.worth, suspect in self._heard
        before, claimed, after = around = known.placed[suspect][window - 1 : window + 2]
        worth["whereabouts", suspect, -1] += stake * REASONS["account"] * around.count(-1) / 3
        if claimed < 0 and known.companions[window]:
            worth["whereabouts", suspect, -1] += stake * REASONS["account_to_test"]
        company = known.companions[window].get(suspect, 0)
        tested = stake if claimed >= 0 or is_heard else stake * REASONS["story_unheard"]
        for person, room, is_suspect, candour, interview in witnesses:
            if person == suspect:
                reason = "own_word" if claimed >= 0 else "own_gap"
            elif company >> person & 1 if company else room == claimed >= 0:
                reason = "same_room_suspect" if is_suspect else "same_room"
            elif room < 0:
                reason = "unplaced_suspect" if is_suspect else "unplaced"
            elif not is_suspect and (claimed < 0 or known.plan.next_door[claimed] >> room & 1):
                reason = "suspect_unplaced" if claimed < 0 else "next_room"
            else:
                continue
            worth[interview] += tested * REASONS[reason] * candour
        for side, room in ((window - 1, before), (window + 1, after)):
            if room >= 0:
                self._check_way(room, window, side, suspects, stake)
            elif is_heard:
                self._fill_gap(suspect, side, suspects, stake)
        if not self._heard and len(suspects) == 2 and not known.hides_entry:
            for door in known.plan.doors_of[self._scenes[0]]:
                worth["logs", door, window] += stake * REASONS["fob"]

    def _check_way(self, room: int, window: int, side: int, suspects: list[int], stake: float) -> None:
        """Suspects in different rooms next door cannot all have used the door that the guilty did."""
        known = self._known
        door = known.plan.door_between.get((self._scenes[0], room), 0)
        for person in suspects if door and not (side < window and known.hides_entry) else ():
            if known.placed[person][side] not in (room, -1):
                self.worth["logs", door, max(window, side)] += stake * REASONS["way"]
                return

    def _fill_gap(self, suspect: int, side: int, suspects: list[int], stake: float) -> None:
        """Somebody may have had them in sight, too far from the scene, just before or after."""
        worth = self.worth
        if company := self._known.companions[side].get(suspect, 0) & ~(1 << suspect):
            for person in members(company):
                reason = "gap_witness" if person in suspects else "gap_companion"
                worth["interview", person, side] += stake * REASONS[reason]
            return
        worth["interview", suspect, side] += stake * REASONS["gap_own"]
        for person, path in enumerate(self._known.placed):
            if person not in suspects and (path[side] < 0 or not self._near >> path[side] & 1):
                worth["interview", person, side] += (
                    stake * REASONS["gap_witness" if path[side] < 0 else "gap_far"]
                )


@cache
def _crowding(suspects: float) -> float:
    # Rounded, so that the last bits of a power cannot change a proof from one machine to the next.
    return round(math.pow(suspects, REASONS["crowd"]), 3)


def lookalikes_to_ask(known: Deduction) -> list[Move]:
    """A witness saw either a suspect or one of these, who have yet to say where they were."""
    lying = known.space.lying
    return [
        Move("interview", person, window)
        for (window, room, people, _), _ in known.headcounts
        if people != known.everyone and not known.live & known.space.where[room]
        for person in members(people)
        if not known.live & lying[person][window]
        and known.placed[person][window] < 0
        and any(known.live & lying[other][window] for other in members(people))
    ]
