"""`workbench riddles ...`"""

import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli import common, playing
from workbench.design.designs import Design, content_folder
from workbench.design.loading import content_files
from workbench.design.tables import Table, imported, open_table
from workbench.design.tables.table import Headers
from workbench.design.text.text_files import decode, read_bytes
from workbench.design.text.yaml_reading import read_yaml
from workbench.engine.editing.edits import listed, validated
from workbench.engine.editing.sheets import Problem
from workbench.engine.errors import InputError
from workbench.engine.paths import CONTENT
from workbench.engine.runs import Run
from workbench.games.riddles.content.settings import BankEntry, RiddleSettings
from workbench.games.riddles.content.sheets import items_in
from workbench.games.riddles.game import BANK, Riddles
from workbench.games.riddles.generator.generator import level_order
from workbench.games.riddles.generator.proposals import propose
from workbench.games.riddles.lint import menu, review
from workbench.games.riddles.play.puzzle import VERSION, Riddle, read_run, riddle_data
from workbench.games.riddles.play.rules import start
from workbench.games.riddles.play.view import view_data
from workbench.games.riddles.solver.solver import Answers
from workbench.studies.sampling.batches import check_count

app = typer.Typer()

BankFile = Annotated[
    Path | None, typer.Argument(help="A bank in YAML, JSON, CSV, TSV or XLSX. Default: the design's.")
]
Level = Annotated[str, typer.Option("--level", help="A level's number or name.")]
LevelOrLast = Annotated[str, typer.Option("--level", help="A level's number or name. Default: the last.")]


@app.command()
@common.command
def judge(
    design: Design,
    as_json: bool,
    text: Annotated[str, typer.Argument(help="The riddle.")],
    plate: Annotated[str, typer.Option("--plate", help="Items in order, separated by commas.")] = "",
    level: LevelOrLast = "",
) -> None:
    """Judge one plate against one riddle."""
    settings = design[Riddles.name]
    number = settings.level_named(level) if level else len(settings.levels)
    result = review(validated(BankEntry, {"id": "riddle", "level": number, "text": text}), settings)
    if result.riddle is None:
        raise InputError(listed([problem.message for problem in result.problems]))
    answers = Answers.of(result.riddle.order, settings, result.riddle.level)
    items = tuple(settings.kitchen.item_named(name) for name in items_in(plate))
    fault = answers.verdict(items)
    if fault is None:
        _refuse_if_unbuildable(items, answers)
    reason = getattr(settings.text, fault) if fault else None
    if as_json:
        common.print_json({"type": result.riddle.type, "correct": fault is None, "reason": reason})
    else:
        print(f"{result.riddle.type}: {reason or settings.text.correct}")


def _refuse_if_unbuildable(plate: tuple[str, ...], answers: Answers) -> None:
    """A plate that no player could build must not be called right."""
    if len(plate) > answers.plate_size:
        raise InputError(f"A level {answers.level} plate holds {answers.plate_size} items, not {len(plate)}.")
    for item in (answers.kitchen.items[name] for name in plate):
        if item.level > answers.level:
            raise InputError(f"The plate has {item.name}, which arrives at level {item.level}.")


@app.command()
@common.command
def lint(
    design: Design,
    as_json: bool,
    file: BankFile = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    folder: common.DesignFolder = None,
) -> None:
    """Report every error and warning in a bank. Exits 1 if there is an error."""
    settings = design[Riddles.name]
    if file is None:
        file, problems = _design_problems(settings, folder)
        table, size = Table(Headers(BANK)), len(settings.bank)
    else:
        table = open_table(read_bytes(file), str(file), BANK, settings.imports)
        problems, size = imported(settings, table)[1], len(table.records)
    for problem in problems:
        if as_json:
            common.print_json({**asdict(problem), "file": str(file)})
        else:
            print(f"{problem.severity}: {file}, {table.describe(problem)} [{problem.rule}]")
    counts = Counter(problem.severity for problem in problems)
    if not as_json:
        print(f"Riddles: {size}. Errors: {counts['error']}. Warnings: {counts['warning']}.")
    if counts["error"] or (strict and problems):
        raise typer.Exit(common.CHECK_FAILED)


def _design_problems(settings: RiddleSettings, folder: Path | None) -> tuple[Path, list[Problem]]:
    """The problems in the design's own bank, placed in the file that holds it."""
    files = content_files(Riddles.name, content_folder(folder)) if folder else []
    documents = (
        (path, read_yaml(decode(read_bytes(path)), str(path)))
        for path in files or content_files(Riddles.name, CONTENT)
    )
    path, document = next((path, document) for path, document in documents if BANK.name in document.data)
    return path, [
        replace(problem, line=document.line_of((BANK.name, place)))
        for place, result in enumerate(menu(settings).reviews)
        for problem in result.problems
    ]


@app.command("list")
@common.command
def list_riddles(design: Design, as_json: bool, file: BankFile = None) -> None:
    """List a bank's riddles, each with the type that its text gives it."""
    settings = design[Riddles.name]
    if file is not None:
        table = open_table(read_bytes(file), str(file), BANK, settings.imports)
        settings, problems = imported(settings, table)
        if settings is None:
            errors = (problem for problem in problems if problem.severity == "error")
            raise InputError(listed([f"{file}, {table.describe(error)}" for error in errors]))
    _print_riddles(menu(settings).riddles.values(), settings, as_json)


@app.command()
@common.command
def draw(design: Design, seed: str, as_json: bool, level: Level = "1", count: common.Count = 10) -> None:
    """List what a player who stays on one level is served."""
    settings = design[Riddles.name]
    number, last = settings.level_named(level), len(settings.levels)
    if number not in settings.level_numbers:
        raise InputError(f"Level {number} has no riddles. Choose 1 to {last}: the boss comes after those.")
    order = level_order(settings, Riddles(settings).deal_for(seed), number)
    _print_riddles(islice(order, check_count(count)), settings, as_json)


@app.command("propose")
@common.command
def propose_riddles(
    design: Design,
    seed: str,
    as_json: bool,
    kind: Annotated[str, typer.Option("--type", help="A type, such as COOKING or ORDERED.")] = "COUNT",
    level: LevelOrLast = "",
    count: common.Count = 10,
) -> None:
    """Write new riddles that pass the lint and are not yet in the bank."""
    settings = design[Riddles.name]
    number = settings.level_named(level) if level else len(settings.levels)
    riddles = propose(settings, number, kind.upper(), count, seed)
    _print_riddles(riddles, settings, as_json)
    if len(riddles) < count:
        print(f"Found only {len(riddles)} new riddles of that type and level.", file=sys.stderr)


def _print_riddles(riddles: Iterable[Riddle], settings: RiddleSettings, as_json: bool) -> None:
    for riddle in riddles:
        if as_json:
            common.print_json(riddle_data(riddle, settings))
        else:
            print(f"L{riddle.level}  {riddle.type:<10}  {riddle.text:<42}  {riddle.id}")
    if left_out := len(settings.bank) - len(menu(settings).riddles):
        note = f"Riddles left out for errors: {left_out}. `workbench riddles lint` lists them."
        print(note, file=sys.stderr)


def _report(run: Run, moves: list[str], as_json: bool) -> None:
    run = run.replayed(moves)
    seen = view_data(run.view)
    if as_json:
        keys = ("status", "score", "level", "plates", "seconds", "riddle", "hand", "plate", "toasts")
        common.print_json({"version": VERSION, **{key: seen[key] for key in keys}})
    else:
        asked = [f"{run.settings.text.prefix} {seen['riddle']}"] if seen["riddle"] else []
        print(*seen["toasts"], run.outcome.summary, *asked, sep="\n")


def _opened(file: Path, design: Design, assignments: list[str]) -> Run:
    stated = common.read_json_object(file)
    try:
        settings, shift = read_run(design[Riddles.name], stated)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    return Run.on(game := Riddles(settings), game.deal_for("file"), start(settings, shift))


playing.add_play(app, Riddles, _opened, _report)
