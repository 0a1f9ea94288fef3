"""What Tune shows and checks for any game, from the stock bots' rows."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from workbench.engine.charts import Chart, Mark, Plot, spread_marks, win_mark
from workbench.engine.errors import InputError
from workbench.engine.estimates import Estimate, figure, rate
from workbench.engine.game import AnyGame, Game
from workbench.engine.metrics import Check, Sample, metric_among, rise, values_in
from workbench.engine.questions import Question, questions_of
from workbench.engine.words import counted, humanised
from workbench.players import soundness
from workbench.players.beliefs import DEALS_TRIED, hides_something
from workbench.players.exact import MOST_STATES
from workbench.players.stock import BLIND, OPTIMAL, PLANNER, RANDOM, THOUGHT, budget_of

_FEWEST_BARS, _MOST_BARS = 3, 12
_SMALL_GAP = 0.1
# So many deals with the very same odds are taken to be one deal.
_DEALS_ALIKE = 10


def charts(game: AnyGame) -> list[Chart]:
    usual: dict[str, tuple[str, Callable[..., Plot]]] = {
        "wins": ("Who wins, and how often?", _wins),
        "thought": ("Does more thought win more?", _thought),
        "scores": ("What do the bots score?", partial(_spread, "score", "Score")),
        "lengths": (f"How long is a {game.noun}?", partial(_spread, "moves", "Moves")),
    }
    if taken := next((question for question in _questions(game) if question.name in usual), None):
        raise taken.refusal("Every game has a chart of that name. Rename it.")
    own = [question.chart("Balance") for question in _questions(game)]
    return [
        *(Chart(key, "Balance", asked, partial(draw, game)) for key, (asked, draw) in usual.items()),
        *own,
    ]


def _questions(game: AnyGame) -> Iterator[Question]:
    """The game's own. One that names a metric takes its label, and whether it is a rate."""
    for question in questions_of(type(game)):
        try:
            metric = metric_among(game.metrics(), str(question.metric or question.name))
        except InputError as error:
            raise question.refusal(str(error)) from None
        yield replace(question, label=question.label or metric.label, rate=metric.is_rate)


def _players(game: AnyGame, rows: Any, column: str) -> dict[str, str]:
    """The label of each that has a figure."""
    labels = {name: humanised(name) for name in game.bots()} | {OPTIMAL: "Perfect play"}
    return {name: label for name, label in labels.items() if len(_values(rows, f"{name}_{column}"))}


def _values(rows: Any, column: str) -> np.ndarray:
    values = values_in(rows, column)
    return values[~np.isnan(values)]


def _win_mark(sample: Sample[Any], rows: Any, column: str, x: str, series: str = "") -> Mark:
    wins, mark = _values(rows, column), win_mark(sample, rows, column, x, series)
    is_exact = len(wins) >= _DEALS_ALIKE and np.ptp(wins) < 1e-9 and 0 < wins.min() < 1
    return replace(mark, value=mark.height) if is_exact else mark


def _at_chosen(label: str, sample: Sample[Any]) -> str:
    return f"{label} at {humanised(sample.chosen)}" if sample.chosen else label


def _wins(game: AnyGame, sample: Sample[Any]) -> Plot:
    marks = [
        _win_mark(sample, rows, f"{name}_win", humanised(group) or label, label if group else "")
        for group, rows in sample.groups.items()
        for name, label in _players(game, rows, "win").items()
    ]
    caption = f"Each bot plays each {game.noun} once."
    if _values(sample.frame, "exact").any():
        caption = (
            f"Perfect and random play are exact for each solved {game.noun}. The other bots play it once."
        )
    return Plot(
        "bars", marks, "Difficulty" if sample.group_option else "Player", "Wins", True, caption=caption
    )


def _thought(game: AnyGame, sample: Sample[Any]) -> Plot:
    columns = {budget_of(game, times): f"{name}_{PLANNER}_win" for name, times in THOUGHT.items()}
    columns[budget_of(game, 1)] = f"{PLANNER}_win"
    marks = [
        _win_mark(sample, sample.focus, column, f"{budget:,}")
        for budget, column in sorted(columns.items())
        if len(_values(sample.focus, column))
    ]
    caption = "A rise means that thinking ahead pays." if marks else "The planner has not played yet."
    effort = "Games that the planner imagines before a move"
    return Plot("bars", marks, effort, _at_chosen("Wins", sample), True, caption=caption)


def _spread(column: str, label: str, game: AnyGame, sample: Sample[Any]) -> Plot:
    rows, players = sample.focus, _players(game, sample.focus, column)
    if not players:
        caption = f"No {game.noun} has ended with a score. Give one with wb.won(score=…) or wb.lost(score=…)."
        return Plot("bars", (), label, "Share", True, caption=caption)
    columns = {player: f"{name}_{column}" for name, player in players.items()}
    series = {player: (rows.dropna(subset=each), _values(rows, each)) for player, each in columns.items()}
    # A few games over many bars would show nothing but their intervals.
    marks = spread_marks(sample, series, min(max(math.isqrt(len(rows)), _FEWEST_BARS), _MOST_BARS))
    is_partial = any(len(values) < len(rows) for _, values in series.values())
    caption = f"Only the {game.noun}s that ended with a score are counted." * is_partial
    order = [humanised(name) for name in game.bots()]
    share = _at_chosen(f"Share of {game.noun}s", sample)
    return Plot("bars", marks, label, share, True, caption=caption, series_order=order)


def checks(game: AnyGame, sample: Sample[Any]) -> list[Check]:
    return [
        *soundness.checks(game, sample),
        *(check for it in _questions(game) for check in it.checks(sample)),
    ]


def findings(game: AnyGame, sample: Sample[Any]) -> list[str]:
    own = [finding for question in _questions(game) for finding in question.findings(sample)]
    return [*_of_skill(game, sample), *_of_order(sample), *own, *_of_odds(game, sample.focus)]


def _rate(rows: Any, player: str) -> Estimate:
    return rate(_values(rows, f"{player}_win"))


def _of_skill(game: AnyGame, sample: Sample[Any]) -> Iterator[str]:
    luck, skill = _rate(sample.focus, RANDOM), _rate(sample.focus, PLANNER)
    gap = rise(luck, skill)
    both = f"the planner wins {skill.text(True)}, and random play {figure(luck.value, True)}."
    if luck.low > 1 - _SMALL_GAP:
        yield f"It is hard to lose: {both}"
    elif gap.low > 0:
        yield f"Skill counts: {both}"
    elif gap.high < 0:
        yield f"Thinking ahead misleads the planner: {both}"
    elif skill.high < _SMALL_GAP:
        yield f"The bots hardly ever win: {both}"
    elif gap.high < _SMALL_GAP:
        yield f"Luck counts for more than the planner's skill: {both}"
    elif gap.n:
        yield f"It takes more {game.noun}s to tell skill from luck: {both}"
    if rise(skill, deep := _rate(sample.focus, f"deep_{PLANNER}")).low > 0:
        yield f"There is more to master: with a larger budget the planner wins {deep.text(True)}."


def _of_order(sample: Sample[Any]) -> Iterator[str]:
    rates = {humanised(name): _rate(rows, PLANNER) for name, rows in sample.groups.items()}
    for (first, before), (second, after) in combinations(rates.items(), 2):
        if rise(before, after).low > 0:
            wins = f"{figure(after.value, True)} against {figure(before.value, True)}"
            yield f"{second} comes after {first}, but is easier: the planner wins {wins}."


def _of_odds(game: AnyGame, rows: Any) -> Iterator[str]:
    best, blind = _values(rows, f"{OPTIMAL}_win"), _values(rows, BLIND)
    if len(hopeless := rows.loc[values_in(rows, f"{OPTIMAL}_win") == 0, "number"]):
        share = f"{len(hopeless):,} of {counted(len(best), game.noun)}"
        yield f"No play can win {share}, such as {game.noun} {hopeless.iloc[0]}."
    if hides_something(game):
        yield "The odds are sampled, not exact, because the game has a view that may hide something."
    elif not _values(rows, "exact").all():
        yield (
            f"The odds are sampled, not exact. Exact odds need at most {MOST_STATES:,} states, with no list "
            "or dict in them, and a play method that does not call rng.random."
        )
    has_imagine = type(game).imagine is not Game.imagine
    if blind.any():
        yield (
            f"In {int(blind.sum()):,} of {counted(len(blind), game.noun)} the planner found no state that "
            "agreed with what it saw, and moved at random, so good players may win more than it does. "
            + ("Make imagine agree with the view." if has_imagine else "Give the game an imagine method.")
        )
    elif hides_something(game) and not has_imagine:
        yield (
            f"To guess what is hidden, the bots deal up to {DEALS_TRIED:,} fresh {game.noun}s a move. "
            "If measuring is slow, give the game an imagine method."
        )
