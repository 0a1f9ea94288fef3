"""Files as text, however an editor or a spreadsheet saved them, and the most that one may hold."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import chardet

from workbench.engine.errors import InputError, quoted

LARGEST_FILE_BYTES = 5_000_000

MOST_ROWS = 5_000
MOST_LINES = 100_000
"""Of a CSV file or a worksheet, counting rows that are empty but formatted."""
MOST_COLUMNS = 100
MOST_TITLE_ROWS = 50
LONGEST_CELL = 2_000

_CONFLICT = re.compile(r"^(<{7}|>{7})( |$)", re.MULTILINE)
_ODD_SPACES = re.compile("[\xa0\u2007\u2009\u202f]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\xad]")
_FENCE = re.compile(r"(\s*)```[\w-]*[ \t]*\n")

LEGACY = {
    "cp1252": "windows-1252",
    "mac-roman": "mac-roman",
    "cp1250": "windows-1250",
    "cp1251": "windows-1251",
    "cp932": "cp932",
    "gb18030": "gb18030",
}
"""By chardet's name for each, the one that designers see."""
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_BETWEEN_WORDS = re.compile(rb'[\s,;"]+')
_LATIN_IN_UTF8 = re.compile(rb"[A-Za-z]\xc3[\xa0-\xbf]|\xe2\x80[\x93-\xa6]")
_NEARLY_TIED = 0.7
_FEW_LETTERS, _NEARLY_TIED_ON_FEW = 3, 0.02
_WORDS_SHOWN = 4


def megabytes(size: int) -> str:
    return f"{size // 1_000_000} MB"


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


def likely_encodings(data: bytes) -> list[str]:
    """The best guess, and those that are nearly as good."""
    # Plain English would drown the few words that tell one encoding from another.
    sample = data if b"\0" in data.rstrip(b"\0") else b" ".join([*_telling_words(data), b""])
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=len(sample) + 1,
        include_encodings=[*_UNICODE, *LEGACY],
        compat_names=False,
    )
    best, score = guesses[0]["encoding"] or "utf-8", guesses[0]["confidence"]
    if best not in LEGACY:
        return [best]
    if best not in ("cp932", "gb18030") and _LATIN_IN_UTF8.search(sample):
        return ["utf-8"]  # Part of it is, so reading names the first line that is not.
    least = score * _NEARLY_TIED
    if sum(byte > 127 for byte in set(sample)) <= _FEW_LETTERS:
        # A sign that stands alone tells nothing, and almost any few bytes pass for Russian.
        is_blind = best == "cp1251" or max(map(len, sample.split())) == 1
        least = 0 if is_blind else min(least, score - _NEARLY_TIED_ON_FEW)
    close = (str(guess["encoding"]) for guess in guesses if guess["confidence"] >= least)
    return [LEGACY[name] for name in close if name in LEGACY]


def spellings(data: bytes, encodings: Iterable[str] = LEGACY.values()) -> dict[str, tuple[str, ...]]:
    """The words that are not ASCII, in each of the encodings that can read them."""
    found, words = {}, b" ".join(_telling_words(data))
    for encoding in encodings:
        with suppress(UnicodeError):
            found[encoding] = tuple(words.decode(encoding).split(" "))
    return found


def encoding_question(data: bytes) -> str:
    ways = spellings(data)
    differing = [place for place, each in enumerate(zip(*ways.values(), strict=True)) if len(set(each)) > 1]
    lines = (
        f"  {encoding}: {', '.join(quoted(words[place]) for place in differing[:_WORDS_SHOWN])}"
        for encoding, words in ways.items()
    )
    return "\n".join(["Its letters can be read in more than one way, depending on its encoding.", *lines])


def decode_as(data: bytes, encoding: str, name: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise InputError(
            f"{name} has characters in an unknown encoding, the first on line {line}. "
            'Save it as UTF-8 (in Excel, "CSV UTF-8") or as XLSX.'
        ) from None


def _telling_words(data: bytes) -> list[bytes]:
    words = () if data.isascii() else dict.fromkeys(_BETWEEN_WORDS.split(data))
    return [word for word in words if not word.isascii()]
