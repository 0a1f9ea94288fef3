"""From an order back to words: as a riddle that parses to it, and as a plain account of its rules."""

from workbench.games.riddles.judge import allows_extras
from workbench.games.riddles.kitchen import Kitchen
from workbench.games.riddles.orders import Order
from workbench.games.riddles.settings import RiddleSettings


def phrase(order: Order, kitchen: Kitchen) -> str:
    def name(item: str) -> str:
        made = kitchen.items[item]
        # Only a verb marks an ingredient such as yogurt as cooking.
        if (
            order.cooking
            and made.station
            and not any(kitchen.items[i].prepared for i in order.named(kitchen))
        ):
            return f"{kitchen.stations[made.station].verbs[0]} {made.name}"
        return made.name

    def counted(item: str, count: int) -> str:
        verb, _, rest = name(item).partition(" ")
        if count == 1 and order.total is None and len(order.items) > 1:
            return name(item)
        return f"{count} {name(item)}" if name(item) == kitchen.items[item].name else f"{verb} {count} {rest}"

    text = " + ".join(counted(item, count) for item, count in _raw_first(order, kitchen))
    if order.sandwich:
        bread = kitchen.items[kitchen.bread].name
        text = f"{bread}, {name(order.middle) if order.middle else 'any'}, {bread}"
    elif order.total is not None:
        items = "item" if order.total == 1 else "items"
        total = f"{order.total} DIFFERENT {items}" if order.unique else f"EXACTLY {order.total} {items}"
        text = f"{total} with {text}" if text else total
    text = ", ".join([text, *(f"no {kitchen.items[banned].name}" for banned in order.banned)])
    return text[0].upper() + text[1:]


def _raw_first(order: Order, kitchen: Kitchen) -> list[tuple[str, int]]:
    """Raw items lead, so that no verb can seem to cover them."""
    return sorted(order.items, key=lambda pair: kitchen.items[pair[0]].station is not None)


def explain(order: Order, settings: RiddleSettings) -> list[str]:
    """What the judge will enforce, a rule a line."""
    kitchen, judging = settings.kitchen, settings.judging
    items = kitchen.items
    lines = [f"Exactly {count} {items[item].name}" for item, count in order.items]
    if order.sandwich:
        bread = items[kitchen.bread].name
        middle = (
            items[order.middle].name if order.middle and not judging.any_sandwich_middle else "any one item"
        )
        lines.append(f"{bread.capitalize()}, then {middle}, then {bread}, in that order")
    if order.total is not None:
        lines.append(f"Exactly {order.total} on the plate in all")
    if order.unique:
        lines.append("No ingredient twice, in any form")
    lines += [f"No {items[banned].name}, in any form" for banned in order.banned]
    if not order.sandwich:
        lines.append(
            "Other items may be added" if allows_extras(order, judging) else "Nothing else, in any order"
        )
    for item in (items[name] for name in dict.fromkeys(order.named(kitchen))):
        if item.station:
            station = kitchen.stations[item.station].name
            lines.append(f"The {station} makes {item.name} from {items[item.source].name}")
    return lines
