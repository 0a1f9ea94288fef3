"""Values that one difficulty holds in place of those that all of them share."""

from functools import cache, lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field, TypeAdapter

from workbench.engine.editing.rosters import rosters
from workbench.engine.errors import unknown_name
from workbench.engine.settings import Settings

S = TypeVar("S", bound=Settings)

SHARED = "shared"
"""Written in place of a value, it drops the override."""


def overrides(title: str) -> Any:
    """A field annotated `Annotated[dict[str, Any], overriding(Group)]`, and named like the shared group."""
    return Field(default={}, title=title, json_schema_extra={"overrides": True})


def overriding(group: type[Settings]) -> AfterValidator:
    """Holds each value to its setting's own type and bounds, and puts them in the group's order."""

    def checked(given: dict[str, Any]) -> dict[str, Any]:
        for name in given.keys() - group.model_fields.keys():
            raise unknown_name("setting", name, group.model_fields)
        own: dict[str, Any] = {}
        for name in (name for name in group.model_fields if given.get(name) not in (None, "", SHARED)):
            own |= _adapter(group, name).validate_python({name: given[name]})
        return own

    return AfterValidator(checked)


@cache
def _adapter(group: type[Settings], name: str) -> TypeAdapter[dict[str, Any]]:
    """For a dict, so that a fault's place ends in the setting's name."""
    field: Any = group.model_fields[name]
    value: Any = Annotated[field.annotation, *field.metadata] if field.metadata else field.annotation
    return TypeAdapter(dict[str, value], config={"allow_inf_nan": False})


@lru_cache(maxsize=128)
def as_for(settings: S, field: str, name: str) -> S:
    """The settings as one entry plays by them: each shared group with that entry's own values."""
    entry, groups = getattr(settings, field)[name], {}
    for group in rosters(type(settings))[field].overrides:
        if own := getattr(entry, group):
            shared = getattr(settings, group)
            groups[group] = type(shared).model_validate({**dict(shared), **own})
    return settings.model_copy(update=groups) if groups else settings
