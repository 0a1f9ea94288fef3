import io
import json
import shutil
from pathlib import Path

import pytest

from tests.games.riddles.kit import SETTINGS, played
from workbench.engine.paths import CONTENT

FIXTURES = Path(__file__).parents[2] / "fixtures" / "riddles"


@pytest.mark.parametrize(
    ("text", "plate", "kind", "reason"),
    [
        ("2 tomato, 1 cheese", "tomato,tomato,cheese", "COUNT", None),
        ("2 tomato, 1 cheese", "tomato,cheese", "COUNT", "Wrong set"),
        ("For the riddle: cut tomato + olive oil.", "Sliced Tomato, olive oil", "COOKING", None),
        ("6 items", ",".join(["egg"] * 7), "TOTALCOUNT", "Wrong total count"),
        ("1 egg", "", "COUNT", "Nothing to serve"),
    ],
)
def test_judge(cli, text, plate, kind, reason):
    result = cli("riddles", "judge", text, "--plate", plate, "--json")
    assert (result.status, result.json) == (0, {"type": kind, "correct": reason is None, "reason": reason})


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["judge", "2 tomatto", "--plate", "egg"], '"tomato"'),
        (["judge", "1 egg", "--plate", "eg"], '"egg"'),
        (["judge", "1 bacon", "--plate", "bacon", "--level", "1"], "level 2"),
        (["judge", "Egg, no meat", "--plate", "egg,milk", "--level", "1"], "level 3"),
        (["judge", "Egg, no meat", "--plate", "egg" + ",bread" * 6], "holds 6"),
        (["draw", "--level", "4"], "boss"),
        (["draw", "--count", "0"], "from 1"),
        (["draw", "--set", "riddles.levels.L1.seconds=-1"], "riddles.levels.L1.seconds"),
        (["list", FIXTURES / "faulty-bank.csv"], "line 12"),
        (["lint", "missing.csv"], "missing.csv"),
        (["propose", "--type", "cooking", "--level", "1"], "level 1"),
        (["play", "--moves", "take egg; take egg"], "Hands full"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(cli, words, message):
    result = cli("riddles", *words, "--json")
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_lint_reads_every_row_of_a_file_that_is_all_on_one_line(cli, tmp_path):
    texts = (("a", "2 tomatoe"), ("b", "1 cheese"), ("b", "2 cheese"))
    rows = [{"id": name, "level": 1, "text": text} for name, text in texts]
    (file := tmp_path / "bank.json").write_text(json.dumps(rows))
    found = [(each["id"], each["rule"]) for each in cli("riddles", "lint", file, "--json").lines]
    assert found == [("a", "unknown_word"), ("b", "repeated_id")]


def test_lint_reports_every_error_in_one_run(cli):
    result = cli("riddles", "lint", FIXTURES / "faulty-bank.csv", "--json")
    assert result.status == 1
    assert [(found["line"], found["id"], found["rule"]) for found in result.lines] == [
        (3, "soon_olives", "ingredient_level"),
        (4, "soon_board", "equipment_level"),
        (4, "soon_board", "type_level"),
        (5, "tower", "sandwich_size"),
        (6, "heap", "unsatisfiable"),
        (7, "only_a_ban", "ban_only"),
        (8, "at_odds", "unsatisfiable"),
        (9, "unmade", "no_such_item"),
        (10, "misspelt", "unknown_word"),
        (11, "spelt_out", "number_word"),
        (12, "good", "repeated_id"),
    ]
    assert {found["severity"] for found in result.lines} == {"error"}


@pytest.mark.parametrize(
    "file", [[], [FIXTURES / "structured-bank.json"], [CONTENT / "riddles" / "bank.yaml"]]
)
def test_a_clean_bank_lints_silently(cli, file):
    result = cli("riddles", "lint", *file, "--json", "--strict")
    assert (result.status, result.out) == (0, "")


def test_warnings_fail_only_a_strict_lint(cli):
    words = ["riddles", "lint", "--set", "riddles.bonus.simple=5"]
    assert (cli(*words).status, cli(*words, "--strict").status) == (0, 1)


def test_lint_places_an_error_in_a_designs_own_bank(cli, tmp_path):
    bank = shutil.copytree(CONTENT / "riddles", tmp_path / "riddles") / "bank.yaml"
    bank.write_text(
        "version: 1\nbank:\n- {id: a, level: L1, text: 1 egg}\n- {id: b, level: 1, text: 2 eggs}\n"
    )
    result = cli("riddles", "lint", "--design", tmp_path, "--json")
    assert (result.status, result.json["file"], result.json["line"]) == (1, str(bank), 4)


def test_list_reads_a_bank_as_excel_saves_it(cli, tmp_path):
    file = tmp_path / "bank.csv"
    rows = (
        "Entrées;;\r\n;;\r\nLevel;ID; Text \r\nL1;crème;2 egg\r\nl2;007;Egg, "
        "NO meat\r\n3;no;SLICED cheese\r\n"
    )
    file.write_bytes(rows.encode("cp1252"))
    assert [(r["id"], r["type"], r["level"]) for r in cli("riddles", "list", file, "--json").lines] == [
        ("crème", "COUNT", 1),
        ("007", "EXCLUDE", 2),
        ("no", "COOKING", 3),
    ]


def test_draw_is_what_a_player_is_served_and_a_longer_count_only_appends(cli):
    def draw(count):
        lines = cli("riddles", "draw", "--level", "L2", "--seed", "test", "--count", count, "--json").lines
        return [line["id"] for line in lines]

    skipped = played(SETTINGS, "skip;" * 50, level="2").view.results
    assert draw(50) == [result.riddle_id for result in skipped] == draw(80)[:50]


def test_play_replays_a_recorded_run(cli):
    run = played(SETTINGS).played_by("average")
    result = cli("riddles", "play", "--seed", "test", "--moves", ";".join(run.moves), "--json").json
    assert (result["status"], result["score"], result["plates"]) == ("won", 30, len(run.view.results))


def test_with_no_moves_a_run_is_played_in_the_terminal(cli, monkeypatch):
    run = played(SETTINGS, level="3")
    typed = ["serve", *run.game.solution(run.puzzle, run.deal)]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))
    done = cli("riddles", "play", "--seed", "test", "--option", "level=3")
    assert SETTINGS.text.nothing_to_serve in done.out
    assert done.out.splitlines()[-1].startswith(f"{SETTINGS.text.boss_reached}: score 30")
