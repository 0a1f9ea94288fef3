"""Auto-tune on the three games. Each result is measured again here, on a seed that it never saw."""

import pytest

from workbench.design.designs import first_release_design
from workbench.engine.registry import game_named
from workbench.studies.autotune.study import autotune
from workbench.studies.sampling.batches import Series
from workbench.studies.sampling.samples import measure_frame


def remeasured(result, metrics, count=150):
    basis = result.basis
    settings = first_release_design().edited(result.edits)[basis.game]
    return measure_frame(Series(game_named(basis.game)(settings), "other", basis.options), count, metrics)


@pytest.mark.parametrize(
    ("game", "metric", "low", "high", "setting"),
    [
        ("riddles", "novice_solved", 0.55, 0.75, "novice.step_seconds"),
        ("casefiles", "fallible_wins", 0.95, 1, "overlook_percent=0,20,50"),
        ("testimony", "random_win", 0.5, 0.72, "random_win_percent=70,95,100"),
    ],
)
def test_a_reachable_target_is_reached(game, metric, low, high, setting):
    result = autotune(game_named(game), first_release_design(), f"{metric}={low}..{high}", setting, count=50)
    assert result.status == "reached", result.summary
    assert low <= remeasured(result, [metric])[metric].mean() <= high


@pytest.mark.parametrize(
    ("game", "target", "setting"),
    [
        ("riddles", "perfect_plates<5", "L1.seconds=20,30"),
        ("casefiles", "actions>30", "own_tell_percent=50,100"),
        ("testimony", "optimal_win<50%", "resistance=30,40"),
    ],
)
def test_an_unreachable_target_is_owned_up_to(game, target, setting):
    result = autotune(game_named(game), first_release_design(), target, setting, count=20)
    assert (result.status, result.reached) == ("not reached", False)


def test_normal_testimony_can_be_made_hard_and_long_with_every_hand_fair():
    targets = ["random_win<40%", "every best_turns>=4"]
    settings = ["cards_per_turn=1,3", "shortest_win=1,4", "random_win_percent=40"]
    result = autotune(game_named("testimony"), first_release_design(), targets, settings, count=20)
    assert all(reading.met for reading in result.after)
    hands = remeasured(result, ["random_win"], count=20)
    assert hands["random_win"].mean() < 0.4
    assert hands["best_turns"].min() >= 4
    assert set(hands["failed_checks"]) == {""}
