"""Files as text, however an editor or a spreadsheet saved them."""

import re
import unicodedata
from pathlib import Path

import chardet

from workbench.design.text.limits import LARGEST_FILE_BYTES, megabytes
from workbench.engine.errors import InputError

# The last three keep Russian, Japanese and Chinese from being taken for Western text.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 mac_roman cp1251 cp932 gb18030"
ENCODING_ADVICE = 'If its letters look wrong, save it as UTF-8 (in Excel, "CSV UTF-8") or as XLSX.'
_ODD_SPACES = re.compile("[\xa0\u2007\u2009\u202f]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\xad]")
_FENCE = re.compile(r"(\s*)```[\w-]*[ \t]*\n")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    check_size(data, str(path))
    return data


def check_size(data: bytes, name: str) -> None:
    if len(data) > LARGEST_FILE_BYTES:
        raise InputError(f"{name} is larger than the limit of {megabytes(LARGEST_FILE_BYTES)}.")


def encoding_of(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS.split())
    return found["encoding"] or "utf-8"


def decode(data: bytes, name: str = "The file") -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise InputError(
            f"{name} has characters in an unknown encoding, the first on line {line}. {ENCODING_ADVICE}"
        ) from None


def plain(text: str) -> str:
    """With one form of each line end, accent and space, so that text that looks the same is the same."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ODD_SPACES.sub(" ", _INVISIBLE.sub("", text)))


def unfenced(text: str) -> str:
    """Without the Markdown code fence that comes along from a chat or a README. Lines keep their numbers."""
    opening, body = _FENCE.match(text), text.rstrip()
    if opening and body.endswith("\n```"):
        return f"{opening[1]}\n{body[opening.end() : -3]}"
    return text
