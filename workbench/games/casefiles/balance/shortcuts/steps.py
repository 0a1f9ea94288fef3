"""The steps that routines are made of. Each is one verb, aimed by a rule that a person could follow."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from workbench.games.casefiles.balance.shortcuts.position import Position
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import members, only
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.solver.inquiry import lookalikes_to_ask
from workbench.games.casefiles.solver.solver import groundwork, lead_moves, lookalike_checks, next_move


class Errand(NamedTuple):
    words: str
    moves: Callable[[Position], Iterable[Move]]
    """In order of preference. Those already made are passed over."""


def _talkers_first(at: Position, people: Iterable[int]) -> list[int]:
    return sorted(people, key=lambda person: at.known.stage.reluctant >> person & 1)


def _gossip_for_motive(at: Position) -> list[Move]:
    reporter, people = at.known.stage.reporter, _talkers_first(at, at.suspects + at.cleared)
    people = [reporter] * (at.known.stage.unled and len(at.scenes) > 1) + people
    return [Move("gossip", person) for person in people if only(at.known.motives) < 0]


def _scene_and_leads(at: Position) -> list[Move]:
    return [Move("search", room) for room in (*members(at.known.leads), *at.scenes)]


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
        for side in (window - 1, window + 1):
            company = at.known.companions[side][person] & ~(1 << person)
            if at.known.placed[person][side] < 0:
                yield from (Move("interview", one, side) for one in members(company) if one in at.cleared)


def _ask_companions(at: Position) -> Iterator[Move]:
    for move, clue in at.notes:
        for fact in clue.facts if move.target in at.suspects and _is_open(at) else ():
            is_named = type(fact) in (f.Place, f.Together) and clue.speaker not in (f.NOBODY, fact.person)
            if is_named and fact.window in at.windows:
                yield Move("interview", fact.person, fact.window)


def _each_window_once(at: Position) -> Iterator[Move]:
    asked = {move.window for move in at.known.done if move.verb == "interview"}
    moves = (*_ask_neighbours(at), *_ask_suspects(at)) if len(at.windows) > 1 else ()
    return (move for move in moves if move.window not in asked)


def _ask_placed(at: Position) -> Iterator[Move]:
    return (move for move in _ask_others(at) if at.known.placed[move.target][move.window] >= 0)


def _ask_alibis(at: Position) -> Iterator[Move]:
    placed = at.known.placed
    for person, window in _charges(at):
        named = at.known.companions[window][person]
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


def _lookalikes(at: Position) -> Iterable[Move]:
    return (lookalikes_to_ask if at.known.stage.unled else lookalike_checks)(at.known)


def _as_the_tell_says(at: Position) -> Iterable[Move]:
    match SHAPES[(at.known.favoured or at.known.shapes())[0]].opener:
        case "gossip":
            return _gossip_for_motive(at)
        case "search":
            return _scene_and_leads(at)
        case "logs":
            return (*_scene_motion(at), *_scene_doors(at, 0)) if len(at.windows) > 1 else ()
    return _suspects_evenings(at)


def _as_briefed(at: Position) -> list[Move]:
    return lead_moves(at.known, _talkers_first(at, at.suspects), True) if at.known.stage.source else []


def _as_hinted(at: Position) -> list[Move]:
    return [move] if (move := next_move(at.known)) else []


HINT = "hint"
"""The game gives only one."""

AIMS = {
    "briefing": Errand("do what the briefing's lead says", _as_briefed),
    HINT: Errand("take the hint and follow it", _as_hinted),
    "tell": Errand("open as the tell says", _as_the_tell_says),
    "form": Errand("find the scene, and what else the form may ask", lambda at: groundwork(at.known)),
    "tips": Errand("follow any tip", _tips),
    "lookalikes": Errand("account for whoever a witness may have seen", _lookalikes),
    "motive": Errand("gossip until a rumour comes twice", _gossip_for_motive),
    "scene_and_leads": Errand("search the scene and follow its traces", _scene_and_leads),
    "evenings": Errand("get the suspects' whereabouts", _suspects_evenings),
    "other_evenings": Errand("get the others' whereabouts", _others_evenings),
    "each_window": Errand("interview one person about each open window", _each_window_once),
    "ask_suspects": Errand("interview the suspects about the likeliest window", _ask_suspects),
    "ask_others": Errand("interview the others about the likeliest window", _ask_others),
    "ask_companions": Errand("interview whoever a suspect says was with them", _ask_companions),
    "ask_alibis": Errand("interview whoever was in a room that a suspect names", _ask_alibis),
    "ask_placed": Errand("interview whoever gossip, a log or an account has placed", _ask_placed),
    "ask_neighbours": Errand("interview whoever was next door to the scene", _ask_neighbours),
    "ask_either_side": Errand("interview a suspect's company just before and after", _ask_either_side),
    "motion": Errand("read the scene's motion log", _scene_motion),
    "doors_in": Errand("read who went into the scene", lambda at: _scene_doors(at, 0)),
    "doors_out": Errand("read who came out of the scene", lambda at: _scene_doors(at, 1)),
    "doors_to_scene": Errand("read the door between each suspect and the scene", _doors_to_scene),
}
