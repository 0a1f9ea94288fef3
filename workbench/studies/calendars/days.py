"""Which date it is for whom, and a player's streak."""

from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from workbench.engine.errors import unknown_name

# No clock on Earth is further ahead of UTC, and none further behind.
_FURTHEST_AHEAD = timedelta(hours=14)
_AREAS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific", "UTC")


def now() -> datetime:
    """The server's clock decides. A browser only says where it is."""
    return datetime.now(UTC)


def latest_date() -> date:
    """The last that has begun anywhere."""
    return (now() + _FURTHEST_AHEAD).date()


@cache
def zone_names() -> tuple[str, ...]:
    return tuple(sorted(name for name in available_timezones() if name.partition("/")[0] in _AREAS))


def zone_named(name: str) -> tzinfo:
    if name not in zone_names():
        raise unknown_name("time zone", name, zone_names())
    return ZoneInfo(name)


def players_zone(name: str, minutes_ahead: int) -> tzinfo:
    """A browser may name no place, or one that is newer than the server's list. Then its offset counts."""
    most = _FURTHEST_AHEAD // timedelta(minutes=1)
    offset = timedelta(minutes=min(max(minutes_ahead, -most), most))
    return ZoneInfo(name) if name in zone_names() else timezone(offset)


def today_in(zone: tzinfo) -> date:
    return now().astimezone(zone).date()


def start_of(day: date, zone: tzinfo) -> datetime:
    """In UTC, so that the time until then is right on a day of 23 or 25 hours."""
    return datetime.combine(day, time(), zone).astimezone(UTC)


def streak_to(day: int, finished: Collection[int]) -> int:
    """How many days in a row, ending with that one."""
    first = day
    while first in finished:
        first -= 1
    return day - first


def streak_on(today: int, finished: Collection[int], begun: Collection[int]) -> int:
    """Today is no miss until it is over, and neither is a game of yesterday's that is still to finish."""
    last = today if today in finished else today - 1
    if last in begun and last not in finished:
        last -= 1
    return streak_to(last, finished)
