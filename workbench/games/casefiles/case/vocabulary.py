"""The names and numbers that every case shares: verbs, windows and the techniques of deduction."""

DIFFICULTIES = ("easy", "medium", "hard")
COVERAGES = ("full", "partial", "sparse")
INCIDENT_KINDS = ("missing", "sabotage", "prank")
VERBS = ("gossip", "whereabouts", "interview", "search", "logs")
PEOPLE_SOURCES = VERBS[:3]

ANY = "any"
NONE = "none"
WEEKLY = "weekly"

WINDOWS = ("W1", "W2", "W3", "W4", "W5", "W6")
ALL_WINDOWS = range(len(WINDOWS))
EVERY_WINDOW = (1 << len(WINDOWS)) - 1
INCIDENT_WINDOWS = (1, 2, 3, 4)
"""Windows are numbered from 0, so these are W2 to W5."""
LONGEST_DELAY = 2
"""The most windows between a two-step's setup and its effect."""


def label(name: str) -> str:
    return name.replace("two_step", "two-step").replace("_", " ").capitalize()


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
