"""The two names of a place in some settings: the path that `--set` takes, and the words that pages show."""

from collections.abc import Iterator, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel

from workbench.engine.editing.rosters import rosters
from workbench.engine.settings import opened
from workbench.engine.words import humanised

_LONGEST_NAME = 60


class Step(NamedTuple):
    key: str
    label: str
    kind: Any
    """The type of what it leads to."""


def label_of(
    model: type[BaseModel], place: Sequence[str | int], data: object = None, groups: str = "difficulties"
) -> str:
    """Such as `Normal › Resistance`. With the settings as `data`, rows go by their names."""
    steps = list(steps_to(model, place, data))
    # Pages show a difficulty with no "Difficulties" before it, and a table with no group before it.
    is_table = len(steps) > 1 and get_origin(steps[1].kind) is tuple and fields_of(get_args(steps[1].kind)[0])
    is_shown_alone = is_table or (len(steps) > 1 and place[0] == groups)
    return " › ".join(step.label for step in steps[bool(is_shown_alone) :])


def steps_to(model: type[BaseModel], place: Sequence[str | int], data: object = None) -> Iterator[Step]:
    """It stops at a single value, past which pydantic only names the types that it tried."""
    kind: Any = model
    for step in place:
        key, label, branch = str(step), humanised(str(step)), opened(data)
        data = branch.get(step) if isinstance(branch, dict) else None
        if step == "[key]":
            return
        if get_origin(kind) in (tuple, list, set, frozenset):
            kind, data = bare(get_args(kind)[0]), _row_at(branch, step)
            key, label = _row_names(kind, opened(data), step)
        elif field := fields_of(kind).get(key):
            is_override = kind is not model and any(key in it.overrides for it in rosters(model).values())
            kind, label = (
                bare((model.model_fields[key] if is_override else field).annotation),
                field.title or label,
            )
        elif get_origin(kind) is dict:
            kind = bare(get_args(kind)[1])
        elif fields_of(kind) or kind is Any:
            kind = Any
        else:
            return
        yield Step(key, label, kind)


def fields_of(kind: Any) -> dict[str, Any]:
    return getattr(kind, "model_fields", {})


def bare(kind: Any) -> Any:
    """Without its notes, and without `| None`."""
    parts = [part for part in get_args(kind) if part is not NoneType]
    is_optional = get_origin(kind) in (Union, UnionType) and len(parts) == 1
    return bare(parts[0]) if is_optional or get_origin(kind) is Annotated else kind


def _row_at(rows: object, step: str | int) -> object:
    found = enumerate(rows) if isinstance(rows, list) else ()
    return next((row for place, row in found if step == place or step == getattr(row, "id", None)), None)


def _row_names(kind: Any, row: object, step: str | int) -> tuple[str, str]:
    def usable(column: str) -> str:
        cell = row.get(column) if isinstance(row, dict) else None
        return cell.strip() if isinstance(cell, str) and len(cell) <= _LONGEST_NAME else ""

    is_position = isinstance(step, int) or (step.isdecimal() and "id" not in fields_of(kind))
    unnamed = f"{'Row' if fields_of(kind) else 'Item'} {int(step) + 1}" if is_position else str(step)
    key = usable("id") if usable("id") and not {*".="} & {*usable("id")} else str(step)
    return key, usable("name") or usable("id") or unnamed
