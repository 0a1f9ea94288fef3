from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import default_rng

from tests.studies.playtests.scripted import (
    DEALS,
    coin_players,
    dealt_players,
    looks,
    runs_of,
    share_ever_called_different,
    share_found_as_promised,
    two_armed,
    verdict_on,
)
from workbench.design.designs import Design
from workbench.engine.registry import game_named
from workbench.studies.playtests.verdicts import compared

players = st.lists(st.lists(st.booleans(), min_size=3, max_size=3), max_size=12)


@pytest.mark.parametrize(("mean", "puzzles"), [(0.4, 1), (0.2, 1), (0.4, 5), (0.5, 3)])
def test_every_look_agrees_with_the_odds_of_the_mixture_test_and_with_its_interval(mean, puzzles):
    dice = default_rng(3)
    a, b = (coin_players(dice, mean + gap, puzzles, 3, 80) for gap in (0, 0.35))
    found = [verdict_on(a[: (seen + 1) // 2].tolist(), b[: seen // 2].tolist()) for seen in range(1, 161)]
    called = [each.verdict == "different" for each in found]
    assert called == list(looks(a, b))
    assert called == [each.gaps[0].difference.low > 0 for each in found]
    assert any(called)


@pytest.mark.parametrize(("mean", "puzzles"), [(0.5, 1), (0.8, 5)])
def test_equal_arms_are_seldom_called_different_with_a_look_after_every_player(mean, puzzles):
    player = partial(coin_players, default_rng(1), mean, puzzles, 3)
    assert 0 < share_ever_called_different(player, player, 600, 1000) <= 0.06


def test_a_gap_of_twenty_points_is_found_as_often_as_promised():
    dice = default_rng(2)
    weak, strong = (partial(coin_players, dice, mean, 5, 3) for mean in (0.4, 0.6))
    found = share_found_as_promised(weak, strong, 300)
    assert 0.8 <= found <= 0.96


@pytest.mark.parametrize(("deal", "puzzles"), [("spread evenly", 12), ("nearly alike", 5)])
def test_every_look_at_arms_with_their_own_puzzles_agrees_with_its_twin(deal, puzzles):
    dice = default_rng(3)
    a, b = (dealt_players(dice, deal, puzzles, 30, easier) for easier in (-0.8, 0.8))
    found = [verdict_on(a[: (n + 1) // 2].tolist(), b[: n // 2].tolist(), False) for n in range(1, 61)]
    called = [each.verdict == "different" for each in found]
    assert called == list(looks(a, b, False)) != list(looks(a, b))
    assert any(called)


@pytest.mark.parametrize("puzzles", [2, 5, 12])
@pytest.mark.parametrize("deal", list(DEALS)[:3])
def test_equal_designs_that_deal_other_puzzles_are_seldom_called_different_at_any_look(deal, puzzles):
    arm = partial(dealt_players, default_rng(1), deal, puzzles)
    assert share_ever_called_different(arm, arm, 300, 400, same_puzzles=False) <= 0.05
    assert share_ever_called_different(arm, arm, 300, 60, same_puzzles=True) > 0.2


def test_more_players_are_asked_for_only_while_they_could_help():
    def found(players, puzzles=5):
        return verdict_on([[False, *[True] * (puzzles - 1)]] * players, [[True] * puzzles] * players, False)

    assert (found(2).verdict, found(2).more_players > 0) == ("too few", True)
    assert "of the time" not in found(2).summary
    for lacking in (found(200), found(1, 1), found(200, 1)):
        assert (lacking.verdict, lacking.more_players) == ("too few puzzles", 0)
    assert found(200, 31).verdict == "alike"


def test_the_luck_of_a_puzzle_weighs_as_much_as_the_puzzle_does():
    """Most players leave after the first, which by chance is far harder in A."""
    a, b = ([[is_b, *[True] * 19]] * 5 + [[is_b]] * 200 for is_b in (False, True))
    assert (verdict_on(a, b).verdict, verdict_on(a, b, False).verdict) == ("different", "too few puzzles")


def test_five_players_an_arm_name_no_winner():
    assert verdict_on([[False]] * 5, [[True]] * 5).verdict == "too few"


def test_arms_are_not_called_alike_while_the_interval_holds_a_gap_of_twenty_points():
    found = verdict_on([[n < 80] for n in range(200)], [[n < 100] for n in range(200)])
    assert found.gaps[0].difference.high > 0.2
    assert (found.verdict, found.more_players > 20) == ("too few", True)


def test_no_winner_is_named_while_those_still_playing_could_overturn_it():
    ended = runs_of("A", [[False]] * 20) + runs_of("B", [[True]] * 20)
    slow = [replace(run, player=f"slow {run.player}", status="playing") for run in ended]
    fitting = game_named("testimony")(Design()["testimony"]).fitting()
    verdicts = [
        compared(two_armed(1), fitting, runs, True).verdict
        for runs in (ended, ended + slow[:2], ended + slow)
    ]
    assert verdicts == ["different", "different", "too few"]


def test_a_cook_who_left_before_a_plate_counts_as_serving_none_right():
    (run,) = runs_of("B", [[False]])
    left = replace(run, status="playing", gave_up=True, move_count=0, figures={})
    served = (
        compared(two_armed(1), game_named("riddles")(Design()["riddles"]).fitting(), [left], True).gaps[0].b
    )
    assert (served.value, served.n) == (0, 1)


def test_two_keen_players_are_too_few_however_many_puzzles_they_play():
    found = verdict_on([[False] * 20], [[True] * 20])
    assert found.verdict == "too few"
    assert f"about {found.more_players} more" in found.summary
    assert "scripted" in found.summary


def test_enough_players_who_do_alike_are_called_alike():
    arm = [[True, False, place % 2 == 0] for place in range(40)]
    assert (verdict_on(arm, arm).verdict, verdict_on(arm, arm).more_players) == ("alike", 0)


@given(players, players, st.booleans())
def test_swapping_the_arms_mirrors_the_verdict_and_no_figure_leaves_its_range(a, b, same_puzzles):
    one, other = verdict_on(a, b, same_puzzles), verdict_on(b, a, same_puzzles)
    assert (one.verdict, one.more_players) == (other.verdict, other.more_players)
    assert one.gaps[0].difference.low == pytest.approx(-other.gaps[0].difference.high, nan_ok=True)
    assert not any(side.low < 0 for gap in one.gaps for side in (gap.a, gap.b))
    assert "nan" not in one.summary + "".join(gap.text for gap in one.gaps)
