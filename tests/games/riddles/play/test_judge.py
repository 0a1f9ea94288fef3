import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.riddles import spec
from tests.games.riddles.kit import KITCHEN, SETTINGS, changed, orders
from tests.games.riddles.twin import accepted_plates
from workbench.games.riddles.content.settings import BankEntry, Judging
from workbench.games.riddles.language.parser import parse
from workbench.games.riddles.lint.riddles import review
from workbench.games.riddles.play.judge import judge
from workbench.games.riddles.solver.solver import Answers


def reason(text, plate, design=SETTINGS):
    fault = judge(parse(text, KITCHEN), tuple(plate.split()), KITCHEN, design.judging)
    return fault and getattr(design.text, fault)


@pytest.mark.parametrize(("level", "text", "kind", "right", "wrong", "why"), spec.BANK + spec.EXAMPLES)
def test_every_listed_riddle_accepts_a_right_plate_and_rejects_a_wrong_one(
    level, text, kind, right, wrong, why
):
    assert review(BankEntry(id="r", level=level, text=text), SETTINGS).riddle.type == kind
    assert reason(text, right) is None
    assert reason(text, wrong) == why
    assert reason(text, "") == "Nothing to serve"


@pytest.mark.parametrize(
    ("text", "plate", "why"),
    [
        ("Bread, no egg", "bread cooked_egg", spec.BAN),
        ("Bread, no milk", "bread yogurt", None),
        ("2 DIFFERENT items", "tomato cut_tomato", spec.TWICE),
        ("2 DIFFERENT items", "milk yogurt", None),
        ("1 tomato", "cut_tomato", spec.SET),
        ("Bread, any, bread", "bread cooked_meat bread", None),
        ("Bread, any, bread, no meat", "bread cooked_meat bread", spec.BAN),
        ("EXACTLY 4 items with meat, no egg", "meat bread bread cheese", None),
        ("EXACTLY 4 items with meat, no egg", "meat bread bread egg", spec.BAN),
        ("EXACTLY 4 items with meat, no egg", "meat bread bread", spec.TOTAL),
        ("EXACTLY 4 items with meat, no egg", "bread bread bread bread", spec.SET),
        ("Tomato + cut tomato", "tomato tomato", spec.RAW),
        ("Tomato + cut tomato", "tomato", spec.SET),
        ("Cooked meat, no egg", "cooked_meat bread", spec.SET),
        ("Bread, cooked egg, bread", "bread egg bread", spec.RAW),
        ("Bread, cooked egg, bread", "bread bread cooked_egg", spec.SANDWICH),
    ],
)
def test_verdicts_at_the_edges(text, plate, why):
    assert reason(text, plate) == why


def test_the_judging_settings_change_verdicts():
    assert reason("Bread, no egg", "bread meat", changed(judging__exclude_allows_extras=False)) == spec.SET
    assert reason("Bread, egg, bread", "bread meat bread", changed(judging__any_sandwich_middle=True)) is None


SMALL = changed(
    kitchen={
        "bread": "bread",
        "ingredients": [
            {"id": name, "name": name, "level": level}
            for name, level in (("bread", 1), ("egg", 1), ("milk", 2), ("yogurt", 3))
        ],
        "equipment": [
            {"id": "pan", "name": "pan", "level": 2, "verbs": ["fry"], "adjectives": ["fried"]}
            | {"prepares": ["egg", "bread"], "turns": {"milk": "yogurt"}}
        ],
    }
).kitchen


@settings(max_examples=300)
@given(orders(SMALL), st.booleans(), st.booleans(), st.integers(1, 3), st.sampled_from([4, 4, 3, 2]))
def test_the_count_of_right_plates_agrees_with_brute_force(order, extras, any_middle, level, plate_size):
    judging = Judging(exclude_allows_extras=extras, any_sandwich_middle=any_middle)
    answers = Answers(order, SMALL, judging, level, plate_size)
    accepted = accepted_plates(answers)
    assert answers.count() == len(accepted)
    examples = answers.examples(4)
    assert bool(examples) == bool(accepted)
    assert all(tuple(sorted(plate)) in accepted and answers.verdict(plate) is None for plate in examples)


def test_near_misses_show_each_way_to_fail():
    answers = Answers.of(parse("3 DIFFERENT items with cut tomato, no egg", KITCHEN), SETTINGS, 3)
    assert {mistake: why for mistake, _, why in answers.near_misses()} == {
        "left raw": "equipment_needed",
        "a banned item": "exclusion_violated",
        "a repeat": "duplicates",
        "one short": "wrong_total",
        "one too many": "wrong_total",
    }
