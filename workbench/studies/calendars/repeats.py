"""Near repeats: two days that share a trait, with fewer days between them than the calendar allows."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache

from workbench.design.collections.collection import MOST_KEPT, PuzzleCollection
from workbench.design.collections.kept import Kept
from workbench.design.designs import Design
from workbench.design.text.yaml_reading import read_yaml
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.paths import CONTENT
from workbench.engine.registry import game_named
from workbench.players.publisher import Traits, WindowRule


@cache
def _usual(game: str) -> Mapping[str, Mapping[str, str]]:
    path = CONTENT / "calendars.yaml"
    return read_yaml(path.read_text(encoding="utf-8"), str(path)).data.get(game, {})


def chosen_gaps(
    game: str, asked: Mapping[str, object], old: Mapping[str, int] | None = None
) -> dict[str, int]:
    usual = {trait: int(entry["gap"]) for trait, entry in _usual(game).items()}
    usual |= game_named(game).calendar_gaps
    gaps = {trait: (old or {}).get(trait, days) for trait, days in usual.items()}
    for trait, days in asked.items():
        if trait not in gaps:
            raise unknown_name("gap", trait, gaps)
        if not (str(days).isdecimal() and len(str(days)) < 9 and int(str(days)) <= MOST_KEPT):
            raise InputError(f"The {trait} gap is 0 to {MOST_KEPT:,} days, not {quoted(days)}.")
        gaps[trait] = int(str(days))
    return gaps


def collections_of(design: Design, game: str) -> list[PuzzleCollection]:
    """Those that can be opened."""
    sound = (file.opened() for file in design.collections.values() if not file.problem)
    return [each for each in sound if each.game == game]


def other_calendars(design: Design, calendar: PuzzleCollection) -> list[PuzzleCollection]:
    return [
        each for each in collections_of(design, calendar.game) if each.plan and each.name != calendar.name
    ]


def adjoining(
    calendar: PuzzleCollection, days: int, others: Iterable[PuzzleCollection]
) -> dict[int, tuple[Kept, str]]:
    """The other calendars' days before and after its own, by the number that each would have in it.

    Each has its puzzle and its name. Calendars that share a date run side by side, and have no join.
    """
    found: dict[int, tuple[Kept, str]] = {}
    for other in others:
        if (start := calendar.date_of(1)) and (theirs := other.date_of(1)):
            shift = (theirs - start).days
        elif calendar.plan and calendar.plan.after == other.name:
            shift = -len(other.entries)
        elif other.plan and other.plan.after == calendar.name:
            shift = days
        else:
            continue
        if not -len(other.entries) < shift < days:
            for place, entry in enumerate(other.entries, 1):
                found[place + shift] = entry.kept, f"{other.named(place)} of “{other.name}”"
    return found


def unbroken(days: int, known: Container[int], rules: Iterable[WindowRule]) -> range:
    """A calendar's days, and those next to them that its rules reach with no day missing in between."""
    reach, first, last = max((rule.span for rule in rules), default=1) - 1, 1, days
    while first - 1 in known and first > 1 - reach:
        first -= 1
    while last + 1 in known and last < days + reach:
        last += 1
    return range(first, last + 1)


def repeats(
    game: str, gaps: Mapping[str, int], days: Mapping[int, Traits], day: int, traits: Traits
) -> Iterator[tuple[str, int]]:
    """Each trait and other day that a puzzle with `traits` would repeat. Days count from 1."""
    for trait, values in traits.items():
        gap, own, shared = gaps.get(trait, 0), set(values), int(_usual(game).get(trait, {}).get("shared", 1))
        for other in range(day - gap + 1, day + gap):
            theirs = days.get(other)
            if other != day and theirs and len(own.intersection(theirs.get(trait, ()))) >= shared:
                yield trait, other
