"""The steps that routines are made of. Each is one verb, aimed by a rule that a person could follow."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from workbench.games.casefiles.balance.shortcuts.position import Position
from workbench.games.casefiles.case.bitsets import members, only
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.solver.solver import lead_moves, lookalike_checks, next_move


class Errand(NamedTuple):
    words: str
    moves: Callable[[Position], Iterable[Move]]
    """In order of preference. Those already made are passed over."""


def _talkers_first(at: Position, people: Iterable[int]) -> list[int]:
    return sorted(people, key=lambda person: at.known.stage.reluctant >> person & 1)


def _gossip(at: Position) -> list[Move]:
    return [Move("gossip", person) for person in _talkers_first(at, at.suspects + at.cleared)]


def _gossip_for_motive(at: Position) -> list[Move]:
    return _gossip(at) if only(at.known.motives) < 0 else []


def _gossip_with_suspects(at: Position) -> list[Move]:
    return [Move("gossip", person) for person in at.suspects]


def _scene(at: Position) -> list[Move]:
    return [Move("search", room) for room in at.scenes]


def _leads(at: Position) -> list[Move]:
    return [Move("search", room) for room in members(at.known.leads)]


def _scene_and_leads(at: Position) -> list[Move]:
    return _leads(at) + _scene(at)


def _beside_scene(at: Position) -> list[Move]:
    return [Move("search", room) for scene in at.scenes for room in at.known.plan.neighbours[scene]]


def _is_open(at: Position) -> bool:
    """Whether anything is left to learn about who and when."""
    return len(at.suspects) > 1 or len(at.windows) > 1


def _suspects_evenings(at: Position) -> list[Move]:
    return [Move("whereabouts", person) for person in at.suspects if _is_open(at)]


def _others_evenings(at: Position) -> list[Move]:
    return [Move("whereabouts", person) for person in _talkers_first(at, at.cleared) if _is_open(at)]


def _charges(at: Position) -> Iterator[tuple[int, int]]:
    """Each suspect with each window in which they may have done it."""
    live, lying = at.known.live, at.known.space.lying
    for window in at.windows if _is_open(at) else ():
        yield from ((person, window) for person in at.suspects if live & lying[person][window])


def _ask_suspects(at: Position) -> Iterator[Move]:
    return (Move("interview", person, window) for person, window in _charges(at))


def _ask_others(at: Position) -> Iterator[Move]:
    people = _talkers_first(at, at.cleared) if _is_open(at) else ()
    return (Move("interview", person, window) for window in at.windows for person in people)


def _ask_either_side(at: Position) -> Iterator[Move]:
    for person, window in _charges(at):
        hazy = (side for side in (window - 1, window + 1) if at.known.placed[person][side] < 0)
        yield from (Move("interview", person, side) for side in hazy)


def _ask_alibis(at: Position) -> Iterator[Move]:
    placed = at.known.placed
    for person, window in _charges(at):
        named = at.known.companions[window].get(person, 0)
        for witness, path in enumerate(placed):
            if witness != person and (named >> witness & 1 or path[window] == placed[person][window] >= 0):
                yield Move("interview", witness, window)


def _ask_neighbours(at: Position) -> Iterator[Move]:
    known = at.known
    beside = known.plan.beside(sum(1 << scene for scene in at.scenes))
    for window in at.windows if _is_open(at) else ():
        near = (
            one for one, path in enumerate(known.placed) if path[window] >= 0 and beside >> path[window] & 1
        )
        yield from (Move("interview", witness, window) for witness in near)


def _scene_motion(at: Position) -> Iterator[Move]:
    watched = [scene for scene in at.scenes if at.known.stage.sensors >> scene & 1]
    windows = at.windows if len(at.windows) > 1 or len(at.scenes) > 1 else ()
    return (Move("logs", scene, window) for scene in watched for window in windows)


def _scene_doors(at: Position, later: int) -> Iterator[Move]:
    for window in at.windows if _is_open(at) else ():
        for scene in at.scenes:
            yield from (Move("logs", door, window + later) for door in at.known.plan.doors_of[scene])


def _claimed_doors(at: Position) -> Iterator[Move]:
    for person, window in _charges(at):
        path = at.known.placed[person]
        for later in (window, window + 1):
            if door := at.known.plan.door_between.get((path[later - 1], path[later])):
                yield Move("logs", door, later)


def _claimed_motion(at: Position) -> Iterator[Move]:
    for person, window in _charges(at):
        room = at.known.placed[person][window]
        if room >= 0 and at.known.stage.sensors >> room & 1:
            yield Move("logs", room, window)


def _doors_to_scene(at: Position) -> Iterator[Move]:
    """Only the door that a suspect must have used, going by where they were just before or after."""
    for person, window in _charges(at):
        path = at.known.placed[person]
        for scene in at.scenes:
            for side, later in ((window - 1, window), (window + 1, window + 1)):
                if door := at.known.plan.door_between.get((path[side], scene)):
                    yield Move("logs", door, later)


def _tips(at: Position) -> Iterator[Move]:
    for witness, window, subject in at.known.tips:
        if (subject in at.suspects and len(at.suspects) > 1) or (subject < 0 and len(at.windows) > 1):
            yield Move("interview", witness, window)


def _each_door_once(at: Position) -> Iterator[Move]:
    read = {move.target for move in at.known.done if move.verb == "logs"}
    doors = at.known.plan.doors_of[at.scenes[0]] if _is_open(at) else ()
    return (Move("logs", door, at.windows[0]) for door in doors if door not in read)


def _each_suspect_once(at: Position) -> list[Move]:
    asked = {move.target for move in at.known.done if move.verb == "interview"}
    return [Move("interview", person, at.windows[0]) for person in at.suspects if person not in asked]


def _as_briefed(at: Position) -> list[Move]:
    return lead_moves(at.known, _talkers_first(at, at.suspects), True) if at.known.stage.source else []


def _as_hinted(at: Position) -> list[Move]:
    return [move] if (move := next_move(at.known)) else []


HINT = "hint"
"""The game gives only one."""

AIMS = {
    "briefing": Errand("do what the briefing's lead says", _as_briefed),
    HINT: Errand("take the hint and follow it", _as_hinted),
    "each_suspect": Errand("interview each suspect once", _each_suspect_once),
    "tips": Errand("follow any tip", _tips),
    "lookalikes": Errand(
        "account for whoever a witness may have seen", lambda at: lookalike_checks(at.known)
    ),
    "each_door": Errand("read each of the scene's doors once", _each_door_once),
    "motive": Errand("gossip until a rumour comes twice", _gossip_for_motive),
    "gossip": Errand("gossip with anyone", _gossip),
    "gossip_suspects": Errand("gossip with the suspects", _gossip_with_suspects),
    "scene": Errand("search for the scene", _scene),
    "scene_and_leads": Errand("search the scene and follow its leads", _scene_and_leads),
    "leads": Errand("follow any lead", _leads),
    "beside_scene": Errand("search next door to the scene", _beside_scene),
    "evenings": Errand("get the suspects' whereabouts", _suspects_evenings),
    "other_evenings": Errand("get the others' whereabouts", _others_evenings),
    "ask_suspects": Errand("interview the suspects about the crime window", _ask_suspects),
    "ask_others": Errand("interview the others about the crime window", _ask_others),
    "ask_either_side": Errand("interview the suspects about just before and after", _ask_either_side),
    "ask_alibis": Errand("interview whoever could back an alibi", _ask_alibis),
    "ask_neighbours": Errand("interview whoever was next door", _ask_neighbours),
    "motion": Errand("read the scene's motion log", _scene_motion),
    "doors_in": Errand("read who went into the scene", lambda at: _scene_doors(at, 0)),
    "doors_out": Errand("read who came out of the scene", lambda at: _scene_doors(at, 1)),
    "doors_to_scene": Errand("read the door between each suspect and the scene", _doors_to_scene),
    "claimed_doors": Errand("read the doors that the suspects say they used", _claimed_doors),
    "claimed_motion": Errand("read the motion log where the suspects say they were", _claimed_motion),
}
