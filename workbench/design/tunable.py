"""The settings that can be tuned, found from their own declarations, so that a new one appears by itself."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from workbench.engine.declarations import DeclaredSettings
from workbench.engine.errors import unknown_name
from workbench.engine.registry import game_named
from workbench.engine.settings import HEAVIEST_WEIGHT, Settings
from workbench.engine.words import humanised

_WEIGHT_SLIDER_TOP = 100
_STEPS_ON_A_SLIDER = 100


@dataclass(frozen=True, slots=True)
class Setting:
    path: str
    """From the game's name on, as `--set` takes it."""
    label: str
    description: str
    groups: tuple[str, ...]
    """The titles of the groups that hold it, outermost first."""
    keys: tuple[str, ...]
    """The difficulty that it belongs to, if any."""
    kind: Literal["integer", "number", "weight", "switch", "choice", "text"]
    value: Any
    bounds: tuple[float, float] = (0, 1)
    slider: tuple[float, float] = (0, 1)
    step: float = 1
    choices: tuple[str, ...] = ()
    """For text, only suggestions."""
    overrides: str = ""
    """The path of the shared setting that it stands in for."""
    is_inherited: bool = False
    """It could stand in for that setting, and as yet has no value of its own."""
    is_yardstick: bool = False
    """It says how the game is measured, and is no part of the game."""
    in_table: bool = False
    """A number in a table's row. Its `value` may be None for an empty cell, or a range such as `5-16`."""

    @property
    def has_number(self) -> bool:
        return self.is_numeric and isinstance(self.value, int | float)

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("integer", "number", "weight")

    @property
    def allowed(self) -> str:
        if self.is_numeric:
            return "{:,.10g} to {:,.10g}".format(*self.bounds)
        if self.kind == "text":
            return "words, or nothing"
        return " or ".join(self.choices or ("true", "false"))

    def reference(self) -> dict[str, Any]:
        about = {"label": self.full_label, "description": self.description, "allowed": self.allowed}
        return {"path": self.path, "value": self.value, **about}

    @property
    def full_label(self) -> str:
        return " › ".join((*self.groups, self.label))


@lru_cache(maxsize=32)
def tunables(game: str, settings: Settings) -> tuple[Setting, ...]:
    """A difficulty's own rules are among them only where it has set them."""
    found = [setting for setting in _every_setting(game, settings) if not setting.is_inherited]
    overriding = [setting for setting in found if setting.overrides]
    for place, setting in enumerate(found):
        if owners := ", ".join(own.groups[0] for own in overriding if own.overrides == setting.path):
            found[place] = replace(setting, description=f"{setting.description} Overridden on {owners}.")
    return tuple(found)


def inherited_settings(game: str, settings: Settings) -> list[Setting]:
    """The rules that each difficulty could override and does not, at their shared values."""
    return [setting for setting in _every_setting(game, settings) if setting.is_inherited]


@lru_cache(maxsize=32)
def _every_setting(game: str, settings: Settings) -> tuple[Setting, ...]:
    """A difficulty's settings go under its own name, with no "Difficulties" above it."""
    found, own = [], group_field(game, settings)
    for setting in _within(settings, game, (), settings):
        field, name, *_ = *setting.path.split(".")[1:], ""
        found.append(replace(setting, groups=setting.groups[1:], keys=(name,)) if field == own else setting)
    if isinstance(settings, DeclaredSettings):
        found.sort(key=lambda setting: setting.is_yardstick)  # Its bots' come from its base class, so first.
    return tuple(found)


def group_field(game: str, settings: Settings) -> str | None:
    """The field whose entries the game's group option chooses among, such as `difficulties`."""
    chosen = game_named(game)
    groups = [set(it.choices) for it in chosen(settings).deal_options() if it.name == chosen.group_option]
    return next((name for name, it in settings if isinstance(it, Mapping) and set(it) in groups), None)


def setting_at(game: str, settings: Settings, path: str) -> Setting:
    by_path = {setting.path: setting for setting in _every_setting(game, settings)}
    if path not in by_path:
        raise unknown_name("setting", path, by_path)
    return by_path[path]


def _within(model: BaseModel, path: str, groups: tuple[str, ...], root: Settings) -> Iterator[Setting]:
    for name, field in type(model).model_fields.items():
        value, here = getattr(model, name), f"{path}.{name}"
        title, extra = field.title or humanised(name), _extra(field)
        if extra.get("content"):
            continue
        if extra.get("overrides"):
            shared = getattr(root, name)
            for setting in _within(shared, here, (*groups, title), root):
                if (key := setting.path.removeprefix(f"{here}.")) in type(shared).model_fields:
                    stands_for, own = f"{path.partition('.')[0]}.{name}.{key}", value.get(key, setting.value)
                    yield replace(setting, value=own, overrides=stands_for, is_inherited=key not in value)
        elif isinstance(value, BaseModel):
            yield from _marked(_within(value, here, (*groups, title), root), extra)
        elif extra.get("weights"):
            for key, weight in value.items():
                top = max(_WEIGHT_SLIDER_TOP, weight)
                place = (f"{here}.{key}", humanised(key), field.description or "", (*groups, title), ())
                yield Setting(*place, "weight", weight, (0, HEAVIEST_WEIGHT), (0, top))
        elif isinstance(value, Mapping):
            for key, entry in value.items():
                if isinstance(entry, BaseModel):
                    held_by = (*groups, title, humanised(key))
                    yield from _marked(_within(entry, f"{here}.{key}", held_by, root), extra)
        elif kind := _kind(field, value):
            yield Setting(here, title, field.description or "", groups, (), value=value, **kind)


def _marked(found: Iterator[Setting], extra: Mapping[str, Any]) -> Iterator[Setting]:
    return (replace(setting, is_yardstick=True) for setting in found) if extra.get("yardstick") else found


def _extra(field: FieldInfo) -> dict[str, Any]:
    return field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}


def bounds_of(field: FieldInfo) -> tuple[float, float]:
    low = next((limit.ge for limit in field.metadata if hasattr(limit, "ge")), -math.inf)
    return low, next((limit.le for limit in field.metadata if hasattr(limit, "le")), math.inf)


def _kind(field: FieldInfo, value: object) -> dict[str, Any] | None:
    extra = _extra(field)
    if isinstance(value, bool):
        return {"kind": "switch"}
    if get_origin(field.annotation) is Literal:
        return {"kind": "choice", "choices": get_args(field.annotation)}
    if "suggested" in extra:
        return {"kind": "text", "choices": tuple(extra["suggested"])}
    if not isinstance(value, int | float) or "slider" not in extra:
        return None
    start, end = extra["slider"]
    whole = field.annotation is int
    return {
        "kind": "integer" if whole else "number",
        "bounds": bounds_of(field),
        "slider": (start, end),
        "step": extra["step"] or (1 if whole else float(f"{(end - start) / _STEPS_ON_A_SLIDER:.1g}")),
    }
