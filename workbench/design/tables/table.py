"""What every reader shares: finding the header, matching its names, and keeping rows of tidy text."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import islice
from typing import Any

from workbench.design.text.text_files import LONGEST_CELL, MOST_COLUMNS, MOST_ROWS, MOST_TITLE_ROWS, plain
from workbench.engine.editing.sheets import Column, Match, Problem, Record, Sheet
from workbench.engine.editing.spellings import as_number, as_range, as_time, folded, items
from workbench.engine.errors import InputError, quoted

ENCODING = ("file", "encoding")
WORKSHEET, READ = "worksheet", "read"
"""Choices about the file itself are remembered as matches of values, in columns that no table has."""

_CLOSING_NOTE = re.compile(r"[(\[][^()\[\]]*[)\]]$")
_LIKENESS_OF_A_TYPO = 0.8
_LONGEST_HEADER = 40

TABLE_VERSION = 1
_UNTICKED = ("false", "no", "☐", "falsch", "faux", "falso")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")

_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)


class Headers:
    def __init__(self, sheet: Sheet[Any], matches: Iterable[Match] = ()) -> None:
        self.sheet, self.columns = sheet, sheet.columns
        self._by_name = {folded(alias): column for column in sheet.columns for alias in column.aliases}
        self._by_name |= {folded(column.name): column for column in sheet.columns}
        self._matched = {each.subject[1:]: each.ours for each in matches if each.table == sheet.name}

    def column(self, name: str) -> Column | None:
        """Neither a plural nor a note in brackets, as in "Bonus (s)", makes a difference."""
        if (ours := self.match("", name)) is not None:
            return self._by_name.get(folded(ours))
        bare = _CLOSING_NOTE.sub("", key := folded(name))
        names = key, bare, bare.removesuffix("s"), f"{bare}s"
        return next(filter(None, map(self._by_name.get, names)), None)

    def is_left_out(self, name: str) -> bool:
        return self.match("", name) == ""

    def value(self, column: Column, cell: str) -> str:
        parts = cell.split(", ") if column.kind == "list" else [cell]
        return ", ".join(filter(None, (self.match(column.name, part, part) for part in parts)))

    def match(self, column: str, theirs: str, otherwise: str | None = None) -> str | None:
        return (
            self._matched.get((column, folded(theirs) or theirs), otherwise) if self._matched else otherwise
        )

    def found(self, names: Iterable[str]) -> set[str]:
        return {column.name for column in map(self.column, names) if column}

    def missing(self, names: Iterable[str]) -> list[str]:
        found = self.found(names)
        return [column.name for column in self.columns if column.required and column.name not in found]

    def complete(self, names: Sequence[str]) -> bool:
        return bool(self.found(names)) and not self.missing(names)

    def fit(self, names: Sequence[str]) -> tuple[bool, bool, int, int]:
        """Greater for a likelier header. With no names of ours to go by, that is many short names."""
        complete, words = self.complete(names), [name for name in names if name]
        is_terse = all(len(word) <= _LONGEST_HEADER for word in words)
        width = len(words) if is_terse and not complete else 0
        return complete, width > 1, len(self.found(names)), width

    def places(self, names: Sequence[str], line: int) -> tuple[dict[str, int], list[Problem]]:
        """Where each column stands among `names`. A match wins over its name, and that over an alias."""
        rivals: dict[str, list[int]] = {}
        for place, name in enumerate(names):
            if column := self.column(name):
                rivals.setdefault(column.name, []).append(place)
        places, problems = {}, []
        for column_name, candidates in rivals.items():
            chosen = [place for place in candidates if self.match("", names[place])]
            named = [place for place in candidates if folded(names[place]) == folded(column_name)]
            best = chosen or named or candidates
            places[column_name] = best[0]
            if len(best) > 1:
                both = " and ".join(quoted(names[place]) for place in best[:2])
                message = f"{both} both give the {column_name}. Remove or rename one."
                problems.append(Problem("error", "repeated_column", message, line, column_name))
        return places, problems

    def unused(self, name: str, line: int, present: Collection[str]) -> Problem:
        """Leaving out a misspelt column would lose its values, so that is an error."""
        absent = {key: column for key, column in self._by_name.items() if column.name not in present}
        if close := get_close_matches(folded(name), absent, n=1, cutoff=_LIKENESS_OF_A_TYPO):
            meant = absent[close[0]].name
            message = f'Unknown column {quoted(name)}. Did you mean "{meant}"? Rename, match or remove it.'
            return Problem("error", "misspelt_column", message, line)
        return Problem("warning", "extra_column", f"The column {quoted(name)} is not used.", line)


def check_limit(count: int, most: int, what: str, remedy: str = "") -> None:
    if count > most:
        raise InputError(f"It has more than {most:,} {what}, which is the limit. {remedy}".strip())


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
Row = tuple[int, list[Cell]]
"""A line number and its cells. Readers leave out the empty rows."""
Header = tuple[int, list[str]]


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
    present: set[str] = field(default_factory=set)
    """Those of our columns that the file has."""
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
        is_needed = any(column.required and column.name in filled for column in self.sheet.columns)
        if filled and not is_needed and all(cell in _UNTICKED for cell in filled.values()):
            return  # Checkboxes run on below the last row.
        given, cells = dict(given), dict[str, str]()
        record = Record(line, cells)
        for column in self.sheet.columns:
            cell = given.get(column.name, "")
            try:
                if isinstance(cell, Unreadable):
                    raise InputError(cell.reason)
                if column.until and column.name in given and not given.get(column.until):
                    cell, given[column.until] = as_range(cell) or (cell, given.get(column.until, cell))
                cell = tidy(cell, column, points_may_group=self.points_may_group)
                cells[column.name] = self.headers.value(column, cell)
            except InputError as error:
                self.refuse("unreadable_cell", str(error), line, column.name)
                cells[column.name] = ""
        self.records.append(record)
        self.present |= given.keys()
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
            return problem.citing(lambda line: f"{self.unit} {line}")
        name, row = self.row_of(problem.line)
        problem = problem.citing(lambda line: 'row {1} of "{0}"'.format(*self.row_of(line)))
        return replace(problem, line=row, message=f"In {quoted(name)}: {problem.message}")

    def describe(self, problem: Problem) -> str:
        """A problem after its place, as in `line 4, column text (early_oven): ...`."""
        problem = self.placed(problem)
        place = [f"{self.unit} {problem.line}"] if problem.line is not None else []
        place += [f"column {problem.column}"] if problem.column else []
        where = ", ".join(place) + (f" ({problem.id})" if problem.id else "")
        return f"{where.strip()}: {problem.message}" if where else problem.message


def likeliest_header(rows: Iterable[Row], headers: Headers) -> Header:
    """The first of the rows that fit best, so that a title such as "Power" is not taken for the header."""
    candidates: list[Header] = [(0, [])]
    for line, cells in islice(rows, MOST_TITLE_ROWS + 1):
        candidates += [(line, [it if isinstance(it, str) else "" for it in cells[: MOST_COLUMNS + 1]])]
    return max(candidates, key=lambda header: headers.fit(header[1]))


def fill(table: Table, rows: Iterable[Row], header: Header) -> None:
    headers, (header_line, names) = table.headers, header
    width = max((place for place, name in enumerate(names, 1) if name), default=1)
    check_limit(width, MOST_COLUMNS, "columns")
    table.theirs |= {name: [] for name in names if name and name not in table.theirs}
    missing = ", ".join(headers.missing(names))
    if not headers.complete(names):
        has = ", ".join(map(quoted, islice(filter(None, names), 20)))
        _, number = table.row_of(header_line)
        table.lacking = (
            f"The header on {table.unit} {number} lacks a column for: {missing}. It has {has}."
            if headers.found(names)
            else f"No row names the columns. Add a header row with at least: {missing}."
        )
    places, problems = headers.places(names, header_line)
    table.problems += problems
    earlier = len(table.records)
    for count, (line, cells) in enumerate((row for row in rows if names and row[0] > header_line), 1):
        check_limit(earlier + count, MOST_ROWS, "rows")
        given = {name: cells[place] if place < len(cells) else "" for name, place in places.items()}
        if places and all(given[name] == names[place] for name, place in places.items()):
            continue  # the header again, where two tables were pasted together
        if len(cells) > len(names) and any(cells[width:]):
            message = "This row has more cells than the header. Put quotes around text with the separator."
            table.refuse("extra_cells", message, line)
        if _is_total(cells):
            table.problems.append(Problem("warning", "total_row", "This row of totals is not used.", line))
        elif table.lacking or any(given.values()):
            table.add(line, given, zip(names, cells, strict=False))
    for place, name in enumerate(names):
        if name and place not in places.values() and not headers.found([name]) & {p.column for p in problems}:
            table.leave_unused(name, header_line, places)


def _is_total(cells: Sequence[Cell]) -> bool:
    label, *figures = [cell for cell in cells if cell] or [""]
    has_words = any(re.search("[A-Za-z]", str(each)) for each in figures)
    return bool(_TOTAL.fullmatch(str(label))) and not has_words
