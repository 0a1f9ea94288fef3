"""A rule of thumb: a way to play any hand without working it out."""

from enum import IntEnum
from typing import NamedTuple


class Skips(IntEnum):
    """The cards that it holds back for as long as it has others."""

    NOTHING = 0
    STRONGEST = 1
    SKETCHY = 2
    TRAP = 3
    OFF_MAIN_PATH = 4


class Likes(IntEnum):
    """Which it takes, of the largest submissions that it may make."""

    LEFTMOST = 0
    STRONGEST = 1
    WEAKEST = 2
    MOST_DAMAGE = 3
    MOST_TRUSTED = 4
    MOST_CONCERNS = 5
    CORROBORATED = 6
    UNCONTESTED = 7
    BLIND_PLAN = 8
    """It plans the game with the claims left out, and has no other habit but what it skips."""


class Refutes(IntEnum):
    WHENEVER = 0
    EARLY = 1
    LATE = 2
    NEVER = 3


class RuleOfThumb(NamedTuple):
    skips: Skips = Skips.NOTHING
    likes: Likes = Likes.STRONGEST
    refutes: Refutes = Refutes.WHENEVER
    opens_with_one: bool = False
    previews: bool = False
    """It tries every submission in the preview, takes a win, and avoids a loss."""
