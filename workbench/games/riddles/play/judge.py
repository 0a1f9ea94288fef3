"""Decides whether a plate answers an order."""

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
]
"""Each is a field of the design's `Text`, which has the words that a player sees."""


def judge(order: Order, plate: Plate, kitchen: Kitchen, judging: Judging) -> Reason | None:
    """Why the plate is wrong, or None if it is right."""
    reason = _first_fault(order, plate, kitchen, judging)
    if order.cooking and reason in ("wrong_set", "not_sandwich"):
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
    if any(plate.count(item) != count for item, count in order.items):
        return "wrong_set"
    extras = len(plate) - sum(count for _, count in order.items)
    return "wrong_set" if extras and not allows_extras(order, judging) else None


def _processed(order: Order, plate: Plate, kitchen: Kitchen) -> Plate:
    """The plate with raw items made into those that it is short of."""
    items = list(plate)
    if order.middle and len(items) == 3 and items[1] == kitchen.items[order.middle].source:
        items[1] = order.middle
    for item, count in order.items:
        source = kitchen.items[item].source
        while items.count(item) < count and source != item and source in items:
            items[items.index(source)] = item
    return tuple(items)
