"""The plots of one playtest."""

import math
from collections.abc import Mapping, Sequence

from workbench.engine.charts import Mark, Plot
from workbench.engine.deals import Deal
from workbench.engine.estimates import Estimate, amount, rate
from workbench.engine.game import Challenge
from workbench.engine.words import counted
from workbench.studies.playtests.results import WON

_PLAYERS, _BOTS = "Players", "Bots"
_MOST_FAILURES_SHOWN = 12

Results = Mapping[str, Sequence[Mapping[str, float]]]


def comparison(label: str, results: Results, deals: tuple[Deal, ...]) -> Plot:
    """One figure for people and for each bot."""
    estimate = rate if label == WON else amount
    marks = [
        Mark(
            player,
            estimate([game.get(label, math.nan) for game in games]),
            _BOTS if player.endswith(" bot") else _PLAYERS,
            deals,
        )
        for player, games in results.items()
        if any(label in game for game in games)
    ]
    caption = (
        "The bots play the same puzzles."
        if any(mark.series == _BOTS for mark in marks)
        else "The bots are playing…"
    )
    value_label = "Share of games won" if label == WON else label
    return Plot(
        "bars",
        marks,
        "Player",
        value_label,
        percent=label == WON,
        horizontal=True,
        caption=caption,
        series_order=(_PLAYERS, _BOTS),
    )


def failures_plot(noun: str, failures: Sequence[tuple[Challenge, Estimate]]) -> Plot:
    failed = [(challenge, share) for challenge, share in failures if share.value > 0]
    marks = [Mark(each.label, share, deals=(each.deal,)) for each, share in failed[:_MOST_FAILURES_SHOWN]]
    caption = f"Players have met {counted(len(failures), noun)}, and somebody has failed {len(failed)}."
    return Plot(
        "bars",
        marks,
        noun.capitalize(),
        "Share who failed it",
        percent=True,
        horizontal=True,
        caption=caption,
    )
