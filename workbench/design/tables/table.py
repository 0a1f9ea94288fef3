"""What every reader gives: rows of tidy text, and what was wrong with the file itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from workbench.design.tables.cells import tidy
from workbench.design.text.limits import MOST_ROWS
from workbench.engine.editing.sheets import Problem, Record, Sheet
from workbench.engine.errors import InputError

TABLE_VERSION = 1


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise InputError(f"It has more than {MOST_ROWS:,} rows, which is the limit.")


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A cell that has no text to give, and why."""

    reason: str


Cell = str | Unreadable


@dataclass(slots=True)
class Table:
    sheet: Sheet[Any]
    unit: str = "line"
    """What a record's `line` counts: "line" in a text file, "row" in a spreadsheet."""
    points_may_group: bool = False
    records: list[Record] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    def add(self, line: int, given: Mapping[str, Cell]) -> None:
        cells = {}
        for column in self.sheet.columns:
            cell = given.get(column.name, "")
            try:
                if isinstance(cell, Unreadable):
                    raise InputError(cell.reason)
                cells[column.name] = tidy(cell, column, points_may_group=self.points_may_group)
            except InputError as error:
                self.refuse("unreadable_cell", str(error), line, column.name)
                cells[column.name] = ""
        self.records.append(Record(line, cells))

    def refuse(self, rule: str, message: str, line: int, column: str | None = None) -> None:
        self.problems.append(Problem("error", rule, message, line, column))

    def describe(self, problem: Problem) -> str:
        """A problem after its place, as in `line 4, column text (early_oven): ...`."""
        place = [f"{self.unit} {problem.line}"] if problem.line is not None else []
        place += [f"column {problem.column}"] if problem.column else []
        where = ", ".join(place) + (f" ({problem.id})" if problem.id else "")
        return f"{where.strip()}: {problem.message}" if where else problem.message
