"""The checklist: the dealer's guarantees, measured on the hands dealt so far."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from workbench.engine.deals import Deal
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.estimates import figure, mean, rate
from workbench.engine.metrics import Check, Sample, judged, rise, verdict_of, worst_of
from workbench.engine.words import counted
from workbench.games.testimony.content.pieces import TYPES, spoken
from workbench.games.testimony.content.settings import TestimonySettings
from workbench.games.testimony.generator.generator import WEEKLY_TYPE, deal, week_deals
from workbench.games.testimony.solver.explanation import EXPLANATIONS
from workbench.games.testimony.solver.solver import solve

if TYPE_CHECKING:
    import pandas as pd

Hands = Sample[TestimonySettings]

_VARIETY_WINDOW = 1000
# Means of fewer hands than this swap places by chance.
FEWEST_TO_COMPARE = 100


def checks(sample: Hands) -> list[Check]:
    return [
        *_guarantees(sample),
        _types(sample),
        _mean_power(sample),
        _variety(sample),
        *_novice(sample),
        _week(sample),
        *_written_hands(sample),
    ]


def _by_difficulty(sample: Hands) -> dict[str, "pd.DataFrame"]:
    groups = dict(list(sample.frame.groupby("difficulty", observed=True)))
    return {name: groups[name] for name in sample.settings.difficulties if name in groups}


def _all_hands(sample: Hands, name: str, title: str, offenders: "pd.DataFrame") -> Check:
    total = len(sample.frame)
    detail = f"{total - len(offenders):,} of {counted(total, 'hand')}."
    return Check(
        name, title, verdict_of(offenders.empty), detail, 1 - len(offenders) / total, sample.deals(offenders)
    )


def _guarantees(sample: Hands) -> Iterator[Check]:
    unfair = sample.frame[sample.frame["failed_checks"] != ""]
    for name, (title, _) in EXPLANATIONS.items():
        failing = [name in failed.split("+") for failed in unfair["failed_checks"]]
        yield _all_hands(sample, name, title, unfair.loc[failing])


def _types(sample: Hands) -> Check:
    frame = sample.frame
    mislabelled = sum((frame["type"] == name) & ~frame[f"is_{name}"] for name in TYPES) > 0
    return _all_hands(sample, "type", "Each hand is of the type dealt", frame[mislabelled])


def _mean_power(sample: Hands) -> Check:
    tolerance = sample.settings.fairness.mean_tolerance
    groups = _by_difficulty(sample)
    aims = {name: level.resistance + level.margin for name, level in sample.settings.difficulties.items()}
    gaps = {name: rows["main_power"].astype(float) - aims[name] for name, rows in groups.items()}
    misses = {name: mean(gap) for name, gap in gaps.items()}
    worst = worst_of(misses, -tolerance, tolerance)
    parts = [
        f"{name} {figure(round(aims[name] + miss.value, 1))} for {aims[name]}"
        for name, miss in misses.items()
    ]
    return Check(
        "mean_power",
        f"Mean main path power is within {tolerance:g} of its aim",
        *judged(misses[worst], f"{'; '.join(parts)}.", -tolerance, tolerance),
        abs(misses[worst].value) if misses[worst].n else None,
        sample.deals(groups[worst][gaps[worst].abs() > tolerance]),
    )


def _variety(sample: Hands) -> Check:
    wanted = sample.settings.fairness.variety_percent
    windows = {name: rows.head(_VARIETY_WINDOW) for name, rows in _by_difficulty(sample).items()}
    name = min(windows, key=lambda name: windows[name]["cards"].nunique() / len(windows[name]))
    rows = windows[name]
    repeats = rows[rows["cards"].duplicated()]
    different = len(rows) - len(repeats)
    return Check(
        "variety",
        f"At least {wanted}% of hands are different sets of cards",
        verdict_of(different * 100 >= wanted * len(rows)),
        f"The least varied is {name}, with {different:,} in {counted(len(rows), 'hand')}.",
        different / len(rows),
        sample.deals(repeats),
    )


def _novice(sample: Hands) -> Iterator[Check]:
    groups = {name: rows for name, rows in _by_difficulty(sample).items() if len(rows) >= FEWEST_TO_COMPARE}
    column = f"{sample.settings.typical_bot}_win"
    rates = {name: rate(rows[column]) for name, rows in groups.items()}
    if len(rates) < 2:
        return
    drops = {(easier, harder): rise(rates[harder], rates[easier]) for easier, harder in pairwise(rates)}
    easier, harder = worst_of(drops, least=0)
    drop = drops[easier, harder]
    detail = "; ".join(f"{name} {each.value:.1%}" for name, each in rates.items()) + "."
    detail += "" if drop.value > 0 else f" The novice finds {harder} no harder than {easier}."
    verdict, detail = judged(drop, detail, least=0)
    yield Check(
        "novice_falls",
        "The novice wins less as the difficulty rises",
        verdict,
        detail,
        drop.value,
        () if drop.value > 0 else sample.deals(groups[easier].sort_values(column, kind="stable")),
    )


def _week(sample: Hands) -> Check:
    title = "A week has an eat-the-contest puzzle, and no type twice running"
    try:
        days = week_deals(sample.settings, sample.seed)
        hands = [
            deal(sample.settings, d.seed, d.number, d.options["difficulty"], d.options["type"]) for d in days
        ]
    except ImpossibleSettings as error:
        return Check("week", title, "fail", str(error))
    eaten = sum(hand.solution.is_type(WEEKLY_TYPE) for hand in hands)
    holds = eaten > 0 and all(today.type != tomorrow.type for today, tomorrow in pairwise(hands))
    detail = f"This seed's week: {', '.join(spoken(hand.type) for hand in hands)}."
    return Check("week", title, verdict_of(holds), detail, eaten, tuple(days))


def _written_hands(sample: Hands) -> Iterator[Check]:
    hands = sample.settings.hands
    if not hands:
        return
    failed = {
        hand.id: [n for n, holds in solve(sample.settings, hand).checks.items() if not holds]
        for hand in hands
    }
    unfair = [hand for hand in hands if failed[hand.id]]
    names = "".join(f" “{hand.name}” fails {', '.join(map(spoken, failed[hand.id]))}." for hand in unfair)
    yield Check(
        "written_hands",
        "Written hands pass all seven checks",
        verdict_of(not unfair),
        f"{len(hands) - len(unfair)} of {counted(len(hands), 'hand')}.{names}",
        1 - len(unfair) / len(hands),
        tuple(Deal(sample.seed, 1, {**sample.options, "hand": hand.id}) for hand in unfair or hands),
    )
