"""What planning keeps, what it keeps secret, and how it names a day."""

import json
import re
from datetime import date, timedelta
from itertools import pairwise

import pytest

import workbench as wb
from tests.daily import set_clock
from workbench.engine.registry import game_names


def uids(calendar):
    return calendar.frame()["uid"].tolist()


def test_the_command_keeps_all_that_it_was_not_asked_to_change(cli, tmp_path):
    cli("init", tmp_path)
    again = ("calendar", "testimony", "May", "--design", tmp_path, "--json")
    cli(
        *again,
        "--days",
        30,
        "--seed",
        "S",
        "--start",
        "2127-05-03",
        "--ramp",
        "easy,hard",
        "--gap",
        "cards=9",
    )
    cli("day", "May", 30, "--note", "Finale", "--design", tmp_path)
    file = tmp_path / "content/collections/May.jsonl"
    before, days = (
        file.read_bytes(),
        cli("collections", "May", "--design", tmp_path, "--json").json["puzzles"],
    )
    assert cli(*again).status == 0
    assert file.read_bytes() == before
    assert cli(*again, "--days", 32, "--gap", "scenario=2").json["puzzles"][:30] == days
    gaps = json.loads(file.read_text().splitlines()[0])["calendar"]["gaps"]
    assert gaps == {"scenario": 2, "night": 3, "cards": 9}


def test_a_new_seed_deals_over_no_day_that_was_placed_swapped_locked_or_noted(tmp_path):
    design = wb.load()
    week = design.calendar("testimony", "Week", days=7, seed="a")
    week.replace(1, design.generate("testimony", seed="mine"))
    week.swap(2, 3)
    week.lock(4)
    week.note(5, "A fine trap")
    before = week.frame()
    design.save(tmp_path)
    after = wb.load(tmp_path).calendar("testimony", "Week", seed="b").frame()
    assert after["uid"].eq(before["uid"]).tolist() == [True] * 5 + [False] * 2
    assert after["note"].equals(before["note"])


@pytest.mark.parametrize(
    ("hold", "words"),
    [
        (lambda week: week.note(3, "Finale"), 'day 3, which has the note "Finale"'),
        (lambda week: week.lock(3), "day 3, which is locked"),
        (lambda week: week.swap(1, 3), "day 3, which was placed by hand"),
    ],
)
def test_fewer_days_drop_none_that_a_designer_worked_on(hold, words):
    design = wb.load()
    hold(week := design.calendar("testimony", "Week", days=4, seed="a", ramp="easy"))
    with pytest.raises(wb.InputError, match=words):
        design.calendar("testimony", "Week", days=2)
    assert len(week) == 4
    assert len(design.calendar("testimony", "Week", days=3)) == 3


def test_a_day_whose_date_has_come_is_neither_dealt_again_nor_dropped(monkeypatch):
    set_clock(monkeypatch, "2027-03-10T09:00Z")
    design, today = wb.load(), date(2027, 3, 10)
    before = uids(design.calendar("testimony", "Week", days=4, ramp="easy", start=today - timedelta(1)))
    after = design.calendar("testimony", "Week", seed="").frame()
    assert after["uid"].eq(before).tolist() == [True, True, False, False]
    with pytest.raises(wb.InputError, match=f"{today}, which has come"):
        design.calendar("testimony", "Week", days=1)


def test_a_new_ramp_start_or_gap_deals_only_the_days_that_it_must():
    design = wb.load()
    before = uids(design.calendar("casefiles", "Week", days=4, seed="a", ramp="easy,hard"))
    assert uids(design.calendar("casefiles", "Week", start="2127-03-01")) == before
    after = design.calendar("casefiles", "Week", ramp="easy,medium").frame()
    assert after["uid"].eq(before).tolist() == [True, False] * 2
    assert (after["difficulty"].tolist(), after["date"][0]) == (["easy", "medium"] * 2, "2127-03-01")
    assert design.calendar("casefiles", "Week", gaps={"household": 3}).problems == []


def test_planning_with_nothing_changed_deals_again_under_an_edited_design():
    design = wb.load()
    design.calendar("testimony", "Week", days=2, seed="a", ramp="easy").lock(1)
    design.update({"testimony.difficulties.easy.turns": 2})
    first, second = (hand.data["origin"]["design"] for hand in design.calendar("testimony", "Week"))
    assert first != second == design.generate("testimony").data["origin"]["design"]


@pytest.mark.parametrize("game", game_names())
def test_neither_the_seed_nor_a_days_origin_deals_another_day(game):
    design = wb.load()
    calendar = design.calendar(game, "Daily", days=3, seed=1)
    replaced = calendar[2].data
    calendar.replace(2)
    days = [replaced, *(puzzle.data for puzzle in calendar)]
    for day in days:
        origin = day["origin"]
        for seed in {"1", *(other["origin"]["seed"] for other in days if other is not day)}:
            guess = design.generate(game, seed=seed, number=origin["number"], **origin["options"])
            assert guess.data["uid"] != day["uid"]


def test_only_a_seed_that_was_given_repeats_a_calendar(tmp_path):
    def planned(**seed):
        return uids(wb.load().calendar("testimony", "Daily", days=3, **seed))

    assert planned(seed="kept secret") == planned(seed="kept secret")
    assert not {*planned()} & {*planned()}
    wb.load().calendar("riddles", "Daily", days=2, seed="kept secret").ship(tmp_path)
    assert not any(b"kept secret" in path.read_bytes() for path in tmp_path.rglob("*.*"))


@pytest.mark.parametrize("starts", [("2027-01-18", "2027-02-01"), (None, None)])
def test_february_repeats_nothing_of_january_and_keeps_its_gaps_across_the_join(starts):
    design = wb.load()
    months = [
        design.calendar("casefiles", name, days=14, seed=1, start=start, ramp="easy,medium,hard")
        for name, start in zip(("January", "February"), starts, strict=True)
    ]
    assert not {*uids(months[0])} & {*uids(months[1])}
    objects = [title.split(": ")[1] for month in months for title in month.frame()["title"]]
    assert all(len(set(objects[day : day + 14])) == 14 for day in range(15))
    months[1].replace(1, months[0][14])
    assert (
        f"object as on {(starts[0] and '2027-01-31') or 'day 14'} of “January”"
        in months[1].frame()["repeats"][0]
    )


def test_the_rules_hold_across_the_join_of_calendars_and_a_break_there_is_named():
    design = wb.load()
    starts = {"First": "2127-03-01", "Third": "2127-03-07", "Second": "2127-03-04", "Fourth": "2127-03-10"}
    for name, start in starts.items():
        design.calendar("testimony", name, days=3, seed=1, start=start, ramp="normal")
    parts = [design.collection(name) for name in sorted(starts, key=starts.get)]
    kinds = [kind for part in parts for kind in part.frame()["kind"]]
    assert all(today != tomorrow for today, tomorrow in pairwise(kinds))
    assert all("eat_the_contest" in kinds[day : day + 7] for day in range(6))
    parts[1].replace(1, parts[0][3])
    assert any("two days running” does not hold. It fails on 2127-03-04" in it for it in parts[1].problems)


def test_a_calendar_that_runs_beside_another_leaves_it_sound():
    design = wb.load()
    for name, start in (("First", "2127-03-05"), ("Beside it", "2127-03-01")):
        design.calendar("testimony", name, days=14, seed=1, start=start, ramp="normal")
    assert [design.collection(name).problems for name in design.collections()] == [[], []]


@pytest.mark.parametrize("start", ["2027-01-045", "2027-01-04x", "2027-02-30", "2027-W01"])
def test_a_start_that_is_not_a_date_is_refused(start):
    with pytest.raises(wb.InputError, match="is not a date"):
        wb.load().calendar("testimony", "Week", days=1, start=start)


def test_a_day_is_named_by_its_date(cli, tmp_path):
    design = wb.load()
    calendar = design.calendar("testimony", "Week", days=7, seed="a", start="2027-01-30")
    design.update({"testimony.rules.contested_percent": 10})
    calendar = design.calendar("testimony", "Week", gaps={"cards": 7})
    before = uids(calendar)
    assert calendar.problems
    assert not re.search(r"days? \d", " ".join(calendar.problems))
    calendar.swap("2027-01-31", "2027-02-02")
    assert uids(calendar)[1:4] == before[3:0:-1]
    design.save(tmp_path)
    assert "2027-02-01" in cli("day", "Week", "2027-02-01", "--lock", "--design", tmp_path).out
    assert '2027-02-01 of "Week" is locked' in cli("day", "Week", 3, "--replace", "--design", tmp_path).err
    assert "2027-01-30 to 2027-02-05" in cli("day", "Week", "2027-02-06", "--design", tmp_path).err


def test_a_calendar_of_the_first_format_keeps_its_swapped_days_and_can_be_made_secret(tmp_path):
    design = wb.load()
    design.keep("Old", [design.generate("testimony", seed=1, number=number) for number in (1, 3, 2, 1004)])
    design.save(tmp_path)
    file = tmp_path / "content/collections/Old.jsonl"
    heading, rest = file.read_text().replace('"placed":false,', "").split("\n", 1)
    plan = {"days": 4, "seed": "1", "ramp": ["normal"], "gaps": {}, "options": {}, "start": None}
    file.write_text(json.dumps(json.loads(heading) | {"version": 1, "calendar": plan}) + "\n" + rest)
    design = wb.load(tmp_path)
    old = design.collection("Old")
    before = uids(old)
    assert "days 1, 4 straight from the seed" in " ".join(old.problems)
    design.calendar("testimony", "Old", seed="")
    assert old.frame()["uid"].eq(before).tolist() == [False, True, True, False]
    assert "seed" not in " ".join(old.problems)
