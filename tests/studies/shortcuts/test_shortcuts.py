import json

import pytest

from tests.studies.shortcuts.cheat import BEST_DIALS, cheat  # noqa: F401
from tests.studies.toy import DESIGN, SETTINGS, WINS
from workbench.engine.errors import InputError
from workbench.studies.measuring import STEPS
from workbench.studies.shortcuts.study import shortcut_checks, shortcuts

pytestmark = pytest.mark.usefixtures("cheat")


def on_easy(game, design=DESIGN, count=400, **how):
    result = shortcuts(game, design, options={"level": "easy"}, count=count, **how)
    return {found.probe.name: found for found in result.loopholes}


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def test_each_kind_of_probe_finds_its_true_figure(toy):
    found = on_easy(toy)
    assert covers(found["careless"].estimate, 0.5)
    assert covers(found["careless"].cost, 0.2)
    assert f"{found['careless'].estimate.value:.0%} of easy" in found["careless"].sentence
    assert found["dials"].plan == BEST_DIALS
    assert covers(found["looks"].estimate, 0.7)
    assert "a hat" in found["looks"].how
    assert found["looks"].chance == 0.25
    assert covers(found["shoes"].estimate, 0.25)
    assert (found["slow"].cost.value, found["walls"].estimate.value) == (2, 0.2)
    assert "2.0 steps" in found["slow"].sentence


def test_the_luckiest_of_many_equal_plans_is_not_credited_with_its_luck(toy):
    shares = [on_easy(toy, count=40, seed=str(seed))["luck"].estimate.value for seed in range(12)]
    assert sum(shares) / len(shares) == pytest.approx(0.3, abs=0.04)


def test_only_the_winner_of_a_search_meets_the_puzzles_that_score_it(toy):
    found = on_easy(toy, count=40)
    scored = [plan for plan, seeds in toy.adversary().seeds.items() if isinstance(plan, int) and "1" in seeds]
    assert scored == [found["luck"].plan]


def test_the_listed_puzzles_are_ones_that_the_shortcut_wins(toy):
    deals = on_easy(toy, count=40)["careless"].deals
    assert 5 < len(deals) < 30
    assert all(toy.adversary().play(SETTINGS, deal, ["careless"]) == [True] for deal in deals)


def test_every_group_is_studied_unless_one_is_named(toy):
    data = json.loads(json.dumps(shortcuts(toy, DESIGN, count=20).to_data(), allow_nan=False))
    assert data["groups"] == ["easy", "hard"]
    assert "level" not in data["options"]
    assert shortcuts(toy, DESIGN, count=20, options={"level": "hard"}).groups == ["hard"]


@pytest.mark.parametrize(
    ("wins", "count", "verdict"),
    [(90, 100, "fail"), (66, 100, "unsure"), (56, 100, "unsure"), (40, 100, "pass"), (100, 5, "unsure")],
)
def test_a_check_passes_or_fails_only_when_its_interval_says_so(toy, wins, count, verdict):
    settings = DESIGN.edited({WINS: wins})["toy"]
    check = shortcut_checks(toy, settings, "1", count)[0]
    assert (check.name, check.verdict) == ("shortcut_careless", verdict)
    assert ("more samples" in check.detail) == (verdict == "unsure")
    assert "at most 40%" in check.detail


def test_checks_are_those_of_the_whole_study_and_play_nothing_else(toy):
    checks = shortcut_checks(toy, SETTINGS, "1", 300)
    assert set(toy.adversary().seeds) == {"careless", "proper", "slow", "quick"}
    assert checks == shortcuts(toy, DESIGN, count=300).checks()
    assert [check.verdict for check in checks] == ["fail", "pass", "pass"]
    assert {deal.options["level"] for deal in checks[0].deals} == {"easy"}


def test_an_exact_finding_fails_with_no_interval_and_leads_the_summary(toy):
    result = shortcuts(toy, DESIGN.edited({"toy.wall": 3, WINS: 30}), count=20)
    assert result.summary.startswith("30% is wall")
    assert not result.to_data()["passed"]


def test_progress_ends_whole_and_can_cancel(toy):
    steps = []
    shortcuts(toy, DESIGN, count=20, progress=steps.append)
    assert sum(steps) == STEPS
    assert min(steps) >= 0

    def cancel(_):
        raise KeyboardInterrupt

    toy.adversary().seeds.clear()
    with pytest.raises(KeyboardInterrupt):
        shortcuts(toy, DESIGN, count=5000, progress=cancel)
    assert len(toy.adversary().seeds) == 1


@pytest.mark.parametrize("effort", [-1, 101, float("nan")])
def test_an_effort_out_of_range_is_refused(toy, effort):
    with pytest.raises(InputError, match="effort"):
        shortcuts(toy, DESIGN, effort)
