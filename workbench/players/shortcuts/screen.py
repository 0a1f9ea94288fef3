"""What shows on the surface of one position, read from the view and the legal moves alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import permutations
from operator import or_
from typing import Any

from workbench.players.shortcuts.pieces import REACHES, READERS, Grid, Pieces, in_step, named_in, naming
from workbench.players.shortcuts.scenes import (
    FEW,
    PLACES,
    Cue,
    Marks,
    Scene,
    is_number,
    is_plain,
    names_in,
    places_in,
    traits,
    verb_of,
    words_in,
)

MOVES = "moves"
"""The legal moves as one more list of pieces, so that their names and numbers are read like any other."""

_SENTENCES = re.compile(r"(?<=[.!?…])\s+|\n")
_READER_OF = {kind: reader for reader, kinds in READERS.items() for kind in kinds}
_MANY_MOVES, _MOST_COUNTED = 60, 4
_PLAIN_READERS = ("looks", "size")


class Screen:
    """Cues are read a few at a time, and only when a rule asks for them."""

    def __init__(
        self,
        data: Callable[[], Mapping[str, Any]],
        legal: Sequence[str],
        made: Sequence[str],
        preview: Callable[[str], Mapping[str, Any]],
        before: "Screen | None" = None,
    ) -> None:
        self.scene, self.legal, self._made, self._previewed = Scene(data), tuple(legal), made, preview
        self._before: Scene = before.scene if before else self.scene
        self._read: dict[Cue, Marks] = {}
        self._lists: dict[str, Pieces] = {}

    def marks(self, cue: Cue) -> Marks:
        """Those among which the cue is, if any move shows it."""
        if cue[0] == "piece":
            return self._marks(("piece", _READER_OF[cue[1]], *cue[2:4]))
        if cue[0] == "text":
            return self._marks(("text", cue[2]))
        return self._marks(cue[:3] if cue[0] == "grid" else cue[:1])

    def all_marks(self) -> list[Marks]:
        """Among very many moves, the odder cues are slow to read and only ever fit by luck."""
        parts: list[Cue] = [("move",), ("habit",), ("preview",), *(("text", name) for name in self._texts)]
        readers = [*READERS][1:] if len(self.legal) <= _MANY_MOVES else _PLAIN_READERS
        for name in dict.fromkeys((MOVES, *self.scene.lists)):
            if fields := self._pieces(name).fields():
                parts += [("piece", "order", name, "")] * (name != PLACES)
                parts += [("piece", it, name, field) for field in fields for it in readers]
        parts += [("grid", reach, name) for name in self._squares.lists() for reach in REACHES]
        return [self._read.get(part) or getattr(self, f"_{part[0]}")(*part[1:]) for part in parts]

    def _marks(self, part: Cue) -> Marks:
        if (marks := self._read.get(part)) is None:
            marks = self._read[part] = getattr(self, f"_{part[0]}")(*part[1:])
        return marks

    def holds(self, condition: Cue) -> bool:
        if condition[0] in ("at least", "under"):
            value = self.scene.numbers.get(condition[1])
            return value is not None and (value >= float(condition[2])) == (condition[0] == "at least")
        return condition in self._signs(*condition[:2])

    def signs(self) -> set[Cue]:
        """The conditions that hold, other than those on a number's size."""
        asked = [
            ("turn", ""),
            *((kind, name) for kind in ("is", "more", "rose") for name in self.scene.latest),
        ]
        return {sign for each in asked for sign in self._signs(*each)}

    def _signs(self, kind: str, name: str = "") -> list[Cue]:
        if kind in ("turn", "turns", "after", "later"):
            turn, last = len(self._made) + 1, [("after", verb_of(it) or it) for it in self._made[-1:]]
            return [
                ("turn", str(turn)),
                ("turns", "odd" if turn % 2 else "even"),
                *last,
                *[("later",)] * (turn > 1),
            ]
        if kind == "more":
            numbers = self.scene.yardsticks
            return [
                (kind, a, b) for a, b in permutations(numbers, 2) if a == name and numbers[a] > numbers[b]
            ]
        if name not in self.scene.latest:
            return []
        value = self.scene.latest[name]
        if kind in ("changed", "rose", "fell"):
            old = self._before.latest.get(name, value)
            way = [("rose" if value > old else "fell", name)] if is_number(value) and is_number(old) else []
            return [("changed", name), *way] if value != old else []
        return [(kind, name, what) for kind, what in traits(value) if kind not in ("starts", "has")]

    def _move(self) -> Marks:
        return _wording(self.legal)

    def _habit(self) -> Marks:
        """How each move stands to those already made."""
        marks, made, legal = Marks(), self._made, self.legal
        bits, verbs, last = _bits(legal), _verbs(legal), made[-1] if made else ""
        again, same, every = sum(bits.get(move, 0) for move in set(made)), bits.get(last, 0), 1 << len(legal)
        shown = {
            "again": again,
            "same": same,
            "same verb": verbs.get(verb_of(last), 0),
            "back": sum(bits.get(move, 0) for move in made[-2:-1]),
            "next": same << 1 if same << 1 < every else 1,
            "previous": same >> 1 if same != 1 else every >> 1,
            "as before": reduce(or_, (naming(legal)[0].get(name, 0) for name in names_in(last)), 0),
        }
        marks.cues.update({("habit", kind): moves for kind, moves in shown.items()})
        marks.cues.update({("habit", "new", verb): moves & ~again for verb, moves in verbs.items()})
        used = Counter(map(verb_of, made))
        for verb, moves in verbs.items():
            for most in range(used[verb] + 1, _MOST_COUNTED + 1):
                marks.cues["habit", "up to", verb, str(most)] = moves
        return marks

    def _piece(self, reader: str, name: str, field: str) -> Marks:
        return self._pieces(name).marks(reader, field)

    def _pieces(self, name: str) -> Pieces:
        if name not in self._lists:
            scene, legal = self.scene, self.legal
            if name == MOVES and name not in scene.lists:
                records = list(map(_as_piece, legal)) if len(legal) <= _MANY_MOVES else []
                self._lists[name] = Pieces(
                    name, records, {at: 1 << at for at in range(len(records))}, [scene]
                )
                return self._lists[name]
            records = scene.records(name)
            named = named_in(records, legal)
            if not named and not named_in([{"key": key} for key in scene.lists[PLACES]], legal):
                # A list that no move names may run beside one that they do, or beside the moves themselves.
                alike = (
                    it for it, items in scene.lists.items() if len(items) == len(records) and it != PLACES
                )
                beside = (named_in(scene.records(it), legal) for it in alike)
                named = next((it for it in beside if it), {}) or in_step(len(records), legal)
            self._lists[name] = Pieces(name, records, named, [scene, self._before])
        return self._lists[name]

    @cached_property
    def _squares(self) -> Grid:
        return Grid(self.scene, self.legal, self._made)

    def _grid(self, reach: str, name: str) -> Marks:
        return self._squares.marks(reach, name)

    @cached_property
    def _texts(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name, text in _texts(self.scene.fields):
            found[name].append(text)
        return found

    def _text(self, name: str) -> Marks:
        marks, slots, verbs = Marks(), _slots(self.legal), _verbs(self.legal)
        for text in self._texts.get(name, ()):
            named, sentences = [], _sentences(text)
            for words, before in zip(sentences, (frozenset[str](), *sentences), strict=False):
                if mask := _named_by(words, slots):
                    named.append(mask)
                    marks.add(("text", "often", name), mask, 1)
                # What to do may take two sentences to say: "Ana may know. Ask about Monday."
                mask |= _named_by(words | before, slots) & ~_named_by(before, slots)
                for word in words if mask else ():
                    marks.cues["text", "beside", name, word] |= mask
            ends = zip(("first", "last"), named[:1] + named[-1:], strict=False)
            found = {kind: self._named_at_an_end(mask, text, kind == "last") for kind, mask in ends}
            for kind, mask in (*found.items(), ("named", reduce(or_, named, 0))):
                marks.cues["text", kind, name] |= mask
                for verb, moves in verbs.items() if len(verbs) > 1 else ():
                    marks.cues["text", f"{kind} verb", name, verb] |= mask & moves
            for word in words_in(text) & verbs.keys():
                marks.cues["text", "verb", name] |= verbs[word]
        return marks

    def _named_at_an_end(self, moves: int, text: str, is_last: bool) -> int:
        """One sentence may name several moves."""
        find = text.casefold().rfind if is_last else text.casefold().find
        where = {at: find(names_in(self.legal[at])[0]) for at in places_in(moves)}
        end = (max if is_last else min)(where.values())
        return sum(1 << at for at in where if where[at] == end)

    def _preview(self) -> Marks:
        marks = Marks()
        for place, move in enumerate(self.legal):
            for field, value in self._previewed(move).items():
                if is_number(value):
                    marks.amounts["preview", "amount", field][place] = value
                elif value:
                    marks.cues["preview", "shows", field] |= 1 << place
        return marks


@lru_cache(maxsize=4096)
def _sentences(text: str) -> tuple[frozenset[str], ...]:
    return tuple(map(words_in, _SENTENCES.split(text)))


@lru_cache(maxsize=512)
def _bits(legal: tuple[str, ...]) -> dict[str, int]:
    return {move: 1 << place for place, move in enumerate(legal)}


@lru_cache(maxsize=512)
def _verbs(legal: tuple[str, ...]) -> dict[str, int]:
    found: dict[str, int] = defaultdict(int)
    for place, move in enumerate(legal):
        found[verb_of(move)] |= 1 << place
    return {verb: moves for verb, moves in found.items() if verb}


@lru_cache(maxsize=512)
def _wording(legal: tuple[str, ...]) -> Marks:
    marks, verbs = Marks(), [verb_of(move) for move in legal]
    counts, seen = Counter(verbs), Counter[str]()
    for place, (move, verb) in enumerate(zip(legal, verbs, strict=True)):
        seen[verb] += 1
        cues: list[Cue] = [("verb", verb)] * bool(verb)
        cues += [("itself", move)] * (len(legal) <= 4 * FEW)
        cues += [("listed", verb, str(seen[verb]))] * (seen[verb] <= FEW and counts[verb] > 1)
        cues += [("listed", verb, "last")] * (1 < counts[verb] == seen[verb])
        cues += [("listed", verb, "middle")] * (1 < seen[verb] == counts[verb] // 2 + 1 < counts[verb])
        cues += [("with", word) for word in words_in(move) if word != move.casefold() and word != verb]
        for cue in cues:
            marks.cues["move", *cue] |= 1 << place
        marks.amounts["move", "length"][place] = len(move)
    return marks


def _as_piece(move: str) -> dict[str, Any]:
    numbers = [int(name) for name in names_in(move) if name.removeprefix("-").isdecimal()]
    return {"number": sum(numbers)} if numbers else {"name": move.partition(" ")[2] or move}


def _named_by(words: frozenset[str], slots: list[dict[str, int]]) -> int:
    """The moves whose every word is among these, the verb aside."""
    mask = -1
    for holders in slots:
        mask &= holders[""] | sum(holders[word] for word in words & holders.keys())
    return mask & ~slots[0][""] if slots else 0


@lru_cache(maxsize=512)
def _slots(legal: tuple[str, ...]) -> list[dict[str, int]]:
    """For each place in a move, the moves by their word in that place."""
    parts = list(map(_words_naming, legal))
    slots: list[dict[str, int]] = [{"": 0} for _ in range(max(map(len, parts)))]
    for place, words in enumerate(parts):
        for slot, holders in enumerate(slots):
            word = words[slot] if slot < len(words) else ""
            holders[word] = holders.get(word, 0) | 1 << place
    return slots


@lru_cache(maxsize=16384)
def _words_naming(move: str) -> list[str]:
    return sorted(words_in(" ".join(names_in(move))) - {"-", "–"})


def _texts(fields: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in fields.items():
        if is_plain(value):
            yield name, str(value)
        for place, item in enumerate(value) if isinstance(value, list) else ():
            for field, text in item.items() if isinstance(item, dict) else [("", item)]:
                if isinstance(text, str) and " " in text:
                    where = f"{name} {field}".strip()
                    yield where, text
                    yield from [(f"first {where}", text)] * (place == 0)
                    yield from [(f"newest {where}", text)] * (place == len(value) - 1)
