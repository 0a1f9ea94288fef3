"""A collection as a value. Each edit gives a new one."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from workbench.design.collections.kept import Kept
from workbench.engine.errors import InputError, quoted
from workbench.engine.words import counted

MOST_KEPT = 1000
LONGEST_NOTE = 1000

Day = int | date | str
"""A place from 1, or a date of a calendar."""


def read_date(given: date | str) -> date:
    if found := re.fullmatch(r"(\d{4}-\d\d-\d\d)([T ]\d\d:.*)?", str(given).strip()):
        with suppress(ValueError):
            return date.fromisoformat(found[1])
    raise InputError(f"{quoted(given)} is not a date. Write one as 2027-01-31.")


@dataclass(frozen=True)
class Entry:
    """A place in a collection, which in a calendar is a day."""

    kept: Kept
    note: str = ""
    locked: bool = False
    placed: bool = False
    """Whether a designer put it on this day, or swapped it there."""

    def __post_init__(self) -> None:
        if len(self.note) > LONGEST_NOTE:
            raise InputError(f"A note has at most {LONGEST_NOTE:,} characters, not {len(self.note):,}.")

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.kept.profile.title, "locked" * self.locked, self.note)))


@dataclass(frozen=True)
class CalendarPlan:
    """What a calendar was asked to be."""

    seed: str
    ramp: tuple[str, ...]
    gaps: Mapping[str, int] = field(default_factory=dict)
    """For each trait, the fewest days between two repeats."""
    options: Mapping[str, str] = field(default_factory=dict)
    start: date | None = None
    after: str = ""
    """The calendar that it follows, for when there are no dates to say."""
    where: tuple[str, ...] = ()
    """Conditions that each day meets, such as `best=0`, or `hard: depth=4` for one step of the ramp."""

    def difficulty_on(self, day: int) -> str:
        return self.ramp[(day - 1) % len(self.ramp)]

    def date_of(self, day: int) -> date | None:
        return self.start and self.start + timedelta(day - 1)

    def __str__(self) -> str:
        return f"seed {self.seed}, from {self.start or 'any day'}, {' '.join((*self.ramp, *self.where))}"


@dataclass(frozen=True)
class PuzzleCollection:
    """With a `plan` it is a calendar. Places count from 1."""

    name: str
    game: str
    entries: tuple[Entry, ...] = ()
    plan: CalendarPlan | None = None

    def __post_init__(self) -> None:
        if len(self.entries) > MOST_KEPT:
            raise InputError(f"A collection holds at most {MOST_KEPT:,} puzzles, not {len(self.entries):,}.")

    @property
    def place_noun(self) -> str:
        return "day" if self.plan else "puzzle"

    @property
    def size_text(self) -> str:
        return counted(len(self.entries), self.place_noun)

    @property
    def keyed(self) -> dict[str, Entry]:
        """By what stays the same through edits: a calendar's days, or else the puzzles themselves."""
        return {f"day {n}" if self.plan else each.kept.uid: each for n, each in enumerate(self.entries, 1)}

    def date_of(self, place: int) -> date | None:
        return self.plan.date_of(place) if self.plan else None

    def named(self, place: int) -> str:
        """By its date, if it has one."""
        return str(self.date_of(place) or f"{self.place_noun} {place}")

    def place(self, day: Day) -> int:
        if re.fullmatch(r"-?\d{1,9}", text := str(day).strip()):
            return int(text)
        if not (first := self.date_of(1)):
            raise InputError(f'"{self.name}" has no dates, so give a number and not {quoted(day)}.')
        if not 1 <= (place := (read_date(text) - first).days + 1) <= len(self.entries):
            last = self.named(len(self.entries))
            raise InputError(f'"{self.name}" runs from {first} to {last}, so it has no {text}.')
        return place

    def entry(self, place: int) -> Entry:
        if not 1 <= place <= len(self.entries):
            raise InputError(f'"{self.name}" has {self.size_text}, so there is no {self.place_noun} {place}.')
        return self.entries[place - 1]

    def unlocked(self, place: int) -> Entry:
        if self.entry(place).locked:
            raise InputError(f'{self.named(place).capitalize()} of "{self.name}" is locked. Unlock it first.')
        return self.entry(place)

    def place_of(self, uid: str) -> int | None:
        return next((place for place, entry in enumerate(self.entries, 1) if entry.kept.uid == uid), None)

    def adding(self, puzzles: Iterable[Kept], note: str = "") -> "PuzzleCollection":
        """One that is there already keeps its place, and takes the note if there is one."""
        if self.plan:
            raise InputError(f'"{self.name}" is a calendar. Keep the puzzle elsewhere, then put it on a day.')
        entries = {entry.kept.uid: entry for entry in self.entries}
        for kept in puzzles:
            old = entries.get(self._own(kept).uid, Entry(kept))
            entries[kept.uid] = replace(old, note=note.strip() or old.note)
        return replace(self, entries=tuple(entries.values()))

    def without(self, place: int) -> "PuzzleCollection":
        if self.plan:
            raise InputError("A calendar has a puzzle on every day. Replace the day instead.")
        self.unlocked(place)
        return replace(self, entries=self.entries[: place - 1] + self.entries[place:])

    def putting(self, place: int, kept: Kept) -> "PuzzleCollection":
        """The note stays."""
        if (other := self.place_of(kept.uid)) and other != place:
            raise InputError(f'That puzzle is already {self.named(other)} of "{self.name}".')
        return self._placing({place: replace(self.unlocked(place), kept=self._own(kept))})

    def swapping(self, one: int, other: int) -> "PuzzleCollection":
        """Notes move with their puzzles."""
        return self._placing({one: self.unlocked(other), other: self.unlocked(one)})

    def locking(self, place: int, locked: bool = True) -> "PuzzleCollection":
        return self._with({place: replace(self.entry(place), locked=locked)})

    def noting(self, place: int, note: str) -> "PuzzleCollection":
        return self._with({place: replace(self.entry(place), note=note.strip())})

    def _own(self, kept: Kept) -> Kept:
        if kept.game != self.game:
            raise InputError(f'"{self.name}" is a collection of {self.game}, not of {kept.game}.')
        return kept

    def _placing(self, moved: Mapping[int, Entry]) -> "PuzzleCollection":
        return self._with({place: replace(entry, placed=bool(self.plan)) for place, entry in moved.items()})

    def _with(self, changed: Mapping[int, Entry]) -> "PuzzleCollection":
        return replace(self, entries=tuple(changed.get(n, entry) for n, entry in enumerate(self.entries, 1)))
