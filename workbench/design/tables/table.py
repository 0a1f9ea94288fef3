"""What every reader gives: rows of tidy text, and what was wrong with the file itself."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from workbench.design.tables.headers import Headers
from workbench.design.text.limits import LONGEST_CELL, MOST_ROWS
from workbench.design.text.text_files import plain
from workbench.engine.editing.sheets import Column, Problem, Record, Sheet
from workbench.engine.editing.spellings import as_number, as_range, as_time, items
from workbench.engine.errors import InputError, quoted

TABLE_VERSION = 1
_UNTICKED = ("false", "no", "☐", "falsch", "faux", "falso")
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
    question: str = ""
    """What to ask if no row can be read until an encoding or a worksheet is chosen."""
    guessed_encoding: str = ""
    spellings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For a file that is not Unicode, its words in each encoding."""
    worksheets: dict[str, int | None] = field(default_factory=dict)
    """Each filled one, and if it was read, what was added to its rows' numbers to keep them apart."""

    @property
    def sheet(self) -> Sheet[Any]:
        return self.headers.sheet

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    def add(self, line: int, given: Mapping[str, Cell], theirs: Iterable[tuple[str, Cell]] = ()) -> None:
        """`given` has the row's cells by our names, and `theirs` by the file's."""
        filled = {name: str(cell).lower() for name, cell in given.items() if cell}
        is_unticked = filled and all(cell in _UNTICKED for cell in filled.values())
        if is_unticked and not any(
            column.required and column.name in filled for column in self.sheet.columns
        ):
            return  # Checkboxes run on below the last row.
        given, cells = dict(given), dict[str, str]()
        record = Record(line, cells)
        for column in self.sheet.columns:
            cell = given.get(column.name, "")
            try:
                if isinstance(cell, Unreadable):
                    raise InputError(cell.reason)
                if column.until and not given.get(column.until):
                    cell, given[column.until] = as_range(cell) or (cell, given.get(column.until, cell))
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

    def row_of(self, line: int) -> tuple[str, int]:
        """The worksheet that a line is on, and its number there."""
        starts = ((start, name) for name, start in self.worksheets.items() if start is not None)
        start, name = max((each for each in starts if each[0] < line), default=(0, ""))
        return name, line - start

    def placed(self, problem: Problem) -> Problem:
        """With the row that the designer sees, where several worksheets were read."""
        if problem.line is None or not any(self.worksheets.values()):
            return problem
        name, row = self.row_of(problem.line)
        message = re.sub(
            r"(?<=on )line (\d+)",
            lambda it: 'row {1} of "{0}"'.format(*self.row_of(int(it[1]))),
            problem.message,
        )
        return replace(problem, line=row, message=f"In {quoted(name)}: {message}")

    def describe(self, problem: Problem) -> str:
        """A problem after its place, as in `line 4, column text (early_oven): ...`."""
        problem = self.placed(problem)
        place = [f"{self.unit} {problem.line}"] if problem.line is not None else []
        place += [f"column {problem.column}"] if problem.column else []
        where = ", ".join(place) + (f" ({problem.id})" if problem.id else "")
        return f"{where.strip()}: {problem.message}" if where else problem.message
