"""One attempt at a case of a set depth: its parts, an evening to suit them, and thinned evidence."""

from dataclasses import replace

from workbench.engine.streams import Stream
from workbench.games.casefiles.case.axes import INCIDENT_WINDOWS, PEOPLE_SOURCES
from workbench.games.casefiles.case.bits import bits
from workbench.games.casefiles.case.facts import NOBODY
from workbench.games.casefiles.case.pieces import HOUSEMATES, MOTIVES_A_CASE, Incident
from workbench.games.casefiles.case.techniques import DEEP
from workbench.games.casefiles.case.world import (
    Deed,
    Giveaways,
    Gossip,
    Leavings,
    Recipe,
    Records,
    Stage,
    World,
)
from workbench.games.casefiles.content.households import Household
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.generator.manners import draw_manners
from workbench.games.casefiles.generator.parts import RIVALS, Parts, draw_parts
from workbench.games.casefiles.generator.rivals import Blocking
from workbench.games.casefiles.generator.staging import draw_leavings, draw_opening, draw_records, draw_stage
from workbench.games.casefiles.generator.timeline import Evening, draw_cast, draw_deed
from workbench.games.casefiles.generator.tips import draw_signposts


def plot_world(
    stream: Stream,
    settings: CasefileSettings,
    recipe: Recipe,
    household: Household,
    incident: Incident,
    depth: int,
) -> World:
    plan = household.plan
    cast = draw_cast(stream, recipe.kind, HOUSEMATES, HOUSEMATES + recipe.week.guest)
    parts = draw_parts(stream, settings, recipe, cast, depth)
    haunts = [number for number, room in enumerate(household.rooms) if room.id in incident.rooms]
    deed = draw_deed(stream, recipe, plan, cast, stream.choice(haunts))
    deed, opening = _opening(stream, settings, recipe, parts, deed, bits(haunts))
    stage = draw_stage(stream, settings, recipe, household, incident, cast, deed)
    twist_person = NOBODY if stage.twist_person == NOBODY else stream.below(HOUSEMATES)
    warm = _lead_length(stage, parts.source, deed.scene) + settings.coverages[recipe.coverage].lead_slack
    stage = replace(stage, source=parts.source, warm_actions=warm, twist_person=twist_person)

    blocking = Blocking(stream, recipe, stage, deed, parts)
    blocking.block(opening.windows, settings.rivals.linger_percent / 100)
    gather = settings.themes.party_gather_percent if recipe.week.party else settings.witnesses.gather_percent
    # The guilty claim to have stayed put round the deed, so they make up for it in the rest of the evening.
    timeline = blocking.routes.walk(stream, gather / 100, int(recipe.week.couriers), bits(deed.culprits))
    evening = Evening(blocking.deed, timeline, ())

    accounts = draw_manners(stream, settings, recipe, stage, parts, blocking, timeline)
    return World(
        recipe,
        stage,
        blocking.deed,
        timeline,
        accounts,
        _gossip(stream, recipe, stage, parts, deed),
        _records(stream, settings, recipe, stage, parts, blocking, evening, opening),
        _leavings(stream, settings, recipe, stage, parts, evening),
        opening,
        draw_signposts(stream, stage, parts, blocking, timeline, accounts),
    )


def _lead_length(stage: Stage, source: str, scene: int) -> int:
    """The actions that it takes to hear all of the source, with any that must unlock a part of it."""
    if source in PEOPLE_SOURCES:
        return len(stage.people) - 1 + (source != "gossip" and stage.catch.mutes_witness)
    return len(stage.plan.neighbours[scene]) + (source == "search" and stage.dark > 0)


def _opening(
    stream: Stream, settings: CasefileSettings, recipe: Recipe, parts: Parts, deed: Deed, haunts: int
) -> tuple[Deed, Giveaways]:
    opening = draw_opening(stream, settings, recipe, parts.cast, deed, haunts, parts.suspects[-1])
    if recipe.kind.staged:
        # The false report is as long as an honest one, and the deed falls wherever it leaves room.
        span = settings.coverages[recipe.coverage].span + settings.briefings[recipe.shape].extra_windows
        length = min(span, len(INCIDENT_WINDOWS) - 1)
        start = stream.below(len(INCIDENT_WINDOWS) + 1 - length)
        report = INCIDENT_WINDOWS[start : start + length]
        when = stream.choice([window for window in INCIDENT_WINDOWS if window not in report])
        deed, opening = replace(deed, when=when, effect=when), replace(opening, windows=bits(report))
    keys = bits((*deed.culprits, *parts.suspects[:RIVALS])) if opening.keys else 0
    # A lead that lies round the scene is no use until KOA has named the scene.
    rooms = opening.rooms if parts.source in PEOPLE_SOURCES else 1 << deed.scene
    return deed, replace(opening, keys=keys, rooms=rooms)


def _gossip(stream: Stream, recipe: Recipe, stage: Stage, parts: Parts, deed: Deed) -> Gossip:
    """Idle rumours name as many people as the true one, so one piece of gossip cannot tell them apart."""
    size, reporter = parts.cast.size, parts.cast.reporter
    named = (1 << size) - 1
    if parts.depth == 1:
        others = [person for person in deed.culprits if person != reporter] + parts.suspects
        named = bits(others[: (size - 1) // 2]) | (recipe.kind.staged or stream.chance(0.5)) << reporter
    idle = stream.shuffled([motive for motive in range(MOTIVES_A_CASE) if motive != deed.motive])
    holders, rumours = [named] * MOTIVES_A_CASE, list[tuple[int, ...]]()
    for motive in idle if parts.depth == 1 else ():
        holders[motive] = bits(stream.sample(range(size), named.bit_count()))
    for person in range(size):
        if stage.reluctant >> person & 1:
            rumours.append((idle[person],))
        else:
            rumours.append(tuple(stream.shuffled((idle[person], deed.motive))))
    return Gossip(tuple(holders), tuple(rumours), ((0, 0),) * size)


def _records(
    stream: Stream,
    settings: CasefileSettings,
    recipe: Recipe,
    stage: Stage,
    parts: Parts,
    blocking: Blocking,
    evening: Evening,
    opening: Giveaways,
) -> Records:
    """No fob names somebody whom a deeper technique is meant to clear, or to catch."""
    deed = evening.deed
    # A twist that spoils a log spoils it in the window that is left to that twist.
    spoiled = blocking.left_open & ~bits(window for _, window in blocking.visits)
    records = draw_records(
        stream, settings, recipe, stage, evening, replace(opening, windows=spoiled or opening.windows)
    )
    fobs = list(records.fobs)
    if parts.depth > 1:
        for person, window in (
            *((person, deed.when) for person in (*deed.culprits, *parts.rivals)),
            *blocking.visits,
        ):
            fobs[person] &= ~(0b1111 << window - 1)
    else:
        for person, window in (
            *((person, deed.when) for person in deed.culprits if parts.rivals),
            *blocking.listeners,
        ):
            fobs[person] |= 1 << window
    return replace(records, fobs=tuple(fobs))


def _leavings(
    stream: Stream, settings: CasefileSettings, recipe: Recipe, stage: Stage, parts: Parts, evening: Evening
) -> Leavings:
    cast, framed = parts.cast, parts.suspects[-1]
    leavings = draw_leavings(stream, settings, recipe, stage.plan, cast, evening)
    suspects = [person for person in parts.suspects if person not in parts.listed]
    if parts.depth == 1:
        suspects = parts.rivals or parts.suspects[1:RIVALS]
    marked = bits((*cast.culprits, *suspects)) | bool(parts.listed) << cast.reporter
    owner = leavings.owner
    if recipe.kind.planted:
        owner = framed
        marked = marked & ~(1 << cast.reporter) | 1 << framed if parts.depth >= DEEP else marked
    elif owner != NOBODY:
        owner = stream.choice([person for person in range(cast.size) if person != cast.reporter])
    return replace(leavings, marked=marked, owner=owner)
