from dataclasses import replace

import pandas as pd
import pytest

from tests.games.casefiles.helpers import SETTINGS, shared_sample
from workbench.engine.editing.edits import edited
from workbench.games.casefiles.balance import analysis
from workbench.games.casefiles.game import Casefiles


def verdicts(sample):
    return {check.name: check.verdict for check in Casefiles(sample.settings).checks(sample)}


def test_the_shipped_mixes_are_the_specs():
    def mix(difficulty, axis):
        return {
            name: weight
            for name, weight in getattr(SETTINGS.difficulties[difficulty], axis).items()
            if weight
        }

    assert mix("easy", "shape") == {"classic": 70, "reverse": 20, "constraint": 10}
    assert mix("medium", "liar") == {"confident_lie": 50, "omission": 30, "misremember": 20}
    assert mix("hard", "coverage") == {"full": 10, "partial": 40, "sparse": 50}
    assert mix("hard", "twist") == {"none": 30, "any": 70}


def test_the_shipped_design_fails_nothing_that_a_program_can_judge():
    others = {name: verdict for name, verdict in verdicts(shared_sample()).items() if verdict != "pass"}
    # 300 cases cannot pin a share to within 3 points, or a mean to within half an action.
    near = ("solve_rate_by_difficulty", "solve_rate_by_shape", "actions_rise", "opener_two_step")
    unsure = dict.fromkeys((*near, "mix_medium", "mix_hard"), "unsure")
    assert others == {"distinct": "needs people", "rotation_easy": "relaxed", "mix_easy": "relaxed", **unsure}


def test_five_cases_are_dealt_for_people_to_judge():
    (check,) = [
        check
        for check in Casefiles(shared_sample().settings).checks(shared_sample())
        if check.name == "distinct"
    ]
    assert [deal.number for deal in check.deals] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("columns", "failing"),
    [
        ({"first_attempt": False}, {"solve_rate_by_difficulty", "solve_rate_by_shape"}),
        ({"opener": "logs → logs → logs"}, {"opener_variance"}),
        ({"shape": "classic"}, {"rotation_easy", "rotation_medium", "rotation_hard"}),
        ({"coverage": "full"}, {"mix_medium", "mix_hard"}),
        ({"actions": 5}, {"actions_rise"}),
        ({"vaguest_hits": True}, {"no_logic"}),
        ({"lie_broken": False}, {"lie"}),
        ({"led": lambda frame: frame["number"] == 7}, {"led"}),
        ({"names_everybody": lambda frame: frame["number"] == 7}, {"names_everybody"}),
        (
            {"opener_cost_classic": lambda frame: 9 + 9 * (frame["shape"] == "classic")},
            {"opener_suits_classic"},
        ),
        ({"stale_wins": True}, {"stale_routine"}),
        ({"opener_cost_two_step": lambda frame: frame["opener_cost_classic"] + 1}, {"opener_two_step"}),
    ],
)
def test_each_check_can_fail(columns, failing):
    sample = shared_sample()
    found = verdicts(replace(sample, frame=sample.frame.assign(**columns)))
    assert failing <= {name for name, verdict in found.items() if verdict == "fail"}


def test_a_mix_that_rotation_cannot_deliver_fails():
    lopsided = edited(SETTINGS, {"difficulties.medium.shape.classic": 900})
    assert verdicts(replace(shared_sample(), settings=lopsided))["mix_medium"] == "fail"


def test_drivers_find_a_planted_cause():
    sample = shared_sample()
    frame = sample.frame.assign(actions=5 + 2 * (sample.frame["coverage"] == "sparse"))
    steps = {
        driver.axis: driver
        for driver in analysis.drivers(replace(sample, frame=frame))
        if driver.harder == "hard"
    }
    means = frame.groupby("difficulty")["actions"].mean()
    assert steps["coverage"].value == "sparse"
    assert steps["coverage"].extra.value == pytest.approx(means["hard"] - means["medium"])
    assert steps["liar"].extra.value == pytest.approx(0, abs=1e-6)


def test_findings_say_why_hard_is_longer_and_explain_easy():
    frame = shared_sample().frame
    longer = frame.assign(actions=frame["actions"] + (frame["coverage"] == "sparse"))
    sample = replace(shared_sample(), frame=longer)
    assert all(word in Casefiles(sample.settings).findings(sample)[0] for word in ("Hard", "more", "Medium"))
    assert "coverage: sparse" in Casefiles(sample.settings).findings(sample)[0]
    easy = replace(sample, options={**sample.options, "difficulty": "easy"})
    assert any(
        "Easy" in sentence and "3 shapes" in sentence for sentence in Casefiles(easy.settings).findings(easy)
    )


@pytest.mark.parametrize("rows", [1, 16])
def test_a_first_few_rows_are_enough(rows):
    sample = shared_sample()
    small = replace(sample, frame=sample.focus.head(rows))
    assert "actions_rise" not in verdicts(small)
    assert "worst case" in Casefiles(SETTINGS).findings(small)[0]


def test_depth_is_named_when_it_is_the_cause():
    sample = shared_sample()
    frame = sample.frame.assign(actions=2 + 2 * sample.frame["depth"])
    steps = Casefiles(SETTINGS).findings(replace(sample, frame=frame))[:2]
    assert all("The main cause is depth" in step for step in steps)


def test_a_step_that_no_axis_explains_is_blamed_on_none():
    sample = shared_sample()
    easy = sample.frame[sample.frame["difficulty"] == "easy"]
    frame = pd.concat([easy, easy.assign(difficulty="hard", actions=easy["actions"] + 2)])
    assert "No axis explains most of it" in Casefiles(SETTINGS).findings(replace(sample, frame=frame))[0]


def test_a_few_cases_settle_no_sampled_check():
    sample = shared_sample()
    found = verdicts(replace(sample, frame=sample.frame[sample.frame["number"] <= 3]))
    assert {found[name] for name in ("solve_rate_by_shape", "actions_rise", "depth")} == {"unsure"}


@pytest.mark.parametrize("count", [1, 2, 3, 5, 10])
def test_no_few_cases_of_a_true_mix_fail_it(count):
    sample = shared_sample()
    rows = sample.frame[sample.frame["difficulty"] == "hard"]
    for start in range(0, 12 * count, count):
        assert verdicts(replace(sample, frame=rows.iloc[start : start + count]))["mix_hard"] == "unsure"


def test_a_limit_is_drawn_where_it_is_checked():
    settings = edited(SETTINGS, {"targets.no_logic_percent": 12, "targets.stale_gap_points": 99})
    game, sample = Casefiles(settings), replace(shared_sample(), settings=settings)
    plots = {chart.key: chart.draw(sample) for chart in game.charts() if chart.key in ("no_logic", "bots")}
    checks = {check.name: check for check in game.checks(sample)}
    for key, name, limit in (("no_logic", "no_logic", 12), ("bots", "stale_routine", 1)):
        assert [band.high for band in plots[key].bands] == [limit / 100]
        assert f"at most {limit}%" in checks[name].title
        assert checks[name].verdict == "fail"
