"""Draws a run's riddles from the pools that the linted bank gives each level."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from workbench.engine.deals import Deal, Option
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.streams import Stream
from workbench.games.riddles.content.settings import RiddleSettings
from workbench.games.riddles.content.vocabulary import without_prefix
from workbench.games.riddles.generator.series import serving_order
from workbench.games.riddles.lint.bank import menu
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
        Option("clock", "Clock", {"on": "On", "off": "Off"}, "on", in_studies=False),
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
        return "Each type there has a weight of 0 in selection.type_mix."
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


def pool_notes(settings: RiddleSettings) -> list[str]:
    """Where the bank makes a run depart from the usual rules, in plain sentences."""
    offer, notes = menu(settings), []
    if broken := [
        entry.id for entry, review in zip(settings.bank, offer.reviews, strict=True) if not review.riddle
    ]:
        names = ", ".join(broken[:3]) + (", …" if len(broken) > 3 else "")
        notes.append(f"Riddles with errors are not served ({len(broken)}: {names}).")
    for level in settings.level_numbers:
        pool = offer.pools.get(level, ())
        sandwiches = sum(riddle.order.sandwich for riddle in pool)
        below = [stocked for stocked in offer.pools if stocked < level]
        if not pool:
            instead = f"it serves level {below[-1]}'s" if below else "a run skips it"
            notes.append(f"Level {level} has no riddles to serve, so {instead}.")
        elif sandwiches == len(pool):
            notes.append(f"Level {level} has only sandwiches, so they come back to back.")
        elif 2 * sandwiches > len(pool):
            notes.append(
                f"Level {level} is mostly sandwiches, so its other riddles repeat to keep them apart."
            )
        elif len(pool) <= settings.selection.repeat_gap:
            notes.append(
                f"Level {level} has a pool of {len(pool)}, so a long stay there brings early repeats."
            )
    return notes
