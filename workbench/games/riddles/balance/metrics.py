"""One run as played by each cook, and exact figures for each riddle.

A cook's attempt is timed in one sweep, with no states built. The tests hold that to the real rules.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import compress, islice, pairwise, product, tee
from typing import Any, NamedTuple

from workbench.engine.deals import Deal
from workbench.engine.game import AnyGame
from workbench.engine.metrics import Metric, Row, Sample
from workbench.engine.settings import shares
from workbench.engine.streams import Stream
from workbench.games.riddles.balance.bots import attempt
from workbench.games.riddles.content.settings import TYPES, RiddleSettings, milliseconds
from workbench.games.riddles.generator.generator import level_order, opening, orders_from
from workbench.games.riddles.lint import menu
from workbench.games.riddles.play.puzzle import Riddle, RunOpening, Shift
from workbench.games.riddles.play.rules import opening_score
from workbench.games.riddles.solver.explanation import riddle_figures
from workbench.games.riddles.solver.timing import planner

Runs = Sample[RiddleSettings]

_STAY_COLUMNS = ("stay_level", "stay_gap", "stay_one_gap", "stay_sandwich_pairs")
_LONGEST_STAY = 250


def metrics(settings: RiddleSettings) -> tuple[Metric, ...]:
    """The typical cook's come first, since studies start from the first."""
    roles = settings.standards.cooks
    each_cook = tuple(
        metric
        for cook in dict.fromkeys((roles.typical, roles.weakest, *settings.cooks))
        for metric in (
            Metric(f"{cook}_solved", f"Plates right, {cook} cook", is_rate=True),
            Metric(f"{cook}_minutes", f"Minutes in a run, {cook} cook"),
            Metric(f"{cook}_plates", f"Plates in a run, {cook} cook"),
            Metric(f"{cook}_time_ups", f"Time-ups in a run, {cook} cook"),
            Metric(f"{cook}_margin", f"Seconds to spare a riddle, {cook} cook"),
            Metric(f"{cook}_boss", f"Reaches the boss, {cook} cook", is_rate=True),
            *(
                Metric(f"{cook}_solved_L{n}", f"Plates right on level {n}, {cook} cook", is_rate=True)
                for n in settings.level_numbers
            ),
        )
    )
    cook, kinds = roles.weakest, {kind for n in settings.level_numbers for kind in settings.types_at(n)}
    return each_cook + tuple(
        Metric(f"{cook}_solved_{kind}", f"{kind} plates right, {cook} cook", is_rate=True)
        for kind in TYPES
        if kind in kinds
    )


class Try(NamedTuple):
    """One riddle, as a cook met it."""

    level: int
    riddle: Riddle
    solved: bool
    late: bool
    spent_ms: int
    spare_ms: int


def measure(settings: RiddleSettings, deal: Deal, wanted: Collection[str] | None = None) -> Row:
    start = opening(settings, deal)
    copies = {
        level: tee(order, len(settings.cooks)) for level, order in orders_from(settings, deal, start).items()
    }
    row: Row = {}
    for place, cook in enumerate(settings.cooks):
        if wanted is None or any(name.startswith(cook) for name in wanted):
            orders = {level: copy[place] for level, copy in copies.items()}
            stream = Stream(deal.seed, "bot", cook, deal.number, 1)
            tries = _played(settings, start, orders, cook, stream, deal.options["clock"] == "on")
            row |= _cook_columns(settings, cook, tries, opening_score(settings, start.level))
    if wanted is None or any(name in _STAY_COLUMNS for name in wanted):
        row |= _long_stay(settings, deal)
    return row


def sure_to_be_served(game: AnyGame, deal: Deal) -> Iterator[str]:
    """The ids of the riddles of a faultless run."""
    settings, start = game.settings, opening(game.settings, deal)
    orders = orders_from(settings, deal, start)
    for level, source in start.sources.items():
        points = settings.level(level).ends_at - opening_score(settings, level)
        yield from (riddle.id for riddle in islice(orders[source], points))


def played(settings: RiddleSettings, shift: Shift, cook: str, game: int = 1) -> list[Try]:
    orders = {level: iter(order) for level, order in shift.orders.items()}
    stream = Stream(shift.seed, "bot", cook, shift.number, game)
    return _played(settings, shift.opening, orders, cook, stream, shift.timed)


def _played(
    settings: RiddleSettings,
    start: RunOpening,
    orders: Mapping[int, Iterator[Riddle]],
    cook: str,
    stream: Stream,
    timed: bool,
) -> list[Try]:
    plans, own_bonus = planner(settings, cook), settings.bonus.granted == "on_appearing"
    tries, score, earned = list[Try](), opening_score(settings, start.level), 0
    for level, source in start.sources.items():
        rules = settings.level(level)
        base = milliseconds(rules.seconds)
        while score < rules.ends_at and len(tries) < settings.pace.most_plates:
            riddle = next(orders[source])
            script, read_ms, think_ms = attempt(plans, riddle.text, riddle.level, stream)
            needed = read_ms + plans.working_ms(script, think_ms)
            timer = base + riddle.head_start_ms + (riddle.bonus_ms if own_bonus else earned)
            late = timed and needed >= timer
            solved = not late and script.reason is None
            tries.append(Try(level, riddle, solved, late, timer if late else needed, timer - needed))
            score, earned = score + solved, riddle.bonus_ms if solved else 0
    return tries


def _cook_columns(settings: RiddleSettings, cook: str, tries: list[Try], first_score: int) -> Row:
    levels, riddles, solved, late, spent_ms, spare_ms = zip(*tries, strict=True)
    types, roles, numbers = (
        [riddle.type for riddle in riddles],
        settings.standards.cooks,
        settings.level_numbers,
    )
    columns = {
        "solved": sum(solved) / len(tries),
        "minutes": sum(spent_ms) / 60_000,
        "plates": len(tries),
        "time_ups": sum(late),
        "margin": sum(spare_ms) / len(tries) / 1000,
        "boss": first_score + sum(solved) >= settings.level(numbers[-1]).ends_at,
        "gap": shortest_gap(riddles),
        "sandwich_pairs": sandwich_pairs(riddles),
        **{f"solved_L{n}": share for n, share in _shares_among(numbers, levels, solved)},
    }
    row: Row = {f"{cook}_{name}": value for name, value in columns.items()}
    if cook == roles.typical:
        on_level, of_type = Counter(levels), Counter(zip(levels, types, strict=True))
        for n, kind in product(numbers, TYPES):
            row[f"L{n}_{kind}"] = of_type[n, kind] / on_level[n] if on_level[n] else None
    if cook == roles.weakest:
        row |= {f"{cook}_solved_{kind}": share for kind, share in _shares_among(TYPES, types, solved)}
    return row


def _shares_among(groups: Iterable[Any], group_of: Sequence[Any], hits: Sequence[bool]) -> Iterator[Any]:
    """Each group with the share of its plates that are hits, or None if it has no plates."""
    plates, right = Counter(group_of), Counter(compress(group_of, hits))
    return ((group, right[group] / plates[group] if plates[group] else None) for group in groups)


def _long_stay(settings: RiddleSettings, deal: Deal) -> Row:
    """Two passes of one pool, as a player who never scores meets them. Runs take the levels in turn."""
    pools = menu(settings).pools
    if not pools:
        return dict.fromkeys(_STAY_COLUMNS)
    level = list(pools)[deal.number % len(pools)]
    riddles = list(islice(level_order(settings, deal, level), min(2 * len(pools[level]), _LONGEST_STAY)))
    gaps = _gaps(riddles)
    # One repeat a run, so that the runs are independent samples of the gap.
    one = Stream(deal.seed, "gap", deal.number).choice(gaps) if gaps else None
    values = level, min(gaps, default=None), one, sandwich_pairs(riddles)
    return dict(zip(_STAY_COLUMNS, values, strict=True))


def _gaps(riddles: Iterable[Riddle]) -> list[int]:
    """For each repeat, the number of other plates since that riddle was last served."""
    last: dict[str, int] = {}
    gaps = []
    for place, riddle in enumerate(riddles):
        if riddle.id in last:
            gaps.append(place - last[riddle.id] - 1)
        last[riddle.id] = place
    return gaps


def shortest_gap(riddles: Iterable[Riddle]) -> int | None:
    return min(_gaps(riddles), default=None)


def sandwich_pairs(riddles: Iterable[Riddle]) -> int:
    return sum(one.order.sandwich and other.order.sandwich for one, other in pairwise(riddles))


def exact_tables(settings: RiddleSettings) -> dict[str, list[Row]]:
    offer, kitchen = menu(settings), settings.kitchen
    ingredients: list[Row] = []
    types: list[Row] = []
    for level in settings.level_numbers:
        riddles = [riddle for riddle in offer.riddles.values() if riddle.level == level]
        for item in (item for item in kitchen.available(level) if not item.prepared):
            count = sum(riddle.order.uses(item.id, kitchen) for riddle in riddles)
            ingredients.append({"level": level, "ingredient": item.id, "riddles": count})
        # A type is asked for by its share of the weight of the types that the level can serve.
        asked = shares({it.type: settings.selection.type_mix[it.type] for it in offer.pools.get(level, ())})
        for kind in settings.types_at(level):
            count = sum(riddle.type == kind for riddle in riddles)
            types.append({"level": level, "type": kind, "riddles": count, "asked": asked.get(kind, 0.0)})
    figures = [riddle_figures(riddle, settings) for riddle in offer.riddles.values()]
    return {"riddles": figures, "ingredients": ingredients, "types": types}
