"""Reading and changing settings by dotted path, with errors that name the setting."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from workbench.engine.editing.places import fields_of, label_of, steps_to
from workbench.engine.editing.rosters import OPERATIONS, rosters
from workbench.engine.editing.rows import RowFinder, span_cells, span_ends, span_value, spans_of
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.settings import opened
from workbench.engine.words import counted

M = TypeVar("M", bound=BaseModel)
Place = tuple[str | int, ...]

EMPTY = "This is empty. Fill it in."
_MOST_FAULTS_LISTED = 50


@dataclass(frozen=True, slots=True)
class Fault:
    place: Place
    message: str
    lacking: str = ""
    """A name that it uses and nothing has, perhaps because a row of another table was deleted."""
    path: tuple[str, ...] = ()
    """The place as `--set` takes it. `validated` fills in this and `label`."""
    label: str = ""

    def describe(self, prefix: str = "") -> str:
        path = ".".join(str(step) for step in (prefix, *(self.path or self.place)) if step != "")
        return f"{path}: {self.message}" if path else self.message

    @property
    def in_words(self) -> str:
        return f"“{self.label}”: {self.message}" if self.label else self.describe()


class InvalidSettings(InputError):
    """Everything that is wrong with some settings, one fault a line.

    A validator raises one to say which of its parts are at fault, so that each gets its row or line.
    """

    def __init__(self, faults: Sequence[Fault], prefix: str = "") -> None:
        super().__init__(listed([fault.describe(prefix) for fault in faults]))
        self.faults, self._prefix = tuple(faults), prefix
        self.in_words = listed([fault.in_words for fault in faults])

    def __reduce__(self) -> tuple[Any, ...]:
        return InvalidSettings, (self.faults, self._prefix)


def refuse(faults: Iterable[Fault]) -> None:
    """For a validator. It does nothing if there are none."""
    if found := list(dict.fromkeys(faults)):
        raise InvalidSettings(found)


def listed(lines: Sequence[str]) -> str:
    hidden = len(lines) - _MOST_FAULTS_LISTED
    return "\n".join([*lines[:_MOST_FAULTS_LISTED], *([f"…and {hidden} more."] if hidden > 0 else [])])


def validated(model: type[M], data: object, prefix: str = "") -> M:
    """`data` as a `model`, or `InvalidSettings`. `prefix` goes before each path in the message."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = [fault for detail in error.errors() for fault in _faults_in(model, detail)]
    named = (
        replace(
            it,
            path=tuple(step.key for step in steps_to(model, it.place, data)),
            label=label_of(model, it.place, data),
        )
        for it in faults
    )
    raise InvalidSettings(list(named), prefix)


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
            roster.apply(root, steps[0], ".".join(parents[1:]), last, value, prefix)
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


def _faults_in(model: type[BaseModel], detail: ErrorDetails) -> Iterator[Fault]:
    place, context = detail["loc"], detail.get("ctx", {})
    if isinstance(inner := context.get("error"), InvalidSettings):
        yield from (replace(fault, place=(*place, *fault.place)) for fault in inner.faults)
    elif detail["type"] == "extra_forbidden":
        *_, holder = model, *(step.kind for step in steps_to(model, place[:-1]))
        yield Fault(place, str(unknown_name("setting", str(place[-1]), fields_of(holder))))
    # pydantic leaves bad items out of its count, and so calls a list too short that is not.
    elif detail["type"] != "too_short" or len(detail["input"]) < context["min_length"]:
        yield Fault(place, explained(detail))


def explained(detail: ErrorDetails) -> str:
    """One of pydantic's errors, in a designer's words."""
    kind, given, context = detail["type"], detail["input"], detail.get("ctx", {})
    if kind == "missing":
        return "This is missing."
    if kind in ("literal_error", "enum"):
        expected = context["expected"].replace(" or ", ", ").split(", ")
        return str(unknown_name("value", str(given), [name.strip("'") for name in expected]))
    if kind in ("value_error", "assertion_error"):
        return str(context["error"])
    if kind == "string_too_short" and not given.strip():
        return EMPTY
    if kind.endswith(("too_short", "too_long")):
        side, limit = ("least", "min_length") if kind.endswith("short") else ("most", "max_length")
        length = counted(context[limit], "character" if isinstance(given, str) else "item")
        return f"Must have at {side} {length}, but it {f'has {len(given):,}' if given else 'is empty'}."
    limits = {name: f"{it:,.10g}" if isinstance(it, int | float) else it for name, it in context.items()}
    wanted = f"Must be {_WANTED[kind].format(**limits)}" if kind in _WANTED else detail["msg"]
    wanted = re.sub(r"^\w+ should", "Must", wanted)  # A designer's own rows may hold any type.
    if given is None or given == "":
        return f"{wanted}, but it is empty."
    return f"{wanted}, not {quoted(given)}." if isinstance(given, str | int | float) else f"{wanted}."


_WANTED = {
    **dict.fromkeys(("int_parsing", "int_parsing_size", "int_type", "int_from_float"), "a whole number"),
    **dict.fromkeys(("float_parsing", "float_type", "finite_number"), "a number"),
    **dict.fromkeys(("bool_parsing", "bool_type"), "yes or no"),
    **dict.fromkeys(("tuple_type", "list_type", "set_type", "frozen_set_type"), "a list"),
    **dict.fromkeys(
        ("model_type", "dict_type", "dataclass_type", "named_tuple_type"), "a group of named values"
    ),
    "greater_than_equal": "at least {ge}",
    "less_than_equal": "at most {le}",
    "greater_than": "above {gt}",
    "less_than": "below {lt}",
    "string_type": "text",
    "string_pattern_mismatch": "as the workbench wrote it",
}
