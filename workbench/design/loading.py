"""A game's settings from its folder of YAML files, whose top-level keys are merged."""

import logging
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from workbench.design.text.text_files import decode, read_bytes
from workbench.design.text.yaml_reading import HASH_IN_TEXT, NULL_OR_NAME, Document, read_yaml
from workbench.design.upgrade import read_settings
from workbench.engine.editing.edits import InvalidSettings, Place, listed
from workbench.engine.errors import InputError, quoted
from workbench.engine.game import GameType
from workbench.engine.paths import CONTENT, FIRST_RELEASE_CONTENT
from workbench.engine.registry import game_named
from workbench.engine.versions import check_version

CONTENT_VERSION = 1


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
                raise InputError(
                    f"{name}, line {document.line_of((key,))}: {quoted(key)} is also in {sources[key].name}."
                )
            data[key], sources[key] = value, document
    try:
        return _settings(game, data)
    except InvalidSettings as error:
        lines = []
        for fault in error.faults:
            source = sources.get(fault.place[0]) if fault.place else None
            where = f"{source.name}, line {source.line_of(fault.place)}: " if source else ""
            lines.append(where + fault.describe(game))
        raise InputError(listed(lines)) from None


def _settings(game: str, data: dict[str, Any]) -> Any:
    try:
        return read_settings(game, data)
    except InvalidSettings as error:
        return read_settings(game, _emptied(data, (), {fault.place for fault in error.faults}))


def _emptied(node: Any, place: Place, refused: set[Place]) -> Any:
    """`NULL` is nothing where it is refused as text."""
    if isinstance(node, dict):
        return {key: _emptied(item, (*place, key), refused) for key, item in node.items()}
    if isinstance(node, list):
        return [_emptied(item, (*place, index), refused) for index, item in enumerate(node)]
    return None if node in NULL_OR_NAME and place in refused else node
