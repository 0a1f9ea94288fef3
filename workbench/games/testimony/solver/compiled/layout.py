"""The records that the compiled functions pass to each other."""

from typing import NamedTuple

import numpy as np

FACT = np.dtype([(name, np.int64) for name in ("proves", "addresses", "refutes", "doubt")])
"""One card of a catalog. Proofs and counters are bitmasks, and `doubt` is the place of its trust."""

SKETCHY = 2

MINOR, MAJOR, CORROBORATES = 1, 2, 4
"""Bits of a link between two cards."""

SUBSET = np.dtype(
    [
        ("size", np.int32),
        ("power", np.int32),
        ("forfeit", np.int32),  # The power lost if every card were contested.
        ("addresses", np.int32),
        ("refutes", np.int32),
        ("targeted_by", np.int32),
        ("clashes", np.int32),  # The cards with a MAJOR conflict against any of these.
        ("minor_pairs", np.int32),
        ("scrutiny", np.int32),
        ("corroborates", np.int32),
        ("doubt", np.int32),
    ]
)
"""What is true of a set of cards whatever order it is played in."""

PLAYING, WON, LOST_SCRUTINY, LOST_TURNS, LOST_STUCK = range(5)

CONTESTED, CORROBORATED, REFUTED = 1, 2, 4
"""Bits of a node's `history`."""

PROOF_COUNT = 5
HELD_BITS = 10
ALL_COUNTERS = -1

NODE = np.dtype(
    [
        ("held", np.int64),  # For each counter, HELD_BITS for the cards that it has contested.
        ("lines", np.int64),
        ("chance", np.float64),  # That uniformly random play gets here.
        ("played", np.int32),
        ("turn", np.int32),
        ("damage", np.int32),
        ("scrutiny", np.int32),
        ("history", np.int32),
        ("status", np.int32),
        ("parent", np.int32),  # On the first line that reached it.
        ("same_bucket", np.int32),
    ],
    align=True,
)
"""A state of the game tree, standing for every line that reaches it.

Effects make scrutiny and refuting depend on the order of play, so those are read here and not from a SUBSET.
"""

NO_WIN = 1 << 30
"""Worse than the rank of any line."""
FAR = 20
"""How far a hand is from what the dealer wants, where no damage would mend it."""

# Columns of a player's figures. The first five are indexed by status.
MEAN_TURNS, WON_CLEANLY, TOP_GRADE, SCRUTINY_BY_TURN = range(5, 9)


class Terms(NamedTuple):
    resistance: int
    turns: int
    concerns: int
    cards_per_turn: int
    scrutiny_cap: int
    corroboration_percent: int


class Position(NamedTuple):
    """A game in progress."""

    played: int
    damage: int
    held: int
    turn: int
    seen: int
    """The counters that the player knows of."""


START = Position(0, 0, 0, 0, ALL_COUNTERS)


TRAP, COUNTER_HEAVY, CORROBORATION, EAT_THE_CONTEST, TIGHT_MARGINS, SCRUTINY = range(6)
"""In the order of `pieces.TYPES`."""


class Brief(NamedTuple):
    """What the dealer wants of a hand, with the settings that judging it takes."""

    type: int
    aimed_turns: int
    """For the cleanest win. At 0 the hand only keeps the dealer's promises, and has no further aim."""
    is_bargain: int
    most_cards: int
    for_grade: int
    tidy_percent: int
    trap_rank: int
    shortest_win: int
    longest_win: int
    random_win_floor_percent: int
    random_win_percent: int
    brute_force: int
    main_path_cards: int
    distinct_cards: int
    tight_overkill: int
    contested_percent: int
    minor_scrutiny: int
    sketchy_scrutiny: int
