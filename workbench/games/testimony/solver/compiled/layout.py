"""The records that the compiled functions take and give."""

from typing import NamedTuple

import numpy as np

FACT = np.dtype([(name, np.int64) for name in ("proves", "addresses", "refutes", "doubt")])
"""One card of a catalog. Proofs and counters are bitmasks, and `doubt` is the place of its trust."""

SKETCHY = 2
PROOF_COUNT = 5

MINOR, MAJOR, CORROBORATES = 1, 2, 4
"""Bits of a link between two cards."""

SLOT_BITS = 10
"""A hand's counters lie this many bits apart in a mask, which leaves room for a set of cards with each."""
ALL_COUNTERS = -1

SUBSET = np.dtype(
    [
        ("size", np.int64),
        ("power", np.int64),
        ("forfeit", np.int64),  # The power lost if every card were contested.
        ("addresses", np.int64),
        ("refutes", np.int64),
        ("targeted_by", np.int64),
        ("exposed", np.int64),  # With each counter, the cards that it targets.
        ("clashes", np.int64),  # The cards with a MAJOR conflict against any of these.
        ("minor_pairs", np.int64),
        ("scrutiny", np.int64),
        ("corroborates", np.int64),
        ("doubt", np.int64),
    ]
)
"""What is true of a set of cards whatever order it is played in."""

PLAYING, WON, LOST_SCRUTINY, LOST_TURNS, LOST_STUCK = range(5)
ENDINGS = (None, "won", "scrutiny", "turns", "stuck")
"""What play calls each of those."""

CONTESTED, CORROBORATED, REFUTED = 1, 2, 4
"""Bits of a node's `history`."""

NO_WIN = 1 << 30
"""The rank and the par of all but a win. It is worse than any other."""

NODE = np.dtype(
    [
        ("held", np.int64),  # With each counter, the cards that it has contested.
        ("chance", np.float64),  # That uniformly random play gets here.
        *((name, np.int64) for name in ("lines", "turn", "damage")),
        *((name, np.int32) for name in ("played", "history", "status", "rank", "par")),
        ("scrutiny", np.int32),  # Effects make it depend on the order of play, unlike a SUBSET's.
        ("parent", np.int32),  # On the first line that reached it.
        ("same_bucket", np.uint32),
    ],
    align=True,
)
"""A state of the game tree, standing for every line that reaches it."""

# Columns of a player's figures. The first five are indexed by status.
MEAN_TURNS, WON_CLEANLY, TOP_GRADE, SCRUTINY_BY_TURN = range(5, 9)


class Catalog(NamedTuple):
    """A whole deck or the cards of one hand, and what the rules charge for them."""

    facts: np.ndarray
    links: np.ndarray
    targets: np.ndarray
    contested_percent: int
    minor_scrutiny: int
    sketchy_scrutiny: int


class Picks(NamedTuple):
    """One hand. Its cards and counters are places in a catalog."""

    cards: np.ndarray
    powers: np.ndarray
    counters: np.ndarray


class Terms(NamedTuple):
    resistance: int
    turns: int
    concerns: int
    cards_per_turn: int
    scrutiny_cap: int
    corroboration_percent: int


class Position(NamedTuple):
    """A game so far."""

    played: int
    damage: int
    held: int
    turn: int
    status: int
    seen: int
    """The counters that the player knows of."""


START = Position(0, 0, 0, 0, PLAYING, ALL_COUNTERS)


class Survey(NamedTuple):
    """What is known of a hand without its game tree."""

    main_path: int
    main_power: int
    traps: int
    trap_tempts: bool
    trap_is_strongest: bool
    primary_refutable: bool
    most_scrutiny: int
    """Of any set of cards that can be played together."""


class Endings(NamedTuple):
    """What the ends of a game tree add up to."""

    winning_lines: int
    random_win: float
    best_node: int
    cleanest_node: int
    """The first win with the least scrutiny, then the fewest turns, then the fewest cards."""
    best_damage: int
    """The most that any best line deals."""
    best_cards: int
    """The cards that some best line plays."""
    every_best_refutes: bool
    every_best_eats: bool
    wins_on_main_path: bool
    wins_without_trap: bool
    wins_without_refuting: bool
    wins_distinctly: bool
    can_collapse: bool
