"""Slow, literal versions of the fast algorithms."""

import heapq
from collections import Counter
from itertools import count, product

from workbench.engine.errors import IllegalAction
from workbench.games.riddles.play import rules
from workbench.games.riddles.play.moves import Action


def accepted_plates(answers):
    """Judges every plate that the level allows."""
    names = [item.id for item in answers.kitchen.available(answers.level)]
    plates = (plate for size in range(answers.plate_size + 1) for plate in product(names, repeat=size))
    return {tuple(sorted(plate)) for plate in plates if answers.verdict(plate) is None}


def quickest_solve_ms(state, bins, think_ms):
    """Dijkstra's search over the real rules, for the first moment at which the riddle can be solved."""
    steps = [("table", ""), ("serve", ""), *(("take", name) for name in bins)]
    kitchen, wanted = state.settings.kitchen, state.riddle.order.named(state.settings.kitchen)
    steps += [("use", station) for station in kitchen.stations]
    needed = Counter(kitchen.items[item].forms[0] for item in wanted)
    order, seen = count(), set()
    queue = [(0, next(order), state)]
    while True:
        now, _, state = heapq.heappop(queue)
        if state.results:
            return now
        waits = frozenset((batch.item, max(batch.ready - now, 0)) for batch in state.batches)
        key = (state.place, state.hand, state.plate, waits)
        if key in seen:
            continue
        seen.add(key)
        for step in steps:
            try:
                after = rules.apply(state, Action(*step, now + think_ms))
            except IllegalAction:
                continue
            held = [*after.plate, *filter(None, [after.hand]), *(batch.item for batch in after.batches)]
            if Counter(kitchen.items[item].forms[0] for item in held) - needed or {*after.plate} - {*wanted}:
                continue
            if not after.results or after.results[0].verdict == "correct":
                heapq.heappush(queue, (after.now, next(order), after))
