import json
import sys

import pytest

import workbench as wb
from workbench.design import user_code

CELL = """
import workbench as wb
LEAST = 2

@wb.metric("testimony", label="Long")
def long_line(hand):
    return len(hand.best_line) >= LEAST

@wb.bot("testimony")
def dicey(view, rng):
    return rng.choice(view.legal)
"""


def run_cell(source):
    exec(compile(source, "<cell>", "exec"), {"__name__": "__main__"})


def test_a_cells_metric_and_bot_give_the_same_bytes_anywhere(scheduler):
    run_cell(CELL)
    design = wb.load()
    alone, *others = (
        design.simulate("testimony", count=30, **how)
        for how in ({}, {"workers": 2}, {"scheduler": scheduler})
    )
    assert [frame.to_csv() for frame in others] == [alone.to_csv()] * 2
    assert list(alone["long_line"]) == list(alone["best_turns"] >= 2)
    assert 0 < alone["dicey_win"].mean() < 1


def test_a_study_takes_an_own_metric_a_plain_function_or_any_numeric_column():
    run_cell(CELL)
    design = wb.load()

    def turns(hand):
        return len(hand.solution)

    def means(metric):
        return design.sweep("testimony", "resistance=30..40", metric, 2, count=20).frame().iloc[:, 1].tolist()

    assert means(turns) == means("best_turns")
    assert "turns" not in design.metrics("testimony")
    assert all(
        0 <= mean <= 1 for name in ("long_line", "dicey_win", "greedy_lost_turns") for mean in means(name)
    )


def test_defining_it_again_drops_what_was_measured():
    design = wb.load()
    for value in (1, 2):
        run_cell(f"import workbench as wb\n@wb.metric('riddles')\ndef mine(run): return {value}")
        assert design.plot("riddles", "mine", count=2).dframe()["Mine"].tolist() == [value]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", "ZeroDivisionError"),
        ("while True: pass", "was stopped"),
        ("return [1]", "It returned"),
    ],
)
@pytest.mark.parametrize(("kind", "arguments"), [("metric", "hand"), ("bot", "view, rng")])
def test_one_that_fails_is_named_and_the_other_checks_go_on(kind, arguments, body, cause):
    run_cell(
        f"import workbench as wb\n@wb.{kind}('testimony', seconds=0.3)\ndef broken({arguments}):\n    {body}"
    )
    design = wb.load()
    with pytest.raises(
        wb.WorkbenchError, match=f'{kind} "broken" failed on normal hand 1 .*{cause}'
    ) as raised:
        design.simulate("testimony", count=2)
    assert ("line 4" in str(raised.value)) == (cause != "It returned")
    verdicts = design.check("testimony", count=3)["verdict"]
    assert (verdicts["extras"], verdicts["winnable"]) == ("fail", "pass")


def test_a_call_into_c_is_stopped_and_named_by_the_puzzle_that_it_hung_on():
    run_cell(
        "import workbench as wb\n@wb.metric('riddles', seconds=0.2)\ndef stuck(run):\n"
        "    return sum(range(10**15 if ' 3 of' in repr(run) else 1))"
    )
    with pytest.raises(wb.WorkbenchError, match=r'"stuck" failed on .* 3 of seed .* line 4: .* was stopped'):
        wb.load().simulate("riddles", count=5)


def test_a_built_in_name_cannot_be_taken():
    with pytest.raises(wb.InputError, match="Rename"):
        run_cell("import workbench as wb\n@wb.bot('testimony')\ndef novice(view, rng): pass")


def test_goals_are_checked_from_a_folder_with_its_extras(cli, tmp_path):
    cli("init", tmp_path)
    goals = 'testimony.goals=["easy: every margin=10..15", "hard: eats<0%", "hrd: margin>1", "nothing>1"]'
    done = cli(
        "check", "testimony", "--design", tmp_path, "--count", 10, "--workers", 1, "--set", goals, "--json"
    )
    found = {check["name"]: check for check in done.json["checks"]}
    assert [found[f"goal_{n}"]["verdict"] for n in (1, 2, 3, 4)] == ["pass", "fail", "fail", "fail"]
    assert 'Did you mean "hard"' in found["goal_3"]["detail"]
    assert (done.status, found["extras"]["verdict"]) == (1, "pass")


def test_a_goal_that_is_not_one_is_refused():
    with pytest.raises(wb.InputError, match="is not a target"):
        wb.load()["testimony.goals"] = ["__import__('os')"]


def test_auto_tune_keeps_to_a_goal():
    design = wb.load()
    asked = ("testimony", "main_power>52", "resistance=35..45", 10)
    assert design.autotune(*asked, count=20).reached
    design["testimony.goals"] = ["normal: main_power<50"]
    assert not design.autotune(*asked, count=20).reached


def test_a_design_file_carries_no_code(tmp_path):
    wb.load().save(tmp_path / "folder")
    marker = tmp_path / "ran"
    for place in (tmp_path, tmp_path / "folder"):
        (place / "extras.py").write_text(f"open({str(marker)!r}, 'w').close()")
    wb.load().save(tmp_path / "design.json")
    wb.load(tmp_path / "design.json")
    assert not marker.exists()
    wb.load(tmp_path / "folder").save(tmp_path / "design.json")
    assert marker.exists()
    assert "open(" not in json.dumps(json.loads((tmp_path / "design.json").read_text()))


def test_a_fault_in_extras_names_its_line(cli, tmp_path):
    cli("init", tmp_path)
    (tmp_path / "extras.py").write_text("import workbench\nnope")
    done = cli("simulate", "testimony", "--design", tmp_path)
    assert (done.status, "extras.py, line 2: NameError" in done.err) == (2, True)


def test_an_extras_file_that_never_ends_is_stopped_once_and_runs_again_when_mended(tmp_path, monkeypatch):
    monkeypatch.setattr(user_code, "SECONDS_TO_LOAD", 0.3)
    wb.load().save(tmp_path)
    runs = tmp_path / "runs"
    (tmp_path / "extras.py").write_text(f"print(1, file=open({str(runs)!r}, 'a'))\nwhile True: pass")
    for _ in range(2):
        with pytest.raises(wb.InputError, match=r"extras\.py, line 2: It did not return"):
            wb.load(tmp_path)
    assert runs.read_text() == "1\n"
    (tmp_path / "extras.py").write_text("")
    wb.load(tmp_path)


def test_extras_may_import_from_beside_themselves(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    wb.load().save(tmp_path)
    (tmp_path / "beside.py").write_text("def seven(): return 7")
    (tmp_path / "extras.py").write_text(
        f"import sys, workbench as wb\nsys.path.append({str(tmp_path)!r})\nfrom beside import seven\n"
        "@wb.metric('riddles')\ndef mine(run): return seven()"
    )
    assert list(wb.load(tmp_path).simulate("riddles", count=1)["mine"]) == [7]
    assert "beside" not in sys.modules
