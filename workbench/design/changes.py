"""What differs between designs."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from workbench.design.collections.files import COLLECTIONS, CollectionFile
from workbench.design.designs import Design
from workbench.engine.editing.places import label_of
from workbench.engine.errors import quoted
from workbench.engine.registry import game_names
from workbench.engine.settings import opened
from workbench.engine.words import humanised

# More changes than this to one list, as an import makes, count as one.
_MOST_ITEMS_NAMED = 8


@dataclass(frozen=True, slots=True)
class Change:
    """`before` is None for something added, and `after` for something removed."""

    path: str
    before: Any
    after: Any

    @property
    def is_one_value(self) -> bool:
        return all(isinstance(side, int | float | str) for side in (self.before, self.after))

    @property
    def text(self) -> str:
        if self.before is None:
            return f"set to {shown(self.after)}" if isinstance(self.after, int | float) else "added"
        if self.after is None:
            return "removed"
        if not self.is_one_value:
            old, new = _entries(self.before) or {}, _entries(self.after) or {}
            counts = {
                "added": len(new.keys() - old.keys()),
                "removed": len(old.keys() - new.keys()),
                "edited": sum(old[key] != new[key] for key in old.keys() & new.keys()),
            }
            return ", ".join(f"{count} {word}" for word, count in counts.items() if count) or "edited"
        return f"{shown(self.before)} → {shown(self.after)}"


def shown(value: object) -> str:
    if value is None:
        return "empty"
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, int | float) else quoted(value)


def changes_between(before: Design, after: Design) -> list[Change]:
    changes = [
        change
        for game in before.games_unlike(after)
        for change in differences(game, before[game], after[game])
    ]
    for game in before.unused_unlike(after):
        changes.append(Change(f"{game}.values not in use", [before.text(game)], [after.text(game)]))
    for name in {**before.collections, **after.collections}:
        old, new = before.collections.get(name), after.collections.get(name)
        changes += [Change(f"{COLLECTIONS}.{name}", old, new)] * (old != new)
    return changes


def labelled(design: Design, changes: Iterable[Change]) -> list[tuple[str, Change]]:
    return [(label_for(design, change.path), change) for change in changes]


def label_for(design: Design, path: str) -> str:
    """The words that pages use for it, from its game's name on."""
    game, *steps = path.split(".", 1 if path.startswith(COLLECTIONS) else -1)
    if steps and game in game_names():
        steps = [label_of(type(design[game]), steps, design[game])]
    return " › ".join((humanised(game), *steps))


def differences(path: str, before: Any, after: Any) -> Iterator[Change]:
    if before is after:
        return
    old, new = _entries(before), _entries(after)
    if old is None or new is None:
        if before != after:
            yield Change(path, before, after)
        return
    differing = [
        key for key in {**old, **new} if old.get(key) is not new.get(key) and old.get(key) != new.get(key)
    ]
    if isinstance(before, tuple) and len(differing) > _MOST_ITEMS_NAMED:
        yield Change(path, before, after)
        return
    for key in differing:
        yield from differences(f"{path}.{key}", old.get(key), new.get(key))
    if [key for key in old if key in new] != [key for key in new if key in old]:
        yield Change(path, before, after)


def _entries(value: object) -> Mapping[str, Any] | None:
    if isinstance(value, BaseModel | Mapping):
        return opened(value)
    if isinstance(value, CollectionFile):
        return None if value.problem else value.opened().keyed
    if isinstance(value, tuple) and all(hasattr(item, "id") for item in value):
        return {item.id: item for item in value}
    return None
