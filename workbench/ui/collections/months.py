"""A collection's rows, a month to a page, and its ramp as asked and as delivered."""

from dataclasses import dataclass
from datetime import date
from itertools import groupby
from statistics import fmean
from typing import Any

from workbench.engine.metrics import Row

_DAYS_A_PAGE = 28


@dataclass(frozen=True)
class Month:
    title: str
    rows: list[Row]
    blanks: int | None
    """The weekdays before its first day, or None if it has no dates."""


def months_of(rows: list[Row], noun: str) -> list[Month]:
    months = []
    for _, group in groupby(
        rows, lambda row: row["date"][:7] if row["date"] else (row["day"] - 1) // _DAYS_A_PAGE
    ):
        days = list(group)
        if days[0]["date"]:
            first = date.fromisoformat(days[0]["date"])
            months.append(Month(f"{first:%B %Y}", days, first.weekday()))
        else:
            months.append(Month(f"{noun.capitalize()}s {days[0]['day']} to {days[-1]['day']}", days, None))
    return months


def ramp_of(rows: list[Row]) -> list[dict[str, Any]]:
    steps: dict[str, list[Row]] = {}
    for row in rows:
        steps.setdefault(row["asked"], []).append(row)
    return [
        {
            "asked": asked,
            "days": len(days),
            "delivered": sum(row["difficulty"] == asked for row in days),
            **{name: how([row["hardness"] for row in days]) for name, how in _FIGURES.items()},
        }
        for asked, days in steps.items()
        if asked
    ]


_FIGURES: dict[str, Any] = {"mean": fmean, "low": min, "high": max}
