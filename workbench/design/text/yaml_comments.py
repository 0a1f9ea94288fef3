"""Which value each comment of a YAML text is about, so that comments can follow their values.

ruamel.yaml's round trip keeps a comment with the value before it, so a heading would go with the row above.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from yaml import events

from workbench.design.text.yaml_reading import events_in, read_yaml
from workbench.engine.editing.edits import Place

Subject = tuple[Any, ...]
"""A place, in which rows are named by their ids and not by their positions."""

_TOP, _END = ("top", None), ("end", None)
_COMMENT = re.compile(r"(?:^|[ \t]+)#.*")


@dataclass(frozen=True, slots=True)
class _Note:
    above: tuple[str, ...] = ()
    """Whole lines, empty ones included."""
    beside: str = ""


class _Commented:
    """A text taken apart into its lines of YAML and the note on each."""

    def __init__(self, text: str) -> None:
        document = read_yaml(text, "The file")
        self.code: dict[int, str] = {}
        self.notes: dict[int, _Note] = {}
        above: list[str] = []
        lines = text.removesuffix("\n").split("\n")
        for number, (code, comment) in enumerate(_split(text, lines), 1):
            if code is None:
                above.append(comment)
            else:
                self.code[number], self.notes[number], above = code, _Note(tuple(above), comment), []
        end = len(lines) + 1
        self.notes[end] = _Note(tuple(above))
        places = {subject: document.lines.get(place) for subject, place in _subjects(document.data)}
        self.line_of = {_TOP: min(self.notes), **{key: n for key, n in places.items() if n in self.code}}
        self.line_of[_END] = end

    def by_subject(self) -> dict[Subject, _Note]:
        """A line that starts no value, as in a long list in brackets, gives its comments to the one above."""
        starts = {line: subject for subject, line in reversed(self.line_of.items())}
        notes, subject = {}, _TOP
        for line, note in self.notes.items():
            if line in starts:
                subject = starts[line]
                notes[subject] = note
            elif said := [text for text in (*note.above, note.beside) if text.strip()]:
                notes[subject] = _Note((*notes[subject].above, *said), notes[subject].beside)
        return notes

    def moved_here(self, other: "_Commented") -> dict[int, _Note]:
        """The notes of `other`, by line here. A heading outlives its row; a remark beside it does not."""
        old, new = list(other.line_of), list(self.line_of)
        homes: dict[Subject, tuple[int, bool]] = {}
        gone = [subject for subject in old if subject not in self.line_of]
        for _, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes() if gone else ():
            renamed = [subject for subject in new[first:last] if subject not in other.line_of]
            lost = [subject for subject in old[start:end] if subject not in self.line_of]
            homes |= {subject: (self.line_of[new[min(first, len(new) - 1)]], False) for subject in lost}
            if len(renamed) == len(lost):
                homes |= {was: (self.line_of[now], True) for was, now in zip(lost, renamed, strict=True)}
        notes: dict[int, _Note] = {}
        for subject, note in other.by_subject().items():
            line, lives = homes.get(subject) or (self.line_of[subject], True)
            if not lives:
                note = _Note(note.above if any(map(str.strip, note.above)) else ())
            notes[line] = _joined(notes.get(line, _Note()), note)
        return notes

    def written(self, notes: Mapping[int, _Note]) -> str:
        lines: list[str] = []
        for number in self.notes:
            note = notes.get(number, _Note())
            lines += note.above
            if number in self.code:
                lines.append(self.code[number] + note.beside)
        return "\n".join(lines) + "\n"


def with_comments_of(source: str, text: str) -> str:
    """`text` with the comments and empty lines of `source` in place of its own."""
    target = _Commented(text)
    return target.written(target.moved_here(_Commented(source)))


def without_comments(text: str) -> str:
    return _Commented(text).written({})


def merged_comments(base: str, mine: str, theirs: str) -> str:
    """`theirs`, with the comments added and removed that `mine` did. If both rewrote one, both stay."""
    target = _Commented(theirs)
    old, my = (target.moved_here(_Commented(text)) for text in (base, mine))
    notes = dict(target.notes)
    for line in old.keys() | my.keys():
        was, new, their = old.get(line, _Note()), my.get(line, _Note()), notes[line]
        if new == was:
            continue
        kept = _Note(
            tuple(text for text in their.above if text in new.above or text not in was.above),
            "" if their.beside == was.beside != new.beside else their.beside,
        )
        added = _Note(
            tuple(text for text in new.above if text not in (*was.above, *their.above)),
            "" if new.beside in (was.beside, their.beside) else new.beside,
        )
        notes[line] = new if their == was else _joined(kept, added)
    return target.written(notes)


def _joined(first: _Note, second: _Note) -> _Note:
    displaced = (second.beside.strip(),) if first.beside and second.beside else ()
    return _Note((*first.above, *second.above, *displaced), first.beside or second.beside)


def _split(text: str, lines: Sequence[str]) -> Iterator[tuple[str | None, str]]:
    """Each line's YAML, if it has any, and the rest of it."""
    scalars = [one for one in events_in(text) if isinstance(one, events.ScalarEvent)]
    value_ends: dict[int, int] = {}
    for scalar in scalars:
        first, last, column = scalar.start_mark.line, scalar.end_mark.line, scalar.end_mark.column
        if scalar.style in ("|", ">"):
            last = max(n for n in range(first, min(last + bool(column), len(lines))) if lines[n].strip())
            value_ends |= {number: len(lines[number]) for number in range(first + 1, last + 1)}
        elif scalar.value or scalar.style:
            value_ends |= {number: len(lines[number]) for number in range(first, last)} | {last: column}
    for number, line in enumerate(lines):
        comment = _COMMENT.search(line, value_ends.get(number, 0))
        code = line[: comment.start()] if comment else line
        yield (code, line[len(code) :]) if code.strip() or number in value_ends else (None, line)


def _subjects(data: Any, subject: Subject = (), place: Place = ()) -> Iterator[tuple[Subject, Place]]:
    seen: Counter[str] = Counter()
    members = enumerate(data) if isinstance(data, list) else data.items() if isinstance(data, dict) else ()
    for key, value in members:
        name: Any = key
        if isinstance(data, list):
            seen[identity(value)] += 1
            name = (identity(value), seen[identity(value)])
        yield (*subject, name), (*place, key)
        yield from _subjects(value, (*subject, name), (*place, key))


def identity(row: Any) -> str:
    """What tells a row from the others of its list."""
    return repr(row.get("id", row.get("name", row)) if isinstance(row, dict) else row)
