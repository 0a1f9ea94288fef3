"""Three-way merges of designs, path by path and row by row."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any, Literal

from pydantic import BaseModel

from workbench.design.changes import shown
from workbench.design.collections.collection import Entry, PuzzleCollection
from workbench.design.collections.files import COLLECTIONS, CollectionFile
from workbench.design.designs import Design, json_text
from workbench.design.loading import read_settings
from workbench.engine.editing.edits import InvalidSettings, opened
from workbench.engine.errors import quoted
from workbench.engine.goals import GameSettings
from workbench.engine.paths import FIRST_GAMES
from workbench.engine.registry import game_names
from workbench.engine.settings import digest_of

Side = Literal["mine", "theirs"]

_ABSENT: Any = type("Absent", (), {"__repr__": lambda _: "absent"})()
_UNKNOWN: Any = object()
_ROW_KEYS = ("id", "name")
_MOST_DAYS_NAMED = 4


@dataclass(frozen=True, slots=True)
class MergeConflict:
    """A value that both sides changed, or a whole game if their changes are valid only apart."""

    path: str
    mine: Any
    theirs: Any
    fault: str = ""

    @property
    def key(self) -> str:
        """Stands for these very values, so that a choice never carries over to others."""
        return digest_of(repr((self.path, self.mine, self.theirs)))

    def text(self, side: Side) -> str:
        value = getattr(self, side)
        if self.fault:
            return "all its settings"
        return "removed" if value is _ABSENT else _text(value)


@dataclass(frozen=True)
class Days:
    """Days among which puzzles moved or changed. They are taken together from one side."""

    entries: tuple[Entry | None, ...]

    def __str__(self) -> str:
        return "; ".join(str(entry or "removed") for entry in self.entries)


Chooser = Callable[[MergeConflict], Side]


def merged(base: Design | None, mine: Design, theirs: Design, choose: Chooser) -> Design:
    """`theirs` with the changes that led from `base` to `mine`. With no base, every difference conflicts."""
    design = Design(_merged_texts(base, mine, theirs, choose))
    for game in game_names():
        data = _merged(game, base[game] if base else _UNKNOWN, mine[game], theirs[game], choose)
        try:
            settings = data if isinstance(data, GameSettings) else read_settings(game, data, game)
        except InvalidSettings as error:
            settings = _chosen(MergeConflict(game, mine[game], theirs[game], str(error)), choose)
        design = design.with_settings(game, settings)
    sides = (base.collections if base else {}, mine.collections, theirs.collections)
    files = {
        name: _merged_collection(name, [side.get(name, _ABSENT) for side in sides], choose)
        for name in {**mine.collections, **theirs.collections}
    }
    return Design(design.held, {name: file for name, file in files.items() if file is not _ABSENT})


def _merged_texts(base: Design | None, mine: Design, theirs: Design, choose: Chooser) -> dict[str, str]:
    """Values as they are held, so that those which a game's file does not take now are merged too."""
    texts, working = {}, game_names()
    for game in {**mine.held, **theirs.held}:
        if game not in working or mine[game].follows_defaults:
            # A first game's settings are held whole or not at all.
            lacking = _ABSENT if game in FIRST_GAMES else {}
            old, my, their = (
                _UNKNOWN if not side else json.loads(side.text(game)) if game in side.held else lacking
                for side in (base, mine, theirs)
            )
            data = _merged(game, old, my, their, (lambda _: "mine") if game in working else choose)
            texts[game] = json_text({} if data is _ABSENT else data)
    return texts


def _merged_collection(name: str, files: list[Any], choose: Chooser) -> Any:
    """Puzzle by puzzle, or day by day. One that is damaged or is of another kind now is taken whole."""
    path, (base, mine, theirs) = f"{COLLECTIONS}.{name}", files
    sound = [file.opened() for file in files if file is not _ABSENT and not file.problem]
    layouts = {(each.game, bool(each.plan)) for each in sound}
    are_alike = len(sound) == 3 - (base is _ABSENT) and len(layouts) == 1
    if not are_alike or _ABSENT in (mine, theirs) or base in (mine, theirs):
        return _merged(path, base, mine, theirs, choose)
    old, my, their = [replace(sound[0], entries=(), plan=None), *sound][-3:]
    plan = _merged(f"{path}.plan", old.plan, my.plan, their.plan, choose)
    if plan:
        entries = _merged_days(path, (old, my, their), choose)
    else:
        parts = [{uid: vars(entry) for uid, entry in each.keyed.items()} for each in (old, my, their)]
        entries = [Entry(**entry) for entry in _merged(path, parts[0], parts[1], parts[2], choose).values()]
    return CollectionFile.of(replace(my, entries=tuple(entries), plan=plan))


def _merged_days(path: str, sides: Sequence[PuzzleCollection], choose: Chooser) -> list[Entry]:
    """A lock or a note never leaves its puzzle, and a swap is never taken by halves."""
    days, found = [dict(enumerate(side.entries, 1)) for side in sides], {}
    for linked in _linked(days):
        where = f"{path}.{', '.join(map(sides[1].named, linked[:_MOST_DAYS_NAMED]))}"
        where += " and others" * (len(linked) > _MOST_DAYS_NAMED)
        old, my, their = (tuple(map(side.get, linked)) for side in days)
        if len(linked) == 1 and old[0] and my[0] and their[0] and old[0].kept == my[0].kept == their[0].kept:
            found[linked[0]] = Entry(**_merged(where, vars(old[0]), vars(my[0]), vars(their[0]), choose))
        else:
            found |= zip(
                linked, _merged(where, Days(old), Days(my), Days(their), choose).entries, strict=True
            )
    return [found[day] for day in sorted(found) if found[day]]


def _linked(sides: Sequence[Mapping[int, Entry]]) -> list[list[int]]:
    """The days in groups: those that held one puzzle on any side, and those that some side lacks."""
    groups = {day: {day} for day in range(1, max(map(len, sides)) + 1)}
    first: dict[str, int] = {}
    pairs = [(day, first.setdefault(entry.kept.uid, day)) for side in sides for day, entry in side.items()]
    shortest = min(filter(None, map(len, sides)), default=0)
    for one, other in (*pairs, *((day, len(groups)) for day in groups if day > shortest)):
        if groups[one] is not groups[other]:
            joined = groups[one] | groups[other]
            groups |= dict.fromkeys(joined, joined)
    return [sorted(group) for day, group in groups.items() if day == min(group)]


def _chosen(conflict: MergeConflict, choose: Chooser) -> Any:
    return getattr(conflict, choose(conflict))


def _merged(path: str, base: Any, mine: Any, theirs: Any, choose: Chooser) -> Any:
    if _same(mine, base) or _same(mine, theirs):
        return theirs
    if _same(theirs, base):
        return mine
    if keyed := _keyed(base, mine, theirs):
        old, my, their = keyed
        lacking = _UNKNOWN if base is _UNKNOWN else _ABSENT
        entries = {
            key: _merged(
                f"{path}.{key}", old.get(key, lacking), my.get(key, _ABSENT), their.get(key, _ABSENT), choose
            )
            for key in _order(list(old), list(my), list(their))
        }
        kept = {key: entry for key, entry in entries.items() if entry is not _ABSENT}
        return list(kept.values()) if isinstance(mine, tuple) else kept
    if all(isinstance(side, tuple) for side in (base, mine, theirs)):
        rows = spliced(base, mine, theirs)
        if rows is not None:
            return rows
    return _chosen(MergeConflict(path, mine, theirs), choose)


def _same(one: Any, other: Any) -> bool:
    """Unlike `==`, this minds the order of names, which decides the order of draws."""
    return one is other or (one == other and (not isinstance(one, dict) or list(one) == list(other)))


def _keyed(base: Any, mine: Any, theirs: Any) -> list[Mapping[Any, Any]] | None:
    """The three as groups whose parts have names: fields, the ids of rows, or places in a plain list."""
    sides = [() if base is _UNKNOWN and isinstance(mine, tuple) else base, mine, theirs]
    if all(isinstance(side, BaseModel | Mapping) or side is _UNKNOWN for side in sides):
        return [{} if side is _UNKNOWN else opened(side) for side in sides]
    if not all(isinstance(side, tuple) for side in sides):
        return None
    rows = [row for side in sides for row in side]
    if not any(isinstance(row, BaseModel) for row in rows):
        return [dict(enumerate(side)) for side in sides] if len(set(map(len, sides))) == 1 else None
    for name in _ROW_KEYS:
        if all(hasattr(row, name) for row in rows):
            keyed: list[Mapping[Any, Any]] = [{getattr(row, name): row for row in side} for side in sides]
            if sum(map(len, keyed)) == len(rows):
                return keyed
    return None


def _order(base: Sequence[Any], mine: Sequence[Any], theirs: Sequence[Any]) -> list[Any]:
    """That of the side that moved rows. The other side's new rows follow the ones that they followed."""
    common = set(base) & set(mine)
    i_moved = [key for key in base if key in common] != [key for key in mine if key in common]
    leading, other = (mine, theirs) if i_moved else (theirs, mine)
    followers: dict[Any, list[Any]] = {key: [] for key in (_ABSENT, *leading)}
    last = _ABSENT
    for key in other:
        if key in followers:
            last = key
        else:
            followers[last].append(key)
    return [key for lead, rest in followers.items() for key in (lead, *rest) if key is not _ABSENT]


def spliced(base: Sequence[Any], mine: Sequence[Any], theirs: Sequence[Any]) -> list[Any] | None:
    """For rows with no ids. None if both sides changed one stretch."""
    stretches = []
    for side in (mine, theirs):
        matcher = SequenceMatcher(None, list(map(repr, base)), list(map(repr, side)), autojunk=False)
        for kind, start, end, first, last in matcher.get_opcodes():
            if kind != "equal" and (start, end, side[first:last]) not in stretches:
                stretches.append((start, end, side[first:last]))
    rows: list[Any] = []
    reached = 0
    for start, end, new in sorted(stretches, key=lambda stretch: stretch[:2]):
        if start < reached:
            return None
        rows += [*base[reached:start], *new]
        reached = end
    return [*rows, *base[reached:]]


def _text(value: Any) -> str:
    if isinstance(value, Days):
        return str(value)[:200]
    parts = opened(value)
    if isinstance(parts, dict):
        return quoted(", ".join(str(part) for part in parts.values() if isinstance(part, str | int | float)))
    return f"[{', '.join(map(_text, parts))}]"[:200] if isinstance(parts, list) else shown(value)
