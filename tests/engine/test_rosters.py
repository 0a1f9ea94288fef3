import pickle
from typing import Annotated, Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import model_validator

from workbench.design.tunable import inherited_settings, setting_at, tunables
from workbench.engine.editing.edits import InvalidSettings, edited, validated, value_at
from workbench.engine.editing.rosters import Roster, as_for, check_rosters, overrides, overriding
from workbench.engine.errors import InputError
from workbench.engine.settings import Settings, content, number, setting


class Rules(Settings):
    cap: int = number("Cap", "The most.", 1, 9)
    hidden: bool = setting("Hidden", "Out of sight.")


class Difficulty(Settings):
    size: int = number("Size", "How big.", 0, 999)
    rules: Annotated[dict[str, Any], overriding(Rules)] = overrides("Own rules")


class Hand(Settings):
    id: str
    difficulty: str


ROSTER = Roster("difficulty", used_by=("week.*", "hands.*.difficulty"), overrides=("rules",), most=5)


class Example(Settings):
    difficulties: Annotated[dict[str, Difficulty], ROSTER] = setting("Difficulty", "")
    rules: Rules = setting("Rules", "")
    week: tuple[str, ...] = content("Week", "")
    hands: tuple[Hand, ...] = content("Hands", "")

    @model_validator(mode="after")
    def _references_hold(self):
        check_rosters(self)
        return self


DATA = {
    "difficulties": {"easy": {"size": 1}, "spare": {"size": 2}, "hard": {"size": 3}},
    "rules": {"cap": 5, "hidden": False},
    "week": ["easy", "hard", "hard"],
    "hands": [{"id": "first", "difficulty": "hard"}],
}
START = validated(Example, DATA)


def changed(*assignments, start=START):
    return edited(start, dict(f"difficulties.{text}".split("=", 1) for text in assignments))


def test_a_copy_follows_its_source_and_can_be_changed_in_the_same_edit():
    after = changed("Très <dur>.copy_of=easy", "Très <dur>.size=7")
    sizes = [(name, entry.size) for name, entry in after.difficulties.items()]
    assert sizes == [("easy", 1), ("Très <dur>", 7), ("spare", 2), ("hard", 3)]


def test_references_follow_a_rename():
    after = changed("hard.rename=Brutal")
    assert list(after.difficulties) == ["easy", "spare", "Brutal"]
    assert (after.week, after.hands[0].difficulty) == (("easy", "Brutal", "Brutal"), "Brutal")
    assert changed("Brutal.rename=hard", start=after) == START


def test_a_removal_is_refused_until_something_takes_over_what_uses_it():
    with pytest.raises(InputError, match=r"week\.1, week\.2 and hands\.first\.difficulty.*takes its place"):
        changed("hard.remove=yes")
    assert changed("hard.remove=spare").week == ("easy", "spare", "spare")
    assert list(changed("spare.remove=yes").difficulties) == ["easy", "hard"]


@pytest.mark.parametrize(
    ("assignments", "named"),
    [
        (["x.copy_of=hadr"], 'mean "hard"'),
        (["hadr.rename=x"], 'mean "hard"'),
        (["hard.remove=esy"], 'mean "easy"'),
        (["spare.remove=no"], '"yes"'),
        (["hard.rename=EASY"], "already"),
        (["hard.copy_of=easy"], "already"),
        (["v1.5.copy_of=easy"], '"v1.5"'),
        (["hard.rename=@sum"], "letter or digit"),
        (["hard.rename="], "letter or digit"),
        ([f"hard.rename={'x' * 31}"], "30"),
        ([f"{name}.copy_of=easy" for name in "abc"], "1 to 5"),
        (["spare.remove=yes", "hard.remove=easy", "easy.remove=yes"], "only difficulty"),
        (["hard.rules.cap=10"], r"hard\.rules\.cap: .*9"),
        (["hard.rules.cpa=1"], 'mean "cap"'),
    ],
)
def test_a_bad_change_names_its_cause(assignments, named):
    with pytest.raises(InputError, match=named):
        changed(*assignments)


def test_a_reference_left_behind_in_a_file_is_reported_at_its_place():
    with pytest.raises(InvalidSettings) as refusal:
        validated(Example, DATA | {"difficulties": {"easy": {"size": 1}, "harder": {"size": 3}}})
    assert [fault.place for fault in refusal.value.faults] == [
        ("week", 1),
        ("week", 2),
        ("hands", 0, "difficulty"),
    ]
    assert 'mean "harder"' in refusal.value.faults[0].message


NAMES = st.sampled_from(["easy", "spare", "hard", "new", "yes"])


@settings(max_examples=100)
@given(st.lists(st.tuples(NAMES, st.sampled_from(["copy_of", "rename", "remove"]), NAMES), max_size=8))
def test_a_day_changes_its_values_only_when_a_removal_hands_it_over(steps):
    now = START
    for name, operation, value in steps:
        try:
            after = changed(f"{name}.{operation}={value}", start=now)
        except InputError:
            continue
        days = [value if operation == "remove" and day == name else day for day in now.week]
        assert [after.difficulties[day] for day in after.week] == [now.difficulties[day] for day in days]
        now = after


def test_an_override_holds_for_one_difficulty_until_it_is_dropped():
    own = pickle.loads(pickle.dumps(changed("hard.rules.cap=2")))
    own = edited(own, {"rules.hidden": True})
    played_by = {name: dict(as_for(own, "difficulties", name).rules) for name in ("easy", "hard")}
    assert played_by == {"easy": {"cap": 5, "hidden": True}, "hard": {"cap": 2, "hidden": True}}
    assert [value_at(own, f"difficulties.{name}.rules.cap") for name in ("easy", "hard")] == [5, 2]
    assert as_for(own, "difficulties", "hard") != own
    assert changed("hard.rules.cap=shared", start=changed("hard.rules.cap=2")) == START


def test_an_override_is_a_setting_of_its_difficulty(monkeypatch):
    monkeypatch.setattr("workbench.design.tunable.group_field", lambda *_: "difficulties")
    own = changed("hard.rules.cap=2")
    [setting] = [setting for setting in tunables("game", own) if setting.overrides]
    assert (setting.path, setting.value, setting.keys) == ("game.difficulties.hard.rules.cap", 2, ("hard",))
    assert "Hard" in next(
        setting.description for setting in tunables("game", own) if setting.path == "game.rules.cap"
    )
    assert len(inherited_settings("game", own)) == 5
    assert setting_at("game", own, "game.difficulties.easy.rules.cap").value == 5
