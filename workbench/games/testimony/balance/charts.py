"""The questions that Tune answers about a design. Each hand's figure is exact; intervals are over hands."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.engine.charts import Band, Chart, Mark, Plot, share_marks
from workbench.engine.deals import Deal
from workbench.engine.estimates import Estimate, figure, mean, proportion, rate
from workbench.engine.metrics import MOST_DEALS_LISTED, Sample
from workbench.engine.settings import shares
from workbench.engine.words import humanised
from workbench.games.testimony.balance.bots import habit_of
from workbench.games.testimony.balance.card_usage import Usage, card_usage
from workbench.games.testimony.balance.metric_names import LOSSES, RESTRICTIONS
from workbench.games.testimony.content.pieces import TYPES
from workbench.games.testimony.content.settings import Difficulty, TestimonySettings
from workbench.games.testimony.generator.rejections import FAULTS

if TYPE_CHECKING:
    import pandas as pd

Hands = Sample[TestimonySettings]

_CARDS_SHOWN = 10
_EXACT = "Exact for each hand."


def _level(sample: Hands) -> Difficulty:
    return sample.settings.difficulties[sample.options["difficulty"]]


def _deals(sample: Hands, rows: "pd.DataFrame", interest: Any) -> tuple[Deal, ...]:
    """The hands with the most `interest`, leaving out those with none. `rows` share a difficulty."""
    scores = np.nan_to_num(np.asarray(interest, dtype=float))
    order = np.argsort(-scores, kind="stable")[:MOST_DEALS_LISTED]
    options = {**sample.options, "difficulty": rows["difficulty"].iloc[0]} if len(rows) else {}
    numbers = rows["number"].to_numpy()[order[scores[order] > 0]].tolist()
    return tuple(Deal(sample.seed, number, options) for number in numbers)


def _column_mark(
    sample: Hands, x: str | float, column: str, estimate: Callable[[Any], Estimate], series: str = ""
) -> Mark:
    values = sample.focus[column]
    return Mark(x, estimate(values), series, _deals(sample, sample.focus, values))


def _win_mark(sample: Hands, rows: "pd.DataFrame", x: str, player: str, series: str = "") -> Mark:
    """It lists the player's worst hands first."""
    wins = rows[f"{player}_win"]
    return Mark(
        x,
        rate(wins),
        series,
        _deals(sample, rows, 2 - wins.to_numpy()),
        note=habit_of(sample.settings.ladder[player]),
    )


def _groups(sample: Hands) -> list[tuple[str, "pd.DataFrame"]]:
    columns = ["number", "difficulty", "main_power", f"{sample.settings.typical_bot}_win", "random_win"]
    groups = dict(list(sample.frame[columns].groupby("difficulty", observed=True)))
    return [(name, groups[name]) for name in sample.settings.difficulties if name in groups]


def _margins(sample: Hands) -> Plot:
    low, high, aim = (
        sample.settings.fairness.margin_low,
        sample.settings.fairness.margin_high,
        _level(sample).margin,
    )
    margins = sample.focus["margin"].astype(float)
    pathless = margins.isna().mean()
    return Plot(
        "bars",
        share_marks(sample, sample.focus, "margin"),
        "Main path power minus resistance",
        "Share of hands",
        percent=True,
        bands=[
            Band(low, high, f"Fair: {low} to {high}", "x"),
            Band(aim, aim, f"Aim: {aim}", "x"),
        ],
        caption=f"Mean {figure(round(margins.mean(), 1))}, counting only cards that fit in the turns."
        + (f" {pathless:.0%} of hands have no main path." if pathless else ""),
    )


def _win_rates(sample: Hands) -> Plot:
    marks = [_win_mark(sample, sample.focus, humanised(player), player) for player in sample.settings.ladder]
    caption = "Bots. Point at a bar to see how it plays."
    return Plot("bars", marks, "Player", "Win rate", percent=True, caption=caption)


def _final_scrutiny(sample: Hands) -> Plot:
    cap = sample.settings.at(sample.options["difficulty"]).rules.scrutiny_cap
    levels = [level for level in range(cap + 1) if f"final_scrutiny_{level}" in sample.focus]
    marks = [_column_mark(sample, level, f"final_scrutiny_{level}", rate) for level in levels]
    bands = [Band(0, cap - 1, f"Under the cap of {cap}", "x")] if 1 < cap <= levels[-1] else []
    caption = "The last bar includes all above it."
    return Plot("bars", marks, "Scrutiny at the end", "Share of random games", True, bands, caption=caption)


def _difficulty_curve(sample: Hands) -> Plot:
    marks = [
        _win_mark(sample, rows, humanised(name), player, humanised(player))
        for name, rows in _groups(sample)
        for player in (sample.settings.typical_bot, "random")
    ]
    return Plot("bars", marks, "Difficulty", "Win rate", percent=True, caption="Each step should be lower.")


def _turns(sample: Hands) -> Plot:
    limit = _level(sample).turns
    marks = [
        _column_mark(sample, humanised(player), f"{player}_turns", mean) for player in sample.settings.ladder
    ]
    return Plot(
        "bars", marks, "Player", "Mean turns played", bands=[Band(limit, limit, f"Turn limit: {limit}")]
    )


def _losses(sample: Hands) -> Plot:
    marks = [
        _column_mark(sample, humanised(player), f"{player}_lost_{cause}", rate, label)
        for player in sample.settings.ladder
        for cause, label in LOSSES.items()
    ]
    return Plot("bars", marks, "Player", "Share of games lost", percent=True, caption=_EXACT)


def _scrutiny_by_turn(sample: Hands) -> Plot:
    cap = sample.settings.at(sample.options["difficulty"]).rules.scrutiny_cap
    marks = [
        _column_mark(sample, turn, f"{player}_scrutiny_turn_{turn}", mean, humanised(player))
        for player in sample.settings.ladder
        for turn in range(1, _level(sample).turns + 1)
        if f"{player}_scrutiny_turn_{turn}" in sample.focus
    ]
    caption = "Ended games carry on flat."
    return Plot(
        "lines", marks, "After turn", "Mean scrutiny", bands=[Band(cap, cap, f"Cap: {cap}")], caption=caption
    )


def _best_turns(sample: Hands) -> Plot:
    level = _level(sample)
    most = min(level.turns, sample.settings.dealer.hand_size)
    marks = share_marks(sample, sample.focus, "best_turns", range(1, most + 1))
    bands = (
        [Band(level.shortest_win, most, f"Dealt: {level.shortest_win} or more", "x")]
        if level.shortest_win > 1
        else []
    )
    return Plot("bars", marks, "Turns in the best line", "Share of hands", percent=True, bands=bands)


def _restricted_play(sample: Hands) -> Plot:
    rows, marks = sample.focus, []
    for name, verb in RESTRICTIONS.items():
        costs = {
            "Does worse": rows[f"{name}_worse"].astype(bool),
            "Needs more turns": rows[f"{name}_extra_turns"].astype(float) > 0,
            "Cannot win": ~rows[f"{name}_wins"].astype(bool),
        }
        marks += [
            Mark(f"Never {verb}", rate(hit), cost, _deals(sample, rows, hit)) for cost, hit in costs.items()
        ]
    caption = "Worse: a lower rank, or no win."
    return Plot("bars", marks, "Restriction", "Share of hands", percent=True, caption=caption)


def _luck(sample: Hands) -> Plot:
    rows = sample.focus[["number", "difficulty"]]
    tenths = (sample.focus["random_win"] * 10).astype(int).clip(upper=9) * 10 + 5
    bars = share_marks(sample, rows.assign(chance=tenths), "chance", range(5, 100, 10))
    marks = [replace(bar, bin=f"{10 * tenth} to {10 * tenth + 10}") for tenth, bar in enumerate(bars)]
    ceiling = _level(sample).random_win_percent
    bands = [Band(0, ceiling, f"Dealt: up to {ceiling}%", "x")] if ceiling < 100 else []
    return Plot("bars", marks, "Chance that random play wins (%)", "Share of hands", True, bands)


def _main_power(sample: Hands) -> Plot:
    tolerance, marks = sample.settings.fairness.mean_tolerance, []
    for name, rows in _groups(sample):
        level = sample.settings.difficulties[name]
        aim = level.resistance + level.margin
        misses = rows["main_power"] - aim
        label = f"{humanised(name)} ({aim})"
        marks.append(Mark(label, mean(misses), deals=_deals(sample, rows, misses.abs() + 1)))
    bands = [Band(-tolerance, tolerance, f"Within {tolerance:g}")]
    return Plot("bars", marks, "Difficulty, and the power it aims at", "Mean power minus aim", bands=bands)


def _type_mix(sample: Hands) -> Plot:
    forced = sample.options["type"] in TYPES
    asked = (
        {name: float(name == sample.options["type"]) for name in TYPES}
        if forced
        else shares(_level(sample).types)
    )
    marks = [Mark(humanised(name), asked[name], "Asked") for name in TYPES]
    marks += share_marks(sample, sample.focus, "type", TYPES, "Dealt as")
    marks += [_column_mark(sample, humanised(name), f"is_{name}", rate, "Counts as") for name in TYPES]
    caption = "A hand is dealt as one type, and may count as several."
    return Plot("bars", marks, "Puzzle type", "Share of hands", True, horizontal=True, caption=caption)


def _rejections(sample: Hands) -> Plot:
    marks = [_column_mark(sample, FAULTS[check], f"rejected_{check}", mean) for check in FAULTS]
    caption = f"{sample.focus['tries'].mean():.1f} candidates a hand."
    return Plot(
        "bars", marks, "First fault found", "Rejected for each hand dealt", horizontal=True, caption=caption
    )


def _card_marks(sample: Hands, usage: list[Usage], share: Callable[[Usage], tuple[int, int]]) -> list[Mark]:
    rows = sample.focus
    hands = [f"+{cards}+" for cards in rows["cards"]]
    lowest = sorted(usage, key=lambda use: (share(use)[0] / share(use)[1], -use.dealt))[:_CARDS_SHOWN]
    names = [use.card.name for use in lowest]
    return [
        Mark(
            f"{use.card.name} ({use.card.id})" if names.count(use.card.name) > 1 else use.card.name,
            proportion(*share(use)),
            deals=_deals(sample, rows, [f"+{use.card.id}+" in cards for cards in hands]),
        )
        for use in lowest
    ]


def _rare_cards(sample: Hands) -> Plot:
    usage = card_usage(sample.settings, sample.focus)
    marks = _card_marks(sample, usage, lambda use: (use.dealt, len(sample.focus)))
    caption = f"Never dealt so far: {sum(not use.dealt for use in usage)} of {len(usage)} cards."
    return Plot("bars", marks, "Card", "Share of hands that hold it", True, horizontal=True, caption=caption)


def _useless_cards(sample: Hands) -> Plot:
    usage = [use for use in card_usage(sample.settings, sample.focus) if use.dealt and not use.card.tell]
    marks = _card_marks(sample, usage, lambda use: (use.useful, use.dealt))
    caption = f"Dealt but never in a best line: {sum(not use.useful for use in usage)}. Traps are left out."
    return Plot("bars", marks, "Card", "In a best line, when dealt", True, horizontal=True, caption=caption)


CHARTS = (
    Chart("margins", "Balance", "Is the safe path's margin comfortable?", _margins),
    Chart("win_rates", "Balance", "How often does each player win?", _win_rates),
    Chart("final_scrutiny", "Balance", "How much scrutiny does random play end on?", _final_scrutiny),
    Chart("best_turns", "Balance", "How many turns does the best line take?", _best_turns),
    Chart("losses", "Players", "Why does each player lose?", _losses),
    Chart("turns", "Players", "How long does each player's game last?", _turns),
    Chart("scrutiny_by_turn", "Players", "How does scrutiny build, turn by turn?", _scrutiny_by_turn),
    Chart("restricted_play", "Players", "What does the best player lose without a tactic?", _restricted_play),
    Chart("difficulty_curve", "Difficulty", "Does each difficulty get harder?", _difficulty_curve),
    Chart("main_power", "Difficulty", "Does main path power reach its aim?", _main_power),
    Chart("luck", "Difficulty", "Which hands can be won by luck?", _luck),
    Chart("type_mix", "Deck", "Are puzzle types dealt as asked?", _type_mix),
    Chart("rejections", "Deck", "Why were candidate hands rejected?", _rejections),
    Chart("rare_cards", "Deck", "Which cards are dealt least?", _rare_cards),
    Chart("useless_cards", "Deck", "Which cards are least useful?", _useless_cards),
)
