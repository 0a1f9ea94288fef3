"""A setting with the values that a study may give it, read from what a designer wrote."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from workbench.design.table_numbers import number_columns, numbers_named
from workbench.design.tunable import Setting, inherited_settings, tunables
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.game import AnyGame
from workbench.engine.targets import read_number
from workbench.studies.basis import Options, settings_in_play

MOST_VALUES = 201

_FEWEST_IN_A_RANGE = 5
_MOST_STEPS_IN_A_RANGE = 1000
_DECIMALS = 9
_MOST_NAMES_LISTED = 6
_RANGE = re.compile(r"\.{2,3}|…|–|\bto\b")
_YES_OR_NO = TypeAdapter(bool)

Asked = str | Iterable[str] | Mapping[str, Any]
"""Texts such as `resistance`, `resistance=25..45` and `turns=4,6`, or a mapping from each setting to None,
such a text of values, a `(low, high)` tuple or a list of values."""


@dataclass(frozen=True, slots=True)
class SettingRange:
    setting: Setting
    values: tuple[Any, ...]
    """Numbers are in rising order."""
    given: Literal["nothing", "range", "list"] = "nothing"

    def thinned(self, steps: int) -> "SettingRange":
        """About `steps` evenly spaced values from end to end, with the present value if it lies between."""
        if self.given == "list" or len(self.values) <= steps:
            return self
        last = len(self.values) - 1
        places = [round(step * last / (steps - 1)) for step in range(steps)]
        if self.setting.value in self.values:
            present = self.values.index(self.setting.value)
            if present not in places and steps > 2:
                places[min(range(1, steps - 1), key=lambda step: abs(places[step] - present))] = present
        return SettingRange(self.setting, tuple(self.values[place] for place in sorted(places)), self.given)


def read_ranges(game: AnyGame, asked: Asked, options: Options) -> list[SettingRange]:
    if isinstance(asked, Mapping):
        pairs = list(asked.items())
    else:
        texts = [asked] if isinstance(asked, str) else asked
        pairs = [(name, values) for name, _, values in (str(text).partition("=") for text in texts)]
    ranges: dict[str, SettingRange] = {}
    for name, values in pairs:
        for setting in find_settings(game, name.strip(), options):
            if setting.path in ranges:
                raise InputError(f"{setting.full_label} is chosen twice.")
            ranges[setting.path] = range_of(setting, values)
    return list(ranges.values())


def find_settings(game: AnyGame, name: str, options: Options) -> list[Setting]:
    """By its path, or by as much of the end of it as tells it from the others. `*` gives a whole column."""
    everything = tunables(game.name, game.settings)
    inherited = inherited_settings(game.name, game.settings)
    for candidates in (settings_in_play(game, options, with_text=True), everything, inherited):
        found = [setting for setting in candidates if f".{setting.path}".endswith(f".{name}")]
        # A shared rule does nothing where the difficulty has its own.
        found = [setting for setting in found if all(other.overrides != setting.path for other in found)]
        if len(found) == 1:
            return found
        if found:
            paths = ", ".join(setting.path for setting in found[:_MOST_NAMES_LISTED])
            raise InputError(f"{quoted(name)} could be any of {len(found)} settings, such as {paths}.")
    if found := numbers_named(type(game), game.settings, name):
        return found
    depth = name.count(".") + 1
    cells = (setting for column in number_columns(type(game), game.settings) for setting in column.settings)
    ends = (".".join(setting.path.split(".")[-depth:]) for setting in (*everything, *cells))
    raise unknown_name("setting", name, dict.fromkeys(ends))


def range_of(setting: Setting, asked: Any = None) -> SettingRange:
    """With nothing asked for: the setting's slider, stretched to its present value, or all its choices."""
    if isinstance(asked, str):
        parts = _RANGE.split(asked) if setting.is_numeric else []
        asked = tuple(parts) if len(parts) == 2 else asked.split(",") if asked.strip() else None
    if asked is None and setting.is_numeric:
        ends = (*setting.slider, *[setting.value] * setting.has_number)
        return SettingRange(setting, _between(setting, min(ends), max(ends)))
    if asked is None:
        return SettingRange(setting, ("",) * (setting.kind == "text") + setting.choices or (False, True))
    if isinstance(asked, tuple) and len(asked) == 2 and setting.is_numeric:
        return SettingRange(setting, _between(setting, *(_value(setting, end) for end in asked)), "range")
    given = asked if isinstance(asked, Iterable) else [asked]
    values = [_value(setting, value) for value in islice(given, MOST_VALUES + 1)]
    if not 1 <= len(values) <= MOST_VALUES:
        raise InputError(f"{setting.full_label}: list from 1 to {MOST_VALUES} values.")
    distinct = sorted(set(values)) if setting.is_numeric else dict.fromkeys(values)
    return SettingRange(setting, tuple(distinct), "list")


def _between(setting: Setting, low: float, high: float) -> tuple[float, ...]:
    if low > high:
        raise InputError(f"{setting.full_label}: the range runs backwards, from {low:g} to {high:g}.")
    step = setting.step
    if (high - low) / step < _FEWEST_IN_A_RANGE - 1 and low < high:
        step = 1 if setting.kind == "integer" else (high - low) / (_FEWEST_IN_A_RANGE - 1)
    step *= math.ceil((high - low) / step / _MOST_STEPS_IN_A_RANGE) or 1
    values = {round(low + step * place, _DECIMALS) for place in range(math.ceil((high - low) / step))}
    values |= {high, *([setting.value] if setting.has_number and low <= setting.value <= high else [])}
    return tuple(sorted({as_kind(setting, value) for value in values}))


def as_kind(setting: Setting, number: float) -> float:
    return round(number) if setting.kind == "integer" else float(round(number, _DECIMALS))


def _value(setting: Setting, given: object) -> Any:
    """A number past the setting's bounds is let through: the study marks that point as invalid."""
    text = str(given).strip()
    if setting.kind == "text":
        return text
    if setting.kind == "choice":
        if text not in setting.choices:
            raise InputError(f"{setting.full_label}: {unknown_name('value', text, setting.choices)}")
        return text
    if setting.kind == "switch":
        try:
            return _YES_OR_NO.validate_python(text)
        except ValidationError:
            raise InputError(f"{setting.full_label} is on or off, not {quoted(text)}.") from None
    number = read_number(text.removesuffix("%" * setting.path.endswith("percent")), setting.full_label)
    if setting.kind == "integer" and not number.is_integer():
        raise InputError(f"{setting.full_label} takes whole numbers, not {quoted(text)}.")
    return as_kind(setting, number)


def edits_at(ranges: Sequence[SettingRange], values: Sequence[Any]) -> dict[str, Any]:
    return {varied.setting.path: value for varied, value in zip(ranges, values, strict=True)}


def short_labels(chosen: Sequence[Setting]) -> list[str]:
    """Each setting's label, after the groups that tell it from the others. A mix or a row is always named."""

    def tail(setting: Setting, length: int) -> str:
        return " › ".join((*setting.groups, setting.label)[-length:])

    def shortest(setting: Setting) -> str:
        others = [other for other in chosen if other.path != setting.path]
        lengths = range(2 if setting.kind == "weight" or setting.in_table else 1, len(setting.groups) + 2)
        clear = (n for n in lengths if all(tail(other, n) != tail(setting, n) for other in others))
        return next((tail(setting, length) for length in clear), setting.full_label)

    return [shortest(setting) for setting in chosen]
