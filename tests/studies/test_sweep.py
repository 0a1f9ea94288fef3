import itertools
import re

import pytest

from tests.studies.toy import DESIGN, SETTINGS, WINS
from workbench.engine.errors import InputError
from workbench.studies.sampling.batches import Series
from workbench.studies.sampling.samples import measure_frame
from workbench.studies.sweep import sweep


def values(result):
    return [point.values[0] for point in result.points]


def test_the_curve_follows_the_truth(toy):
    result = sweep(toy, DESIGN, "win_percent", "win", count=400)
    assert values(result) == list(range(0, 101, 10))
    assert all(abs(point.estimate.value - point.values[0] / 100) < 0.06 for point in result.points)
    assert re.search(r" 0\.0%.*Easy › Wins \(%\) at 0\b.*100\.0%", result.summary)


def test_each_point_of_a_grid_is_what_that_design_measures_alone(toy):
    result = sweep(toy, DESIGN, {WINS: [40, 90], "uphill": None}, count=100)
    assert [point.values for point in result.points] == [(40, False), (40, True), (90, False), (90, True)]
    for point in result.points:
        alone = Series(toy(DESIGN.edited(result.edits(point))["toy"]), "1", {"level": "easy"})
        assert point.estimate.value == measure_frame(alone, 100)["win"].mean()
    assert list(result.frame())[:3] == [WINS, "toy.uphill", "win"]


def test_invalid_and_impossible_points_say_why_and_cost_little(toy):
    result = sweep(toy, DESIGN, "wall=2,9,11", count=1000)
    fine, impossible, invalid = (point.problem for point in result.points)
    assert (fine, impossible) == ("", "The wall stops throw 1.")
    assert re.search(r'toy\.wall.*at most 10.*"11"', invalid)
    assert toy.measured == 1001
    assert "2 of 3 points cannot be played" in result.summary


def test_a_point_that_is_slow_to_deal_takes_fewer_samples_and_says_so(toy):
    result = sweep(toy, DESIGN, "wall=2,8", count=1000)
    assert [point.estimate.n for point in result.points] == [1000, 100]
    assert "slow to deal" in result.summary


def test_a_setting_with_no_effect_is_not_given_one(toy):
    assert "no more than noise" in sweep(toy, DESIGN, "shuffle", count=200).summary
    assert "at every point" in sweep(toy, DESIGN, "paint", count=20).summary


def test_a_setting_of_another_group_is_measured_on_that_group(toy):
    assert sweep(toy, DESIGN, "hard.win_percent=10,90", count=50).has_effect
    with pytest.raises(InputError, match=r"setting of hard.*measures easy"):
        sweep(toy, DESIGN, "hard.win_percent", options={"level": "easy"})


@pytest.mark.parametrize(
    ("asked", "steps", "expected"),
    [
        ("length=2..4", 3, [2, 3, 4]),
        (" length = 2 to 4 ", 2, [2, 4]),
        ("length=2.9–3.1", None, [2.9, 2.95, 3, 3.05, 3.1]),
        ("win_percent=0..100", 3, [0, SETTINGS.levels["easy"].win_percent, 100]),
        ("win_percent=10%,5%,10", None, [5, 10]),
        ("wall=1..3", None, [1, 2, 3]),
        ("wall=4..4", None, [4]),
        ("uphill=on, no", None, [True, False]),
        ({"length": (0, 1)}, 2, [0, 1]),
        ({"wall": range(3)}, 2, [0, 1, 2]),
    ],
)
def test_values_are_read_as_people_write_them(toy, asked, steps, expected):
    assert values(sweep(toy, DESIGN, asked, steps=steps, count=20)) == expected


@pytest.mark.parametrize(
    ("asked", "more", "message"),
    [
        ("lenght", {}, 'Did you mean "length"'),
        ("length=4..2", {}, "runs backwards"),
        ("length=a..2", {}, '"a" is not a number'),
        ("length=0..inf", {}, "not a number up to"),
        ("length=nan", {}, "not a number up to"),
        ("wall=1.5", {}, "takes whole numbers"),
        ("paint=bleu", {}, 'Did you mean "blue"'),
        ("uphill=perhaps", {}, "is on or off"),
        ({"wall": itertools.count()}, {}, "from 1 to 201 values"),
        ([], {}, "one or two settings, not 0"),
        (["wall", "length", "paint"], {}, "one or two settings, not 3"),
        (["wall", "toy.wall"], {}, "chosen twice"),
        ("wall", {"steps": 1}, "at least 2 steps"),
        (["shuffle", WINS], {"steps": 21}, "at most 400 points.*441"),
        (["shuffle", WINS], {"steps": 20, "count": 20_000}, "at most 5,000,000 puzzles"),
    ],
)
def test_bad_requests_are_refused_before_any_work(toy, asked, more, message):
    with pytest.raises(InputError, match=message):
        sweep(toy, DESIGN, asked, **more)
    assert toy.measured == 0


def test_an_effect_is_not_hidden_by_a_slow_point_at_one_end(toy):
    result = sweep(toy, DESIGN, ["win_percent=30,70", "wall=2,8"], count=60)
    assert min(point.estimate.n for point in result.points) == 6
    assert result.has_effect
