"""The questions that Tune answers about a design. Each hand's figure is exact; intervals are over hands."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from workbench.engine.charts import Band, Chart, Mark, Plot, mean_mark, share_mark, share_marks, win_mark
from workbench.engine.deals import Deal
from workbench.engine.estimates import figure, proportion
from workbench.engine.metrics import Sample, each_figure, values_in
from workbench.engine.questions import Question
from workbench.engine.settings import shares
from workbench.engine.words import humanised
from workbench.games.testimony.balance import effects
from workbench.games.testimony.balance.bots import habit_of
from workbench.games.testimony.balance.metric_names import LOSSES, RESTRICTIONS
from workbench.games.testimony.content.pieces import TYPES, DeckCard
from workbench.games.testimony.content.settings import Difficulty, TestimonySettings
from workbench.games.testimony.generator.rejections import FAULTS

Hands = Sample[TestimonySettings]

_CARDS_SHOWN = 10
_SHARE = "Share of hands"


class Usage(NamedTuple):
    card: DeckCard
    dealt: int
    useful: int
    """Hands in which some best line plays it."""


def card_usage(sample: Hands) -> list[Usage]:
    dealt, useful = (Counter("+".join(sample.focus[name]).split("+")) for name in ("cards", "useful_cards"))
    return [Usage(card, dealt[card.id], useful[card.id]) for card in sample.settings.deck]


def level_of(sample: Hands) -> Difficulty:
    return sample.settings.difficulties[sample.chosen]


def cap_of(sample: Hands) -> int:
    return sample.settings.at(sample.chosen).rules.scrutiny_cap


def _aims(sample: Hands) -> dict[str, int]:
    return {name: level.resistance + level.margin for name, level in sample.settings.difficulties.items()}


POWER = Question(
    "Does main path power reach its aim?",
    lambda sample, rows: values_in(rows, "main_power") - _aims(sample)[rows["difficulty"].iloc[0]],
    least=lambda settings: -settings.fairness.mean_tolerance,
    most="fairness.mean_tolerance",
    name="mean_power",
    label="Mean main path power minus its aim",
)


def _main_power(sample: Hands) -> Plot:
    aims = ", ".join(f"{humanised(name)} {aim}" for name, aim in _aims(sample).items())
    return replace(POWER.plot(sample), value_label="Mean power minus aim", caption=f"The aims are: {aims}.")


def wins_of(sample: Hands, rows: Any, player: str, x: str, series: str = "") -> Mark:
    return win_mark(sample, rows, f"{player}_win", x, series, habit_of(sample.settings.ladder[player]))


def _margins(sample: Hands) -> Plot:
    low, high = sample.settings.fairness.margin_low, sample.settings.fairness.margin_high
    bands = [Band(low, high, f"Fair: {low} to {high}", "x"), Band.line(level_of(sample).margin, "Aim", "x")]
    marks, margins = share_marks(sample, sample.focus, "margin"), sample.focus["margin"].astype(float)
    caption = f"Mean {figure(round(margins.mean(), 1))}, counting only cards that fit in the turns."
    if pathless := margins.isna().mean():
        caption += f" {pathless:.0%} of hands have no main path."
    return Plot("bars", marks, "Main path power minus resistance", _SHARE, True, bands, caption=caption)


def _by_player(sample: Hands, columns: Mapping[str, str], is_rate: bool = False) -> list[Mark]:
    """Each player's mean of each of its columns, which are given with their labels."""
    return [
        mean_mark(sample, sample.focus, f"{player}_{column}", humanised(player), label, is_rate)
        for player in sample.settings.ladder
        for column, label in columns.items()
    ]


def _win_rates(sample: Hands) -> Plot:
    marks = [wins_of(sample, sample.focus, player, humanised(player)) for player in sample.settings.ladder]
    caption = "Bots. Point at a bar to see how it plays."
    return Plot("bars", marks, "Player", "Win rate", True, caption=caption)


def _clean_wins(sample: Hands) -> Plot:
    marks = _by_player(sample, {"clean_win": "Wins with no scrutiny", "top_grade": "Top grade"}, is_rate=True)
    caption = "The top grade needs the cleanest win, in its fewest turns."
    return Plot("bars", marks, "Player", "Share of games", True, caption=caption)


def _scrutiny_spent(sample: Hands) -> Plot:
    marks, needed = _by_player(sample, {"scrutiny": ""}), sample.focus["par_scrutiny"].astype(float).mean()
    caption = f"The cleanest win takes {needed:.2f} on average, and {cap_of(sample)} loses."
    return Plot("bars", marks, "Player", "Mean scrutiny at the end", caption=caption)


def _scrutiny_buys(sample: Hands) -> Plot:
    rows, least = sample.focus, level_of(sample).least_bargain_percent
    buys = {
        "A turn": rows["is_bargain"].astype(bool),
        "A rescue": rows["is_rescue"].astype(bool),
        "The only win": rows["par_scrutiny"].astype(float) > 0,
    }
    marks = [share_mark(sample, rows, hit, what) for what, hit in buys.items()]
    bands = [Band(least / 100, least / 100, f"At least {least}%", at="A turn")] if least else []
    caption = "A rescue: after some poor opening, only more scrutiny still wins."
    return Plot("bars", marks, "What scrutiny buys", _SHARE, True, bands, caption=caption)


def _final_scrutiny(sample: Hands) -> Plot:
    cap = cap_of(sample)
    levels = [level for level in range(cap + 1) if f"final_scrutiny_{level}" in sample.focus]
    marks = [mean_mark(sample, sample.focus, f"final_scrutiny_{n}", n, is_rate=True) for n in levels]
    bands = [Band(0, cap - 1, f"Under the cap of {cap}", "x")] if 1 < cap <= levels[-1] else []
    caption = "The last bar includes all above it."
    return Plot("bars", marks, "Scrutiny at the end", "Share of random games", True, bands, caption=caption)


def _difficulty_curve(sample: Hands) -> Plot:
    marks = [
        wins_of(sample, rows, player, humanised(name), humanised(player))
        for name, rows in sample.groups.items()
        for player in (sample.settings.typical_bot, "random")
    ]
    return Plot("bars", marks, "Difficulty", "Win rate", percent=True, caption="Each step should be lower.")


def _turns(sample: Hands) -> Plot:
    limit = Band.line(level_of(sample).turns, "Turn limit")
    return Plot("bars", _by_player(sample, {"turns": ""}), "Player", "Mean turns played", bands=[limit])


def _losses(sample: Hands) -> Plot:
    marks = _by_player(sample, {f"lost_{cause}": label for cause, label in LOSSES.items()}, is_rate=True)
    return Plot("bars", marks, "Player", "Share of games lost", percent=True, caption="Exact for each hand.")


def _scrutiny_by_turn(sample: Hands) -> Plot:
    marks = [
        mean_mark(sample, sample.focus, column, turn, humanised(player))
        for player in sample.settings.ladder
        for turn in range(1, level_of(sample).turns + 1)
        if (column := f"{player}_scrutiny_turn_{turn}") in sample.focus
    ]
    cap, caption = Band.line(cap_of(sample), "Cap"), "Ended games carry on flat."
    return Plot("lines", marks, "After turn", "Mean scrutiny", bands=[cap], caption=caption)


def _best_turns(sample: Hands) -> Plot:
    level = level_of(sample)
    least, most = level.shortest_win, min(level.turns, sample.settings.dealer.hand_size)
    marks = share_marks(sample, sample.focus, "best_turns", range(1, most + 1), "Quickest")
    marks += share_marks(sample, sample.focus, "par_turns", range(1, most + 1), "Cleanest")
    bands = [Band(least, most, f"Dealt: {least} or more", "x")] if least > 1 else []
    return Plot("bars", marks, "Turns in the win", _SHARE, percent=True, bands=bands)


def _restricted_play(sample: Hands) -> Plot:
    rows, marks = sample.focus, []
    for name, verb in RESTRICTIONS.items():
        costs = {
            "Does worse": rows[f"{name}_worse"].astype(bool),
            "Needs more turns": rows[f"{name}_extra_turns"].astype(float) > 0,
            "Cannot win": ~rows[f"{name}_wins"].astype(bool),
        }
        marks += [share_mark(sample, rows, hit, f"Never {verb}", cost) for cost, hit in costs.items()]
    caption = "Worse: a lower rank, or no win."
    return Plot("bars", marks, "Restriction", _SHARE, percent=True, caption=caption)


def _luck(sample: Hands) -> Plot:
    rows, wins = sample.focus, values_in(sample.focus, "random_win")
    lows, why = (wins * 10).astype(int).clip(max=9) * 10, each_figure(wins, True)
    marks = [
        replace(share_mark(sample, rows, lows == low, low + 5.0, why=why), bin=f"{low} to {low + 10}")
        for low in range(0, 100, 10)
    ]
    ceiling = level_of(sample).random_win_percent
    bands = [Band(0, ceiling, f"Dealt: up to {ceiling}%", "x")] if ceiling < 100 else []
    return Plot("bars", marks, "Chance that random play wins (%)", _SHARE, True, bands)


def _type_mix(sample: Hands) -> Plot:
    rows, forced = sample.focus, sample.options["type"]
    asked = {forced: 1.0} if forced in TYPES else shares(level_of(sample).types)
    marks = [Mark(humanised(name), asked.get(name, 0.0), "Asked") for name in TYPES]
    marks += share_marks(sample, rows, "type", TYPES, "Dealt as")
    marks += [share_mark(sample, rows, rows[f"is_{name}"], humanised(name), "Counts as") for name in TYPES]
    caption = "A hand is dealt as one type, and may count as several."
    return Plot("bars", marks, "Puzzle type", _SHARE, True, horizontal=True, caption=caption)


def _rejections(sample: Hands) -> Plot:
    marks = [mean_mark(sample, sample.focus, f"rejected_{check}", fault) for check, fault in FAULTS.items()]
    caption, label = f"{sample.focus['tries'].mean():.1f} candidates a hand.", "Rejected for each hand dealt"
    return Plot("bars", marks, "First fault found", label, horizontal=True, caption=caption)


def _card_marks(sample: Hands, usage: list[Usage], share: Callable[[Usage], tuple[int, int]]) -> list[Mark]:
    rows = sample.focus
    hands, used = ([f"+{cards}+" for cards in rows[name]] for name in ("cards", "useful_cards"))

    def holding(card: str) -> tuple[Deal, ...]:
        by = [0 if card in cards else np.nan for cards in hands]
        return sample.deals(
            rows, by=by, why=lambda at: "in a best line" if card in used[at] else "not needed"
        )

    lowest = sorted(usage, key=lambda use: (share(use)[0] / share(use)[1], -use.dealt))[:_CARDS_SHOWN]
    names = [use.card.name for use in lowest]
    return [
        Mark(
            f"{use.card.name} ({use.card.id})" if names.count(use.card.name) > 1 else use.card.name,
            proportion(*share(use)),
            deals=holding(f"+{use.card.id}+"),
        )
        for use in lowest
    ]


def _rare_cards(sample: Hands) -> Plot:
    usage = card_usage(sample)
    marks = _card_marks(sample, usage, lambda use: (use.dealt, len(sample.focus)))
    caption = f"Never dealt so far: {sum(not use.dealt for use in usage)} of {len(usage)} cards."
    return Plot("bars", marks, "Card", "Share of hands that hold it", True, horizontal=True, caption=caption)


def _useless_cards(sample: Hands) -> Plot:
    usage = [use for use in card_usage(sample) if use.dealt and not use.card.tell]
    marks = _card_marks(sample, usage, lambda use: (use.useful, use.dealt))
    caption = f"Dealt but never in a best line: {sum(not use.useful for use in usage)}. Traps are left out."
    return Plot("bars", marks, "Card", "In a best line, when dealt", True, horizontal=True, caption=caption)


EFFECTS = Chart("effects", "Balance", "What does each effect do?", effects.plot, wide=True)
CHARTS = (
    Chart("margins", "Balance", "Is the safe path's margin comfortable?", _margins),
    Chart("win_rates", "Balance", "How often does each player win?", _win_rates),
    Chart("clean_wins", "Balance", "Who wins cleanly?", _clean_wins),
    Chart("scrutiny_spent", "Balance", "How much scrutiny does each player spend?", _scrutiny_spent),
    Chart("scrutiny_buys", "Balance", "What does scrutiny buy?", _scrutiny_buys),
    Chart("best_turns", "Balance", "How many turns does a win need?", _best_turns),
    Chart("losses", "Bots", "Why does each player lose?", _losses),
    Chart("turns", "Bots", "How long does each player's game last?", _turns),
    Chart("scrutiny_by_turn", "Bots", "How does scrutiny build, turn by turn?", _scrutiny_by_turn),
    Chart("final_scrutiny", "Bots", "How much scrutiny does random play end on?", _final_scrutiny),
    Chart("restricted_play", "Bots", "What does the best player lose without a tactic?", _restricted_play),
    Chart("difficulty_curve", "Difficulty", "Does each difficulty get harder?", _difficulty_curve),
    Chart("main_power", "Difficulty", POWER.text, _main_power),
    Chart("luck", "Difficulty", "Which hands can be won by luck?", _luck),
    Chart("type_mix", "Deck", "Are puzzle types dealt as asked?", _type_mix),
    Chart("rejections", "Deck", "Why were candidate hands rejected?", _rejections),
    Chart("rare_cards", "Deck", "Which cards are dealt least?", _rare_cards),
    Chart("useless_cards", "Deck", "Which cards are least useful?", _useless_cards),
)
