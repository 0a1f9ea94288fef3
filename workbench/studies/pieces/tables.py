"""The pieces of a table, which of them a puzzle holds, and the design without one."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from workbench.engine.deals import Deal
from workbench.engine.declarations import plain
from workbench.engine.editing.edits import edited, value_at
from workbench.engine.editing.rows import Cells, naming_column, row_keys, row_labels, row_name
from workbench.engine.editing.spellings import folded
from workbench.engine.errors import InputError, unknown_name
from workbench.engine.extras import measured
from workbench.engine.game import AnyGame, GameType
from workbench.engine.pieces import PieceTable
from workbench.engine.settings import Settings
from workbench.engine.streams import Stream

SIZE = "the number of pieces"


@dataclass(frozen=True)
class Piece:
    mark: object
    """What a puzzle knows it by, under any design."""
    id: str = field(compare=False)
    """As in a setting's path."""
    name: str = field(compare=False)


class Sighting(NamedTuple):
    """One puzzle."""

    value: float | None
    pieces: tuple[int, ...]
    """By their places in `Pieces.all`."""
    circumstances: Mapping[str, object]
    """By their words."""


class Pieces:
    """One table under one design. Rows that a puzzle cannot tell apart are one piece."""

    def __init__(self, game: AnyGame, table: PieceTable) -> None:
        self.game, self.table = game, table
        self._lists = _lists_of(game.settings, table)
        items = [item for items in self._lists.values() for item in items]
        rows = [dict(item) for item in items]
        self.noun = table.noun or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(items[0]).__name__).lower()
        self._by = table.by or ("id" if "id" in rows[0] else naming_column(rows))
        self._columns = list(rows[0])
        found: dict[object, Piece] = {}
        for key, label, row in zip(row_keys(rows), row_labels(rows), rows, strict=True):
            found.setdefault(mark := self._mark(row), Piece(mark, key, label))
        self.all = list(found.values())
        self._places = {mark: place for place, mark in enumerate(found)}

    def _mark(self, row: Cells) -> object:
        if self._by:
            return row[self._by]
        return json.dumps([plain(row[name]) for name in self._columns], default=str)

    def without(self, piece: Piece) -> dict[str, object]:
        """The edits that delete it."""
        edits = dict[str, object]()
        for path, items in self._lists.items():
            if len(kept := [it for it in items if self._mark(dict(it)) != piece.mark]) < len(items):
                edits[f"{self.game.name}.{path}"] = kept
        return edits

    def shuffled(self, stream: Stream) -> "Pieces":
        """Under the same design, but for the order of the rows."""
        edits = {path: stream.shuffled(items) for path, items in self._lists.items()}
        return Pieces(type(self.game)(edited(self.game.settings, edits)), self.table)

    def sighting(self, deal: Deal, metric: str | None) -> Sighting:
        game, table = self.game, self.table
        row = measured(game, deal, [metric]) if metric else {}
        if not row.keys() >= self._needed:
            row = game.measure(deal, ()) | row
        circumstances = {words: row[column] for column, words in table.allowing_for.items()}
        if table.held is None:
            state = plain(game.puzzle(deal))
            marks, circumstances = list(self._found_in(state)), circumstances | self._labels_of(state)
        elif isinstance(table.held, str):
            marks = [row[table.held]] if row[table.held] in self._places else row[table.held].split("+")
        else:
            marks = list(table.held(game, deal))
        held = tuple(sorted({self._places[mark] for mark in marks}))
        return Sighting(row.get(metric or ""), held, circumstances | {SIZE: len(marks)})

    @cached_property
    def _needed(self) -> set[str]:
        return {*self.table.allowing_for, *([self.table.held] if isinstance(self.table.held, str) else [])}

    def _found_in(self, data: Any) -> Iterator[object]:
        """A text that names a piece, or a record with its id, at any depth."""
        if isinstance(data, str):
            yield from [data] * (data in self._places)
        elif isinstance(data, list):
            for item in data:
                yield from self._found_in(item)
        elif isinstance(data, dict):
            is_row = data.keys() >= set([self._by] if self._by else self._columns)
            if is_row and isinstance(mark := self._mark(data), str | int) and mark in self._places:
                yield mark
            else:
                yield from self._found_in([*data.values(), *(key for key in data if data[key])])

    def _labels_of(self, state: Any) -> dict[str, object]:
        """The state's own texts and switches, such as its region, and the names of its records."""
        fields = state.items() if isinstance(state, dict) else ()
        labels = {name: row_name(it) if isinstance(it, dict) else it for name, it in fields}
        return {
            str(name).replace("_", " "): label
            for name, label in labels.items()
            if isinstance(label, str | bool) and not any(self._found_in(state[name]))
        }


def _lists_of(settings: Settings, table: PieceTable) -> dict[str, list[Any]]:
    """By path. A `*` stands for several."""
    outer, star, inner = table.path.partition(".*.")
    keys = row_keys([dict(row) for row in value_at(settings, outer)]) if star else ()
    paths = [f"{outer}.{key}.{inner}" for key in keys] if star else [outer]
    return {path: list(value_at(settings, path)) for path in paths}


def tables_of(game: AnyGame) -> dict[str, Pieces]:
    """By name, those that have rows."""
    return _tables_of(type(game), game.settings)


@lru_cache(maxsize=16)
def _tables_of(kind: GameType, settings: Settings) -> dict[str, Pieces]:
    game = kind(settings)
    return {it.name: Pieces(game, it) for it in game.piece_tables() if any(_lists_of(settings, it).values())}


def pieces_of(game: AnyGame, name: str | None) -> Pieces:
    """By the table's name, or by what its rows are called. None names the first."""
    if not (tables := tables_of(game)):
        raise InputError(f"{game.title} has no table of pieces. Declare one in its file with wb.table.")
    if name in tables:
        return tables[name]
    for table, pieces in tables.items():
        if name is None or folded(name) in map(folded, (table, pieces.noun, f"{pieces.noun}s")):
            return pieces
    raise unknown_name("table", name or "", tables)


@dataclass(frozen=True)
class Look:
    """The task that gives a puzzle's `Sighting`. With no metric, it only deals."""

    table: str
    metric: str | None = None

    def __call__(self, game: AnyGame, deal: Deal) -> Sighting:
        return pieces_of(game, self.table).sighting(deal, self.metric)
