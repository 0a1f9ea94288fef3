"""Content that designers keep as a table, such as a deck, and the one reader of its rows."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import Field

from workbench.engine.editing.edits import EMPTY, Fault, InvalidSettings, edited, validated, value_at
from workbench.engine.editing.spellings import folded
from workbench.engine.errors import InputError, quoted
from workbench.engine.settings import Settings

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True, slots=True)
class Column:
    """Headers match whatever their letter case, spaces, hyphens and underscores."""

    name: str
    description: str
    required: bool = False
    aliases: tuple[str, ...] = ()
    kind: Literal["text", "number", "list", "time"] = "text"
    """The reader gives numbers as `12.5`, lists as `a, b` and times as `23:05`, however they were saved."""
    until: str = ""
    """For a time, the column that takes the end of a range such as `2:05-2:10`."""
    guide: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """For a column of rules in words: each part of such a rule, with phrases that can fill it."""


@dataclass(frozen=True, slots=True)
class Record:
    """One row as text, with a cell for every column. `line` is its line or row in the file."""

    line: int
    cells: Mapping[str, str]

    @property
    def filled(self) -> dict[str, str]:
        return {name: cell.strip() for name, cell in self.cells.items() if cell.strip()}


@dataclass(frozen=True, slots=True)
class Problem:
    """Something wrong with a row. The message gives the cause and the remedy."""

    severity: Literal["error", "warning"]
    rule: str
    message: str
    line: int | None = None
    column: str | None = None
    id: str | None = None

    def citing(self, row_on: Callable[[int], str]) -> "Problem":
        """With any other line that it speaks of named as its reader sees it."""
        return replace(
            self, message=re.sub(r"(?<=used on )line (\d+)", lambda it: row_on(int(it[1])), self.message)
        )


class Match(Settings):
    """What a designer's own name for a column means, or with `column`, their name for one of its values."""

    table: str
    column: str = ""
    theirs: str = Field(max_length=200)
    ours: str = Field("", max_length=200)
    """Empty leaves it out."""

    @property
    def subject(self) -> tuple[str, str, str]:
        return self.table, self.column, folded(self.theirs) or self.theirs


Rows = Sequence[tuple[Record, Any]]
"""Each record with its item, which is None if a cell is bad."""


class RuleNames(NamedTuple):
    """For a bad cell, a repeated id and a bad table. `--json` prints them, so each game keeps its own."""

    cell: str
    repeat: str
    table: str


class Sheet(Generic[S]):
    """A row for each `model` in the list at `path`. Reading what it wrote gives the same settings back.

    A game overrides the steps that it does differently.
    """

    name: str
    """As on the command line, and the key that holds the rows in a YAML or JSON file."""
    title: str
    description = ""
    columns: tuple[Column, ...]
    model: type[Settings]
    path = ""
    """Empty if its rows lie in several lists."""
    rules = RuleNames(cell="value", repeat="duplicate_id", table="table")
    separators = ","
    copies: tuple[str, ...] = ()
    """Columns that are filled from another when empty, and so would repeat its faults."""

    def choices(self, settings: S) -> Mapping[str, Sequence[str]]:
        """For the columns that take their values from a list, that list."""
        return {}

    def read_as(self, cells: Mapping[str, str]) -> str:
        """A row's rule in words, said back as it is understood. Empty if it has none, or a faulty one."""
        return ""

    def about_unused(self, header: str, cells: Sequence[tuple[Record, str]]) -> list[Problem]:
        """What to say of a column that the table lacks, if more than that it is not used."""
        return []

    def write(self, settings: S) -> list[dict[str, str]]:
        return [self.cells(dict(item)) for item in value_at(settings, self.path)]

    def cells(self, values: Mapping[str, object]) -> dict[str, str]:
        return {column.name: _text(values.get(column.name)) for column in self.columns}

    def read(self, settings: S, records: Sequence[Record]) -> tuple[S | None, list[Problem]]:
        """`settings` with this table replaced, or None if there are errors, and every problem at once."""
        parsed = [(record, *self.parse(settings, record)) for record in records]
        rows = [(record, item) for record, item, _ in parsed]
        problems = [problem for _, _, found in parsed for problem in found]
        problems = sorted((*problems, *self.across_rows(settings, rows)), key=lambda it: it.line or 0)
        if any(problem.severity == "error" for problem in problems):
            return None, problems
        changed, more = self.applied(settings, rows)
        return changed, problems + more

    def fields(self, settings: S, record: Record) -> dict[str, Any]:
        """A row in the shape of the model, or `InputError`."""
        lists = [column.name for column in self.columns if column.kind == "list"]
        return {name: self.items(cell) if name in lists else cell for name, cell in record.filled.items()}

    def items(self, cell: str) -> list[str]:
        return [part.strip() for part in re.split(self.separators, cell) if part.strip()]

    def parse(self, settings: S, record: Record) -> tuple[Any, list[Problem]]:
        try:
            return validated(self.model, self.fields(settings, record)), []
        except InvalidSettings as error:
            problems = []
            for fault in error.faults:
                column = self._column_of(fault.place)
                empty = column is not None and column not in record.filled
                if not (empty and column in self.copies and len(error.faults) > 1):
                    message = EMPTY if empty else fault.message
                    problems.append(row_error(record, column, self.rules.cell, message))
            return None, problems
        except InputError as error:
            return None, [row_error(record, None, self.rules.cell, str(error))]

    def scope(self, record: Record) -> str:
        """Ids must differ within one scope."""
        return ""

    def across_rows(self, settings: S, rows: Rows) -> Iterator[Problem]:
        firsts: dict[tuple[str, str], Record] = {}  # Rows of JSON may share a line.
        for record, _ in rows:
            name = record.filled.get("id")
            if name and (first := firsts.setdefault((self.scope(record), name), record)) is not record:
                message = f"The id {quoted(name)} is already used on line {first.line}."
                yield row_error(record, "id", self.rules.repeat, message)

    def lists(self, settings: S, rows: Rows) -> Mapping[str, Rows]:
        """By path, the rows that go into each list of the settings."""
        return {self.path: rows}

    def changes(self, settings: S, rows: Rows) -> Mapping[str, object]:
        return {path: [item for _, item in own] for path, own in self.lists(settings, rows).items()}

    def applied(self, settings: S, rows: Rows) -> tuple[S | None, list[Problem]]:
        try:
            return edited(settings, self.changes(settings, rows)), []
        except InvalidSettings as error:
            if not rows:
                return None, [Problem("error", self.rules.table, "The table needs at least one row.")]
            lists = self.lists(settings, rows)
            return None, [self._on_its_row(fault, lists) for fault in error.faults]

    def _on_its_row(self, fault: Fault, lists: Mapping[str, Rows]) -> Problem:
        """A fault that lies in no row of this table marks none, and says where it lies."""
        for depth, step in enumerate(fault.place):
            if isinstance(step, int) and (own := lists.get(".".join(fault.path[:depth]))):
                column = self._column_of(fault.place[depth:])
                return row_error(own[step][0], column, self.rules.table, fault.message)
        used = f"“{fault.label}” still uses {quoted(fault.lacking)}. Put it back, or change that first."
        return Problem("error", self.rules.table, used if fault.lacking else fault.in_words)

    def _column_of(self, place: Sequence[str | int]) -> str | None:
        return next((column.name for step in place for column in self.columns if column.name == step), None)


def paired(before: Sequence[Any], after: Sequence[Any], witness: str) -> Iterator[tuple[Any, Any]]:
    """Each old row with the new row that has its id, or else its name, or else its place and `witness`."""
    olds, news = dict(enumerate(before)), dict(enumerate(after))
    for field in ("id", "name"):
        places = {getattr(row, field): place for place, row in news.items()}
        for place, old in list(olds.items()):
            if (match := places.pop(getattr(old, field), None)) is not None:
                yield olds.pop(place), news.pop(match)
    for place, old in olds.items() if len(before) == len(after) else ():
        if place in news and getattr(news[place], witness) == getattr(old, witness):
            yield old, news[place]


def renamed_ids(before: Sequence[Any], after: Sequence[Any], witness: str) -> dict[str, str]:
    return {old.id: new.id for old, new in paired(before, after, witness) if old.id != new.id}


def row_error(record: Record, column: str | None, rule: str, message: str) -> Problem:
    return Problem("error", rule, message, record.line, column, record.filled.get("id"))


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{key}: {item}" for key, item in value.items())
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return ", ".join(map(_text, value)) if isinstance(value, tuple) else "" if value is None else str(value)
