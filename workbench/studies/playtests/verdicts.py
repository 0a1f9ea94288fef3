"""Two arms side by side. The unit is the player, since one person's runs are not independent.

The intervals are confidence sequences: they hold at every look at once, so a designer may stop at any.
They invert the mixture sequential t-test (Lai 1976), with Welch's standard error.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist, fmean
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.engine.errors import InputError
from workbench.engine.estimates import Estimate, amount, rate
from workbench.players.bot_fitting import BotFitting
from workbench.store.played_runs import PlayedRun, playtest_rules
from workbench.store.playtests import ARM_NAMES, Playtest

if TYPE_CHECKING:
    import pandas as pd

SCRIPTED = "These are scripted players, not people."

_ERROR_RATE = 0.05
# The size of gap, in standard deviations of a player, that the test is quickest to find. Any keeps the rate.
_LIKELY_GAP = 0.6
_MOST_PLAYERS = 100_000
# Until there are players to measure, an even game is assumed, in which skill is a fifth of the spread.
_ASSUMED_VARIANCE, _ASSUMED_SKILL_SHARE, _ASSUMED_PLAYERS = 0.25, 0.2, 4


@dataclass(frozen=True)
class ArmGap:
    label: str
    is_rate: bool
    a: Estimate
    b: Estimate
    difference: Estimate
    """B less A."""

    @property
    def is_clear(self) -> bool:
        return self.difference.low > 0 or self.difference.high < 0

    @property
    def text(self) -> str:
        gap, scale = self.difference, 100 if self.is_rate else 1
        value, low, high = (f"{each * scale:+z.1f}" for each in (gap.value, gap.low, gap.high))
        if math.isnan(gap.value):
            return "unknown"
        interval = f" (95% interval {low} to {high})" if gap.low <= gap.high else ""
        return f"{value}{' points' * self.is_rate}{interval}"


@dataclass(frozen=True)
class ArmComparison:
    gaps: list[ArmGap]
    """The verdict is on the first."""
    verdict: str
    """`different`, `alike` or `too few`."""
    more_players: int
    summary: str

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        gaps = [(each.label, each.a, each.b, each.difference) for each in self.gaps]
        rows = [(label, a.value, b.value, gap.value, gap.low, gap.high, gap.n) for label, a, b, gap in gaps]
        columns = ["measure", "A", "B", "difference", "low", "high", "players"]
        return pd.DataFrame(rows, columns=columns).set_index("measure")


def compared(playtest: Playtest, fitting: BotFitting[Any, Any], runs: Sequence[PlayedRun]) -> ArmComparison:
    if len(playtest.arms) == 1:
        raise InputError("This playtest has one arm, so there is nothing to compare.")
    over, rules = [run for run in runs if run.is_over], playtest_rules()
    playing = len({run.player for run in runs if not run.is_over})

    def success(run: PlayedRun) -> float:
        share = fitting.observed(run.status, run.figures)[0]
        return 0 if math.isnan(share) else share  # they left before there was anything to score

    successes = _by_player(over, success)
    main = _rate_gap(fitting.measures[0], runs, success)
    gaps = [
        main,
        _rate_gap("Gave up", runs, lambda run: run.gave_up),
        _gap("Rating", False, *_by_player(over, lambda run: run.rating or math.nan)),
        _gap("Minutes a puzzle", False, *_by_player(over, _minutes)),
    ]
    gap, more = main.difference, 0
    figures = f"{main.label}, B less A: {main.text}, from {main.a.n} and {main.b.n} players."
    if main.is_clear:
        verdict, words = "different", f"B is {'easier' if gap.value > 0 else 'harder'} than A. {figures}"
    elif -rules.gap_points < 100 * gap.low and 100 * gap.high < rules.gap_points:
        verdict = "alike"
        words = f"No clear difference: any gap is under {rules.gap_points} points. {figures}"
    else:
        each = _players_needed(successes, playtest.puzzles, gap.value)
        verdict, more = "too few", max(sum(max(each - len(arm), 0) for arm in successes), len(ARM_NAMES))
        words = (
            f"Too few players to tell: about {more} more. That many would find a gap of "
            f"{rules.gap_points} points at least {rules.power_percent}% of the time."
        )
    words += f" Still playing: {playing}." * bool(playing) + f" {SCRIPTED}" * playtest.is_scripted
    return ArmComparison(gaps, verdict, more, words)


def _minutes(run: PlayedRun) -> float:
    return run.total_seconds / 60 if run.move_count else math.nan


def _by_player(runs: Sequence[PlayedRun], value_of: Callable[[PlayedRun], float]) -> list[list[float]]:
    """For each arm, each player's mean."""
    arms: dict[str, dict[str, list[float]]] = {name: defaultdict(list) for name in ARM_NAMES}
    for run in runs:
        if not math.isnan(value := value_of(run)):
            arms[run.arm][run.player].append(value)
    return [list(map(fmean, players.values())) for players in arms.values()]


def _rate_gap(label: str, runs: Sequence[PlayedRun], value_of: Callable[[PlayedRun], float]) -> ArmGap:
    """Its interval holds however the runs in play end, since those that end first are no fair sample."""

    def ending(value_in: Callable[[str], float]) -> ArmGap:
        return _gap(label, True, *_by_player(runs, lambda r: value_of(r) if r.is_over else value_in(r.arm)))

    found = ending(lambda _: math.nan)
    if all(run.is_over for run in runs):
        return found
    gap = found.difference
    low, high = ending(lambda arm: arm == "A").difference.low, ending(lambda arm: arm == "B").difference.high
    return replace(found, difference=replace(gap, low=min(gap.low, low), high=max(gap.high, high)))


def _gap(label: str, is_rate: bool, a: list[float], b: list[float]) -> ArmGap:
    one, two = map(rate if is_rate else amount, (a, b))
    value, reach = two.value - one.value, math.nan
    if min(len(a), len(b)) >= playtest_rules().fewest_in_an_arm:
        # Players who all did alike are no proof that the next will, so a rate allows for some who do not.
        errors = [(_variance(arm) + is_rate * _ASSUMED_VARIANCE / len(arm)) / len(arm) for arm in (a, b)]
        if sum(errors):
            reach = _errors_to_a_side(len(a), len(b)) * math.sqrt(sum(errors))
    low, high = value - reach, value + reach
    if is_rate:
        low, high = max(low, -1), min(high, 1)
    return ArmGap(label, is_rate, one, two, Estimate(value, low, high, len(a) + len(b)))


def _variance(values: Sequence[float]) -> float:
    return float(np.var(values, ddof=1))


def _errors_to_a_side(a: int, b: int) -> float:
    """The t at which arms of these sizes give odds of 20 to 1 for a gap. It is never below 3."""
    freedom, shrink = a + b - 2, 1 / (1 + _LIKELY_GAP**2 * a * b / (a + b))
    bar = (shrink * _ERROR_RATE**2) ** (1 / (freedom + 1))
    return math.sqrt(freedom * (1 - bar) / (bar - shrink)) if bar > shrink else math.nan


def _players_needed(arms: Sequence[list[float]], puzzles: int, seen: float) -> int:
    """In each arm: enough to find the gap as often as promised, and to settle the one `seen` so far."""
    rules = playtest_rules()
    assumed = _ASSUMED_VARIANCE * (_ASSUMED_SKILL_SHARE + (1 - _ASSUMED_SKILL_SHARE) / puzzles)
    parts = [(assumed, _ASSUMED_PLAYERS), *((_variance(arm), len(arm) - 1) for arm in arms if len(arm) > 1)]
    spreads, weights = zip(*parts, strict=True)
    # The spread is itself a guess, so one standard error is added to it.
    pooled = min(fmean(spreads, weights) * (1 + math.sqrt(2 / sum(weights))), _ASSUMED_VARIANCE * 1.05)
    gap, power = rules.gap_points / 100, NormalDist().inv_cdf(rules.power_percent / 100)
    room = gap if math.isnan(seen) else max(abs(seen), gap - abs(seen))

    def is_enough(each: int) -> bool:
        error = math.sqrt(2 * (pooled + _ASSUMED_VARIANCE / each) / each)
        reach = _errors_to_a_side(each, each)
        return (reach + power) * error <= gap and reach * error <= room

    return bisect_left(range(_MOST_PLAYERS), True, rules.fewest_in_an_arm, key=is_enough)
