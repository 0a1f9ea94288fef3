"""What each effect does to the game: every hand that has it, against the same hand without it."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from workbench.engine.charts import Mark, Plot
from workbench.engine.estimates import mean
from workbench.engine.metrics import Sample, each_figure
from workbench.engine.words import counted, first_few, humanised
from workbench.games.testimony.content.settings import TestimonySettings

Hands = Sample[TestimonySettings]

_MOST_SHOWN, _MOST_TOLD = 12, 5
_FEW_HANDS = 20
_LEAST_CHANGE, _NO_CHANGE = 0.01, "The effect changed next to nothing in them."


class Impact(NamedTuple):
    name: str
    text: str
    places: list[int]
    """Of the sample's hands that have it."""
    on: np.ndarray
    off: np.ndarray
    """For each of those hands, a row of `metrics.COMPARED`."""


def impacts(sample: Hands) -> list[Impact]:
    """The greatest first. Those that no hand has yet come last."""
    met: dict[tuple[str, str], list[Any]] = defaultdict(list)
    for place, cell in enumerate(sample.focus.get("effects", ())):
        for owner, name, on, off in json.loads(cell) if isinstance(cell, str) else ():
            met[owner, name].append((place, on, off))
    settings, level = sample.settings, sample.chosen
    pieces = {("difficulty", ""): (humanised(level), settings.difficulties[level].effect)}
    for owner, table in (("counter", settings.counters), ("card", settings.deck)):
        pieces |= {(owner, piece.id): (piece.name, piece.effect) for piece in table}
    found = [
        Impact(*named, [it[0] for it in met[key]], *(np.array([it[n] for it in met[key]]) for n in (1, 2)))
        for key, named in pieces.items()
        if named[1]
    ]
    return sorted(found, key=lambda it: -np.abs((it.on - it.off).mean(0)[:4]).max() if it.places else 1)


def plot(sample: Hands) -> Plot:
    found, bot = impacts(sample), humanised(sample.settings.typical_bot)
    dealt, marks = [impact for impact in found if impact.places], []
    names = [impact.name for impact in dealt]
    labels = "Random play wins", f"{bot} wins", f"{bot} wins with no scrutiny", f"{bot}'s top grades"
    for number, impact in enumerate(dealt[:_MOST_SHOWN], 1):
        name = impact.name if names.count(impact.name) == 1 else f"{impact.name} ({number})"
        for column, series in enumerate(labels):
            change = np.full(len(sample.focus), np.nan)
            change[impact.places] = (impact.on - impact.off)[:, column]
            deals = sample.deals(sample.focus, by=np.abs(change), why=each_figure(change, True))
            note = f"“{impact.text}”, in {counted(len(impact.places), 'hand')}"
            marks.append(Mark(name, mean(change), series, deals, note=note))
    caption = "Each hand that has the effect, against the same hand without it. Above 0 is easier."
    if any(len(impact.places) < _FEW_HANDS for impact in dealt):
        caption += " One card is in few hands, so more samples narrow its bars."
    caption += f" The {_MOST_SHOWN} greatest of {len(dealt)} are shown." * (len(dealt) > _MOST_SHOWN)
    caption += f" Not dealt so far: {len(found) - len(dealt)} of {len(found)}." * (len(found) > len(dealt))
    return Plot("bars", marks, "Piece", "Change from the effect", True, horizontal=True, caption=caption)


def findings(sample: Hands) -> Iterator[str]:
    found, bot, total = impacts(sample), sample.settings.typical_bot, counted(len(sample.focus), "hand")
    for impact in [impact for impact in found if impact.places][:_MOST_TOLD]:
        on, off = impact.on.mean(0), impact.off.mean(0)
        told = (
            f"random play wins {on[0]:.0%} instead of {off[0]:.0%}",
            f"the {bot} wins {on[1]:.0%} instead of {off[1]:.0%}",
            f"the {bot} wins with no scrutiny in {on[2]:.0%} instead of {off[2]:.0%}",
            f"the {bot} earns the top grade in {on[3]:.0%} instead of {off[3]:.0%}",
            f"the {bot} ends on {on[4]:.2f} scrutiny instead of {off[4]:.2f}",
            f"the {bot} plays {on[5]:.2f} turns instead of {off[5]:.2f}",
        )
        changes = [words for words, gap in zip(told, abs(on - off), strict=True) if gap >= _LEAST_CHANGE]
        did = f"With the effect, {'; '.join(changes)}." if changes else _NO_CHANGE
        did += " That is too few to judge by, so raise Samples." * (len(impact.places) < _FEW_HANDS // 2)
        yield f"“{impact.name}” ({impact.text}) is in {len(impact.places):,} of {total}. {did}"
    if absent := [f"“{impact.name}”" for impact in found if not impact.places]:
        yield (
            f"These have an effect, and are in none of {total}: {first_few(absent, _MOST_TOLD)}. "
            "Measure more hands, or press ▶ beside the row in Content to look for one."
        )
