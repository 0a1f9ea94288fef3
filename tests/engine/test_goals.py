import pandas as pd
import pytest

import workbench as wb
from workbench.design.loading import shipped
from workbench.engine.goals import goals_of, judged_goal
from workbench.engine.metrics import Metric, Sample


def check_of(goal, **wins):
    """Each difficulty has so many wins of so many games."""
    rows = [
        {"difficulty": name, "number": number + 1, "win": number < won}
        for name, (won, games) in wins.items()
        for number in range(games)
    ]
    settings = shipped("testimony").model_copy(update={"goals": (goal,)})
    sample = Sample(settings, "1", {"difficulty": "normal"}, "difficulty", pd.DataFrame(rows))
    groups = ["normal", "very_hard"]
    [(name, read)] = goals_of([goal], groups, "difficulty", lambda name: Metric(name, name, True)).items()
    return judged_goal(name, read, sample, groups)


@pytest.mark.parametrize(("won", "verdict"), [(10, "pass"), (30, "unsure"), (38, "unsure"), (60, "fail")])
def test_a_goal_is_unsure_while_its_interval_lies_across_the_limit(won, verdict):
    assert check_of("normal: win<33%", normal=(won, 100)).verdict == verdict


def test_a_difficulty_that_passes_hides_none_that_is_unsure_or_unmeasured():
    assert check_of("win<33%", normal=(100, 1000), very_hard=(2, 10)).verdict == "unsure"
    assert check_of("win<33%", normal=(100, 1000)).verdict == "unsure"


@pytest.mark.parametrize("written", ["very_hard", "Very hard", "VERY_HARD"])
def test_a_goal_names_a_difficulty_as_the_pages_do(written):
    assert check_of(f"{written}: win<33%", normal=(90, 100), very_hard=(1, 100)).verdict == "pass"


@pytest.mark.parametrize(
    ("game", "renamed", "before", "after"),
    [
        ("testimony", "difficulties.normal", "Normal: every margin>9", "usual: every margin>9"),
        ("testimony", "difficulties.normal", "hard: margin>9", "hard: margin>9"),
        ("testimony", "bots.novice", "hard: every novice_win>9%", "hard: every usual_win>9%"),
        ("casefiles", "difficulties.easy", "easy: actions<9", "usual: actions<9"),
        ("riddles", "cooks.novice", "novice_solved>9%", "usual_solved>9%"),
    ],
)
def test_a_goal_follows_a_rename(game, renamed, before, after):
    design = wb.load()
    design[f"{game}.goals"] = [before]
    design[f"{game}.{renamed}.rename"] = "usual"
    assert list(design[f"{game}.goals"]) == [after]
