"""What a riddle asks for, once its text is understood."""

from dataclasses import dataclass, field

from workbench.games.riddles.content.kitchen import Kitchen

Plate = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Order:
    """Every clause of a riddle. All of them are enforced, whichever gives the riddle its type."""

    items: tuple[tuple[str, int], ...] = ()
    """Each listed item with its exact count, sorted. A sandwich lists none."""
    banned: tuple[str, ...] = ()
    total: int | None = None
    unique: bool = False
    sandwich: bool = False
    middle: str | None = None
    cooking: bool = False
    stated_wait: int | None = field(default=None, compare=False)
    """The seconds in a note such as "wait 3 seconds"."""

    @property
    def types(self) -> tuple[str, ...]:
        """Each type whose rule it uses, the one that it goes by first."""
        used = (
            ("COOKING", self.cooking),
            ("SANDWICH3", self.sandwich),
            ("EXCLUDE", self.banned),
            ("UNIQUE", self.unique),
            ("TOTALCOUNT", self.total is not None and not self.unique),
        )
        return tuple(name for name, present in used if present) or ("COUNT",)

    @property
    def type(self) -> str:
        return self.types[0]

    def named(self, kitchen: Kitchen) -> Plate:
        """Every item that the text asks for by name, once for each copy."""
        if self.sandwich:
            return tuple(item for item in (kitchen.bread, self.middle, kitchen.bread) if item)
        return tuple(item for item, count in self.items for _ in range(count))

    def uses(self, ingredient: str, kitchen: Kitchen) -> bool:
        """Whether it asks for the ingredient in any form, or for something made from it."""
        items = (kitchen.items[item] for item in self.named(kitchen))
        return any(ingredient in (item.ingredient, item.source) for item in items)
