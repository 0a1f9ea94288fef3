from functools import partial
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ttest_ind

from tests.lab.playtests.scripted import (
    coin_player,
    share_called_different,
    share_found_as_promised,
    verdict_on,
)

players = st.lists(st.lists(st.booleans(), min_size=3, max_size=3), max_size=12)


@pytest.mark.parametrize(("mean", "each"), [(0.5, 8), (0.5, 30), (0.8, 15)])
def test_equal_arms_are_called_different_about_one_time_in_twenty(mean, each):
    player = partial(coin_player, Random(1), mean)
    assert 0.025 <= share_called_different(player, player, each, 600) <= 0.07


def test_a_gap_of_twenty_points_is_found_about_as_often_as_promised():
    dice = Random(2)
    found = share_found_as_promised(partial(coin_player, dice, 0.4), partial(coin_player, dice, 0.6), 400)
    assert 0.73 <= found <= 0.88


def test_the_interval_is_welchs_over_players_and_not_over_runs():
    dice = Random(3)
    a, b = ([coin_player(dice, mean) for _ in range(count)] for mean, count in ((0.4, 9), (0.7, 14)))
    plain = ttest_ind(*([sum(wins) / 5 for wins in arm] for arm in (b, a)), equal_var=False)
    gap = verdict_on(a, b).gaps[0].difference
    assert (gap.low, gap.high) == pytest.approx(tuple(plain.confidence_interval()))
    assert gap.n == 23


def test_two_keen_players_are_too_few_however_many_puzzles_they_play():
    found = verdict_on([[False] * 20], [[True] * 20])
    assert found.verdict == "too few"
    assert f"about {found.more_players} more" in found.summary
    assert "scripted" in found.summary


def test_enough_players_who_do_alike_are_called_alike():
    arm = [[True, False, place % 2 == 0] for place in range(40)]
    assert (verdict_on(arm, arm).verdict, verdict_on(arm, arm).more_players) == ("alike", 0)


@given(players, players)
def test_swapping_the_arms_mirrors_the_verdict_and_no_figure_leaves_its_range(a, b):
    one, other = verdict_on(a, b), verdict_on(b, a)
    assert (one.verdict, one.more_players) == (other.verdict, other.more_players)
    assert one.gaps[0].difference.low == pytest.approx(-other.gaps[0].difference.high, nan_ok=True)
    assert not any(side.low < 0 for gap in one.gaps for side in (gap.a, gap.b))
    assert "nan" not in one.summary + "".join(gap.text for gap in one.gaps)
