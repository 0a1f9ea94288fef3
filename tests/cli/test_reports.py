import os
import subprocess
import sys

import pytest

from workbench.engine.registry import game_names

RESISTANCE = "testimony.difficulties.normal.resistance"


def test_a_design_that_breaks_a_check_exits_1(cli):
    done = cli(
        "check", "casefiles", "--count", 60, "--workers", 1, "--json", "--set", "casefiles.rules.actions=9"
    )
    verdicts = {check["verdict"] for check in done.json["checks"]}
    assert (done.status, done.json["passed"]) == (1, False)
    assert {"fail", "needs people"} <= verdicts


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["check", "testimoni"], 'Did you mean "testimony"'),
        (["check", "--set", f"{RESISTANCE}=nan"], RESISTANCE),
        (["check", "--design", "no/such/folder"], "no/such/folder"),
        (["simulate", "testimony", "--workers", 1, "--set", f"{RESISTANCE}=999"], RESISTANCE),
        (["simulate", "testimony", "--option", "hard"], "NAME=VALUE"),
        (["simulate", "testimony", "--workers", 0], "number of workers"),
        (["print", "testimony", "-o", "/dev/null/sheet.html"], "/dev/null"),
        (["serve", "--prefix", "a b"], "A prefix is a path"),
        (["chek"], "check"),
    ],
)
def test_bad_input_exits_2_with_its_cause(cli, words, message):
    done = cli(*words)
    assert (done.status, done.out) == (2, "")
    assert message in done.err


def test_settings_shows_what_set_changed(cli):
    rows = {
        row["path"]: row for row in cli("settings", "testimony", "--json", "--set", f"{RESISTANCE}=40").lines
    }
    assert rows[RESISTANCE]["value"] == 40


@pytest.mark.parametrize("game", game_names())
def test_a_printed_sheet_names_its_seed_as_text(cli, tmp_path, game):
    assert cli("print", game, "--seed", "<b>7", "-o", tmp_path / "sheet.html").status == 0
    assert "seed &lt;b&gt;7" in (tmp_path / "sheet.html").read_text()


@pytest.mark.parametrize("game", game_names())
def test_the_same_bytes_under_any_hash_seed_and_workers_without_panel(game):
    def simulate(hash_seed, workers):
        command = [sys.executable, "-X", "importtime", "-m", "workbench", "simulate", game, "--json"]
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        options = ["--count", "30", "--workers", workers]
        return subprocess.run(
            [*command, *options], env=environment, capture_output=True, text=True, check=True
        )

    first, second = simulate("1", "1"), simulate("2", "2")
    assert first.stdout == second.stdout
    assert len(first.stdout.splitlines()) == 30
    imported = {line.rpartition("|")[2].strip() for line in first.stderr.splitlines()}
    assert "pydantic" in imported
    assert imported.isdisjoint({"panel", "bokeh", "holoviews", "param"})
