"""A game's settings from its YAML files or as stored, by whichever release. An upgrade keeps their id."""

import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache, reduce
from pathlib import Path
from typing import Any

from workbench.design.text.text_files import decode, read_bytes
from workbench.design.text.yaml_reading import HASH_IN_TEXT, NULL_OR_NAME, Document, read_yaml
from workbench.engine.editing.edits import InvalidSettings, Place, listed, validated
from workbench.engine.editing.rosters import reached
from workbench.engine.errors import InputError, check_version, quoted
from workbench.engine.game import GameType
from workbench.engine.goals import GameSettings
from workbench.engine.paths import CONTENT, FIRST_RELEASE_CONTENT, UPGRADES
from workbench.engine.registry import game_named
from workbench.engine.settings import Settings, digest_of

CONTENT_VERSION = 1

_EVERY = "*"
_LEVELS, _REMOVED = "difficulties", "removed"


def shipped(game: str) -> Any:
    """The settings that come with the game."""
    return _shipped(game_named(game))


@cache
def _shipped(game: GameType) -> Any:
    return game.settings_type() if game.settings_type.follows_defaults else load_settings(game.name, CONTENT)


@cache
def first_release(game: str) -> Any:
    """The settings that came with the first release, upgraded."""
    return load_settings(game, FIRST_RELEASE_CONTENT)


def content_files(game: str, folder: Path) -> list[Path]:
    """Hidden files are passed over, since editors and macOS leave them beside the real ones."""
    found = (folder / game).glob("[!.~]*")
    return sorted(path for path in found if path.suffix.lower() in (".yaml", ".yml"))


def load_settings(game: str, folder: Path) -> Any:
    paths = content_files(game, folder)
    texts = {f"{game}/{path.name}": decode(read_bytes(path), str(path)) for path in paths}
    if not texts:
        raise InputError(f"{folder / game} holds no YAML files.")
    for name, text in texts.items():
        for line, message in cuts_in(text, name).items():
            logging.getLogger(__name__).warning("%s, line %s: %s", folder / name, line, message)
    return settings_from_texts(game, texts)


def cuts_in(text: str, name: str) -> dict[int, str]:
    return read_yaml(text, name).cut_short if HASH_IN_TEXT.search(text) else {}


def settings_from_texts(game: str, texts: Mapping[str, str]) -> Any:
    """`texts` maps each file's name to its text. Every fault is reported, with its file and line."""
    data: dict[str, Any] = {}
    sources: dict[str | int, Document] = {}
    for name, text in texts.items():
        document = read_yaml(text, name)
        if not isinstance(document.data, dict):
            raise InputError(f"{name}: expected lines of the form `name: value`.")
        check_version(document.data.pop("version", None), CONTENT_VERSION, name)
        for key, value in document.data.items():
            if key in sources:
                raise InputError(document.placed((key,), f"{quoted(key)} is also in {sources[key].name}."))
            data[key], sources[key] = value, document
    try:
        return _settings(game, data)
    except InvalidSettings as error:
        lines = []
        for fault in error.faults:
            source = sources.get(fault.place[0]) if fault.place else None
            lines.append(source.placed(fault.place, fault.describe(game)) if source else fault.describe(game))
        raise InputError(listed(lines)) from None


def _settings(game: str, data: dict[str, Any]) -> Any:
    try:
        return read_stored(game, data)
    except InvalidSettings as error:
        return read_stored(game, _emptied(data, (), {fault.place for fault in error.faults}))


def _emptied(node: Any, place: Place, refused: set[Place]) -> Any:
    """`NULL` is nothing where it is refused as text."""
    if isinstance(node, dict):
        return {key: _emptied(item, (*place, key), refused) for key, item in node.items()}
    if isinstance(node, list):
        return [_emptied(item, (*place, index), refused) for index, item in enumerate(node)]
    return None if node in NULL_OR_NAME and place in refused else node


@cache
def _upgrades(game: str) -> Mapping[str, Any]:
    path = UPGRADES / f"{game}.yaml"
    return read_yaml(path.read_text(encoding="utf-8"), str(path)).data if path.exists() else {}


@cache
def later_settings(game: str) -> Mapping[tuple[str, ...], Any]:
    """By path, the value that does what the first release did."""
    return {tuple(name.split(".")): value for name, value in _upgrades(game).get("added", {}).items()}


def read_settings(game: str, data: object, prefix: str = "") -> Any:
    """`data` as the game's settings, or `InvalidSettings`. `prefix` goes before each path in the message."""
    for pattern, value in later_settings(game).items():
        data = _filled(data, pattern, value)
    return validated(game_named(game).settings_type, data, prefix)


def read_stored(game: str, data: object) -> Any:
    """The settings of which `stored_data` gave `data`."""
    return read_settings(game, _with_declared_levels(game_named(game), data))


def stored_data(settings: GameSettings) -> dict[str, Any]:
    """What differs from the defaults, also within each difficulty that the game's own file declares."""
    data = settings.model_dump(mode="json", exclude_defaults=True)
    if settings.follows_defaults and (levels := data.get(_LEVELS)):
        declared = settings.model_validate({}).model_dump(mode="json")[_LEVELS]
        for name, usual in declared.items():
            own = {key: value for key, value in levels.get(name, {}).items() if value != usual[key]}
            levels[name] = own if name in levels else _REMOVED
    return data


def _with_declared_levels(game: GameType, data: Any) -> Any:
    """A difficulty that the game's file has gained comes in, and an unedited one that it has lost goes."""
    declared = game.difficulties if game.settings_type.follows_defaults else {}
    if not (declared and isinstance(data, dict) and isinstance(data.get(_LEVELS), dict)):
        return data
    is_bare = not any(declared.values())
    levels = [(name, own) for name, own in data[_LEVELS].items() if own != {} or name in declared or is_bare]
    for place, name in enumerate(declared):
        if name not in data[_LEVELS]:
            levels.insert(place, (name, {}))
    return {**data, _LEVELS: {name: own for name, own in levels if own != _REMOVED}}


@lru_cache(maxsize=256)
def fitted(game: GameType, text: str) -> tuple[Any, tuple[str, ...]]:
    """Stored values as settings of the game as it is now, and what had to be left out of them."""
    data, reasons = json.loads(text), list[str]()
    while True:
        try:
            return validated(game.settings_type, _with_declared_levels(game, data)), tuple(reasons)
        except InvalidSettings as error:
            fault = error.faults[0]
            reasons.append(fault.describe(game.name))
            if not fault.place:
                return game.settings_type(), tuple(reasons)
            # One bad value of a difficulty need not cost the others, which its file fills in.
            name, *rest = fault.place
            if name == _LEVELS and len(rest) == 2 and rest[1] in data[name][rest[0]]:
                del data[name][rest[0]][rest[1]]
            else:
                del data[name]


def _filled(node: Any, pattern: Sequence[str], value: object) -> Any:
    """Settings that are already validated lack nothing, and a wrong type is left for validation to name."""
    step, *rest = pattern
    if isinstance(node, list | tuple) and step == _EVERY:
        return [_filled(item, rest, value) for item in node]
    if not isinstance(node, Mapping):
        return node
    if not rest:
        return node if step in node else {**node, step: value}
    return {key: _filled(item, rest, value) if step in (key, _EVERY) else item for key, item in node.items()}


@lru_cache(maxsize=256)
def settings_id(game: str, settings: Settings, skipped: int = 0) -> str:
    """A later setting, past the first `skipped`, counts only where it differs from what is filled in."""
    left_out: dict[Any, Any] = {}
    filled_in = [place for place, is_filled_in in _later_places(game, settings, skipped) if is_filled_in]
    # The deepest first, so that a whole group can take the place of its parts.
    for *parents, last in sorted(filled_in, key=len, reverse=True):
        reduce(lambda branch, step: branch.setdefault(step, {}), parents, left_out)[last] = True
    return digest_of(settings.model_dump_json(exclude=left_out)) if left_out else settings.digest


def rows_id(game: str, settings: Settings) -> str:
    """What rows of `simulate` name their settings by. The second release counted all that it had."""
    names, last = list(_upgrades(game).get("added", ())), _upgrades(game).get("last_of_second_release")
    return settings_id(game, settings, names.index(last) + 1 if last else 0)


def uses_later_settings(game: str, settings: Settings) -> bool:
    return not all(is_filled_in for _, is_filled_in in _later_places(game, settings))


def _later_places(game: str, settings: Settings, skipped: int = 0) -> Iterator[tuple[Place, bool]]:
    for pattern in list(later_settings(game))[skipped:]:
        # The upgrade's own value is still text. The first release's design holds it validated.
        *_, filled_in = next(reached(first_release(game), pattern))
        for place, _, value in reached(settings, pattern):
            yield place, value == filled_in
