"""One attempt at a case of a set depth: its roles, an evening to suit them, thinned evidence, any tips."""

from dataclasses import replace

from workbench.engine.streams import Stream
from workbench.games.casefiles.case.bitsets import bits, members
from workbench.games.casefiles.case.facts import NOBODY, Tip
from workbench.games.casefiles.case.people_and_things import HOUSEMATES, Incident
from workbench.games.casefiles.case.vocabulary import DEEP, INCIDENT_WINDOWS, PEOPLE_SOURCES
from workbench.games.casefiles.case.world import (
    Accounts,
    ByWindow,
    Deed,
    Giveaways,
    Leavings,
    Notice,
    Records,
    Signposts,
    Stage,
    World,
)
from workbench.games.casefiles.content.households import Household
from workbench.games.casefiles.generator.accounts import draw_accounts_at_depth
from workbench.games.casefiles.generator.any_depth import (
    draw_leavings,
    draw_opening,
    draw_records,
    draw_stage,
)
from workbench.games.casefiles.generator.gossip import draw_gossip
from workbench.games.casefiles.generator.rivals import RIVALS, Placement, Roles, draw_roles
from workbench.games.casefiles.generator.timeline import Draw, Evening, draw_cast, draw_deed
from workbench.games.casefiles.generator.trap import Trap

_DEEDS_TRIED = 5


def world_at_depth(draw: Draw, household: Household, incident: Incident, depth: int, is_led: bool) -> World:
    stream, settings, recipe = draw.stream, draw.settings, draw.recipe
    plan = household.plan
    cast = draw_cast(draw)
    roles = draw_roles(draw, cast, depth, is_led)
    haunts = incident.haunts(household.rooms)
    deed = draw_deed(stream, recipe, plan, cast, stream.choice(haunts))
    if not is_led and depth >= DEEP:
        deed = _roomier(draw, household, roles, haunts, deed)
    deed, opening = _opening(draw, roles, deed, bits(haunts))
    fields = draw_stage(draw, household, incident, cast)
    if fields["twist_person"] != NOBODY:
        fields["twist_person"] = stream.below(HOUSEMATES)
    stage = Stage(**fields, source=roles.source, unled=not is_led)
    if roles.source:
        slack = settings.coverages[recipe.coverage].lead_slack
        stage = replace(stage, warm_actions=_lead_length(stage, roles.source, deed.scene) + slack)

    placement = (Placement if is_led else Trap)(stream, recipe, stage, deed, roles)
    placement.place(opening.windows, settings.rivals.linger_percent / 100)
    # The guilty often claim to have stayed put round the deed, and may make up for it at other times.
    restless = bits(deed.culprits) if is_led and not settings.rivals.even_manner else 0
    timeline = placement.routes.walk(stream, draw.gather, int("parcels" in draw.week), restless)
    evening = Evening(placement.deed, timeline, ())

    accounts = draw_accounts_at_depth(draw, stage, placement, timeline)
    return World(
        recipe,
        stage,
        placement.deed,
        timeline,
        accounts,
        draw_gossip(draw, stage, placement, timeline, opening),
        _records(draw, stage, placement, evening, opening),
        _leavings(draw, stage, roles, evening),
        opening,
        _tips(draw, stage, placement, timeline, accounts, opening)
        if is_led
        else _no_tips(stage, placement, timeline),
    )


def _roomier(draw: Draw, household: Household, roles: Roles, haunts: tuple[int, ...], deed: Deed) -> Deed:
    """One in which two rivals can come and go as the culprit did and not meet, watched if logs are to pay."""
    around, needs_logs = household.plan.reach[1], draw.recipe.kind.opener == "logs"
    # Rivals with a gap in their accounts can part elsewhere, so the culprit may leave by another door.
    have_gaps = all(roles.hazy_sides[rival] for rival in roles.rivals)
    for _ in range(_DEEDS_TRIED):
        between = around[1 << deed.before] & around[1 << deed.after] & ~(1 << deed.scene)
        has_room = between.bit_count() > 1 or (have_gaps and deed.before != deed.after)
        if has_room and (household.rooms[deed.scene].key_room or not needs_logs):
            break
        deed = draw_deed(draw.stream, draw.recipe, household.plan, roles.cast, draw.stream.choice(haunts))
    return deed


def _no_tips(stage: Stage, placement: Placement, timeline: ByWindow) -> Signposts:
    """What one person saw through a door, so did everybody who was with them."""
    notices = [
        notice._replace(witness=person)
        for notice in placement.notices
        for person, path in enumerate(timeline)
        if path[notice.window] == timeline[notice.witness][notice.window]
        and not notice.lookalikes >> person & 1
    ]
    spots = max(len(stage.people), len(stage.rooms))
    return Signposts((0,) * spots, ((),) * spots, tuple(notices), cagey=False)


def _lead_length(stage: Stage, source: str, scene: int) -> int:
    """The actions that it takes to hear all of the source, with any that must unlock a part of it."""
    if source in PEOPLE_SOURCES:
        return len(stage.people) - 1 + (source != "gossip" and stage.catch.mutes_witness)
    return len(stage.plan.neighbours[scene]) + (source == "search" and stage.dark > 0)


def _opening(draw: Draw, roles: Roles, deed: Deed, haunts: int) -> tuple[Deed, Giveaways]:
    stream, settings, recipe = draw.stream, draw.settings, draw.recipe
    opening = draw_opening(draw, roles.cast, deed, haunts, roles.suspects[-1])
    if recipe.kind.staged:
        # The false report is as long as an honest one, and the deed falls wherever it leaves room.
        span = draw.span + settings.briefings[recipe.shape].extra_windows
        length = min(span, len(INCIDENT_WINDOWS) - 1)
        start = stream.below(len(INCIDENT_WINDOWS) + 1 - length)
        report = INCIDENT_WINDOWS[start : start + length]
        when = stream.choice([window for window in INCIDENT_WINDOWS if window not in report])
        deed, opening = replace(deed, when=when, effect=when), replace(opening, windows=bits(report))
    keys = bits((*deed.culprits, *roles.suspects[:RIVALS])) if opening.keys else 0
    # A lead round the scene needs the scene named, and any other would name it with every answer.
    is_asked = roles.source in PEOPLE_SOURCES and settings.rivals.lead_repeats
    rooms = opening.rooms if is_asked or not roles.source else 1 << deed.scene
    return deed, replace(opening, keys=keys, rooms=rooms)


def _records(draw: Draw, stage: Stage, placement: Placement, evening: Evening, opening: Giveaways) -> Records:
    """No fob names somebody whom a deeper technique is meant to clear, or to catch."""
    deed, roles = evening.deed, placement.roles
    # A twist that spoils a log spoils it in the window that is left to that twist.
    spoiled = placement.left_open & ~bits(window for _, window in placement.visits)
    records = draw_records(draw, stage, evening, replace(opening, windows=spoiled or opening.windows))
    fobs = list(records.fobs)
    if roles.depth > 1:
        for person, window in (
            *((person, deed.when) for person in (*deed.culprits, *roles.rivals)),
            *(() if stage.unled and roles.rivals else placement.visits),
        ):
            fobs[person] &= ~(0b1111 << window - 1)
    else:
        for person, window in (
            *((person, deed.when) for person in deed.culprits if roles.rivals),
            *placement.listeners,
        ):
            fobs[person] |= 1 << window
    return replace(records, fobs=tuple(fobs))


def _leavings(draw: Draw, stage: Stage, roles: Roles, evening: Evening) -> Leavings:
    stream, recipe = draw.stream, draw.recipe
    cast, framed = roles.cast, roles.suspects[-1]
    leavings = draw_leavings(draw, stage.plan, cast, evening)
    suspects = [person for person in roles.suspects if person not in roles.listed]
    if roles.depth == 1:
        suspects = roles.rivals or roles.suspects[1:RIVALS]
    marked = bits((*cast.culprits, *suspects)) | bool(roles.listed) << cast.reporter
    if recipe.kind.staged and stage.unled and roles.depth > 1:
        # As long as any other mark's list, which has the reporter for a fourth.
        marked |= bits(roles.listed[:1])
    owner = leavings.owner
    if recipe.kind.planted:
        owner = framed
        marked = marked & ~(1 << cast.reporter) | 1 << framed if roles.depth >= DEEP else marked
    elif owner != NOBODY:
        owner = stream.choice([person for person in range(cast.size) if person != cast.reporter])
    return replace(leavings, marked=marked, owner=owner)


def _tips(
    draw: Draw, stage: Stage, placement: Placement, timeline: ByWindow, accounts: Accounts, opening: Giveaways
) -> Signposts:
    stream, roles, deed, notices = draw.stream, placement.roles, placement.deed, []
    repeats = draw.settings.rivals.lead_repeats
    if roles.depth >= DEEP and roles.rivals:
        notices = _notices(stream, stage, roles, placement, timeline, accounts)
    tips = [
        Tip(witness, window - (accounts.drift if witness == stage.twist_person else 0), subject)
        for witness, window, subject, *_ in (*notices, *((*pair, NOBODY) for pair in placement.listeners))
    ]
    if deed.effect > deed.when:
        # The two-step's true alibi, which no tip needs to name.
        there = [person for person in roles.cast.innocents if timeline[person][deed.effect] == deed.after]
        notices += [
            Notice(person, deed.effect, *deed.culprits[:1] * 2) for person in there[:1] if roles.depth <= DEEP
        ]

    by_person = roles.source in PEOPLE_SOURCES
    if by_person:
        # Between them, those who must be looked into anyway date the deed.
        others = [person for person in stream.shuffled(range(len(timeline))) if person != stage.reporter]
        spots = sorted(others, key=lambda person: person not in (*deed.culprits, *roles.rivals))
    else:
        spots = stream.shuffled(stage.plan.neighbours[deed.scene])
    size = max(len(timeline), len(stage.rooms))
    held: list[list[Tip]] = [[] for _ in range(size)]
    for turn, tip in enumerate(stream.shuffled(tips)):
        held[tip.subject if by_person and tip.subject != NOBODY else spots[turn % len(spots)]].append(tip)

    wrong = list(members(bits(INCIDENT_WINDOWS) & ~(1 << deed.when | placement.left_open)))
    if not (repeats or draw.recipe.kind.staged or draw.recipe.kind.delayed):
        wrong = [window for window in wrong if opening.windows >> window & 1]
    untouched, wrong = [0] * size, stream.shuffled(wrong)
    for turn in range(max(len(spots) * repeats, len(wrong)) if wrong else 0):
        for extra in range(1 if (roles.depth >= DEEP and roles.rivals) or not repeats else 2):
            untouched[spots[turn % len(spots)]] |= 1 << wrong[(turn + extra) % len(wrong)]
    return Signposts(tuple(untouched), tuple(map(tuple, held)), tuple(notices), roles.depth >= DEEP)


def _notices(
    stream: Stream, stage: Stage, roles: Roles, placement: Placement, timeline: ByWindow, accounts: Accounts
) -> list[Notice]:
    """Every suspect has a witness, the guilty too. Those of the rivals clear them, by name or by counting."""
    deed, everyone = placement.deed, range(len(timeline))
    notices: list[Notice] = []
    for subject in (*roles.rivals, *stream.shuffled([*deed.culprits, *roles.suspects[len(roles.rivals) :]])):
        window = placement.seen_at[subject]
        rooms = [path[window] for path in timeline]
        seen, lookalikes = subject, 0
        if subject in roles.rivals:
            counted = roles.depth > DEEP
        else:
            unseen = subject in deed.culprits and (window == deed.when or roles.depth > DEEP)
            counted = unseen or subject in roles.listed
        able = [
            person
            for person in stream.shuffled(everyone)
            if person != subject
            and not stage.people[person].guest
            and not (person in deed.culprits and window == deed.when)
            # Two rivals who vouch for each other look no better than two colluders.
            and not (len(deed.culprits) > 1 and {person, subject} <= {*roles.rivals} and window == deed.when)
            and accounts.interview_confidence[person][window] >= stage.blur
        ]
        if not able:
            continue
        taken = [notice.witness for notice in notices]
        needed = stage.twist_person if subject in roles.rivals and stage.twist_person not in taken else NOBODY
        sight = stage.plan.reach[1][1 << rooms[subject]]
        clashing = [person for person, _ in placement.attentive if person not in taken]
        witness = min(
            able,
            key=lambda one: (one != needed, one not in clashing, one in taken, not sight >> rooms[one] & 1),
        )
        others = [person for person in stream.shuffled(everyone) if person not in (subject, witness)]
        if counted and subject in roles.rivals:
            lookalikes = _accounted_for(stage, accounts, window, rooms, subject, others)
        elif counted:
            # It was the other one, and so it settles nothing.
            seen = next(person for person in others if (rooms[person], window) != (deed.scene, deed.when))
            if seen in roles.rivals:
                bystanders = {*roles.cast.innocents} - {*roles.rivals}
                seen = next((person for person in others if person in bystanders), seen)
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
