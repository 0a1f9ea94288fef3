"""A design: the settings and content of every game, as one immutable value."""

import json
from collections.abc import Iterable, Mapping
from functools import reduce
from pathlib import Path
from typing import Any

from workbench.design.collections.collection import PuzzleCollection
from workbench.design.collections.files import COLLECTIONS, CollectionFile, collection_name, load_collections
from workbench.design.journal import read_settled
from workbench.design.loading import (
    first_release,
    fitted,
    load_settings,
    read_settings,
    settings_id,
    shipped,
    stored_data,
)
from workbench.design.text.yaml_reading import read_yaml
from workbench.engine.editing.edits import value_at, with_changes
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.goals import GameSettings
from workbench.engine.paths import FIRST_GAMES
from workbench.engine.registry import (
    GAMES_FOLDER,
    game_named,
    game_names,
    load_games,
    set_aside,
    take_back_games,
)
from workbench.engine.settings import digest_of


class Design:
    """A game that it does not hold has the shipped settings, which load when first asked for.

    Settings that follow a game's own file, and those of a game that is not installed, are held as JSON text.
    So they outlast any change to that file, and the design's id does not depend on it.
    """

    def __init__(
        self,
        games: Mapping[str, GameSettings | str] | None = None,
        collections: Mapping[str, CollectionFile] | None = None,
        stored_id: str = "",
    ) -> None:
        held = {game: _as_held(settings) for game, settings in (games or {}).items()}
        self.held: Mapping[str, GameSettings | str] = {game: it for game, it in held.items() if it != "{}"}
        self.collections: Mapping[str, CollectionFile] = dict(sorted((collections or {}).items()))
        # Only a game's own code can work out its share of the id, so a stored design remembers the id.
        self._id = stored_id

    def __getitem__(self, game: str) -> Any:
        held = self.held.get(game)
        return fitted(game_named(game), held)[0] if isinstance(held, str) else held or shipped(game)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Design)
            and not self.games_unlike(other)
            and not self.unused_unlike(other)
            and self.collections == other.collections
        )

    def __hash__(self) -> int:
        return hash(tuple(self[game] for game in game_names() if game in FIRST_GAMES))

    def games_unlike(self, other: "Design") -> list[str]:
        differing = (game for game in game_names() if self.held.get(game) is not other.held.get(game))
        return [game for game in differing if self[game] != other[game]]

    def unused_unlike(self, other: "Design") -> list[str]:
        """The games for which the two differ in values that cannot be used now."""
        mine, theirs = self.unread, other.unread
        unread = (game for game in {**mine, **theirs} if mine.get(game) != theirs.get(game))
        return [*unread, *(game for game in game_names() if self.left_out(game) != other.left_out(game))]

    @property
    def unread(self) -> dict[str, str]:
        """What it holds for games that are missing or broken."""
        working = game_names()
        return {game: self.text(game) for game in self.held if game not in working}

    def with_unread_of(self, base: "Design | None") -> "Design":
        """For a folder's design. Values that could not be read from it are taken to be as they were."""
        unread = base.unread if base else {}
        return Design({**unread, **self.held}, self.collections) if unread.keys() - self.held.keys() else self

    def left_out(self, game: str) -> tuple[str, ...]:
        """Why some of its values for a game no longer fit that game's file. Those have their defaults."""
        held = self.held.get(game)
        return fitted(game_named(game), held)[1] if isinstance(held, str) else ()

    def text(self, game: str) -> str:
        """What it holds for a game, as JSON."""
        return _as_text(self.held.get(game, "{}"))

    def texts(self) -> dict[str, str]:
        """Each game's settings as they are stored."""
        return {game: _as_text(it) for game, it in self._whole().items()}

    def _whole(self) -> dict[str, GameSettings | str]:
        first = (game for game in FIRST_GAMES if game in self.held or game in game_names())
        whole = {game: self.held.get(game) or shipped(game) for game in first}
        return whole | {game: self.held[game] for game in sorted(self.held)}

    @property
    def digest(self) -> str:
        """The id by which links name it."""
        ids = (
            f"{game}={digest_of(it)}" if isinstance(it, str) else settings_id(game, it)
            for game, it in self._whole().items()
        )
        files = (name + file.digest for name, file in self.collections.items())
        return self._id or digest_of(" ".join([*ids, *files]))

    def with_settings(self, game: str, settings: GameSettings) -> "Design":
        """A value that this leaves alone stays, though it no longer fits or has become the default."""
        if settings.follows_defaults and game in self.held and game in game_names():
            text = json_text(_carried(json.loads(self.text(game)), *map(stored_data, (self[game], settings))))
            if fitted(game_named(game), text)[0] == settings:
                return Design({**self.held, game: text}, self.collections)
        return Design({**self.held, game: settings}, self.collections)

    def collection(self, name: str) -> PuzzleCollection:
        if (name := collection_name(name)) not in self.collections:
            raise unknown_name("collection", name, self.collections)
        return self.collections[name].opened()

    def collection_for(self, name: str, game: str) -> PuzzleCollection:
        """The one of that name, or else a new and empty one."""
        name = collection_name(name)
        return self.collection(name) if name in self.collections else PuzzleCollection(name, game)

    def with_collection(self, collection: PuzzleCollection) -> "Design":
        for name in self.collections.keys() - {collection.name}:
            if name.casefold() == collection.name.casefold():  # some systems would give them one file
                raise InputError(f"There is already a collection {quoted(name)}.")
        return Design(self.held, {**self.collections, collection.name: CollectionFile.of(collection)})

    def without_collection(self, name: str) -> "Design":
        return Design(self.held, {key: file for key, file in self.collections.items() if key != name})

    def value(self, path: str) -> Any:
        game, inner = split_path(path)
        return value_at(self[game], inner)

    def edited(self, changes: Mapping[str, object]) -> "Design":
        """With all `changes`, keyed by paths such as `testimony.rules.contested_percent`, or with none."""
        by_game: dict[str, dict[str, object]] = {}
        for path, value in changes.items():
            game, inner = split_path(path)
            by_game.setdefault(game, {})[inner] = value
        changed = {
            game: read_settings(game, with_changes(self[game], inner, game), game)
            for game, inner in by_game.items()
        }
        # With a game missing, the id of an unchanged design cannot be worked out again.
        if self.unread and all(self[game] == settings for game, settings in changed.items()):
            return self
        return reduce(lambda design, change: design.with_settings(*change), changed.items(), self)


def _as_held(settings: GameSettings | str) -> GameSettings | str:
    if isinstance(settings, str) or not settings.follows_defaults:
        return settings
    return json_text(stored_data(settings))


def _as_text(held: GameSettings | str) -> str:
    return held if isinstance(held, str) else held.model_dump_json()


def _carried(held: Mapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """`new`, and what is `held` that was no part of `old`."""
    data = dict(new)
    for key, value in held.items():
        sides = value, old.get(key, {}), new.get(key, {})
        if all(isinstance(side, dict) for side in sides):
            data |= {key: inner} if (inner := _carried(*sides)) else {}
        elif key not in old:
            data.setdefault(key, value)
    return data


def json_text(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


def read_held(game: str, data: object) -> GameSettings | str:
    """Stored settings, as a design holds them."""
    if game in game_names() and not game_named(game).settings_type.follows_defaults:
        return read_settings(game, data, game)
    return json_text(data)


def first_release_design() -> Design:
    return Design({game: first_release(game) for game in game_names() if game in FIRST_GAMES})


def split_path(path: str) -> tuple[str, str]:
    game, _, inner = path.strip().partition(".")
    try:
        game_named(game)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if not inner:
        raise InputError(f"{path}: name a setting after the game. `workbench settings` lists them.")
    return game, inner


def read_assignments(assignments: Iterable[str]) -> dict[str, object]:
    """`PATH=VALUE` texts as changes. A value in brackets or braces is a YAML list or group."""
    changes: dict[str, object] = {}
    for assignment in assignments:
        path, equals, value = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise InputError(f"Write a setting as PATH=VALUE, not {quoted(assignment)}.")
        changes[path] = read_yaml(value, path).data if value.startswith(("[", "{")) else value
    return changes


def content_folder(folder: Path) -> Path:
    """Where a design keeps its games: in `folder` itself, or in `content/` under it."""
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}. `workbench init {folder}` makes a design there.")
    for candidate in (folder / "content", folder):
        if any((candidate / name).is_dir() for name in (*FIRST_GAMES, *game_names(), COLLECTIONS)):
            return candidate
    if (folder / GAMES_FOLDER).is_dir():
        return folder / "content"
    raise InputError(
        f"{folder} is not a design: it has no folder named {' or '.join((*FIRST_GAMES, GAMES_FOLDER))}."
    )


def load_design(folder: Path | None = None, assignments: Iterable[str] = ()) -> Design:
    """The design in `folder`, or the shipped one, with `PATH=VALUE` assignments on top."""
    design = Design()
    if folder is not None:
        load_games(folder)
        content = content_folder(folder)
        design = read_settled(content, lambda: design_in(content))
    return design.edited(read_assignments(assignments))


def design_in(content: Path) -> Design:
    """Saved values that a game's own file no longer takes put that game out of use, and no other."""
    games = {}
    take_back_games()
    for game in [game for game in game_names() if (content / game).is_dir()]:
        try:
            games[game] = load_settings(game, content)
        except InputError as error:
            if game in FIRST_GAMES:
                raise
            set_aside(game, str(error))
    return Design(games, load_collections(content))
