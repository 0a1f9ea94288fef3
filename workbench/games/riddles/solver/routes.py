"""The quickest way round the kitchen to build a plate."""

from functools import cache, lru_cache

from workbench.games.riddles.content.settings import RiddleSettings, milliseconds
from workbench.games.riddles.language.orders import Plate
from workbench.games.riddles.play.moves import SERVE, TABLE, Step

MOST_STATIONS = 4
"""For one plate. With six, the search takes half a minute."""

_FETCH, _LOAD, _COLLECT = range(3)
_EMPTY = -1
_Errands = tuple[tuple[int, int], ...]


def route(settings: RiddleSettings, plate: Plate, in_order: bool, think_ms: int) -> tuple[Step, ...]:
    """Steps that build and serve `plate` soonest, for a cook who thinks before each one.

    `in_order` is for a sandwich, whose middle alone may need a station.
    """
    items = [settings.kitchen.items[item] for item in plate]
    raw = [item.id for item in items if item.station is None]
    stations = list(dict.fromkeys(item.station for item in items if item.station))
    queues = [[item.source for item in items if item.station == station] for station in stations]
    errands = _best_errands(
        len(raw),
        tuple(map(len, queues)),
        tuple(map(settings.station_ms, stations)),
        milliseconds(settings.pace.walk_seconds),
        think_ms,
        in_order and bool(stations),
    )
    steps: list[Step] = []
    for errand, station in errands:
        if errand == _FETCH:
            steps += [("take", raw.pop(0)), TABLE]
        elif errand == _LOAD:
            steps += [("take", queues[station].pop(0)), ("use", stations[station])]
        else:
            steps += [("use", stations[station]), TABLE]
    return (*steps, SERVE)


def duration(steps: tuple[Step, ...], think_ms: int, walk_ms: int, station_ms: dict[str, int]) -> int:
    """How long the rules take over legal `steps` from the start of a riddle."""
    now, place = 0, TABLE
    ready: dict[str, int] = {}
    for step in steps:
        verb, target = step
        now += think_ms
        if step != place and verb not in ("serve", "drop"):
            now, place = now + walk_ms, step
        if verb == "use":
            if target in ready:
                now = max(now, ready.pop(target))
            else:
                ready[target] = now + station_ms[target]
    return now


@lru_cache(maxsize=4096)
def _best_errands(
    raw: int, batches: tuple[int, ...], takes: tuple[int, ...], walk: int, think: int, sandwich: bool
) -> _Errands:
    """With one hand, every route is a series of three errands: fetch to the plate, load, and collect.

    Only counts matter, since all walks are equal, so plates of one shape share a search.
    """
    trip = 2 * (think + walk)

    @cache
    def best(raw: int, todo: tuple[int, ...], busy: tuple[int, ...], at: int) -> tuple[int, _Errands]:
        def later(spent: int, station: int = _EMPTY, value: int = 0) -> tuple[int, ...]:
            return tuple(
                value if place == station else left if left == _EMPTY else max(left - spent, 0)
                for place, left in enumerate(busy)
            )

        unfinished = any(todo) or any(left != _EMPTY for left in busy)
        choices = []
        if raw and not (sandwich and raw == 1 and unfinished):
            choices.append((trip, (_FETCH, 0), best(raw - 1, todo, later(trip), _EMPTY)))
        for station, left in enumerate(busy):
            if left == _EMPTY and todo[station]:
                fewer = (*todo[:station], todo[station] - 1, *todo[station + 1 :])
                rest = best(raw, fewer, later(trip, station, takes[station]), station)
                choices.append((trip, (_LOAD, station), rest))
            elif left != _EMPTY and not (sandwich and raw == 2):
                spent = max(think + (walk if at != station else 0), left) + think + walk
                choices.append(
                    (spent, (_COLLECT, station), best(raw, todo, later(spent, station, _EMPTY), _EMPTY))
                )
        return min(
            ((spent + rest, (errand, *more)) for spent, errand, (rest, more) in choices), default=(0, ())
        )

    return best(raw, batches, (_EMPTY,) * len(batches), _EMPTY)[1]
