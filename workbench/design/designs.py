"""A design: the settings and content of every game, as one immutable value."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from workbench.design.collections.collection import PuzzleCollection
from workbench.design.collections.files import COLLECTIONS, CollectionFile, collection_name, load_collections
from workbench.design.ids import settings_id
from workbench.design.journal import read_settled
from workbench.design.loading import CONTENT_VERSION, first_release, load_settings, shipped
from workbench.design.text.yaml_reading import read_yaml
from workbench.design.upgrade import read_settings
from workbench.engine.editing.edits import value_at, with_changes
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.registry import game_named, game_names
from workbench.engine.settings import Settings, digest_of
from workbench.engine.versions import check_version


class Design:
    """A game that it does not hold has the shipped settings, which load when first asked for."""

    def __init__(
        self,
        games: Mapping[str, Settings] | None = None,
        collections: Mapping[str, CollectionFile] | None = None,
    ) -> None:
        self._games = dict(games or {})
        self.collections: Mapping[str, CollectionFile] = dict(sorted((collections or {}).items()))

    def __getitem__(self, game: str) -> Any:
        return self._games[game] if game in self._games else shipped(game_named(game).name)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Design)
            and all(self[game] == other[game] for game in game_names())
            and self.collections == other.collections
        )

    def __hash__(self) -> int:
        return hash(tuple(self[game] for game in game_names()))

    @property
    def digest(self) -> str:
        """The id by which links name it."""
        ids = [settings_id(game, self[game]) for game in game_names()]
        return digest_of(" ".join([*ids, *(name + file.digest for name, file in self.collections.items())]))

    def with_settings(self, game: str, settings: Settings) -> "Design":
        return Design({**self._games, game: settings}, self.collections)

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
        return Design(self._games, {**self.collections, collection.name: CollectionFile.of(collection)})

    def without_collection(self, name: str) -> "Design":
        return Design(self._games, {key: file for key, file in self.collections.items() if key != name})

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
        return Design({**self._games, **changed}, self.collections)

    def to_data(self) -> dict[str, Any]:
        games = {game: self[game].model_dump(mode="json") for game in game_names()}
        packed = {name: file.packed for name, file in self.collections.items()}
        return {"version": CONTENT_VERSION, **games, **({COLLECTIONS: packed} if packed else {})}

    @classmethod
    def from_data(cls, data: Mapping[str, Any], name: str = "The design") -> "Design":
        check_version(data.get("version"), CONTENT_VERSION, name)
        games = [game_named(key).name for key in data if key not in ("version", COLLECTIONS)]
        settings = {game: read_settings(game, data[game], game) for game in games}
        return cls(settings, unpacked_collections(data.get(COLLECTIONS), name))


def unpacked_collections(packed: object, source: str) -> dict[str, CollectionFile]:
    if not isinstance(packed, Mapping | None):
        raise InputError(f'{source}: "{COLLECTIONS}" must be a group of names.')
    files = (CollectionFile.unpacked(collection_name(name), text) for name, text in (packed or {}).items())
    return {file.name: file for file in files}


def first_release_design() -> Design:
    return Design({game: first_release(game) for game in game_names()})


def split_path(path: str) -> tuple[str, str]:
    game, _, inner = path.strip().partition(".")
    if game not in game_names():
        raise InputError(f"{path}: {unknown_name('game', game, game_names())}")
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
        if any((candidate / game).is_dir() for game in game_names()):
            return candidate
    raise InputError(f"{folder} is not a design: it has no folder named {' or '.join(game_names())}.")


def load_design(folder: Path | None = None, assignments: Iterable[str] = ()) -> Design:
    """The design in `folder`, or the shipped one, with `PATH=VALUE` assignments on top."""
    design = Design()
    if folder is not None:
        content = content_folder(folder)
        design = read_settled(content, lambda: design_in(content))
    return design.edited(read_assignments(assignments))


def design_in(content: Path) -> Design:
    present = [game for game in game_names() if (content / game).is_dir()]
    return Design({game: load_settings(game, content) for game in present}, load_collections(content))
