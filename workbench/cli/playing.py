"""The commands that every game has: `deal`, and `play` in the terminal."""

import sys
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli import common
from workbench.design.designs import Design
from workbench.design.text.yaml_writing import block
from workbench.engine.errors import IllegalAction, InputError
from workbench.engine.game import Game, GameType
from workbench.engine.runs import Run, split_moves
from workbench.engine.words import humanised
from workbench.ui.default_game.layout import Piece, fields_of, laid_out, meant, title_key, words
from workbench.ui.default_game.story import settings_shown

PuzzleFile = Annotated[
    Path | None, typer.Argument(metavar="[PUZZLE.json]", help="An exported puzzle, or -. Default: deal one.")
]

_MOST_MOVES_LISTED = 60
_LINE_WIDTH, _LONGEST_FIELD = 100, 24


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
        number: common.Number = 1,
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
    print(textwrap.fill(f"{run.game.title}. {run.game.summary}", _LINE_WIDTH))
    if settings := settings_shown(run.game):
        print(" · ".join(f"{humanised(name)} {words(value)}" for name, (value, _) in settings.items()))
    _show(run)
    while goes_on and not run.is_over:
        print("Your move (or undo, help): ", end="", flush=True)
        if not (line := sys.stdin.readline()):
            return
        move = _numbered(run.legal).get(line.strip()) or meant(line, run.legal)
        order = None if move in run.legal else move.casefold()
        if order in ("help", "?", ""):
            print("Type a move in any letter case, or undo to take one back. Ctrl-C leaves.")
            _list_moves(run.legal, len(run.legal))
            continue
        try:
            _show(run := run.undone() if order == "undo" else run.after(move))
        except (IllegalAction, InputError) as refusal:
            print(refusal)


def _show(run: Run) -> None:
    limits = {name: value for name, (value, _) in settings_shown(run.game).items()}
    has_own_data = type(run.game).view_data is not Game.view_data
    view = run.game.view_data(run.view) if has_own_data else fields_of(run.view)
    print("", *_lines(laid_out(view, view, limits)), "", sep="\n")
    if run.is_over:
        print(run.outcome.summary, *(f"{name}: {value:g}." for name, value in run.outcome.figures.items()))
    else:
        _list_moves(run.legal, _MOST_MOVES_LISTED)


def _lines(group: Piece) -> Iterator[str]:
    """As on the screen, a neighbour that only gives a number its limit is part of that number."""
    limited = [piece for piece in group.parts if piece.limit_name and piece.value <= piece.scale]
    for piece in group.parts:
        below: list[str] = []
        if piece.kind == "group":
            below = list(_lines(piece))
        elif piece.kind == "grid":
            cells, side = (
                ["." if it.value in (None, "", " ") else it.label for it in piece.parts],
                int(piece.scale),
            )
            cells = [cell.rjust(max(map(len, cells))) for cell in cells]
            below = [" ".join(cells[start : start + side]) for start in range(0, len(cells), side)]
        elif any(part.kind == "card" for part in piece.parts):
            below = [line for part in piece.parts for line in _card(part)]
        if below:
            yield from (f"{piece.label}:", *(f"  {line}" for line in below))
        elif all(piece.label != humanised(each.limit_name) for each in limited):
            yield f"{piece.label}: {words(piece.value)}" + f" of {words(piece.scale)}" * (piece in limited)


def _card(piece: Piece) -> Iterator[str]:
    """Its name and short fields on one line, and its sentences below."""
    if piece.kind != "card" or (title := title_key(piece.value)) is None:
        yield piece.label
        return
    rest = {key: value for key, value in piece.value.items() if key != title and value not in (None, "", [])}
    short = {key: value for key, value in rest.items() if len(words(value)) <= _LONGEST_FIELD}
    yield f"{piece.label} ({words(short)})" if short else piece.label
    for key in (key for key in rest if key not in short):
        told = f"{humanised(words(key))}: {words(rest[key])}"
        yield from (f"  {line}" for line in textwrap.wrap(told, _LINE_WIDTH))


def _numbered(legal: list[str]) -> dict[str, str]:
    """None is, where a typed number could be taken for a move such as `7` or `dig 7`."""
    is_unclear = any(move.rpartition(" ")[2].isdecimal() for move in legal)
    return {} if is_unclear else {str(place): move for place, move in enumerate(legal, 1)}


def _list_moves(legal: list[str], most: int) -> None:
    entries = ([f"{number}) {move}" for number, move in _numbered(legal).items()] or legal)[:most]
    width = max(map(len, entries)) + 3
    across = max(_LINE_WIDTH // width, 1)
    print("Moves:")
    for start in range(0, len(entries), across):
        print("  " + "".join(entry.ljust(width) for entry in entries[start : start + across]).rstrip())
    if len(legal) > most:
        print(f"  and {len(legal) - most} more, which help lists")
