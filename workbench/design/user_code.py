"""The code in a design folder. It runs only from a folder that the user named on their own machine."""

import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType

import cloudpickle

from workbench.engine.apart import Limit, apart, limited
from workbench.engine.errors import InputError, failure_text
from workbench.engine.registry import forget_games, game_files, load_games
from workbench.engine.user_code import MODULE, SECONDS_TO_LOAD, Extra, define, forget

EXTRAS_FILE = "extras.py"
PAGES_FOLDER = "pages"

_PAGE_NAME = re.compile(r"[\w-]+", re.ASCII)

_last_run: dict[Path, tuple[bytes, str]] = {}
"""The text of the file that is in force, and why it had to be stopped, if it had."""


class _Stopped(InputError):
    """It is not waited for again until it changes. After any other fault it is."""


def load_extras(folder: Path | None, before_use: Callable[[Extra], object] = lambda _: None) -> None:
    """Defines the folder's metrics and bots in place of another folder's, unless they are already.

    The file runs in a worker, and its functions stay pickled here.
    """
    if folder is None:
        return
    path = folder.resolve() / EXTRAS_FILE
    source = path.read_bytes() if path.is_file() else b""
    last, stop = _last_run.get(path, (b"", ""))
    if last != source or _last_run.keys() - {path}:
        files, extras, stop = {str(each) for each in (path, *_last_run)}, list[Extra](), ""
        try:
            if source:
                extras, sys.path[:] = apart(partial(_extras_in, path, source, SECONDS_TO_LOAD))
            for extra in extras:
                before_use(extra)
        except _Stopped as error:
            stop = str(error)
        finally:
            forget(lambda extra: extra.file in files)
            _last_run.clear()
        _last_run[path] = source, stop
        for extra in extras:
            define(extra)
    if stop:
        raise InputError(stop)


def _extras_in(path: Path, source: bytes, seconds: float) -> tuple[list[Extra], list[str]]:
    """Also the folders from which they may import."""
    _last_run.clear()
    _last_run[path] = source, ""  # The file may load its own design.
    forget_games()
    load_games(path.parent)
    forget()  # A game's file defines its own wherever it runs.
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__, failed = str(path), f"{path} could not be run."
    cloudpickle.register_pickle_by_value(module)  # Another worker could not import it.
    try:
        with limited(Limit(seconds, str(path), _Stopped, lambda: (failed, ""))):
            exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"{failed} {failure_text(error, str(path))}") from error
    return [extra.sealed() for extra in forget()], sys.path


def check_same_rules(game: str, *folders: Path | None) -> None:
    """Two designs that are measured side by side are both played by one file."""
    files = [file for folder in folders if folder and (file := game_files(folder).get(game))]
    if len({file.read_bytes() for file in files}) > 1:
        raise InputError(
            f"{files[0]} and {files[1]} differ, and only designs with the same rules can be compared. "
            "Make the difference a setting in one file."
        )


def own_pages(folder: Path | None) -> dict[str, Path]:
    """The folder's dashboards, by name."""
    found = sorted((folder / PAGES_FOLDER).glob("[!._~]*")) if folder else []
    return {
        path.stem: path
        for path in found
        if path.suffix in (".py", ".ipynb") and _PAGE_NAME.fullmatch(path.stem)
    }


def own_code(folder: Path, with_games: bool = True) -> list[Path]:
    games = game_files(folder).values() if with_games else ()
    return [path for path in (folder / EXTRAS_FILE, *own_pages(folder).values(), *games) if path.is_file()]
