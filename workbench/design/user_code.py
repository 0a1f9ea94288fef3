"""The code in a design folder. It runs only from a folder that the user named on their own machine."""

import re
import sys
from pathlib import Path
from types import ModuleType

from workbench.engine.errors import InputError
from workbench.engine.registry import game_files
from workbench.engine.user_code import MODULE, failure_text, forget, printing_aside

EXTRAS_FILE = "extras.py"
PAGES_FOLDER = "pages"

_PAGE_NAME = re.compile(r"[\w-]+", re.ASCII)

_last_run: dict[Path, bytes] = {}


def load_extras(folder: Path | None) -> None:
    """Defines the folder's metrics and bots in place of another folder's, unless they are already."""
    if folder is None:
        return
    path = folder.resolve() / EXTRAS_FILE
    source = path.read_bytes() if path.is_file() else b""
    if _last_run.get(path, b"") == source and _last_run.keys() <= {path}:
        return
    files = {str(each) for each in (path, *_last_run)}
    forget(lambda extra: extra.file in files)
    _last_run.clear()
    # Noted first, since the file may load its own design.
    _last_run[path] = source
    import cloudpickle

    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = str(path)
    cloudpickle.register_pickle_by_value(module)  # A worker could not import it.
    try:
        with printing_aside():
            exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        _last_run[path] = b"?"
        raise InputError(
            f"{folder / EXTRAS_FILE} could not be run. {failure_text(error, str(path))}"
        ) from error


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
