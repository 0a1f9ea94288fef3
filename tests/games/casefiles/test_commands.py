import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

SAVED_CASE = Path(__file__).parents[2] / "fixtures" / "casefiles" / "case-v1.json"
KEYS = {
    *(
        "difficulty",
        "shape",
        "liar",
        "liar_confidence",
        "coverage",
        "twist",
        "twist_hint",
        "theme",
        "briefing",
    ),
    *("crime_window", "offline_windows", "attempts", "solution", "version"),
}


@pytest.fixture
def generate(cli):
    return lambda *words: cli("casefiles", "generate", "--json", *words)


@pytest.fixture
def play(cli, tmp_path):
    def run(case, moves="", *words):
        path = tmp_path / "case.json"
        path.write_text(json.dumps(case))
        return cli("casefiles", "play", path, "--moves", moves, *(words or ["--json"]))

    return run


def test_a_series_is_self_contained_and_plays_to_a_win(generate, play):
    cases = generate("--difficulty", "hard", "--seed", "007", "--count", 10, "--theme", "any").lines
    assert len({case["briefing"] for case in cases}) == 10
    for case in cases:
        assert set(case) >= KEYS
        assert case["crime_window"] not in case["offline_windows"]
        opening, end = play(case).json, play(case, "; ".join(case["solution"])).json
        assert (opening["status"], opening["actions_left"]) == ("playing", 12)
        assert opening["answers_left"] >= 8
        assert (end["status"], end["answers_left"]) == ("won", 1)
        assert end["actions_left"] == 13 - len(case["solution"])
        said = {line for item in end["evidence"][2:] for line in item["text"].splitlines()}
        assert said <= set("\n".join([*case["evidence"].values(), *case["leads"].values()]).splitlines())


def test_a_longer_count_only_appends(generate):
    assert generate("--count", 9).out.startswith(generate("--count", 4).out)


def test_the_bytes_do_not_depend_on_workers_or_hashing(generate):
    words = ["--difficulty", "hard", "--count", "30", "--theme", "any"]
    command = [sys.executable, "-m", "workbench", "casefiles", "generate", "--json", "--workers", "2", *words]
    other = subprocess.run(
        command, capture_output=True, text=True, check=True, env={**os.environ, "PYTHONHASHSEED": "5"}
    )
    assert other.stdout == generate(*words).out


def test_every_axis_can_be_forced(generate):
    asked = {
        "shape": "two_step",
        "liar": "omission",
        "coverage": "sparse",
        "twist": "device_gap",
        "theme": "power_outage",
    }
    for case in generate(
        "--count", 4, *(word for axis, name in asked.items() for word in (f"--{axis}", name))
    ).lines:
        assert asked.items() <= case.items()
        assert 0.3 <= case["liar_confidence"] <= 0.4
        assert len(case["offline_windows"]) == 4


def test_an_iso_week_picks_the_theme(generate):
    themes = [
        generate("--theme", week).json["theme"] for week in ("2026-W53", "2027-W01", "2027-W06", "weekly")
    ]
    assert themes[0] == themes[2] != themes[1]
    assert themes[3] is not None


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--shape", "clasic"], 'Did you mean "classic"'),
        (["--theme", "2027-W99"], "not an ISO week"),
        (
            ["--set", "casefiles.difficulties.easy.shape.classic=-1"],
            "casefiles.difficulties.easy.shape.classic",
        ),
        (
            [
                "--difficulty",
                "easy",
                *(f"--set=casefiles.difficulties.easy.shape.{name}=0" for name in ("reverse", "constraint")),
            ],
            "100% classic, but rotation",
        ),
    ],
)
def test_bad_input_exits_2_with_the_cause(generate, words, complaint):
    result = generate(*words)
    assert (result.status, result.out) == (2, "")
    assert complaint in result.err


def test_a_lost_case_is_a_result_and_a_bad_move_is_an_error(generate, play):
    case = generate("--shape", "classic").json
    lost, refused = play(case, "accuse who=nobody"), play(case, f"{case['solution'][0]}; search kitchin")
    assert (lost.status, lost.json["status"]) == (0, "lost")
    assert refused.status == 2
    assert "Move 2" in refused.err


def test_output_for_people(cli):
    listed = cli("casefiles", "generate", "--difficulty", "easy")
    assert "Solution:" in listed.out
    assert "Easy" in listed.err and "3 shapes" in listed.err
    assert "Actions left: 11" in cli("casefiles", "play", SAVED_CASE, "--moves", "search kitchen; hint").out


def test_with_no_file_a_case_is_dealt_and_played_a_move_at_a_time(cli, generate, monkeypatch):
    case = generate("--seed", "7", "--shape", "reverse").json
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(["dance", "hint", "undo", *case["solution"]])))
    asked = ("casefiles", "play", "--seed", "7", "--option", "shape=reverse")
    result = cli(*asked)
    assert result.status == 0
    assert "Unknown action" in result.out and f"{case['story']} Actions used" in result.out
    assert cli(*asked, "--moves", "; ".join(case["solution"]), "--json").json["status"] == "won"


def test_a_version_1_case_still_plays(play):
    case = json.loads(SAVED_CASE.read_text())
    assert play(case, "; ".join(case["solution"])).json["status"] == "won"
    assert "Upgrade" in play({**case, "version": 99}).err


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [
        ("deed", "scene", 40),
        ("deed", "culprits", []),
        ("stage", "twist", "x"),
        ("accounts", "told", [[0]]),
        ("deed", "when", "x"),
        ("accounts", "companions", [[2, 9]] * 5),
        ("gossip", "sightings", [[[2, 0, 1, 40]]] * 5),
    ],
)
def test_a_damaged_case_names_the_place(play, part, key, value):
    case = json.loads(SAVED_CASE.read_text())
    case["world"][part][key] = value
    result = play(case)
    assert result.status == 2
    assert f"world.{part}.{key}" in result.err
