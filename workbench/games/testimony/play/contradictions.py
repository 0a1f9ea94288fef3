"""How two cards bear on each other: they contradict, corroborate, or neither."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from workbench.games.testimony.content.pieces import Card, Claim, night_minute
from workbench.games.testimony.content.settings import HOME, Contradictions, Gaps


class Severity(IntEnum):
    NONE = 0
    MINOR = 1
    MAJOR = 2


About = Literal["state", "location"]
_Grade = tuple[Severity, About, int, int]
"""A conflict, less its cards."""


@dataclass(frozen=True, slots=True)
class Conflict:
    first: Card
    second: Card
    severity: Severity
    about: About
    gap: int
    needed: int
    """The shortest gap at which the two claims would agree."""


def conflict(first: Card, second: Card, table: Contradictions) -> Conflict | None:
    found = _worst(first.claim, second.claim, table)
    return found and Conflict(first, second, *found)


def severity(first: Claim | None, second: Claim | None, table: Contradictions) -> Severity:
    return found[0] if (found := _worst(first, second, table)) else Severity.NONE


def shared_claim(first: Claim | None, second: Claim | None) -> str | None:
    """The place or state on which two claims corroborate each other."""
    if first is None or second is None:
        return None
    if first.location and first.location == second.location:
        return first.location
    return first.state if first.state == second.state else None


def gap_between(first: Claim, second: Claim) -> int:
    later_start = max(night_minute(first.start), night_minute(second.start))
    return max(later_start - min(night_minute(first.end), night_minute(second.end)), 0)


def _worst(first: Claim | None, second: Claim | None, table: Contradictions) -> _Grade | None:
    """Of the two claims' states and their places. A tie goes to the states."""
    if first is None or second is None:
        return None
    by_state = _state_gaps(first.state, second.state, table)
    by_place = _place_gaps(first.location, second.location, table)
    if not (by_state or by_place):
        return None
    gap = gap_between(first, second)
    grades = filter(None, (_graded("state", gap, by_state), _graded("location", gap, by_place)))
    return max(grades, key=lambda grade: grade[0], default=None)


def _graded(about: About, gap: int, gaps: Gaps | None) -> _Grade | None:
    if gaps is None or gap >= (needed := max(gaps.major_below, gaps.minor_up_to + 1)):
        return None
    return Severity.MAJOR if gap < gaps.major_below else Severity.MINOR, about, gap, needed


def _state_gaps(first: str | None, second: str | None, table: Contradictions) -> Gaps | None:
    for one, other in ((first, second), (second, first)):
        if one == "ASLEEP" and other in table.waking_states:
            return table.asleep_awake
        if one == "DROWSY" and other == "ALERT":
            return table.drowsy_alert
    return None


def _place_gaps(first: str | None, second: str | None, table: Contradictions) -> Gaps | None:
    if first is None or second is None or first == second:
        return None
    away = [place for place in (first, second) if place != HOME and place not in table.rooms]
    if not away:
        return None if HOME in (first, second) else table.between_rooms
    return table.from_home.get(away[0], table.elsewhere) if len(away) == 1 else table.elsewhere
