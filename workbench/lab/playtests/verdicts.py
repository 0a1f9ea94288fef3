"""Two arms side by side. The unit is the player, since one person's runs are not independent."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, variance
from typing import TYPE_CHECKING, Any

from workbench.engine.errors import InputError
from workbench.engine.estimates import Estimate, amount, rate
from workbench.engine.mimic import Mimic
from workbench.lab.store.played_runs import PlayedRun
from workbench.lab.store.playtest_rules import playtest_rules
from workbench.lab.store.playtests import ARM_NAMES, Playtest

if TYPE_CHECKING:
    import pandas as pd

SCRIPTED = "These are scripted players, not people."

_TAIL = 0.025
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
        return f"{value}{' points' * self.is_rate}" + f" (95% interval {low} to {high})" * (
            gap.low <= gap.high
        )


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

        rows = [
            (
                gap.label,
                gap.a.value,
                gap.b.value,
                gap.difference.value,
                gap.difference.low,
                gap.difference.high,
            )
            for gap in self.gaps
        ]
        frame = pd.DataFrame(rows, columns=["measure", "A", "B", "difference", "low", "high"])
        return frame.assign(players=[gap.difference.n for gap in self.gaps]).set_index("measure")


def compared(playtest: Playtest, mimic: Mimic[Any], runs: Sequence[PlayedRun]) -> ArmComparison:
    if len(playtest.arms) == 1:
        raise InputError("This playtest has one arm, so there is nothing to compare.")
    over, rules = [run for run in runs if run.is_over], playtest_rules()
    successes = _by_player(over, lambda run: mimic.observed(run.status, run.figures)[0])
    gaps = [
        _gap(mimic.measures[0], True, *successes),
        _gap("Gave up", True, *_by_player(over, lambda run: run.gave_up)),
        _gap("Rating", False, *_by_player(over, lambda run: run.rating or math.nan)),
        _gap("Minutes a puzzle", False, *_by_player(over, lambda run: run.total_seconds / 60)),
    ]
    main, each = gaps[0], _players_needed(successes, playtest.puzzles)
    more = sum(max(each - len(arm), 0) for arm in successes)
    figures = f"{main.label}, B less A: {main.text}, from {main.a.n} and {main.b.n} players."
    if main.is_clear:
        verdict, more = "different", 0
        words = f"B is {'easier' if main.difference.value > 0 else 'harder'} than A. {figures}"
    elif more:
        verdict = "too few"
        words = (
            f"Too few players to tell: about {more} more. That many would find a gap of "
            f"{rules.gap_points} points {rules.power_percent}% of the time."
        )
    else:
        verdict = "alike"
        words = (
            f"No clear difference, with enough players to find a gap of {rules.gap_points} points. {figures}"
        )
    return ArmComparison(gaps, verdict, more, f"{words} {SCRIPTED}" if playtest.is_scripted else words)


def _by_player(runs: Sequence[PlayedRun], value_of: Callable[[PlayedRun], float]) -> list[list[float]]:
    """For each arm, each player's mean."""
    arms: dict[str, dict[str, list[float]]] = {name: defaultdict(list) for name in ARM_NAMES}
    for run in runs:
        if not math.isnan(value := value_of(run)):
            arms[run.arm][run.player].append(value)
    return [list(map(fmean, players.values())) for players in arms.values()]


def _gap(label: str, is_rate: bool, a: list[float], b: list[float]) -> ArmGap:
    """With Welch's interval."""
    from scipy.special import stdtrit

    one, two = map(rate if is_rate else amount, (a, b))
    value, reach = two.value - one.value, math.nan
    if min(len(a), len(b)) >= playtest_rules().fewest_in_an_arm:
        # Players who all did alike are no proof that the next will, so a rate allows for one who does not.
        errors = [(variance(arm) or is_rate / len(arm)) / len(arm) for arm in (a, b)]
        spread = sum(error**2 / (len(arm) - 1) for error, arm in zip(errors, (a, b), strict=True))
        if spread:
            reach = float(stdtrit(sum(errors) ** 2 / spread, 1 - _TAIL)) * math.sqrt(sum(errors))
    low, high = value - reach, value + reach
    return ArmGap(
        label,
        is_rate,
        one,
        two,
        Estimate(value, *((max(low, -1), min(high, 1)) if is_rate else (low, high)), len(a) + len(b)),
    )


def _players_needed(arms: Sequence[list[float]], puzzles: int) -> int:
    """In each arm."""
    rules, normal = playtest_rules(), NormalDist()
    assumed = _ASSUMED_VARIANCE * (_ASSUMED_SKILL_SHARE + (1 - _ASSUMED_SKILL_SHARE) / puzzles)
    parts = [(assumed, _ASSUMED_PLAYERS), *((variance(arm), len(arm) - 1) for arm in arms if len(arm) > 1)]
    pooled = fmean([spread for spread, _ in parts], [weight for _, weight in parts])
    reach = normal.inv_cdf(1 - _TAIL) + normal.inv_cdf(rules.power_percent / 100)
    # One more makes up for a spread that is itself estimated.
    return max(math.ceil(2 * pooled * (100 * reach / rules.gap_points) ** 2) + 1, rules.fewest_in_an_arm)
