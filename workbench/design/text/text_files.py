"""Files as text, however an editor or a spreadsheet saved them."""

import re
import unicodedata
from pathlib import Path

from workbench.design.text.encodings import decode_as, encoding_question, likely_encodings, spellings
from workbench.design.text.limits import LARGEST_FILE_BYTES, megabytes
from workbench.engine.errors import InputError

_CONFLICT = re.compile(r"^(<{7}|>{7})( |$)", re.MULTILINE)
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


def decode(data: bytes, name: str = "The file") -> str:
    likely = likely_encodings(data)
    if len(set(spellings(data, likely).values())) > 1:
        raise InputError(f"{name}: {encoding_question(data)}\nCheck those words, and save it as UTF-8.")
    return decode_as(data, likely[0], name)


def check_merged(text: str, name: str = "") -> None:
    if mark := _CONFLICT.search(text):
        line = text.count("\n", 0, mark.start()) + 1
        raise InputError(
            f"{name and name + ', '}line {line}: this is an unresolved merge conflict. "
            "Keep the lines that you want, and delete the rest with the marks."
        )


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
