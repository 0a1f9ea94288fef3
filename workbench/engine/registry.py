"""Which games there are: those installed, those in a design folder's `games`, and those defined in cells."""

import copyreg
import inspect
import pickle
import re
import sys
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from workbench.engine.apart import Limit, apart, is_apart, limited, pickled
from workbench.engine.declarations import DeclaredSettings, declarations_of
from workbench.engine.errors import (
    GameFault,
    InputError,
    WorkbenchError,
    failure_text,
    place_of,
    quoted,
    unknown_name,
)
from workbench.engine.paths import FIRST_GAMES
from workbench.engine.settings import digest_of
from workbench.engine.user_code import SECONDS_TO_LOAD, forget

if TYPE_CHECKING:
    from workbench.engine.game import AnyGame, GameType

ENTRY_POINTS = "workbench.games"
GAMES_FOLDER = "games"
REQUIRED = ("deal", "legal", "play", "result")

_NAME = re.compile(r"[a-z][a-z0-9_]{0,29}")
# Commands, pages and the keys of a design's file.
_TAKEN = """alive calendar check collections compare daily day export format harden home import init keep
links login logout new notebooks pack pages play playtests print prune rank report serve settings ship
shortcuts simulate static sweep tune version view ws""".split()  # noqa: SIM905

_own: dict[str, "GameType | GameFault"] = {}
_sources: dict[type, tuple[str, bytes]] = {}
_from_files: dict[str, tuple[Path, bytes]] = {}
_set_aside: dict[str, tuple[object, GameFault]] = {}
_loading: ContextVar[str] = ContextVar("game", default="")


def game_names() -> tuple[str, ...]:
    """Those that work."""
    return tuple(name for name in (*_installed(), *sorted(_own)) if not _fault_of(name))


def own_games() -> list["GameType"]:
    """Those from a folder's files that follow the defaults, as they stand while another may be loading."""
    games: list[Any] = [game for game in list(_own.values()) if game in _sources and _checked(game) is game]
    return [game for game in games if game.settings_type.follows_defaults]


def broken_games() -> dict[str, str]:
    """By name, what is wrong with each."""
    return {name: fault for name in (*_installed(), *_own) if (fault := _fault_of(name))}


def game_named(name: str) -> "GameType":
    if name not in _own and name not in _installed():
        raise unknown_name("game", name, (*_installed(), *_own))
    found = _own.get(name) or _from_entry_point(name)
    if name in _set_aside and _set_aside[name][0] is found:
        found = _set_aside[name][1]
    if isinstance(found, GameFault) or isinstance(found := _checked(found), GameFault):
        raise GameFault(str(found))
    return found


def set_aside(name: str, reason: str) -> None:
    """Counts the game as broken until its file changes, or `take_back_games` is called."""
    _set_aside[name] = (
        game_named(name),
        GameFault(f"The saved values of {quoted(name)} do not fit it.\n{reason}"),
    )


def take_back_games() -> None:
    _set_aside.clear()


def check_name(name: str) -> None:
    if name in _TAKEN:
        raise InputError(f"{quoted(name)} names a command or a page, so a game needs another name.")
    if not _NAME.fullmatch(name):
        raise InputError(f"{quoted(name)} cannot name a game. Use up to 30 small letters, digits and _.")


def file_of(game: type) -> str:
    """Where its rules are written."""
    code = (getattr(game, name).__code__.co_filename for name in REQUIRED if name in vars(game))
    return _sources[game][0] if game in _sources else next(code, "")


def _fault_of(name: str) -> str:
    # The workbench's own load on demand, so that a command for one game does not pay for the others.
    if name not in FIRST_GAMES or name in _own:
        try:
            game_named(name)
        except GameFault as fault:
            return str(fault)
    return ""


@cache
def _installed() -> dict[str, EntryPoint]:
    found = {point.name: point for point in entry_points(group=ENTRY_POINTS) if _is_there(point.module)}
    return {name: found[name] for name in (*FIRST_GAMES, *sorted(found)) if name in found}


def _is_there(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except Exception as error:  # Loading it names any other fault.
        return not (isinstance(error, ModuleNotFoundError) and module.startswith(error.name or "?"))


@cache
def _from_entry_point(name: str) -> "GameType | GameFault":
    point = _installed()[name]
    try:
        game = point.load()
        game.name = name
    except Exception as error:
        return GameFault(
            f"The game {quoted(name)} in {point.value} cannot be loaded. {failure_text(error, '')}"
        )
    return game


@cache
def _checked(game: "GameType") -> "GameType | GameFault":
    from workbench.engine.game import Game

    try:
        check_name(game.name)
        if missing := [name for name in REQUIRED if getattr(game, name) is getattr(Game, name)]:
            raise InputError(f"It lacks the method {' and '.join(missing)}.")
        for name in declarations_of(game):
            if hasattr(Game, name) or name in (
                *DeclaredSettings.model_fields,
                "name",
                "settings",
                "difficulty",
            ):
                raise InputError(f"The workbench uses the name {quoted(name)}. Rename that setting.")
        _check_signatures(game, Game)
        # Working out the type checks the declarations, and making a game checks its tables' rows.
        if game.settings_type.follows_defaults:
            if game.__init__ is not Game.__init__:
                raise InputError("Write no `__init__`. Work things out in `deal`, or in a cached_property.")
            game(game.settings_type())
    except Exception as error:
        place = Path(file_of(game)).name
        return GameFault(f"The game {quoted(game.name)} in {place} is broken. {failure_text(error, '')}")
    return game


def _check_signatures(game: type, base: type) -> None:
    """This also finds a method of the designer's own that takes a name which the workbench uses."""
    for name, usual in vars(base).items():
        if (
            name != "__init__"
            and inspect.isfunction(usual)
            and inspect.isfunction(own := vars(game).get(name))
        ):
            wanted = list(inspect.signature(usual).parameters)
            try:
                inspect.signature(own).bind(*wanted)
            except TypeError:
                place = place_of(own.__code__.co_filename, own.__code__.co_firstlineno)
                advice = "" if name in REQUIRED else ", or rename it"
                raise InputError(
                    f"{place}Write `{name}` as def {name}({', '.join(wanted)}){advice}."
                ) from None


def announce(game: "GameType") -> None:
    """Every subclass of `Game` comes here. One in an installed package waits for its entry point."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", game.__name__).lower()
    game.name = _loading.get() or vars(game).get("name", words)
    package = game.__module__.partition(".")[0]
    if any(point.module.partition(".")[0] == package for point in _installed().values()):
        return
    if game.name in _installed():
        raise InputError(f"A game called {quoted(game.name)} is already installed. Rename this one.")
    _own[game.name] = game


def game_files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted((folder / GAMES_FOLDER).glob("[!._~]*.py"))}


def load_games(folder: Path, after_each: Callable[[], object] = lambda: None) -> None:
    """Takes up each file that is new or has changed, and lets go of those that are gone."""
    home, files = folder.resolve() / GAMES_FOLDER, game_files(folder.resolve())
    for name in [
        name for name, (path, _) in _from_files.items() if path.parent == home and name not in files
    ]:
        del _from_files[name]
        _own.pop(name, None)
    for name, path in files.items():
        # Noted first, since the file may load its own design.
        before, _from_files[name] = _from_files.get(name), (path, path.read_bytes())
        if before != _from_files[name]:
            try:
                if not is_apart():  # It runs here only once it is known to end.
                    apart(partial(_run_file, name, str(path), _from_files[name][1]))
                _run_file(name, str(path), _from_files[name][1])
            except WorkbenchError as error:
                _own[_key_of(name)] = GameFault(str(error))
        after_each()


def forget_games() -> None:
    """All but the installed ones."""
    _own.clear()
    _set_aside.clear()
    _from_files.clear()


def _run_file(name: str, file: str, source: bytes) -> None:
    """If it defines several games, the last one counts, so that the others can be its bases."""
    module = ModuleType(f"workbench_game_{digest_of(f'{file}{source!r}')}")
    module.__file__, sys.modules[module.__name__] = file, module
    # What a game prints must not land in a command's JSON.
    vars(module)["print"] = lambda *words, **how: print(*words, **{"file": sys.stderr, **how})
    replaced = _sources.get(_own.pop(name, None), (file,))[0]  # type: ignore[arg-type]
    forget(lambda extra: extra.file in (file, replaced))
    token, failed = _loading.set(name), f"The game {quoted(name)} cannot be loaded."
    try:
        with limited(Limit(SECONDS_TO_LOAD, file, GameFault, lambda: (failed, ""))):
            exec(compile(source, file, "exec"), vars(module))
        if name not in _own:
            raise InputError(f"{Path(file).name} defines no subclass of wb.Game.")
        game: Any = _own[name]
        _sources[game] = file, source
        if game in own_games():
            # Their class is made anew in each process, so they travel inside their game.
            copyreg.pickle(game.settings_type, lambda settings: (getattr, (game(settings), "settings")))
    except (Exception, SystemExit) as error:
        _own[_key_of(name)] = GameFault(f"{failed} {failure_text(error, file)}")
    finally:
        _loading.reset(token)


def _key_of(name: str) -> str:
    """A file's fault must not hide the installed game whose name it takes."""
    return f"{name}.py" if name in _installed() else name


def packed(game: "AnyGame") -> tuple[Any, ...]:
    """A worker may have neither the game's file nor its cell, so the code goes along."""
    kind, settings = type(game), game.settings
    try:
        code = _sources.get(kind) or (None if game.name in _installed() else pickled(kind))
    except Exception as error:
        raise GameFault(f"{game.title} uses something that cannot be sent to a worker: {error}.") from None
    values = settings.model_dump_json() if settings.follows_defaults else pickle.dumps(settings)
    return game.name, code, values, game.difficulty


def unpacked(name: str, code: tuple[str, bytes] | bytes | None, *rest: Any) -> "AnyGame":
    # One that comes back from a worker must not replace a newer file's.
    if not is_apart() and (known := [game for game, source in _sources.copy().items() if source == code]):
        return _with_settings(known[-1], *rest)
    if isinstance(code, bytes):
        _own[name] = _from_cell(code)
    elif code and code != _sources.get(_own.get(name)):  # type: ignore[arg-type]
        _run_file(name, *code)
    return _with_settings(game_named(name), *rest)


_from_cell = lru_cache(maxsize=64)(pickle.loads)


@lru_cache(maxsize=16)
def _with_settings(game: "GameType", values: str | bytes, difficulty: str | None) -> "AnyGame":
    kind = game.settings_type
    return game(
        kind.model_validate_json(values) if isinstance(values, str) else pickle.loads(values), difficulty
    )
