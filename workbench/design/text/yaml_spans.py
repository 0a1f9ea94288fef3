"""Where each value of a YAML text starts and ends, so that one can be replaced and the rest left alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from ruamel.yaml import events

from workbench.design.text.yaml_reading import with_events


@dataclass(slots=True)
class Extent:
    kind: Literal["scalar", "alias", "list", "group"]
    start: int
    end: int
    in_brackets: bool = False
    members: list["Member"] = field(default_factory=list)

    @property
    def has_alias(self) -> bool:
        return self.kind == "alias" or any(member.value.has_alias for member in self.members)


@dataclass(frozen=True, slots=True)
class Member:
    """An item of a list, whose key is its position, or an entry of a group. It starts at its dash or name."""

    key: str | int
    start: int
    value: Extent


def spans(text: str) -> Extent:
    """`text` is one that `read_yaml` accepts and finds a value in."""
    return with_events(text, lambda stream: _Finder(text, stream).root())


class _Finder:
    def __init__(self, text: str, stream: Iterator[Any]) -> None:
        self._text = text
        self._events = stream
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", text)), len(text)]

    def root(self) -> Extent:
        return self._span(next(event for event in self._events if isinstance(event, events.NodeEvent)))

    def _at(self, mark: Any) -> int:
        return self._line_starts[min(mark.line, len(self._line_starts) - 1)] + mark.column

    def _span(self, event: Any) -> Extent:
        start, end = self._at(event.start_mark), self._at(event.end_mark)
        if not isinstance(event, events.CollectionStartEvent):
            kind: Any = "alias" if isinstance(event, events.AliasEvent) else "scalar"
            return Extent(kind, start, start + len(self._text[start:end].rstrip()))
        is_list = isinstance(event, events.SequenceStartEvent)
        span = Extent("list" if is_list else "group", start, end, bool(event.flow_style))
        while not isinstance(first := next(self._events), events.CollectionEndEvent):
            if is_list:
                value = self._span(first)
                begins = value.start if span.in_brackets else self._dash_before(value.start)
                span.members.append(Member(len(span.members), begins, value))
            else:
                span.members.append(
                    Member(first.value, self._at(first.start_mark), self._span(next(self._events)))
                )
        span.end = self._at(first.end_mark) if span.in_brackets else span.members[-1].value.end
        return span

    def _dash_before(self, end: int) -> int:
        while end > 0:
            start = self._text.rfind("\n", 0, end) + 1
            code = self._text[start:end].partition("#")[0].rstrip()
            if code.endswith("-"):
                return start + len(code) - 1
            end = start - 1
        return 0
