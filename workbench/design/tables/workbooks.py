"""Reading Excel workbooks, and undoing what Excel does to the things that people type."""

import datetime
import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from workbench.design.tables.grids import Header, Row, fill, likeliest_header
from workbench.design.tables.headers import READ, WORKSHEET, Headers
from workbench.design.tables.table import TABLE_VERSION, Cell, Table, Unreadable
from workbench.design.tables.xlsx_limits import unpacked
from workbench.design.text.limits import MOST_COLUMNS
from workbench.engine.editing.sheets import Problem
from workbench.engine.editing.spellings import folded
from workbench.engine.errors import InputError, quoted
from workbench.engine.versions import check_version

VERSION_PREFIX = "workbench-table-"
_LAST_EXCEL_ROW = 1_048_576
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')
_NO_RESULT = Unreadable("This formula has no saved result. Open the file in a spreadsheet and save it again.")


def read_workbook(data: bytes, headers: Headers) -> Table:
    try:
        with warnings.catch_warnings(), ExitStack() as books:
            warnings.simplefilter("ignore")  # openpyxl warns of styles and extensions that it skips
            data, has_formulas = unpacked(data)
            book = books.enter_context(closing(_open(data, results=True)))
            if (mark := book.properties.identifier or "").startswith(VERSION_PREFIX):
                check_version(mark.removeprefix(VERSION_PREFIX), TABLE_VERSION, "The workbook")
            formulas = books.enter_context(closing(_open(data, results=False))) if has_formulas else None
            return _read(book, formulas, headers)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # a damaged file can fail anywhere in the zip, XML or openpyxl layers
        raise InputError("This is not a readable XLSX workbook. Save it again as XLSX or CSV.") from error


def _open(data: bytes, *, results: bool) -> Any:
    return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)


def _read(book: Any, formulas: Any, headers: Headers) -> Table:
    found = {page.title: likeliest_header(_rows(page), headers) for page in book.worksheets}
    filled = {title: header for title, header in found.items() if next(_rows(book[title]), None)}
    table = Table(headers, unit="row", worksheets=dict.fromkeys(filled))
    chosen = [title for title in filled if headers.match(WORKSHEET, title) == READ]
    wanted = {title: header for title, header in filled.items() if headers.match(WORKSHEET, title) != ""}
    likeliest = _likeliest(book, wanted or filled or found, headers)
    if len(likeliest) > 1 and not chosen:
        table.question = (
            f"Several worksheets hold such a table: {', '.join(map(quoted, likeliest))}. "
            f'Choose which to read, or name one "{headers.sheet.name}".'
        )
        return table
    start = 0
    for title, (line, names) in found.items():
        if title in chosen or [title] == likeliest:
            table.worksheets[title] = start
            rows = _rows(book[title], formulas and formulas[title])
            fill(table, ((start + number, cells) for number, cells in rows), (start + line, names))
            used = [it.line for it in table.records] + [it.line or 0 for it in table.problems]
            start = max(start + line, start + 1, *used)
        elif title in filled:
            message = f"The worksheet {quoted(title)} was not read."
            table.problems.append(Problem("warning", "extra_worksheet", message))
    return table


def _likeliest(book: Any, found: dict[str, Header], headers: Headers) -> list[str]:
    fitting = [title for title, header in found.items() if headers.complete(header[1])]
    if not fitting:
        return [max(found, key=lambda title: headers.fit(found[title][1]))]
    visible = [title for title in fitting if book[title].sheet_state == "visible"] or fitting
    ours = (folded(headers.sheet.name), folded(headers.sheet.title))
    return [title for title in visible if folded(title) in ours] or visible


def _rows(page: Any, formulas: Any = None) -> Iterator[Row]:
    sources = _stored_rows(formulas) if formulas else None
    previous, merges, above = None, _merges(page), dict[int, tuple[int, Cell]]()
    for number, cells in enumerate(_stored_rows(page), 1):
        written = next(sources) if sources else cells
        if cells is previous:  # openpyxl fills a gap with one empty row, again and again
            continue
        previous, pairs = cells, zip(cells, written, strict=True)
        if any(texts := ["" if source.value is None else _text(cell) for cell, source in pairs]):
            above |= {place: (last, texts[place]) for place, last in merges[number] if place < len(texts)}
            for place, (last, text) in above.items():
                texts[place] = text if number <= last else texts[place]
            yield number, texts


def _merges(page: Any) -> defaultdict[int, list[tuple[int, int]]]:
    """By first row, each merged cell's place in it and its last row. Read-only worksheets list none."""
    merges = defaultdict(list)
    with page._get_source() as source:
        for found in _MERGED.findall(source.read()):
            left, top, _, bottom = range_boundaries(found.decode())
            merges[top].append((left - 1, bottom))
    return merges


def _stored_rows(page: Any) -> Iterator[Any]:
    page.reset_dimensions()  # some programs record them wrongly
    return page.iter_rows(max_row=_LAST_EXCEL_ROW, max_col=MOST_COLUMNS + 1)


def _text(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return "" if cell.data_type in ("s", "str") else _NO_RESULT
    if cell.data_type == "e":
        return Unreadable(f"The spreadsheet shows the error {value} here.")
    if isinstance(value, str):
        # An emoji is escaped in two halves, which UTF-16 joins.
        return unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass").strip()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return _number(value, cell.number_format)
    return _moment(value)


def _number(value: float, shown_as: str) -> str:
    if "%" in _LITERAL_IN_FORMAT.sub("", shown_as):
        return f"{value * 100:.15g}%"
    digits = f"{value:.15g}"  # all that Excel keeps
    return digits.zfill(len(shown_as)) if set(shown_as) == {"0"} and digits.isdigit() else digits


def _moment(value: datetime.date | datetime.time | datetime.timedelta) -> Cell:
    if isinstance(value, datetime.timedelta):
        seconds = round(value.total_seconds())
    elif isinstance(value, datetime.time) or (isinstance(value, datetime.datetime) and value.year <= 1900):
        seconds = round(value.hour * 3600 + value.minute * 60 + value.second + value.microsecond / 1e6)
    else:
        return Unreadable(
            f"The spreadsheet turned this into the date {value:%Y-%m-%d}. "
            "Format the column as Text and type it again."
        )
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}" + (f":{seconds % 60:02}" if seconds % 60 else "")
