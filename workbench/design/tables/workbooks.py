"""Excel workbooks: read without what Excel does to typed text, and written ready to edit."""

import datetime
import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, closing
from typing import Any

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.writer.excel import ExcelWriter

from workbench.design.tables.table import (
    READ,
    TABLE_VERSION,
    WORKSHEET,
    Cell,
    Header,
    Headers,
    Row,
    Table,
    Unreadable,
    check_limit,
    fill,
    likeliest_header,
)
from workbench.design.text.text_files import MOST_COLUMNS, MOST_LINES, megabytes
from workbench.engine.editing.sheets import Problem
from workbench.engine.editing.spellings import folded
from workbench.engine.errors import InputError, check_version, quoted

LARGEST_UNPACKED_WORKBOOK = 10_000_000
MOST_WORKSHEETS = 50
MOST_WORKBOOK_ELEMENTS = 400_000
"""A filled cell takes two to four."""

VERSION_PREFIX = "workbench-table-"
_LAST_EXCEL_ROW = 1_048_576
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')
_NO_RESULT = Unreadable("This formula has no saved result. Open the file in a spreadsheet and save it again.")

_WORKSHEET = re.compile(r"worksheets/[^/]+$")
_FORMULA_TAG, _ROW_TAG = re.compile(rb"<(\w+:)?f[ >/]"), re.compile(rb"<(\w+:)?row[ >/]")
# Excel's "Strict Open XML" differs, for a table, only in the names of its namespaces.
_STRICT = re.compile(rb"purl\.oclc\.org/ooxml/(\w+)/")
_REMEDY = "Copy the table into a new workbook, or save it as CSV."

_TEXT_FORMAT = "@"
_WIDEST_COLUMN = 60
_NO_DATE = datetime.datetime(2000, 1, 1)
_NEEDS_ESCAPING = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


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


def unpacked(data: bytes) -> tuple[bytes, bool]:
    """The workbook with no compression left to hide its size, and whether any cell may hold a formula."""
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        if "content.xml" in source.namelist():
            raise InputError("This is an OpenDocument file. Save it as XLSX or CSV.")
        parts = source.infolist()
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise zipfile.BadZipFile("No spreadsheet packs a workbook in this way.")
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED_WORKBOOK:
            raise InputError(
                f"It unpacks to more than {megabytes(LARGEST_UNPACKED_WORKBOOK)}, the limit. {_REMEDY}"
            )
        contents = {part.filename: source.open(part).read(part.file_size) for part in parts}
    pages = [content for name, content in contents.items() if _WORKSHEET.search(name)]
    elements = sum(content.count(b"<") - content.count(b"</") for content in contents.values())
    rows = sum(len(_ROW_TAG.findall(page)) for page in pages)
    check_limit(len(pages), MOST_WORKSHEETS, "worksheets", _REMEDY)
    check_limit(elements, MOST_WORKBOOK_ELEMENTS, "XML elements for its cells and formats", _REMEDY)
    check_limit(rows, MOST_LINES, "used or formatted rows", _REMEDY)
    with zipfile.ZipFile(out := io.BytesIO(), "w") as target:
        for name, content in contents.items():
            target.writestr(name, _STRICT.sub(rb"schemas.openxmlformats.org/\1/2006/", content))
    return out.getvalue(), any(map(_FORMULA_TAG.search, pages))


def write_workbook(title: str, grid: Sequence[Sequence[object]], text_columns: Collection[int]) -> bytes:
    """`grid` starts with the header. `text_columns` are formatted so that Excel retypes nothing in them."""
    book = openpyxl.Workbook()
    book.properties.creator = "Game design workbench"
    book.properties.identifier = f"{VERSION_PREFIX}{TABLE_VERSION}"
    book.properties.created = book.properties.modified = _NO_DATE
    page = book.active
    page.title, page.freeze_panes = title, "A2"
    for number, row in enumerate(grid, 1):
        for place, value in enumerate(row):
            cell = page.cell(number, place + 1)
            if isinstance(value, str):
                cell.value = _NEEDS_ESCAPING.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
                cell.data_type = "s"  # openpyxl takes `=1+1` for a formula and `#N/A` for an error
            else:
                cell.value = value
            if isinstance(value, str) or place in text_columns:
                cell.number_format = _TEXT_FORMAT
    for place, values in enumerate(zip(*grid, strict=True)):
        page.cell(1, place + 1).font = Font(bold=True)
        column = page.column_dimensions[get_column_letter(place + 1)]
        column.width = min(_WIDEST_COLUMN, 3 + max(len(str(value or "")) for value in values))
        if place in text_columns:
            column.number_format = _TEXT_FORMAT
    dated = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(dated, "w")).save()
    out = io.BytesIO()  # Packed again with no dates, so that the same rows give the same bytes.
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return out.getvalue()
