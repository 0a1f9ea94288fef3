"""Changing the values in a YAML text, and nothing else of it.

A round trip through a YAML library would lay the whole file out again, and leave each comment with the list
item before the one that it describes.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from workbench.design.text import yaml_writing as writing
from workbench.design.text.yaml_spans import Extent, Member, spans

_ABSENT: Any = object()
_MERGE = "<<"

Step = tuple[Member | None, Any, Any, Any]
"""One member of the result: its source in the text, its key, and its old and new values."""


def updated(text: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    """`text`, which means `old`, changed to mean `new`. What is in neither of them stays."""
    root = spans(text)
    return _Editor(text).member(Member("", 0, root), len(text), old, new, in_brackets=False)


class _Editor:
    def __init__(self, text: str) -> None:
        self._text = text

    def member(self, member: Member, end: int, old: Any, new: Any, in_brackets: bool) -> str:
        """The text from the member's start to `end`, with its value changed."""
        text, span = self._text, member.value
        if new is _ABSENT or (_same(old, new) and not span.has_alias):
            return text[member.start : end]
        if _fits(span, old, new):
            steps = _group_steps(span, old, new) if span.kind == "group" else _list_steps(span, old, new)
            if steps:
                start, stop, body = (self._brackets if span.in_brackets else self._block)(span, steps)
                return text[member.start : start] + body + text[stop:end]
        return self._replaced(member, end, new, in_brackets)

    def _replaced(self, member: Member, end: int, new: Any, in_brackets: bool) -> str:
        text, span = self._text, member.value
        head, tail = text[member.start : span.start], text[span.end : end]
        short = writing.flow(new) if in_brackets else writing.inline(new, self._column(span.start))
        if isinstance(new, str) and text.startswith('"', span.start) and span.end > span.start:
            short = writing.in_quotes(new)
        if short is not None and (span.in_brackets or not span.members):
            return head + ("" if head[-1:] in ("", " ") else " ") + short + tail
        first, newline, rest = self._fresh(member.key, new, self._column(member.start)).partition("\n")
        heading = head.partition("\n")[0] if span.members and not span.in_brackets else tail
        comment = f"  #{heading.partition('#')[2]}" if "#" in heading else ""
        return first + comment + newline + rest

    def _brackets(self, span: Extent, steps: Sequence[Step]) -> tuple[int, int, str]:
        members, body = span.members, ""
        gaps = {b.key: self._text[a.value.end : b.start] for a, b in pairwise(members)}
        for member, key, old, new in steps:
            if body:
                body += gaps.get(member.key, ", ") if member else ", "
            if member:
                body += self.member(member, member.value.end, old, new, in_brackets=True)
            else:
                body += ("" if isinstance(key, int) else f"{writing.key(key)}: ") + writing.flow(new)
        return members[0].start, members[-1].value.end, body

    def _block(self, span: Extent, steps: Sequence[Step]) -> tuple[int, int, str]:
        first = span.members[0]
        indent = self._column(first.start)
        line_start = first.start - indent
        # In `- id: x`, the first entry shares its line with the dash.
        shares_line = bool(self._text[line_start : first.start].strip())
        start = line_start if shares_line or span.kind == "group" else self._above_comments(line_start)
        leads = self._leads(span, start, {member.key for member, *_ in steps if member})
        spaced = len(leads) > 1 and all(lead.startswith("\n") for lead in list(leads.values())[1:])
        bracketed = span.kind == "list" and span.members[-1].value.in_brackets
        parts: list[str] = []
        for member, key, old, new in steps:
            if member:
                lead = leads[member.key]
                body = self.member(member, self._line_end(member.value.end), old, new, in_brackets=False)
            else:
                lead = ""
                body = f"- {writing.flow(new)}" if bracketed else self._fresh(key, new, indent)
            if not parts or spaced:
                lead = ("\n" if parts else "") + lead.lstrip("\n")
            parts.append(lead + " " * indent + body)
        whole, stop = "\n".join(parts), self._line_end(span.end)
        return (first.start, stop, whole.lstrip(" ")) if shares_line else (start, stop, whole)

    def _leads(self, span: Extent, start: int, kept: set[str | int]) -> dict[str | int, str]:
        """The comments and empty lines above each member. A heading outlives the first item under it."""
        leads, orphan = {}, ""
        for member in span.members:
            lead = self._text[start : member.start - self._column(member.start)]
            leads[member.key] = orphan if "#" in orphan and "#" not in lead else lead
            orphan = leads[member.key] if member.key not in kept and span.kind == "list" else ""
            start = self._line_end(member.value.end) + 1
        return leads

    def _fresh(self, key: str | int, value: Any, indent: int) -> str:
        return (
            writing.item(value, indent) if isinstance(key, int) else writing.entry(key, value, indent)
        ).strip()

    def _above_comments(self, line_start: int) -> int:
        while line_start > 0:
            above = self._text.rfind("\n", 0, line_start - 1) + 1
            if not self._text[above:line_start].lstrip().startswith("#"):
                break
            line_start = above
        return line_start

    def _column(self, place: int) -> int:
        return place - self._text.rfind("\n", 0, place) - 1

    def _line_end(self, place: int) -> int:
        end = self._text.find("\n", place)
        return end if end >= 0 else len(self._text)


def _same(old: Any, new: Any) -> bool:
    """Unlike `==`, this minds the order of names, which decides the order of draws."""
    return old == new and repr(old) == repr(new)


def _fits(span: Extent, old: Any, new: Any) -> bool:
    if not span.members:
        return False
    if span.kind == "group":
        return isinstance(old, dict) and isinstance(new, dict)
    return isinstance(old, list) and isinstance(new, list) and len(old) == len(span.members)


def _group_steps(span: Extent, old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Step]:
    written = {str(member.key): member for member in span.members}
    order = [key for key in written if key != _MERGE and (key in new or key not in old)]
    if [key for key in old if key in new] != [key for key in new if key in old]:
        order = [key for key in order if key not in new] + [key for key in new if key in written]
    previous, top = None, int("version" in order[:1] and "version" not in new)
    for key in new:
        if key not in written and (_MERGE in written or not _same(old.get(key, _ABSENT), new[key])):
            order.insert(order.index(previous) + 1 if previous is not None else top, key)
        previous = key if key in order else previous
    return [(written.get(key), key, old.get(key, _ABSENT), new.get(key, _ABSENT)) for key in order]


def _list_steps(span: Extent, old: Sequence[Any], new: Sequence[Any]) -> list[Step]:
    unclaimed: dict[str, list[int]] = {}
    for place, value in enumerate(old):
        unclaimed.setdefault(_identity(value), []).append(place)
    sources = [places.pop(0) if (places := unclaimed.get(_identity(value))) else None for value in new]
    free = {place for places in unclaimed.values() for place in places}
    steps: list[Step] = []
    following = 0
    for source, value in zip(sources, new, strict=True):
        if source is None and following in free and _alike(old[following], value):
            source = following  # edited where it stands, perhaps with a new id
            free.remove(source)
        if source is None:
            steps.append((None, 0, _ABSENT, value))
        else:
            steps.append((span.members[source], source, old[source], value))
            following = source + 1
    return steps


def _identity(value: Any) -> str:
    return repr(value.get("id", value) if isinstance(value, dict) else value)


def _alike(old: Any, new: Any) -> bool:
    if not (isinstance(old, dict) and isinstance(new, dict) and "id" in old):
        return True
    return {**old, "id": None} == {**new, "id": None}
