"""Studies of one-file games, from folders and from cells."""

import json

import pytest

import workbench as wb

COIN = '''
from typing import NamedTuple
import workbench as wb

class Toss(NamedTuple):
    roll: int = 0

class Coin(wb.Game):
    """Roll low."""

    odds: int = wb.setting(2, 0, 4, "The faces of four that win")
    check_samples = 20
    #levels

    def deal(self, rng):
        return Toss()

    def legal(self, state):
        return ["roll"]

    def play(self, state, move, rng):
        return Toss(rng.randint(1, 4))

    def result(self, state):
        if state.roll:
            return wb.won(score=1) if state.roll <= self.odds else wb.lost(score=0)

@wb.metric("coin")
def seven(puzzle):
    return 7

@wb.bot("coin")
def eager(view, rng):
    return view.legal[0]
'''
LEVELS = COIN.replace("#levels", 'difficulties = {"easy": {"odds": 3}, "normal": {}}')
HARDER = COIN.replace("<= self.odds", "< self.odds").replace("seven", "eight")


def in_folder(folder, source=COIN):
    (folder / "games").mkdir(parents=True, exist_ok=True)
    (folder / "games" / "coin.py").write_text(source)
    return wb.load(folder)


def in_cell(_, source=COIN):
    exec(source, {"__name__": "__main__"})
    return wb.load()


def odds(design):
    return design.simulate("coin", count=2)["optimal_win"][0]


def every_study(design, **how):
    changed = design.copy()
    changed[design.settings("coin").filter(regex=r"(coin|normal)\.odds", axis=0).index[0]] = 4
    results = {
        "compare": changed.compare("coin", design, ["optimal_win", "eager_win"], **how),
        "sweep": design.sweep("coin", "odds", "optimal_win", **how),
        "rank": design.rank("coin", "optimal_win", **how),
        "autotune": design.autotune("coin", "optimal_win>70%", "odds", **how),
        "variety": design.variety("coin", "seven", "eager_win", **how),
    }
    data = {name: result.to_data() for name, result in results.items()}
    data["rows"] = design.simulate("coin", count=5, **how).to_json()
    return data


@pytest.mark.parametrize("made", [in_folder, in_cell])
@pytest.mark.parametrize("source", [COIN, LEVELS], ids=["plain", "with difficulties"])
def test_every_study_finds_the_true_odds(tmp_path, made, source):
    design = made(tmp_path, source)
    found = every_study(design)
    assert found["compare"]["rows"][0]["difference"] == pytest.approx(0.5)
    assert [row["optimal_win"] for row in found["sweep"]["rows"]] == [0, 0.25, 0.5, 0.75, 1]
    assert found["rank"]["rows"][0]["setting"].endswith(".odds")
    assert [change["after"] for change in found["autotune"]["changes"]] == [3]
    assert {row["across"] for row in found["variety"]["rows"]} == {"7"}
    assert found["autotune"]["count"] == 20


def test_checks_and_reports_take_goals_and_workers(tmp_path, scheduler):
    design = in_cell(tmp_path, LEVELS)
    design["coin.goals"] = ["seven>8"]
    verdicts = design.check("coin", scheduler=scheduler)["verdict"]
    assert (verdicts["extras"], verdicts["goal_1"]) == ("pass", "fail")
    design.report(tmp_path / "report.html", "coin", count=20, scheduler=scheduler)
    assert "Your own metrics and bots run" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("made", [in_folder, in_cell])
def test_a_cluster_and_two_workers_give_the_same_as_one(tmp_path, made, scheduler):
    design = made(tmp_path, LEVELS)
    assert every_study(design, scheduler=scheduler) == every_study(design)
    asked = ("coin", "odds", "eager_win")
    assert design.sweep(*asked, workers=2) == design.sweep(*asked)


def test_two_folders_each_keep_their_own_code(tmp_path):
    first, second = in_folder(tmp_path / "a"), in_folder(tmp_path / "b", HARDER)
    assert [odds(each) for each in (first, second, first)] == [0.5, 0.25, 0.5]
    assert [{"seven", "eight"} & set(each.metrics("coin")) for each in (first, second)] == [
        {"seven"},
        {"eight"},
    ]
    assert first.findings("coin", count=20) != second.findings("coin", count=20)
    rows = first.simulate("coin", count=20)
    second.simulate("coin", count=20)
    won = [puzzle.outcome("roll").status == "won" for puzzle in second.puzzles(rows)]
    assert won == list(rows["eager_win"])


def test_each_folder_has_only_its_own_extras(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        source = f"import workbench as wb\n@wb.metric('coin')\ndef mark(puzzle):\n    return {ord(name)}"
        (tmp_path / name / "extras.py").write_text(source)
    first, second = in_folder(tmp_path / "a"), in_folder(tmp_path / "b")
    assert [each.simulate("coin", count=1)["mark"][0] for each in (first, second, first)] == [97, 98, 97]


def test_an_edited_file_is_taken_up_and_old_results_are_dropped(tmp_path):
    source = COIN.partition("@wb.metric")[0]
    design = in_folder(tmp_path, source)
    before = design.findings("coin", count=20)
    (tmp_path / "games" / "coin.py").write_text(source.replace("<= self.odds", "< self.odds"))
    assert design.findings("coin", count=20) != before
    assert odds(design) == 0.25


def test_designs_with_different_rules_are_not_compared(tmp_path, cli):
    first, second = in_folder(tmp_path / "a"), in_folder(tmp_path / "b", HARDER)
    with pytest.raises(wb.InputError, match=r"coin\.py differ"):
        first.compare("coin", second)
    done = cli("compare", "coin", "--design", tmp_path / "a", "--baseline", tmp_path / "b")
    assert (done.status, "coin.py differ" in done.err) == (2, True)
    same = in_folder(tmp_path / "c")
    same["coin.odds"] = 1
    assert first.compare("coin", same, "optimal_win").rows()[0]["difference"] == pytest.approx(0.25)


def test_the_command_line_gives_what_python_does(tmp_path, cli):
    design, words = in_folder(tmp_path), ("coin", "--design", tmp_path, "--workers", 1, "--json")
    assert cli("variety", *words).json == json.loads(json.dumps(design.variety("coin").to_data()))
    assert [row["detail"] for row in cli("check", *words).json["checks"]] == list(
        design.check("coin")["detail"]
    )
