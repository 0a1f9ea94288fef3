"""A table put into a game's settings, with a designer's own columns and values matched to the game's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from workbench.design.tables.table import ENCODING, READ, WORKSHEET, Headers, Table
from workbench.engine.editing.edits import edited, validated
from workbench.engine.editing.rows import naming_column
from workbench.engine.editing.sheets import Match, Problem, Record, Sheet
from workbench.engine.editing.spellings import as_one_of, folded, items
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.paths import FIRST_GAMES
from workbench.engine.registry import game_named, game_names

_KEPT_ROWS_START = 10_000_000
"""Past any line of a file, so that problems about the rows already in the design can be told apart."""

_EXAMPLES = 3
_MOST_VALUES = 40


def sheet_named(name: str) -> tuple[str, Sheet[Any]]:
    """A table's game and itself, by `TABLE` or `GAME.TABLE`. A game's own name stands for its first."""
    known = [(game, sheet) for game in game_names() for sheet in game_named(game).sheets]
    found = [(game, sheet) for game, sheet in known if name in (sheet.name, game, f"{game}.{sheet.name}")]
    if not found:
        raise unknown_name("table", name, dict.fromkeys(sheet.name for _, sheet in known))
    if found[0][0] not in FIRST_GAMES and len(dict(found)) > 1:
        names = " or ".join(f"{game}.{sheet.name}" for game, sheet in found)
        raise InputError(f"Several games have a table {quoted(name)}. Write {names}.")
    return found[0]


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
            about_new.append(problem.citing(_row_on))
    return about_new


def _row_on(line: int) -> str:
    return f"row {line - _KEPT_ROWS_START + 1} of the design" if line >= _KEPT_ROWS_START else f"line {line}"


def updating(rows: Sequence[Mapping[str, str]], table: Table) -> list[Mapping[str, str]]:
    """`rows`, with the file's cells in each that it also has, and then the file's other rows.

    A row is known by its id, or else by its name, or else by all its cells.
    """
    sheet, result = table.sheet, list(rows)
    texts = [{it.name: row[it.name] for it in sheet.columns if it.kind == "text"} for row in rows]
    naming = naming_column(texts) if rows else None

    def keys(record: Record) -> list[object]:
        cells = record.filled
        named = [(sheet.scope(record), it, cells[it]) for it in ("id", naming) if it in cells]
        return [*named, frozenset(cells.items())]

    places: dict[object, list[int]] = {}
    for place, row in enumerate(rows):
        for key in keys(Record(place, row)):
            places.setdefault(key, []).append(place)
    for record in table.records:
        same = next((it for it in places.get(keys(record)[0], ()) if result[it] is rows[it]), None)
        if same is None:
            result.append(record.cells)
        else:  # Other tables may name the row by an id that the file lacks.
            given = {name: cell for name, cell in record.cells.items() if name in table.present}
            result[same] = {**rows[same], **given, "id": record.filled.get("id", rows[same].get("id", ""))}
    return result


class Pairing(NamedTuple):
    """One line of a preview: a column of the file, or with `column`, one of its values."""

    column: str
    theirs: str
    ours: str | None
    """None if nothing is known of it, and empty if it is left out."""
    choices: Sequence[str]
    examples: Sequence[str] = ()


def pairings(settings: Any, table: Table) -> list[Pairing]:
    """Every column of the file, and then each value that is matched already or that the game refuses."""
    sheet, headers, columns = table.sheet, table.headers, []
    values: dict[tuple[str, str], Pairing] = {}
    choices, names = sheet.choices(settings), [column.name for column in sheet.columns]
    faulty = {(each.line, each.column) for each in imported(settings, table)[1]}
    for theirs, cells in table.theirs.items():
        column, examples = headers.column(theirs), list(dict.fromkeys(cell for _, cell in cells))
        ours = column.name if column else "" if headers.is_left_out(theirs) else None
        columns.append(Pairing("", theirs, ours, names, examples[:_EXAMPLES]))
        if not column or column.name not in choices:
            continue
        known = choices[column.name]
        for record, cell in cells:
            for value in items(cell) if column.kind == "list" else [cell]:
                meant, is_faulty = headers.value(column, value), (record.line, column.name) in faulty
                if meant != value or (is_faulty and as_one_of(value, known) not in known):
                    pairing = Pairing(column.name, value, None if meant == value else meant, known)
                    values.setdefault((column.name, folded(value) or value), pairing)
    return [*_about_the_file(table), *columns, *list(values.values())[:_MOST_VALUES]]


def _about_the_file(table: Table) -> Iterator[Pairing]:
    if table.spellings:
        words = table.spellings.get(table.guessed_encoding, ())
        yield Pairing(*ENCODING, table.guessed_encoding or None, list(table.spellings), words[:_EXAMPLES])
    for title, start in table.worksheets.items() if len(table.worksheets) > 1 else ():
        yield Pairing(WORKSHEET, title, None if table.question else "" if start is None else READ, [READ])


def match_for(sheet: Sheet[Any], theirs: str, ours: str, column: str = "") -> Match:
    """Our column may go by any of its names."""

    def named(name: str) -> str:
        if column in (ENCODING[0], WORKSHEET):
            return column
        if found := Headers(sheet).column(name):
            return found.name
        raise unknown_name("column", name, [each.name for each in sheet.columns])

    meaning = {"column": named(column), "ours": ours} if column else {"ours": ours and named(ours)}
    return validated(Match, {"table": sheet.name, "theirs": theirs, **meaning})


def remembering(settings: Any, matches: Iterable[Match]) -> Any:
    """A newer match takes the place of an older one."""
    newest = {each.subject: each for each in (*settings.imports, *matches)}
    return edited(settings, {"imports": list(newest.values())})
