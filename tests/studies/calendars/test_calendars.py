"""The rules are checked on exported puzzles, with the specs' numbers and none of the builder's code."""

from itertools import groupby, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from workbench.design.designs import Design
from workbench.engine.registry import game_named
from workbench.engine.streams import Stream
from workbench.studies.calendars.kinds import planned_kinds

RISING = "easy,easy,medium,medium,hard,hard,hard"


def windows(days, span):
    return [days[start : start + span] for start in range(len(days) - span + 1)]


def obeys_rotation(shapes):
    return (
        all(len(set(week)) >= 4 for week in windows(shapes, 7))
        and all(len(list(run)) <= 2 for _, run in groupby(shapes))
        and all(set(five) != {"classic"} for five in windows(shapes, 5))
    )


def obeys_the_week(types):
    return all("eat_the_contest" in week for week in windows(types, 7)) and all(
        one != other for one, other in pairwise(types)
    )


def closest(values):
    """The fewest days between two equal values."""
    return min(
        (b - a for a, x in enumerate(values) for b, y in enumerate(values) if a < b and x == y), default=999
    )


def shapes_of(calendar):
    return [case.data["shape"] for case in calendar]


def test_a_year_of_cases_obeys_rotation_and_keeps_repeats_apart():
    year = wb.load().calendar("casefiles", "Year", days=365, ramp=RISING, seed="y")
    cases = [case.data for case in year]
    assert obeys_rotation([case["shape"] for case in cases])
    assert [case["difficulty"] for case in cases] == (RISING.split(",") * 53)[:365]
    assert len({case["uid"] for case in cases}) == 365
    assert closest([title.split(": ")[1] for title in year.frame()["title"]]) >= 14
    assert year.problems == []


def test_a_year_of_hands_obeys_the_week():
    year = wb.load().calendar("testimony", "Year", days=365, ramp="easy,normal,normal,hard", seed="y")
    hands = [hand.data for hand in year]
    assert obeys_the_week([hand["type"] for hand in hands])
    assert closest([hand["id"] for hand in hands]) >= 3
    assert len({hand["uid"] for hand in hands}) == 365


def test_runs_start_at_the_ramps_levels_and_open_with_fresh_riddles():
    month = wb.load().calendar("riddles", "Month", days=21, seed="m", ramp="easy,2,hard").frame()
    assert month["difficulty"].tolist()[:4] == ["1", "2", "3", "1"]
    assert closest(month["title"].tolist()) >= 7


@pytest.mark.parametrize(
    ("game", "obeys", "needed"),
    [("casefiles", obeys_rotation, "hard"), ("testimony", obeys_the_week, "normal")],
)
@settings(max_examples=15)
@given(data=st.data())
def test_the_rules_hold_across_any_ramp_that_allows_them(game, obeys, needed, data):
    rules, publisher = Design()[game], game_named(game)(Design()[game]).publisher()
    steps = [name for name in rules.difficulties if name != "tutorial"]
    ramp = [needed, *data.draw(st.lists(st.sampled_from(steps), max_size=6))]
    mixes = [publisher.kinds(ramp[day % len(ramp)]) for day in range(365)]
    kinds = planned_kinds(mixes, publisher.window_rules(), Stream(data.draw(st.text(min_size=1))))
    assert obeys(kinds)
    assert all(kind in mix for kind, mix in zip(kinds, mixes, strict=True))


def test_a_rule_that_cannot_hold_is_named_and_the_others_still_hold():
    calendar = wb.load().calendar("casefiles", "Gentle", days=14, seed="m", ramp="easy")
    [problem] = calendar.problems
    assert "Any 7 days hold 4 shapes” cannot hold" in problem
    assert all(len(set(week)) == 3 for week in windows(shapes_of(calendar), 7))


@pytest.mark.parametrize(
    ("game", "key", "obeys"), [("casefiles", "shape", obeys_rotation), ("testimony", "type", obeys_the_week)]
)
def test_replacing_a_day_keeps_the_rules_and_every_other_days_bytes(game, key, obeys, tmp_path):
    calendar = wb.load().calendar(game, "Month", days=15, seed="m")

    def shipped():
        calendar.ship(tmp_path)
        return [(tmp_path / f"puzzles/{uid}.json").read_bytes() for uid in calendar.frame()["uid"]]

    before = shipped()
    for _ in range(4):
        calendar.replace(8)
        assert obeys([puzzle.data[key] for puzzle in calendar])
    after = shipped()
    assert [day for day in range(1, 16) if before[day - 1] != after[day - 1]] == [8]
    assert len(list((tmp_path / "puzzles").iterdir())) == 15


def test_a_locked_day_outlasts_a_new_plan_and_refuses_changes():
    design = wb.load()
    calendar = design.calendar("casefiles", "Month", days=10, seed="m")
    calendar.note(4, "Launch day")
    calendar.lock(4)
    before = calendar.frame()["uid"]
    design.calendar("casefiles", "Month", days=10, seed="another")
    assert calendar.frame()["uid"].eq(before).tolist() == [day == 4 for day in range(1, 11)]
    assert calendar.frame()["note"][3] == "Launch day"
    assert obeys_rotation(shapes_of(calendar))
    for change in (lambda: calendar.replace(4), lambda: calendar.swap(1, 4)):
        with pytest.raises(wb.InputError, match=r"Day 4 .* is locked"):
            change()
    with pytest.raises(wb.InputError, match="is locked"):
        design.calendar("casefiles", "Month", days=3)


def test_a_swap_that_breaks_a_rule_is_named_and_can_be_undone():
    design = wb.load()
    calendar = design.calendar("testimony", "Month", days=14, seed="m")
    types = calendar.frame()["kind"].tolist()
    calendar.swap(2, types.index(types[0], 2) + 1)
    assert any("No type comes two days running” does not hold" in line for line in calendar.problems)
    design.undo()
    assert calendar.frame()["kind"].tolist() == types


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"ramp": "easy,hrad"}, 'Did you mean "hard"'),
        ({"days": 1001}, "1 to 1,000 days"),
        ({"gaps": {"objet": 3}}, 'Did you mean "object"'),
        ({"gaps": {"object": -1}}, "0 to 1,000 days"),
        ({"start": "soon"}, "is not a date"),
        ({"shape": "classic"}, "leave out shape"),
        ({"tutorial": "on"}, "leave out tutorial"),
    ],
)
def test_a_bad_plan_is_refused(asked, message):
    design = wb.load()
    with pytest.raises(wb.InputError, match=message):
        design.calendar("casefiles", "Month", **asked)
    assert design.collections() == []
