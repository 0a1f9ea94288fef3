"""Matching the names that people give their columns to a sheet's own."""

import re
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from typing import Any

from workbench.engine.editing.sheets import Column, Problem, Sheet
from workbench.engine.errors import quoted

_IGNORED_IN_NAMES = re.compile(r"[\s_.:*#-]+")
_CLOSING_NOTE = re.compile(r"[(\[][^()\[\]]*[)\]]$")
_LIKENESS_OF_A_TYPO = 0.8
_LONGEST_NAME = 80


def folded(name: str) -> str:
    return _IGNORED_IN_NAMES.sub("", name[:_LONGEST_NAME]).casefold()


class Headers:
    def __init__(self, sheet: Sheet[Any]) -> None:
        self.columns = sheet.columns
        self._by_name = {folded(alias): column for column in sheet.columns for alias in column.aliases}
        self._by_name |= {folded(column.name): column for column in sheet.columns}

    def column(self, name: str) -> Column | None:
        """A note in brackets, as in "Bonus (s)", makes no difference."""
        key = folded(name)
        return self._by_name.get(key) or self._by_name.get(_CLOSING_NOTE.sub("", key))

    def found(self, names: Iterable[str]) -> set[str]:
        return {column.name for column in map(self.column, names) if column}

    def missing(self, names: Iterable[str]) -> list[str]:
        found = self.found(names)
        return [column.name for column in self.columns if column.required and column.name not in found]

    def complete(self, names: Sequence[str]) -> bool:
        return bool(self.found(names)) and not self.missing(names)

    def fit(self, names: Sequence[str]) -> tuple[bool, int]:
        """Greater for a likelier header."""
        return self.complete(names), len(self.found(names))

    def places(self, names: Sequence[str], line: int) -> tuple[dict[str, int], list[Problem]]:
        """Where each column stands among `names`. A column's own name wins over an alias."""
        rivals: dict[str, list[int]] = {}
        for place, name in enumerate(names):
            if column := self.column(name):
                rivals.setdefault(column.name, []).append(place)
        places, problems = {}, []
        for column_name, candidates in rivals.items():
            best = [
                place for place in candidates if folded(names[place]) == folded(column_name)
            ] or candidates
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
            message = (
                f'Unknown column {quoted(name)}. Did you mean "{absent[close[0]].name}"? Rename or remove it.'
            )
            return Problem("error", "misspelt_column", message, line)
        return Problem("warning", "extra_column", f"The column {quoted(name)} is not used.", line)
