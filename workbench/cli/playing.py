"""The commands that every game has: `deal`, and `play` in the terminal."""

import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli import common
from workbench.design.designs import Design
from workbench.design.text.yaml_writing import block
from workbench.engine.errors import IllegalAction, InputError
from workbench.engine.game import GameType
from workbench.engine.runs import Run, split_moves

PuzzleFile = Annotated[
    Path | None, typer.Argument(metavar="[PUZZLE.json]", help="An exported puzzle, or -. Default: deal one.")
]
Number = Annotated[int, typer.Option("--number", help="Which puzzle of the seed's series.")]

_MOST_MOVES_LISTED = 60


def commands_for(kind: GameType) -> typer.Typer:
    app = typer.Typer()

    @app.command()
    @common.command
    def deal(
        design: Design,
        seed: str,
        options: dict[str, str],
        as_json: bool,
        count: common.Count = 1,
        workers: common.WorkerCount = None,
    ) -> None:
        """Deal puzzles, hidden parts included."""
        common.print_series(kind, design[kind.name], seed, options, count, workers, as_json, block)

    def opened(file: Path, design: Design, assignments: list[str]) -> Run:
        return kind(design[kind.name]).publisher().opened(common.read_json_object(file), str(file))

    add_play(app, kind, opened, lambda run, moves, as_json: show_or_play(run.replayed(moves), as_json, False))
    return app


def add_play(
    app: typer.Typer,
    kind: GameType,
    opened: Callable[[Path, Design, list[str]], Run],
    report: Callable[[Run, list[str], bool], None],
) -> None:
    """`opened` starts a file's puzzle, given --set. `report` makes --moves and prints the position."""

    @app.command()
    @common.command
    def play(
        design: Design,
        seed: str,
        options: dict[str, str],
        as_json: bool,
        file: PuzzleFile = None,
        moves: Annotated[str | None, typer.Option(help="Moves to make, separated by semicolons.")] = None,
        number: Number = 1,
        assignments: common.Assignments = None,
    ) -> None:
        """Play a move at a time, or make --moves and show the position."""
        game = kind(design[kind.name])
        deal = game.deal_for(seed, number, **options)
        run = opened(file, design, assignments or []) if file else Run.start(game, deal)
        # A script that only opens a file must not be left waiting for a move.
        if moves is None and not as_json and (file is None or sys.stdin.isatty()):
            return show_or_play(run, as_json, goes_on=True)
        return report(run, split_moves(moves or ""), as_json)


def show_or_play(run: Run, as_json: bool, goes_on: bool) -> None:
    """If it `goes_on`, moves are read from standard input until the game or the input ends."""
    if as_json:
        position = {"view": run.game.view_data(run.view), "legal": run.legal, "moves": run.moves}
        common.print_json({**asdict(run.outcome), "score": run.outcome.score, **position})
        return
    print(f"{run.game.title}. {run.game.summary}\n")
    _show(run)
    while goes_on and not run.is_over:
        print("Your move (or undo): ", end="", flush=True)
        if not (line := sys.stdin.readline()):
            return
        try:
            run = (
                run.undone()
                if line.strip() == "undo" and "undo" not in run.legal
                else run.after(line.strip())
            )
            print()
            _show(run)
        except (IllegalAction, InputError) as refusal:
            print(refusal)


def _show(run: Run) -> None:
    print(block(run.game.view_data(run.view)))
    if run.is_over:
        print(run.outcome.summary, *(f"{name}: {value:g}." for name, value in run.outcome.figures.items()))
    else:
        more = len(run.legal) - _MOST_MOVES_LISTED
        print("Moves:", " | ".join(run.legal[:_MOST_MOVES_LISTED]) + f" and {more} more" * (more > 0))
