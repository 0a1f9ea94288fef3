"""A whole design as one JSON file, to download, send and upload."""

import json

from workbench.design.collections.files import COLLECTIONS
from workbench.design.designs import Design, unpacked_collections
from workbench.design.loading import CONTENT_VERSION
from workbench.design.text.text_files import check_size, decode
from workbench.design.text.yaml_reading import read_yaml
from workbench.design.upgrade import read_settings
from workbench.engine.editing.edits import InvalidSettings, listed
from workbench.engine.errors import InputError
from workbench.engine.registry import game_named
from workbench.engine.versions import check_version

BUNDLE_NAME = "design.json"
_FORMAT = "workbench design"


def write_bundle(design: Design) -> bytes:
    return (json.dumps({"format": _FORMAT, **design.to_data()}, indent=1) + "\n").encode()


def is_bundle(data: bytes) -> bool:
    return f'"format": "{_FORMAT}"'.encode() in data[:100]


def read_bundle(data: bytes, name: str) -> Design:
    """Every fault is reported, with its line. A game that the file leaves out has its shipped settings."""
    check_size(data, name)
    text = "" if data.startswith(b"PK\x03\x04") else decode(data, name)
    document = read_yaml(text, name) if _FORMAT in text else None
    if (
        document is None
        or not isinstance(document.data, dict)
        or document.data.pop("format", None) != _FORMAT
    ):
        raise InputError(
            f"{name} is not a whole design, as the workbench downloads it. "
            "A table of riddles or cards is imported on its game's Content tab."
        )
    check_version(document.data.pop("version", None), CONTENT_VERSION, name)
    collections = unpacked_collections(document.data.pop(COLLECTIONS, None), name)
    games, faults = {}, []
    for game, settings in document.data.items():
        try:
            games[game] = read_settings(game_named(game).name, settings)
        except InvalidSettings as error:
            faults += [((game, *fault.place), fault.describe(game)) for fault in error.faults]
        except InputError as error:
            faults.append(((game,), str(error)))
    if faults:
        raise InputError(
            listed([f"{name}, line {document.line_of(place)}: {fault}" for place, fault in faults])
        )
    return Design(games, collections)
