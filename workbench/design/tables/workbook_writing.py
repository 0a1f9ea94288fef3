"""An Excel workbook that is ready to edit, and the same bytes for the same rows."""

import datetime
import io
import re
import zipfile
from collections.abc import Collection, Sequence

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from workbench.design.tables.table import TABLE_VERSION
from workbench.design.tables.workbooks import VERSION_PREFIX

_TEXT_FORMAT = "@"
_WIDEST_COLUMN = 60
_NO_DATE = datetime.datetime(2000, 1, 1)
_NEEDS_ESCAPING = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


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
    return _without_dates(dated)


def _without_dates(dated: io.BytesIO) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return out.getvalue()
