"""A sheet with every kind of column, and workbooks built cell by cell."""

import io

import openpyxl

from workbench.design.tables import open_table
from workbench.engine.editing.sheets import Column, Sheet
from workbench.engine.errors import InputError


class Things(Sheet):
    name = "things"
    title = "Some things"
    columns = (
        Column("id", "", required=True),
        Column("text", "", required=True, aliases=("riddle",)),
        Column("power", "", kind="number"),
        Column("proves", "", kind="list"),
        Column("start_time", "", aliases=("start",), kind="time"),
        Column("counts", ""),
    )

    def write(self, settings):
        return list(settings)

    def read(self, settings, records):
        return [record.cells for record in records], []


THINGS = Things()


def parse_table(data, name, sheet):
    table = open_table(data, name, sheet)
    if table.errors:
        raise InputError("\n".join(f"{name}, {table.describe(error)}" for error in table.errors))
    return table.records


def rows(data, name="things.csv"):
    """The cells that are not empty."""
    records = parse_table(data.encode() if isinstance(data, str) else data, name, THINGS)
    return [{column: cell for column, cell in record.cells.items() if cell} for record in records]


def lines(data, name):
    return [
        record.line for record in parse_table(data.encode() if isinstance(data, str) else data, name, THINGS)
    ]


def workbook(formats=None, hidden=(), **pages):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, grid in pages.items():
        page = book.create_sheet(title)
        page.sheet_state = "hidden" if title in hidden else "visible"
        for row in grid:
            page.append(row)
        for place, shown_as in (formats or {}).items():
            page[place].number_format = shown_as
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
