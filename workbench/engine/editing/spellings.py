"""One spelling for each kind of value, however it was typed, in a table, a file or a command.

What is not understood passes through unchanged, for the game to judge in its own words.
"""

import re
from collections.abc import Iterable
from decimal import Decimal

from workbench.engine.errors import InputError, quoted

_PLAIN_NUMBER = re.compile(r"[+-]?(\d{1,18}(\.\d{0,30})?|\.\d{1,30})([eE][+-]?0?\d)?", re.ASCII)
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+([eE][+-]?\d+)?", re.ASCII)
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", re.ASCII)
_ONE_MARK = re.compile(r"[+-]?[1-9]\d{0,2}([,.])\d{3}", re.ASCII)
_CLOCK = re.compile(
    r"(?:(?:1899-12-3[01]|1900-01-0[01])[ T])?"  # the day that spreadsheets give a bare time
    r"(\d{1,2})(?:[:.h](\d\d)(?::00(?:\.0+)?)?)? ?(?:([ap])\.? ?m\.?)?",
    re.ASCII | re.IGNORECASE,
)
_SPAN = re.compile(r"(?!\d{4}-)(.{1,15}?)\s*(?:[-–—]|\bto\b)\s*(.{1,15})")
_PART_OF_A_DAY = re.compile(r"0[.,]\d{3,20}", re.ASCII)
_MINUTES_A_DAY = 24 * 60
_AS_ASCII = str.maketrans("０１２３４５６７８９．，：－−", "0123456789.,:--")
_NOTION_LINK = re.compile(r" \(\S*[0-9a-f]{32}\S*\)")
_IGNORED_IN_NAMES = re.compile(r"[\s_.:*#-]+")
_LONGEST_NAME = 80


def folded(name: str) -> str:
    return _IGNORED_IN_NAMES.sub("", name[:_LONGEST_NAME]).casefold()


def as_one_of(name: str, known: Iterable[str]) -> str:
    """Whatever its letter case and spacing."""
    names = list(known)
    return name if name in names else next((each for each in names if folded(each) == folded(name)), name)


def items(text: str) -> list[str]:
    if text.startswith("[") and text.endswith("]"):  # as pandas and JSON print a list
        return [item.strip("'\"") for item in items(text[1:-1].strip("[]"))]
    return [item.strip() for item in re.split(r"[,;|\n]", _NOTION_LINK.sub("", text)) if item.strip()]


def as_number(text: str, points_may_group: bool = False) -> str:
    """`points_may_group` is for files from places where 1.250 can mean 1250."""
    digits = text.translate(_AS_ASCII)
    if mark := _ONE_MARK.fullmatch(digits):
        if mark[1] == "," or points_may_group:
            whole, fraction = digits.replace(mark[1], ""), _shortest(digits.replace(",", "."))
            remedy = fraction if len(fraction) < len(digits) else f"{fraction}0"
            raise InputError(f"{quoted(text)} could mean {whole} or {fraction}. Write {whole} or {remedy}.")
    elif grouped := _GROUPED.fullmatch(digits):
        digits = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or ''}"
    elif _DECIMAL_COMMA.fullmatch(digits):
        digits = digits.replace(",", ".")
    return _shortest(digits) if _PLAIN_NUMBER.fullmatch(digits) else text


def _shortest(number: str) -> str:
    return f"{Decimal(number).normalize():f}"


def as_range(text: str) -> tuple[str, str] | None:
    """The ends of a range of times. In `11:10-11:50 PM`, the start is the nearer 11:10 before the end."""
    if not (span := _SPAN.fullmatch(text)):
        return None
    first, last = (_CLOCK.fullmatch(end) for end in span.groups())
    if not (first and last and last[3] and not first[3]):
        return span[1], span[2]
    same_half = (int(first[1]) % 12, first[2] or "00") <= (int(last[1]) % 12, last[2] or "00")
    half = "pm" if (last[3] in "pP") == same_half else "am"
    return f"{span[1]} {half}" if 1 <= int(first[1]) <= 12 else span[1], span[2]


def as_time(text: str) -> str:
    if _PART_OF_A_DAY.fullmatch(text):  # a time whose cell has lost its format
        minutes = float(text.replace(",", ".")) * _MINUTES_A_DAY
        whole = round(minutes)
        return f"{whole // 60:02}:{whole % 60:02}" if abs(minutes - whole) < 0.02 else text
    clock = _CLOCK.fullmatch(text.translate(_AS_ASCII))
    if not clock or not (clock[2] or clock[3]):
        return text
    hour = int(clock[1])
    if clock[3]:
        if not 1 <= hour <= 12:
            return text
        hour = hour % 12 + (12 if clock[3] in "pP" else 0)
    return f"{hour:02}:{clock[2] or '00'}"
