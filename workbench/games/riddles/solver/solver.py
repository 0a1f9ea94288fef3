"""The plates that answer an order at a level: how many, the quickest, examples and near misses."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from workbench.engine.streams import Stream
from workbench.games.riddles.content.kitchen import Food, Kitchen
from workbench.games.riddles.content.settings import Judging, RiddleSettings
from workbench.games.riddles.language.orders import Order, Plate
from workbench.games.riddles.play.judge import Reason, allows_extras, judge

_TRIES_AN_EXAMPLE = 8


@dataclass(frozen=True, slots=True)
class Answers:
    order: Order
    kitchen: Kitchen
    judging: Judging
    level: int
    plate_size: int

    @classmethod
    def of(cls, order: Order, settings: RiddleSettings, level: int) -> "Answers":
        return cls(order, settings.kitchen, settings.judging, level, settings.level(level).plate_size)

    def verdict(self, plate: Plate) -> Reason | None:
        return judge(self.order, plate, self.kitchen, self.judging)

    def count(self) -> int:
        """How many different plates pass. The same items in another order are the same plate."""
        if self.order.sandwich:
            return len(self._sandwiches())
        free = self._free()
        if not self.order.unique:
            return sum(math.comb(max(len(free) + extra - 1, 0), extra) for extra in self._extras())
        # ways[k] counts the choices of k different ingredients, each in any of its forms.
        ways = [1] + [0] * self.plate_size
        for forms in Counter(item.ingredient for item in free).values():
            for size in range(self.plate_size, 0, -1):
                ways[size] += ways[size - 1] * forms
        return sum(ways[extra] for extra in self._extras())

    def quickest(self) -> Plate:
        """A right plate with the fewest items and the least cooking. There must be one."""
        if self.order.sandwich:
            return self._sandwiches()[0]
        return self._filled(self._extras()[0], sorted(self._free(), key=lambda item: len(item.stations)))

    def examples(self, most: int) -> list[Plate]:
        """Different right plates, the quickest first."""
        if self.order.sandwich or not self.count():
            return self._sandwiches()[:most] if self.order.sandwich else []
        stream, free = Stream("examples"), self._free()
        found = {tuple(sorted(self.quickest())): self.quickest()}
        for _ in range(most * _TRIES_AN_EXAMPLE if free else 0):
            drawn = stream.shuffled(free) if self.order.unique else [stream.choice(free) for _ in range(8)]
            plate = self._filled(stream.choice(self._extras()), drawn)
            found.setdefault(tuple(sorted(plate)), plate)
        return list(found.values())[:most]

    def near_misses(self) -> list[tuple[str, Plate, Reason]]:
        """One failing plate for each kind of small mistake, with the mistake and the fail reason."""
        misses: dict[str, tuple[str, Plate, Reason]] = {}
        for mistake, plate in self._mistakes(self.quickest()) if self.count() else ():
            reason = self.verdict(plate) if len(plate) <= self.plate_size else None
            if reason and all(plate != seen for _, seen, _ in misses.values()):
                misses.setdefault(mistake, (mistake, plate, reason))
        return list(misses.values())

    def _mistakes(self, right: Plate) -> Iterator[tuple[str, Plate]]:
        items = self.kitchen.items
        used = [*(items[item].ingredient for item in right), *self.order.banned]
        others = [name for name in self.kitchen.bins(self.level) if name not in used]
        yield "left raw", tuple(items[item].forms[0] for item in right)
        yield "a station missed", tuple(items[item].source for item in right)
        for name in (name for name in self.order.banned if items[name].level <= self.level):
            yield "a banned item", (*right, name)
            yield "a banned item", (*right[:-1], name)
        yield "out of order", (*right[1:], right[0])
        yield "a repeat", (*right[:-1], right[0])
        yield "one short", right[:-1]
        for name in (*others[:1], right[0]):
            yield "one too many", (*right, name)
        for name in others[:1]:
            yield "a swap", (*right[: len(right) // 2], name, *right[len(right) // 2 + 1 :])

    def _sandwiches(self) -> list[Plate]:
        bread = self.kitchen.items[self.kitchen.bread]
        if self.plate_size < 3 or bread.level > self.level:
            return []
        fillings = sorted(
            self.kitchen.available(self.level),
            key=lambda item: (len(item.stations), item.id != self.order.middle, item is bread),
        )
        plates = [(bread.id, item.id, bread.id) for item in fillings]
        return [plate for plate in plates if self.verdict(plate) is None]

    def _free(self) -> list[Food]:
        """What may be added to the listed items."""
        listed = [item for item, _ in self.order.items]
        named = self.order.named(self.kitchen) if self.order.unique else ()
        taken = [self.kitchen.items[item].ingredient for item in named]
        return [
            item
            for item in self.kitchen.available(self.level)
            if item.id not in listed and item.ingredient not in (*self.order.banned, *taken)
        ]

    def _extras(self) -> list[int]:
        """How many unlisted items a right plate may hold. Empty if the listed ones already fail."""
        order = self.order
        listed = [self.kitchen.items[item] for item in order.named(self.kitchen)]
        if any(item.level > self.level or item.ingredient in order.banned for item in listed):
            return []
        if order.unique and len({item.ingredient for item in listed}) < len(listed):
            return []
        sizes = range(max(len(listed), 1), self.plate_size + 1)
        extras = [size - len(listed) for size in sizes if order.total in (None, size)]
        return extras if allows_extras(order, self.judging) else [extra for extra in extras if extra == 0]

    def _filled(self, extra: int, preferred: list[Food]) -> Plate:
        if self.order.unique:
            firsts: dict[str, Food] = {}
            for item in preferred:
                firsts.setdefault(item.ingredient, item)
            preferred = list(firsts.values())
        elif preferred and preferred[0].station is None:
            preferred = [item for item in preferred if item.station is None]
        rest = [item for item, count in self.order.items for _ in range(count)]
        rest += [preferred[n % len(preferred)].id for n in range(extra)]
        return tuple(item or rest.pop(0) for item in self.order.sequence or [None] * len(rest))
