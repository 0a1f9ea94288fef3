"""The quickest way round the kitchen to build a plate."""

import math
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from workbench.games.riddles.content.settings import RiddleSettings, milliseconds
from workbench.games.riddles.language.orders import Plate
from workbench.games.riddles.play.moves import SERVE, TABLE, Step

MOST_STATIONS, MOST_LOADS = 4, 8
"""For one plate. With six stations, the search takes half a minute."""

_FETCH, _LOAD, _COLLECT, _CARRY = range(4)
_NONE = -1


class _Job(NamedTuple):
    """A kind of item. Items of one kind take the same errands, so the search only counts them."""

    stations: tuple[int, ...]
    slot: int
    """`_NONE` if it may lie in any slot that no other job has."""


_Errand = tuple[int, int, int]
"""What is done, at which station, and for which job."""
_Busy = tuple[tuple[int, int], ...]
"""For each station, the job that it holds and the milliseconds that are left."""
_EMPTY = (_NONE, 0)


def route(settings: RiddleSettings, plate: Plate, fixed: Collection[int], think_ms: int) -> tuple[Step, ...]:
    """Steps that build and serve `plate` soonest, for a cook who thinks before each one.

    The items in the `fixed` slots end up there. The others may change places.
    """
    items = [settings.kitchen.items[item] for item in plate]
    stations = list(dict.fromkeys(station for item in items for station in item.stations))
    bins: dict[_Job, list[str]] = {}
    for slot, item in enumerate(items):
        job = _Job(tuple(map(stations.index, item.stations)), slot if slot in fixed else _NONE)
        bins.setdefault(job, []).append(item.forms[0])
    jobs, times = tuple(sorted(bins)), tuple(map(settings.station_ms, stations))
    counts, walk_ms = tuple(len(bins[job]) for job in jobs), milliseconds(settings.pace.walk_seconds)
    steps: list[Step] = []
    for errand, station, place in _best_errands(jobs, counts, times, walk_ms, think_ms):
        job = jobs[place]
        steps.append(("take", bins[job].pop(0)) if errand in (_FETCH, _LOAD) else ("use", stations[station]))
        onward = job.stations[job.stations.index(station) + 1] if errand == _CARRY else station
        steps.append(("use", stations[onward]) if errand in (_LOAD, _CARRY) else TABLE)
    return (*steps, SERVE)


@lru_cache(maxsize=4096)
def _best_errands(
    jobs: tuple[_Job, ...], counts: tuple[int, ...], times: tuple[int, ...], walk: int, think: int
) -> tuple[_Errand, ...]:
    """With one hand, every route is a series of four errands.

    They take an item from its bin or from a station, to the plate or to a station. All walks are equal, so
    plates of one shape share a search.
    """
    step, size, fixed = think + walk, sum(counts), {job.slot for job in jobs}

    def errands(todo: tuple[int, ...], busy: _Busy, at: int, slot: int) -> Iterator[tuple[_Errand, int, int]]:
        """Each with its milliseconds, and the station that it loads."""
        due = slot if slot in fixed else _NONE
        for place, job in enumerate(jobs):
            if todo[place] and not job.stations and job.slot == due:
                yield (_FETCH, 0, place), 2 * step, _NONE
            elif todo[place] and job.stations and busy[first := job.stations[0]] == _EMPTY:
                # No item can overtake another on the same way.
                sooner = (other for other, left in zip(jobs[:place], todo, strict=False) if left)
                if not any(other.stations == job.stations and other.slot != _NONE for other in sooner):
                    yield (_LOAD, first, place), 2 * step, first
        for station, (place, left) in enumerate(busy):
            if place != _NONE:
                job, spent = jobs[place], max(think if at == station else step, left) + step
                onward = job.stations[job.stations.index(station) + 1 :]
                if not onward and job.slot == due:
                    yield (_COLLECT, station, place), spent, _NONE
                elif onward and busy[onward[0]] == _EMPTY:
                    yield (_CARRY, station, place), spent, onward[0]

    @cache
    def best(todo: tuple[int, ...], busy: _Busy, at: int, slot: int) -> tuple[float, tuple[_Errand, ...]]:
        choices = []
        for errand, spent, loaded in errands(todo, busy, at, slot):
            kind, station, place = errand
            fewer, later = list(todo), [(held, max(left - spent, 0)) for held, left in busy]
            if kind in (_FETCH, _LOAD):
                fewer[place] -= 1
            else:
                later[station] = _EMPTY
            if loaded != _NONE:
                later[loaded] = (place, times[loaded])
            rest, more = best(tuple(fewer), tuple(later), loaded, slot + (loaded == _NONE))
            choices.append((spent + rest, (errand, *more)))
        # Stations can block each other, since the cook has nowhere to put an item down.
        return min(choices, default=(0 if slot == size else math.inf, ()))

    return best(counts, (_EMPTY,) * len(times), _NONE, 0)[1]
