"""A table's rows while they are edited, and which of them are on screen."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from workbench.design.text.text_files import LONGEST_CELL, MOST_ROWS
from workbench.engine.editing.sheets import Sheet
from workbench.engine.errors import InputError

ROWS_A_PAGE = 50
_COLUMN_LETTERS = (6, 64)
_RULE_LETTERS = 32
_CAPITAL_EXTRA = 0.4


class Rows:
    """Each row keeps one key for life, so an edit finds it however the table is sorted or filtered.

    Sorting and filtering choose what is `shown` only when asked, so that no row moves while typed in.
    """

    def __init__(self, sheet: Sheet[Any]) -> None:
        self.names = [column.name for column in sheet.columns]
        self._least_widths = {column.name: _RULE_LETTERS * bool(column.guide) for column in sheet.columns}
        self.cells: dict[int, dict[str, str]] = {}
        self.shown: list[int] = []
        self.widths: dict[str, int] = {}
        self.page = 0
        self.search = ""
        self.sort: tuple[str, bool] | None = None
        """A column, and whether it runs downward."""
        self.only: set[int] | None = None
        self._keys = count(1)

    def load(self, rows: Sequence[Mapping[str, str]]) -> None:
        _check_size(len(rows))
        self.cells, self.only = {}, None
        self.add(rows)
        self.arrange()

    def add(self, rows: Sequence[Mapping[str, str]]) -> list[int]:
        _check_size(len(self.cells) + len(rows))
        added = {next(self._keys): {name: row.get(name, "") for name in self.names} for row in rows}
        self.cells |= added
        self.shown += added
        return list(added)

    def remove(self, key: int) -> None:
        del self.cells[key]
        self.shown = [other for other in self.shown if other != key]
        self.turn_to(self.page)

    def put_back(self, key: int, cells: dict[str, str]) -> None:
        self.cells = dict(sorted({**self.cells, key: cells}.items()))
        self.arrange()

    def write(self, key: int, name: str, text: str) -> None:
        self.cells[key][name] = text[: LONGEST_CELL + 1]

    def paste(self, key: int, name: str, block: Sequence[Sequence[str]]) -> None:
        """Fills rightward and downward from a cell, as a spreadsheet does, and adds rows as needed."""
        start = self.shown.index(key)
        self.add([{}] * max(0, start + len(block) - len(self.shown)))
        for target, texts in zip(self.shown[start:], block, strict=False):
            for column, text in zip(self.names[self.names.index(name) :], texts, strict=False):
                self.write(target, column, text)

    def filled(self) -> dict[int, dict[str, str]]:
        return {key: dict(cells) for key, cells in self.cells.items() if any(map(str.strip, cells.values()))}

    def arrange(self) -> None:
        wanted = self.search.strip().casefold()
        self.shown = [
            key
            for key, cells in self.cells.items()
            if (self.only is None or key in self.only) and wanted in "\t".join(cells.values()).casefold()
        ]
        if self.sort:
            name, downward = self.sort
            self.shown.sort(key=lambda key: _natural(self.cells[key][name]), reverse=downward)
        self.widths = {
            name: max(least, _width(name, (cells[name] for cells in self.cells.values())))
            for name, least in self._least_widths.items()
        }
        self.turn_to(self.page)

    def show_only(self, keys: Collection[int] | None) -> None:
        self.only, self.search, self.page = None if keys is None else set(keys), "", 0
        self.arrange()

    def sort_by(self, name: str) -> None:
        """Upward, then downward, then in the table's own order."""
        upward, downward = (name, False), (name, True)
        self.sort = downward if self.sort == upward else None if self.sort == downward else upward
        self.page = 0
        self.arrange()

    @property
    def pages(self) -> int:
        return max(1, math.ceil(len(self.shown) / ROWS_A_PAGE))

    def turn_to(self, page: int) -> None:
        self.page = min(max(page, 0), self.pages - 1)

    def reveal(self, key: int) -> None:
        self.turn_to(self.shown.index(key) // ROWS_A_PAGE)

    def on_page(self) -> list[int]:
        return self.shown[self.page * ROWS_A_PAGE :][:ROWS_A_PAGE]


def _check_size(rows: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(f"A table holds at most {MOST_ROWS:,} rows.")


def _natural(text: str) -> tuple[bool, list[Any]]:
    """Puts 9 before 10, and empty cells last."""
    parts = re.split(r"([0-9]+(?:\.[0-9]+)?)", text.casefold())
    return not text, [float(part) if place % 2 else part for place, part in enumerate(parts)]


def _width(name: str, texts: Iterable[str]) -> int:
    narrowest, widest = _COLUMN_LETTERS
    longest = max((len(text) + sum(map(str.isupper, text)) * _CAPITAL_EXTRA for text in texts), default=0)
    return max(narrowest, len(name) + 2, min(widest, math.ceil(longest)))
