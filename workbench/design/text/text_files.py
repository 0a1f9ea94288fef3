"""Files as text, however an editor or a spreadsheet saved them."""

import codecs
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from workbench.design.text.limits import LARGEST_FILE_BYTES, megabytes
from workbench.engine.errors import InputError

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

# What other encodings look like when read as a Western one: rare signs, long runs of accented letters,
# and capitals or signs in the middle of a word.
_NOT_WESTERN = re.compile(
    r"[^\x00-\x7fÀ-ÿŒœ\xa0¡¿«»£€¥¢°±§©®™ªº²³µ·½¼¾´‘’‚“”„–—…•]"
    r"|[À-ÖØ-öø-ÿ]{4}|[^\x00-\x7f\xa0]{6}"
    r"|[a-z][À-ÖØ-Þ]"
    r"|[ÂÃ][^\x00-\x7fÀ-ÿ]"
    r"|[A-Za-zÀ-ÿ][¡¿£¥¢±§©ªº³½¼¾‚„][A-Za-zÀ-ÿ]"
)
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
    """Unicode, or Western text from Windows or a Mac. The rest cannot be told apart, and is refused."""
    stated = _stated_encoding(data)
    try:
        return data.decode(stated or "utf-8")
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(stated or "utf-8", errors="replace").count("\n") + 1
    for encoding in () if stated else ("cp1252", "mac_roman"):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if not _NOT_WESTERN.search(text):
                return text
    raise InputError(
        f"{name} has characters in an unknown encoding, the first on line {line}. "
        'Save it as UTF-8 (in Excel, "CSV UTF-8") or as XLSX.'
    )


def _stated_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark shows in the zero half of every Latin letter.
    for encoding, zeros, letters in (
        ("utf-16-le", data[1:16:2], data[:16:2]),
        ("utf-16-be", data[:16:2], data[1:16:2]),
    ):
        if zeros and not any(zeros) and all(letters):
            return encoding
    return None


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
