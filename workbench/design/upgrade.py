"""The one step that brings an earlier release's settings up to date, run wherever a design is read."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from workbench.design.text.yaml_reading import read_yaml
from workbench.engine.editing.edits import InvalidSettings, Place, validated
from workbench.engine.game import GameType
from workbench.engine.paths import UPGRADES
from workbench.engine.registry import game_named
from workbench.engine.settings import opened

_EVERY = "*"


@cache
def later_settings(game: str) -> Mapping[tuple[str, ...], Any]:
    """By path, the value that does what the first release did."""
    path = UPGRADES / f"{game}.yaml"
    added = read_yaml(path.read_text(encoding="utf-8"), str(path)).data["added"] if path.exists() else {}
    return {tuple(name.split(".")): value for name, value in added.items()}


def read_settings(game: str, data: object, prefix: str = "") -> Any:
    """`data` as the game's settings, or `InvalidSettings`. `prefix` goes before each path in the message."""
    for pattern, value in later_settings(game).items():
        data = _filled(data, pattern, value)
    return validated(game_named(game).settings_type, data, prefix)


@lru_cache(maxsize=256)
def fitted(game: GameType, text: str) -> tuple[Any, tuple[str, ...]]:
    """Stored values as settings of the game as it is now, and what had to be left out of them."""
    data, reasons = json.loads(text), list[str]()
    while True:
        try:
            return validated(game.settings_type, data), tuple(reasons)
        except InvalidSettings as error:
            fault = error.faults[0]
            reasons.append(fault.describe(game.name))
            if not fault.place:
                return game.settings_type(), tuple(reasons)
            # One bad value of a difficulty need not cost the others, which its file fills in.
            name, *rest = fault.place
            if name == "difficulties" and len(rest) == 2 and rest[1] in data[name][rest[0]]:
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


def matches(node: object, pattern: Sequence[str], place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Each place in validated settings that a path of `later_settings` names, with its value."""
    if not pattern:
        yield place, node
        return
    branch = opened(node)
    for key, item in enumerate(branch) if isinstance(branch, list) else (branch or {}).items():
        if pattern[0] in (key, _EVERY):
            yield from matches(item, pattern[1:], (*place, key))
