"""Shorthand, and generators of orders, for the riddle tests."""

from hypothesis import strategies as st

from workbench.design.loading import shipped
from workbench.engine.editing.edits import edited
from workbench.engine.editing.sheets import Record
from workbench.engine.runs import Run, split_moves
from workbench.games.riddles.game import Riddles
from workbench.games.riddles.language.orders import Order

SETTINGS = shipped("riddles")
KITCHEN = SETTINGS.kitchen


def changed(settings=SETTINGS, /, **changes):
    return edited(settings, {path.replace("__", "."): value for path, value in changes.items()})


GRILL = {"id": "grill", "name": "grill", "level": 3, "verbs": ["grill"], "adjectives": ["grilled"]}
BLENDER = {"id": "blender", "name": "blender", "level": 3, "verbs": ["blend"]}
FURTHER = {
    "levels__L3__ordered": True,
    "kitchen__ingredients": [*KITCHEN.ingredients, {"id": "sauce", "name": "sauce", "level": 3}],
    "kitchen__equipment": [
        KITCHEN.stations["board"].model_dump()
        | {"prepares": ["tomato", "cheese", "avocado", "pepper", "grilled meat"]},
        *KITCHEN.equipment[1:],
        GRILL | {"prepares": ["meat", "cut tomato", "cut pepper"]},
        BLENDER | {"turns": {"grilled cut tomato": "sauce"}},
    ],
}
"""Changes that turn on ordered plates, and add chains both ways between the board and a grill."""
CHAINED = changed(**FURTHER)


def with_bank(*riddles, **changes):
    """Each riddle is a text, for level 3, or a level and a text. Their ids are r0, r1 and so on."""
    pairs = [(3, riddle) if isinstance(riddle, str) else riddle for riddle in riddles]
    bank = [{"id": f"r{n}", "level": level, "text": text} for n, (level, text) in enumerate(pairs)]
    return changed(bank=bank, **changes)


def played(settings, moves="", **options):
    return Run.start(Riddles(settings), Riddles(settings).deal_for("test", **options)).replayed(
        split_moves(moves)
    )


def records(*rows):
    return [Record(line, row) for line, row in enumerate(rows, start=2)]


@st.composite
def orders(draw, kitchen=KITCHEN, loose=False):
    """Any order that a text can state, whether or not a plate can meet it.

    With `loose`, an ordered one may also list an item that has no slot.
    """
    names = list(kitchen.items)
    banned = draw(st.sets(st.sampled_from([i.id for i in kitchen.ingredients]), max_size=2))
    if draw(st.integers(0, 4)) == 0:
        middle = draw(st.none() | st.sampled_from(names))
        shape, named = {"sandwich": True, "middle": middle}, [middle] if middle else []
    elif draw(st.integers(0, 3)) == 0:
        slots = draw(st.lists(st.none() | st.sampled_from(names), min_size=2, max_size=4).filter(any))
        named, unique = list(filter(None, slots)), draw(st.booleans())
        shape = {"sequence": tuple(slots), "total": len(slots) if unique or None in slots else None}
        shape["unique"] = unique
        if loose and None in slots:
            shape["items"] = tuple((name, 1) for name in draw(st.sets(st.sampled_from(names), max_size=1)))
    else:
        total = draw(st.none() | st.integers(1, 6))
        named = draw(
            st.dictionaries(st.sampled_from(names), st.integers(1, 3), min_size=int(not total), max_size=3)
        )
        unique = bool(total) and draw(st.booleans())
        shape = {"items": tuple(sorted(named.items())), "total": total, "unique": unique}
    items = [kitchen.items[name] for name in named]
    cooking = any(i.prepared for i in items) or (any(i.station for i in items) and draw(st.booleans()))
    return Order(banned=tuple(sorted(banned)), cooking=cooking, **shape)
