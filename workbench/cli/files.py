"""Commands that make a design folder, and move tables in and out of one."""

import os
import re
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from workbench.cli.common import BAD_INPUT, AsJson, Assignments, DesignFolder, design_from, print_json
from workbench.design.designs import Design
from workbench.design.journal import write_files, write_output
from workbench.design.saving import folder_stamp, init_folder, save_folder
from workbench.design.tables import format_of, imported, preview_table, sheet_named, write_table
from workbench.design.tables.importing import Pairing, match_for, pairings, remembering
from workbench.design.tables.table import ENCODING, READ, WORKSHEET
from workbench.design.text.text_files import LEGACY, read_bytes
from workbench.engine.editing.sheets import Match, Sheet
from workbench.engine.editing.spellings import as_one_of
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.paths import EXAMPLES
from workbench.engine.registry import GAMES_FOLDER, check_name, game_files, game_names
from workbench.engine.words import counted, shell_word

SheetName = Annotated[str, typer.Argument(metavar="SHEET", help="The table, such as bank or deck.")]


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to put the design.")],
    design: DesignFolder = None,
    assignments: Assignments = None,
    as_json: AsJson = False,
) -> None:
    """Make an editable copy of the content and notebooks."""
    written = init_folder(folder, design_from(design, assignments), like=design)
    if as_json:
        print_json(
            {"folder": str(folder), "files": [path.relative_to(folder).as_posix() for path in written]}
        )
    else:
        print(f"Wrote {len(written)} files. Next: {_program()} serve --design {shell_word(folder)}")


def new_game(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Small letters, digits and _.")],
    folder: Annotated[Path, typer.Option("--design", metavar="DIR", help="It is made if it is not there.")],
    like: Annotated[
        str | None, typer.Option(help=f"Start from an example: {', '.join(game_files(EXAMPLES))}.")
    ] = None,
) -> None:
    """Write a short game to start from, as games/NAME.py of a design folder."""
    check_name(name)
    examples, path = game_files(EXAMPLES), folder / GAMES_FOLDER / f"{name}.py"
    if like and like not in examples:
        raise unknown_name("example", like, examples)
    if path.exists() or name in game_names():
        raise InputError(f"There is already a game called {quoted(name)}, so nothing was written.")
    write_files({path: (examples[like] if like else EXAMPLES / "starter.py").read_bytes()})
    design, program = f"--design {shell_word(folder)}", _program()
    print(f"Wrote {path}\nPlay it:   {program} {name} play {design}\nServe it:  {program} serve {design}")


def _program() -> str:
    return os.environ.get("WORKBENCH_COMMAND", "workbench")


def import_table(
    name: SheetName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="YAML, JSON, CSV, TSV or XLSX.")],
    design: Annotated[
        Path | None, typer.Option("--design", metavar="DIR", help="The design folder to change.")
    ] = None,
    append: Annotated[bool, typer.Option("--append", help="Add the rows to those that are there.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show how it reads, and save nothing.")] = False,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--column", metavar="THEIRS=OURS", help="Match a column, or leave it out. It is remembered."
        ),
    ] = None,
    values: Annotated[
        list[str] | None,
        typer.Option("--value", metavar="COLUMN:THEIRS=OURS", help="Match a value. It is remembered."),
    ] = None,
    worksheets: Annotated[
        list[str] | None,
        typer.Option("--sheet", metavar="NAME", help="A worksheet to read. Repeatable, and remembered."),
    ] = None,
    encoding: Annotated[
        str, typer.Option(metavar="NAME", help="For a file that is not Unicode. It is remembered.")
    ] = "",
    assignments: Assignments = None,
    as_json: AsJson = False,
) -> None:
    """Put a table from a file into a design. If anything is wrong, nothing changes."""
    game, sheet = sheet_named(name)
    if design is None and not dry_run:
        raise InputError("Name the design to change with --design DIR. `workbench init DIR` makes one.")
    stamp = folder_stamp(design) if design else ""
    before = design_from(design, assignments)
    matched = remembering(before[game], _matches(sheet, columns or [], values or []))
    data = read_bytes(file)
    if encoding:
        encoding = _one_of("encoding", LEGACY.get(encoding.lower(), encoding), LEGACY.values())
        matched = remembering(matched, [match_for(sheet, ENCODING[1], encoding, ENCODING[0])])
    if worksheets:
        titles = preview_table(data, str(file), sheet).worksheets
        chosen = [_one_of("worksheet", title, titles) for title in worksheets]
        matched = remembering(
            matched, (match_for(sheet, it, READ * (it in chosen), WORKSHEET) for it in titles)
        )
    table = preview_table(data, str(file), sheet, matched.imports, encoding)
    if table.question:
        option = "--encoding" if table.spellings else "--sheet"
        raise InputError(f"{file}: {table.question}\nNothing was changed. Choose with {option} NAME.")
    if not as_json and (dry_run or table.lacking):
        _preview(pairings(matched, table))
    if table.lacking:
        raise InputError(f"{file}: {table.lacking} If it has another name there, use --column THEIRS=OURS.")
    if table.guessed_encoding:
        print(f"Note: {file} was read as {table.guessed_encoding}.", file=sys.stderr)
    settings, problems = imported(matched, table, append=append)
    saved = settings is not None and not dry_run
    if design and settings is not None and not dry_run:
        save_folder(before.with_settings(game, settings), design, stamp)
    if as_json:
        findings = [asdict(table.placed(problem)) for problem in problems]
        print_json({"saved": saved, "rows": len(table.records), "findings": findings})
    else:
        for problem in problems:
            print(f"{problem.severity}: {file}, {table.describe(problem)}", file=sys.stderr)
    if settings is None:
        errors = sum(problem.severity == "error" for problem in problems)
        print(f"Error: {file} has {counted(errors, 'error')}, so nothing was changed.", file=sys.stderr)
        raise typer.Exit(BAD_INPUT)
    if not as_json:
        result = f"{design} now has" if saved else "Nothing was saved. The design would have"
        total = len(sheet.write(settings))
        print(f"Read {counted(len(table.records), 'row')}. {result} {total} in its {sheet.name} table.")


def _one_of(kind: str, name: str, known: Collection[str]) -> str:
    if (found := as_one_of(name, known)) not in known:
        raise unknown_name(kind, name, known)
    return found


def _matches(sheet: Sheet[Any], columns: list[str], values: list[str]) -> Iterator[Match]:
    for texts, form, pattern in (
        (columns, "THEIRS=OURS", "()(.+)=(.*)"),
        (values, "COLUMN:THEIRS=OURS", "(.+?):(.+)=(.*)"),
    ):
        for text in texts:
            if not (found := re.fullmatch(pattern, text)):
                raise InputError(f"Write a match as {form}, not {quoted(text)}.")
            column, theirs, ours = map(str.strip, found.groups())
            yield match_for(sheet, theirs, ours, column)


def _preview(lines: list[Pairing]) -> None:
    for column, theirs, ours, choices, examples in lines:
        unknown = f"? Choose from {', '.join(choices)} with --value" if column else "(not used)"
        meaning = unknown if ours is None else ours or "(left out)"
        label = f"{column}:{theirs}" if column else theirs
        print(f"{label:<24} -> {meaning:<12}  {', '.join(map(quoted, examples))}".rstrip(), file=sys.stderr)


def export_table(
    name: SheetName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Its ending chooses the format; - prints it.")],
    design: Design,
    format: Annotated[str | None, typer.Option("--format", help="yaml, json, csv, tsv or xlsx.")] = None,
) -> None:
    """Write a table as YAML, JSON, CSV, TSV or XLSX."""
    game, sheet = sheet_named(name)
    rows = sheet.write(design[game])
    if str(file) == "-":
        sys.stdout.buffer.write(write_table(rows, sheet, format or "csv"))
        return
    kind = format or format_of(file.name)
    data = write_table(rows, sheet, kind)

    def is_an_export(old: bytes) -> bool:
        with suppress(InputError):
            records = preview_table(old, f"old.{kind}", sheet).records
            return old == write_table([record.cells for record in records], sheet, kind)
        return False

    write_output(file, data, is_an_export)
    print(f"Wrote {counted(len(rows), 'row')} to {file}.")
