"""Measuring a workbook before openpyxl, which has no limits of its own, gets to see it."""

import io
import re
import zipfile

from workbench.design.text import limits
from workbench.engine.errors import InputError

_WORKSHEET = re.compile(r"worksheets/[^/]+$")
_FORMULA_TAG, _ROW_TAG = re.compile(rb"<(\w+:)?f[ >/]"), re.compile(rb"<(\w+:)?row[ >/]")
# Excel's "Strict Open XML" differs, for a table, only in the names of its namespaces.
_STRICT = re.compile(rb"purl\.oclc\.org/ooxml/(\w+)/")
_REMEDY = "Copy the table into a new workbook, or save it as CSV."


def unpacked(data: bytes) -> tuple[bytes, bool]:
    """The workbook with no compression left to hide its size, and whether any cell may hold a formula."""
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        if "content.xml" in source.namelist():
            raise InputError("This is an OpenDocument file. Save it as XLSX or CSV.")
        parts = source.infolist()
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise zipfile.BadZipFile("No spreadsheet packs a workbook in this way.")
        if sum(part.file_size for part in parts) > (largest := limits.LARGEST_UNPACKED_WORKBOOK):
            raise InputError(f"It unpacks to more than {limits.megabytes(largest)}, the limit. {_REMEDY}")
        contents = {part.filename: source.open(part).read(part.file_size) for part in parts}
    pages = [content for name, content in contents.items() if _WORKSHEET.search(name)]
    elements = sum(content.count(b"<") - content.count(b"</") for content in contents.values())
    for count, most, what in (
        (len(pages), limits.MOST_WORKSHEETS, "worksheets"),
        (elements, limits.MOST_WORKBOOK_ELEMENTS, "XML elements for its cells and formats"),
        (sum(len(_ROW_TAG.findall(page)) for page in pages), limits.MOST_LINES, "used or formatted rows"),
    ):
        if count > most:
            raise InputError(f"It has more than {most:,} {what}, which is the limit. {_REMEDY}")
    with zipfile.ZipFile(out := io.BytesIO(), "w") as target:
        for name, content in contents.items():
            target.writestr(name, _STRICT.sub(rb"schemas.openxmlformats.org/\1/2006/", content))
    return out.getvalue(), any(map(_FORMULA_TAG.search, pages))
