"""Whom to ask in a case with no lead: every reason that the evidence so far gives, weighed.

The weights steer the search and never the proof.
"""

import math
from collections.abc import Iterator
from functools import cache
from itertools import product

from workbench.games.casefiles.case.bitsets import members
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.vocabulary import ALL_WINDOWS, INCIDENT_WINDOWS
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


# Actions are numbered, since they are summed over far more often than one is taken.
_GOSSIP, _ACCOUNT, _INTERVIEW, _LOG, _A_WINDOW = 0, 8, 16, 24, 64
_MOVES = {
    first + target + _A_WINDOW * max(window, 0): Move(verb, target, window)
    for verb, first, targets, windows in (
        ("whereabouts", _ACCOUNT, 8, (-1,)),
        ("interview", _INTERVIEW, 8, ALL_WINDOWS),
        ("logs", _LOG, _A_WINDOW - _LOG, ALL_WINDOWS),
    )
    for target, window in product(range(targets), windows)
}

Witness = tuple[int, int, bool, float]
"""In one window: a person, their room, whether they are suspected, and how much they are likely to tell."""


class Prospects:
    def __init__(self, known: Deduction, verbs: tuple[str, ...]) -> None:
        """It may leave out what has none of these verbs."""
        live, space = known.live, known.space
        if verbs == ("logs",):  # To open with the logs is to suppose a setup, and look earlier.
            live = live & space.shape["two_step"] or live
        self._reads, self._asks = "logs" in verbs, "interview" in verbs
        self._known, self._scenes = known, known.scenes()
        self._near = known.plan.reach[1][1 << self._scenes[0]]
        self._is_unheard = live == live & space.unheard
        self._worth: dict[int, float] = {}

        charged, odds = [], []
        for window in INCIDENT_WINDOWS:
            if then := live & space.when[window]:
                suspects = space.suspects_in(then)
                charged.append((window, suspects, bool(then & space.effect[window])))
                # A window is the likelier for having many suspects, or a visit that nobody has explained.
                is_reporter = suspects == 1 << known.stage.reporter
                crowd = _crowding(REASONS["reporter"] if is_reporter else suspects.bit_count())
                is_visited = self._is_unheard and (self._scenes[0], window) in known.visited
                odds.append(crowd * REASONS["visited"] if is_visited else crowd)
        total, who = math.fsum(odds), REASONS["who_unasked"] if live == live & space.harmless else 1.0
        for place, (window, suspects, is_audible) in enumerate(charged):
            share, witnesses = odds[place] / total, self._witnesses(window, suspects)
            if share < 1:
                # However unlikely a window is, the proof must still rule it out.
                stake = (share + REASONS["loose_end"]) * (1 - share)
                self._ask_when(window, witnesses, is_audible, stake)
                if self._reads:
                    self._read_when(window, suspects, stake)
            if verbs != ("gossip",):
                self._test(window, suspects, witnesses, who * share / suspects.bit_count())
        for _, person, window in lookalikes_to_ask(known) if known.headcounts else ():
            self._add(_INTERVIEW + _A_WINDOW * window + person, REASONS["lookalike"])

    def __iter__(self) -> Iterator[tuple[Move, float]]:
        """Each action and what it is likely to settle: best first, and equals as they were thought of."""
        worth = self._worth
        for action in sorted(worth, key=worth.__getitem__, reverse=True):
            if action == _GOSSIP:  # One talker is as good as another.
                talkers = members(self._known.everyone ^ self._known.stage.reluctant)
                yield from ((Move("gossip", person), worth[action]) for person in talkers)
            else:
                yield _MOVES[action], worth[action]

    def _add(self, action: int, worth: float) -> None:
        self._worth[action] = self._worth.get(action, 0.0) + worth

    def _witnesses(self, window: int, suspects: int) -> list[Witness]:
        known, witnesses = self._known, []
        reluctant, companions = known.stage.reluctant, known.companions[window]
        spoken = known.asked[window] & ~suspects
        for person, path in enumerate(known.placed):
            room, bit = path[window], 1 << person
            candour, is_suspect = REASONS["reluctant"] if reluctant & bit else 1.0, suspects & bit > 0
            if spoken and spoken & ~bit & companions[person]:
                candour *= REASONS["accounted_for"]
            elif room < 0 and known.heard & bit:
                candour *= REASONS["hazy_suspect" if is_suspect else "hazy_witness"]
            witnesses.append((person, room, is_suspect, candour))
        return witnesses

    def _ask_when(self, window: int, witnesses: list[Witness], is_audible: bool, stake: float) -> None:
        """Whoever was next door would have heard it."""
        worth, get = self._worth, self._worth.get
        for person, room, is_suspect, candour in witnesses:
            if room < 0 and not is_suspect:
                worth[_ACCOUNT + person] = get(_ACCOUNT + person, 0.0) + stake * REASONS["witness_account"]
            if is_audible and (room < 0 or self._near >> room & 1):
                action = _INTERVIEW + _A_WINDOW * window + person
                reason = "maybe_in_earshot" if room < 0 else "in_earshot"
                worth[action] = get(action, 0.0) + stake * REASONS[reason] * candour
        if is_audible:
            worth[_GOSSIP] = get(_GOSSIP, 0.0) + stake * REASONS["gossip"]

    def _read_when(self, window: int, suspects: int, stake: float) -> None:
        """The scene's own logs show any visit."""
        known, logs, came = self._known, _LOG + _A_WINDOW * window, 0
        motion, door = ("motion_unheard", "door_unheard") if self._is_unheard else ("motion", "door")
        for person in members(suspects):
            if (room := known.placed[person][window - 1]) >= 0:
                came |= 1 << room
        for scene in self._scenes:
            if known.stage.sensors >> scene & 1:
                self._add(logs + scene, stake * REASONS[motion])
            ways = known.ways.get((scene, window, -1), known.plan.next_door[scene])
            rooms = () if known.hides_entry else members(ways & came or ways)
            for room in rooms:
                self._add(logs + known.plan.door_between[scene, room], stake * REASONS[door] / len(rooms))

    def _test(self, window: int, suspects: int, witnesses: list[Witness], stake: float) -> None:
        """The ways to bear out, or break, each suspect's story of one window."""
        known, worth, get = self._known, self._worth, self._worth.get
        interviews, companions = _INTERVIEW + _A_WINDOW * window, known.companions[window]
        for suspect in members(suspects):
            before, claimed, after = around = known.placed[suspect][window - 1 : window + 2]
            account, is_heard = _ACCOUNT + suspect, known.heard >> suspect & 1
            worth[account] = get(account, 0.0) + stake * REASONS["account"] * around.count(-1) / 3
            if claimed < 0 and any(companions):
                worth[account] += stake * REASONS["account_to_test"]
            company = companions[suspect]
            tested = stake if claimed >= 0 or is_heard else stake * REASONS["story_unheard"]
            for person, room, is_suspect, candour in witnesses if self._asks else ():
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
                action = interviews + person
                worth[action] = get(action, 0.0) + tested * REASONS[reason] * candour
            for side, room in ((window - 1, before), (window + 1, after)):
                if room >= 0 and self._reads and self._near >> room & 1 and suspects != 1 << suspect:
                    self._check_way(room, window, side, suspects, stake)
                elif room < 0 and is_heard:
                    self._fill_gap(suspect, side, suspects, stake)
            if not known.heard and suspects.bit_count() == 2 and not known.hides_entry:
                for door in known.plan.doors_of[self._scenes[0]]:
                    self._add(_LOG + _A_WINDOW * window + door, stake * REASONS["fob"])

    def _check_way(self, room: int, window: int, side: int, suspects: int, stake: float) -> None:
        """Suspects in different rooms next door cannot all have used the door that the guilty did."""
        known = self._known
        door = known.plan.door_between.get((self._scenes[0], room), 0)
        for person in members(suspects) if door and not (side < window and known.hides_entry) else ():
            if room != known.placed[person][side] >= 0:
                self._add(_LOG + _A_WINDOW * max(window, side) + door, stake * REASONS["way"])
                break

    def _fill_gap(self, suspect: int, side: int, suspects: int, stake: float) -> None:
        """Somebody may have had them in sight, too far from the scene, just before or after."""
        known, interviews = self._known, _INTERVIEW + _A_WINDOW * side
        if company := known.companions[side][suspect] & ~(1 << suspect):
            for person in members(company):
                reason = "gap_witness" if suspects >> person & 1 else "gap_companion"
                self._add(interviews + person, stake * REASONS[reason])
            return
        self._add(interviews + suspect, stake * REASONS["gap_own"])
        for person in members(known.everyone ^ suspects):
            if (room := known.placed[person][side]) < 0 or not self._near >> room & 1:
                self._add(interviews + person, stake * REASONS["gap_witness" if room < 0 else "gap_far"])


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
