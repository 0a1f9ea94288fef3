"""Finding the table in a grid of cells: below any titles, and among any other columns."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from workbench.design.tables.headers import Headers
from workbench.design.tables.table import Cell, Table, check_rows
from workbench.design.text.limits import MOST_COLUMNS, MOST_TITLE_ROWS
from workbench.engine.editing.sheets import Problem
from workbench.engine.errors import InputError, quoted

Row = tuple[int, list[Cell]]
"""A line number and its cells. Readers leave out the empty rows."""
Header = tuple[int, list[str]]
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)


def likeliest_header(rows: Iterable[Row], headers: Headers) -> Header:
    """The first of the rows that fit best, so that a title such as "Power" is not taken for the header."""
    candidates: list[Header] = [(0, [])]
    for line, cells in islice(rows, MOST_TITLE_ROWS + 1):
        candidates += [(line, [it if isinstance(it, str) else "" for it in cells[: MOST_COLUMNS + 1]])]
    return max(candidates, key=lambda header: headers.fit(header[1]))


def fill(table: Table, rows: Iterable[Row], header: Header) -> None:
    headers, (header_line, names) = table.headers, header
    if any(names[MOST_COLUMNS:]):
        raise InputError(f"It has more than {MOST_COLUMNS} columns, which is the limit.")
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
        check_rows(earlier + count)
        given = {name: cells[place] if place < len(cells) else "" for name, place in places.items()}
        if places and all(given[name] == names[place] for name, place in places.items()):
            continue  # the header again, where two tables were pasted together
        if _spills(cells, names):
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
    return bool(_TOTAL.fullmatch(str(label))) and not any(
        re.search("[A-Za-z]", str(each)) for each in figures
    )


def _spills(cells: Sequence[Cell], names: Sequence[str]) -> bool:
    last_named = max((place for place, name in enumerate(names) if name), default=0)
    return len(cells) > len(names) and any(cells[last_named + 1 :])
