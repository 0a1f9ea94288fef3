"""The numbers in the rows of a game's tables, as settings that the studies can move."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from workbench.design.tunable import Setting, bounds_of, tunables
from workbench.engine.editing.edits import value_at
from workbench.engine.editing.places import bare
from workbench.engine.editing.rows import (
    Cells,
    RowFinder,
    row_keys,
    row_labels,
    span_ends,
    span_value,
    spans_of,
    unknown_row,
)
from workbench.engine.editing.spellings import folded
from workbench.engine.errors import InputError, nearest, quoted, unknown_name
from workbench.engine.game import GameType
from workbench.engine.settings import Settings
from workbench.engine.words import humanised

EVERY_ROW = "*"

_ROOM_ON_A_SLIDER = 0.25
_USUAL_SLIDER = 20
_FEWEST_STEPS = 10

Ends = tuple[float, float]


@dataclass(frozen=True, eq=False)
class NumberColumn:
    table: str
    """Its path, from the game's name on."""
    name: str
    rows: Sequence[Cells]
    shared: Setting
    """What its settings have in common. Its path has `*` for the row."""

    @cached_property
    def settings(self) -> list[Setting]:
        """One a row."""
        return [
            replace(
                self.shared,
                path=f"{self.table}.{key}.{self.name}",
                groups=(*self.shared.groups, label),
                value=span_value(*(row[end] for end in span_ends(row, self.name) or [self.name] * 2)),
            )
            for key, label, row in zip(row_keys(self.rows), row_labels(self.rows), self.rows, strict=True)
        ]


@lru_cache(maxsize=8)
def number_columns(game: GameType, settings: Settings) -> tuple[NumberColumn, ...]:
    return tuple(column for sheet in game.sheets for column in _columns(game.name, sheet, settings))


def _columns(game: str, sheet: Any, settings: Settings) -> Iterator[NumberColumn]:
    if not (sheet.path and (rows := [dict(item) for item in value_at(settings, sheet.path)])):
        return
    fields, words = sheet.model.model_fields, {column.name: column.description for column in sheet.columns}
    for name in (*spans_of(rows[0]), *fields):
        ends = span_ends(rows[0], name) or (name,)
        if (kind := bare(fields[ends[0]].annotation)) not in (int, float):
            continue
        bounds = bounds_of(fields[ends[0]])
        values = [row[end] for row in rows for end in ends if row[end] is not None]
        shared = Setting(
            f"{game}.{sheet.path}.{EVERY_ROW}.{name}",
            humanised(name),
            words.get(name, f"Sets both {' and '.join(ends)}."),
            (sheet.title,),
            (),
            "integer" if kind is int else "number",
            None,
            bounds,
            *_slider(values, bounds, kind),
            in_table=True,
        )
        yield NumberColumn(f"{game}.{sheet.path}", name, rows, shared)


def _slider(values: Sequence[float], bounds: Ends, kind: type) -> tuple[Ends, float]:
    """What the column holds and a little more on each side, with a round step."""
    low, high = min(values, default=0), max(values, default=0)
    room = kind((high - low) * _ROOM_ON_A_SLIDER if low < high else abs(low) or _USUAL_SLIDER)
    step = 1 if kind is int else 10 ** math.floor(math.log10((high - low + room) / _FEWEST_STEPS))
    start, end = max(low - room, 0 if low >= 0 else -math.inf), high + room
    start, end = math.floor(start / step) * step, math.ceil(end / step) * step
    return (max(start, bounds[0]), min(end, bounds[1])), step


def numbers_named(game: GameType, settings: Settings, name: str) -> list[Setting]:
    """For `[TABLE.]ROW.COLUMN`, its setting, or every row's if ROW is `*`. Empty if no table is meant.

    A near miss is refused with the nearest row or column.
    """
    columns = number_columns(game, settings)
    steps = name.removeprefix(f"{game.name}.").split(".")
    for size in (2, 1):
        start = "." + ".".join(steps[:size]).casefold()
        if own := [column for column in columns if column.table.casefold().endswith(start)]:
            return _within(own, steps[size:])
    row, last = ".".join(steps[:-1]) or name, steps[-1]
    named = [column for column in columns if folded(column.name) == folded(last)]
    if own := _holding(named, row) or _holding(columns, row):
        return _within(own, steps)
    is_also_a_setting = any(it.path.endswith(f".{last}") for it in tunables(game.name, settings))
    return _within(named, steps) if named and not is_also_a_setting else []


def _holding(columns: Sequence[NumberColumn], row: str) -> list[NumberColumn]:
    return [column for column in columns if row == EVERY_ROW or RowFinder(column.rows).places(row)]


def _within(columns: Sequence[NumberColumn], steps: Sequence[str]) -> list[Setting]:
    names = list(dict.fromkeys(column.name for column in columns))
    if len(steps) < 2:
        column = next((each for each in columns if [each.name] == list(steps)), columns[0])
        places = RowFinder(column.rows).places("".join(steps)) or [0]
        raise InputError(f"Name a row and a column, such as {column.settings[places[0]].path}.")
    row, found = ".".join(steps[:-1]), [each for each in columns if folded(each.name) == folded(steps[-1])]
    if not found:
        if steps[-1] in columns[0].rows[0]:
            raise InputError(
                f"The column {quoted(steps[-1])} is not a number. Choose from: {', '.join(names)}."
            )
        raise unknown_name("column", steps[-1], names)
    if not (holding := _holding(found, row)):
        likeliest = max(found, key=lambda column: bool(nearest(row, row_keys(column.rows))))
        raise InputError(f"{likeliest.shared.groups[0]}: {unknown_row(row, likeliest.rows)}")
    if len(holding) > 1:
        paths = " or ".join(f"{column.table}.{row}.{column.name}" for column in holding)
        raise InputError(f"{quoted('.'.join(steps))} could be {paths}.")
    [column] = holding
    return column.settings if row == EVERY_ROW else [column.settings[RowFinder(column.rows).place(row)]]
