import pytest

from tests.games.riddles.kit import CHAINED, KITCHEN, changed
from workbench.games.riddles.language.parser import parse
from workbench.games.riddles.language.tokens import RiddleError

# The plate's slots, with _ for an open one, and after | the items that have no slot.
ORDERS = {
    "bread egg cheese": [
        "Bread, then egg, then cheese",
        "bread and then egg followed by cheese",
        "bread, egg, then cheese",
        "First bread, then egg, and finally cheese",
        "First the bread, then add egg, then cheese",
        "First: bread. Next: egg. Last: cheese",
        "bread first, egg second, cheese third",
        "1st bread, 2nd egg, 3rd cheese",
        "1. bread 2. egg 3. cheese",
        "In order: bread, egg and cheese",
        "ORDER: bread + egg + cheese",
        "Bread, egg, cheese (in that order)",
        "bread > egg -> cheese",
        "bread before egg before cheese",
        "cheese after egg after bread",
        "cheese on egg on top of bread",
        "cheese last, egg, bread first",
        "Start with bread, egg, end with cheese",
        "egg between bread and cheese",
        "cheese, egg, bread in reverse order",
    ],
    "bread bread egg": ["2 bread, then egg", "egg after 2 bread", "2 bread with egg on top"],
    "bread egg bread": ["bread, then egg, then bread again"],
    "bread egg meat bread": ["STACK: bread, egg, meat, bread", "bread → egg → meat → bread"],
    "bread _ _": ["3 items, bread first", "bread, then any 2 items", "3 items, starting with bread"],
    "_ egg _": ["3 items, egg in the middle", "anything, then egg, then any", "3 items (egg second)"],
    "bread egg _ _": ["4 items, first bread then egg"],
    "_ _ bread egg": ["4 items: bread, then egg last"],
    "bread _ _ | cheese egg": ["bread, then egg and cheese", "Egg and cheese, bread first"],
    "_ _ cheese | egg": ["3 items with egg, cheese last"],
    "bread yogurt": ["bread, then milk → yogurt"],
    "grilled_cut_tomato bread": ["Cut tomato, then grill it, then bread", "bread after grilled cut tomato"],
}

CHAINS = {
    "grilled_cut_tomato": [
        "Cut, then grill tomato",
        "CUT THEN GRILL: 1 tomato",
        "SLICE → GRILL: tomato",
        "First cut, then grill: tomato",
        "cut and grilled tomato",
        "First cut the tomato, then grill it",
        "Tomato (cut, then grilled)",
        "SLICE: tomato, then GRILL",
        "GRILL: cut tomato (use cutting board)",
        "grill sliced tomato",
        "grilled cut tomato",
        "sliced grilled tomato",
        "tomato → cut tomato → grilled cut tomato",
    ],
    "cut_grilled_meat": ["Grill, then slice meat", "grilled cut meat"],
    "sauce": ["cut, grill, then blend tomato", "tomato → sauce", "1 sauce"],
    "grilled_meat": ["GRILL: meat (use grill)", "grill meat (use the grill)", "grilled meat (grill)"],
    "grilled_cut_tomato grilled_meat": ["GRILL: meat + cut tomato"],
}


@pytest.mark.parametrize(("text", "plate"), [(text, plate) for plate in ORDERS for text in ORDERS[plate]])
def test_reads_the_ways_to_state_an_order(text, plate):
    order, (slots, _, loose) = parse(text, CHAINED.kitchen), plate.partition("|")
    assert (order.type, [item or "_" for item in order.sequence]) == ("ORDERED", slots.split())
    assert order.items == tuple((item, 1) for item in loose.split())


@pytest.mark.parametrize(("text", "plate"), [(text, plate) for plate in CHAINS for text in CHAINS[plate]])
def test_reads_the_ways_to_state_a_chain(text, plate):
    order = parse(text, CHAINED.kitchen)
    assert (order.items, order.sequence) == (tuple((item, 1) for item in plate.split()), ())


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("bread thne egg", '"thne". Did you mean "then"'),
        ("bread than egg", 'Use "then"'),
        ("bread, then egg, then", '"then" is not understood'),
        ("then bread", '"then" is not understood'),
        ("bread then no egg", '"then" is not understood'),
        ("egg next to bread", '"to" is not understood'),
        ("bread, egg, first", '"first" is not understood'),
        ("bread and egg, then cheese and meat", 'around "and"'),
        ("egg after bread, cheese", 'how far "after"'),
        ("egg after bread, then cheese", 'how far "after"'),
        ("4 items, bread before egg", "Where among the 4"),
        ("Bread, egg, cheese (bread first)", "one bread or two"),
        ("bread first, egg first", '"first" puts a second'),
        ("bread, egg third", '"third" is past the end'),
        ("bread last, then egg", '"last" disagrees'),
        ("4 items, egg in the middle", 'no "middle"'),
        ("2 items: bread, then 2 egg", "total is 2"),
        ("bread first", "needs more"),
        ("any, then any", "needs more"),
        ("bread, egg in any order", 'Leave out "in any order"'),
        ("SANDWICH: bread, then egg", "sandwich has its own order"),
        ("bread → milk → yogurt", '"→" shows what equipment makes'),
        ("grilled tomato", 'Write "grilled cut tomato"'),
        ("grill, then cut tomato", "grill then cut tomato"),
        ("Cut, then cook tomato", 'add cut tomato under "prepares"'),
        ("COOK: cut tomato", 'add cut tomato under its "prepares"'),
        ("Cut, then grill tomato + pepper", "cover pepper too"),
        ("grilled meat on the grill", 'write "use"'),
    ],
)
def test_names_the_word_that_it_cannot_follow(text, named):
    with pytest.raises(RiddleError) as caught:
        parse(text, CHAINED.kitchen)
    assert named in str(caught.value)


def test_a_kitchens_own_words_come_before_the_words_for_order():
    kitchen = changed(
        kitchen__ingredients=[*KITCHEN.ingredients, {"id": "stack", "name": "stack", "level": 1}]
    ).kitchen
    assert parse("stack + egg", kitchen).items == (("egg", 1), ("stack", 1))
