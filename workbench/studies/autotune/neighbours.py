"""The designs near one design, bold moves first, for auto-tune's walk. `home` is the present design."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import Any

from workbench.studies.ranges import SettingRange

Values = tuple[Any, ...]
"""One value for each varied."""

_Move = tuple[int, Values]
"""Its turn, and where it leads."""


def neighbours(
    ranges: Sequence[SettingRange], centre: Values, home: Values, is_unfit: Callable[[Values], bool]
) -> list[Values]:
    """One setting moved, toward home or either way along its range, but not past an unplayable design."""
    moves = list(_homeward(ranges, centre, home))
    for axis, varied in enumerate(ranges):
        here = varied.values.index(centre[axis])
        for step in (-1, 1) if varied.setting.is_numeric else ():
            end = here
            while 0 <= end + step < len(varied.values) and not is_unfit(
                _at(ranges, centre, axis, end + step)
            ):
                end += step
            halfway, *closer = _toward(here, end) or [end]
            moves += enumerate(_at(ranges, centre, axis, place) for place in (halfway, end, *closer))
    return _in_turn(moves)


def smaller_neighbours(ranges: Sequence[SettingRange], centre: Values, home: Values) -> list[Values]:
    """One setting moved toward home, or put back there while another goes further to make up for it."""
    moves = list(_homeward(ranges, centre, home))
    moved = [axis for axis in range(len(ranges)) if centre[axis] != home[axis]]
    for dropped, pushed in permutations(moved, 2):
        varied = ranges[pushed]
        if varied.setting.is_numeric:
            without = _at(ranges, centre, dropped, ranges[dropped].values.index(home[dropped]))
            end = len(varied.values) - 1 if centre[pushed] > home[pushed] else 0
            places = reversed([end, *_toward(varied.values.index(centre[pushed]), end)])
            moves += enumerate((_at(ranges, without, pushed, place) for place in places), start=1)
    return _in_turn(moves)


def _homeward(ranges: Sequence[SettingRange], centre: Values, home: Values) -> Iterator[_Move]:
    """A choice has no order, so all its other values count."""
    for axis, varied in enumerate(ranges):
        here, goal = varied.values.index(centre[axis]), varied.values.index(home[axis])
        places = _toward(here, goal) if varied.setting.is_numeric else range(len(varied.values))
        yield from enumerate(_at(ranges, centre, axis, place) for place in (goal, *places))


def _toward(here: int, goal: int) -> list[int]:
    """Halfway to the goal, then a quarter of the way, and so on down to one step."""
    places, reach = [], abs(goal - here)
    while reach > 1:
        reach = math.ceil(reach / 2)
        places.append(here + (reach if goal > here else -reach))
    return places


def _at(ranges: Sequence[SettingRange], point: Values, axis: int, place: int) -> Values:
    return (*point[:axis], ranges[axis].values[place], *point[axis + 1 :])


def _in_turn(moves: Sequence[_Move]) -> list[Values]:
    return list(dict.fromkeys(point for _, point in sorted(moves, key=lambda move: move[0])))
