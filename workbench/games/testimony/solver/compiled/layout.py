"""The records that the compiled functions pass to each other."""

from typing import NamedTuple

import numpy as np

FACT = np.dtype([(name, np.int64) for name in ("proves", "addresses", "refutes", "sketchy")])
"""One card of a catalog. Proofs and counters are bitmasks."""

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
    ]
)
"""What is true of a set of cards whatever order it is played in."""

PLAYING, WON, LOST_SCRUTINY, LOST_TURNS, LOST_STUCK = range(5)

CONTESTED, CORROBORATED = 1, 2
"""Bits of a node's `history`."""

HELD_BITS = 10

NODE = np.dtype(
    [
        ("held", np.int64),  # For each counter, HELD_BITS for the cards that it has contested.
        ("lines", np.int64),
        ("chance", np.float64),  # That uniformly random play gets here.
        ("played", np.int32),
        ("turn", np.int32),
        ("damage", np.int32),
        ("history", np.int32),
        ("status", np.int32),
        ("parent", np.int32),  # On the first line that reached it.
        ("same_bucket", np.int32),
    ],
    align=True,
)
"""A state of the game tree, standing for every line that reaches it."""

NO_WIN = 1 << 30
"""Worse than the rank of any line."""

# Columns of a player's figures. The first five are indexed by status.
MEAN_TURNS = 5
SCRUTINY_BY_TURN = 6


class Terms(NamedTuple):
    resistance: int
    turns: int
    concerns: int
    cards_per_turn: int
    scrutiny_cap: int
    corroboration_percent: int
