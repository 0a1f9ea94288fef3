"""A game's settings as the text of its files, laid out and commented like the files that they came from."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from workbench.design.loading import CONTENT_VERSION, content_files, settings_from_texts
from workbench.design.text import yaml_writing
from workbench.design.text.text_files import decode, plain, read_bytes, unfenced
from workbench.design.text.yaml_comments import merged_comments, with_comments_of
from workbench.design.text.yaml_reading import read_yaml
from workbench.design.text.yaml_round_trip import updated
from workbench.engine.errors import InputError
from workbench.engine.game import GameType
from workbench.engine.paths import CONTENT
from workbench.engine.registry import game_named
from workbench.engine.settings import Settings

Texts = Mapping[str, str]
"""The text of each of a game's files, by a name such as `riddles/bank.yaml`."""

_NEW_FILE = "# The values that differ from the defaults in the game's own file.\n"


def stored_texts(game: str, content: Path = CONTENT) -> dict[str, str]:
    """The game's files in a content folder, or the shipped ones if it has none."""
    paths = content_files(game, content) or content_files(game, CONTENT)
    texts = {f"{game}/{path.name}": decode(read_bytes(path), str(path)) for path in paths}
    return texts or {f"{game}/settings.yaml": f"{_NEW_FILE}version: {CONTENT_VERSION}\n"}


def game_texts(game: str, settings: Settings, like: Texts) -> dict[str, str]:
    """`like`, with only what it takes changed to mean `settings`."""
    before, keys = _meaning(game_named(game), tuple(like.items()))
    if before == settings:
        return dict(like)
    old, new = (version.model_dump(mode="json", exclude_defaults=True) for version in (before, settings))
    homes = dict.fromkeys([*old, *new], list(like)[-1]) | {key: name for name in like for key in keys[name]}
    changes = {
        name: (_part(old, homes, name), _part(new, homes, name))
        for name in like
        if repr(_part(old, homes, name)) != repr(_part(new, homes, name))
    }
    # Whichever way the text is made, it counts only if it reads back as the same settings.
    for write in (updated, _rewritten):
        with suppress(InputError):
            texts = dict(like)
            for name, change in changes.items():
                texts[name] = _ended_like(like[name], write(_tidied(like[name]), *change))
            if _meaning(game_named(game), tuple(texts.items()))[0] == settings:
                return texts
    raise InputError(f"The {game} settings cannot be written as files that read back the same.")


def merged_texts(base: Texts, mine: Texts, theirs: Texts) -> dict[str, str]:
    """`theirs` with the comments that `mine` added and removed. Give it to `game_texts` for the values."""
    if base == theirs and mine.keys() == theirs.keys():
        return dict(mine)
    texts = dict(theirs)
    for name in mine:
        if mine[name] != base.get(name):
            # If they have renamed or split the file, its comments go where its first setting went.
            first = next((key for key in read_yaml(mine[name], name).data if key != "version"), None)
            homes = (other for other in theirs if first in read_yaml(theirs[other], other).data)
            home = name if name in theirs else next(homes, next(iter(theirs)))
            sides = (base.get(name, ""), mine[name], texts[home])
            texts[home] = _ended_like(theirs[home], merged_comments(*map(_tidied, sides)))
    return texts


def _tidied(text: str) -> str:
    return unfenced(plain(text))


def _ended_like(original: str, text: str) -> str:
    return text.replace("\n", "\r\n") if "\r\n" in original else text


@lru_cache(maxsize=16)
def _meaning(game: GameType, texts: tuple[tuple[str, str], ...]) -> tuple[Settings, dict[str, list[str]]]:
    """The settings in some files, and which of them each file holds."""
    settings = settings_from_texts(game.name, dict(texts))
    return settings, {name: list(read_yaml(text, name).data) for name, text in texts}


def _part(data: Mapping[str, Any], homes: Mapping[str, str], name: str) -> dict[str, Any]:
    return {key: value for key, value in data.items() if homes[key] == name}


def _rewritten(text: str, _old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    """For a text that the round trip would give another meaning."""
    return with_comments_of(text, yaml_writing.block({"version": CONTENT_VERSION, **new}))
