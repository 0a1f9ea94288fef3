"""Choosing each day's kind of puzzle, by its weights, so that the game's rules hold over every stretch."""

from collections.abc import Iterator, Mapping, Sequence

from workbench.engine.streams import Stream
from workbench.players.publisher import WindowRule

_STEPS_BACK = 400

Window = tuple[int, int]
"""A rule's place among the rules, and the first of its days, from 0."""


def planned_kinds(
    mixes: Sequence[Mapping[str, float]], rules: Sequence[WindowRule], stream: Stream
) -> list[str]:
    """A kind from each day's mix. Where a rule cannot hold, it comes as near as the search can."""
    search = _Search(mixes, rules)
    left: list[Iterator[str]] = []
    furthest, patience = 0, _STEPS_BACK
    day = 0
    while day < len(mixes):
        if day == len(left):
            left.append(_by_weight(mixes[day], stream.child(day)))
        if any(search.tries(day, kind) for kind in left[day]):
            day += 1
            if day > furthest:
                furthest, patience = day, _STEPS_BACK
            continue
        search.reopen(day)
        left.pop()
        patience -= 1
        if day and patience > 0:
            day -= 1
        else:
            search.give_way(furthest)
            patience = _STEPS_BACK
    return [min(kinds) for kinds in search.open]


def _by_weight(mix: Mapping[str, float], stream: Stream) -> Iterator[str]:
    left = dict(mix)
    while left:
        kind = stream.weighted(left)
        del left[kind]
        yield kind


class _Search:
    def __init__(self, mixes: Sequence[Mapping[str, float]], rules: Sequence[WindowRule]) -> None:
        self._rules, self._whole = rules, [frozenset(mix) for mix in mixes]
        self.open = list(self._whole)
        self._needs = {
            (place, start): min(rule.need, self._score((place, start)))
            for place, rule in enumerate(rules)
            for start in range(len(mixes) - rule.span + 1)
        }
        self._unmet: dict[int, Window] = {}

    def tries(self, day: int, kind: str) -> bool:
        self.open[day] = frozenset([kind])
        for place, rule in enumerate(self._rules):
            for start in range(day - rule.span + 1, day + 1):
                need = self._needs.get((place, start), 0)
                if need and self._score((place, start)) < need:
                    self._unmet[day] = (place, start)
                    return False
        return True

    def reopen(self, day: int) -> None:
        self.open[day] = self._whole[day]

    def give_way(self, day: int) -> None:
        """Asks less of the window that last stood in that day's way."""
        self._needs[self._unmet[day]] -= 1

    def _score(self, window: Window) -> int:
        rule, start = self._rules[window[0]], window[1]
        return rule.score(tuple(self.open[start : start + rule.span]))
