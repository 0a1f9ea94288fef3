import math
import re
from collections import Counter
from functools import partial

import numpy as np
import pytest

import workbench as wb
from tests.studies.shortcuts.cheat import Cheat
from tests.studies.toy import DESIGN, WINS, Toy
from workbench.engine.errors import InputError
from workbench.engine.targets import read_targets
from workbench.players import stock
from workbench.studies.autotune.study import autotune
from workbench.studies.basis import metric_named

EVERYTHING = ["win_percent", "length", "wall", "shuffle", "uphill", "paint"]


@pytest.mark.parametrize("seed", ["5", "7"])
def test_it_reaches_a_target_by_the_smallest_change(toy, seed):
    result = autotune(toy, DESIGN, "win=20%..35%", EVERYTHING, seed=seed)
    assert result.status == "reached"
    assert list(result.edits) == [WINS]
    assert 24 <= result.edits[WINS] <= 35


COIN = """
import workbench as wb
class Coin(wb.Game):
    "Toss once."
    odds: int = wb.setting(9, 0, 10, "In ten")
    length: int = wb.setting(1, 1, 2, "Unused")
    difficulties = {"easy": {"length": 2}, "normal": {}}
    def deal(self, rng): return 0
    def legal(self, state): return ["toss"]
    def play(self, state, move, rng): return rng.randint(1, 10)
    def result(self, state): return (wb.won() if state <= self.odds else wb.lost()) if state else None
"""


@pytest.fixture
def coin(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/coin.py").write_text(COIN)
    return wb.load(tmp_path)


def test_a_one_file_game_plays_each_puzzle_once_and_only_for_the_target(coin, monkeypatch, as_a_worker):
    asked, measure = Counter(), stock.measure

    def counting(game, deal, wanted):
        asked[game.odds, deal.seed, deal.number, game.difficulty, wanted and tuple(wanted)] += 1
        return measure(game, deal, wanted)

    monkeypatch.setattr(stock, "measure", counting)
    result = coin.autotune("coin", "optimal_win=45%..55%", ["odds"], count=70, workers=1)
    assert (result.status, result.edits) == ("reached", {"coin.odds": 5})
    assert "” 50.0%, for a target" in result.summary
    assert None not in {key[-1] for key in asked}
    assert {times for key, times in asked.items() if key[-1] == ("optimal_win",)} == {1}


def test_a_one_file_games_goal_on_another_metric_is_still_guarded(coin):
    coin["coin.goals"] = ["random_win>=80%"]
    result = coin.autotune("coin", "optimal_win=45%..55%", ["odds"], count=20, workers=1)
    assert [check.name for check in result.broken] == ["goal_1"]


def test_it_meets_several_targets_at_once(toy):
    result = autotune(toy, DESIGN, ["win<40%", "every length>=5"], EVERYTHING, count=400)
    assert result.reached
    assert set(result.edits) == {WINS, "toy.length"}
    assert result.edits["toy.length"] == 5
    assert "holds in 400 of 400" in result.summary


def test_it_finds_a_change_that_no_single_step_hints_at(toy, monkeypatch):
    plain = toy.measure

    def behind_two_locks(game, deal, wanted=None):
        settings = game.settings
        return {**plain(game, deal), "win": settings.length >= 4.5 and settings.shuffle >= 400}

    monkeypatch.setattr(toy, "measure", behind_two_locks)
    result = autotune(toy, DESIGN, "win>90%", ["length=0..6", "shuffle"], count=40)
    assert result.edits == {"toy.length": 4.5, "toy.shuffle": 400}


def test_the_result_is_confirmed_on_seeds_that_the_search_never_saw(toy, monkeypatch):
    plain = toy.measure

    def lucky_in_the_search(game, deal, wanted=None):
        settings = game.settings
        return {**plain(game, deal), "win": settings.paint == "blue" and deal.seed != "1"}

    monkeypatch.setattr(toy, "measure", lucky_in_the_search)
    assert autotune(toy, DESIGN, "win>90%", "paint", count=100).status == "not reached"


def test_it_owns_up_to_an_unreachable_target_and_shows_the_nearest(toy):
    result = autotune(toy, DESIGN, "win<10%", ["win_percent=40..90", "paint", "wall"], count=400)
    assert (result.status, result.reached, list(result.edits)) == ("not reached", False, [WINS])
    # The search's 100 throws cannot tell 40% from 43%.
    assert result.edits[WINS] <= 43
    assert result.summary.startswith("Not reached in ")
    assert result.unplayable > 0


def test_the_nearest_leaves_out_a_setting_that_only_changes_the_luck(toy):
    assert list(autotune(toy, DESIGN, "win<10%", ["win_percent=40..90", "shuffle"], 60, count=400).edits) == [
        WINS
    ]


def test_it_offers_nothing_when_nothing_helps(toy):
    result = autotune(toy, DESIGN, "win<10%", ["paint", "length"], count=100)
    assert not result.changes
    assert re.search(r"None.*nearer", result.summary)


def test_a_design_on_target_is_left_alone(toy):
    result = autotune(toy, DESIGN, "win=60%..80%", EVERYTHING)
    assert (result.status, result.changes, result.tried) == ("already met", (), 0)


def test_it_takes_a_larger_change_rather_than_break_a_check(toy):
    settings = ["win_percent=0,70", "uphill"]
    assert autotune(toy, DESIGN, "win<60%", settings).edits == {WINS: 0}
    waived = autotune(toy, DESIGN, "win<60%", settings, waived=["level_ground"])
    assert (waived.status, waived.edits) == ("reached", {"toy.uphill": True})
    assert "fails the check “level_ground”" in waived.summary


def test_a_target_that_needs_a_broken_check_is_not_called_reached(toy):
    result = autotune(toy, DESIGN, "every length>=8", "length", count=100)
    assert (result.status, result.reached, result.edits) == ("breaks checks", False, {"toy.length": 8})
    assert [check["name"] for check in result.to_data()["broken_checks"]] == ["short"]


def test_a_check_that_already_failed_does_not_stand_in_the_way(toy):
    assert autotune(toy, DESIGN.edited({"toy.length": 7}), "every length>=8", "length", count=100).reached


def test_a_change_that_leaves_another_group_impossible_is_rejected(toy, monkeypatch):
    plain = toy.measure

    def walled_in_hard(game, deal, wanted=None):
        settings = game.settings
        walled = settings.length > 4 and deal.options["level"] == "hard"
        return plain(toy(DESIGN.edited({"toy.wall": 9})["toy"] if walled else settings), deal)

    monkeypatch.setattr(toy, "measure", walled_in_hard)
    result = autotune(toy, DESIGN, "every length>=5", "length", count=50)
    assert [check.title for check in result.broken] == ["Every throw can be dealt"]
    assert not result.reached


def test_it_keeps_to_its_trials(toy):
    assert autotune(toy, DESIGN, "draws>1000", EVERYTHING, trials=15, count=20).tried == 15


@pytest.mark.parametrize(
    ("text", "low", "high", "words"),
    [
        ("win=55%..65%", 0.55, 0.65, "55% to 65%"),
        (" win = 55-65% ", 0.55, 0.65, "55% to 65%"),
        ("win=0.55 to 0.65", 0.55, 0.65, "55% to 65%"),
        ("win<40%", -math.inf, 0.4, "under 40%"),
        ("length ≥ 4", 4, math.inf, "at least 4"),
        ("length=-3..-1", -3, -1, "-3 to -1"),
        ("Every length=4", 4, 4, "exactly 4 in every puzzle"),
    ],
)
def test_targets_are_read_as_people_write_them(toy, text, low, high, words):
    [target] = read_targets(text, partial(metric_named, toy(None)))
    assert (target.low, target.high, target.range_text) == (low, high, words)


def test_an_end_counts_only_if_the_sign_includes_it(toy):
    targets = read_targets(
        ["length>=4", "length>4", "every length>=4", "every length>=3"], partial(metric_named, toy(None))
    )
    assert [target.read(np.array([3.0, 5.0])).met for target in targets] == [True, False, False, True]
    assert not targets[0].read(np.array([np.nan])).met


@pytest.mark.parametrize(
    ("targets", "more", "message"),
    [
        ("win", {}, "is not a target"),
        ("wins<4%", {}, 'Did you mean "win"'),
        ("win<40", {}, r"Did you mean 40%\?"),
        ("win<140%", {}, "lies from 0% to 100%"),
        ("length<40%", {}, "is not a percentage"),
        ("win=65%..55%", {}, "runs backwards"),
        ("length=1..2..3", {}, "two ends"),
        ("length>four", {}, "not a number"),
        ([], {}, "from 1 to 6 targets"),
        ("win<4%", {"settings": []}, "from 1 to 16 settings"),
        ("win<4%", {"trials": 1001}, "from 10 to 1,000 designs"),
        ("win<4%", {"waived": ["shorts"]}, 'Did you mean "short"'),
    ],
)
def test_bad_requests_are_refused(toy, targets, more, message):
    with pytest.raises(InputError, match=message):
        autotune(toy, DESIGN, targets, **{"settings": "wall", **more})


def test_a_group_that_was_already_impossible_leaves_the_other_checks_in_force(toy, monkeypatch):
    plain, walled = toy.measure, DESIGN.edited({"toy.wall": 9})["toy"]
    monkeypatch.setattr(
        toy,
        "measure",
        lambda game, deal, _=None: plain(toy(walled) if "hard" in deal.options.values() else game, deal),
    )
    assert [check.name for check in autotune(toy, DESIGN, "every length>=8", "length", count=50).broken] == [
        "short"
    ]


@pytest.mark.parametrize(
    ("wins", "status", "said"),
    [
        (45, "reached", "every check that passed still passes"),
        (60, "reached", "1 check that passed is now unsure"),
        (95, "breaks checks", "fails the check “Careless: at most 40%"),
    ],
)
def test_it_runs_the_shortcut_checks_too(toy, monkeypatch, wins, status, said):
    monkeypatch.setattr(Toy, "adversary", staticmethod(Cheat))
    asked = (toy, DESIGN.edited({WINS: 20}), "win>35%", f"win_percent=20,{wins}")
    result = autotune(*asked, count=200)
    assert (result.status, said in result.summary) == (status, True)
    assert ("still passes" in result.summary) == (wins == 45)
    assert autotune(*asked, waived=["shortcut_careless"], count=200).reached
