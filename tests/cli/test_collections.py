import json

import pytest


@pytest.fixture
def in_design(cli, tmp_path):
    cli("init", tmp_path / "design")
    return lambda *words: cli(*words, "--design", tmp_path / "design")


def test_a_calendar_is_planned_changed_and_shipped_alike_twice(in_design, tmp_path):
    planned = in_design(
        "calendar", "casefiles", "May", "--days", 8, "--ramp", "easy, hard", "--seed", "S", "--json"
    )
    days = planned.json["puzzles"]
    assert [day["difficulty"] for day in days] == ["easy", "hard"] * 4
    [third] = in_design("day", "May", 3, "--replace", "--lock", "--note", "Good", "--json").json["puzzles"]
    refused = in_design("day", "May", 3, "--replace")
    assert (refused.status, "is locked" in refused.err) == (2, True)
    for out in ("a", "b"):
        assert in_design("ship", "May", "-o", tmp_path / out).status == 0
    one, other = ([path.read_bytes() for path in sorted((tmp_path / out).rglob("*.*"))] for out in "ab")
    assert one == other
    listed = json.loads((tmp_path / "a/manifest.json").read_text())["puzzles"]
    assert [day["uid"] for day in listed] == [day["uid"] for day in (*days[:2], third, *days[3:])]
    assert third["uid"] != days[2]["uid"]


def test_keep_adds_new_puzzles_each_time_and_says_when_it_finds_too_few(in_design):
    for _ in range(2):
        assert in_design("keep", "testimony", "Tight", "--where", "margin<=12", "--count", 2).status == 0
    short = in_design("keep", "testimony", "Tight", "--where", "margin>900", "--tries", 5)
    assert (short.status, "Found only 0" in short.err) == (1, True)
    assert in_design("collections").out == "Tight: 4 puzzles of testimony\n"
    assert 'Did you mean "Tight"' in in_design("collections", "Tihgt").err
