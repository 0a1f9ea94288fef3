"""What a cook can do, and how a move is written: `take tomato @1.25`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from workbench.engine.errors import InputError, quoted, unknown_name

# Each verb, and what must follow it.
VERBS = {
    "take": "an ingredient",
    "use": "a station",
    "remove": "a slot's number",
    **dict.fromkeys(("table", "drop", "clear", "serve", "skip", "wait"), ""),
}

Step = tuple[str, str]
"""A verb and its target, such as `("take", "tomato")`."""
TABLE: Step = ("table", "")
SERVE: Step = ("serve", "")

_MOVE = re.compile(r"(\w+)(?:\s+(\w{1,60}))?\s*(?:@\s*([0-9]{1,7}(?:\.[0-9]{1,3})?))?")


@dataclass(frozen=True, slots=True)
class Action:
    verb: str
    target: str = ""
    at: int = 0
    """When it was asked for, in milliseconds of play. It starts then, or as soon as the cook is free."""


def read_action(move: str) -> Action:
    found = _MOVE.fullmatch(move.strip())
    if not found:
        raise InputError(f'{quoted(move)} is not a move. Write one as "take tomato @1.25".')
    verb, target = found[1].lower(), (found[2] or "").lower()
    if verb not in VERBS:
        raise unknown_name("move", verb, VERBS)
    if bool(target) != bool(VERBS[verb]):
        raise InputError(f'"{verb}" is followed by {VERBS[verb] or "nothing but its time"}.')
    return Action(verb, target, round(float(found[3] or 0) * 1000))


def write_action(action: Action) -> str:
    return written([(action.verb, action.target)], action.at)[0]


def written(steps: Iterable[Step], at: int) -> list[str]:
    """Each step as a move at that time."""
    seconds = f"{at / 1000:.3f}".rstrip("0").rstrip(".")
    return [f"{verb} {target} @{seconds}" if target else f"{verb} @{seconds}" for verb, target in steps]
