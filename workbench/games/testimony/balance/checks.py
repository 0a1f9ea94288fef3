"""The checklist: the dealer's guarantees, measured on the hands dealt so far."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from workbench.engine.charts import Mark
from workbench.engine.deals import Deal
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.estimates import mean, proportion, rate
from workbench.engine.metrics import Check, each_figure, values_in, verdict_of
from workbench.engine.questions import check_on, steps_check
from workbench.engine.words import counted, humanised
from workbench.games.testimony.balance.charts import POWER, Hands, wins_of
from workbench.games.testimony.content.pieces import TYPES, spoken
from workbench.games.testimony.generator.generator import WEEKLY_TYPE, dealt_for, week_deals
from workbench.games.testimony.solver.explanation import EXPLANATIONS
from workbench.games.testimony.solver.solver import solve

_VARIETY_WINDOW = 1000
# Means of fewer hands than this swap places by chance.
FEWEST_TO_COMPARE = 100
_FLOORS = {
    "bargain": "One or two more scrutiny wins a turn sooner in at least {}% of {} hands",
    "novice_wins": "The novice wins at least {}% of {} hands",
    "novice_scrutiny": "At least {}% of the novice's {} wins take some scrutiny",
}


def checks(sample: Hands, chosen: Callable[[Deal], Deal]) -> list[Check]:
    """`chosen` gives the candidate that a deal comes to."""
    return [
        *_guarantees(sample),
        *(replace(check, figure=abs(check.figure or 0)) for check in POWER.checks(sample)),
        _variety(sample),
        *_promises_of_the_grade(sample),
        *_floors(sample),
        *_strongest_traps(sample),
        *_novice(sample),
        _week(sample, chosen),
        *_written_hands(sample),
    ]


def _all_hands(sample: Hands, name: str, title: str, offenders: Any) -> Check:
    total = len(sample.frame)
    detail = f"{total - len(offenders):,} of {counted(total, 'hand')}."
    share = 1 - len(offenders) / total
    return Check(name, title, verdict_of(offenders.empty), detail, share, sample.deals(offenders))


def _guarantees(sample: Hands) -> Iterator[Check]:
    frame = sample.frame
    unfair = frame[frame["failed_checks"] != ""]
    for name, (title, _) in EXPLANATIONS.items():
        failing = [name in failed.split("+") for failed in unfair["failed_checks"]]
        yield _all_hands(sample, name, title, unfair.loc[failing])
    mislabelled = sum((frame["type"] == name) & ~frame[f"is_{name}"] for name in TYPES) > 0
    yield _all_hands(sample, "type", "Each hand is of the type dealt", frame[mislabelled])


def _promises_of_the_grade(sample: Hands) -> Iterator[Check]:
    if sample.settings.dealer.for_grade:
        frame, title = sample.frame, "Every hand but a scrutiny hand can be won with no scrutiny"
        is_dirty = (frame["type"] != "scrutiny") & (frame["par_scrutiny"] != 0)
        yield _all_hands(sample, "clean_win", title, frame[is_dirty])
        heavy = replace(sample, frame=frame[frame["type"] == "counter_heavy"])
        if not heavy.frame.empty:
            title = "In every counter-heavy hand, the cleanest win fails in reverse order"
            yield _all_hands(heavy, "order", title, heavy.frame[~heavy.frame["order_matters"].astype(bool)])


def _floors(sample: Hands) -> Iterator[Check]:
    bot = sample.settings.typical_bot
    for name, rows in sample.groups.items():
        level, wins = sample.settings.difficulties[name], values_in(rows, f"{bot}_win")
        with_scrutiny = wins - values_in(rows, f"{bot}_clean_win")
        group = humanised(name)
        floors = (
            ("bargain", level.least_bargain_percent, values_in(rows, "is_bargain"), rate),
            ("novice_wins", level.novice_win_percent, wins, rate),
            ("novice_scrutiny", level.novice_scrutiny_percent, with_scrutiny / (wins.mean() or 1), mean),
        )
        for check, least, values, estimate in floors:
            if least:
                deals = sample.deals(rows, by=-values, why=each_figure(values, True))
                marks = [Mark(group, estimate(values), deals=deals)]
                title = _FLOORS[check].format(least, group)
                yield check_on(f"{check}_{name}", title, marks, least=least / 100, percent=True)


def _strongest_traps(sample: Hands) -> Iterator[Check]:
    most, column = sample.settings.players.strongest_trap_percent, "trap_is_strongest"
    traps = sample.frame[sample.frame["is_trap"].astype(bool)]
    if most < 100 and not traps.empty:
        marks = [Mark("Traps", rate(values_in(traps, column)), deals=sample.deals(traps[traps[column] == 1]))]
        title = f"At most {most}% of traps are their hand's strongest card"
        yield check_on("strongest_traps", title, marks, most=most / 100, percent=True)


def _variety(sample: Hands) -> Check:
    wanted, marks = sample.settings.fairness.variety_percent, []
    for name, rows in sample.groups.items():
        window = rows.head(_VARIETY_WINDOW)
        repeats = window[window["cards"].duplicated()]
        different = proportion(len(window) - len(repeats), len(window))
        marks.append(Mark(humanised(name), different, deals=sample.deals(repeats)))
    title = f"At least {wanted}% of hands are different sets of cards"
    return check_on("variety", title, marks, least=wanted / 100, percent=True)


def _novice(sample: Hands) -> Iterator[Check]:
    hardest_first = [
        wins_of(sample, rows, sample.settings.typical_bot, humanised(name))
        for name, rows in reversed(sample.groups.items())
        if len(rows) >= FEWEST_TO_COMPARE
    ]
    return steps_check("novice_falls", "The novice wins less as the difficulty rises", hardest_first, True)


def _week(sample: Hands, chosen: Callable[[Deal], Deal]) -> Check:
    title = "A week has an eat-the-contest puzzle, and no type twice running"
    try:
        days = week_deals(sample.settings, sample.seed)
        hands = [dealt_for(sample.settings, chosen(day)) for day in days]
    except ImpossibleSettings as error:
        return Check("week", title, "fail", str(error))
    eaten = sum(hand.solution.is_type(WEEKLY_TYPE) for hand in hands)
    holds = eaten > 0 and all(today.type != tomorrow.type for today, tomorrow in pairwise(hands))
    detail = f"This seed's week: {', '.join(spoken(hand.type) for hand in hands)}."
    return Check("week", title, verdict_of(holds), detail, eaten, tuple(days))


def _written_hands(sample: Hands) -> Iterator[Check]:
    if not (hands := sample.settings.hands):
        return
    solved = ((hand, solve(sample.settings, hand).failed) for hand in hands)
    unfair = {hand: ", ".join(map(spoken, failed)) for hand, failed in solved if failed}
    detail = f"{len(hands) - len(unfair)} of {counted(len(hands), 'hand')}."
    detail += "".join(f" “{hand.name}” fails {failed}." for hand, failed in unfair.items())
    deals = tuple(Deal(sample.seed, 1, {**sample.options, "hand": hand.id}) for hand in unfair or hands)
    title, share = "Written hands pass all seven checks", 1 - len(unfair) / len(hands)
    yield Check("written_hands", title, verdict_of(not unfair), detail, share, deals)
