from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.casefiles.helpers import SETTINGS
from workbench.design.designs import Design
from workbench.engine.editing.edits import edited
from workbench.engine.errors import ImpossibleSettings
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.game import Casefiles
from workbench.games.casefiles.generator.series import (
    broken_windows,
    overruling,
    policy_for,
    relaxation,
    shape_at,
)

RULES = SETTINGS.rotation


def series(mix, count, rules=RULES, seed="1"):
    policy = policy_for(mix, rules, "medium")
    return [shape_at(policy, seed, "medium", number)[0] for number in range(1, count + 1)]


def assert_obeys(shapes, distinct=4, window=7, run=2, non_classic=5):
    for start in range(len(shapes) - 9):
        assert len(set(shapes[start : start + window])) >= distinct
        assert len(set(shapes[start : start + run + 1])) > 1
        assert set(shapes[start : start + non_classic]) != {"classic"}


@pytest.mark.parametrize("difficulty", ["medium", "hard"])
def test_the_three_rules_hold_and_each_share_is_within_three_points(difficulty):
    mix = SETTINGS.difficulties[difficulty].shape
    shapes = series(mix, 3000)
    assert_obeys(shapes)
    assert all(abs(shapes.count(shape) / 30 - weight) <= 3 for shape, weight in mix.items())


@settings(max_examples=25)
@given(
    st.dictionaries(
        st.sampled_from(list(SHAPES)), st.sampled_from((0.001, 1, 5, 70, 1000)), min_size=2, max_size=5
    ),
    st.integers(4, 8),
    st.integers(1, 4),
    st.integers(1, 4),
    st.integers(2, 5),
)
def test_any_rules_hold_for_any_mix_and_zero_is_never_drawn(mix, window, distinct, run, non_classic):
    changes = {"window": window, "distinct": distinct, "longest_run": run, "non_classic_every": non_classic}
    shapes = series({**dict.fromkeys(SHAPES, 0), **mix}, 200, edited(RULES, changes))
    assert_obeys(shapes, min(distinct, len(mix)), window, run, non_classic)
    assert set(shapes) <= set(mix)


def test_the_exact_shares_agree_with_a_long_series():
    policy = policy_for(SETTINGS.difficulties["medium"].shape, RULES, "medium")
    draws = [shape_at(policy, "1", "medium", number) for number in range(1, 40_001)]
    counts = Counter(shape for shape, _ in draws)
    assert {shape: count / 40_000 for shape, count in counts.items()} == pytest.approx(
        policy.delivered, abs=0.006
    )
    assert sum(forced for _, forced in draws) / 40_000 == pytest.approx(policy.forced, abs=0.01)


def test_calibration_does_just_enough():
    mix = SETTINGS.difficulties["medium"].shape
    naive, usual, full = (
        policy_for(mix, edited(RULES, changes), "medium")
        for changes in ({"strength": 1}, {}, {"within_points": 0, "strength": 100})
    )
    assert naive.delivered["classic"] < 0.35
    assert 0.015 < max(abs(usual.delivered[shape] - usual.asked[shape]) for shape in usual.shapes) <= 0.02
    assert full.delivered == pytest.approx(full.asked, abs=0.01)


def test_easy_keeps_the_nearest_rule_says_so_and_has_no_fixed_cycle():
    mix = SETTINGS.difficulties["easy"].shape
    shapes = series(mix, 1000)
    assert_obeys(shapes, distinct=3)
    assert "3 shapes" in relaxation(policy_for(mix, RULES, "easy"), RULES, "easy")
    assert shapes.count("classic") > 530
    places = [place for place, shape in enumerate(shapes) if shape == "constraint"]
    assert max(Counter(later - earlier for earlier, later in pairwise(places)).values()) < 0.6 * len(places)


def test_classic_alone_under_rotation_names_the_conflict():
    alone = edited(SETTINGS, {"difficulties.easy.shape": {"classic": 100}})
    with pytest.raises(ImpossibleSettings, match=r"easy\.shape.*classic.* 2 .*in a row"):
        Casefiles(alone).puzzle(Casefiles(alone).deal_for("1", difficulty="easy"))
    free = edited(alone, {"rotation.enabled": False})
    assert (
        Casefiles(free).puzzle(Casefiles(free).deal_for("1", 3, difficulty="easy")).world.recipe.shape
        == "classic"
    )


def test_without_rotation_weights_are_relative():
    shapes = series({"classic": 2, "reverse": 1, "two_step": 0}, 6000, edited(RULES, {"enabled": False}))
    assert shapes.count("classic") / shapes.count("reverse") == pytest.approx(2, abs=0.15)
    assert "two_step" not in shapes


def test_each_kind_of_breach_is_found():
    varied = ["classic", "reverse", "two_step", "collusion"] * 3
    assert broken_windows(varied, RULES, 4) == []
    assert broken_windows(["reverse"] * 3, RULES, 4) == [2]
    assert broken_windows((varied[:3] * 3)[:7], RULES, 4) == [6]
    assert broken_windows(["classic"] * 5, edited(RULES, {"longest_run": 6}), 4) == [4]


@pytest.mark.parametrize(
    ("tight", "rule"),
    [
        ({"longest_run": 1}, "Longest run"),
        ({"non_classic_every": 2}, "Non-classic"),
        ({"distinct": 3}, "Distinct"),
    ],
)
def test_the_rule_that_overrules_draws_is_named(tight, rule):
    loose = {"window": 4, "distinct": 1, "longest_run": 6, "non_classic_every": 7}
    rules = Design()["casefiles"].rotation.model_copy(update=loose | tight)
    said = overruling(
        policy_for(dict.fromkeys(("classic", "reverse", "constraint"), 1), rules, "easy"), rules
    )
    assert (said.count("“"), f"“{rule}" in said) == (1, True)
