"""A table put into a game's settings, with the file's problems and the game's in one list."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from workbench.design.tables.table import Table
from workbench.engine.editing.sheets import Problem, Record, Sheet
from workbench.engine.errors import unknown_name
from workbench.engine.registry import game_named, game_names

_KEPT_ROWS_START = 10_000_000
"""Past any line of a file, so that problems about the rows already in the design can be told apart."""


def sheet_named(name: str) -> tuple[str, Sheet[Any]]:
    """The name of a sheet's game, and the sheet. A game's own name stands for its first sheet."""
    known = []
    for game in game_names():
        for sheet in game_named(game).sheets:
            if name in (sheet.name, game):
                return game, sheet
            known.append(sheet.name)
    raise unknown_name("table", name, known)


def imported(settings: Any, table: Table, *, append: bool = False) -> tuple[Any | None, list[Problem]]:
    """The settings with the table's rows, or None if anything is an error, and all problems by line."""
    rows = table.sheet.write(settings) if append else []
    kept = [Record(_KEPT_ROWS_START + place, cells) for place, cells in enumerate(rows)]
    changed, found = table.sheet.read(settings, [*kept, *table.records])
    problems = [*table.problems, *_about_new_rows(found, table.errors)]
    return (None if table.errors else changed), sorted(problems, key=lambda problem: problem.line or 0)


def _about_new_rows(problems: Sequence[Problem], unread: Sequence[Problem]) -> list[Problem]:
    # What could not be read has its problem already, and the game would only call it empty.
    explained = {(error.line, error.column) for error in unread}
    about_new = []
    for problem in problems:
        if (problem.line or 0) >= _KEPT_ROWS_START:
            if problem.severity == "error":
                about_new.append(replace(problem, line=None))
        elif not {(problem.line, problem.column), (problem.line, None)} & explained:
            about_new.append(problem)
    return about_new
