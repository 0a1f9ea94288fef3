"""The entry point: gathers the commands, and turns errors into messages and exit statuses."""

import os
import signal
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from functools import partial
from importlib import import_module, metadata
from io import TextIOWrapper
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import typer

from workbench.cli.common import BAD_INPUT, CUT_SHORT, command
from workbench.cli.playing import commands_for
from workbench.engine.apart import collect_garbage_seldom
from workbench.engine.errors import WorkbenchError, nearest, quoted
from workbench.engine.registry import broken_games, game_named, game_names, load_games
from workbench.studies.sampling.cluster import ClusterLost

_COMMANDS = {
    "serve": "serving.serve",
    "prune": "serving.prune",
    "check": "reports.check",
    "report": "reports.report",
    "settings": "reports.settings",
    "simulate": "reports.simulate",
    "print": "reports.print_sheet",
    "keep": "collections.keep",
    "calendar": "collections.calendar",
    "collections": "collections.show",
    "day": "collections.day",
    "refresh": "collections.refresh",
    "ship": "collections.ship",
    "pack": "collections.pack",
    "notebooks": "serving.notebooks",
    "new": "files.new_game",
    "init": "files.init",
    "import": "files.import_table",
    "export": "files.export_table",
}


def _workbench(
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Play, generate and tune small games."""
    if version:
        print(metadata.version("game-design-workbench"))
        raise typer.Exit


def _imported(place: str) -> Any:
    module, function = place.split(".")
    return getattr(import_module(f"workbench.cli.{module}"), function)


def build_app(first_word: str | None = None) -> typer.Typer:
    """All commands, or only the one that `first_word` names, which starts faster."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(_workbench)
    makers = {name: partial(_imported, place) for name, place in _COMMANDS.items()}
    if first_word not in (*makers, *game_names()):
        from workbench.cli.studies import command_for
        from workbench.studies.study import studies

        makers |= {name: partial(command_for, study) for name, study in studies().items()}
    names = [*makers, *game_names()]
    if first_word and first_word not in names and not first_word.startswith("-"):
        guess = f' Did you mean "{name}"?' if (name := nearest(first_word, names)) else ""
        raise WorkbenchError(
            f"No such command or game: {quoted(first_word)}.{guess} A game of your own needs --design DIR, "
            "the folder that holds its games/NAME.py. For the commands, run: workbench --help"
        )
    for name in [first_word] if first_word in names else names:
        if name in game_names():
            commands = game_named(name).commands() or commands_for(game_named(name))
            app.add_typer(commands, name=name, help=game_named(name).summary, no_args_is_help=True)
        else:
            app.command(name)(command(makers[name]()))
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if arguments is None:
        collect_garbage_seldom()
        # Ending this way also ends the workers, even one that is deep in C.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, TextIOWrapper):
        # A file gets the same bytes on any machine. A console that cannot show an arrow shows a ? instead.
        sys.stdout.reconfigure(
            encoding=None if sys.stdout.isatty() else "utf-8", errors="replace", newline="\n"
        )
    try:
        try:
            _find_games(words)
            build_app(words[0] if words else None)(words, prog_name="workbench")
        finally:
            sys.stdout.flush()  # Here, where a failure can still be reported.
    except BrokenExecutor:
        _stop("A worker was killed, perhaps for lack of memory. Try fewer --workers.", CUT_SHORT)
    except WorkbenchError as error:
        _stop(str(error), CUT_SHORT if isinstance(error, ClusterLost) else BAD_INPUT)
    except BrokenPipeError:
        _drop_output()  # The reader, such as `head`, has had enough.
    except OSError as error:
        if error.filename is not None:
            _stop(f"{error.filename}: {error.strerror}.", BAD_INPUT)
        _drop_output()
        _stop(f"The output is incomplete: {error.strerror or error}.", CUT_SHORT)


def _find_games(words: Sequence[str]) -> None:
    """A design folder's games are commands too, so they are needed before the options are read."""
    for name, value in [*pairwise(words), *(word.partition("=")[::2] for word in words)]:
        if name == "--design" and value:
            load_games(Path(value))
    if words and words[0] not in _COMMANDS and (fault := broken_games().get(words[0])):
        raise WorkbenchError(fault)


def _stop(message: str, status: int) -> None:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(status)


def _drop_output() -> None:
    """Python would flush again at exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
