import re

import pytest

from tests.studies.toy import DESIGN, WINS
from workbench.engine.errors import ImpossibleSettings
from workbench.studies.rank import rank, strongest_settings


def test_only_the_settings_with_a_true_effect_are_clear_and_they_come_first(toy):
    result = rank(toy, DESIGN.edited({WINS: 50}), "win", ["shuffle", "paint", "win_percent=20..55", "uphill"])
    assert [(nudge.setting.path, nudge.value) for nudge in result.clear] == [(WINS, 20), ("toy.uphill", True)]
    assert [nudge.estimate.value for nudge in result.clear] == pytest.approx([-0.3, -0.2], abs=0.05)
    assert {effect.strongest.verdict for effect in result.effects[2:]} == {"noise", "same"}


def test_by_default_each_setting_in_play_moves_a_fifth_of_its_slider_and_stays_on_it(toy):
    tried = rank(toy, DESIGN, count=20).frame().groupby("setting")["to"].apply(list).to_dict()
    assert tried == {
        WINS: [50, 90],
        "toy.length": [1, 5],
        "toy.wall": [0, 4],
        "toy.shuffle": [200],
        "toy.uphill": [True],
        "toy.paint": ["blue", "green"],
    }


def test_a_first_look_keeps_the_full_count_for_the_shortlist(toy, monkeypatch):
    monkeypatch.setattr("workbench.studies.rank.SHORTLIST", 2)
    result = rank(toy, DESIGN, "win", count=800)
    assert {effect.setting.path for effect in result.effects if effect.shortlisted} == {WINS, "toy.uphill"}
    assert [effect.strongest.estimate.n for effect in result.effects] == [800, 800, 100, 100, 100, 100]


def test_an_impossible_nudge_is_marked(toy):
    rows = rank(toy, DESIGN, settings="wall=1,9", count=20).rows()
    assert [row["problem"] for row in rows] == [None, "The wall stops throw 1."]


def test_an_impossible_design_is_refused_at_once(toy):
    with pytest.raises(ImpossibleSettings, match=r"This design.*wall stops"):
        rank(toy, DESIGN.edited({"toy.wall": 10}))
    assert toy.measured == 1


def test_nothing_is_claimed_when_nothing_matters(toy):
    result = rank(toy, DESIGN, "draws", count=50)
    assert not result.clear
    assert re.search(r"None.* 6 settings", result.summary)


def test_suggestions_take_shared_settings_only_for_a_metric_that_the_groups_own_cannot_move(toy):
    assert set(strongest_settings(toy, DESIGN, ["win", "length"])) == {WINS, "toy.length"}
