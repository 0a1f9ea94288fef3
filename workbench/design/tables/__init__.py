"""Tables in and out, as YAML, JSON, CSV, TSV and XLSX."""

from workbench.design.tables.importing import imported, sheet_named
from workbench.design.tables.reading import open_table, preview_table
from workbench.design.tables.table import Table
from workbench.design.tables.writing import FORMATS, format_of, write_rows, write_table

__all__ = [
    "FORMATS",
    "Table",
    "format_of",
    "imported",
    "open_table",
    "preview_table",
    "sheet_named",
    "write_rows",
    "write_table",
]
