"""Tables in YAML and JSON: a list of rows, bare or under a name, or one JSON object a line."""

from collections.abc import Iterator, Mapping
from typing import Any

from workbench.design.tables.headers import Headers
from workbench.design.tables.table import TABLE_VERSION, Cell, Table, Unreadable, check_rows
from workbench.design.text.limits import MOST_COLUMNS
from workbench.design.text.yaml_reading import NULL_OR_NAME, Document, read_yaml
from workbench.engine.editing.edits import Place
from workbench.engine.editing.sheets import Sheet
from workbench.engine.editing.spellings import folded
from workbench.engine.errors import InputError, quoted
from workbench.engine.versions import check_version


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
    rows = _rows(document.data, sheet, headers)
    check_rows(len(rows))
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
        if len(unknown) > MOST_COLUMNS:
            raise InputError(f"It has more than {MOST_COLUMNS} columns, which is the limit.")
        table.add(line, {column: fields[index][1] for column, index in places.items()}, fields)
    if rows and len(holder := rows[0][0]) > 1:
        unknown |= {
            key: document.line_of((key,)) for key in document.data if key not in (holder[0], "version")
        }
    for name, line in unknown.items():
        table.leave_unused(name, line, present)
    return table


def _rows(data: Any, sheet: Sheet[Any], headers: Headers) -> list[tuple[Place, Any]]:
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
