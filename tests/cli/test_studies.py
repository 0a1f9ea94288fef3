import os
import re
import shlex
import signal
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

import workbench as wb
from tests.waiting import wait_for

QUICK = ("--count", 30, "--workers", 1)
TIMER = "riddles.levels.L3.seconds"


def test_compare_measures_set_against_the_design_without_it(cli):
    done = cli("compare", "riddles", "--set", f"{TIMER}=6", "--metric", "novice_solved", *QUICK, "--json")
    assert done.status == 0
    assert [(change["path"], change["after"]) for change in done.json["changes"]] == [(TIMER, 6)]
    [row] = done.json["rows"]
    assert row["verdict"] == "clear"
    assert row["difference"] == pytest.approx(row["after"] - row["before"])
    assert row["difference_high"] < 0


def test_compare_takes_either_side_from_a_folder(cli, tmp_path):
    cli("init", tmp_path / "mine", "--set", f"{TIMER}=6")

    def sides(*words):
        done = cli("compare", "riddles", *words, "--metric", "novice_solved", *QUICK, "--json")
        return [(change["before"], change["after"]) for change in done.json["changes"]]

    assert sides("--design", tmp_path / "mine") == [(15, 6)]
    assert sides("--baseline", tmp_path / "mine") == [(6, 15)]
    assert sides("--design", tmp_path / "mine", "--set", f"{TIMER}=7") == [(6, 7)]


def test_compare_speaks_plainly(cli):
    out = cli("compare", "riddles", "--set", f"{TIMER}=6", *QUICK).out
    assert "a real change" in out
    assert re.search(r"clearly changed.* 30 runs", out)


def test_sweep_prints_each_point_with_its_figure_or_its_reason(cli):
    done = cli("sweep", "riddles", "--vary", "L3.seconds=-1,6,15", "--metric", "novice_solved", *QUICK)
    invalid, short, present = done.out.splitlines()[1:4]
    assert done.status == 0
    assert f"{TIMER}: Must be" in invalid
    assert "95% interval" in short
    assert present.split()[:2] == ["15", "now"]


def test_an_option_chooses_the_group_whose_setting_is_meant(cli):
    done = cli(
        "sweep", "casefiles", "--vary", "shape.reverse=5,9", "--option", "difficulty=hard", *QUICK, "--json"
    )
    assert done.json["settings"] == ["casefiles.difficulties.hard.shape.reverse"]
    assert done.json["options"]["difficulty"] == "hard"


def test_rank_puts_the_setting_that_matters_first(cli):
    words = ("--metric", "novice_solved", "--vary", "perfect.slip_percent", "--vary", "novice.slip_percent")
    first = cli("rank", "riddles", *words, *QUICK).out.splitlines()[1]
    assert first.startswith("riddles.cooks.novice.slip_percent")


def test_tune_prints_a_change_that_can_be_pasted(cli):
    words = ("tune", "riddles", "--target", "perfect_plates<=25", *QUICK)
    done = cli(*words, "--vary", "L3.ends_at")
    pasted = shlex.split(done.out.splitlines()[-1])
    assert (done.status, pasted) == (0, ["--set", "riddles.levels.L3.ends_at=25"])
    assert cli(*words, "--vary", "L3.ends_at", *pasted, "--json").json["status"] == "already met"


def test_tune_prints_a_change_that_the_windows_prompt_takes(monkeypatch):
    design = wb.load()
    design["riddles.levels.L3.rename"] = "Rush hour"
    tuning = design.autotune("riddles", "perfect_plates<=25", "Rush hour.ends_at", count=30)
    monkeypatch.setattr("workbench.engine.words.sys", SimpleNamespace(platform="win32"))
    assert tuning.text().endswith('--set "riddles.levels.Rush hour.ends_at=25"')


def test_tune_exits_1_when_the_target_is_not_reached(cli):
    done = cli(
        "tune", "riddles", "--target", "perfect_plates<5", "--vary", "L3.ends_at=28..30", *QUICK, "--json"
    )
    assert (done.status, done.json["reached"]) == (1, False)
    assert done.json["changes"] == [{"path": "riddles.levels.L3.ends_at", "before": 30, "after": 28}]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("compare riddle", 'Did you mean "riddles"'),
        ("compare riddles --baseline nowhere", "There is no folder nowhere"),
        ("sweep riddles", "one or two settings"),
        ("sweep riddles --vary seconds", '"seconds".* 3 settings'),
        ("rank riddles --metric novice_solve", 'Did you mean "novice_solved"'),
        ("rank riddles --count 1000000", "from 20 to 100,000 samples"),
        ("tune riddles --vary L1.seconds", "targets, such as"),
        ("tune riddles --target novice_solved>90%", "settings that may move"),
    ],
)
def test_bad_input_exits_2_with_the_cause(cli, words, message):
    done = cli(*words.split())
    assert (done.status, done.out) == (2, "")
    assert re.search(message, done.err)


@pytest.fixture
def interruptible():
    """A shell's background job ignores Ctrl-C, and so would every command that these tests start from one."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def is_at_work(worker):
    return worker.num_threads() > 1 and worker.cpu_times().user > 1


def test_ctrl_c_ends_a_study_quietly_and_leaves_no_worker(interruptible):
    words = ["sweep", "riddles", "--vary", "L1.seconds", "--count", "100000", "--workers", "2"]
    command = [sys.executable, "-m", "workbench", *words]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            children = psutil.Process(process.pid).children
            wait_for(lambda: sum(map(is_at_work, children())) >= 2)
            workers = children()
            os.killpg(process.pid, signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert (process.returncode, errors.strip()) == (130, "")
    alive = psutil.wait_procs(workers, timeout=5)[1]
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)
