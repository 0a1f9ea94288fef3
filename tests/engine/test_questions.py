"""A game's own questions: one declaration gives a metric, a chart, a check and a finding."""

import pandas as pd
import pytest

from tests.players.games import written
from workbench.engine.errors import WorkbenchError
from workbench.engine.metrics import Sample

CLIMB = """
import workbench as wb


class Climb(wb.Game):
    top: int = wb.setting(3, 1, 9, "The step that wins")
    longest: int = wb.setting(4, 1, 9, "The most steps wanted")
    sure_percent: int = wb.setting(50, 0, 100, "The wins wanted")

    def deal(self, rng):
        return -rng.randint(0, 1)

    def legal(self, state):
        return ["up"]

    def play(self, state, move, rng):
        return state + 1

    def result(self, state):
        return wb.won() if state >= self.top else None
"""
STEPS = """
    @wb.Question("Is the climb short enough?", most=longest)
    def steps(self, first, last):
        return last - first
"""


def climb(folder, more=STEPS, **settings):
    return written(folder, CLIMB + more, bots={"planner": {"budget": 1}}, **settings)


def measured(game, count=30):
    groups = [{"difficulty": name} for name in game.difficulties] or [{}]
    deals = [game.deal_for("1", number, **group) for group in groups for number in range(1, count + 1)]
    rows = [{"number": deal.number, **deal.options, **game.measure(deal)} for deal in deals]
    return Sample(game.settings, "1", groups[0], game.group_option, pd.DataFrame(rows))


def answers(game, sample, key="steps"):
    (plot,) = [chart.draw(sample) for chart in game.charts() if chart.key == key]
    return plot, {check.name: check for check in game.checks(sample) if check.name.startswith(key)}


@pytest.mark.parametrize(("longest", "verdict", "words"), [(4, "pass", "meets"), (3, "fail", "misses")])
def test_the_band_the_check_and_the_finding_follow_the_setting(tmp_path, longest, verdict, words):
    game = climb(tmp_path, longest=longest)
    plot, checks = answers(game, sample := measured(game))
    assert [(band.high, band.label) for band in plot.bands] == [(longest, f"At most {longest}")]
    assert (checks["steps"].title, checks["steps"].verdict) == (f"Steps: at most {longest}", verdict)
    assert checks["steps"].figure == plot.marks[0].height == pytest.approx(sample.frame["steps"].mean())
    assert any(f"{words} the limit of at most {longest}" in line for line in game.findings(sample))
    too_long = [number for number in range(1, 31) if 3 - game.puzzle(game.deal_for("1", number)) > longest]
    assert [deal.number for deal in checks["steps"].deals] == too_long


def test_an_edit_leaves_the_same_charts_on_show(tmp_path):
    assert climb(tmp_path, longest=3).charts() == climb(tmp_path, longest=5).charts()


def test_studies_can_ask_for_the_metric_alone(tmp_path):
    game = climb(tmp_path)
    deal = game.deal_for("1")
    assert "steps" in [metric.name for metric in game.metrics()]
    assert game.measure(deal, ["steps"])["steps"] == 3 - game.puzzle(deal)


def test_each_difficulty_is_held_to_its_own_limit(tmp_path):
    game = climb(tmp_path, STEPS + '    difficulties = {"easy": {"longest": 2}, "hard": {"longest": 6}}\n')
    plot, checks = answers(game, measured(game, 12))
    assert {band.at: band.high for band in plot.bands} == {"Easy": 2, "Hard": 6}
    assert {name: check.verdict for name, check in checks.items()} == {
        "steps_easy": "fail",
        "steps_hard": "pass",
    }


@pytest.mark.parametrize(
    ("count", "wins", "verdict"),
    [(100, 70, "pass"), (100, 55, "unsure"), (100, 45, "unsure"), (100, 30, "fail"), (5, 0, "unsure")],
)
def test_a_stock_rate_is_unsure_until_the_sample_settles_it(tmp_path, count, wins, verdict):
    game = climb(tmp_path, '    fair = wb.Question("Is it fair?", "planner_win", least="sure_percent")\n')
    frame = pd.DataFrame({"number": range(1, count + 1), "planner_win": [n < wins for n in range(count)]})
    _, checks = answers(game, Sample(game.settings, "1", {}, None, frame), "fair")
    assert (checks["fair"].title, checks["fair"].verdict) == ("Planner wins: at least 50%", verdict)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (STEPS.replace("most=longest", 'most="longst"'), 'steps.*Did you mean "longest"'),
        (STEPS.replace("last - first", "last > first"), "steps.*rate=True"),
        (STEPS.replace("last - first", "[last]"), "steps.*a number or None"),
        (STEPS.replace("last - first", "last.steps"), r"trial\.py.*AttributeError"),
        (STEPS.replace("def steps", "def planner_win"), "planner_win.*Rename"),
        ('    steps = wb.Question("Fair?", "planer_win")\n', 'steps.*Did you mean "planner_win"'),
        ('    steps = wb.Question("Fair?", "planner_win", least=60)\n', "steps.*from 0 to 1"),
    ],
)
def test_a_wrong_question_is_named_with_its_cause(tmp_path, more, message):
    game = climb(tmp_path, more)
    with pytest.raises(WorkbenchError, match=message):
        answers(game, measured(game, 1))
