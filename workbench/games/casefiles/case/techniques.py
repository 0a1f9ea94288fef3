"""The four techniques of deduction. A set of them is the bits of an integer."""

LISTS, MAP, ACCOUNTS, COUNTING = 1, 2, 4, 8
ALL_TECHNIQUES = LISTS | MAP | ACCOUNTS | COUNTING

TECHNIQUES = {
    1: "Lists and records",
    2: "The map",
    3: "One account against another",
    4: "Counting and supposing",
}
"""By depth."""
DEPTHS = tuple(str(depth) for depth in TECHNIQUES)
"""As a mix or an option names them."""
DEEP = 3
"""From this depth on, a case cannot be proved without interviews."""


def up_to(depth: int) -> int:
    return (1 << depth) - 1
