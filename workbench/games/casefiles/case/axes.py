"""The names of the ways in which cases vary, and what each shape asks of an accusation."""

from collections.abc import Sequence

DIFFICULTIES = ("easy", "medium", "hard")
SHAPES = (
    "classic",
    "frame_job",
    "false_alarm",
    "two_step",
    "reverse",
    "constraint",
    "collusion",
    "inside_job",
)
LIARS = ("confident_lie", "omission", "misremember", "misleading_truth")
EVASIVE_LIARS = ("omission", "misleading_truth")
"""They say nothing false."""
COVERAGES = ("full", "partial", "sparse")
TWISTS = (
    "device_gap",
    "false_positive",
    "reluctant_witness",
    "item_handoff",
    "time_confusion",
    "locked_room",
)
THEMES = ("pet_week", "delivery_week", "party_night", "renovation", "power_outage", "guest_weekend")
INCIDENT_KINDS = ("missing", "sabotage", "prank")
VERBS = ("gossip", "whereabouts", "interview", "search", "logs")

ANY = "any"
NONE = "none"

WINDOWS = ("W1", "W2", "W3", "W4", "W5", "W6")
INCIDENT_WINDOWS = (1, 2, 3, 4)
"""Windows are numbered from 0, so these are W2 to W5."""
LONGEST_DELAY = 2
"""The most windows between a two-step's setup and its effect."""

MUST_PROVE = {
    "classic": ("who", "when", "where", "how", "why"),
    "frame_job": ("who", "planted"),
    "false_alarm": ("when", "item"),
    "two_step": ("who", "when", "how"),
    "reverse": ("when", "where", "how"),
    "constraint": ("who", "when"),
    "collusion": ("who", "when"),
    "inside_job": ("who", "when", "why"),
}
"""`item` is the room that the item is in now. The form asks for it under "where"."""


def label(name: str) -> str:
    return name.replace("two_step", "two-step").replace("_", " ").capitalize()


def joined(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
