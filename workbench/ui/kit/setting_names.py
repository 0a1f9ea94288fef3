"""Errors name a setting by its path, which suits `--set` and Python. Pages show their own words for it."""

import re
from functools import cache
from typing import get_args

from pydantic import BaseModel

from workbench.engine.editing.edits import InvalidSettings
from workbench.engine.editing.places import bare, fields_of, label_of
from workbench.engine.registry import game_named, game_names
from workbench.engine.words import plural

_FILE_ENDING = re.compile(r"\.(ya?ml|jsonl?|[ct]sv|xlsx)$")


def in_words(problem: object) -> str:
    """An error or a text, with `testimony.difficulties.normal.resistance` as “Normal › Resistance”."""
    text = problem.in_words if isinstance(problem, InvalidSettings) else str(problem)
    for game in game_names():
        if f"{game}." in text:
            text = _paths(game, game_named(game).settings_type).sub(_label, text)
    return text


@cache
def _paths(game: str, model: type[BaseModel]) -> re.Pattern[str]:
    """The name of a difficulty or a row may hold spaces, so it runs up to one of its own settings."""
    starts = []
    for name, field in model.model_fields.items():
        if own := [inner for kind in get_args(field.annotation) for inner in fields_of(bare(kind))]:
            starts.append(rf"{name}\.[^.=\n]{{1,80}}(?=\.(?:{'|'.join(own)})\b)")
    return re.compile(
        rf"(?<![\w./-]){game}\.(?:{'|'.join([*starts, *model.model_fields])})(?:\.[\w-]+)*(?!\w)"
    )


def _label(found: re.Match[str]) -> str:
    name, *place = found[0].split(".")
    game = game_named(name)
    label = label_of(game.settings_type, place, groups=plural(game.group_option or ""))
    return found[0] if _FILE_ENDING.search(found[0]) else f"“{label}”"
