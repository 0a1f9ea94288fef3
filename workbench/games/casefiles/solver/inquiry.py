"""Whom to ask in a case with no lead: every reason that the evidence so far gives, weighed.

The weights steer the search and never the proof.
"""

import math
from collections import defaultdict

from workbench.games.casefiles.case.bitsets import members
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


class Prospects:
    """`worth` holds what each action is likely to settle."""

    def __init__(self, known: Deduction, supposing: int = -1) -> None:
        """It weighs only the hypotheses in `supposing`, unless none of them is left."""
        self._known, self._placed = known, known.placed
        live, space = known.live & supposing or known.live, known.space
        self._live = live
        self._people = people = range(len(known.stage.people))
        self._suspects = {
            window: [person for person in people if live & space.lying[person][window]]
            for window in INCIDENT_WINDOWS
            if live & space.when[window]
        }
        self._scenes = known.scenes()
        self._heard = {move.target for move in known.done if move.verb == "whereabouts"}
        self._is_unheard = not live & ~(space.shape["two_step"] | space.wiped)
        self._who = REASONS["who_unasked"] if not live & ~space.harmless else 1.0
        self.worth: dict[tuple[str, int, int], float] = defaultdict(float)

        odds = {window: self._odds(window) for window in self._suspects}
        total = math.fsum(odds.values())
        for window, suspects in self._suspects.items():
            share = odds[window] / total
            self._candours = [self._candour(person, window) for person in people]
            # However unlikely a window is, the proof must still rule it out.
            self._date(window, (share + REASONS["loose_end"]) * (1 - share))
            for suspect in suspects:
                self._test(suspect, window, self._who * share / len(suspects))
        for move in lookalikes_to_ask(known):
            self.worth[move] += REASONS["lookalike"]

    def _odds(self, window: int) -> float:
        """A window is the likelier for having many suspects, or a visit that nobody has explained."""
        known, suspects = self._known, self._suspects[window]
        crowd = REASONS["reporter"] if suspects == [known.stage.reporter] else len(suspects)
        is_visited = self._is_unheard and (self._scenes[0], window) in known.visited
        # Rounded, so that the last bits of a power cannot change a proof from one machine to the next.
        return round(math.pow(crowd, REASONS["crowd"]), 3) * (REASONS["visited"] if is_visited else 1)

    def _candour(self, person: int, window: int) -> float:
        known = self._known
        candour = REASONS["reluctant"] if known.stage.reluctant >> person & 1 else 1.0
        company = members(known.companions[window].get(person, 0) & ~(1 << person))
        if any(
            other not in self._suspects[window] and ("interview", other, window) in known.done
            for other in company
        ):
            return candour * REASONS["accounted_for"]
        if person in self._heard and self._placed[person][window] < 0:
            return candour * REASONS["hazy_suspect" if person in self._suspects[window] else "hazy_witness"]
        return candour

    def _date(self, window: int, worth: float) -> None:
        """Whoever was next door would have heard it, and the scene's own logs show any visit."""
        known, plan, unheard = self._known, self._known.plan, "_unheard" * self._is_unheard
        if not worth:
            return
        near = plan.reach[1][1 << self._scenes[0]]
        is_audible = self._live & known.space.when[window] & known.space.effect[window]
        for person in self._people:
            room = self._placed[person][window]
            if room < 0 and person not in self._suspects[window]:
                self.worth["whereabouts", person, -1] += worth * REASONS["witness_account"]
            if is_audible and (room < 0 or near >> room & 1):
                reason = REASONS["maybe_in_earshot" if room < 0 else "in_earshot"]
                self.worth["interview", person, window] += worth * reason * self._candours[person]
            if not known.stage.reluctant >> person & 1 and is_audible:
                self.worth["gossip", person, -1] += worth * REASONS["gossip"]
        for scene in self._scenes:
            if known.stage.sensors >> scene & 1:
                self.worth["logs", scene, window] += worth * REASONS[f"motion{unheard}"]
            ways = known.ways.get((scene, window, -1), plan.next_door[scene])
            came = {self._placed[person][window - 1] for person in self._suspects[window]}
            rooms = [room for room in members(ways) if room in came] or members(ways)
            for room in () if known.stage.catch.hides_entry else rooms:
                door = plan.door_between[scene, room]
                self.worth["logs", door, window] += worth * REASONS[f"door{unheard}"] / len(rooms)

    def _test(self, suspect: int, window: int, worth: float) -> None:
        """The ways to bear out, or break, one suspect's story of one window."""
        known, path = self._known, self._placed[suspect]
        self.worth["whereabouts", suspect, -1] += (
            worth * REASONS["account"] * path[window - 1 : window + 2].count(-1) / 3
        )
        if path[window] < 0 and known.companions[window]:
            self.worth["whereabouts", suspect, -1] += worth * REASONS["account_to_test"]
        claimed, company = path[window], known.companions[window].get(suspect, 0)
        tested = worth if claimed >= 0 or suspect in self._heard else worth * REASONS["story_unheard"]
        for person in self._people:
            room, also = self._placed[person][window], "_suspect" * (person in self._suspects[window])
            if person == suspect:
                reason = "own_word" if claimed >= 0 else "own_gap"
            elif company >> person & 1 or (room == claimed >= 0 and not company):
                reason = f"same_room{also}"
            elif room < 0:
                reason = f"unplaced{also}"
            elif claimed < 0 and not also:
                reason = "suspect_unplaced"
            elif not also and known.plan.next_door[claimed] >> room & 1:
                reason = "next_room"
            else:
                continue
            self.worth["interview", person, window] += tested * REASONS[reason] * self._candours[person]
        for side in (window - 1, window + 1):
            if path[side] >= 0:
                self._check_way(suspect, window, side, worth)
            elif suspect in self._heard:
                self._fill_gap(suspect, window, side, worth)
        if not self._heard and len(self._suspects[window]) == 2 and not known.stage.catch.hides_entry:
            for door in known.plan.doors_of[self._scenes[0]]:
                self.worth["logs", door, window] += worth * REASONS["fob"]

    def _check_way(self, suspect: int, window: int, side: int, worth: float) -> None:
        """Suspects in different rooms next door cannot all have used the door that the guilty did."""
        known, room = self._known, self._placed[suspect][side]
        door = known.plan.door_between.get((self._scenes[0], room))
        others = {self._placed[person][side] for person in self._suspects[window]}
        if door and others - {room, -1} and not (side < window and known.stage.catch.hides_entry):
            self.worth["logs", door, max(window, side)] += worth * REASONS["way"]

    def _fill_gap(self, suspect: int, window: int, side: int, worth: float) -> None:
        """Somebody may have had them in sight, too far from the scene, just before or after."""
        if company := self._known.companions[side].get(suspect, 0) & ~(1 << suspect):
            for person in members(company):
                is_suspect = person in self._suspects[window]
                self.worth["interview", person, side] += (
                    worth * REASONS["gap_witness" if is_suspect else "gap_companion"]
                )
            return
        self.worth["interview", suspect, side] += worth * REASONS["gap_own"]
        near = self._known.plan.reach[1][1 << self._scenes[0]]
        for person in self._people:
            room = self._placed[person][side]
            if person not in self._suspects[window] and (room < 0 or not near >> room & 1):
                self.worth["interview", person, side] += (
                    worth * REASONS["gap_witness" if room < 0 else "gap_far"]
                )


def lookalikes_to_ask(known: Deduction) -> list[Move]:
    """A witness saw either a suspect or one of these, who have yet to say where they were."""
    everyone, lying = (1 << len(known.stage.people)) - 1, known.space.lying
    return [
        Move("interview", person, window)
        for (window, room, people, _), _ in known.headcounts
        if people != everyone and not known.live & known.space.where[room]
        for person in members(people)
        if not known.live & lying[person][window]
        and known.placed[person][window] < 0
        and any(known.live & lying[other][window] for other in members(people))
    ]
