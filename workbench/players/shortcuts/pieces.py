"""What shows of the pieces that moves name, such as the cards in a hand, and of the squares of a grid."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from workbench.players.shortcuts.scenes import (
    FEW,
    Cue,
    Marks,
    Record,
    Scene,
    is_number,
    is_plain,
    names_in,
    traits,
    verb_of,
    words_in,
)

Sighting = tuple[int, Cue, float | None]
"""A piece's place, the cue's kind with any further words, and its amount if it is one."""
Square = tuple[int, int]

_SQUARE = re.compile(r"(?:^|\s)\(?(?:([a-z])|(\d\d?)[,\s-]+)(\d\d?)\)?$", re.IGNORECASE)
_MOST_PAIRED = 4


class Pieces:
    """One list. `named` holds, by the place of a piece, the moves that name it."""

    def __init__(self, name: str, records: list[Record], named: dict[int, int], scenes: list[Scene]) -> None:
        self._name, self._records, self._named = name, records, named
        self._scene, self._before = scenes[0], scenes[-1]

    def fields(self) -> list[str]:
        return list(dict.fromkeys(field for at in self._named for field in self._records[at]))

    def marks(self, reader: str, field: str) -> Marks:
        marks, values = Marks(), {at: it[field] for at, it in enumerate(self._records) if field in it}
        for at, (kind, *words), amount in getattr(self, f"_{reader}")(values, field):
            if moves := self._named.get(at):
                cue = ("piece", kind, self._name, field, *words)
                if amount is None:
                    marks.cues[cue] |= moves
                else:
                    marks.add(cue, moves, amount)
        return marks

    def _order(self, *_: object) -> Iterator[Sighting]:
        count = len(self._records)
        for at in self._named:
            cues: list[Cue] = [("in",), *[("place", str(at + 1))] * (at < FEW)]
            cues += [("place", "last")] * (at == count - 1)
            for name, number in self._scene.yardsticks.items():
                cues += [("counted", name, str(first)) for first in (0, 1) if (number - first) % count == at]
            yield from ((at, cue, None) for cue in cues)
            yield at, ("count",), 1
            if count <= FEW:
                own = self._records[at].items()
                shared = sum(it.get(field) == value for it in self._records for field, value in own)
                yield at, ("alike",), shared

    def _looks(self, values: dict[int, Any], _: str) -> Iterator[Sighting]:
        return ((at, trait, None) for at in self._named if at in values for trait in traits(values[at]))

    def _size(self, values: dict[int, Any], _: str) -> Iterator[Sighting]:
        for at, value in values.items():
            if is_number(value):
                yield at, ("amount",), value
            elif isinstance(value, str | list):
                yield at, ("length",), len(value)

    def _standing(self, values: dict[int, Any], _: str) -> Iterator[Sighting]:
        """Among the others of the list."""
        numbers, counts = _numbers(values), Counter(map(str, values.values()))
        ranked = sorted(set(numbers.values()))
        ranks = {"top": ranked[-1], "bottom": ranked[0]} if len(ranked) > 1 else {}
        ranks |= {"second": ranked[-2], "second last": ranked[1]} if len(ranked) > 2 else {}
        total, alphabet = math.fsum(numbers.values()), sorted(counts, key=str.casefold)
        for at, value in values.items():
            yield from ((at, (rank,), None) for rank, number in ranks.items() if number == value)
            if 1 < len(counts) < len(values):
                yield at, ("shared",), counts[str(value)]
                yield from [(at, ("odd",), None)] * (counts[str(value)] == 1 and len(counts) == 2)
            if at in numbers:
                yield at, ("unusual",), abs(value * len(numbers) - total)
            elif isinstance(value, str) and len(counts) == len(self._records) <= FEW:
                yield at, ("alphabet",), alphabet.index(value)

    def _neighbours(self, values: dict[int, Any], field: str) -> Iterator[Sighting]:
        if 2 < (count := len(self._records)) <= FEW:
            seen: list[tuple[int, Cue]] = [
                (at, it) for at, value in values.items() for it in traits(value) if it[0] in ("is", "says")
            ]
            seen += [
                (at, it) for at, it, _ in self._standing(values, field) if it[0] in ("top", "bottom", "odd")
            ]
            for at, cue in seen:
                yield (at + 1) % count, ("after", *cue), None
                yield (at - 1) % count, ("before", *cue), None

    def _against(self, values: dict[int, Any], _: str) -> Iterator[Sighting]:
        """The numbers of the whole position."""
        for name, number in self._scene.yardsticks.items():
            for at, value in _numbers(values).items():
                yield at, ("near", name), abs(value - number)
                yield from [(at, ("above" if value > number else "below", name), None)] * (value != number)
                yield from [(at, ("parity", name), None)] * ((value - number) % 2 == 0)
                yield from [(at, ("digit", name), None)] * ((value - number) % 10 == 0)

    def _echoes(self, values: dict[int, Any], _: str) -> Iterator[Sighting]:
        """Of the rest of the screen."""
        texts = [(name, it) for name, it in self._scene.latest.items() if isinstance(it, str) and it][:FEW]
        for at in filter(values.__contains__, self._named):
            for each in filter(is_plain, values[at] if isinstance(values[at], list) else [values[at]]):
                holders = self._scene.holders.get(each, ())
                yield from ((at, ("matches", name), None) for name in holders if name != self._name)
            for name, text in texts if isinstance(value := values[at], str) else ():
                yield at, ("echo", name), len(words_in(value) & words_in(text))
                yield from [(at, ("initial", name), None)] * (value[:1].casefold() == text[0].casefold())
                yield from [(at, ("as long", name), None)] * (len(value) == len(text))

    def _pairs(self, values: dict[int, Any], field: str) -> Iterator[Sighting]:
        """Two fields of one piece."""
        for at in filter(values.__contains__, self._named):
            value, record = values[at], self._records[at]
            others = [(name, it) for name, it in record.items() if name != field and type(it) is type(value)]
            for name, other in others[:_MOST_PAIRED]:
                yield from [(at, ("same", name), None)] * (value == other)
                if is_number(value):
                    yield from [(at, ("over", name), None)] * (value > other)
                    yield from [(at, ("ratio", name), value / other)] if other > 0 else ()
                    if field < name:
                        yield from [(at, ("gap", name), value - other), (at, ("sum", name), value + other)]
                elif isinstance(value, str) and field < name and value[:1].casefold() == other[:1].casefold():
                    yield at, ("same initial", name), None

    def _change(self, values: dict[int, Any], field: str) -> Iterator[Sighting]:
        """Since the last move."""
        old = [record.get(field) for record in self._before.records(self._name)]
        for at, value in values.items():
            if len(old) != len(self._records):
                yield from [(at, ("changed",), None)] * (value not in old)
            elif value != old[at]:
                yield at, ("changed",), None
                if is_number(value) and is_number(old[at]):
                    yield at, ("rose" if value > old[at] else "fell",), None


READERS = {
    "order": ("in", "place", "counted", "count", "alike"),
    "looks": ("is", "equals", "says", "has", "starts", "ends"),
    "size": ("amount", "length"),
    "standing": ("top", "bottom", "second", "second last", "shared", "odd", "unusual", "alphabet"),
    "neighbours": ("after", "before"),
    "against": ("near", "above", "below", "parity", "digit"),
    "echoes": ("matches", "echo", "initial", "as long"),
    "pairs": ("same", "over", "ratio", "gap", "sum", "same initial"),
    "change": ("changed", "rose", "fell"),
}
"""By method of `Pieces`, the kinds of cue that it gives."""


def _numbers(values: dict[int, Any]) -> dict[int, float]:
    return {at: value for at, value in values.items() if is_number(value)}


def named_in(records: Sequence[Record], legal: tuple[str, ...]) -> dict[int, int]:
    """By piece, the moves that name it: by whichever field names the most pieces, or else by its place."""
    moves, numbers = naming(legal)
    keys = [[str(it.get(field)).casefold() for it in records] for field in (records[0] if records else ())]
    # Numbers that repeat are amounts, which a move's number may equal by chance.
    keys = [names for names in keys if not names[0].isdecimal() or len(set(names)) == len(names)]
    first = 0 if 0 in numbers else 1
    if numbers and max(numbers) < len(records) + first:
        keys.append([str(place + first) for place in range(len(records))])
    best = max(keys, key=lambda names: len(moves.keys() & names), default=[])
    return {place: moves[name] for place, name in enumerate(best) if name in moves}


@lru_cache(maxsize=1024)
def naming(legal: tuple[str, ...]) -> tuple[dict[str, int], set[int]]:
    """By name, the moves that hold it; and those names that are numbers."""
    moves: dict[str, int] = defaultdict(int)
    for place, move in enumerate(legal):
        for name in (*names_in(move), move.casefold(), move.partition(" ")[2].casefold() or move):
            moves[name] |= 1 << place
    return moves, {int(name) for name in moves if name.isdecimal()}


def in_step(count: int, legal: Sequence[str]) -> dict[int, int]:
    """For a list that runs beside the moves of one kind."""
    by_verb: dict[str, list[int]] = defaultdict(list)
    for place, move in enumerate(legal):
        by_verb[verb_of(move)].append(1 << place)
    alike = [moves for moves in by_verb.values() if len(moves) == count > 1]
    return dict(enumerate(map(sum, zip(*alike, strict=True))))


@lru_cache(maxsize=4096)
def square_in(text: str) -> Square | None:
    """The row and the column of "B3", or of "dig 3 2"."""
    if not (found := _SQUARE.search(text)):
        return None
    letter, first, second = found.groups()
    return (int(second), ord(letter.lower()) - ord("a") + 1) if letter else (int(first), int(second))


class Grid:
    """The moves that name a square, and what lies on and around each."""

    def __init__(self, scene: Scene, legal: Sequence[str], made: Sequence[str]) -> None:
        self._scene, self._moves = scene, [square_in(move) for move in legal]
        self._made = [square for move in made if (square := square_in(move))]
        self._all = tuple(sorted({*filter(None, self._moves), *self._made}))
        self._masks: dict[Square, int] = defaultdict(int)
        is_grid = all(len(set(side)) > 1 for side in zip(*self._all, strict=True))
        for place, square in enumerate(self._moves):
            if square and is_grid:
                self._masks[square] |= 1 << place

    def lists(self) -> list[str]:
        names = [name + way for name in self._scene.lists for way in ("", TURNED)]
        return ["", *names] if self._masks else []

    def marks(self, reach: str, name: str) -> Marks:
        marks = Marks()
        for square, record in self._squares(name) if self._masks else ():
            moves = sum(self._masks.get(it, 0) for it in _within(reach, square, self._all))
            for field, value in record.items():
                if is_number(value):
                    marks.add(("grid", reach, name, field, "amount"), (1 << len(self._moves)) - 1, 0)
                    marks.add(("grid", reach, name, field, "amount"), moves, value)
                for trait in () if square_in(str(value)) else traits(value):
                    if trait[0] in ("is", "says") or trait[1].isdecimal():
                        marks.cues["grid", reach, name, field, *trait] |= moves
        return marks

    def _squares(self, name: str) -> list[tuple[Square, Record]]:
        """From pieces that name their square, from rows, or from one list of all the squares."""
        (top, bottom), (left, right) = ((min(it), max(it)) for it in zip(*self._all, strict=True))
        if not name:
            corners = [(row, column) for row in (top, bottom) for column in (left, right)]
            middle = [it for it in self._all if top < it[0] < bottom and left < it[1] < right]
            landmarks = {"a corner": corners, "an inner square": middle, "your last square": self._made[-1:]}
            landmarks["a square that you chose"] = self._made
            return [(it, {label: True}) for label, squares in landmarks.items() for it in squares]
        items, first = self._scene.lists.get(name.removesuffix(TURNED), ()), min(top, left, 1)
        records = self._scene.records(name)
        for field in records[0] if records else ():
            if all(squares := [square_in(str(it.get(field))) for it in records]):
                return [(it, record) for it, record in zip(squares, records, strict=True) if it]
        width, height = right - first + 1, bottom - first + 1
        if not isinstance(items, list) or len(items) < 2:
            return []
        if len(items) == width * height:
            items = [items[at : at + width] for at in range(0, len(items), width)]
        rows = [(row.split() if " " in row else list(row)) if isinstance(row, str) else row for row in items]
        if not all(isinstance(row, list) and len(row) in (width, height) for row in rows):
            return []
        return [
            ((x, y) if name.endswith(TURNED) else (y, x), cell if isinstance(cell, dict) else {"": cell})
            for y, row in enumerate(rows, first)
            for x, cell in enumerate(row, first)
        ]


TURNED = " (by columns)"
REACHES = {
    "on": lambda down, across: down == across == 0,
    "beside": lambda down, across: down + across == 1,
    "around": lambda down, across: max(down, across) == 1,
    "line": lambda down, across: (down == 0) != (across == 0),
    "row": lambda down, across: down == 0 < across,
    "column": lambda down, across: across == 0 < down,
    "diagonal": lambda down, across: down == across > 0,
}


@lru_cache(maxsize=8192)
def _within(reach: str, square: Square, squares: tuple[Square, ...]) -> list[Square]:
    return [it for it in squares if REACHES[reach](abs(it[0] - square[0]), abs(it[1] - square[1]))]
