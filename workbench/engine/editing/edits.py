"""Reading and changing settings by dotted path, with errors that name the setting."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from workbench.engine.editing.rosters import OPERATIONS, rosters
from workbench.engine.editing.rows import RowFinder, span_cells, span_ends, span_value, spans_of
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.settings import opened
from workbench.engine.words import counted

M = TypeVar("M", bound=BaseModel)
Place = tuple[str | int, ...]

_MOST_FAULTS_LISTED = 50


@dataclass(frozen=True, slots=True)
class Fault:
    place: Place
    message: str

    def describe(self, prefix: str = "") -> str:
        path = ".".join(str(step) for step in (prefix, *self.place) if step != "")
        return f"{path}: {self.message}" if path else self.message


class InvalidSettings(InputError):
    """Everything that is wrong with some settings, one fault a line."""

    def __init__(self, faults: Sequence[Fault], prefix: str = "") -> None:
        super().__init__(listed([fault.describe(prefix) for fault in faults]))
        self.faults = tuple(faults)
        self._prefix = prefix

    def __reduce__(self) -> tuple[Any, ...]:
        return InvalidSettings, (self.faults, self._prefix)


def listed(lines: Sequence[str]) -> str:
    hidden = len(lines) - _MOST_FAULTS_LISTED
    return "\n".join([*lines[:_MOST_FAULTS_LISTED], *([f"…and {hidden} more."] if hidden > 0 else [])])


def validated(model: type[M], data: object, prefix: str = "") -> M:
    """`data` as a `model`, or `InvalidSettings`. `prefix` goes before each path in the message."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # pydantic leaves bad items out of its count, and so calls a list too short that is not.
        details = (it for it in error.errors() if it["type"] != "too_short" or _is_short(it))
        faults = [Fault(detail["loc"], _explain(model, detail)) for detail in details]
        raise InvalidSettings(faults, prefix) from None


def value_at(settings: object, path: str) -> Any:
    node, steps = settings, path.split(".")
    if _is_override(settings, steps) and steps[3] not in value_at(settings, ".".join(steps[:3])):
        steps = steps[2:]
    for step in steps:
        branch = opened(node)
        if isinstance(branch, dict) and (ends := span_ends(branch, step)):
            node = span_value(*(branch[end] for end in ends))
        else:
            node = branch[_key(branch, step, path)]
    return node


def edited(settings: M, changes: Mapping[str, object], prefix: str = "") -> M:
    """`settings` with all `changes` made and then validated together. Untouched parts are shared."""
    return validated(type(settings), with_changes(settings, changes, prefix), prefix)


def with_changes(settings: BaseModel, changes: Mapping[str, object], prefix: str = "") -> dict[str, Any]:
    """The changed settings as data that is still to be validated.

    A step into a list is a row's id or name, or its position from 0. A path may also end in one of
    a roster's `OPERATIONS`, or in a setting that an entry does not override yet.
    """
    root = opened(settings)
    for path, value in changes.items():
        shown = f"{prefix}.{path}" if prefix else path
        *parents, last = steps = path.split(".")
        roster = rosters(type(settings)).get(steps[0])
        if roster and len(steps) > 2 and last in OPERATIONS:
            roster.apply(root, steps[0], ".".join(parents[1:]), last, value)
            continue
        branch = root
        for step in parents:
            key = _key(branch, step, shown)
            branch[key] = opened(branch[key])
            branch = branch[key]
        if isinstance(branch, dict) and (ends := span_ends(branch, last)):
            branch.update(zip(ends, span_cells(value), strict=True))
        else:
            branch[last if _is_override(settings, steps) else _key(branch, last, shown)] = value
    return root


def _is_override(settings: object, steps: Sequence[str]) -> bool:
    """Whether the path is like `difficulties.hard.rules.scrutiny_cap`."""
    roster = rosters(type(settings)).get(steps[0]) if isinstance(settings, BaseModel) else None
    return roster is not None and len(steps) == 4 and steps[2] in roster.overrides


def _key(branch: object, step: str, path: str) -> Any:
    if isinstance(branch, list):
        rows = [row if isinstance(row, dict) else {} for row in map(opened, branch)]
        try:
            return RowFinder(rows).place(step)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    if not isinstance(branch, dict):
        raise InputError(f"{path}: there is no {quoted(step)} inside a single value.")
    keys = {str(key): key for key in branch}
    if step not in keys:
        raise InputError(f"{path}: {unknown_name('setting', step, (*keys, *spans_of(keys)))}")
    return keys[step]


def _is_short(detail: ErrorDetails) -> bool:
    return len(detail["input"]) < detail["ctx"]["min_length"]


def _explain(model: type[BaseModel], detail: ErrorDetails) -> str:
    kind, given = detail["type"], detail["input"]
    if kind == "extra_forbidden":
        return str(unknown_name("setting", str(detail["loc"][-1]), _field_names(model, detail["loc"][:-1])))
    if kind == "missing":
        return "This is missing."
    if kind in ("literal_error", "enum"):
        expected = detail["ctx"]["expected"].replace(" or ", ", ").split(", ")
        return str(unknown_name("value", str(given), [name.strip("'") for name in expected]))
    if kind in ("value_error", "assertion_error"):
        return str(detail["ctx"]["error"])
    if kind.endswith(("too_short", "too_long")):
        side, limit = ("least", "min_length") if kind.endswith("short") else ("most", "max_length")
        length = counted(detail["ctx"][limit], "character" if isinstance(given, str) else "item")
        return f"Must have at {side} {length}, but it {f'has {len(given):,}' if given else 'is empty'}."
    wanted = _PLAIN_WORDS.get(kind) or re.sub(r"^\w+ should", "Must", detail["msg"])
    if given is None or given == "":
        return f"{wanted}, but it is empty."
    return f"{wanted}, not {quoted(given)}." if isinstance(given, str | int | float) else f"{wanted}."


_PLAIN_WORDS = {
    **dict.fromkeys(("int_parsing", "int_type", "int_from_float"), "Must be a whole number"),
    **dict.fromkeys(("float_parsing", "float_type", "finite_number"), "Must be a number"),
    **dict.fromkeys(("bool_parsing", "bool_type"), "Must be true or false"),
    **dict.fromkeys(("tuple_type", "list_type"), "Must be a list"),
    **dict.fromkeys(("model_type", "dict_type"), "Must be a group of named values"),
    "string_type": "Must be text",
    "string_pattern_mismatch": "Must be as the workbench wrote it",
}


def _field_names(model: type[BaseModel], place: Place) -> list[str]:
    for step in place:
        if step in model.model_fields:
            model = model_within(model.model_fields[str(step)].annotation) or model
    return list(model.model_fields)


def model_within(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and not get_args(annotation) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(model_within, get_args(annotation))), None)
