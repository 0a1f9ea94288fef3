"""CSV and its relatives, with whichever separator the header uses."""

import csv
import re
from collections.abc import Iterator, Sequence

from workbench.design.tables.grids import Header, Row, fill, likeliest_header
from workbench.design.tables.guards import unguarded
from workbench.design.tables.headers import Headers
from workbench.design.tables.table import Table, check_rows
from workbench.design.text.limits import LARGEST_FILE_BYTES, MOST_LINES, MOST_ROWS
from workbench.engine.errors import InputError

_SEPARATORS = ",;\t|"
_SEPARATOR_HINT = re.compile(r'\s*"?sep=([^\n"])"?[,;\t ]*', re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"[\s|:-]+")
_MOST_BROKEN_LINES = 100
_BROKEN_QUOTES = 'The quotes do not pair up. Close the quoted cell, and write a quote inside it as "".'

csv.field_size_limit(LARGEST_FILE_BYTES)  # A cell's own limit has the better message.


def has_header(text: str, headers: Headers) -> bool:
    return headers.complete(_layout(_lines(text), headers)[1][1])


def read_delimited(text: str, headers: Headers) -> Table:
    lines = _lines(text)
    separator, header = _layout(lines, headers)
    # Spreadsheets save with semicolons where the comma is the decimal mark.
    table = Table(headers, points_may_group=separator == ";")
    broken: list[int] = []
    fill(table, _rows(lines, separator, broken), header)
    for line in broken:
        if line > header[0]:
            table.refuse("quotes", _BROKEN_QUOTES, line)
    return table


def pasted_cells(text: str) -> list[list[str]]:
    """A block of cells as a spreadsheet puts it on the clipboard."""
    lines, block, start = text.split("\n"), [], 0
    check_rows(len(lines))
    while start < len(lines):
        cells, length = _record(lines, start, "\t")
        block.append(cells or [""])
        start += length
    return block


def _lines(text: str) -> list[str]:
    """Without the empty rows at the end, of which a spreadsheet can leave a million."""
    end = text.find("\n", len(text.rstrip(f" \n{_SEPARATORS}")))
    filled = text if end < 0 else text[:end]
    if filled.count("\n") >= MOST_LINES:
        raise InputError(f"It has more than {MOST_LINES:,} lines, and the limit is {MOST_ROWS:,} rows.")
    return filled.split("\n")


def _layout(lines: Sequence[str], headers: Headers) -> tuple[str, Header]:
    hint = _SEPARATOR_HINT.fullmatch(lines[0])
    separators = (hint[1] if hint else "") + _SEPARATORS
    layouts = [(mark, likeliest_header(_rows(lines, mark, []), headers)) for mark in separators]
    return max(layouts, key=lambda pair: headers.fit(pair[1][1]))


def _rows(lines: Sequence[str], separator: str, broken: list[int]) -> Iterator[Row]:
    """Notes in `broken` the lines whose quotes make no sense, and goes on from the next line."""
    filler = f" \t{separator}"
    start = 0
    while start < len(lines):
        line = lines[start]
        if not line.strip(filler) or (separator == "|" and _MARKDOWN_RULE.fullmatch(line)):
            start += 1
            continue
        cells, length = _record(lines, start, separator)
        if cells is None:
            broken.append(start + 1)
            if len(broken) > _MOST_BROKEN_LINES:
                return
        elif any(cells):
            yield start + 1, [unguarded(cell.strip()) for cell in cells]
        start += length


def _record(lines: Sequence[str], start: int, separator: str) -> tuple[list[str] | None, int]:
    """The cells of the record that begins at `start`, and how many lines it takes."""
    rest = (f"{lines[place]}\n" for place in range(start, len(lines)))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        if separator == "\t":  # tab-separated exports often use no quoting at all
            return lines[start].split("\t"), 1
    unpadded = re.sub(f'" +(?={re.escape(separator)}|$)', '"', lines[start])
    try:
        return next(csv.reader([unpadded], delimiter=separator, skipinitialspace=True, strict=True)), 1
    except csv.Error:
        return None, 1
