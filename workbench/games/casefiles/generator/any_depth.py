"""One attempt at a case of no set depth: first the truth, then all that it left behind."""

from itertools import islice
from typing import Any

from workbench.engine.streams import Stream
from workbench.games.casefiles.case.bitsets import bits, members
from workbench.games.casefiles.case.facts import NOBODY
from workbench.games.casefiles.case.floor_plan import FloorPlan
from workbench.games.casefiles.case.people_and_things import (
    METHODS_A_CASE,
    MOTIVES_A_CASE,
    Incident,
)
from workbench.games.casefiles.case.variations import LIARS, SHAPES
from workbench.games.casefiles.case.vocabulary import ALL_WINDOWS, INCIDENT_WINDOWS
from workbench.games.casefiles.case.world import (
    Deed,
    Giveaways,
    Gossip,
    Leavings,
    Records,
    Stage,
    World,
)
from workbench.games.casefiles.content.households import Household
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.content.themes import voice_of
from workbench.games.casefiles.generator.accounts import draw_accounts, some_windows
from workbench.games.casefiles.generator.material import draw_material
from workbench.games.casefiles.generator.timeline import Cast, Draw, Evening, draw_cast, draw_evening

_UNWATCHED_ROOMS = 2
"""Rooms with no sensor when most have one."""
_WORDINGS = 2**30


def world_at_any_depth(draw: Draw, household: Household, incident: Incident) -> World:
    stream, plan = draw.stream, household.plan
    cast = draw_cast(draw)
    haunts = incident.haunts(household.rooms)
    evening = draw_evening(draw, plan, cast, stream.choice(haunts))
    deed = evening.deed
    stage = Stage(**draw_stage(draw, household, incident, cast))
    leavings = draw_leavings(draw, plan, cast, evening)
    opening = draw_opening(draw, cast, deed, bits(haunts), leavings.owner)
    accounts = draw_accounts(draw, stage, evening)
    gossip = _draw_gossip(draw, stage, cast, deed, opening)
    records = draw_records(draw, stage, evening, opening)
    return World(draw.recipe, stage, deed, evening.timeline, accounts, gossip, records, leavings, opening)


def draw_stage(draw: Draw, household: Household, incident: Incident, cast: Cast) -> dict[str, Any]:
    """The fields that every `Stage` has."""
    stream, settings, recipe = draw.stream, draw.settings, draw.recipe
    plan, coverage = household.plan, settings.coverages[recipe.coverage]
    week, theme = draw.week, settings.theme(recipe.theme)
    minor_rooms = [number for number, room in enumerate(household.rooms) if not room.key_room]
    if coverage.motion != "key":
        unwatched = _UNWATCHED_ROOMS if coverage.motion == "most" else 0
        minor_rooms = stream.sample(minor_rooms, min(unwatched, len(minor_rooms)))
    sensors = plan.everywhere ^ bits(minor_rooms)
    if recipe.catch.trips_sensor:
        sensors |= bits(incident.haunts(household.rooms))

    twist_person, drift_log = NOBODY, (-1, -1)
    if recipe.catch.mutes_witness or recipe.catch.shifts_watch:
        twist_person = stream.choice((cast.culprits[0], cast.decoy, cast.innocents[-1]))
    if recipe.catch.shifts_watch:
        drift_log = (stream.between(plan.size, len(plan.device_ids) - 1), stream.choice(INCIDENT_WINDOWS))
    dark, flashlight = 0, -1
    if "dark" in week:
        flashlight, *others = stream.shuffled(range(plan.size))
        # The item's usual rooms go dark first, so that the flashlight matters and gives nothing away.
        others.sort(key=lambda room: household.rooms[room].id not in incident.rooms)
        dark = bits(others[: week["dark"]])
    methods, motives, mark = draw_material(draw, household, incident)
    return dict(  # noqa: C408
        house=household.name,
        people=tuple(sorted(household.people, key=lambda person: person.guest)[: cast.size]),
        rooms=household.rooms,
        doors=household.doors,
        incident=incident,
        methods=methods,
        motives=motives,
        mark=mark,
        reporter=cast.reporter,
        sensors=sensors,
        reluctant=bits(stream.sample(range(cast.size), coverage.reluctant)),
        twist=recipe.twist,
        theme=recipe.theme,
        spotless=settings.traces.spotless_percent,
        unsure=round(max(settings.liars[name].high for name, liar in LIARS.items() if liar.hesitant) * 100),
        wording=stream.below(_WORDINGS),
        twist_person=twist_person,
        drift_log=drift_log,
        blur=week.get("blur", 0),
        dark=dark,
        flashlight=flashlight,
        week=theme.week(settings.themes) if theme else None,
        voice=voice_of(household, theme),
    )


def _suspects(stream: Stream, settings: CasefileSettings, cast: Cast, others: tuple[int, ...]) -> int:
    """The guilty and the decoy, made up to the usual number from `others`."""
    fixed = (*cast.culprits, cast.decoy)
    return bits((*fixed, *stream.sample(others, settings.witnesses.suspects_per_clue - len(fixed))))


def draw_leavings(draw: Draw, plan: FloorPlan, cast: Cast, evening: Evening) -> Leavings:
    stream, settings, recipe = draw.stream, draw.settings, draw.recipe
    deed, traces, coverage = evening.deed, settings.traces, settings.coverages[recipe.coverage]
    tool, mark, belonging = (stream.between(min(traces.faintest_percent, 99), 99) for _ in range(3))
    visitors = [person for person in cast.innocents if deed.scene in evening.timeline[person]]
    owner, bag_room = NOBODY, -1
    if recipe.kind.planted:
        targets = [person for person in cast.innocents if person != cast.reporter]
        strangers = [person for person in targets if person not in visitors]
        owner, bag_room = stream.choice(strangers or targets), deed.before
        belonging = stream.between(traces.spotless_percent, 100)
    elif not (recipe.kind.wiped or recipe.kind.harmless) and stream.random() * 100 < traces.stray_percent:
        owner = stream.choice((*visitors, *cast.culprits))
        bag_room = stream.choice(plan.neighbours[deed.scene])
    other_method = (deed.method + stream.between(1, METHODS_A_CASE - 1)) % METHODS_A_CASE
    return Leavings(
        marked=_suspects(stream, settings, cast, cast.innocents[1:-1]),
        owner=owner,
        bag_room=bag_room,
        convictions=(tool, mark, belonging),
        other_method=other_method if coverage.second_search else -1,
        findable=coverage.hidden_trace or recipe.kind.harmless,
    )


def draw_opening(draw: Draw, cast: Cast, deed: Deed, haunts: int, owner: int) -> Giveaways:
    stream, settings, recipe = draw.stream, draw.settings, draw.recipe
    shape, kind = recipe.shape, recipe.kind
    briefing = settings.briefings[shape]
    neighbours = [other for other, tell in settings.tells.items() if shape in tell.also_heard_with]
    own = stream.random() * 100 < settings.rules.own_tell_percent
    tell = shape if own or not neighbours else stream.choice(neighbours)

    named = deed.culprits[0] if kind.named else NOBODY
    if kind.planted and SHAPES[tell].named:
        # It must read like a reverse case, or the briefing would give the frame away.
        named, briefing = owner, settings.briefings[tell]
    timed = stream.random() * 100 < briefing.timed_percent and not kind.staged
    length = min(draw.span + briefing.extra_windows, len(INCIDENT_WINDOWS))
    ranges = [
        bits(INCIDENT_WINDOWS[start : start + length]) for start in range(len(INCIDENT_WINDOWS) + 1 - length)
    ]
    if kind.staged:
        ranges = [span for span in ranges if not span >> deed.effect & 1]
        # A long report can miss only the first or last window, so a stager's may be shorter.
        late = deed.effect > INCIDENT_WINDOWS[1]
        ranges = ranges or [bits(INCIDENT_WINDOWS[:2] if late else INCIDENT_WINDOWS[2:])]
    else:
        ranges = [span for span in ranges if span >> deed.effect & 1]
    locked = stream.random() * 100 < briefing.keys_percent or kind.wiped
    scene_known = stream.random() * 100 < briefing.scene_percent
    return Giveaways(
        tell_line=settings.tells[tell].line,
        tell_shapes=(tell, *settings.tells[tell].also_heard_with),
        rooms=1 << deed.scene if scene_known else haunts,
        windows=1 << deed.effect if timed else stream.choice(ranges),
        reported=not timed,
        keys=_suspects(stream, settings, cast, cast.innocents[1:-1]) if locked else 0,
        named=named,
    )


def _draw_gossip(draw: Draw, stage: Stage, cast: Cast, deed: Deed, opening: Giveaways) -> Gossip:
    stream, settings, recipe = draw.stream, draw.settings, draw.recipe
    everyone = range(cast.size)
    holders = [bits(stream.sample(everyone, settings.witnesses.suspects_per_clue)) for _ in stage.motives]
    if recipe.kind.wiped:
        holders[deed.motive] = bits(everyone)
    elif not recipe.kind.harmless:
        holders[deed.motive] = _suspects(stream, settings, cast, cast.innocents[1:])
    idle = [motive for motive in range(MOTIVES_A_CASE) if motive != deed.motive]
    wrong_windows = members(opening.windows & ~(1 << deed.effect))
    rumours, pointers = [], []
    for person in everyone:
        talkative = not stage.reluctant >> person & 1
        both = (idle[person], deed.motive) if stream.chance(0.5) else (deed.motive, idle[person])
        rumours.append(both if talkative else (idle[person],))
        pointer = (0, 0)
        if talkative and stream.random() * 100 < settings.briefings[recipe.shape].pointer_percent:
            if opening.rooms != 1 << deed.scene:
                pointer = (1 << deed.scene, 0)
            elif wrong_windows:
                pointer = (0, bits(INCIDENT_WINDOWS) ^ 1 << stream.choice(wrong_windows))
        pointers.append(pointer)
    return Gossip(tuple(holders), tuple(rumours), tuple(pointers))


def _is_empty(evening: Evening, room: int, window: int) -> bool:
    return all(path[window] != room for path in evening.timeline)


def draw_records(draw: Draw, stage: Stage, evening: Evening, opening: Giveaways) -> Records:
    stream, settings, recipe = draw.stream, draw.settings, draw.recipe
    deed, plan = evening.deed, stage.plan
    coverage, week = settings.coverages[recipe.coverage], draw.week
    fob_percent = 100 if "fobs" in week else coverage.fob_percent
    fobs = [some_windows(stream, fob_percent) for _ in stage.people]
    if recipe.kind.wiped or "fobs" in week:
        # Where a name in the log would settle it at once, the culprit has left their fob behind.
        for culprit in deed.culprits:
            fobs[culprit] &= ~(0b11 << deed.when)

    if recipe.kind.delayed:
        # Sure of the alibi to come, the culprit takes no care on the way in.
        fobs[deed.culprits[0]] |= 1 << deed.when

    # Each gap has a window of its own, and the log that shows a watch's drift is spared.
    spare = stream.shuffled([window for window in ALL_WINDOWS if window not in (deed.when, deed.effect)])
    spare.sort(key=lambda window: window == stage.drift_log[1])
    tempting = [window for window in spare if opening.windows >> window & 1] or list(filter(None, spare))
    device_gap, outage = (-1, -1), 0
    if recipe.catch.silences_log:
        watched = stage.sensors >> deed.scene & 1
        device_gap = (deed.scene if watched else plan.door_between[deed.before, deed.scene], tempting[0])
        spare.remove(tempting[0])
    if "outage" in week:
        outage = 1 << spare.pop(0)

    strays = [0] * plan.size
    if recipe.catch.trips_sensor:
        # At the scene if it is ever empty, and in a two-step at the very moment that hides the delay.
        rooms = (deed.scene, *members(stage.sensors))
        cells = ((room, window) for room in rooms for window in (deed.effect, *tempting, *spare))
        for room, window in islice((cell for cell in cells if _is_empty(evening, *cell)), 1):
            strays[room] = 1 << window
    if "prowls" in week:
        for window in stream.sample(ALL_WINDOWS, week["prowls"]):
            empty = [room for room in members(stage.sensors) if _is_empty(evening, room, window)]
            if empty:
                visited = stream.choice([room for room in empty if room in stage.haunts] or empty)
                strays[visited] |= 1 << window
    return Records(
        fobs=tuple(fobs),
        strays=tuple(strays),
        door_gaps=bits(spare[: coverage.door_gaps]),
        device_gap=device_gap,
        outage=outage,
        noisy=bits(stream.sample(ALL_WINDOWS, week.get("noise", 0))),
        deliveries=bits(stream.sample(ALL_WINDOWS, week.get("parcels", 0))),
    )
