"""A view taken apart into fields, lists and words, and the marks that reading it leaves on the moves.

A cue is a tuple of words: its family, its kind, and then what it is about. A set of moves is a bit mask.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

Cue = tuple[str, ...]
Record = dict[str, Any]

FEW = 12
"""Up to this many moves, pieces or steps of a number are told apart one by one."""
PLACES = "places"
"""The view's own fields as one more list, since a move may name one, such as a pile."""

_WORDS = re.compile(r"\w+|\.\.\.|[^\w\s.]")
_BETWEEN_NAMES = re.compile(r"[\s+,=]+")
_LONGEST_VALUE = 24
_MOST_COMPARED = 6


class Marks:
    """By cue, the moves that show it. By amount, its value for each move that has one."""

    __slots__ = ("amounts", "cues")

    def __init__(self) -> None:
        self.cues: dict[Cue, int] = defaultdict(int)
        self.amounts: dict[Cue, dict[int, float]] = defaultdict(dict)

    def add(self, cue: Cue, moves: int, amount: float) -> None:
        amounts = self.amounts[cue]
        for place in places_in(moves):
            amounts[place] = amounts.get(place, 0) + amount


class Scene:
    """Each part is worked out only when a rule asks for it."""

    def __init__(self, data: Callable[[], Mapping[str, Any]]) -> None:
        self._read = data
        self._records: dict[str, list[Record]] = {}

    @cached_property
    def _data(self) -> Mapping[str, Any]:
        return self._read()

    @cached_property
    def fields(self) -> Record:
        return _flattened(self._data)

    @cached_property
    def numbers(self) -> dict[str, float]:
        """Those of the whole position, such as the pot."""
        found = {name: value for name, value in self.fields.items() if is_number(value)}
        return found | {f"number of {name}": len(it) for name, it in self.fields.items() if type(it) is list}

    @cached_property
    def latest(self) -> Record:
        """The single values, and those of each list's last item."""
        found = {name: value for name, value in self.fields.items() if type(value) is not list}
        for name, items in self.fields.items():
            if type(items) is list and items:
                found |= {f"last {name} {field}".strip(): it for field, it in _record(items[-1]).items()}
        return found

    @cached_property
    def yardsticks(self) -> dict[str, float]:
        """The numbers that others are compared with."""
        return dict([pair for pair in self.latest.items() if is_number(pair[1])][:_MOST_COMPARED])

    @cached_property
    def holders(self) -> dict[Any, list[str]]:
        """By value, the fields that hold it."""
        found = defaultdict(list)
        for name, value in (self.fields | self.latest).items():
            for each in filter(is_plain, value if type(value) is list else [value]):
                found[each].append(name)
        return found

    @cached_property
    def lists(self) -> dict[str, Any]:
        """Each list or group of pieces."""
        return {PLACES: self._data} | dict(_groups(self._data))

    def records(self, name: str) -> list[Record]:
        if name not in self._records:
            items = self.lists.get(name, ())
            self._records[name] = (
                [{"key": key, **_record(item)} for key, item in items.items()]
                if isinstance(items, dict)
                else list(map(_record, items))
            )
        return self._records[name]


def is_number(value: object) -> bool:
    return type(value) in (int, float)


def is_plain(value: object) -> bool:
    return type(value) in (str, int) and value != ""


def verb_of(move: str) -> str:
    return move.partition(" ")[0].casefold() if " " in move else ""


@lru_cache(maxsize=65536)
def names_in(move: str) -> tuple[str, ...]:
    return tuple(filter(None, _BETWEEN_NAMES.split((move.partition(" ")[2] or move).casefold())))


@lru_cache(maxsize=65536)
def words_in(text: str) -> frozenset[str]:
    return frozenset(_WORDS.findall(text.casefold()))


@lru_cache(maxsize=16384)
def places_in(moves: int) -> tuple[int, ...]:
    return tuple(place for place, bit in enumerate(reversed(f"{moves:b}")) if bit == "1")


def traits(value: Any) -> tuple[tuple[str, str], ...]:
    """What can be said of a value by itself, each a kind of cue and a word."""
    if isinstance(value, list):
        return tuple(("has", str(item)) for item in value if is_plain(item))
    return () if isinstance(value, dict) else _traits(value)


@lru_cache(maxsize=16384, typed=True)
def _traits(value: Any) -> tuple[tuple[str, str], ...]:
    found = []
    if isinstance(value, str):
        found += [("is", value)] * (len(value) <= _LONGEST_VALUE)
        found += [("says", word) for word in sorted(words_in(value)) if word != value.casefold()]
        if len(value) > 1:
            case = "a capital" if value[0].isupper() else "a small letter"
            found += [("starts", f"“{value[0]}”"), ("ends", f"“{value[-1]}”")]
            found += [("starts", case)] * value[0].isalpha()
            found += [("starts", "a vowel")] * (value[0] in "aeiouAEIOU")
    elif value is None or isinstance(value, bool):
        found += [("is", {None: "nothing", True: "yes", False: "no"}[value])]
    elif value % 1 == 0:
        found += [("equals", f"{value:.0f}")] * (abs(value) <= FEW)
        found += [("equals", "odd" if value % 2 else "even")]
        found += [("equals", f"a multiple of {each}") for each in (3, 5, 10) if value and value % each == 0]
        found += [("ends", f"{abs(value) % 10:.0f}")] * (abs(value) > FEW)
    return tuple(found)


def _flattened(record: Mapping[str, Any], within: str = "") -> Record:
    found: Record = {}
    for key, value in record.items():
        if type(value) is dict:
            found |= _flattened(value, f"{within}{key} ")
        else:
            found[within + key] = value
    return found


def _groups(record: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if value and type(value) in (list, dict):
            yield within + key, value
            yield from _groups(value, f"{within}{key} ") if type(value) is dict else ()


def _record(item: Any) -> Record:
    """A plain value is a record with only the field ""."""
    if type(item) is list:
        parts = {f"part {place}": part for place, part in enumerate(item[:FEW], 1) if is_plain(part)}
        total = {"total": sum(item)} if item and all(map(is_number, item)) else {}
        ends = _flattened({"first": item[0], "last": item[-1]}) if item else {}
        return {"size": len(item), **ends, **total, **parts}
    return _flattened(item) if type(item) is dict else {"": item}
