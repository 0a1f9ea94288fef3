import contextlib
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.riddles.kit import CHAINED, KITCHEN, SETTINGS, orders
from workbench.games.riddles.content.vocabulary import ROLES, syllables, without_prefix, word_count
from workbench.games.riddles.language.orders import Order, phrase
from workbench.games.riddles.language.parser import parse
from workbench.games.riddles.language.tokens import RiddleError


def wants(cooking=False, **counts):
    return Order(items=tuple(sorted(counts.items())), cooking=cooking)


EGG_SANDWICH = Order(sandwich=True, middle="egg")
FORMS = {
    wants(tomato=2, cheese=1): [
        "2 tomato, 1 cheese",
        "For the riddle: 2 TOMATO & cheese.",
        "“for  the riddle:cheese with 2tomato”",
        "Tomato + cheese + tomato",
        "tomato, cheese, and tomato again",
        "EXACTLY 2 tomato (and 1 cheese)",
        "２\u00a0tomato, 1\u200b cheese",
    ],
    wants(oliveoil=1, olives=1): ["Olive oil + olives", "1 each: oliveoil, olives", "olive_oil with olives"],
    Order((("bread", 1), ("meat", 1)), ("egg",)): ["Bread (NO egg), meat", "Bread, no egg, 1 meat"],
    wants(egg=2, meat=2): ["2 each: egg, meat", "egg and meat (2 each)"],
    wants(bread=2, egg=1, meat=1): ["2 bread, egg, meat"],
    wants(milk=1, meat=1): ["1 of each: milk, meat", "only milk and meat", "1 milk, 1 meat only"],
    Order((("meat", 2),), total=5): [
        "5 items with 2 meat",
        "5 items, including 2 meat",
        "5 items; must include: 2 meat",
    ],
    wants(bread=2, egg=1): ["2 bread, 1 egg", "bread, bread, egg"],
    wants(yogurt=1): ["1 yogurt", "Yogurt (use the saucepan)"],
    wants(True, yogurt=1): [
        "PROCESS: milk → yogurt",
        "process: 1 milk -> 1 yogurt",
        "milk => yogurt",
        "PROCESS: milk",
    ],
    wants(True, cut_tomato=1): [
        "sliced tomato",
        "CUT: tomato",
        "Slice 1 tomato",
        "cut_tomato",
        "SLICE: tomato → cut tomato",
    ],
    wants(True, cut_tomato=1, cut_cheese=2): ["SLICE: tomato + 2 cheese", "cut 2 cheese, sliced tomato"],
    wants(True, cut_tomato=1, cooked_egg=1): ["SLICE: tomato, COOK: egg", "slice tomato and cook egg"],
    wants(True, cut_pepper=1, cheese=1): ["Cut pepper + cheese"],
    EGG_SANDWICH: [
        "Bread, egg, bread",
        "bread, egg, bread again",
        "egg between bread",
        "Egg between 2 bread",
        "SANDWICH: bread + egg + bread",
        "bread → egg → bread",
        "bread–egg–bread",
        "Bread, egg, bread (3 items)",
    ],
    Order(sandwich=True): ["Bread, any, bread", "anything between bread", "bread + any ingredient + bread"],
    Order(sandwich=True, middle="cooked_egg", cooking=True): ["Bread, cooked egg, bread"],
    Order(total=5): [
        "EXACTLY 5 items total",
        "5 items (any ingredients)",
        "Any 5 items",
        "exactly 5",
        "Total: 5",
    ],
    Order(total=4, unique=True): ["4 DIFFERENT items (no repeats)", "4 unique", "4 items, all different"],
    Order((("meat", 1),), ("egg",), 4): ["EXACTLY 4 items with meat, no egg"],
    Order((("meat", 1),), ("cheese", "egg")): [
        "Meat, no egg, no cheese",
        "No egg and no cheese, 1 meat",
        "meat with no egg (NO cheese)",
    ],
}


@pytest.mark.parametrize(("text", "order"), [(text, order) for order in FORMS for text in FORMS[order]])
def test_reads_the_forms_that_authors_use(text, order):
    assert parse(without_prefix(text, SETTINGS.text.prefix), KITCHEN) == order


@pytest.mark.parametrize(
    ("text", "rule", "named"),
    [
        ("At least 2 tomato", "range", "at least"),
        ("2-3 tomato", "range", "2-3"),
        ("2+ egg", "range", "2+"),
        ("2 or more egg", "range", "or more"),
        ("Bread or cheese", "or", "or"),
        ("2 breads", "plural", '"bread"'),
        ("2 tomatoes", "plural", '"tomato"'),
        ("Five cheese", "number_word", "Write 5"),
        ("2 tomatto", "unknown_word", '"tomato"'),
        ("bread without egg", "unknown_word", '"no"'),
        ("bread / egg", "unknown_word", '"/"'),
        ("0 egg", "count", '"0"'),
        ("-2 egg", "count", '"-2"'),
        ("1.5 egg", "count", '"1.5"'),
        ("egg 2", "grammar", '"2"'),
        ("egg and", "grammar", '"and"'),
        ("egg into meat", "grammar", "into"),
        ("egg and anything", "grammar", "any"),
        ("egg, meat, no repeats", "grammar", "how many"),
        ("3 items, 4 items", "grammar", "both 3 and 4"),
        ("2 each: egg, 3 meat", "grammar", "disagrees"),
        ("bread, no cut tomato", "grammar", "no tomato"),
        ("PROCESS: 2 milk → 1 yogurt", "grammar", "same count"),
        ("Bread, no egg and meat", "ambiguous", "no meat"),
        ("Bread (NO egg, meat)", "ambiguous", "no meat"),
        ("Bread, no egg and cut tomato", "ambiguous", "no tomato"),
        ("2 DIFFERENT tomato", "grammar", '"2"'),
        ("PROCESS: milk → yogurt + bread", "no_such_item", 'before "PROCESS:"'),
        ("Cook meat and egg", "ambiguous", "COOK:"),
        ("Cut meat + bread", "no_such_item", "cut meat"),
        ("SLICE: tomato + bread", "no_such_item", "slice bread"),
        ("cook cut tomato", "no_such_item", "add cut tomato under"),
        ("SLICE: 1 tomato (use oven)", "equipment_note", "oven"),
        ("COOK: cut tomato", "equipment_note", "oven"),
        ("SANDWICH: bread + egg + meat + bread", "sandwich_size", "3 items"),
        ("Bread, 2 egg, bread", "sandwich_size", "3 items"),
        ("egg between cheese", "sandwich_size", "3 items"),
        ("Bread, egg, bread, 4 items", "sandwich_size", "not 4"),
        (" . ", "empty", "nothing"),
    ],
)
def test_refuses_rather_than_guesses(text, rule, named):
    with pytest.raises(RiddleError) as caught:
        parse(text, KITCHEN)
    [(found, message)] = pickle.loads(pickle.dumps(caught.value)).faults
    assert found == rule
    assert named in message


def test_names_every_bad_word_at_once():
    with pytest.raises(RiddleError) as caught:
        parse("two eggs or tomatto", KITCHEN)
    assert [rule for rule, _ in caught.value.faults] == ["number_word", "plural", "or", "unknown_word"]


@settings(max_examples=250)
@given(orders(CHAINED.kitchen))
def test_a_riddle_written_from_constraints_parses_back(order):
    assert parse(phrase(order, CHAINED.kitchen), CHAINED.kitchen) == order


WORDS = [*ROLES, *(" ".join(words) for words in CHAINED.kitchen.vocabulary), "1", "2", "3", "bread", "milk"]


@settings(max_examples=800)
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join))
def test_any_text_gives_an_order_or_the_parsers_own_error(text):
    with contextlib.suppress(RiddleError):
        order = parse(text, CHAINED.kitchen)
        assert order.named(CHAINED.kitchen) or order.total or order.banned


def test_marks_are_not_words():
    assert word_count("Yogurt + cut tomato & olive oil -> bread.") == 6
    assert word_count("COOK: 1 meat (use oven, wait 3 seconds)") == 8


def test_syllables_count_pauses_but_not_silent_letters():
    assert syllables("Sliced cheese + 2 tomato, olives.") == 1 + 1 + 1 + 1 + 3 + 1 + 2


@pytest.mark.parametrize(
    ("word", "guess"),
    [("mlik", "milk"), ("egs", "egg"), ("avacado", "avocado"), ("mushroom", None), ("lettuce", None)],
)
def test_a_word_is_suggested_only_for_what_looks_like_a_typo(word, guess):
    with pytest.raises(RiddleError) as caught:
        parse(f"2 {word}", KITCHEN)
    assert (f'Did you mean "{guess}"' in str(caught.value)) if guess else "mean" not in str(caught.value)


def test_an_item_that_no_station_makes_comes_with_the_remedy():
    with pytest.raises(RiddleError, match='add tomato under "prepares"'):
        parse("Cooked tomato", KITCHEN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Bread, egg, meat, bread", "reads as a sandwich.*3 items"),
        ("Must include cheese", "how many items"),
        ("2 tomato only, no egg", "allows no other items"),
        ("4 items, only 2 egg", "allows no other items"),
        ("Feast: 3 cheese", r'"feast"\. If it is a new'),
    ],
)
def test_wording_that_would_mislead_a_player_is_refused(text, message):
    with pytest.raises(RiddleError, match=message):
        parse(text, KITCHEN)
