"""The settings that can be tuned, found from their own declarations, so that a new one appears by itself."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from workbench.engine.errors import unknown_name
from workbench.engine.settings import HEAVIEST_WEIGHT, Settings
from workbench.games import game_named

_WEIGHT_SLIDER_TOP = 100
_STEPS_ON_A_SLIDER = 100


@dataclass(frozen=True, slots=True)
class Knob:
    path: str
    """From the game's name on, as `--set` takes it."""
    label: str
    description: str
    groups: tuple[str, ...]
    """The titles of the groups that hold it, outermost first."""
    keys: tuple[str, ...]
    """The named entries that it lies under, such as a difficulty."""
    kind: Literal["integer", "number", "weight", "switch", "choice"]
    value: Any
    bounds: tuple[float, float] = (0, 1)
    slider: tuple[float, float] = (0, 1)
    step: float = 1
    choices: tuple[str, ...] = ()

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("integer", "number", "weight")

    @property
    def allowed(self) -> str:
        if self.is_numeric:
            return "{:,.10g} to {:,.10g}".format(*self.bounds)
        return " or ".join(self.choices or ("true", "false"))

    def reference(self) -> dict[str, Any]:
        about = {"label": self.full_label, "description": self.description, "allowed": self.allowed}
        return {"path": self.path, "value": self.value, **about}

    @property
    def full_label(self) -> str:
        return " › ".join((*self.groups, self.label))


def humanised(name: str) -> str:
    text = name.replace("_", " ")
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=32)
def knobs(game: str, settings: Settings) -> tuple[Knob, ...]:
    """A difficulty's settings go under its own name, with no "Difficulties" above it."""
    chosen = game_named(game)
    variants = {
        key
        for option in chosen.options(settings)
        if option.name == chosen.group_option
        for key in option.choices
    }
    found = _within(settings, game, (), ())
    return tuple(
        knob if variants.isdisjoint(knob.keys) else replace(knob, groups=knob.groups[1:]) for knob in found
    )


def is_yardstick(settings: Settings, knob: Knob) -> bool:
    return bool(_extra(type(settings).model_fields[knob.path.split(".")[1]]).get("yardstick"))


def knob_at(game: str, settings: Settings, path: str) -> Knob:
    by_path = {knob.path: knob for knob in knobs(game, settings)}
    if path not in by_path:
        raise unknown_name("setting", path, by_path)
    return by_path[path]


def _within(model: BaseModel, path: str, groups: tuple[str, ...], keys: tuple[str, ...]) -> Iterator[Knob]:
    for name, field in type(model).model_fields.items():
        value, here = getattr(model, name), f"{path}.{name}"
        title, extra = field.title or humanised(name), _extra(field)
        if extra.get("content"):
            continue
        if isinstance(value, BaseModel):
            yield from _within(value, here, (*groups, title), keys)
        elif extra.get("weights"):
            for key, weight in value.items():
                top = max(_WEIGHT_SLIDER_TOP, weight)
                place = (f"{here}.{key}", humanised(key), field.description or "", (*groups, title), keys)
                yield Knob(*place, "weight", weight, (0, HEAVIEST_WEIGHT), (0, top))
        elif isinstance(value, Mapping):
            for key, entry in value.items():
                if isinstance(entry, BaseModel):
                    held_by = (*groups, title, humanised(key))
                    yield from _within(entry, f"{here}.{key}", held_by, (*keys, key))
        elif kind := _kind(field, value):
            yield Knob(here, title, field.description or "", groups, keys, value=value, **kind)


def _extra(field: FieldInfo) -> dict[str, Any]:
    return field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}


def _kind(field: FieldInfo, value: object) -> dict[str, Any] | None:
    extra = _extra(field)
    if isinstance(value, bool):
        return {"kind": "switch"}
    if get_origin(field.annotation) is Literal:
        return {"kind": "choice", "choices": get_args(field.annotation)}
    if not isinstance(value, int | float) or "slider" not in extra:
        return None
    low = next(limit.ge for limit in field.metadata if hasattr(limit, "ge"))
    high = next(limit.le for limit in field.metadata if hasattr(limit, "le"))
    start, end = extra["slider"]
    whole = field.annotation is int
    return {
        "kind": "integer" if whole else "number",
        "bounds": (low, high),
        "slider": (start, end),
        "step": extra["step"] or (1 if whole else float(f"{(end - start) / _STEPS_ON_A_SLIDER:.1g}")),
    }
