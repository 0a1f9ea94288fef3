"""Draws a run's riddles, in serving order, from the pools that the linted bank gives each level."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from workbench.engine.deals import Deal, Option
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.streams import Stream
from workbench.engine.words import first_few
from workbench.games.riddles.content.settings import RiddleSettings, Selection
from workbench.games.riddles.content.vocabulary import without_prefix
from workbench.games.riddles.lint import menu
from workbench.games.riddles.play.puzzle import Riddle, RunOpening, Shift

ANY_RIDDLE = "any"


def riddle_option(riddle_id: str) -> str:
    """The value of the `riddle` option. It is the id, unless that could be taken for "any"."""
    return f"_{riddle_id}" if riddle_id.lstrip("_") == ANY_RIDDLE else riddle_id


@lru_cache(maxsize=8)
def run_options(settings: RiddleSettings) -> tuple[Option, ...]:
    """From the bank as written. Pages ask at every repaint, and linting a large bank takes seconds."""
    riddles = {ANY_RIDDLE: "Any"}
    for entry in settings.bank:
        text = without_prefix(entry.text, settings.text.prefix)
        riddles.setdefault(riddle_option(entry.id), f"L{entry.level} · {text}")
    written = {entry.level for entry in settings.bank}
    levels = {
        str(n): settings.level_title(n) + ("" if n in written else " (no riddles)")
        for n in settings.level_numbers
    }
    return (
        Option("level", "Start at", levels, "1", in_studies=False),
        Option("riddle", "Or at riddle", riddles, ANY_RIDDLE, in_studies=False),
        Option("clock", "Clock", {"on": "On", "off": "Off"}, "on", in_studies=False, in_calendars=True),
    )


def _asked_for(settings: RiddleSettings, option: str) -> Riddle:
    pairs = zip(settings.bank, menu(settings).reviews, strict=True)
    entry, review = next(pair for pair in pairs if riddle_option(pair[0].id) == option)
    if review.riddle is None:
        raise ImpossibleSettings(
            f'The riddle "{entry.id}" has an error, so a run cannot start at it. {review.problems[0].message}'
        )
    return review.riddle


def level_order(
    settings: RiddleSettings, deal: Deal, level: int, first: Riddle | None = None
) -> Iterator[Riddle]:
    """What a player who stays on a level is served."""
    pools = menu(settings).pools
    if level not in pools and first is None:
        raise ImpossibleSettings(f"Level {level} has no riddle to serve. {why_empty(settings, level)}")
    stream = Stream(deal.seed, "riddles", deal.number, level)
    # No later level opens with a sandwich, so the order does not depend on how the last one ended.
    follows = level > min(pools, default=level)
    pool = pools.get(level, ())
    if first is None or first in pool:
        yield from serving_order(pool, settings.selection, stream, after_sandwich=follows, first=first)
        return
    # Its type has no weight, so it is served only because it was asked for.
    yield first
    while not pool:
        yield first
    yield from serving_order(pool, settings.selection, stream, after_sandwich=first.order.sandwich)


def why_empty(settings: RiddleSettings, level: int | None = None) -> str:
    pairs = zip(settings.bank, menu(settings).reviews, strict=True)
    reviews = [review for entry, review in pairs if level in (None, entry.level)]
    if not reviews:
        return "The bank has none: add some."
    if any(review.riddle for review in reviews):
        return "Each type there has a weight of 0 in riddles.selection.type_mix."
    fault = reviews[0].problems[0]
    return f'Every riddle there has an error. The first is "{fault.id}": {fault.message}'


def opening(settings: RiddleSettings, deal: Deal) -> RunOpening:
    """A level with no riddles carries on with the pool below it, or is skipped if there is none."""
    offer, asked = menu(settings), deal.options["riddle"]
    first = None if asked == ANY_RIDDLE else _asked_for(settings, asked)
    stocked = sorted({*offer.pools, *([first.level] if first else [])})
    if not stocked:
        raise ImpossibleSettings(f"There is no riddle to serve. {why_empty(settings)}")
    start = first.level if first else max(int(deal.options["level"]), stocked[0])
    sources = {
        level: max(s for s in stocked if s <= level) for level in settings.level_numbers if level >= start
    }
    return RunOpening(start, first, sources)


def orders_from(settings: RiddleSettings, deal: Deal, start: RunOpening) -> dict[int, Iterator[Riddle]]:
    """The endless order of each pool that the run can reach."""
    return {
        level: level_order(settings, deal, level, start.first if level == start.level else None)
        for level in dict.fromkeys(start.sources.values())
    }


def shift(settings: RiddleSettings, deal: Deal) -> Shift:
    start = opening(settings, deal)
    endless = orders_from(settings, deal, start)
    orders = {level: tuple(islice(order, settings.pace.most_plates)) for level, order in endless.items()}
    return Shift(deal.seed, deal.number, start, deal.options["clock"] == "on", orders)


def pool_notes(settings: RiddleSettings) -> Iterator[str]:
    """Where the bank makes a run depart from the usual rules, in plain sentences."""
    offer = menu(settings)
    pairs = zip(settings.bank, offer.reviews, strict=True)
    if broken := [entry.id for entry, review in pairs if not review.riddle]:
        yield f"Riddles with errors are not served: {first_few(broken, 3)}."
    for level in settings.level_numbers:
        pool = offer.pools.get(level, ())
        sandwiches = sum(riddle.order.sandwich for riddle in pool)
        below = [stocked for stocked in offer.pools if stocked < level]
        if not pool:
            instead = f"it serves level {below[-1]}'s" if below else "a run skips it"
            yield f"Level {level} has no riddles to serve, so {instead}."
        elif sandwiches == len(pool):
            yield f"Level {level} has only sandwiches, so they come back to back."
        elif 2 * sandwiches > len(pool):
            yield f"Level {level} is mostly sandwiches, so its other riddles repeat to keep them apart."
        elif len(pool) <= settings.selection.repeat_gap:
            yield f"Level {level} has a pool of {len(pool)}, so a long stay there brings early repeats."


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
