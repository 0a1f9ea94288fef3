"""Matching the names that people give their columns to a sheet's own."""

import re
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from typing import Any

from workbench.engine.editing.sheets import Column, Match, Problem, Sheet
from workbench.engine.editing.spellings import folded
from workbench.engine.errors import quoted

ENCODING = ("file", "encoding")
WORKSHEET, READ = "worksheet", "read"
"""Choices about the file itself are remembered as matches of values, in columns that no table has."""

_CLOSING_NOTE = re.compile(r"[(\[][^()\[\]]*[)\]]$")
_LIKENESS_OF_A_TYPO = 0.8
_LONGEST_HEADER = 40


class Headers:
    def __init__(self, sheet: Sheet[Any], matches: Iterable[Match] = ()) -> None:
        self.sheet, self.columns = sheet, sheet.columns
        self._by_name = {folded(alias): column for column in sheet.columns for alias in column.aliases}
        self._by_name |= {folded(column.name): column for column in sheet.columns}
        self._matched = {each.subject[1:]: each.ours for each in matches if each.table == sheet.name}

    def column(self, name: str) -> Column | None:
        """Neither a plural nor a note in brackets, as in "Bonus (s)", makes a difference."""
        if (ours := self.match("", name)) is not None:
            return self._by_name.get(folded(ours))
        bare = _CLOSING_NOTE.sub("", key := folded(name))
        return next(
            filter(None, map(self._by_name.get, (key, bare, bare.removesuffix("s"), f"{bare}s"))), None
        )

    def is_left_out(self, name: str) -> bool:
        return self.match("", name) == ""

    def value(self, column: Column, cell: str) -> str:
        parts = cell.split(", ") if column.kind == "list" else [cell]
        return ", ".join(filter(None, (self.match(column.name, part, part) for part in parts)))

    def match(self, column: str, theirs: str, otherwise: str | None = None) -> str | None:
        return (
            self._matched.get((column, folded(theirs) or theirs), otherwise) if self._matched else otherwise
        )

    def found(self, names: Iterable[str]) -> set[str]:
        return {column.name for column in map(self.column, names) if column}

    def missing(self, names: Iterable[str]) -> list[str]:
        found = self.found(names)
        return [column.name for column in self.columns if column.required and column.name not in found]

    def complete(self, names: Sequence[str]) -> bool:
        return bool(self.found(names)) and not self.missing(names)

    def fit(self, names: Sequence[str]) -> tuple[bool, bool, int, int]:
        """Greater for a likelier header. With no names of ours to go by, that is many short names."""
        complete, words = self.complete(names), [name for name in names if name]
        is_terse = all(len(word) <= _LONGEST_HEADER for word in words)
        width = len(words) if is_terse and not complete else 0
        return complete, width > 1, len(self.found(names)), width

    def places(self, names: Sequence[str], line: int) -> tuple[dict[str, int], list[Problem]]:
        """Where each column stands among `names`. A match wins over its name, and that over an alias."""
        rivals: dict[str, list[int]] = {}
        for place, name in enumerate(names):
            if column := self.column(name):
                rivals.setdefault(column.name, []).append(place)
        places, problems = {}, []
        for column_name, candidates in rivals.items():
            chosen = [place for place in candidates if self.match("", names[place])]
            named = [place for place in candidates if folded(names[place]) == folded(column_name)]
            best = chosen or named or candidates
            places[column_name] = best[0]
            if len(best) > 1:
                both = " and ".join(quoted(names[place]) for place in best[:2])
                message = f"{both} both give the {column_name}. Remove or rename one."
                problems.append(Problem("error", "repeated_column", message, line, column_name))
        return places, problems

    def unused(self, name: str, line: int, present: Collection[str]) -> Problem:
        """Leaving out a misspelt column would lose its values, so that is an error."""
        absent = {key: column for key, column in self._by_name.items() if column.name not in present}
        if close := get_close_matches(folded(name), absent, n=1, cutoff=_LIKENESS_OF_A_TYPO):
            meant = absent[close[0]].name
            message = f'Unknown column {quoted(name)}. Did you mean "{meant}"? Rename, match or remove it.'
            return Problem("error", "misspelt_column", message, line)
        return Problem("warning", "extra_column", f"The column {quoted(name)} is not used.", line)
