import json
import re

import pytest

from tests.studies.toy import DESIGN, WINS
from workbench.design.designs import Design, read_held
from workbench.design.loading import shipped
from workbench.engine.errors import ImpossibleSettings, InputError
from workbench.engine.registry import game_named, game_names
from workbench.studies.compare import compare


def verdicts(result):
    return {contrast.metric.name: contrast.verdict for contrast in result.contrasts}


def test_it_finds_the_true_difference_and_leaves_the_rest_alone(toy):
    result = compare(toy, DESIGN.edited({WINS: 60}), DESIGN, count=2000)
    wins = result.headline.difference.estimate
    assert wins.low < -0.1 < wins.high < 0
    assert verdicts(result) == {"win": "clear", "length": "same", "winning_length": "noise", "draws": "same"}
    assert re.search(r"1 of 4 .*changed.*2,000 easy throws.*Wins", result.summary)


def test_the_same_seeds_give_a_tighter_interval_than_either_figure_has(toy):
    contrast = compare(toy, DESIGN.edited({WINS: 68}), DESIGN, "win", count=2000).headline
    difference = contrast.difference.estimate
    assert difference.high - difference.low < (contrast.after.high - contrast.after.low) / 2


def test_other_luck_alone_is_called_noise(toy):
    results = [compare(toy, DESIGN.edited({"toy.shuffle": n}), DESIGN, count=100) for n in range(1, 41)]
    assert sum("no more than noise" in result.summary for result in results) >= 36


def test_a_change_to_another_group_changes_nothing_here(toy):
    changed = DESIGN.edited({"toy.levels.hard.win_percent": 5})
    result = compare(toy, changed, DESIGN, count=50)
    assert set(verdicts(result).values()) == {"same"}
    assert re.search(r"(?i)no difference.*identical", result.summary)
    assert compare(toy, changed, DESIGN, count=200, options={"level": "hard"}).clear


@pytest.mark.parametrize("name", game_names())
def test_a_design_against_itself_shows_no_difference(name):
    game = game_named(name)
    copy = Design({name: read_held(name, Design()[name].model_dump(mode="json"))})
    result = compare(game, copy, Design(), count=40)
    assert set(verdicts(result).values()) == {"same"}
    assert set(result.frame()["difference"]) == {0}
    assert re.search(r"designs.*same.*no difference", result.summary)


def test_its_data_is_strict_json_with_a_version(toy):
    data = compare(toy, DESIGN.edited({WINS: 0}), DESIGN, seed="s", count=30).to_data()
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert (data["version"], data["study"], data["seed"]) == (1, "compare", "s")
    assert data["changes"] == [{"path": WINS, "before": 70, "after": 0}]
    assert (data["rows"][2]["after"], data["rows"][2]["verdict"]) == (None, "no data")


def test_it_says_which_side_is_impossible(toy):
    with pytest.raises(ImpossibleSettings, match=r"baseline.*wall stops throw 1"):
        compare(toy, DESIGN, DESIGN.edited({"toy.wall": 9}))


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"metrics": ["wins"]}, 'Did you mean "win"'),
        ({"count": 19}, "from 20 to 100,000 samples"),
        ({"count": 100_001}, "from 20 to 100,000 samples"),
        ({"options": {"level": "harder"}}, 'Did you mean "hard"'),
    ],
)
def test_bad_requests_are_refused_before_any_work(toy, asked, message):
    with pytest.raises(InputError, match=message):
        compare(toy, DESIGN, DESIGN, **asked)
    # An unknown metric may be a column, which a few rows reveal.
    assert toy.measured == (6 if "metrics" in asked else 0)


@pytest.mark.parametrize("game", ["casefiles", "testimony"])
@pytest.mark.parametrize("edit", [{"brutal.copy_of": "hard"}, {"hard.rename": "brutal"}])
def test_a_new_or_renamed_difficulty_is_compared_with_the_one_it_came_from(game, edit):
    old = Design({name: shipped(name) for name in game_names()})
    new = old.edited({f"{game}.difficulties.{path}": value for path, value in edit.items()})
    metric = game_named(game).draws_metric
    result = compare(game_named(game), new, old, metric, options={"difficulty": "brutal"}, count=20)
    assert verdicts(result) == {metric: "same"}
    assert "no brutal, so its hard stands in" in result.summary
