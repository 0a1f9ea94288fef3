"""YAML as plain data in which every scalar is still text, with the line that each value stood on."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from workbench.design.limits import DEEPEST_NESTING, MOST_ALIASES, MOST_VALUES
from workbench.engine.edits import Place
from workbench.engine.errors import InputError, quoted

_NULLS = ("", "~", "null", "Null", "NULL")


@dataclass
class Document:
    name: str
    data: Any = None
    lines: dict[Place, int] = field(default_factory=dict)

    def line_of(self, place: Place) -> int:
        """The line of `place`, or of the nearest thing that holds it."""
        while place and place not in self.lines:
            place = place[:-1]
        return self.lines.get(place, 1)


def read_yaml(text: str, name: str) -> Document:
    """Typing is left to the settings, so that `007`, `no` and `10:30` mean what the designer wrote."""
    # The C parser is ten times as fast, but refuses some valid YAML, such as `{start: 10:30}`.
    with suppress(YAMLError):
        return _Builder(name, YAML(typ="safe").parse(text)).build()
    try:
        return _Builder(name, YAML(typ="safe", pure=True).parse(text)).build()
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{name}, line {mark.line + 1}, column {mark.column + 1}" if mark else name
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        raise InputError(f"{where}: this is not valid YAML: {problem}.") from None


class _Builder:
    """Works from parser events, so that a file past a limit is refused before it is built."""

    def __init__(self, name: str, stream: Iterator[Any]) -> None:
        self._document = Document(name)
        self._events = stream
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._values = 0
        self._aliases = 0

    def build(self) -> Document:
        for event in self._events:
            if isinstance(event, events.NodeEvent):
                value = self._value(event, ())
                if value is not None and self._document.data is not None:
                    raise self._refusal(event, "a second document starts here, and a file holds one")
                if value is not None:
                    self._document.data = value
        return self._document

    def _value(self, event: Any, place: Place) -> Any:
        if len(place) > DEEPEST_NESTING:
            raise self._refusal(event, f"values nest deeper than the limit of {DEEPEST_NESTING}")
        self._document.lines.setdefault(place, event.start_mark.line + 1)
        if isinstance(event, events.AliasEvent):
            return self._repeat(event)
        before = self._values
        self._count(event, 1)
        value: Any
        if isinstance(event, events.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
        elif isinstance(event, events.SequenceStartEvent):
            value = [self._value(item, (*place, index)) for index, item in enumerate(self._members())]
        else:
            value = self._mapping(place)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._values - before)
        return value

    def _members(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), events.CollectionEndEvent):
            yield event

    def _mapping(self, place: Place) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key in self._members():
            if not isinstance(key, events.ScalarEvent):
                raise self._refusal(key, "a name must be plain text")
            if key.value in mapping:
                raise self._refusal(key, f"{quoted(key.value)} is given twice")
            self._document.lines[(*place, key.value)] = key.start_mark.line + 1
            mapping[key.value] = self._value(next(self._events), (*place, key.value))
        merged = mapping.pop("<<", [])
        for source in merged if isinstance(merged, list) else [merged]:
            mapping = {**source, **mapping} if isinstance(source, dict) else mapping
        return mapping

    def _repeat(self, event: Any) -> Any:
        self._aliases += 1
        if self._aliases > MOST_ALIASES:
            raise self._refusal(event, f"the file has more than the limit of {MOST_ALIASES} aliases")
        if event.anchor not in self._anchors:
            raise self._refusal(event, f"the alias {quoted(event.anchor)} has no finished anchor before it")
        value, size = self._anchors[event.anchor]
        self._count(event, size)
        return value

    def _count(self, event: Any, values: int) -> None:
        self._values += values
        if self._values > MOST_VALUES:
            raise self._refusal(event, f"the file holds more than the limit of {MOST_VALUES:,} values")

    def _refusal(self, event: Any, reason: str) -> InputError:
        return InputError(f"{self._document.name}, line {event.start_mark.line + 1}: {reason}.")
