"""From a file's bytes to a table. What the file holds counts for more than what it is called."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from workbench.design.tables.table import (
    ENCODING,
    TABLE_VERSION,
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
from workbench.design.tables.writing import unguarded
from workbench.design.text.text_files import (
    LARGEST_FILE_BYTES,
    LEGACY,
    MOST_COLUMNS,
    MOST_LINES,
    MOST_ROWS,
    check_merged,
    check_size,
    decode_as,
    encoding_question,
    likely_encodings,
    plain,
    spellings,
    unfenced,
)
from workbench.design.text.yaml_reading import NULL_OR_NAME, Document, read_yaml
from workbench.engine.editing.edits import Place
from workbench.engine.editing.sheets import Match, Sheet
from workbench.engine.editing.spellings import folded
from workbench.engine.errors import InputError, check_version, quoted

_DOCUMENT_SUFFIXES = (".yaml", ".yml", ".json", ".jsonl")
_FIRST_STATEMENT = re.compile(r"^[ \t]*+(?!#|//|%|---)(\S.*)", re.MULTILINE)
_STARTS_A_DOCUMENT = re.compile(r"[\[{]|-(\s|$)|[\w\"']+:(\s|$)")
_CODE = re.compile(r"^[ \t]*(export default|return|[\w .:<>\[\]]{1,80}=) *[\[{]", re.MULTILINE)
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old Excel file, or one with a password to take off",
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}

_SEPARATORS = ",;\t|"
_SEPARATOR_HINT = re.compile(r'\s*"?sep=([^\n"])"?[,;\t ]*', re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"[\s|:-]+")
_MOST_BROKEN_LINES = 100
_BROKEN_QUOTES = 'The quotes do not pair up. Close the quoted cell, and write a quote inside it as "".'

csv.field_size_limit(LARGEST_FILE_BYTES)  # A cell's own limit has the better message.


def open_table(data: bytes, name: str, sheet: Sheet[Any], matches: Iterable[Match] = ()) -> Table:
    """All that can be read, with problems for the rest. Raises only if there is no table at all."""
    table = preview_table(data, name, sheet, matches)
    if table.question or table.lacking:
        raise InputError(f"{name}: {table.question or table.lacking}")
    return table


def preview_table(
    data: bytes, name: str, sheet: Sheet[Any], matches: Iterable[Match] = (), encoding: str = ""
) -> Table:
    """The same, even if it lacks a column or a choice. `encoding` is for a file that is not Unicode."""
    check_size(data, name)
    try:
        return _read(data, name, Headers(sheet, matches), encoding)
    except InputError as error:
        raise InputError(str(error) if str(error).startswith(name) else f"{name}: {error}") from None


def _read(data: bytes, name: str, headers: Headers, encoding: str) -> Table:
    if kind := next((kind for start, kind in _OTHER_FILES.items() if data.startswith(start)), None):
        raise InputError(f"{name} is {kind}. Save the table as XLSX or CSV.")
    if data.startswith(b"PK\x03\x04"):
        from workbench.design.tables.workbooks import read_workbook  # openpyxl is slow to import

        return read_workbook(data, headers)
    likely = likely_encodings(data)
    if likely[0] not in LEGACY.values():
        return _read_text(decode_as(data, likely[0], name), name, headers)
    # What was chosen for an earlier file only breaks a tie.
    likely = [encoding] if encoding else [it for it in likely if it == headers.match(*ENCODING)] or likely
    if len(set(spellings(data, likely).values())) > 1:
        return Table(headers, question=encoding_question(data), spellings=spellings(data))
    table = _read_text(decode_as(data, likely[0], name), name, headers)
    table.guessed_encoding, table.spellings = likely[0], spellings(data)
    return table


def _read_text(text: str, name: str, headers: Headers) -> Table:
    if not (text := unfenced(plain(text)).rstrip("\x1a\0")).strip():
        raise InputError(f"{name} is empty.")
    check_merged(text, name)
    document = parse_document(text, name) if _is_document(text, name, headers) else None
    table = read_document(document, headers) if document else read_delimited(text, headers)
    if table.lacking and _CODE.search(text):
        raise InputError(f"{name} is program code. Save its rows as YAML, JSON, CSV, TSV or XLSX.")
    return table


def _is_document(text: str, name: str, headers: Headers) -> bool:
    first = _FIRST_STATEMENT.search(text)
    looks_like_one = bool(first and _STARTS_A_DOCUMENT.match(first[1]))
    named_like_one = name.lower().endswith(_DOCUMENT_SUFFIXES)
    if looks_like_one == named_like_one:
        return looks_like_one
    _, (_, names) = _layout(_lines(text), headers)
    return not headers.complete(names)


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
    check_limit(len(lines), MOST_ROWS, "rows")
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


def parse_document(text: str, name: str) -> Document:
    lines = text.split("\n")
    filled = [line.strip() for line in lines if line.strip()]
    if len(filled) > 1 and all(line[0] + line[-1] == "{}" for line in filled):
        text = "[" + "\n".join(f"{line}," if line.strip() else "" for line in lines) + "]"
    document = read_yaml(text, name)
    if isinstance(document.data, dict):
        check_version(document.data.get("version"), TABLE_VERSION, name)
    return document


def read_document(document: Document, headers: Headers) -> Table:
    sheet, table = headers.sheet, Table(headers)
    unknown: dict[str, int] = {}
    present: set[str] = set()
    rows = _listed_rows(document.data, sheet, headers)
    check_limit(len(rows), MOST_ROWS, "rows")
    for line, message in document.cut_short.items():
        table.refuse("comment", message, line)
    for place, row in rows:
        line = document.line_of(place)
        if not isinstance(row, dict):
            wanted = ", ".join(column.name for column in sheet.columns if column.required)
            table.refuse("not_a_row", f"Each row needs named values ({wanted}), not {quoted(row)}.", line)
            continue
        fields = [(name, _cell(value)) for name, value in _fields(row, headers)]
        places, problems = headers.places([name for name, _ in fields], line)
        table.problems += problems
        present.update(places)
        unknown |= {name: line for name, _ in fields if name not in unknown and not headers.column(name)}
        check_limit(len(unknown), MOST_COLUMNS, "columns")
        table.add(line, {column: fields[index][1] for column, index in places.items()}, fields)
    if rows and len(holder := rows[0][0]) > 1:
        unknown |= {
            key: document.line_of((key,)) for key in document.data if key not in (holder[0], "version")
        }
    for name, line in unknown.items():
        table.leave_unused(name, line, present)
    return table


def _listed_rows(data: Any, sheet: Sheet[Any], headers: Headers) -> list[tuple[Place, Any]]:
    holder: Place = ()
    if isinstance(data, dict):
        named = [key for key in data if folded(key) == folded(sheet.name)]
        if not named and headers.complete(list(data)):
            return [((), data)]
        lists = named or [key for key, value in data.items() if isinstance(value, list)]
        if len(lists) > 1:  # such as a deck's file, which holds more than its cards
            lists = [key for key in lists if _could_be_rows(data[key], headers)]
        if len(lists) == 1:
            holder, data = (lists[0],), data[lists[0]] or []
    if not isinstance(data, list):
        raise InputError(f'Expected a list of rows, alone or under the name "{sheet.name}".')
    return [((*holder, index), row) for index, row in enumerate(data) if row is not None]


def _could_be_rows(value: Any, headers: Headers) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and headers.complete([name for name, _ in _fields(first, headers)])


def _fields(row: Mapping[str, Any], headers: Headers) -> Iterator[tuple[str, Any]]:
    """A nested group whose names are columns, such as a card's claim, fills those columns."""
    for name, value in row.items():
        if column := headers.column(name):
            yield name, None if column.kind != "text" and value in NULL_OR_NAME else value
        elif isinstance(value, dict) and (
            headers.found(value) or headers.found(f"{name}.{key}" for key in value)
        ):
            for key, inner in value.items():
                yield (f"{name}.{key}" if headers.column(f"{name}.{key}") else key), inner
        elif value is not None:
            yield name, value


def _cell(value: Any) -> Cell:
    if not isinstance(value, list | dict):
        return value or ""
    members = value if isinstance(value, list) else value.values()
    if any(isinstance(member, list | dict) for member in members):
        return Unreadable("This holds lists or groups within each other, and a cell takes only one level.")
    if isinstance(value, list):
        return ", ".join(member for member in value if member is not None)
    return ", ".join(f"{key}: {member or ''}" for key, member in value.items())
