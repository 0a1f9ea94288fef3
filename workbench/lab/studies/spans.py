"""A setting with the values that a study may give it, read from what a designer wrote."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from workbench.design.knobs import Knob, inherited_knobs, knobs
from workbench.engine.aims.targets import read_number
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.game import AnyGame
from workbench.engine.settings import Settings
from workbench.lab.studies.basis import Options, knobs_in_play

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
class Span:
    knob: Knob
    values: tuple[Any, ...]
    """Numbers are in rising order."""
    given: Literal["nothing", "range", "list"] = "nothing"

    def thinned(self, steps: int) -> "Span":
        """About `steps` evenly spaced values from end to end, with the present value if it lies between."""
        if self.given == "list" or len(self.values) <= steps:
            return self
        last = len(self.values) - 1
        places = [round(step * last / (steps - 1)) for step in range(steps)]
        if self.knob.value in self.values:
            present = self.values.index(self.knob.value)
            if present not in places and steps > 2:
                places[min(range(1, steps - 1), key=lambda step: abs(places[step] - present))] = present
        return Span(self.knob, tuple(self.values[place] for place in sorted(places)), self.given)


def read_spans(game: AnyGame, settings: Settings, asked: Asked, options: Options) -> list[Span]:
    if isinstance(asked, Mapping):
        pairs = list(asked.items())
    else:
        texts = [asked] if isinstance(asked, str) else asked
        pairs = [(name, values) for name, _, values in (str(text).partition("=") for text in texts)]
    spans: dict[str, Span] = {}
    for name, values in pairs:
        knob = find_knob(game, settings, name.strip(), options)
        if knob.path in spans:
            raise InputError(f"{knob.full_label} is chosen twice.")
        spans[knob.path] = span_of(knob, values)
    return list(spans.values())


def find_knob(game: AnyGame, settings: Settings, name: str, options: Options) -> Knob:
    """By its path, or by as much of the end of its path as tells it from the others."""
    everything = knobs(game.name, settings)
    for candidates in (
        knobs_in_play(game, settings, options),
        everything,
        inherited_knobs(game.name, settings),
    ):
        found = [knob for knob in candidates if f".{knob.path}".endswith(f".{name}")]
        # A shared rule does nothing where the difficulty has its own.
        found = [knob for knob in found if all(other.overrides != knob.path for other in found)]
        if len(found) == 1:
            return found[0]
        if found:
            paths = ", ".join(knob.path for knob in found[:_MOST_NAMES_LISTED])
            raise InputError(f"{quoted(name)} could be any of {len(found)} settings, such as {paths}.")
    depth = name.count(".") + 1
    raise unknown_name(
        "setting", name, dict.fromkeys(".".join(k.path.split(".")[-depth:]) for k in everything)
    )


def span_of(knob: Knob, asked: Any = None) -> Span:
    """With nothing asked for: the setting's slider, stretched to its present value, or all its choices."""
    if isinstance(asked, str):
        ends = _RANGE.split(asked) if knob.is_numeric else []
        asked = tuple(ends) if len(ends) == 2 else asked.split(",") if asked.strip() else None
    if asked is None:
        if knob.is_numeric:
            return Span(
                knob, _between(knob, min(knob.slider[0], knob.value), max(knob.slider[1], knob.value))
            )
        return Span(knob, knob.choices or (False, True))
    if isinstance(asked, tuple) and len(asked) == 2 and knob.is_numeric:
        return Span(knob, _between(knob, *(_value(knob, end) for end in asked)), "range")
    given = asked if isinstance(asked, Iterable) else [asked]
    values = [_value(knob, value) for _, value in zip(range(MOST_VALUES + 1), given, strict=False)]
    if not 1 <= len(values) <= MOST_VALUES:
        raise InputError(f"{knob.full_label}: list from 1 to {MOST_VALUES} values.")
    return Span(knob, tuple(sorted(set(values)) if knob.is_numeric else dict.fromkeys(values)), "list")


def _between(knob: Knob, low: float, high: float) -> tuple[float, ...]:
    if low > high:
        raise InputError(f"{knob.full_label}: the range runs backwards, from {low:g} to {high:g}.")
    step = knob.step
    if (high - low) / step < _FEWEST_IN_A_RANGE - 1 and low < high:
        step = 1 if knob.kind == "integer" else (high - low) / (_FEWEST_IN_A_RANGE - 1)
    step *= math.ceil((high - low) / step / _MOST_STEPS_IN_A_RANGE) or 1
    values = {round(low + step * place, _DECIMALS) for place in range(math.ceil((high - low) / step))}
    values |= {high, *([knob.value] if low <= knob.value <= high else [])}
    return tuple(sorted({as_kind(knob, value) for value in values}))


def as_kind(knob: Knob, number: float) -> float:
    return round(number) if knob.kind == "integer" else float(round(number, _DECIMALS))


def _value(knob: Knob, given: object) -> Any:
    """A number past the setting's bounds is let through: the study marks that point as invalid."""
    text = str(given).strip()
    if knob.kind == "choice":
        if text not in knob.choices:
            raise InputError(f"{knob.full_label}: {unknown_name('value', text, knob.choices)}")
        return text
    if knob.kind == "switch":
        try:
            return _YES_OR_NO.validate_python(text)
        except ValidationError:
            raise InputError(f"{knob.full_label} is on or off, not {quoted(text)}.") from None
    number = read_number(text.removesuffix("%") if knob.path.endswith("percent") else text, knob.full_label)
    if knob.kind == "integer" and not number.is_integer():
        raise InputError(f"{knob.full_label} takes whole numbers, not {quoted(text)}.")
    return as_kind(knob, number)


def edits_at(spans: Sequence[Span], values: Sequence[Any]) -> dict[str, Any]:
    return {span.knob.path: value for span, value in zip(spans, values, strict=True)}


def short_labels(chosen: Sequence[Knob]) -> list[str]:
    """Each setting's label, after the groups that tell it from the others. A weight names its mix."""

    def tail(knob: Knob, length: int) -> str:
        return " › ".join((*knob.groups, knob.label)[-length:])

    def shortest(knob: Knob) -> str:
        others = [other for other in chosen if other.path != knob.path]
        lengths = range(2 if knob.kind == "weight" else 1, len(knob.groups) + 2)
        clear = (n for n in lengths if all(tail(other, n) != tail(knob, n) for other in others))
        return next((tail(knob, length) for length in clear), knob.full_label)

    return [shortest(knob) for knob in chosen]
