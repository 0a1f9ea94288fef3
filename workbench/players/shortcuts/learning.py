"""Proposes rules from lessons. Only real play, later, says which of them win.

A lesson is a position with a merit for each move: 1 for what a good player chose, or how often that move
won when it was tried. Steps are added one at a time, each the one that most raises the merit of the rest.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from workbench.engine.shortcuts import TOP
from workbench.engine.streams import Stream
from workbench.players.shortcuts.positions import Lucks, Position
from workbench.players.shortcuts.rules import MOST_STEPS, PLAINEST, Rule, Step
from workbench.players.shortcuts.scenes import Cue
from workbench.players.shortcuts.screen import Screen

POSITIONS_TRIED = 4
MOST_MOVES_TRIED = 24
_STRAYING = 0.3
_FEWEST_SIGHTINGS = 4
_MOST_CONDITIONS = 400
_CUTS = 12
_FORGIVEN = 0.5
"""A gain is a ratio, so that narrowing a wide choice counts. A miss still keeps this share of blind luck."""
_RUNNERS_UP = 4
# In standard errors. Thousands of steps are weighed, and far more with a condition.
_LUCK, _LUCK_WITH_A_CONDITION, _LUCK_OF_A_RARE_KIND = 1.5, 3.0, 0.5
_DIGITS = 6
"""Gains are rounded, so that the order of a machine's sums cannot break a tie."""


class Lesson(NamedTuple):
    merits: dict[int, float]
    cues: dict[Cue, int]
    amounts: dict[Cue, dict[int, float]]
    signs: set[Cue]
    numbers: dict[str, float]

    @classmethod
    def of(cls, screen: Screen, merits: dict[int, float]) -> "Lesson":
        """Only with the cues that tell some of its moves from others."""
        among, families = sum(1 << place for place in merits), screen.all_marks()
        cues = {
            cue: mask for marks in families for cue, mask in marks.cues.items() if 0 < mask & among < among
        }
        amounts = {
            cue: values
            for marks in families
            for cue, values in marks.amounts.items()
            if len(set(map(values.get, merits))) > 1
        }
        return cls(merits, cues, amounts, screen.signs(), screen.scene.numbers)


def copied(start: Position, moves: Sequence[str]) -> list[Lesson]:
    lessons, at = [], start
    for move in moves:
        if at.screen is None or move not in at.screen.legal:
            break
        if len(legal := at.screen.legal) > 1:
            lessons.append(Lesson.of(at.screen, {place: each == move for place, each in enumerate(legal)}))
        at = at.after(move)
    return lessons


def walked(start: Position, rule: Rule, stream: Stream) -> list[Position]:
    """The choices along the rule's own way, from which it often strays."""
    path, at = [], start
    while at.screen is not None:
        path += [at] * (len(at.screen.legal) > 1)
        at = at.step(Rule() if stream.chance(_STRAYING) else rule, stream.random())
    return path


def tried(start: Position, rule: Rule, for_grade: bool, stream: Stream) -> list[Lesson]:
    """At some choices along the way, each move is made and the rule plays on."""
    path, aim = walked(start, rule, stream), TOP if for_grade else 1
    lessons = []
    for at in path[:1] + stream.sample(path[1:], min(len(path[1:]), POSITIONS_TRIED - 1)):
        assert at.screen is not None
        legal, lucks = at.screen.legal, Lucks(stream)
        places = sorted(stream.sample(range(len(legal)), min(len(legal), MOST_MOVES_TRIED)))
        merits = {place: float(at.after(legal[place]).followed(rule, lucks).score >= aim) for place in places}
        if len(set(merits.values())) > 1:
            lessons.append(Lesson.of(at.screen, merits))
    return lessons


def proposals(lessons: Sequence[Lesson]) -> tuple[list[Rule], list[Step]]:
    """Ever longer rules, and the steps that were taken or came close."""
    if not lessons:
        return [], []
    table, steps, offered = _Table(lessons), list[Step](), list[Step]()
    while len(steps) < MOST_STEPS and (best := table.best_steps()):
        offered += best
        steps.append(best[0])
        table.take(best[0])
    return [Rule(tuple(steps[:count])) for count in range(1, len(steps) + 1)], list(dict.fromkeys(offered))


class _Table:
    """The lessons with a row for each move, and which rows the steps so far have left."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self._sizes = np.array([len(lesson.merits) for lesson in lessons])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._lesson_of = np.repeat(range(len(lessons)), self._sizes)
        self._merits = np.array([merit for lesson in lessons for merit in lesson.merits.values()], float)
        self._blind = _FORGIVEN * np.add.reduceat(self._merits, self._starts) / self._sizes
        self._left = np.ones(len(self._merits), bool)
        sightings = Counter(cue for lesson in lessons for cue in lesson.cues)
        shown: dict[Cue, list[int]] = defaultdict(list)
        self._amounts: dict[Cue, np.ndarray] = defaultdict(lambda: np.full(len(self._merits), np.nan))
        for start, lesson in zip(self._starts.tolist(), lessons, strict=True):
            rows, by_mask = {place: start + row for row, place in enumerate(lesson.merits)}, {}
            for cue, mask in lesson.cues.items():
                if sightings[cue] >= _FEWEST_SIGHTINGS:
                    if mask not in by_mask:
                        by_mask[mask] = [row for place, row in rows.items() if mask >> place & 1]
                    shown[cue] += by_mask[mask]
            for cue, values in lesson.amounts.items():
                self._amounts[cue][start : start + len(rows)] = [values.get(place, np.nan) for place in rows]
        self._shown = {cue: np.array(shown[cue], int) for cue in sorted(shown, key=_plainness)}
        self._conditions = _conditions(lessons)
        self._holding = np.array(list(self._conditions.values()), float).T

    def _rows_of(self, how: str, cue: Cue) -> np.ndarray:
        if how in ("prefer", "avoid"):
            return self._shown[cue]
        values = np.where(self._left, self._amounts[cue], np.nan) * (1 if how == "highest" else -1)
        return np.flatnonzero(values == np.fmax.reduceat(values, self._starts)[self._lesson_of])

    def best_steps(self) -> list[Step]:
        """Those that gain more than luck would, the best first."""
        asked: list[tuple[Any, Cue]] = [
            (how, cue) for cue in sorted(self._amounts) for how in ("highest", "lowest")
        ]
        asked += [("prefer", cue) for cue in self._shown]
        if not asked:
            return []
        rows = [each[self._left[each]] for each in (self._rows_of(*pair) for pair in asked)]
        which, at = np.repeat(range(len(asked)), list(map(len, rows))), np.concatenate(rows)
        # A complex number sums each lesson's moves and their merits in one pass.
        shape = (len(asked), len(self._sizes))
        sums = csr_array((1 + 1j * self._merits[at], (which, self._lesson_of[at])), shape)
        count, merit = (
            np.add.reduceat(self._left * each, self._starts)[sums.indices] for each in (1, self._merits)
        )
        found = []
        for is_avoided in (False, True):
            kept = np.array(
                [count - sums.data.real, merit - sums.data.imag]
                if is_avoided
                else [sums.data.real, sums.data.imag]
            )
            blind = self._blind[sums.indices]
            ratio = (kept[1] / np.maximum(kept[0], 1) + blind) / (merit / count + blind)
            change = np.where(kept[0] > 0, np.log(ratio), 0)
            gains = csr_array((change, sums.indices, sums.indptr), shape)
            luck = np.where(np.arange(len(self._conditions)) > 0, _LUCK_WITH_A_CONDITION, _LUCK)
            luck = luck + np.array([[_LUCK_OF_A_RARE_KIND * (cue[1] not in PLAINEST)] for _, cue in asked])
            worth = (gains @ self._holding - luck * np.sqrt((gains * gains) @ self._holding)).round(_DIGITS)
            conditions = list(self._conditions)
            for place in np.argsort(-worth.max(1), kind="stable")[: 4 * _RUNNERS_UP].tolist():
                (how, cue), best = asked[place], int(worth[place].argmax())
                for when in {0, best} if how == "prefer" or not is_avoided else ():
                    step = Step("avoid" if is_avoided else how, cue, conditions[when])
                    found.append((-worth[place, when], is_avoided, _plainness(cue), step))
        # Steps that gain exactly the same are nearly always one step in other words.
        distinct = {each[0]: each[-1] for each in sorted(found, reverse=True) if each[0] < 0}
        return [distinct[key] for key in sorted(distinct)[: 1 + _RUNNERS_UP]]

    def take(self, step: Step) -> None:
        shown = np.zeros(len(self._left), bool)
        shown[self._rows_of(step.how, step.cue)] = True
        kept = self._left & (~shown if step.how == "avoid" else shown)
        applies = np.logical_or.reduceat(kept, self._starts) & self._conditions[step.when]
        self._left = np.where(applies[self._lesson_of], kept, self._left)


def _plainness(cue: Cue) -> tuple[int, Cue]:
    """Of cues that say the same, the one that is easiest to follow comes first."""
    return PLAINEST.index(cue[1]) if cue[1] in PLAINEST else len(PLAINEST), cue


def _conditions(lessons: Sequence[Lesson]) -> dict[Cue, np.ndarray]:
    """For each, the lessons in which it holds. The first always holds."""
    found: dict[Cue, np.ndarray] = {(): np.ones(len(lessons), bool)}
    counts = Counter(sign for lesson in lessons for sign in lesson.signs)
    telling = [sign for sign in counts if _FEWEST_SIGHTINGS <= counts[sign] < len(lessons)]
    # Of conditions that hold together, the first is taken.
    telling.sort(key=lambda sign: (sign[0] not in ("turn", "later"), -counts[sign], sign))
    for sign in telling[:_MOST_CONDITIONS]:
        found[sign] = np.array([sign in lesson.signs for lesson in lessons])
    for name in sorted({name for lesson in lessons for name in lesson.numbers}):
        values = np.array([lesson.numbers.get(name, np.nan) for lesson in lessons], float)
        for cut in np.unique(np.nanquantile(values, np.arange(1, _CUTS + 1) / _CUTS, method="lower")):
            if cut > np.nanmin(values):
                found["at least", name, f"{cut:.10g}"] = values >= cut
                found["under", name, f"{cut:.10g}"] = values < cut
    return found
