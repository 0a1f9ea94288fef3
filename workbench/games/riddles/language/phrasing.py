"""From an order back to words, as a riddle that parses to it."""

from workbench.games.riddles.content.kitchen import Kitchen
from workbench.games.riddles.language.orders import Order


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
