"""The designs near one design, bold moves first, for auto-tune's walk. `home` is the present design."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import Any

from workbench.lab.studies.spans import Span

Values = tuple[Any, ...]
"""One value for each span."""

_Move = tuple[int, Values]
"""Its turn, and where it leads."""


def neighbours(
    spans: Sequence[Span], centre: Values, home: Values, is_unfit: Callable[[Values], bool]
) -> list[Values]:
    """One setting moved, toward home or either way along its range, but not past an unplayable design."""
    moves = list(_homeward(spans, centre, home))
    for axis, span in enumerate(spans):
        here = span.values.index(centre[axis])
        for step in (-1, 1) if span.knob.is_numeric else ():
            end = here
            while 0 <= end + step < len(span.values) and not is_unfit(_at(spans, centre, axis, end + step)):
                end += step
            halfway, *closer = _toward(here, end) or [end]
            moves += enumerate(_at(spans, centre, axis, place) for place in (halfway, end, *closer))
    return _in_turn(moves)


def smaller_neighbours(spans: Sequence[Span], centre: Values, home: Values) -> list[Values]:
    """One setting moved toward home, or put back there while another goes further to make up for it."""
    moves = list(_homeward(spans, centre, home))
    moved = [axis for axis in range(len(spans)) if centre[axis] != home[axis]]
    for dropped, pushed in permutations(moved, 2):
        span = spans[pushed]
        if span.knob.is_numeric:
            without = _at(spans, centre, dropped, spans[dropped].values.index(home[dropped]))
            end = len(span.values) - 1 if centre[pushed] > home[pushed] else 0
            places = reversed([end, *_toward(span.values.index(centre[pushed]), end)])
            moves += enumerate((_at(spans, without, pushed, place) for place in places), start=1)
    return _in_turn(moves)


def _homeward(spans: Sequence[Span], centre: Values, home: Values) -> Iterator[_Move]:
    """A choice has no order, so all its other values count."""
    for axis, span in enumerate(spans):
        here, goal = span.values.index(centre[axis]), span.values.index(home[axis])
        places = _toward(here, goal) if span.knob.is_numeric else range(len(span.values))
        yield from enumerate(_at(spans, centre, axis, place) for place in (goal, *places))


def _toward(here: int, goal: int) -> list[int]:
    """Halfway to the goal, then a quarter of the way, and so on down to one step."""
    places, reach = [], abs(goal - here)
    while reach > 1:
        reach = math.ceil(reach / 2)
        places.append(here + (reach if goal > here else -reach))
    return places


def _at(spans: Sequence[Span], point: Values, axis: int, place: int) -> Values:
    return (*point[:axis], spans[axis].values[place], *point[axis + 1 :])


def _in_turn(moves: Sequence[_Move]) -> list[Values]:
    return list(dict.fromkeys(point for _, point in sorted(moves, key=lambda move: move[0])))
