"""From a file's bytes to a table. What the file holds counts for more than what it is called."""

import re
from collections.abc import Iterable
from typing import Any

from workbench.design.tables.delimited import has_header, read_delimited
from workbench.design.tables.documents import parse_document, read_document
from workbench.design.tables.headers import ENCODING, Headers
from workbench.design.tables.table import Table
from workbench.design.text.encodings import LEGACY, decode_as, encoding_question, likely_encodings, spellings
from workbench.design.text.text_files import check_merged, check_size, plain, unfenced
from workbench.engine.editing.sheets import Match, Sheet
from workbench.engine.errors import InputError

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
    return looks_like_one if looks_like_one == named_like_one else not has_header(text, headers)
