"""The commands that every game has: `deal`, and `play` in the terminal."""

import sys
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
    ) -> None:
        """Play a move at a time, or make --moves and show the position."""
        game = kind(design[kind.name])
        if file:
            run = game.publisher().opened(common.read_json_object(file), str(file))
        else:
            run = Run.start(game, game.deal_for(seed, number, **options))
        show_or_play(run.replayed(split_moves(moves or "")), as_json, moves is None and str(file) != "-")

    return app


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
