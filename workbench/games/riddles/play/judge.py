"""Decides whether a plate answers an order."""

from collections import Counter
from typing import Literal

from workbench.games.riddles.content.kitchen import Kitchen
from workbench.games.riddles.content.settings import Judging
from workbench.games.riddles.language.orders import Order, Plate

Reason = Literal[
    "nothing_to_serve",
    "exclusion_violated",
    "duplicates",
    "not_sandwich",
    "wrong_total",
    "equipment_needed",
    "wrong_set",
    "wrong_order",
]
"""Each is a field of the design's `Text`, which has the words that a player sees."""


def judge(order: Order, plate: Plate, kitchen: Kitchen, judging: Judging) -> Reason | None:
    """Why the plate is wrong, or None if it is right."""
    reason = _first_fault(order, plate, kitchen, judging)
    if (order.cooking or order.sequence) and reason in ("wrong_set", "not_sandwich"):
        finished = _processed(order, plate, kitchen)
        if _first_fault(order, finished, kitchen, judging) is None:
            return "equipment_needed"
    return reason


def allows_extras(order: Order, judging: Judging) -> bool:
    """Whether a right plate may hold items that the riddle does not list."""
    return order.total is not None or (order.type == "EXCLUDE" and judging.exclude_allows_extras)


def _first_fault(order: Order, plate: Plate, kitchen: Kitchen, judging: Judging) -> Reason | None:
    if not plate:
        return "nothing_to_serve"
    ingredients = [kitchen.items[item].ingredient for item in plate]
    if any(name in ingredients for name in order.banned):
        return "exclusion_violated"
    if order.unique and len(set(ingredients)) < len(plate):
        return "duplicates"
    if order.sandwich:
        shaped = len(plate) == 3 and plate[0] == plate[2] == kitchen.bread
        filled = shaped and (judging.any_sandwich_middle or order.middle in (None, plate[1]))
        return None if filled else "not_sandwich"
    if order.total not in (None, len(plate)):
        return "wrong_total"
    rest = list(plate)
    for item in filter(None, order.sequence):
        if item not in rest:
            return "wrong_set"
        rest.remove(item)
    if any(rest.count(item) != count for item, count in order.items):
        return "wrong_set"
    if len(rest) > sum(count for _, count in order.items) and not allows_extras(order, judging):
        return "wrong_set"
    return (
        "wrong_order" if any(item not in (None, plate[n]) for n, item in enumerate(order.sequence)) else None
    )


def _processed(order: Order, plate: Plate, kitchen: Kitchen) -> Plate:
    """The plate with unfinished items made into those that it is short of."""
    items, slots = list(plate), (None, order.middle) if order.sandwich else order.sequence
    placed = {slot: item for slot, item in enumerate(slots[: len(plate)]) if item}
    for slot, item in placed.items():
        if items[slot] in kitchen.items[item].forms:
            items[slot] = item
    wanted, spare = Counter(dict(order.items)), []
    for slot in (slot for slot in range(len(items)) if slot not in placed):
        if wanted[items[slot]]:
            wanted[items[slot]] -= 1
        else:
            spare.append(slot)
    for item in wanted.elements():
        # The most finished form goes first, since a rawer one can become more things.
        forms = reversed(kitchen.items[item].forms)
        for slot in [slot for form in forms for slot in spare if items[slot] == form][:1]:
            items[slot] = item
            spare.remove(slot)
    return tuple(items)
