"""The order in which a level's riddles are served."""

from collections.abc import Iterator, Sequence

from workbench.engine.streams import Stream
from workbench.games.riddles.content.settings import Selection
from workbench.games.riddles.play.puzzle import Riddle


def serving_order(
    pool: Sequence[Riddle],
    rules: Selection,
    stream: Stream,
    *,
    after_sandwich: bool = False,
    first: Riddle | None = None,
) -> Iterator[Riddle]:
    """Endless passes through a pool that is not empty. `first` is one of the pool to open with."""
    sandwiches = [riddle for riddle in pool if riddle.order.sandwich]
    others = [riddle for riddle in pool if not riddle.order.sandwich]
    if len(sandwiches) <= len(others) or not others:
        yield from _passes(pool, rules, stream, first, after_sandwich, apart=bool(others))
        return
    # Too many sandwiches to keep apart in one pass, so the other riddles come round sooner.
    opening = first.order.sandwich if first else not after_sandwich
    halves = (sandwiches, others) if opening else (others, sandwiches)
    leading = _passes(halves[0], rules, stream.child("leading"), first, False, apart=False)
    following = _passes(halves[1], rules, stream.child("following"), None, False, apart=False)
    for pair in zip(leading, following, strict=True):
        yield from pair


def _passes(
    pool: Sequence[Riddle], rules: Selection, stream: Stream, first: Riddle | None, blocked: bool, apart: bool
) -> Iterator[Riddle]:
    """Each pass keeps sandwiches apart even from its end to its start.

    Repeating the last pass is then always legal, so a later pass can never be left without a choice.
    """
    served: list[Riddle] = []
    for riddle in _first_pass(pool, rules, stream, first, blocked, apart):
        served.append(riddle)
        yield riddle
    gap = min(rules.repeat_gap, len(pool) - 1)
    while True:
        waiting, previous, served = list(enumerate(served)), served[-1], []
        while waiting:
            latest = len(pool) + len(served) - gap - 1
            by_type: dict[str, list[int]] = {}
            for index, (last_place, riddle) in enumerate(waiting):
                if last_place > latest:
                    break
                if not apart or _may_jump(waiting, index, previous, served[0] if served else riddle):
                    by_type.setdefault(riddle.type, []).append(index)
            kind = stream.weighted({name: rules.type_mix[name] for name in by_type})
            previous = waiting.pop(stream.choice(by_type[kind]))[1]
            served.append(previous)
            yield previous


def _may_jump(waiting: list[tuple[int, Riddle]], index: int, previous: Riddle, opener: Riddle) -> bool:
    """Whether serving `waiting[index]` now, and the rest in their old order, keeps sandwiches apart."""
    last = len(waiting) - 1
    riddle = waiting[index][1]
    neighbours = [(previous, riddle)]
    if last:
        neighbours.append((riddle, waiting[0 if index else 1][1]))
        neighbours.append((waiting[last if index < last else last - 1][1], opener))
    if 0 < index < last:
        neighbours.append((waiting[index - 1][1], waiting[index + 1][1]))
    return not any(one.order.sandwich and other.order.sandwich for one, other in neighbours)


def _first_pass(
    pool: Sequence[Riddle], rules: Selection, stream: Stream, first: Riddle | None, blocked: bool, apart: bool
) -> Iterator[Riddle]:
    groups: dict[tuple[str, bool], list[Riddle]] = {}
    for riddle in pool:
        groups.setdefault((riddle.type, apart and riddle.order.sandwich), []).append(riddle)
    sandwiches = sum(len(group) for (_, is_sandwich), group in groups.items() if is_sandwich)
    opened_with_sandwich = False
    for left in range(len(pool), 0, -1):
        if first and left == len(pool):
            key = (first.type, apart and first.order.sandwich)
            place = groups[key].index(first)
        else:
            # Another riddle may go now only if enough remain to stand between the sandwiches.
            sandwich_due = sandwiches > left - sandwiches - opened_with_sandwich
            allowed = (True,) if sandwich_due and sandwiches else (False,) if blocked else (False, True)
            sizes = {key: len(group) for key, group in groups.items() if group and key[1] in allowed}
            key = stream.weighted(
                {
                    (kind, bread): rules.type_mix[kind] * size / (size + sizes.get((kind, not bread), 0))
                    for (kind, bread), size in sizes.items()
                }
            )
            place = stream.below(sizes[key])
        blocked = key[1]
        sandwiches -= blocked
        opened_with_sandwich |= blocked and left == len(pool)
        yield groups[key].pop(place)
