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
def orders(draw, kitchen=KITCHEN):
    """Any order that a text can state, whether or not a plate can meet it."""
    names = list(kitchen.items)
    banned = draw(st.sets(st.sampled_from([i.id for i in kitchen.ingredients]), max_size=2))
    if draw(st.integers(0, 4)) == 0:
        middle = draw(st.none() | st.sampled_from(names))
        shape, named = {"sandwich": True, "middle": middle}, [middle] if middle else []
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
