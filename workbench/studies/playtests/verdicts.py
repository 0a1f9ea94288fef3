"""Two arms side by side. The unit is the player, since one person's runs are not independent.

The intervals are confidence sequences: they hold at every look at once, so a designer may stop at any.
They invert the mixture sequential t-test (Lai 1976), with Welch's standard error.

Where the arms play different puzzles, those are a sample too, and no number of players makes it larger.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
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
# A few puzzles that all went alike are no proof that the next will, so a rate's gaps spread at least so far.
_LEAST_PUZZLE_SPREAD = 0.1

_Value = Callable[[PlayedRun], float]


@dataclass(frozen=True)
class ArmGap:
    label: str
    is_rate: bool
    a: Estimate
    b: Estimate
    difference: Estimate
    """B less A."""
    by_players: float
    by_puzzles: float
    """How far the interval would reach to a side through the luck of these alone."""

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
    """`different`, `alike`, `too few` (players) or `too few puzzles`."""
    more_players: int
    summary: str

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        gaps = [(each.label, each.a, each.b, each.difference) for each in self.gaps]
        rows = [(label, a.value, b.value, gap.value, gap.low, gap.high, gap.n) for label, a, b, gap in gaps]
        columns = ["measure", "A", "B", "difference", "low", "high", "players"]
        return pd.DataFrame(rows, columns=columns).set_index("measure")


def compared(
    playtest: Playtest, fitting: BotFitting[Any, Any], runs: Sequence[PlayedRun], same_puzzles: bool
) -> ArmComparison:
    if len(playtest.arms) == 1:
        raise InputError("This playtest has one arm, so there is nothing to compare.")
    over, rules = [run for run in runs if run.is_over], playtest_rules()
    playing = len({run.player for run in runs if not run.is_over})

    def success(run: PlayedRun) -> float:
        share = fitting.observed(run.status, run.figures)[0]
        return 0 if math.isnan(share) else share  # they left before there was anything to score

    main = _rate_gap(fitting.measures[0], runs, success, same_puzzles)
    gaps = [
        main,
        _rate_gap("Gave up", runs, lambda run: run.gave_up, same_puzzles),
        _gap("Rating", False, over, same_puzzles, lambda run: run.rating or math.nan),
        _gap("Minutes a puzzle", False, over, same_puzzles, _minutes),
    ]
    gap, more = main.difference, 0
    figures = f"{main.label}, B less A: {main.text}, from {main.a.n} and {main.b.n} players."
    if main.is_clear:
        verdict, words = "different", f"B is {'easier' if gap.value > 0 else 'harder'} than A. {figures}"
    elif -rules.gap_points < 100 * gap.low and 100 * gap.high < rules.gap_points:
        verdict = "alike"
        words = f"No clear difference: any gap is under {rules.gap_points} points. {figures}"
    elif not same_puzzles and (playtest.puzzles == 1 or _lacks_puzzles(main)):
        verdict = "too few puzzles"
        words = (
            "Too few puzzles to tell: the arms play different ones, and the luck of the deal outweighs what "
            f"more players would add. It takes a playtest with more puzzles. {figures}"
        )
    else:
        successes = [list(arm.values()) for arm in _means(over, success, "player")]
        each = _players_needed(successes, playtest.puzzles, main)
        verdict, more = "too few", max(sum(max(each - len(arm), 0) for arm in successes), len(ARM_NAMES))
        words = f"Too few players to tell: about {more} more. " + (
            f"That many would find a gap of {rules.gap_points} points "
            f"at least {rules.power_percent}% of the time."
            if same_puzzles
            else "The arms play different puzzles, so it may take more puzzles too."
        )
    words += f" Still playing: {playing}." * bool(playing) + f" {SCRIPTED}" * playtest.is_scripted
    return ArmComparison(gaps, verdict, more, words)


def _minutes(run: PlayedRun) -> float:
    return run.total_seconds / 60 if run.move_count else math.nan


def _means(runs: Sequence[PlayedRun], value_of: _Value, by: str) -> list[dict[Any, float]]:
    """For each arm, the mean of each `player`, or of each puzzle's `number`."""
    arms: dict[str, dict[Any, list[float]]] = {name: defaultdict(list) for name in ARM_NAMES}
    for run in runs:
        arms[run.arm][getattr(run, by)].append(value_of(run))
    return [{key: fmean(values) for key, values in arm.items()} for arm in arms.values()]


def _rate_gap(label: str, runs: Sequence[PlayedRun], value_of: _Value, same_puzzles: bool) -> ArmGap:
    """Its interval holds however the runs in play end, since those that end first are no fair sample."""

    def ending(value_in: Callable[[str], float]) -> ArmGap:
        return _gap(label, True, runs, same_puzzles, lambda r: value_of(r) if r.is_over else value_in(r.arm))

    found = ending(lambda _: math.nan)
    if all(run.is_over for run in runs):
        return found
    gap = found.difference
    low, high = ending(lambda arm: arm == "A").difference.low, ending(lambda arm: arm == "B").difference.high
    return replace(found, difference=replace(gap, low=min(gap.low, low), high=max(gap.high, high)))


def _gap(
    label: str, is_rate: bool, runs: Sequence[PlayedRun], same_puzzles: bool, value_of: _Value
) -> ArmGap:
    runs = [run for run in runs if not math.isnan(value_of(run))]
    a, b = (list(arm.values()) for arm in _means(runs, value_of, "player"))
    one, two = map(rate if is_rate else amount, (a, b))
    by_players, by_puzzles = math.nan, 0 if same_puzzles else _luck_of_the_deal(is_rate, runs, value_of)
    if min(len(a), len(b)) >= playtest_rules().fewest_in_an_arm:
        # Players who all did alike are no proof that the next will, so a rate allows for some who do not.
        errors = [(_variance(arm) + is_rate * _ASSUMED_VARIANCE / len(arm)) / len(arm) for arm in (a, b)]
        if sum(errors):
            by_players = _errors_to_a_side(len(a), len(b)) * math.sqrt(sum(errors))
    value, reach = two.value - one.value, math.hypot(by_players, by_puzzles)
    low, high = value - reach, value + reach
    if is_rate:
        low, high = max(low, -1), min(high, 1)
    return ArmGap(
        label, is_rate, one, two, Estimate(value, low, high, len(a) + len(b)), by_players, by_puzzles
    )


def _luck_of_the_deal(is_rate: bool, runs: Sequence[PlayedRun], value_of: _Value) -> float:
    """The reach of a paired t-test over the playtest's places, at each of which the arms show one gap."""
    from scipy.special import stdtrit

    a, b = _means(runs, value_of, "number")
    gaps = [b[number] - a[number] for number in sorted(a.keys() & b.keys())]
    # Where players leave early, the first puzzles weigh most in the mean, so it is as if there were fewer.
    played, weights = Counter(run.player for run in runs), defaultdict[int, float](float)
    for run in runs:
        weights[run.number] += 1 / played[run.player] / len(played)
    if not gaps or (count := min(len(gaps), math.hypot(*weights.values()) ** -2)) < 2:
        return math.nan
    error = math.sqrt((_variance(gaps) + is_rate * _LEAST_PUZZLE_SPREAD**2) / count)
    # Two tails of half the error rate, since this too is worked out again at every look.
    return float(stdtrit(count - 1, 1 - _ERROR_RATE / 4)) * error


def _room(main: ArmGap) -> float:
    """The reach at which the gap seen so far would be settled, as different or as alike."""
    gap, seen = playtest_rules().gap_points / 100, abs(main.difference.value)
    return gap if math.isnan(seen) else max(seen, gap - seen)


def _lacks_puzzles(main: ArmGap) -> bool:
    """Whether they are the larger doubt, and four times the players would still settle nothing."""
    if math.isnan(main.by_puzzles):
        return not math.isnan(main.by_players)
    reach_then = math.hypot(main.by_puzzles, main.by_players / 2)
    return main.by_puzzles > main.by_players and reach_then > _room(main)


def _variance(values: Sequence[float]) -> float:
    return float(np.var(values, ddof=1))


def _errors_to_a_side(a: int, b: int) -> float:
    """The t at which arms of these sizes give odds of 20 to 1 for a gap. It is never below 3."""
    freedom, shrink = a + b - 2, 1 / (1 + _LIKELY_GAP**2 * a * b / (a + b))
    bar = (shrink * _ERROR_RATE**2) ** (1 / (freedom + 1))
    return math.sqrt(freedom * (1 - bar) / (bar - shrink)) if bar > shrink else math.nan


def _players_needed(arms: Sequence[list[float]], puzzles: int, main: ArmGap) -> int:
    """In each arm: enough to find the gap as often as promised, and to settle the one seen so far."""
    rules = playtest_rules()
    assumed = _ASSUMED_VARIANCE * (_ASSUMED_SKILL_SHARE + (1 - _ASSUMED_SKILL_SHARE) / puzzles)
    parts = [(assumed, _ASSUMED_PLAYERS), *((_variance(arm), len(arm) - 1) for arm in arms if len(arm) > 1)]
    spreads, weights = zip(*parts, strict=True)
    # The spread is itself a guess, so one standard error is added to it.
    pooled = min(fmean(spreads, weights) * (1 + math.sqrt(2 / sum(weights))), _ASSUMED_VARIANCE * 1.05)
    gap, power = rules.gap_points / 100, NormalDist().inv_cdf(rules.power_percent / 100)
    share = main.by_players / math.hypot(main.by_players, main.by_puzzles)
    room = _room(main) * (1 if math.isnan(share) else share)

    def is_enough(each: int) -> bool:
        error = math.sqrt(2 * (pooled + _ASSUMED_VARIANCE / each) / each)
        reach = _errors_to_a_side(each, each)
        return (reach + power) * error <= gap and reach * error <= room

    return bisect_left(range(_MOST_PLAYERS), True, rules.fewest_in_an_arm, key=is_enough)
