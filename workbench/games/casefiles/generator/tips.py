"""Who saw whom, and where the source keeps the tips that lead to them."""

from workbench.engine.streams import Stream
from workbench.games.casefiles.case.axes import INCIDENT_WINDOWS, PEOPLE_SOURCES
from workbench.games.casefiles.case.bits import bits
from workbench.games.casefiles.case.facts import NOBODY, Tip
from workbench.games.casefiles.case.techniques import DEEP
from workbench.games.casefiles.case.world import Accounts, ByWindow, Notice, Signposts, Stage
from workbench.games.casefiles.generator.parts import Parts
from workbench.games.casefiles.generator.rivals import Blocking


def draw_signposts(
    stream: Stream, stage: Stage, parts: Parts, blocking: Blocking, timeline: ByWindow, accounts: Accounts
) -> Signposts:
    deed, notices = blocking.deed, []
    if parts.depth >= DEEP and parts.rivals:
        notices = _notices(stream, stage, parts, blocking, timeline, accounts)
    tips = [
        Tip(witness, window - (accounts.drift if witness == stage.twist_person else 0), subject)
        for witness, window, subject, *_ in (*notices, *((*pair, NOBODY) for pair in blocking.listeners))
    ]
    if deed.effect > deed.when:
        # The two-step's true alibi, which no tip needs to name.
        there = [person for person in parts.cast.innocents if timeline[person][deed.effect] == deed.after]
        notices += [
            Notice(person, deed.effect, *deed.culprits[:1] * 2) for person in there[:1] if parts.depth <= DEEP
        ]

    by_person = parts.source in PEOPLE_SOURCES
    if by_person:
        # Between them, those who must be looked into anyway date the deed.
        others = [person for person in stream.shuffled(range(len(timeline))) if person != stage.reporter]
        spots = sorted(others, key=lambda person: person not in (*deed.culprits, *parts.rivals))
    else:
        spots = stream.shuffled(stage.plan.neighbours[deed.scene])
    size = max(len(timeline), len(stage.rooms))
    held: list[list[Tip]] = [[] for _ in range(size)]
    for turn, tip in enumerate(stream.shuffled(tips)):
        held[tip.subject if by_person and tip.subject != NOBODY else spots[turn % len(spots)]].append(tip)

    wrong = [
        window for window in INCIDENT_WINDOWS if window != deed.when and not blocking.left_open >> window & 1
    ]
    untouched, wrong = [0] * size, stream.shuffled(wrong)
    for turn in range(max(len(spots), len(wrong)) if wrong else 0):
        for extra in range(1 if parts.depth >= DEEP and parts.rivals else 2):
            untouched[spots[turn % len(spots)]] |= 1 << wrong[(turn + extra) % len(wrong)]
    return Signposts(tuple(untouched), tuple(map(tuple, held)), tuple(notices), parts.depth >= DEEP)


def _notices(
    stream: Stream, stage: Stage, parts: Parts, blocking: Blocking, timeline: ByWindow, accounts: Accounts
) -> list[Notice]:
    """Every suspect has a witness, the guilty too. Those of the rivals clear them, by name or by counting."""
    deed, everyone = blocking.deed, range(len(timeline))
    notices: list[Notice] = []
    for subject in (*parts.rivals, *stream.shuffled([*deed.culprits, *parts.suspects[len(parts.rivals) :]])):
        window = blocking.seen_at[subject]
        rooms = [path[window] for path in timeline]
        seen, lookalikes = subject, 0
        if subject in parts.rivals:
            counted = parts.depth > DEEP
        else:
            unseen = subject in deed.culprits and (window == deed.when or parts.depth > DEEP)
            counted = unseen or subject in parts.listed
        able = [
            person
            for person in stream.shuffled(everyone)
            if person != subject
            and not stage.people[person].guest
            and not (person in deed.culprits and window == deed.when)
            # Two rivals who vouch for each other look no better than two colluders.
            and not (len(deed.culprits) > 1 and {person, subject} <= {*parts.rivals} and window == deed.when)
            and accounts.interview_confidence[person][window] >= stage.blur
        ]
        if not able:
            continue
        taken = [notice.witness for notice in notices]
        needed = stage.twist_person if subject in parts.rivals and stage.twist_person not in taken else NOBODY
        sight = stage.plan.reach[1][1 << rooms[subject]]
        clashing = [person for person, _ in blocking.attentive if person not in taken]
        witness = min(
            able,
            key=lambda one: (one != needed, one not in clashing, one in taken, not sight >> rooms[one] & 1),
        )
        others = [person for person in stream.shuffled(everyone) if person not in (subject, witness)]
        if counted and subject in parts.rivals:
            lookalikes = _accounted_for(stage, accounts, window, rooms, subject, others)
        elif counted:
            # It was the other one, and so it settles nothing.
            seen = next(person for person in others if (rooms[person], window) != (deed.scene, deed.when))
            if seen in parts.rivals:
                seen = next(
                    (
                        person
                        for person in others
                        if person in parts.cast.innocents and person not in parts.rivals
                    ),
                    seen,
                )
            lookalikes = 1 << subject
        notices.append(Notice(witness, window, subject, seen, lookalikes))
    return notices


def _accounted_for(
    stage: Stage, accounts: Accounts, window: int, rooms: list[int], rival: int, others: list[int]
) -> int:
    """Somebody whose own account puts them elsewhere, and at times a companion who makes the count two."""
    for person in sorted(others, key=lambda person: person == stage.twist_person):
        told = accounts.told[person][window]
        exact = told >= 0 and not accounts.roundabout[person] >> window & 1
        if exact and rooms[rival] not in (told, rooms[person]) and accounts.confidence[person] >= stage.blur:
            companions = [other for other in others if rooms[other] == rooms[rival]]
            return bits((person, *companions[:1]))
    return 0
