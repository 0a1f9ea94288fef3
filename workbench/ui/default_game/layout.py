"""Any view as pieces to draw, and the difference between two views in words."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from workbench.engine.declarations import plain
from workbench.engine.words import counted, humanised

Place = tuple[str, ...]
"""The names that lead to a value."""

_BOARDS = ("board", "grid", "cells", "tiles", "map")
_LIMITS = ("max_{}", "{}_max", "most_{}", "{}_limit", "{}s")
_LONGEST_WORD = 24
_MOST_ITEMS = 400


@dataclass
class Piece:
    kind: str
    """Names a macro of `board.html`."""
    label: str
    value: Any
    before: Any
    """The value before the last move."""
    parts: list["Piece"] = field(default_factory=list)
    scale: float = 0
    limit_name: str = ""
    moves: list[str] = field(default_factory=list)


def fields_of(view: Any) -> dict[Any, Any]:
    return data if isinstance(data := plain(view), dict) else {"position": data}


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool | Enum) and abs(value) < math.inf


def words(value: Any) -> str:
    match value:
        case Enum():
            return humanised((value.name or "none").lower())
        case bool():
            return "yes" if value else "no"
        case dict() if value:
            return ", ".join(f"{words(key).replace('_', ' ')} {words(item)}" for key, item in value.items())
        case list() | tuple() if value:
            return " · ".join(map(words, value))
        case None | dict() | list() | tuple() | "":
            return "none"
        case float():
            return f"{value:z,.2f}".rstrip("0").rstrip(".") if abs(value) >= 1 else f"{value:z.3g}"
    has_words = isinstance(value, int) or any("__str__" in vars(kind) for kind in type(value).__mro__[:-1])
    return str(value) if has_words else type(value).__name__


def title_key(record: Mapping[Any, Any]) -> Any:
    """The field that names a record, if any does."""
    named = (key for key, value in record.items() if isinstance(value, str | Enum))
    return next((key for key in ("name", "title") if key in record), next(named, None))


def _rows(name: str, value: Any) -> list[Sequence[Any]]:
    """Those of a grid, or none if it is not one."""
    if not (isinstance(value, list | str) and value):
        return []
    side = math.isqrt(len(value))
    if all(isinstance(row, list) and len(row) == len(value[0]) for row in value):
        kinds = {type(cell) for row in value for cell in row if cell is not None}
        return list(value) if name in _BOARDS or (len(kinds) < 2 < len(value[0])) else []
    if all(isinstance(row, str) and len(row) == len(value[0]) > 2 for row in value):
        return list(value) if name in _BOARDS or set("#.") <= set("".join(value)) else []
    is_square = name in _BOARDS and side > 1 and side**2 == len(value)
    return [value[start : start + side] for start in range(0, len(value), side)] if is_square else []


def laid_out(value: Any, before: Any, limits: Mapping[Any, Any], place: Place = ()) -> Piece:
    """A number's limit is a setting or a neighbour that is named after it, as `max_health` or `turns` is."""
    name = place[-1] if place else ""
    piece = Piece("word", humanised(name), value, before)
    if isinstance(value, dict) and value:
        piece.kind, was = "group", before if isinstance(before, dict) else value
        piece.parts = [
            laid_out(item, was.get(key), value if place else {**limits, **value}, (*place, words(key)))
            for key, item in value.items()
        ]
    elif rows := _rows(name, value):
        old = _rows(name, before)
        old = old if old and len(old[0]) == len(rows[0]) else rows
        piece.kind, piece.scale = "grid", len(rows[0])
        piece.parts = [
            Piece("cell", words(cell), cell, old[y][x] if y < len(old) else None)
            for y, row in enumerate(rows)
            for x, cell in enumerate(row)
        ]
    elif isinstance(value, list | dict):
        piece.kind, had = "row", Counter(map(words, before if isinstance(before, list) else ()))
        for item in list(value)[:_MOST_ITEMS]:
            had[words(item)] -= 1
            kind = "card" if isinstance(item, dict) else "chip"
            piece.parts.append(Piece(kind, _name_of(item), item, item if had[words(item)] >= 0 else ...))
    elif is_number(value):
        named = (form.format(name) for form in _LIMITS if is_number(limits.get(form.format(name))))
        piece.kind, piece.limit_name = "number", next(named, "")
        piece.scale = limits[piece.limit_name] if piece.limit_name else 0
    elif isinstance(value, bool):
        piece.kind = "badge"
    elif len(text := words(value)) > _LONGEST_WORD or re.search(r"\n|\w[.!?]$", text):
        piece.kind = "prose"
    return piece


def _name_of(item: Any) -> str:
    return words(item.get(title_key(item), item) if isinstance(item, dict) else item)


def _lists_in(piece: Piece) -> list[list[Piece]]:
    if piece.kind in ("row", "grid"):
        return [piece.parts]
    return [each for part in piece.parts for each in _lists_in(part)]


def offer(board: Piece, legal: Sequence[str]) -> set[str]:
    """Puts each move on the piece that it names, in the list that has most such, so a hand beats a pile.

    A number in a move may be a position, so it names nothing. Returns the moves that found a piece.
    """
    named: dict[str, list[str]] = {}
    for move in legal:
        for name in dict.fromkeys((move.casefold(), move.partition(" ")[2].casefold())):
            if any(map(str.isalpha, name)):
                named.setdefault(name, []).append(move)
    placed: set[str] = set()
    for pieces in sorted(
        _lists_in(board), key=lambda row: -sum(one.label.casefold() in named for one in row)
    ):
        for piece in pieces:
            moves = named.get(piece.label.casefold(), [])
            piece.moves = [move for move in moves if move not in placed and _takes(piece, move)]
        placed.update(move for piece in pieces for move in piece.moves)
    return placed


def _takes(piece: Piece, move: str) -> bool:
    """A chip that only repeats a move is more likely a record of it than a thing to play."""
    if piece.kind == "cell":
        return bool(move == piece.value)
    return piece.kind == "card" or move.casefold() != piece.label.casefold()


def meant(typed: str, legal: Sequence[str]) -> str:
    """Case does not matter, and the verb may be left out where that leaves one move."""
    text = " ".join(typed.split())
    same = [move for move in legal if move.casefold() == text.casefold()]
    moves = same or [move for move in legal if move.casefold().endswith(f" {text}".casefold())]
    return moves[0] if len(moves) == 1 else text


def changes(before: Any, after: Any, place: Place = ()) -> Iterator[str]:
    label = humanised(" ".join(place))
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**after, **before}:
            yield from changes(before.get(key), after.get(key), (*place, words(key)))
    elif len(old := _rows(place[-1], before)) == len(new := _rows(place[-1], after)) > 0:
        cells = (pair for rows in zip(old, new, strict=True) for pair in zip(*rows, strict=False))
        yield f"{label}: {counted(sum(one != other for one, other in cells), 'square')} changed"
    elif isinstance(before, list) and isinstance(after, list):
        had, has = Counter(map(_name_of, before)), Counter(map(_name_of, after))
        moved = {"added": has - had, "removed": had - has}
        told = [f"{verb} {', '.join(items.elements())}" for verb, items in moved.items() if items]
        if not told and list(map(_name_of, before)) == list(map(_name_of, after)):
            for one, other in zip(before, after, strict=True):
                yield from changes(one, other, (_name_of(one),))
        else:
            yield f"{label}: {'; '.join(told) or 'in a new order'}"
    elif is_number(before) and is_number(after):
        yield f"{label} {words(before)} → {words(after)}"
    else:
        yield f"{label}: {words(after)}"
