"""YAML as plain data in which every scalar is still text, with the line that each value stood on."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from yaml import CBaseLoader, YAMLError, events, parse
from yaml.reader import ReaderError

from workbench.design.text.text_files import check_merged, plain, unfenced
from workbench.engine.editing.edits import Place
from workbench.engine.errors import InputError, quoted

DEEPEST_NESTING = 20
MOST_VALUES = 150_000
"""In one YAML or JSON file, counting what aliases repeat."""
MOST_ALIASES = 200
MOST_CHARACTERS = 10_000_000
"""In the values of one YAML or JSON file, counting what aliases repeat."""

_NULLS = ("", "~", "null")
NULL_OR_NAME = ("Null", "NULL")
"""Read as text. They mean nothing only where text has no place."""
_LINE_END = re.compile("[\n\x85\u2028\u2029]")
HASH_IN_TEXT = re.compile(r" #([^\s#]| \d)")
_JSON_START = re.compile(r"\s*([\[{]|//)")
# YAML reads all of JSON but for its halved emoji, and the comments that editors allow in it.
_JSON_ODDITY = re.compile(
    r"\\\\|(?P<high>\\u[dD][89abAB][0-9a-fA-F]{2})\\u[dD][c-fC-F][0-9a-fA-F]{2}|(?P<comment>^[ \t]*//.*)",
    re.MULTILINE,
)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_ADVICE = {
    "tab character": " Indent with spaces, not tabs.",
    "invalid Unicode": " A \\u escape may be only half of a character.",
    "nesting depth": f" Values nest deeper than the limit of {DEEPEST_NESTING}.",
    "mapping values are not": " Check the indentation, and put quotes around text that holds a colon.",
    "cannot start any token": " Indent with spaces, and put quotes around text that starts with a sign.",
}


@dataclass
class Document:
    name: str
    data: Any = None
    lines: dict[Place, int] = field(default_factory=dict)
    cut_short: dict[int, str] = field(default_factory=dict)
    """By line, what to say of a comment that looks like the rest of a text."""

    def line_of(self, place: Place) -> int:
        """The line of `place`, or of the nearest thing that holds it."""
        while place and place not in self.lines:
            place = place[:-1]
        return self.lines.get(place, 1)

    def placed(self, place: Place, message: str) -> str:
        return f"{self.name}, line {self.line_of(place)}: {message}"


def read_yaml(text: str, name: str) -> Document:
    """Typing is left to the settings, so that `007`, `no` and `10:30` mean what the designer wrote."""
    check_merged(text := unfenced(plain(text)), name)
    if _JSON_START.match(text):
        text = _JSON_ODDITY.sub(_as_yaml, text)
    try:
        return _Builder(name, text).build()
    except YAMLError as error:
        raise InputError(_explain(error, text, name)) from None


def events_in(text: str) -> Iterator[Any]:
    """By PyYAML, whose C parser takes `{start: 10:30}`. That of ruamel.yaml does not."""
    return parse(text, CBaseLoader)


def _as_yaml(oddity: re.Match[str]) -> str:
    if oddity["high"]:
        return json.loads(f'"{oddity[0]}"')
    return "" if oddity["comment"] else oddity[0]


def _explain(error: YAMLError, text: str, name: str) -> str:
    if isinstance(error, ReaderError):
        found = _UNPRINTABLE.search(text)
        line = text.count("\n", 0, found.start() if found else 0) + 1
        return f"{name}, line {line}: this line holds an invisible control character. Type it again."
    mark, opened = getattr(error, "problem_mark", None), getattr(error, "context_mark", None)
    problem = getattr(error, "problem", None) or str(error).splitlines()[0]
    if mark is None:
        return f"{name}: this is not valid YAML: {problem}."
    if problem.startswith(("did not find expected key", "did not find expected '-'")):
        problem = "it does not fit the lines above. Check its indentation, its dash and its quotes"
    advice = next((advice for sign, advice in _ADVICE.items() if sign in problem), "")
    if opened and opened.line != mark.line and "block" not in error.context:
        advice += f" The trouble may start on line {opened.line + 1}."
    kind = "JSON" if name.lower().endswith(".json") else "YAML"
    where = f"{name}, line {mark.line + 1}, column {mark.column + 1}"
    return f"{where}: this is not valid {kind}: {problem}.{advice}"


class _Builder:
    """Works from parser events, so that a file past a limit is refused before it is built."""

    def __init__(self, name: str, text: str) -> None:
        self._document = Document(name)
        self._events = events_in(text)
        self._lines = [*_LINE_END.split(text), ""]
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._values = self._characters = self._aliases = 0

    def build(self) -> Document:
        for event in self._events:
            if isinstance(event, events.NodeEvent):
                value = self._value(event, ())
                if self._document.data is None:
                    self._document.data = value
                elif value is not None:
                    raise self._refusal(event, "a second document starts here, and a file holds one")
        return self._document

    def _value(self, event: Any, place: Place) -> Any:
        if len(place) > DEEPEST_NESTING:
            raise self._refusal(event, f"values nest deeper than the limit of {DEEPEST_NESTING}")
        self._document.lines.setdefault(place, event.start_mark.line + 1)
        if isinstance(event, events.AliasEvent):
            return self._repeat(event)
        values, characters = self._values, self._characters
        self._count(event, 1, 0)
        value: Any
        if isinstance(event, events.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else self._text(event)
            self._note_hash(event)
        elif isinstance(event, events.SequenceStartEvent):
            value = [self._value(item, (*place, index)) for index, item in enumerate(self._members())]
        else:
            value = self._mapping(place, event.flow_style)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._values - values, self._characters - characters)
        return value

    def _text(self, event: Any) -> str:
        self._count(event, 0, len(event.value))
        return event.value

    def _after(self, event: Any, length: int) -> str:
        end = event.end_mark
        return self._lines[end.line][end.column : end.column + length]

    def _note_hash(self, event: Any) -> None:
        is_words = not event.style and HASH_IN_TEXT.match(self._after(event, 4))
        if is_words and (not event.value or any(map(str.isalpha, event.value))):
            self._document.cut_short[event.end_mark.line + 1] = (
                f"The # begins a comment, so the text is only {quoted(event.value)}. "
                "Put quotes around the whole text, or two spaces before a comment."
            )

    def _members(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), events.CollectionEndEvent):
            yield event

    def _mapping(self, place: Place, in_braces: bool) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key in self._members():
            if not isinstance(key, events.ScalarEvent):
                raise self._refusal(key, "a name must be plain text")
            if self._text(key) in mapping:
                raise self._refusal(key, f"{quoted(key.value)} is given twice")
            self._document.lines[(*place, key.value)] = key.start_mark.line + 1
            mapping[key.value] = self._value(next(self._events), (*place, key.value))
            if in_braces and mapping[key.value] is None and not self._after(key, 80).lstrip().startswith(":"):
                reason = f"{quoted(key.value)} stands alone. Put quotes around text that holds a comma"
                raise self._refusal(key, reason)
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
        value, values, characters = self._anchors[event.anchor]
        self._count(event, values, characters)
        return value

    def _count(self, event: Any, values: int, characters: int) -> None:
        self._values += values
        self._characters += characters
        if self._characters > MOST_CHARACTERS:
            raise self._refusal(
                event, f"aliases repeat more than the limit of {MOST_CHARACTERS:,} characters"
            )
        if self._values > MOST_VALUES:
            raise self._refusal(event, f"the file holds more than the limit of {MOST_VALUES:,} values")

    def _refusal(self, event: Any, reason: str) -> InputError:
        return InputError(f"{self._document.name}, line {event.start_mark.line + 1}: {reason}.")
