import io
import json
import os
import subprocess
import sys

import pytest

from tests.games.testimony.hands import MIDNIGHT_FILE, midnight, variant
from workbench.games.testimony.play.puzzle_file import read_hand, read_hand_file, write_hand
from workbench.games.testimony.play.rules import opening


@pytest.fixture
def saved(tmp_path):
    def save(data):
        path = tmp_path / "hand.json"
        path.write_text(json.dumps(data))
        return path

    return save


def test_solve(cli):
    result = cli("testimony", "solve", MIDNIGHT_FILE, "--json").json
    assert (result["winning_lines"], result["best"]) == (528, {"turns": 1, "scrutiny": 1, "cards": 3})
    assert "Best line: thumb+crossword+list" in cli("testimony", "solve", MIDNIGHT_FILE).out


def test_an_unwinnable_hand_is_a_result(cli, saved):
    done = cli("testimony", "solve", saved(midnight(resistance=999)), "--json")
    assert (done.status, done.json["best"], done.json["checks"]["winnable"]) == (0, None, False)


def test_play_lists_and_skips_a_blocked_submission(cli):
    result = cli("testimony", "play", MIDNIGHT_FILE, "--moves", "thumb; latte", "--json").json
    expected = {"status": "playing", "damage": 7, "scrutiny": 0, "turns_used": 1, "blocked": ["latte"]}
    assert result.items() >= expected.items()


def test_play_uses_the_rules_of_the_design(cli):
    words = ("testimony", "play", MIDNIGHT_FILE, "--moves", "thumb + list", "--json")
    changes = (
        "--set",
        "testimony.rules.contested_percent=100",
        "--set",
        "testimony.rules.corroboration_percent=50",
    )
    assert cli(*words, *changes).json["damage"] == 36


def test_a_dealt_hand_keeps_the_rules_that_it_was_proved_under(cli, saved):
    changes = ("rules.contested_percent=20", "difficulties.normal.cards_per_turn=4", "fairness.margin_low=2")
    changes += ("contradictions.between_rooms.minor_up_to=9", "difficulties.normal.margin=3")
    proved_under = [word for change in changes for word in ("--set", f"testimony.{change}")]
    (data,) = cli("testimony", "deal", *proved_under, "--json").lines
    solved = cli("testimony", "solve", saved(data), "--json").json
    assert (data["cards_per_turn"], data["rules"]["contested_percent"]) == (4, 20)
    assert solved == cli("testimony", "solve", saved(data), *proved_under, "--json").json
    assert all(solved["checks"].values())


@pytest.mark.parametrize(
    ("stated", "change", "damage"),
    [
        ({"rules": {"contested_percent": 100, "scrutiny_cap": None}}, "rules.scrutiny_cap=5", 30),
        ({"rules": {"contested_percent": 100}}, "rules.contested_percent=50", 23),
        ({"cards_per_turn": 1}, "difficulties.hard.cards_per_turn=2", None),
        ({"cards_per_turn": 1}, "difficulties.normal.cards_per_turn=2", 23),
        ({}, "difficulties.normal.cards_per_turn=1", None),
    ],
)
def test_set_outranks_the_rules_in_a_file(cli, saved, stated, change, damage):
    words = ("--moves", "thumb+list", "--set", f"testimony.{change}", "--json")
    done = cli("testimony", "play", saved(midnight(**stated)), *words)
    assert done.json["damage"] == damage if damage else "1 card, not 2" in done.err


def test_a_file_that_states_nothing_plays_three_cards_a_turn_under_any_design(cli, tmp_path):
    changes = ("difficulties.normal.cards_per_turn=1", "rules.corroboration_percent=0")
    cli("init", tmp_path / "d", *(word for change in changes for word in ("--set", f"testimony.{change}")))
    words = ("--moves", "thumb+crossword+list", "--design", tmp_path / "d", "--json")
    assert cli("testimony", "play", MIDNIGHT_FILE, *words).json["damage"] == 33


def test_a_designer_may_leave_out_or_null_all_but_ids_and_powers(cli, saved):
    cards = [
        {"id": "a", "power": 5},
        {"id": 7, "power": 5, "name": None, "trust": None, "proves": None, "refutes": None, "claim": None},
        {"id": "c", "power": 5, "claim": {"start": "2:05", "end": "02:10"}, "artist": "Somebody"},
        {"id": "d", "power": 5, "claim": {"start": "02:05", "end": "02:10", "location": None, "state": None}},
    ]
    path = saved(
        {"resistance": 20, "turns": 2, "concerns": [], "counters": None, "type": None, "cards": cards}
    )
    result = cli("testimony", "play", path, "--moves", "a+7; c+d", "--json").json
    assert (result["status"], result["damage"]) == ("won", 20)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (midnight({"thumb": {"power": "lots"}}), "cards.thumb.power: Must be a whole number"),
        (midnight({"thumb": {"power": True}}), "cards.thumb.power: Must be a whole number"),
        (midnight({"thumb": {"proves": ["IDENTTY"]}}), 'Did you mean "IDENTITY"'),
        (midnight({"thumb": {"flavour": "x"}}), 'Did you mean "flavor"'),
        (midnight({"thumb": {"id": "list"}}), 'Two cards have the id "list"'),
        (midnight({"smudge": {"refutes": ["peep"]}}), 'Did you mean "peephole"'),
        (midnight({"thumb": {"claim": {"start": "25:00", "end": "01:00"}}}), "cards.thumb.claim.start"),
        (midnight({"thumb": {"claim": {"start": "00:10", "end": "23:50"}}}), "before it starts"),
        (midnight(difficulty="nromal"), 'Did you mean "normal"'),
        (midnight(difficulty=["easy"]), "difficulty"),
        (midnight(cards_per_turn=0), "cards_per_turn"),
        (midnight(rule={"scrutiny_cap": 4}), 'Did you mean "rules"'),
        (midnight(rules={"scrutiny_cap": "many"}), "rules.scrutiny_cap: Must be a whole number"),
        (midnight(version=2), "Upgrade the workbench"),
        ({"cards": [{"id": f"c{n}", "power": 1} for n in range(40)]}, "at most 10"),
        ({}, "cards: This is missing"),
    ],
)
def test_a_bad_hand_is_refused_with_its_place(cli, saved, data, message):
    done = cli("testimony", "solve", saved(data), "--json")
    assert (done.status, done.out) == (2, "")
    assert "hand.json" in done.err
    assert message in done.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            ("play", MIDNIGHT_FILE, "--moves", "thumb; lsit"),
            'Move 2, "lsit": Unknown card "lsit". Did you mean "list"',
        ),
        (("play", MIDNIGHT_FILE, "--moves", "thumb+"), "is not a submission"),
        (("deal", "--type", "trapp"), 'Did you mean "trap"'),
        (("week", "--difficulty", "exprt"), 'Did you mean "expert"'),
        (("deal", "--set", "testimony.rules.contested_percent=150"), "testimony.rules.contested_percent"),
        (("deal", "--set", "testimony.difficulties.normal.resistance=999"), "normal.resistance (999)"),
    ],
)
def test_bad_requests_exit_2(cli, words, message):
    done = cli("testimony", *words, "--json")
    assert (done.status, done.out) == (2, "")
    assert message in done.err


def test_a_dealt_hand_can_be_solved_and_won(cli, saved):
    (data,) = cli("testimony", "deal", "--difficulty", "hard", "--type", "counter_heavy", "--json").lines
    solved = cli("testimony", "solve", saved(data), "--json").json
    assert data["type"] == "counter_heavy"
    assert data["type"] in solved["types"]
    assert (
        cli("testimony", "play", saved(data), "--moves", solved["best_line"], "--json").json["status"]
        == "won"
    )
    assert (
        data["cards"][0]["name"]
        in cli("testimony", "deal", "--difficulty", "hard", "--type", "counter_heavy").out
    )


def test_a_dealt_hand_stripped_of_its_prose_solves_the_same(cli, saved):
    (data,) = cli("testimony", "deal", "--type", "trap", "--json").lines
    whole = cli("testimony", "solve", saved(data), "--json").json
    data["cards"] = [card | {"name": None, "source": None, "flavor": None} for card in data["cards"]]
    bare = cli("testimony", "solve", saved(data | {"scenario": {"story": None}}), "--json").json
    assert bare | {"evidence": None} == whole | {"evidence": None}


def test_week(cli):
    days = cli("testimony", "week", "--seed", "007", "--json").lines
    assert [day["difficulty"] for day in days] == [
        "easy",
        "easy",
        "normal",
        "normal",
        "hard",
        "hard",
        "expert",
    ]
    assert "eat_the_contest" in [day["type"] for day in days]


def test_a_series_is_the_same_in_another_process_and_only_appends(cli):
    words = ["testimony", "deal", "--seed", "-3", "--json", "--count"]
    program = "from workbench.cli.main import main; main()"
    other = subprocess.run(
        [sys.executable, "-c", program, *words, "30"],
        env={**os.environ, "PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert other.stdout.splitlines()[:10] == cli(*words, 10).out.splitlines()


def test_with_no_file_a_dealt_hand_is_played_in_the_terminal(cli, saved, monkeypatch):
    (data,) = cli("testimony", "deal", "--seed", "7", "--difficulty", "easy", "--json").lines
    best = cli("testimony", "solve", saved(data), "--json").json["best_line"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("nonsense\n" + best.replace("; ", "\n")))
    done = cli("testimony", "play", "--seed", "7", "--option", "difficulty=easy")
    assert 'Unknown card "nonsense"' in done.out
    assert done.out.splitlines()[-1].startswith("Won: ")


def test_moves_end_with_the_cards_left_or_else_the_grade(cli):
    words = "testimony", "play", MIDNIGHT_FILE, "--moves"
    assert all(card["name"] in cli(*words, "").out for card in midnight()["cards"])
    assert "Pantry thumbprint" not in cli(*words, "thumb").out
    assert "Grade S." in cli(*words, "thumb+crossword+list").out


@pytest.mark.parametrize("preview", ["all", "damage", "none"])
def test_a_hand_file_keeps_its_preview_under_any_design(preview):
    dealt_under, read_under = variant(preview=preview), variant(preview="damage")
    data = write_hand(dealt_under, read_hand(dealt_under, midnight()))
    assert opening(*read_hand_file(read_under, data)).preview == preview
