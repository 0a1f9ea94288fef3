"""The base of all settings, and the field kinds from which editors are built."""

import hashlib
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from workbench.engine.editing.spellings import as_number, as_one_of
from workbench.engine.errors import InputError, unknown_name

K = TypeVar("K")
M = TypeVar("M", bound=BaseModel)

HEAVIEST_WEIGHT = 1_000_000


def digest_of(written: str) -> str:
    return hashlib.blake2b(written.encode(), digest_size=10).hexdigest()


class Settings(BaseModel):
    """Frozen, validated and hashed by content, so `functools.lru_cache` can key on any part of a design.

    Files give every scalar as text and leave the typing to the field, so that `007` and `no` can be ids.
    Change one with `engine.edits.edited`: `model_copy` does not validate.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    # A slot, because copies and pickles leave slots behind, and with them a stale digest.
    __slots__ = ("_digest",)

    @model_validator(mode="before")
    @classmethod
    def _as_spelled_in_tables(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        spelled = dict(given)
        for name, spell in _spellings(cls).items():
            if isinstance(written := given.get(name), str):
                with suppress(InputError):  # The field refuses it by name.
                    spelled[name] = spell(written)
        return spelled

    @property
    def digest(self) -> str:
        try:
            return object.__getattribute__(self, "_digest")
        except AttributeError:
            digest = digest_of(self.model_dump_json())
            object.__setattr__(self, "_digest", digest)
            return digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self.digest == other.digest)


@cache
def _spellings(model: type[Settings]) -> dict[str, Callable[[str], str]]:
    def of(kind: Any) -> Callable[[str], str] | None:
        if get_origin(kind) is Literal:
            return partial(as_one_of, known=list(map(str, get_args(kind))))
        if get_origin(kind) in (Annotated, Union, UnionType):
            return of(get_args(kind)[0])
        return as_number if kind in (int, float) else None

    return {name: spell for name, field in model.model_fields.items() if (spell := of(field.annotation))}


def number(
    title: str,
    description: str,
    low: float,
    high: float,
    *,
    slider: tuple[float, float] | None = None,
    step: float | None = None,
) -> Any:
    """A number that Tune edits. `low` and `high` are what is valid; `slider` is the useful part of that."""
    extra: dict[str, Any] = {"slider": list(slider or (low, high)), "step": step}
    return Field(title=title, description=description, ge=low, le=high, json_schema_extra=extra)


def setting(title: str, description: str) -> Any:
    """A switch, a `Literal` choice or a group of settings that Tune edits."""
    return Field(title=title, description=description)


def text(title: str, description: str, examples: Sequence[str]) -> Any:
    """A line of words that Tune edits, empty at first. The field's own type checks it."""
    return Field("", title=title, description=description, json_schema_extra={"suggested": list(examples)})


def yardstick(title: str, description: str) -> Any:
    """A group that says how the game is measured, such as the bots' skill. Auto-tune never suggests it."""
    return Field(title=title, description=description, json_schema_extra={"yardstick": True})


def weights(title: str, description: str) -> Any:
    """A mix that Tune edits, on a field annotated `Annotated[dict[str, Weight], weights_over(names)]`."""
    return Field(title=title, description=description, json_schema_extra={"weights": True})


def content(title: str, description: str) -> Any:
    """Authored material. Content edits it; Tune and the studies leave it alone."""
    return Field(title=title, description=description, json_schema_extra={"content": True})


Weight = Annotated[
    float,
    Field(ge=0, le=HEAVIEST_WEIGHT),
    BeforeValidator(lambda it: as_number(it) if isinstance(it, str) else it),
]


def weights_over(names: Sequence[str]) -> AfterValidator:
    """Checks a mix. Missing names weigh 0, and the order is that of `names`, whatever the file's was."""

    def complete(given: dict[str, float]) -> dict[str, float]:
        # The first spelling counts, since an upgrade adds its names after the file's own.
        given = {as_one_of(name, names): weight for name, weight in reversed(given.items())}
        _check_names(given, names)
        if not any(given.values()):
            raise InputError("At least one weight must be above 0.")
        return {name: given.get(name, 0.0) for name in names}

    return AfterValidator(complete)


def one_for_each(names: Collection[str]) -> AfterValidator:
    """Checks that a group has an entry for each name and no other, and puts them in that order."""

    def complete(given: dict[str, Any]) -> dict[str, Any]:
        _check_names(given, names)
        if missing := [name for name in names if name not in given]:
            raise InputError(f"An entry is missing for {', '.join(missing)}.")
        return {name: given[name] for name in names}

    return AfterValidator(complete)


def _check_names(given: Collection[str], names: Collection[str]) -> None:
    for name in given:
        if name not in names:
            raise unknown_name("name", name, names)


def shares(mix: Mapping[K, float]) -> dict[K, float]:
    """Relative weights as fractions of their total."""
    total = math.fsum(mix.values())
    return {name: weight / total for name, weight in mix.items()}


def by_id(model: M, *tables: str) -> M:
    """A copy with the rows of those fields sorted."""
    rows = {name: tuple(sorted(getattr(model, name), key=lambda row: row.id)) for name in tables}
    return model.model_copy(update=rows)


def with_value(node: object, place: Sequence[Any], value: object) -> Any:
    """A copy, opened down to that place and still to be validated. The rest is shared."""
    branch = opened(node)
    branch[place[0]] = with_value(branch[place[0]], place[1:], value) if place[1:] else value
    return branch


def opened(node: object) -> Any:
    """A changeable copy of one level of the tree."""
    if isinstance(node, BaseModel):
        return {name: getattr(node, name) for name in type(node).model_fields}
    if isinstance(node, Mapping):
        return dict(node)
    return list(node) if isinstance(node, list | tuple) else node
