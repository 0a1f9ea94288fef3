"""Rows out, in five formats. Text stays text in a spreadsheet, and reading the file gives the rows back."""

import csv
import io
import json
import math
import numbers
import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

from workbench.design.tables.table import TABLE_VERSION
from workbench.design.text import yaml_writing
from workbench.engine.editing.sheets import Column, Sheet
from workbench.engine.editing.spellings import items
from workbench.engine.errors import unknown_name

FORMATS = ("yaml", "json", "csv", "tsv", "xlsx")
_NESTED = FORMATS[:2]

Value = str | int | float | bool | None

# Text that already has apostrophes before such a sign gets one more, so taking one off is always right.
_LOOKS_LIKE_A_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")


def format_of(name: str) -> str:
    """The format that a file's name asks for."""
    suffix = PurePath(name).suffix.lower().removeprefix(".")
    return _checked("yaml" if suffix == "yml" else suffix)


def write_table(rows: Sequence[Mapping[str, str]], sheet: Sheet[Any], format: str) -> bytes:
    nested = format in _NESTED
    typed = [
        {it.name: _typed(row[it.name], it, nested) for it in sheet.columns if row.get(it.name)}
        for row in rows
    ]
    if nested:
        return _document(sheet.name, typed, format)
    texts = [place for place, column in enumerate(sheet.columns) if column.kind != "number"]
    return _grid(sheet.name, [column.name for column in sheet.columns], typed, format, texts)


def write_rows(rows: Sequence[Mapping[str, object]], format: str) -> bytes:
    """Any data. The columns are the rows' keys, in the order in which they first appear."""
    values = [{str(name): _value(cell) for name, cell in row.items()} for row in rows]
    if format in _NESTED:
        return _document("rows", values, format)
    return _grid("rows", list(dict.fromkeys(name for row in values for name in row)), values, format, [])


def _checked(format: str) -> str:
    if format not in FORMATS:
        raise unknown_name("format", format, FORMATS)
    return format


def _typed(text: str, column: Column, nested: bool) -> Any:
    if column.kind == "number" and re.fullmatch(r"-?(0|[1-9][0-9]{0,8})(\.[0-9]{1,6})?(e-0[5-9])?", text):
        return json.loads(text)
    return items(text) if nested and column.kind == "list" else text


def _value(cell: object) -> Value:
    if hasattr(cell, "tolist"):  # from numpy
        cell = cell.tolist()
    if cell is None or isinstance(cell, str | int):
        return cell
    if isinstance(cell, numbers.Real):
        return float(cell) if math.isfinite(cell) else None
    return ", ".join(map(str, cell)) if isinstance(cell, list | tuple) else str(cell)


def _document(name: str, rows: Sequence[Mapping[str, Any]], format: str) -> bytes:
    data = {"version": TABLE_VERSION, name: list(rows)}
    if format == "yaml":
        return yaml_writing.block(data).encode()
    return (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode()


def _grid(title: str, names: list[str], rows: list[dict[str, Value]], format: str, texts: list[int]) -> bytes:
    grid: list[Sequence[Value]] = [names, *([row.get(name) for name in names] for row in rows)]
    if _checked(format) == "xlsx":
        from workbench.design.tables.workbooks import write_workbook  # openpyxl is slow to import

        return write_workbook(title, grid, texts)
    out = io.StringIO()
    writer = csv.writer(out, delimiter="," if format == "csv" else "\t")
    writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in grid)
    # Excel needs the byte-order mark to read accents rightly, and other programs do better without it.
    return out.getvalue().encode("utf-8" if out.getvalue().isascii() else "utf-8-sig")


def guarded(text: str) -> str:
    return f"'{text}" if _LOOKS_LIKE_A_FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _LOOKS_LIKE_A_FORMULA.match(text) else text
