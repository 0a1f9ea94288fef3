"""New riddles for a designer to choose from."""

import re
from collections import Counter

from workbench.engine.errors import InputError, unknown_name
from workbench.engine.streams import Stream
from workbench.games.riddles.content.kitchen import Food
from workbench.games.riddles.content.settings import (
    LONGEST_ID,
    LONGEST_TEXT,
    TYPES,
    BankEntry,
    RiddleSettings,
)
from workbench.games.riddles.content.vocabulary import pieces, without_prefix
from workbench.games.riddles.language.orders import Order, phrase
from workbench.games.riddles.lint import meaning, menu, review
from workbench.games.riddles.play.puzzle import Riddle

MOST_PROPOSALS = 200
_TRIES_A_PROPOSAL = 40


def propose(settings: RiddleSettings, level: int, kind: str, count: int, seed: str) -> list[Riddle]:
    """Up to `count` riddles with no problem and a meaning new to the level.

    They lean on the ingredients that the level uses least, so a new ingredient soon turns up.
    """
    if kind not in TYPES:
        raise unknown_name("type", kind, TYPES)
    if level not in settings.level_numbers or kind not in settings.types_at(level):
        if first := settings.standards.type_levels.get(kind):
            raise InputError(
                f"{kind} riddles belong on levels {first} to {len(settings.levels)}, not level {level}."
            )
        raise InputError(f'Level {level} allows no {kind} riddles. Turn on its setting "ordered".')
    if not 1 <= count <= MOST_PROPOSALS:
        raise InputError(f"Ask for 1 to {MOST_PROPOSALS} proposals, not {count}.")
    existing = [riddle for riddle in menu(settings).riddles.values() if riddle.level == level]
    known = {meaning(riddle) for riddle in existing}
    used = {
        i.id: sum(riddle.order.uses(i.id, settings.kitchen) for riddle in existing)
        for i in settings.kitchen.ingredients
    }
    weights = {item: 1 / (1 + used[item.ingredient]) for item in settings.kitchen.available(level)}
    stream, taken = Stream(seed, "proposals", level, kind), {entry.id for entry in settings.bank}
    found: list[Riddle] = []
    for _ in range(count * _TRIES_A_PROPOSAL if weights else 0):
        order = _drawn(kind, weights, settings.level(level).plate_size, settings.kitchen.bread, stream)
        if order is None or len(text := phrase(order, settings.kitchen)) > LONGEST_TEXT:
            continue
        result = review(
            BankEntry(id=fresh_id(text, level, settings, taken), level=level, text=text), settings
        )
        if result.riddle and not result.problems and meaning(result.riddle) not in known:
            known.add(meaning(result.riddle))
            taken.add(result.riddle.id)
            found.append(result.riddle)
            if len(found) == count:
                break
    return found


def fresh_id(text: str, level: int, settings: RiddleSettings, taken: set[str]) -> str:
    words = [word for word in pieces(without_prefix(text, settings.text.prefix)) if word.isalnum()]
    stem = "_".join([f"l{level}", *(word for word in words if word not in ("and", "with", "1"))])
    stem = re.sub(r"(?<=_[0-9])_", "", stem)[: LONGEST_ID - 6]
    numbered = (stem if copy == 1 else f"{stem}_{copy}" for copy in range(1, len(taken) + 2))
    return next(name for name in numbered if name not in taken)


def _drawn(
    kind: str, weights: dict[Food, float], plate_size: int, bread: str, stream: Stream
) -> Order | None:
    plain = {item: weight for item, weight in weights.items() if not item.prepared}
    prepared = {item: weight for item, weight in weights.items() if item.prepared}

    def some(low: int, high: int, first: dict[Food, float] = plain) -> tuple[tuple[str, int], ...]:
        pools = [first, *[weights if kind == "COOKING" else plain] * high][: stream.between(low, high)]
        counts: Counter[str] = Counter()
        for pool in pools:
            counts[stream.weighted(pool).id] += 1 + (kind != "UNIQUE" and stream.chance(0.3))
        return tuple(sorted(counts.items()))

    if kind == "COOKING":
        return Order(some(1, 3, prepared), cooking=True) if prepared else None
    if kind == "ORDERED":
        items = [stream.weighted(weights) for _ in range(stream.between(2, 4))]
        order = Order(sequence=tuple(item.id for item in items), cooking=any(it.prepared for it in items))
        return order if len(set(items)) == len(items) else None
    if kind == "SANDWICH3":
        middle = stream.weighted(plain).id
        return None if middle == bread else Order(sandwich=True, middle=middle)
    if kind == "EXCLUDE":
        return Order(some(1, 2), banned=(stream.weighted(plain).id,))
    if kind == "COUNT":
        return Order(some(2, 3))
    return Order(some(0, 2), total=stream.between(min(3, plate_size), plate_size), unique=kind == "UNIQUE")
