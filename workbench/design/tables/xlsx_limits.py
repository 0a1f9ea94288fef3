"""Measuring a workbook before openpyxl, which has no limits of its own, gets to see it."""

import io
import re
import zipfile

from workbench.design.text.limits import (
    LARGEST_UNPACKED_WORKBOOK,
    MOST_WORKBOOK_ELEMENTS,
    MOST_WORKSHEETS,
    megabytes,
)
from workbench.engine.errors import InputError

_WORKSHEET = re.compile(r"worksheets/[^/]+$")
_FORMULA_TAG = re.compile(rb"<(\w+:)?f[ >/]")
# Excel's "Strict Open XML" differs, for a table, only in the names of its namespaces.
_STRICT = re.compile(rb"purl\.oclc\.org/ooxml/(\w+)/")
_REMEDY = "Copy the table into a new workbook, or save it as CSV."


def unpacked(data: bytes) -> tuple[bytes, bool]:
    """The workbook with no compression left to hide its size, and whether any cell may hold a formula."""
    out, elements, has_formulas = io.BytesIO(), 0, False
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out, "w") as target:
        _check_parts(source.infolist())
        for part in source.infolist():
            with source.open(part) as file:
                content = file.read(part.file_size)
            elements += content.count(b"<") - content.count(b"</")
            has_formulas |= bool(_WORKSHEET.search(part.filename) and _FORMULA_TAG.search(content))
            target.writestr(part.filename, _STRICT.sub(rb"schemas.openxmlformats.org/\1/2006/", content))
    if elements > MOST_WORKBOOK_ELEMENTS:
        raise InputError(
            f"Its cells and formats take more than {MOST_WORKBOOK_ELEMENTS:,} XML elements, "
            f"which is the limit. {_REMEDY}"
        )
    return out.getvalue(), has_formulas


def _check_parts(parts: list[zipfile.ZipInfo]) -> None:
    if any(part.filename == "content.xml" for part in parts):
        raise InputError("This is an OpenDocument file. Save it as XLSX or CSV.")
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile("No spreadsheet packs a workbook in this way.")
    if sum(part.file_size for part in parts) > LARGEST_UNPACKED_WORKBOOK:
        limit = megabytes(LARGEST_UNPACKED_WORKBOOK)
        raise InputError(f"It unpacks to more than {limit}, which is the limit. {_REMEDY}")
    if sum(bool(_WORKSHEET.search(part.filename)) for part in parts) > MOST_WORKSHEETS:
        raise InputError(f"It has more than {MOST_WORKSHEETS} worksheets, which is the limit.")
