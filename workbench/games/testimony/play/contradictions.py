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
    if first.claim is None or second.claim is None:
        return None
    gap = gap_between(first.claim, second.claim)
    limits = _limits(first.claim, second.claim, table)
    if not limits:
        return None
    about, gaps = max(limits, key=lambda limit: _severity(gap, limit[1]))
    if not (worst := _severity(gap, gaps)):
        return None
    return Conflict(first, second, worst, about, gap, max(gaps.major_below, gaps.minor_up_to + 1))


def severity(first: Claim | None, second: Claim | None, table: Contradictions) -> Severity:
    if first is None or second is None or not (limits := _limits(first, second, table)):
        return Severity.NONE
    gap = gap_between(first, second)
    return max([_severity(gap, gaps) for _, gaps in limits])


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


def _severity(gap: int, gaps: Gaps) -> Severity:
    if gap < gaps.major_below:
        return Severity.MAJOR
    return Severity.MINOR if gap <= gaps.minor_up_to else Severity.NONE


def _limits(first: Claim, second: Claim, table: Contradictions) -> list[tuple[About, Gaps]]:
    limits: list[tuple[About, Gaps]] = []
    if gaps := _state_gaps(first.state, second.state, table):
        limits.append(("state", gaps))
    if gaps := _place_gaps(first.location, second.location, table):
        limits.append(("location", gaps))
    return limits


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
