"""A case as self-contained JSON, and back."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import Any

from pydantic import TypeAdapter, ValidationError

from workbench.engine.editing.edits import edited, explained
from workbench.engine.errors import InputError, check_version
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import members
from workbench.games.casefiles.case.evidence import CAGEY, Sources, asks_for_another_look
from workbench.games.casefiles.case.people_and_things import (
    HOUSEMATES,
    METHODS_A_CASE,
    MOST_ROOMS,
    MOTIVES_A_CASE,
    check_placeholders,
)
from workbench.games.casefiles.case.themes import FIRST_THEMES
from workbench.games.casefiles.case.variations import LIARS, SHAPES, TWISTS
from workbench.games.casefiles.case.vocabulary import INCIDENT_WINDOWS, VERBS, WINDOWS
from workbench.games.casefiles.case.world import Case, World
from workbench.games.casefiles.content.lines import check_line
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.play.accusation import story, true_answer
from workbench.games.casefiles.play.moves import Accusation, accusing, action_for, named_moves
from workbench.games.casefiles.play.rules import State
from workbench.games.casefiles.play.wording import Narrator
from workbench.games.casefiles.solver.proof import depth_of

VERSION = 1


@cache
def world_type() -> TypeAdapter[World]:
    return TypeAdapter(World)


def export(settings: CasefileSettings, start: State) -> dict[str, Any]:
    case, world, settings = start.case, start.world, settings.at(start.world.recipe.difficulty)
    recipe, stage, deed, records = world.recipe, world.stage, world.deed, world.records
    sources, narrator = start.sources, Narrator(stage, settings.lines)
    tell, briefing = narrator.tell(sources.tell()), narrator.briefing(sources.briefing())
    silenced = 1 << records.device_gap[1] if stage.catch.silences_log else 0
    offline = records.door_gaps | records.outage | silenced
    return {
        "version": VERSION,
        "difficulty": recipe.difficulty,
        "shape": recipe.shape,
        "liar": recipe.liar,
        "liar_confidence": world.accounts.confidence[deed.culprits[0]] / 100,
        "coverage": recipe.coverage,
        "twist": recipe.twist,
        "twist_hint": narrator.twist_hint(),
        "theme": recipe.theme,
        "briefing": briefing if settings.rules.tell_delay else f"{briefing} {tell}",
        "tell": tell,
        "crime_window": WINDOWS[deed.effect],
        "offline_windows": [WINDOWS[window] for window in members(offline)],
        "depth": depth_of(sources),
        "par": len(case.proof),
        "rules": {"actions": settings.rules.actions, "tell_delay": settings.rules.tell_delay},
        "attempts": case.attempts,
        "forced": case.forced,
        "solution": solution_of(case),
        "story": story(world, narrator),
        "timeline": {
            person.id: [stage.rooms[room].id for room in path]
            for person, path in zip(stage.people, world.timeline, strict=True)
        },
        **all_evidence(sources, narrator),
        "world": world_type().dump_python(world, mode="json"),
    }


def solution_of(case: Case) -> list[str]:
    stage = case.world.stage
    accusation = accusing(stage, Accusation.of(true_answer(case.world)))
    return [*[action_for(stage, move) for move in case.proof], str(accusation)]


def all_evidence(sources: Sources, narrator: Narrator) -> dict[str, dict[str, Any]]:
    """What every action returns once nothing bars it, and how sure each speaker is.

    A second search is listed as "search ROOM again", and what a witness says before any tip as
    "interview PERSON WINDOW untipped". `leads` holds what KOA adds while the lead is warm.
    """
    stage, texts, confidence, leads = narrator.stage, {}, {}, {}
    for name, move in named_moves(stage):
        clue = sources.warm(move)
        if clue.asides:
            leads[name] = narrator.asides(move, clue)
        texts[name] = narrator.found(move, clue)
        if clue.speaker != f.NOBODY:
            confidence[name] = clue.confidence / 100
            if sources.wants_tips and move.verb == "interview" and CAGEY not in clue.facts:
                texts[f"{name} untipped"] = narrator.found(move, sources.untipped(move))
        elif move.verb == "search" and asks_for_another_look(move, clue):
            texts[f"{name} again"] = narrator.found(move, sources.warm(move, again=True))
    return {"evidence": texts, "confidence": confidence, "leads": leads}


def stated_rules(settings: CasefileSettings, data: dict[str, Any]) -> CasefileSettings:
    """`settings` with the rules that a case file was proved under, if it states them."""
    stated, level = data.get("rules") or {}, data.get("difficulty")
    if not isinstance(stated, dict):
        raise InputError('The case is damaged at "rules": it must be a group of named values.')
    changes = {f"rules.{name}": value for name, value in stated.items()}
    if stated and isinstance(level, str) and level in settings.difficulties:
        changes[f"difficulties.{level}.rules"] = {}
    return edited(settings, changes)


def read_world(data: dict[str, Any]) -> World:
    """The case in an exported object. Its house and theme come with it; the shared lines are the design's."""
    check_version(data.get("version", VERSION), VERSION, "This case")
    if "world" not in data:
        raise InputError(
            'This is not a case: it has no "world". Use one line of `casefiles generate --json`.'
        )
    try:
        world = world_type().validate_python(data["world"])
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, ("world", *fault["loc"])))
        raise InputError(f"The case is damaged at {place}: {explained(fault)}") from None
    if fault_place := next((place for place, sound in _soundness(world) if not sound), None):
        raise InputError(f"The case is damaged at world.{fault_place}: a value is out of range.")
    return world


def _soundness(world: World) -> Iterator[tuple[str, bool]]:
    """Whether each part's numbers refer to things that exist. A later part may rely on an earlier one."""
    recipe, stage, deed, accounts = world.recipe, world.stage, world.deed, world.accounts
    gossip, records, leavings, opening = world.gossip, world.records, world.leavings, world.opening
    people, rooms, windows = len(stage.people), len(stage.rooms), len(WINDOWS)

    def within(limit: int, values: Iterable[int], low: int = 0) -> bool:
        return all(low <= value < limit for value in values)

    def rows(count: int, *lists: tuple[Any, ...]) -> bool:
        return all(len(values) == count for values in lists)

    yield "recipe", recipe.shape in SHAPES and recipe.liar in LIARS
    yield "stage.twist", stage.twist in (None, *TWISTS)
    yield "stage.theme", stage.week is not None or stage.theme in (None, *FIRST_THEMES)
    yield "stage.people", HOUSEMATES <= people <= HOUSEMATES + 1 and within(people, [stage.reporter])
    yield "stage.rooms", 0 < rooms <= MOST_ROOMS and within(1 << rooms, [stage.sensors, stage.dark])
    yield "stage.methods", (len(stage.methods), len(stage.motives)) == (METHODS_A_CASE, MOTIVES_A_CASE)
    yield "stage.twist_person", within(people, [stage.twist_person, opening.named, leavings.owner], -1)
    yield "stage.flashlight", within(rooms, [stage.flashlight, leavings.bag_room], -1)
    yield "leavings.bag_room", (leavings.owner < 0) == (leavings.bag_room < 0)
    devices = len(stage.plan.device_ids)
    for device, window in (stage.drift_log, records.device_gap):
        yield "stage.drift_log", -1 <= device < devices and -1 <= window < windows
    yield "deed.culprits", 1 <= len(deed.culprits) <= 2 and within(people, deed.culprits)
    yield "deed.when", deed.when in INCIDENT_WINDOWS and deed.effect in INCIDENT_WINDOWS
    yield "deed.scene", within(rooms, [deed.scene, deed.before, deed.after, deed.cover, deed.resting])
    yield "deed.method", within(METHODS_A_CASE, [deed.method]) and within(MOTIVES_A_CASE, [deed.motive])
    yield "leavings.other_method", within(METHODS_A_CASE, [leavings.other_method], -1)
    for place, table, low in (("timeline", world.timeline, 0), ("accounts.told", accounts.told, -1)):
        yield place, rows(people, table) and rows(windows, *table) and within(rooms, chain(*table), low)
    flags = (accounts.roundabout, accounts.recalled, accounts.distracted, accounts.glimpses, records.fobs)
    yield "accounts", rows(people, *flags, accounts.confidence, accounts.interview_confidence)
    yield "accounts", rows(windows, *accounts.interview_confidence) and accounts.drift in (-1, 0, 1)
    yield "gossip", rows(people, gossip.rumours, gossip.pointers) and rows(MOTIVES_A_CASE, gossip.holders)
    yield "gossip.rumours", all(len(told) <= 2 and within(MOTIVES_A_CASE, told) for told in gossip.rumours)
    groups = [*gossip.holders, leavings.marked, opening.keys, stage.reluctant]
    yield "gossip.holders", within(1 << people, groups)
    yield "opening.rooms", within(1 << rooms, [opening.rooms, *(pointer[0] for pointer in gossip.pointers)])
    ranges = [opening.windows, records.deliveries, *records.strays, *(span for _, span in gossip.pointers)]
    yield "records", rows(rooms, records.strays) and within(1 << windows, ranges)
    yield "stage.source", stage.source in (None, *VERBS)
    yield "stage.source", stage.has_rivals == (world.signposts is not None)
    told, paired = [*chain(*gossip.sightings)], [pair for pair in accounts.companions if pair != (-1, -1)]
    yield "gossip.sightings", len(gossip.sightings) in (0, people)
    yield "gossip.sightings", within(rooms, [it.anchor for it in told])
    yield "gossip.sightings", all(place.rooms == 1 << place.anchor for place in told)
    yield "accounts.companions", len(accounts.companions) in (0, people)
    for place, pairs in (("gossip.sightings", [it[:2] for it in told]), ("accounts.companions", paired)):
        yield place, all(0 <= window < windows and 0 <= person < people for window, person in pairs)
    if signposts := world.signposts:
        tips, notices = [*chain(*signposts.tips)], signposts.notices
        yield "signposts", rows(max(people, rooms), signposts.untouched, signposts.tips)
        yield "signposts.untouched", within(1 << windows, signposts.untouched)
        yield "signposts.tips", within(people, [tip.witness for tip in tips])
        yield "signposts.tips", within(people, [tip.subject for tip in tips], -1)
        yield "signposts.tips", within(windows, [tip.window for tip in tips])
        yield "signposts.notices", within(people, [notice.seen for notice in notices])
        yield "signposts.notices", within(1 << people, [notice.lookalikes for notice in notices])
    for name, phrasings in stage.voice.lines.items() if stage.voice else ():
        yield "stage.voice", bool(phrasings)
        for text in phrasings:
            check_line(name, text)
    check_placeholders(opening.tell_line, ("item",))
    yield "opening.tell_shapes", len({*opening.tell_shapes} & {*SHAPES}) == len(opening.tell_shapes)
