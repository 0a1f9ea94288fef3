"""A whole design as one JSON file, to download, send and upload."""

import json
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from workbench.design.collections.files import COLLECTIONS, CollectionFile, collection_name
from workbench.design.designs import Design, json_text
from workbench.design.loading import CONTENT_VERSION, read_stored
from workbench.design.text.text_files import check_size, decode
from workbench.design.text.yaml_reading import read_yaml
from workbench.engine.editing.edits import InvalidSettings, listed
from workbench.engine.errors import InputError, check_version
from workbench.engine.registry import game_named, game_names

BUNDLE_NAME = "design.json"
_FORMAT = "workbench design"


def write_bundle(design: Design) -> bytes:
    data: dict[str, Any] = {"format": _FORMAT, "version": CONTENT_VERSION}
    data |= {game: json.loads(text) for game, text in design.texts().items()}
    if design.collections:
        data[COLLECTIONS] = {name: file.packed for name, file in design.collections.items()}
    return (json.dumps(data, indent=1) + "\n").encode()


def is_bundle(data: bytes) -> bool:
    return f'"format": "{_FORMAT}"'.encode() in data[:100]


def read_bundle(data: bytes, name: str) -> Design:
    """Every fault is reported, with its line. A game that the file leaves out has its shipped settings."""
    check_size(data, name)
    text = "" if data.startswith(b"PK\x03\x04") else decode(data, name)
    document = read_yaml(text if _FORMAT in text else "", name)
    if not isinstance(document.data, dict) or document.data.pop("format", None) != _FORMAT:
        raise InputError(
            f"{name} is not a whole design, as the workbench downloads it. "
            "A table is imported on its game's Content tab."
        )
    check_version(document.data.pop("version", None), CONTENT_VERSION, name)
    if not isinstance(packed := document.data.pop(COLLECTIONS, None), dict | None):
        raise InputError(f'{name}: "{COLLECTIONS}" must be a group of names.')
    files = [CollectionFile.unpacked(collection_name(key), text) for key, text in (packed or {}).items()]
    games, faults = {}, []
    for game, settings in document.data.items():
        try:
            if game in game_names() or not isinstance(settings, dict) or _is_a_slip(game, document.data):
                games[game] = read_stored(game_named(game).name, settings)
            else:  # Only JSON tells its numbers from its text.
                games[game] = json_text(_as_json(text).get(game, settings))
        except InvalidSettings as error:
            faults += [document.placed((game, *it.place), it.describe(game)) for it in error.faults]
        except InputError as error:
            faults.append(document.placed((game,), str(error)))
    if faults:
        raise InputError(listed(faults))
    return Design(games, {file.name: file for file in files})


def _is_a_slip(game: str, present: Collection[str]) -> bool:
    """Whether it misspells a game that the file lacks, and so is not one that is installed elsewhere."""
    return bool(get_close_matches(game.lower(), set(game_names()) - set(present), cutoff=0.85))


def _as_json(text: str) -> dict[str, Any]:
    try:
        return json.loads(text)
    except ValueError:
        return {}
