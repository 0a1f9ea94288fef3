"""Moves as people type them, and their meaning in one case."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from workbench.engine.errors import IllegalAction, InputError, quoted, unknown_name
from workbench.games.casefiles.case.evidence import all_moves
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.floor_plan import FloorPlan
from workbench.games.casefiles.case.vocabulary import PEOPLE_SOURCES, WINDOWS
from workbench.games.casefiles.case.world import Answer, Stage

NO_CRIME = "nobody"
FORM_PARTS = ("who", "when", "where", "how", "why", "planted")
UNFINISHED = "..."
"""Ends an accusation that is still being built. Such a move only fills in the form."""

_USAGE = {
    "gossip": ("PERSON",),
    "whereabouts": ("PERSON",),
    "interview": ("PERSON", "WINDOW"),
    "search": ("ROOM",),
    "logs": ("DEVICE", "WINDOW"),
    "compare": ("EVIDENCE", "EVIDENCE"),
    "hint": (),
}
_LONGEST_MOVE = 400


@dataclass(frozen=True, slots=True)
class Action:
    verb: str
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.verb, *self.words))


@dataclass(frozen=True, slots=True)
class Accusation:
    """The form, which is the same for every shape. -1 is a part left blank."""

    who: tuple[int, ...] | None = None
    """Empty for "there was no crime"."""
    when: int = -1
    where: int = -1
    how: int = -1
    why: int = -1
    planted: int = -1

    @classmethod
    def of(cls, answer: Answer) -> "Accusation":
        return cls(
            answer.who, answer.when, max(answer.where, answer.item), answer.how, answer.why, answer.planted
        )


def read_action(text: str) -> Action:
    if len(text) > _LONGEST_MOVE or ";" in text:
        raise InputError(f"One move has at most {_LONGEST_MOVE} characters, and no semicolon.")
    verb, *words = text.lower().split() or [""]
    if verb == "accuse":
        given = words[:-1] if words[-1:] == [UNFINISHED] else words
        parts = [word.partition("=")[0] for word in given]
        if not given or not all("=" in word for word in given) or len(set(parts)) < len(parts):
            raise InputError("Accuse with each part once, as in: accuse who=ana when=W3 where=kitchen.")
        for part in parts:
            if part not in FORM_PARTS:
                raise unknown_name("part of an accusation", part, FORM_PARTS)
        words = [word.replace("when=w", "when=W") for word in words]
    elif verb not in _USAGE:
        raise unknown_name("action", verb, (*_USAGE, "accuse"))
    elif len(words) != len(_USAGE[verb]):
        raise InputError(f"Write it as: {' '.join((verb, *_USAGE[verb]))}.")
    elif "WINDOW" in _USAGE[verb]:
        words[-1] = words[-1].upper()
    return Action(verb, tuple(words))


def find(kind: str, name: str, known: Sequence[str]) -> int:
    if name not in known:
        raise IllegalAction(str(unknown_name(kind, name, known)))
    return known.index(name)


def _targets(stage: Stage, verb: str) -> tuple[str, Sequence[str]]:
    if verb == "logs":
        return "device", stage.plan.device_ids
    if verb == "search":
        return "room", [room.id for room in stage.rooms]
    return "person", [person.id for person in stage.people]


def move_for(stage: Stage, action: Action) -> Move:
    kind, known = _targets(stage, action.verb)
    name = action.words[0]
    turned_round = "-".join(reversed(name.split("-")))
    target = find(kind, turned_round if turned_round in known else name, known)
    if action.verb == "logs" and target < len(stage.rooms) and not stage.sensors >> target & 1:
        raise IllegalAction(
            f"There is no motion sensor in {quoted(name)} tonight. Its doors still keep logs."
        )
    return Move(action.verb, target, find("window", action.words[1], WINDOWS) if action.words[1:] else -1)


def action_for(stage: Stage, move: Move) -> str:
    return _spelled(move, _targets(stage, move.verb)[1][move.target])


def named_moves(stage: Stage) -> list[tuple[str, Move]]:
    """Every paid action, with its text. A room's id is also that of its motion sensor."""
    return _named_moves(tuple([person.id for person in stage.people]), stage.plan, stage.sensors)


@lru_cache(maxsize=256)
def _named_moves(people: tuple[str, ...], plan: FloorPlan, sensors: int) -> list[tuple[str, Move]]:
    return [
        (_spelled(move, (people if move.verb in PEOPLE_SOURCES else plan.device_ids)[move.target]), move)
        for move in all_moves(len(people), plan, sensors)
    ]


def _spelled(move: Move, name: str) -> str:
    return f"{move.verb} {name}" if move.window < 0 else f"{move.verb} {name} {WINDOWS[move.window]}"


def form_choices(stage: Stage) -> dict[str, tuple[str, Sequence[str]]]:
    return {
        "when": ("window", WINDOWS),
        "where": _targets(stage, "search"),
        "how": ("method", [method.id for method in stage.methods]),
        "why": ("motive", [motive.id for motive in stage.motives]),
        "planted": _targets(stage, "gossip"),
    }


def accusation_for(stage: Stage, action: Action) -> Accusation:
    given = dict(word.split("=", 1) for word in action.words if word != UNFINISHED)
    choices = form_choices(stage)
    who = None
    if names := given.pop("who", ""):
        named = names.split("+") if names != NO_CRIME else ()
        people = [find("person", name, choices["planted"][1]) for name in named]
        who = tuple(sorted(set(people)))
        if len(who) > 2:
            raise IllegalAction("An accusation names one person or two, or nobody.")
    return Accusation(
        who, **{part: find(choices[part][0], name, choices[part][1]) for part, name in given.items() if name}
    )


def accusing(stage: Stage, form: Accusation) -> Action:
    words = []
    if form.who is not None:
        words.append(f"who={'+'.join(stage.people[person].id for person in form.who) or NO_CRIME}")
    for part, (_, names) in form_choices(stage).items():
        if getattr(form, part) >= 0:
            words.append(f"{part}={names[getattr(form, part)]}")
    return Action("accuse", tuple(words))


def steps_to(accusation: str) -> list[str]:
    """The unfinished accusations that build this one, a part at a time."""
    words = accusation.split()
    return [" ".join([*words[:count], UNFINISHED]) for count in range(2, len(words) + 1)]
