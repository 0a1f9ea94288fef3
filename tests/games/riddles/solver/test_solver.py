from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.riddles.kit import KITCHEN, SETTINGS, changed, orders
from tests.games.riddles.twin import accepted_plates
from workbench.games.riddles.content.settings import Judging
from workbench.games.riddles.language.parser import parse
from workbench.games.riddles.solver.solver import Answers

SMALL = changed(
    kitchen={
        "bread": "bread",
        "ingredients": [
            {"id": name, "name": name, "level": level}
            for name, level in (("bread", 1), ("egg", 1), ("milk", 2), ("yogurt", 3))
        ],
        "equipment": [
            {"id": "pan", "name": "pan", "level": 2, "verbs": ["fry"], "adjectives": ["fried"]}
            | {"prepares": ["egg"], "turns": {"milk": "yogurt"}},
            {"id": "mill", "name": "mill", "level": 3, "verbs": ["grind"], "adjectives": ["ground"]}
            | {"prepares": ["fried egg"]},
        ],
    }
).kitchen


@settings(max_examples=200)
@given(
    orders(SMALL, loose=True), st.booleans(), st.booleans(), st.integers(1, 3), st.sampled_from([4, 4, 3, 2])
)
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
