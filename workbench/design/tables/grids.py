"""Problem the table in a grid of cells: below any titles, and among any other columns."""

from collections.abc import Iterable, Sequence
from itertools import islice

from workbench.design.tables.headers import Headers
from workbench.design.tables.table import Cell, Table, check_rows
from workbench.design.text.limits import MOST_COLUMNS, MOST_TITLE_ROWS
from workbench.engine.errors import InputError, quoted

Row = tuple[int, Sequence[Cell]]
"""A line number and its cells. Readers leave out the empty rows."""
Header = tuple[int, list[str]]


def likeliest_header(rows: Iterable[Row], headers: Headers) -> Header:
    """The first of the rows that fit best, so that a title such as "Power" is not taken for the header."""
    candidates: list[Header] = [(0, [])]
    for line, cells in islice(rows, MOST_TITLE_ROWS + 1):
        candidates.append(
            (line, [cell.strip() if isinstance(cell, str) else "" for cell in cells[: MOST_COLUMNS + 1]])
        )
    return max(candidates, key=lambda header: headers.fit(header[1]))


def no_header(header: Header, headers: Headers, unit: str) -> InputError:
    line, names = header
    missing = ", ".join(headers.missing(names))
    if not names:
        return InputError(f"No row names the columns. Add a header row with at least: {missing}.")
    given = ", ".join(quoted(name) for name in islice(filter(None, names), 20))
    return InputError(f"The header on {unit} {line} lacks a column for: {missing}. It has {given}.")


def fill(table: Table, rows: Iterable[Row], header: Header, headers: Headers) -> None:
    header_line, names = header
    if any(names[MOST_COLUMNS:]):
        raise InputError(f"It has more than {MOST_COLUMNS} columns, which is the limit.")
    places, problems = headers.places(names, header_line)
    table.problems += problems
    table.problems += [
        headers.unused(name, header_line, places)
        for place, name in enumerate(names)
        if name
        and place not in places.values()
        and not any(f.column in headers.found([name]) for f in problems)
    ]
    for count, (line, cells) in enumerate((row for row in rows if row[0] > header_line), 1):
        check_rows(count)
        given = {name: cells[place] for name, place in places.items() if place < len(cells)}
        if all(given.get(name) == names[place] for name, place in places.items()):
            continue  # the header again, where two tables were pasted together
        if _spills(cells, names):
            message = (
                "This row has more cells than the header. Put quotes around text that holds the separator."
            )
            table.refuse("extra_cells", message, line)
        if any(cell != "" for cell in given.values()):
            table.add(line, given)


def _spills(cells: Sequence[Cell], names: Sequence[str]) -> bool:
    if len(cells) <= len(names):
        return False
    last_named = max(place for place, name in enumerate(names) if name)
    return any(cells[last_named + 1 :])
