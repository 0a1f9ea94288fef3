"""What differs between two designs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from workbench.design.designs import Design
from workbench.engine.errors import quoted
from workbench.games import GAME_NAMES


@dataclass(frozen=True, slots=True)
class Change:
    """`before` is None for something added, and `after` for something removed."""

    path: str
    before: Any
    after: Any

    @property
    def text(self) -> str:
        if self.before is None:
            return "added"
        if self.after is None:
            return "removed"
        if _entries(self.before) is not None or isinstance(self.before, tuple):
            return "edited"
        return f"{shown(self.before)} → {shown(self.after)}"


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, int | float) else quoted(value)


def changes_between(before: Design, after: Design) -> list[Change]:
    return [change for game in GAME_NAMES for change in _differences(game, before[game], after[game])]


def _differences(path: str, before: Any, after: Any) -> Iterator[Change]:
    if before is after:
        return
    old, new = _entries(before), _entries(after)
    if old is None or new is None:
        if before != after:
            yield Change(path, before, after)
        return
    for key in {**old, **new}:
        yield from _differences(f"{path}.{key}", old.get(key), new.get(key))
    if [key for key in old if key in new] != [key for key in new if key in old]:
        yield Change(path, before, after)


def _entries(value: object) -> Mapping[str, Any] | None:
    if isinstance(value, BaseModel):
        return dict(value)
    if isinstance(value, Mapping):
        return value
    if isinstance(value, tuple) and all(hasattr(item, "id") for item in value):
        return {item.id: item for item in value}
    return None
