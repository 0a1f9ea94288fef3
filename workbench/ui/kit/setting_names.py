"""Errors name a setting by its path, which suits `--set` and Python. Pages show Tune's words for it."""

import re

from workbench.engine.editing.edits import model_within
from workbench.engine.registry import game_named, game_names
from workbench.engine.words import humanised

_PATH = re.compile(r"(?<![\w./-])([a-z][a-z0-9_]*)((?:\.[\w-]+)+)")


def in_words(message: str) -> str:
    """`testimony.difficulties.normal.resistance` becomes “Normal › Resistance”."""
    return _PATH.sub(_label, message)


def _label(found: re.Match[str]) -> str:
    if found[1] not in game_names():
        return found[0]
    game, steps = game_named(found[1]), found[2].split(".")[1:]
    fields = game.settings_type.model_fields
    if steps[0] not in fields:
        return found[0]
    # As in Tune, a difficulty needs no "Difficulties" before it.
    is_group = len(steps) > 1 and steps[0] == re.sub("y$", "ie", game.group_option or "") + "s"
    names = []
    for step in steps:
        field = fields.get(step)
        names.append((field and field.title) or humanised(step))
        if field:
            inner = model_within(field.annotation)
            fields = inner.model_fields if inner else {}
    return f"“{' › '.join(names[is_group:])}”"
