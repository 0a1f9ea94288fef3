"""How a path names a row of a table, and a number in it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from workbench.engine.editing.spellings import folded
from workbench.engine.errors import InputError, quoted, unknown_name

Cells = Mapping[str, Any]

_SPAN = re.compile(r"(-?[\d.]+?)\s*(?:-|–|\.\.|to)\s*(-?[\d.]+)")


def row_name(row: Cells) -> str:
    """Its name, or else its first text, or else its id."""
    texts = [column for column, cell in row.items() if isinstance(cell, str) and cell]
    return row[min(texts, key=lambda column: (column != "name", column == "id"))] if texts else ""


def naming_column(rows: Sequence[Cells]) -> str | None:
    """`name`, or else the first column of text that tells the rows apart. With ids, any text will do."""
    texts = [column for column, cell in rows[0].items() if isinstance(cell, str) and column != "id"]
    telling = (
        it for it in texts if it == "name" or "id" in rows[0] or len({row[it] for row in rows}) == len(rows)
    )
    return min(telling, key=lambda column: column != "name", default="id" if "id" in rows[0] else None)


def row_labels(rows: Sequence[Cells]) -> list[str]:
    """For lists. A row that nothing names is spelt out."""
    column = naming_column(rows)
    return [
        str(row[column]) if column else ", ".join(f"{key} {cell}" for key, cell in row.items())
        for row in rows
    ]


def row_keys(rows: Sequence[Cells]) -> list[str]:
    """The usual step to each row: its id or its name where that tells it from the others, or its place."""
    keys = [str(row.get("id", "_".join(re.findall(r"\w+", row_name(row).lower())))) for row in rows]
    keys, finder = [key.replace(".", "_") for key in keys], RowFinder(rows)
    return [key if finder.places(key) == [place] else str(place) for place, key in enumerate(keys)]


class RowFinder:
    """By id, then by place from 0, then by id or name whatever its letter case and spacing."""

    def __init__(self, rows: Sequence[Cells]) -> None:
        self._rows = rows
        self._exact = {str(place): place for place in range(len(rows))}
        self._exact |= {str(row["id"]): place for place, row in enumerate(rows) if "id" in row}
        self._loose: dict[str, list[int]] = {}

    def places(self, step: str) -> list[int]:
        if step in self._exact:
            return [self._exact[step]]
        for place, row in enumerate(() if self._loose else self._rows):
            for name in {_letters(str(row.get("id", ""))), _letters(row_name(row))} - {""}:
                self._loose.setdefault(name, []).append(place)
        return self._loose.get(_letters(step), [])

    def place(self, step: str) -> int:
        found = self.places(step)
        if len(found) > 1:
            keys = row_keys(self._rows)
            choice = " or ".join(keys[place] for place in found[:6])
            raise InputError(f"{len(found)} rows are called {quoted(step)}. Write {choice}.")
        if not found:
            raise unknown_row(step, self._rows)
        return found[0]


def unknown_row(step: str, rows: Sequence[Cells]) -> InputError:
    keys = row_keys(rows)
    spelt = {"", *map(_letters, keys)}
    names = (name for name in map(row_name, rows) if _letters(name) not in spelt)
    return unknown_name("row", step, dict.fromkeys((*keys, *names)))


def _letters(name: str) -> str:
    return re.sub(r"\W", "", folded(name))


def span_ends(row: Cells, column: str) -> tuple[str, str] | None:
    """`power` stands for both `min_power` and `max_power`."""
    ends = f"min_{column}", f"max_{column}"
    return ends if column not in row and all(end in row for end in ends) else None


def spans_of(row: Cells) -> list[str]:
    return [name for column in row if span_ends(row, name := column.removeprefix("min_"))]


def span_value(low: Any, high: Any) -> Any:
    """One number, or a text such as `5-16`."""
    return low if low == high else f"{low}-{high}"


def span_cells(value: object) -> tuple[object, ...]:
    both = _SPAN.fullmatch(value.strip()) if isinstance(value, str) else None
    return both.groups() if both else (value, value)
