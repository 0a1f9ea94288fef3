"""Holds the optional structured fields of a riddle to what its text says."""

import re
from collections import Counter
from collections.abc import Iterator

from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.games.riddles.content.kitchen import Kitchen
from workbench.games.riddles.content.settings import TYPES, BankEntry
from workbench.games.riddles.content.sheets import items_in
from workbench.games.riddles.language.orders import Order


def disagreements(entry: BankEntry, order: Order, kitchen: Kitchen) -> Iterator[tuple[str, str]]:
    """The column and the message for each field that the text contradicts."""
    for column, check in _CHECKS.items():
        stated = getattr(entry, column)
        try:
            truth = check(stated, order, kitchen) if stated else None
        except InputError as error:
            yield column, f"In {column}: {error}"
        else:
            if truth is not None:
                says = f"{column} is {quoted(stated)}, but the text says {truth or 'none'}"
                yield column, f"The field {says}. Mend one of them, or clear the field."


# Each check gives None if the field agrees, and otherwise what the text says.


def _type(stated: str, order: Order, kitchen: Kitchen) -> str | None:
    name = re.sub(r"[\W_]", "", stated).upper()
    name = "SANDWICH3" if name == "SANDWICH" else name
    if name not in TYPES:
        raise unknown_name("type", stated, TYPES)
    return None if name in order.types else order.type


def _ingredients(stated: str, order: Order, kitchen: Kitchen) -> str | None:
    """A made item may be listed as itself, by what it is made from, or as both."""
    given = [kitchen.item_named(name) for name in items_in(stated)]
    named = [kitchen.items[item] for item in dict.fromkeys(order.named(kitchen))]
    covered = all(item.id in given or item.source in given for item in named)
    wanted = all(any(name in (item.id, item.source) for item in named) for name in given)
    return None if covered and wanted else ", ".join(item.id for item in named)


def _counts(stated: str, order: Order, kitchen: Kitchen) -> str | None:
    given: Counter[str] = Counter()
    for part in items_in(stated):
        found = re.fullmatch(r"(?P<name>\D+?)\s*[:=]?\s*(?P<count>[0-9]+)(\.0+)?", part) or re.fullmatch(
            r"(?P<count>[0-9]+)\s*(?P<name>\D+)", part
        )
        if not found:
            raise InputError(f'{quoted(part)} is not a count. Write it as "tomato: 2".')
        given[kitchen.item_named(found["name"])] += int(found["count"])
    truth = Counter(order.named(kitchen))
    return None if given == truth else ", ".join(f"{item}: {count}" for item, count in truth.items())


def _exclude(stated: str, order: Order, kitchen: Kitchen) -> str | None:
    given = {kitchen.item_named(name) for name in items_in(stated)}
    return None if given == set(order.banned) else ", ".join(order.banned)


def _middle(stated: str, order: Order, kitchen: Kitchen) -> str | None:
    given = None if stated.strip().casefold() == "any" else kitchen.item_named(stated)
    if not order.sandwich:
        return "no sandwich"
    return None if given == order.middle else order.middle or "any"


_CHECKS = {
    "type": _type,
    "ingredients": _ingredients,
    "counts": _counts,
    "exclude": _exclude,
    "sandwichMiddle": _middle,
}
