"""What a riddle asks for once its text is understood, and the words that ask for it."""

from dataclasses import dataclass, field

from workbench.games.riddles.content.kitchen import Kitchen

Plate = tuple[str, ...]
Slots = tuple[str | None, ...]
"""The item that each slot of a plate must hold, or None where that is left open."""


@dataclass(frozen=True, slots=True)
class Order:
    """Every clause of a riddle. All of them are enforced, whichever gives the riddle its type."""

    items: tuple[tuple[str, int], ...] = ()
    """Each listed item with its exact count, sorted. Those with a slot of their own are not among them."""
    banned: tuple[str, ...] = ()
    total: int | None = None
    unique: bool = False
    sandwich: bool = False
    middle: str | None = None
    cooking: bool = False
    sequence: Slots = ()
    """For an ORDERED riddle, the whole plate."""
    stated_wait: int | None = field(default=None, compare=False)
    """The seconds in a note such as "wait 3 seconds"."""
    said: Plate = field(default=(), compare=False)
    """The items in the order that the text names them."""

    @property
    def types(self) -> tuple[str, ...]:
        """Each type whose rule it uses, the one that it goes by first."""
        used = (
            ("ORDERED", self.sequence),
            ("COOKING", self.cooking),
            ("SANDWICH3", self.sandwich),
            ("EXCLUDE", self.banned),
            ("UNIQUE", self.unique),
            ("TOTALCOUNT", self.total is not None and not self.unique and not self.sequence),
        )
        return tuple(name for name, present in used if present) or ("COUNT",)

    @property
    def type(self) -> str:
        return self.types[0]

    @property
    def size(self) -> int:
        """The items on the smallest right plate."""
        return 3 if self.sandwich else self.total or len(self.sequence) or sum(n for _, n in self.items)

    def named(self, kitchen: Kitchen) -> Plate:
        """Every item that the text asks for by name, once for each copy."""
        if self.sandwich:
            return tuple(item for item in (kitchen.bread, self.middle, kitchen.bread) if item)
        return (*filter(None, self.sequence), *(item for item, count in self.items for _ in range(count)))

    def further_steps(self, kitchen: Kitchen) -> int:
        """The stations that its items visit after their first."""
        return sum(len(kitchen.items[item].stations[1:]) for item in self.named(kitchen))

    def uses(self, ingredient: str, kitchen: Kitchen) -> bool:
        """Whether it asks for the ingredient in any form, or for something made from it."""
        return any(ingredient in kitchen.items[item].forms for item in self.named(kitchen))


def phrase(order: Order, kitchen: Kitchen) -> str:
    """Of ORDERED riddles, it words those that list no item without a slot."""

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
    elif order.sequence:
        text = ", then ".join(name(item) if item else "any" for item in order.sequence)
        text += ", all different" * order.unique
    elif order.total is not None:
        items = "item" if order.total == 1 else "items"
        total = f"{order.total} DIFFERENT {items}" if order.unique else f"EXACTLY {order.total} {items}"
        text = f"{total} with {text}" if text else total
    text = ", ".join([text, *(f"no {kitchen.items[banned].name}" for banned in order.banned)])
    return text[0].upper() + text[1:]


def _raw_first(order: Order, kitchen: Kitchen) -> list[tuple[str, int]]:
    """Raw items lead, so that no verb can seem to cover them."""
    return sorted(order.items, key=lambda pair: kitchen.items[pair[0]].station is not None)
