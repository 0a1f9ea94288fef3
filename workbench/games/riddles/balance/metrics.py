"""One run as played by each cook, and exact figures for each riddle.

A cook's attempt is timed in one sweep, with no states built. The tests hold that to the real rules.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice, pairwise, tee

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


@dataclass(slots=True)
class CookTally:
    served: list[tuple[int, Riddle]]
    solved: Counter[int]
    elapsed_ms: int = 0
    spare_ms: int = 0
    time_ups: int = 0
    boss: bool = False
    plates: list[tuple[bool, bool, int]] = field(default_factory=list)
    """For each: whether it was right, whether time ran out, and its milliseconds."""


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
            tally = _played(settings, start, orders, cook, stream, deal.options["clock"] == "on")
            row |= _cook_columns(cook, tally, settings.level_numbers)
            if cook == settings.standards.cooks.typical:
                row |= _type_shares(tally, settings.level_numbers)
            if cook == settings.standards.cooks.weakest:
                row |= _solved_by_type(cook, tally)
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


def played(settings: RiddleSettings, shift: Shift, cook: str, game: int = 1) -> CookTally:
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
) -> CookTally:
    plans, own_bonus = planner(settings, cook), settings.bonus.granted == "on_appearing"
    tally, score, earned = CookTally([], Counter()), opening_score(settings, start.level), 0
    for level, source in start.sources.items():
        rules = settings.level(level)
        base = milliseconds(rules.seconds)
        while score < rules.ends_at:
            if len(tally.served) >= settings.pace.most_plates:
                return tally
            riddle = next(orders[source])
            script, read_ms, think_ms = attempt(plans, riddle.text, riddle.level, stream)
            needed = read_ms + plans.working_ms(script, think_ms)
            timer = base + riddle.head_start_ms + (riddle.bonus_ms if own_bonus else earned)
            late = timed and needed >= timer
            solved = not late and script.reason is None
            tally.elapsed_ms += timer if late else needed
            tally.spare_ms += timer - needed
            tally.time_ups += late
            tally.plates.append((solved, late, timer if late else needed))
            tally.served.append((level, riddle))
            tally.solved[level] += solved
            score, earned = score + solved, riddle.bonus_ms if solved else 0
    tally.boss = True
    return tally


def _cook_columns(cook: str, tally: CookTally, levels: range) -> Row:
    plates = len(tally.served)
    by_level = Counter(level for level, _ in tally.served)
    riddles = [riddle for _, riddle in tally.served]
    columns = {
        "solved": tally.solved.total() / plates,
        "minutes": tally.elapsed_ms / 60_000,
        "plates": plates,
        "time_ups": tally.time_ups,
        "margin": tally.spare_ms / plates / 1000,
        "boss": tally.boss,
        "gap": shortest_gap(riddles),
        "sandwich_pairs": sandwich_pairs(riddles),
        **{f"solved_L{n}": tally.solved[n] / by_level[n] if by_level[n] else None for n in levels},
    }
    return {f"{cook}_{name}": value for name, value in columns.items()}


def _type_shares(tally: CookTally, levels: range) -> Row:
    by_level = Counter(level for level, _ in tally.served)
    by_type = Counter((level, riddle.type) for level, riddle in tally.served)
    return {
        f"L{level}_{kind}": by_type[level, kind] / by_level[level] if by_level[level] else None
        for level in levels
        for kind in TYPES
    }


def _solved_by_type(cook: str, tally: CookTally) -> Row:
    verdicts: dict[str, list[bool]] = {kind: [] for kind in TYPES}
    for (_, riddle), (solved, _, _) in zip(tally.served, tally.plates, strict=True):
        verdicts[riddle.type].append(solved)
    return {f"{cook}_solved_{kind}": sum(it) / len(it) if it else None for kind, it in verdicts.items()}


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
    return dict(
        zip(_STAY_COLUMNS, (level, min(gaps, default=None), one, sandwich_pairs(riddles)), strict=True)
    )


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
    offer = menu(settings)
    return {
        "riddles": [riddle_figures(riddle, settings) for riddle in offer.riddles.values()],
        "ingredients": [
            row for level in settings.level_numbers for row in _ingredient_coverage(settings, level)
        ],
        "types": [row for level in settings.level_numbers for row in _type_coverage(settings, level)],
    }


def _ingredient_coverage(settings: RiddleSettings, level: int) -> Iterator[Row]:
    riddles = [riddle for riddle in menu(settings).riddles.values() if riddle.level == level]
    for item in settings.kitchen.available(level):
        if not item.prepared:
            count = sum(riddle.order.uses(item.id, settings.kitchen) for riddle in riddles)
            yield {"level": level, "ingredient": item.id, "riddles": count}


def _type_coverage(settings: RiddleSettings, level: int) -> Iterator[Row]:
    """`asked` is the type's share of the weight of the types that the level can serve."""
    offer = menu(settings)
    counts = Counter(riddle.type for riddle in offer.riddles.values() if riddle.level == level)
    asked = shares(
        {riddle.type: settings.selection.type_mix[riddle.type] for riddle in offer.pools.get(level, ())}
    )
    for kind in settings.types_at(level):
        yield {"level": level, "type": kind, "riddles": counts[kind], "asked": asked.get(kind, 0.0)}
