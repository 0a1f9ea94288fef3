"""The levels as a roster. Riddles, ingredients and stations refer to a level by its number."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from workbench.engine.editing.edits import validated
from workbench.engine.editing.rosters import Roster
from workbench.engine.errors import InputError, quoted
from workbench.engine.settings import Settings, number

_NUMBERED = re.compile(r"(?:l|lvl|level)? ?([0-9]+)", re.IGNORECASE)


class LevelRules(Settings):
    seconds: float = number(
        "Timer", "Seconds for each riddle, before any bonus.", 1, 600, slider=(5, 45), step=1
    )
    plate_size: int = number("Plate size", "The most items that a plate holds.", 1, 8, slider=(3, 8))
    ends_at: int = number("Ends at score", "The score that brings the next level.", 1, 200, slider=(1, 50))


def is_numbered(name: str) -> bool:
    """Whether a level's name is only its number, such as L2."""
    return _NUMBERED.fullmatch(name) is not None


class Levels(Roster):
    def checked(self, entries: dict[str, Any]) -> dict[str, Any]:
        if set(entries) == set(in_order := [f"L{place + 1}" for place in range(len(entries))]):
            entries = {name: entries[name] for name in in_order}
        for place, name in enumerate(super().checked(entries), 1):
            if (found := _NUMBERED.fullmatch(name)) and int(found[1]) != place:
                raise InputError(f'{quoted(name)} would be level {place}. Call it "L{place}", or use words.')
        for (name, earlier), (later_name, later) in pairwise(entries.items()):
            if later.ends_at <= earlier.ends_at:
                raise InputError(
                    f"{later_name} must end at a higher score than {name}, "
                    f"but {name} ends at {earlier.ends_at} and {later_name} at {later.ends_at}."
                )
        return entries

    def reference(self, names: Sequence[str], name: str) -> object:
        return names.index(name) + 1

    def with_copy(self, entries: Mapping[str, Any], source: str, name: str) -> dict[str, Any]:
        """The copy comes last, and is as long as its source."""
        stages = _stages(entries)
        return _levels({**stages, name: stages[source]})

    def without(self, entries: Mapping[str, Any], name: str) -> dict[str, Any]:
        """The later levels move up, and stay as long as they were."""
        left = _levels(super().without(_stages(entries), name)).items()
        return {f"L{place}" if is_numbered(key) else key: rules for place, (key, rules) in enumerate(left, 1)}


def _stages(entries: Mapping[str, Any]) -> dict[str, tuple[LevelRules, int]]:
    """Each level with the points that it lasts."""
    stages, start = {}, 0
    for name, entry in entries.items():
        rules = validated(LevelRules, entry, f"levels.{name}")
        stages[name], start = (rules, rules.ends_at - start), rules.ends_at
    return stages


def _levels(stages: Mapping[str, tuple[LevelRules, int]]) -> dict[str, Any]:
    levels, end = {}, 0
    for name, (rules, length) in stages.items():
        end += length
        levels[name] = {**dict(rules), "ends_at": end}
    return levels
