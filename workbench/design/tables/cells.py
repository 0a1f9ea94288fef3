"""One spelling for each kind of cell, however a person or a spreadsheet typed it.

What is not understood passes through unchanged, for the game to judge in its own words.
"""

import re
from decimal import Decimal

from workbench.design.text.limits import LONGEST_CELL
from workbench.design.text.text_files import plain
from workbench.engine.editing.sheets import Column
from workbench.engine.errors import InputError, quoted

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_PLAIN_NUMBER = re.compile(r"[+-]?(\d{1,18}(\.\d{0,30})?|\.\d{1,30})([eE][+-]?0?\d)?", re.ASCII)
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+([eE][+-]?\d+)?", re.ASCII)
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", re.ASCII)
_ONE_MARK = re.compile(r"[+-]?[1-9]\d{0,2}([,.])\d{3}", re.ASCII)
_CLOCK = re.compile(
    r"(?:(?:1899-12-3[01]|1900-01-0[01])[ T])?"  # the day that spreadsheets give a bare time
    r"(\d{1,2})(?:[:.h](\d\d)(?::00(?:\.0+)?)?)? ?(?:([ap])\.? ?m\.?)?",
    re.ASCII | re.IGNORECASE,
)
_PART_OF_A_DAY = re.compile(r"0[.,]\d{3,20}", re.ASCII)
_MINUTES_A_DAY = 24 * 60
_AS_ASCII = str.maketrans("０１２３４５６７８９．，：－−", "0123456789.,:--")


def tidy(text: str, column: Column, *, points_may_group: bool = False) -> str:
    """`points_may_group` is for files from places where 1.250 can mean 1250."""
    if len(text) > LONGEST_CELL:
        raise InputError(f"This cell has {len(text):,} characters, and the limit is {LONGEST_CELL:,}.")
    text = plain(text).strip().strip("\0")
    if control := _CONTROL.search(text):
        raise InputError(f"This cell holds the invisible character U+{ord(control[0]):04X}. Type it again.")
    if column.kind == "number":
        return _number(text, points_may_group)
    if column.kind == "time":
        return _time(text)
    return ", ".join(items(text)) if column.kind == "list" else text


def items(text: str) -> list[str]:
    if text.startswith("[") and text.endswith("]"):  # as pandas and JSON print a list
        return [item.strip("'\"") for item in items(text[1:-1].strip("[]"))]
    return [item.strip() for item in re.split(r"[,;|\n]", text) if item.strip()]


def _number(text: str, points_may_group: bool) -> str:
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


def _time(text: str) -> str:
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
