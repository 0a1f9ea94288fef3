"""The solver's plan for a case with a source: its lead, the scene, the tips, and what they leave open."""

from collections.abc import Iterator

from workbench.games.casefiles.case.axes import PEOPLE_SOURCES
from workbench.games.casefiles.case.bits import members, only
from workbench.games.casefiles.case.evidence import is_barred
from workbench.games.casefiles.case.facts import NOBODY, Move
from workbench.games.casefiles.case.shapes import SHAPES
from workbench.games.casefiles.solver.deduction import Deduction


def planned_moves(known: Deduction) -> Iterator[Move]:
    """In order of need. Some may have been made already, or be barred for now."""
    stage, scenes, suspects, windows = known.stage, known.scenes(), known.suspects(), known.windows()
    kinds = [SHAPES[shape] for shape in known.shapes()]
    asked = {part for kind in kinds for part in kind.must_prove}
    who_is_open = "who" in asked and len(suspects) > min(kind.culprits for kind in kinds)
    people = sorted(
        range(len(stage.people)), key=lambda person: (person not in suspects, _costly(known, person))
    )

    lead = _lead(known, people, who_is_open)
    # With actions to spare, a look at the scene may make part of the lead needless.
    barred = any(is_barred(stage, move, known.done) for move in lead)
    if len(lead) + barred >= stage.warm_actions - len(known.done) or len(scenes) > 1:
        yield from lead
    yield from _traces_and_motive(known, people, asked, who_is_open)
    if len(scenes) != 1:
        return
    if "item" in asked and only(hiding := known.item_rooms_from(scenes[0])) < 0:
        yield from (Move("search", room) for room in members(hiding))
    yield from lead
    if len(windows) > 1:
        yield from _tips(known, [NOBODY], windows)
    if who_is_open:
        yield from _tips(known, suspects, windows)
        yield from _ways_in(known, suspects, scenes[0], windows)
        yield from lookalike_checks(known)


def _traces_and_motive(
    known: Deduction, people: list[int], asked: set[str], who_is_open: bool
) -> Iterator[Move]:
    stage, scenes = known.stage, known.scenes()
    if known.live & ~known.space.wiped:
        yield from (Move("search", room) for room in scenes if Move("search", room) not in known.done)
    wants_traces = ("how" in asked and only(known.methods) < 0) or (who_is_open and stage.catch.moves_item)
    for room in members(known.leads):
        if wants_traces or "item" in asked or ("planted" in asked and room not in scenes):
            yield Move("search", room)
    if "why" in asked and only(known.motives) < 0:
        yield from (Move("gossip", person) for person in people if not stage.reluctant >> person & 1)


def is_on_the_lead(known: Deduction, move: Move) -> bool:
    return move.verb == known.stage.source and len(known.done) < known.stage.warm_actions


def _costly(known: Deduction, person: int) -> bool:
    """Whether the source must wait for something else before this person gives it."""
    return person == known.stage.twist_person and known.stage.source != "gossip"


def _lead(known: Deduction, people: list[int], who_is_open: bool) -> list[Move]:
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
        muddled = known.stage.catch.shifts_watch and witness == known.stage.twist_person
        if subject in subjects and (subject != NOBODY or window in windows or muddled):
            yield Move("interview", witness, window)


def _ways_in(known: Deduction, suspects: list[int], scene: int, windows: list[int]) -> Iterator[Move]:
    """Suspects who were in different rooms next door cannot all have used the door that the guilty did."""
    rooms = sorted({known.placed[person][windows[0] - 1] for person in suspects} - {-1})
    if len(windows) == 1 and len(rooms) > 1 and not known.stage.catch.hides_entry:
        doors = (known.plan.door_between.get((scene, room)) for room in rooms)
        yield from (Move("logs", door, windows[0]) for door in doors if door)


def lookalike_checks(known: Deduction) -> Iterator[Move]:
    """Where the others were, when a witness saw either a suspect or one of them."""
    suspects, everyone = known.suspects(), (1 << len(known.stage.people)) - 1
    subjects = {tip.subject for tip in known.tips if tip.subject in suspects}
    for (window, room, people, _), _ in known.headcounts:
        for subject in subjects & set(members(people)) if people != everyone else ():
            if known.would_clear(subject, window, room):
                for other in members(people ^ 1 << subject):
                    if known.placed[other][window] < 0:
                        yield Move("whereabouts", other)
