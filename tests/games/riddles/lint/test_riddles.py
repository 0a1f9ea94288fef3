from collections import Counter

import pytest

from tests.games.riddles import spec
from tests.games.riddles.kit import SETTINGS, changed, records
from workbench.games.riddles.content.settings import TYPES, BankEntry
from workbench.games.riddles.game import BANK
from workbench.games.riddles.generator.proposals import propose
from workbench.games.riddles.lint import menu, review


def rules(text, level=3, design=SETTINGS, **fields):
    found = review(BankEntry(id="r", level=level, text=text, **fields), design).problems
    return [(problem.severity, problem.rule) for problem in found]


@pytest.mark.parametrize(
    ("text", "level", "expected"),
    [
        ("At least 2 tomato", 1, ["range"]),
        ("Bread or cheese", 1, ["or"]),
        ("2 breads", 1, ["plural"]),
        ("Bacon with cheese", 1, ["ingredient_level"]),
        ("Bread, no bacon", 1, ["ingredient_level"]),
        ("COOK: 1 meat", 2, ["equipment_level", "type_level"]),
        ("EXACTLY 4 items with meat, no egg", 1, ["type_level"]),
        ("1 egg", 4, ["level"]),
        ("1 egg", 0, ["level"]),
        ("1 egg and 1 meat and 1 bread, pepper", 1, ["too_long"]),
        ("No egg", 1, ["ban_only"]),
        ("6 egg", 1, ["unsatisfiable"]),
        ("2 items with 3 egg", 2, ["unsatisfiable"]),
        ("3 DIFFERENT items with 2 egg", 2, ["unsatisfiable"]),
        ("Bread, egg, bread, no bread", 1, ["unsatisfiable"]),
        ("COOK: 1 meat (wait 5 seconds)", 3, ["equipment_note"]),
    ],
)
def test_each_rejected_riddle_is_rejected_for_its_own_reason(text, level, expected):
    assert rules(text, level) == [("error", rule) for rule in expected]


@pytest.mark.parametrize(
    ("text", "fields", "rule"),
    [
        ("Avocado + tomato + olive oil + bacon + pepper", {}, "slow_to_read"),
        ("COOK: 1 egg", {"bonus": 46}, "bonus_range"),
        ("Cooked egg + bread", {"bonus": 29}, "bonus_range"),
        ("1 egg", {"bonus": 5}, "bonus_range"),
        ("5 cut cheese", {}, "too_slow"),
    ],
)
def test_warnings(text, fields, rule):
    assert rules(text, design=changed(bonus__head_start=0), **fields) == [("warning", rule)]


def test_a_plate_that_needs_five_stations_is_refused_before_any_route_is_searched():
    verbs = ["boil", "fry", "poach", "steam", "bake"]
    tools = [
        {
            "id": f"{verb}er",
            "name": f"{verb}er",
            "level": 3,
            "verbs": [verb],
            "adjectives": [verb],
            "prepares": ["egg"],
        }
        for verb in verbs
    ]
    design = changed(kitchen__equipment=tools, standards__most_words=10)
    assert rules(" + ".join(f"{verb} egg" for verb in verbs), design=design) == [
        ("error", "too_many_stations")
    ]


def test_a_bonus_on_appearing_counts_towards_the_time():
    assert rules("5 cut cheese", design=changed(bonus__granted="on_appearing", bonus__head_start=0)) == []
    assert rules("5 cut cheese", design=changed(bonus__head_start=5)) == []


@pytest.mark.parametrize(
    ("text", "field", "agrees", "disagrees"),
    [
        ("Bread, egg, bread", "type", "sandwich(3)", "COUNT"),
        ("1 egg", "type", "count", "CONT"),
        ("Tomato and meat, no egg", "ingredients", ["meat", "tomato"], "tomato, meat, egg"),
        ("Cut tomato + olive oil", "ingredients", "tomato; Olive Oil", "cut_tomato"),
        ("2 tomato, 1 cheese", "counts", {"tomato": 2, "cheese": 1}, "tomato: 1, cheese: 1"),
        ("2 tomato, 1 cheese", "counts", '{"cheese": 1, "tomato": 2}', "tomato, cheese"),
        ("Meat, no egg", "exclude", "egg", "egg, bread"),
        ("Bread, cheese, bread", "sandwichMiddle", "cheese", "any"),
    ],
)
def test_structured_fields_must_agree_with_the_text(text, field, agrees, disagrees):
    assert rules(text, **{field: agrees}) == []
    assert rules(text, **{field: disagrees}) == [("error", "field_mismatch")]


def test_a_bank_is_checked_as_a_whole_and_bad_cells_hide_nothing():
    design, problems = BANK.read(
        SETTINGS,
        records(
            {"id": "a", "level": "1", "text": "Bread with 2 egg"},
            {"id": "b", "level": "L1", "text": "2 egg + 1 bread"},
            {"id": "c", "level": "2", "text": "2 egg + 1 bread"},
            {"id": "a", "level": "1", "text": "1 meat"},
            {"id": "", "level": "easy", "text": "2 eggs"},
        ),
    )
    assert design is None
    assert [(found.line, found.column, found.rule) for found in problems] == [
        (3, "text", "same_meaning"),
        (5, "id", "repeated_id"),
        (6, "id", "bad_cell"),
        (6, "level", "bad_cell"),
        (6, "text", "plural"),
    ]


def test_the_shipped_bank_is_clean_complete_and_varied():
    offer = menu(SETTINGS)
    assert [problem for result in offer.reviews for problem in result.problems] == []
    assert {(level, text) for level, text, *_ in spec.BANK} <= {
        (r.level, r.text) for r in offer.riddles.values()
    }
    for level, allowed in ((1, 3), (2, 5), (3, 6)):
        kinds = Counter(riddle.type for riddle in offer.pools[level])
        assert kinds.total() >= 32
        assert set(kinds) == set(TYPES[:allowed])
        assert min(kinds.values()) >= 2


@pytest.mark.parametrize("kind", TYPES)
def test_proposals_are_new_clean_and_of_the_type_asked(kind):
    design = changed(levels__L3__ordered=True)
    riddles = propose(design, 3, kind, 6, "seed")
    assert [riddle.type for riddle in riddles] == [kind] * 6
    grown = changed(
        design, bank=[*SETTINGS.bank, *({"id": r.id, "level": 3, "text": r.text} for r in riddles)]
    )
    assert [problem for result in menu(grown).reviews for problem in result.problems] == []


def test_proposals_end_when_nothing_new_is_left():
    assert [riddle.text for riddle in propose(SETTINGS, 1, "SANDWICH3", 5, "seed")] == []
