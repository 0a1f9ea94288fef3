"""What every reader gives: rows of tidy text, and what was wrong with the file itself."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from workbench.design.tables.headers import Headers
from workbench.design.text.limits import LONGEST_CELL, MOST_ROWS
from workbench.design.text.text_files import plain
from workbench.engine.editing.sheets import Column, Problem, Record, Sheet
from workbench.engine.editing.spellings import as_number, as_span, as_time, items
from workbench.engine.errors import InputError

TABLE_VERSION = 1
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise InputError(f"It has more than {MOST_ROWS:,} rows, which is the limit.")


def tidy(text: str, column: Column, *, points_may_group: bool = False) -> str:
    if len(text) > LONGEST_CELL:
        raise InputError(f"This cell has {len(text):,} characters, and the limit is {LONGEST_CELL:,}.")
    text = plain(text).strip().strip("\0")
    if control := _CONTROL.search(text):
        raise InputError(f"This cell holds the invisible character U+{ord(control[0]):04X}. Type it again.")
    if column.kind == "number":
        return as_number(text, points_may_group)
    if column.kind == "time":
        return as_time(text)
    return ", ".join(items(text)) if column.kind == "list" else text


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A cell that has no text to give, and why."""

    reason: str


Cell = str | Unreadable


@dataclass(slots=True)
class Table:
    headers: Headers
    unit: str = "line"
    """What a record's `line` counts: "line" in a text file, "row" in a spreadsheet."""
    points_may_group: bool = False
    records: list[Record] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    theirs: dict[str, list[tuple[Record, str]]] = field(default_factory=dict)
    """Each of the file's own columns, with its cells that are not empty."""
    lacking: str = ""
    """What to say if a required column is missing."""
    guessed_encoding: str = ""

    @property
    def sheet(self) -> Sheet[Any]:
        return self.headers.sheet

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    def add(self, line: int, given: Mapping[str, Cell], theirs: Iterable[tuple[str, Cell]] = ()) -> None:
        """`given` has the row's cells by our names, and `theirs` by the file's."""
        given, cells = dict(given), dict[str, str]()
        record = Record(line, cells)
        for column in self.sheet.columns:
            cell = given.get(column.name, "")
            try:
                if isinstance(cell, Unreadable):
                    raise InputError(cell.reason)
                if column.until and not given.get(column.until):
                    cell, given[column.until] = as_span(cell) or (cell, given.get(column.until, cell))
                cell = tidy(cell, column, points_may_group=self.points_may_group)
                cells[column.name] = self.headers.value(column, cell)
            except InputError as error:
                self.refuse("unreadable_cell", str(error), line, column.name)
                cells[column.name] = ""
        self.records.append(record)
        for name, cell in theirs:
            if name and cell and isinstance(cell, str):
                self.theirs.setdefault(name, []).append((record, cell))

    def leave_unused(self, name: str, line: int, present: Collection[str]) -> None:
        if not self.headers.is_left_out(name):
            said = self.sheet.about_unused(name, self.theirs.get(name, ()))
            self.problems += said or [self.headers.unused(name, line, present)]

    def refuse(self, rule: str, message: str, line: int, column: str | None = None) -> None:
        self.problems.append(Problem("error", rule, message, line, column))

    def describe(self, problem: Problem) -> str:
        """A problem after its place, as in `line 4, column text (early_oven): ...`."""
        place = [f"{self.unit} {problem.line}"] if problem.line is not None else []
        place += [f"column {problem.column}"] if problem.column else []
        where = ", ".join(place) + (f" ({problem.id})" if problem.id else "")
        return f"{where.strip()}: {problem.message}" if where else problem.message
