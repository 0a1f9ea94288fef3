"""A rule's steps in a designer's words."""

import re

from workbench.players.shortcuts.pieces import TURNED
from workbench.players.shortcuts.scenes import Cue

_ORDINALS = {"1": "first", "2": "second", "3": "third", "last": "last", "middle": "middle"}
_DEGREES = {
    "high": ("highest", "lowest"),
    "long": ("longest", "shortest"),
    "many": ("most", "fewest"),
    "much": ("most", "least"),
    "far": ("furthest from", "closest to"),
    "late": ("last", "first"),
}
_CHOICES = {
    "move verb": "“{0}”",
    "move itself": "“{0}”",
    "move listed": "the {nth} {kind} listed",
    "move with": "a move with “{0}” in it",
    "move length": "the move with the {long} name",
    "habit again": "a move that you have made before",
    "habit new": "any “{0}” that you have not made yet",
    "habit same": "the move that you made last",
    "habit same verb": "the kind of move that you made last",
    "habit back": "the move that you made before last",
    "habit next": "the move listed after your last one",
    "habit previous": "the move listed before your last one",
    "habit as before": "a move that names what your last one did",
    "text named": "what the {0} names",
    "text named verb": "a “{1}” of what the {0} names",
    "text first verb": "a “{1}” of what the {0} names first",
    "text last verb": "a “{1}” of what the {0} names last",
    "habit up to": "a “{0}”, until you have made {1}",
    "text often": "what the {0} names {much} often",
    "text first": "what the {0} names first",
    "text last": "what the {0} names last",
    "text beside": "what the {0} names beside “{1}”",
    "text verb": "a kind of move that the {0} mentions",
    "preview amount": "the move with the {high} {0} in the preview",
    "preview shows": "a move that the preview shows as {0}",
}
_PIECES = {
    "in": "a move that names any {piece}",
    "place": "the {nth} {piece}",
    "counted": "the {piece} that you reach by counting up to the {0}, starting from {1} and going round",
    "count": "the move that names the {many} of the {pieces}",
    "alike": "the {piece} that has the {much} in common with the others",
    "is": "the {piece} {whose} is “{0}”",
    "equals": "the {piece} {whose} is {0}",
    "says": "the {piece} {whose} has “{0}” in it",
    "has": "the {piece} {whose} includes “{0}”",
    "starts": "the {piece} {whose} starts with {0}",
    "ends": "the {piece} {whose} ends in {0}",
    "amount": "the {piece} with the {high} {field}",
    "length": "the {piece} with the {long} {field}",
    "top": "the {piece} with the highest {field}",
    "bottom": "the {piece} with the lowest {field}",
    "second": "the {piece} with the second highest {field}",
    "second last": "the {piece} with the second lowest {field}",
    "shared": "the {piece} that shares its {field} with the {many} others",
    "odd": "the {piece} that is the odd one out by its {field}",
    "unusual": "the {piece} {whose} is {far} the average",
    "alphabet": "the {piece} {whose} comes {late} in the alphabet",
    "near": "the {piece} {whose} is {far} the {0}",
    "above": "the {piece} {whose} is above the {0}",
    "below": "the {piece} {whose} is below the {0}",
    "parity": "the {piece} {whose} is odd or even as the {0} is",
    "digit": "the {piece} {whose} ends in the same digit as the {0}",
    "matches": "the {piece} {whose} matches the {0}",
    "echo": "the {piece} {whose} shares the {many} words with the {0}",
    "initial": "the {piece} {whose} starts with the same letter as the {0}",
    "as long": "the {piece} {whose} has as many letters as the {0}",
    "same": "the {piece} {whose} is the same as its {0}",
    "same initial": "the {piece} {whose} starts with the same letter as its {0}",
    "over": "the {piece} {whose} is more than its {0}",
    "ratio": "the {piece} with the {high} {field} for its {0}",
    "gap": "the {piece} with the {high} {field} minus {0}",
    "sum": "the {piece} with the {high} {field} plus {0}",
    "changed": "the {piece} {whose} has just changed",
    "rose": "the {piece} {whose} has just risen",
    "fell": "the {piece} {whose} has just fallen",
}
_REACHES = {
    "on": "at",
    "beside": "next to",
    "around": "touching",
    "line": "in the row or column of",
    "row": "in the row of",
    "column": "in the column of",
    "diagonal": "on a diagonal from",
}
_CONDITIONS = {
    "turn": "on move {0}",
    "later": "after the first move",
    "turns": "on {0}-numbered moves",
    "after": "after “{0}”",
    "at least": "when the {0} is {1} or more",
    "under": "when the {0} is under {1}",
    "more": "when the {0} is more than the {1}",
    "is": "when the {0} is “{1}”",
    "equals": "when the {0} is {1}",
    "says": "when the {0} has “{1}” in it",
    "ends": "when the {0} ends in {1}",
    "changed": "when the {0} has just changed",
    "rose": "when the {0} has just risen",
    "fell": "when the {0} has just fallen",
}


def step_text(how: str, cue: Cue, when: Cue) -> str:
    """A cue or a condition that is not known raises `LookupError` or `ValueError`."""
    family, kind, *parts = cue
    second = "second " * how.startswith("second")
    degrees = {name: second + words[not how.endswith("highest")] for name, words in _DEGREES.items()}
    if family == "piece":
        choice = _piece(kind, parts, degrees)
    elif family == "grid":
        choice = _square(kind, parts, degrees)
    else:
        nth, verb = (_nth(parts[1]), parts[0]) if kind == "listed" else ("", "")
        names = parts if family in ("move", "habit") else map(_spaced, parts)
        choice = _CHOICES[f"{family} {kind}"].format(
            *names, nth=nth, kind=f"“{verb}”" if verb else "move", **degrees
        )
    if when[:1] in (("at least",), ("under",)):
        when = (*when[:2], f"{float(when[2]):g}")
    condition = _CONDITIONS[when[0]].format(*map(_spaced, when[1:])) + ", " if when else ""
    return f"{condition}{'avoid' if how == 'avoid' else 'choose'} {choice}"


def _piece(kind: str, parts: list[str], degrees: dict[str, str]) -> str:
    name, field, *words = map(_spaced, parts)
    if kind in ("after", "before"):
        return f"the one just {kind} {_piece(words[0], [name, field, *words[1:]], degrees)}"
    one = re.sub(r"(?<=sh|ch|ss)es$|(?<=x)es$|(?<!s)s$", "", re.sub("(?<=..)ies$", "y", name))
    return _PIECES[kind].format(
        *words,
        piece=one if one != name else f"piece in the {name}",
        pieces=name,
        field=field or "value",
        whose=f"whose {field}" if field else "that",
        nth=_nth(words[0]) if kind == "place" else "",
        **degrees,
    )


def _square(reach: str, parts: list[str], degrees: dict[str, str]) -> str:
    name, field, kind, *words = parts
    name = name.removesuffix(TURNED)
    if kind == "amount":
        where = "on it" if reach == "on" else f"{_REACHES[reach]} it"
        return f"the square with the {degrees['high']} total {_spaced(field or name)} {where}"
    other = _piece(kind, [name, field, *words], degrees).replace("the", "any", 1) if name else field
    other = other.replace("piece in the", "square of the")
    return other if reach == "on" else f"a square {_REACHES[reach]} {other}"


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _nth(place: str) -> str:
    return _ORDINALS.get(place, f"{place}th")
