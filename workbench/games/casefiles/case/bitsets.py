"""Small sets of people, rooms or windows, each held in the bits of an integer."""

from collections.abc import Iterable
from functools import cache


def bits(numbers: Iterable[int]) -> int:
    held = 0
    for number in numbers:
        held |= 1 << number
    return held


@cache
def members(held: int) -> tuple[int, ...]:
    return tuple(number for number in range(held.bit_length()) if held >> number & 1)


def only(held: int) -> int:
    """The one member of a set, or -1 if it has none or several."""
    return -1 if held & (held - 1) else held.bit_length() - 1
