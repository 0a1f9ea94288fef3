"""What the bytes of a file may mean. Only Unicode says so itself."""

import re
from collections.abc import Iterable
from contextlib import suppress

import chardet

from workbench.engine.errors import InputError, quoted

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
