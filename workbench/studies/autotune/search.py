"""The search behind auto-tune: a walk of one setting at a time, Optuna's TPE, and the walk again.

The walk finds small changes and trims large ones, and TPE finds those that need several settings at once.
Trials go in batches of a fixed size, all on the same seeds, so the workers never change the path taken.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import permutations, product
from typing import Any

from workbench.engine.editing.edits import value_at
from workbench.engine.game import AnyGame
from workbench.engine.streams import Stream
from workbench.engine.targets import Reading, Target
from workbench.studies.autotune.safeguards import Safeguard
from workbench.studies.basis import FEWEST_SAMPLES, Basis
from workbench.studies.differences import paired
from workbench.studies.measuring import Columns, Runner, Unfit, variant
from workbench.studies.ranges import SettingRange, edits_at

_BATCH = 6
_CLOSER_LOOK = 60
_WALKING_SHARE = 0.5
_EXPLORING_SHARE = 0.25
# Touching a setting at all costs as much as moving it this share of its slider.
_COST_OF_A_MOVE = 0.25
# Among misses, a larger change must come this much nearer, for each unit of size, to count as better.
_SIZE_AGAINST_MISS = 0.01
# After the checklist has refused this many designs, the search stops looking for a larger one that passes.
_MOST_REFUSALS = 5
# Past this many tries a puzzle, confirming a design takes minutes and some seeds deal nothing.
_MOST_DRAWS = 250.0
_DRAWS_IN_A_GLANCE = 1500
_LUCK_LET_THROUGH = 0.01
_ON_TARGET, _BREAKS_CHECKS, _OFF_TARGET, _UNFIT = range(4)

Values = tuple[Any, ...]
"""One value for each range."""

_Move = tuple[int, Values]
"""Its turn, and where it leads."""


@dataclass(frozen=True, slots=True)
class Trial:
    values: Values
    size: float
    """Of the change from the present design."""
    moved: int
    """How many settings it changes."""
    readings: tuple[Reading, ...] = ()
    problem: str = ""
    complete: bool = False
    """False if it was dropped after a glance at a few puzzles."""
    checks_broken: int = 0

    @property
    def met(self) -> bool:
        return self.complete and all(reading.met for reading in self.readings)

    @property
    def hopeful_miss(self) -> float:
        return math.fsum(reading.hopeful_miss for reading in self.readings)

    @property
    def wary_miss(self) -> float:
        return math.fsum(reading.wary_miss for reading in self.readings)

    @property
    def score(self) -> tuple[int, float]:
        """Lower is better."""
        if self.problem:
            return _UNFIT, self.size
        if self.complete and self.wary_miss == 0:
            if self.checks_broken:
                return _BREAKS_CHECKS, self.checks_broken + self.size / (1 + self.size)
            return _ON_TARGET, self.size
        # A setting that only deals other puzzles must not get in by luck.
        noise = (self.wary_miss - self.hopeful_miss) / 4
        return _OFF_TARGET, self.wary_miss + _SIZE_AGAINST_MISS * self.size + noise * self.moved


def readings_of(targets: Sequence[Target], columns: Columns) -> tuple[Reading, ...]:
    return tuple(target.read(columns[target.metric.name]) for target in targets)


def _tells_apart(target: Target, kept: Columns, dropped: Columns) -> bool:
    sides = kept[target.metric.name], dropped[target.metric.name]
    if target.every:
        return target.read(sides[1]).miss > target.read(sides[0]).miss
    return paired(*sides).p_value < _LUCK_LET_THROUGH


class Search:
    def __init__(
        self,
        game: AnyGame,
        ranges: Sequence[SettingRange],
        targets: Sequence[Target],
        basis: Basis,
        runner: Runner,
        safeguard: Safeguard,
    ) -> None:
        # An empty cell, or one that holds a range, may always stay as it is.
        ranges = [
            replace(varied, values=(varied.setting.value, *varied.values))
            if varied.setting.in_table and not varied.setting.has_number
            else varied
            for varied in ranges
        ]
        self._game, self._ranges, self._targets = game, ranges, targets
        self._basis, self._runner, self._safeguard = basis, runner, safeguard
        # A range that leaves out the present value is an order to move.
        self._start = tuple(min(varied.values, key=partial(_distance, varied)) for varied in ranges)
        self._metrics = [target.metric for target in targets]
        self._closer_look = basis.resized(min(_CLOSER_LOOK, basis.count))
        # A glance gives up early on a design that can barely be dealt, which is where most time would go.
        limit = game.draws_limit
        self._haste = {limit: min(value_at(game.settings, limit), _DRAWS_IN_A_GLANCE)} if limit else {}
        self.trials: dict[Values, Trial] = {}
        self._budget, self._until = 0, 0.0
        self._most_draws = _MOST_DRAWS

    def edits(self, values: Values) -> dict[str, Any]:
        present = {varied.setting.path: varied.setting.value for varied in self._ranges}
        return {path: new for path, new in edits_at(self._ranges, values).items() if new != present[path]}

    def ranked(self) -> list[Trial]:
        return sorted((trial for trial in self.trials.values() if trial.complete), key=lambda t: t.score)

    def run(self, budget: int, until: float) -> None:
        """Tries at most `budget` designs, which take the progress to `until`."""
        self._budget, self._until = budget, until
        self._try([self._start])
        if math.prod(len(varied.values) for varied in self._ranges) <= budget * _WALKING_SHARE:
            self._try(sorted(product(*(varied.values for varied in self._ranges)), key=self._size))
            return
        self._walk(round(budget * _WALKING_SHARE))
        self._explore(round(budget * _EXPLORING_SHARE))
        self._walk(budget)

    def trimmed(self, point: Values) -> Values:
        """Without the settings that show no effect on other seeds, and so were only lucky on these."""
        basis = self._basis.fresh("trim")

        @cache
        def measured(values: Values, count: int) -> Columns | Unfit:
            design = variant(self._game, self.edits(values))
            return self._runner.measure(basis.resized(count), [design], self._metrics, thrifty=True)[0]

        def matters(point: Values, without: Values, count: int) -> bool:
            kept, dropped = measured(point, count), measured(without, count)
            if isinstance(kept, Unfit) or isinstance(dropped, Unfit):
                return True
            return any(_tells_apart(target, kept, dropped) for target in self._targets)

        for axis, start in enumerate(self._start):
            without = (*point[:axis], start, *point[axis + 1 :])
            looks = (self._closer_look.count, basis.count)
            if without not in (point, self._start) and not any(matters(point, without, n) for n in looks):
                point = without
        return point

    def _walk(self, most_trials: int) -> None:
        """Moves to a better neighbour of the best design, until it has none."""
        while len(self.trials) < most_trials:
            best = self._best()
            centre = best.values if best else self._start
            if best and best.score[0] < _OFF_TARGET:
                near = smaller_neighbours(self._ranges, centre, self._start)
            else:
                near = neighbours(self._ranges, centre, self._start, self._is_unfit)
            if not (untried := list(filter(self._is_open, near))):
                return
            self._try(untried[:_BATCH])

    def _is_unfit(self, point: Values) -> bool:
        return point in self.trials and bool(self.trials[point].problem)

    def _explore(self, budget: int) -> None:
        import optuna

        optuna.logging.set_verbosity(optuna.logging.WARNING)
        seed = Stream(self._basis.seed, "sampler").below(2**31)
        study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed, multivariate=False))
        for point in self.trials:
            study.enqueue_trial(self._as_parameters(point))
        for size in (len(self.trials), *[_BATCH] * math.ceil(budget / _BATCH)):
            asked = [study.ask() for _ in range(size)]
            points = [self._suggested(trial) for trial in asked]
            self._try(points)
            for trial, point in zip(asked, points, strict=True):
                tier, within = self.trials[point].score if point in self.trials else (_OFF_TARGET, 0.0)
                study.tell(trial, tier + within / (1 + within))

    def _as_parameters(self, point: Values) -> dict[str, Any]:
        parameters: dict[str, Any] = {}
        for varied, value, start in zip(self._ranges, point, self._start, strict=True):
            name = varied.setting.path
            parameters |= {f"keep {name}": value == start, name: varied.values.index(value)}
        return parameters

    def _suggested(self, trial: Any) -> Values:
        values = []
        for varied, start in zip(self._ranges, self._start, strict=True):
            name, places = varied.setting.path, range(len(varied.values))
            # Most good changes leave most settings alone.
            if len(self._ranges) > 2 and trial.suggest_categorical(f"keep {name}", (True, False)):
                values.append(start)
            elif varied.setting.is_numeric:
                values.append(varied.values[trial.suggest_int(name, 0, places[-1])])
            else:
                values.append(varied.values[trial.suggest_categorical(name, places)])
        return tuple(values)

    def _best(self) -> Trial | None:
        return next(iter(self.ranked()), None)

    def _is_open(self, point: Values) -> bool:
        """Once a design is on target, only a smaller change is worth measuring."""
        best = self._best()
        if point in self.trials or best is None or best.score[0] == _OFF_TARGET:
            return point not in self.trials
        refusals = sum(bool(trial.checks_broken) for trial in self.trials.values())
        return self._size(point) < best.size or (bool(best.checks_broken) and refusals < _MOST_REFUSALS)

    def _size(self, point: Values) -> float:
        distances = [_distance(varied, value) for varied, value in zip(self._ranges, point, strict=True)]
        return math.fsum(_COST_OF_A_MOVE + distance for distance in distances if distance)

    def _try(self, points: Sequence[Values]) -> None:
        for start in range(0, len(points), _BATCH):
            batch = [point for point in dict.fromkeys(points[start : start + _BATCH]) if self._is_open(point)]
            batch = batch[: self._budget - len(self.trials)]
            share = (len(self.trials) + len(batch)) / self._budget
            self._runner.stage(len(batch) * self._basis.count, self._until * share)
            glanced = self._measured(batch, self._basis.resized(FEWEST_SAMPLES), hurried=True)
            self.trials |= {trial.values: trial for trial in glanced}
            # Each step takes more puzzles, and fewer designs. One that surely misses stops at the second.
            closer = self._measured(self._hopeful(glanced), self._closer_look)
            may_hit = [trial.values for trial in closer if not trial.problem and trial.hopeful_miss == 0]
            newest = {trial.values: trial for trial in (*closer, *self._measured(may_hit, self._basis))}
            for trial in sorted(newest.values(), key=lambda t: t.size):
                self.trials[trial.values] = self._checked(replace(trial, complete=not trial.problem))

    def _measured(self, points: Sequence[Values], basis: Basis, hurried: bool = False) -> list[Trial]:
        haste = self._haste if hurried else {}
        designs = [variant(self._game, haste | self.edits(point)) for point in points]
        measured = self._runner.measure(basis, designs, self._metrics, thrifty=True)
        return [self._trial(point, found) for point, found in zip(points, measured, strict=True)]

    def _trial(self, point: Values, found: Columns | Unfit) -> Trial:
        trial = Trial(point, self._size(point), len(self.edits(point)))
        if isinstance(found, Unfit):
            return replace(trial, problem=found.reason)
        draws = found[self._game.draws_metric].mean() if self._game.draws_metric else 0
        if point == self._start:
            self._most_draws = max(_MOST_DRAWS, 2 * draws)
        if draws > self._most_draws:
            return replace(trial, problem=f"It can barely be dealt: a puzzle takes {draws:,.0f} tries.")
        return replace(trial, readings=readings_of(self._targets, found))

    def _hopeful(self, glanced: Sequence[Trial]) -> list[Values]:
        """Those that may be on target, and of the rest the nearest, if it may be the nearest yet."""
        best, playable = self._best(), [trial for trial in glanced if not trial.problem]
        hopeful = [trial for trial in playable if trial.hopeful_miss == 0]
        nearer = [t for t in playable if 0 < t.hopeful_miss < (best.wary_miss if best else math.inf)]
        return [trial.values for trial in hopeful + sorted(nearer, key=lambda trial: trial.score)[:1]]

    def _checked(self, trial: Trial) -> Trial:
        """The checklist is costly, so it is run only for a design that would lead if it passed."""
        best = self._best()
        if trial.score[0] != _ON_TARGET or (best is not None and best.score <= trial.score):
            return trial
        broken = self._safeguard.broken_by(self.edits(trial.values))
        return replace(trial, checks_broken=self._safeguard.count_forbidden(broken))


def _distance(varied: SettingRange, value: Any) -> float:
    """From the present value, as a share of the slider. Any other choice counts as half."""
    setting = varied.setting
    if not setting.has_number:
        return 0.5 * (value != setting.value)
    return abs(value - setting.value) / (setting.slider[1] - setting.slider[0] or 1)


# The designs near one design, bold moves first. `home` is the present design.


def neighbours(
    ranges: Sequence[SettingRange], centre: Values, home: Values, is_unfit: Callable[[Values], bool]
) -> list[Values]:
    """One setting moved, toward home or either way along its range, but not past an unplayable design."""
    moves = list(_homeward(ranges, centre, home))
    for axis, varied in enumerate(ranges):
        here, at = varied.values.index(centre[axis]), partial(_at, ranges, centre, axis)
        for step in (-1, 1) if varied.setting.is_numeric else ():
            end = here
            while 0 <= end + step < len(varied.values) and not is_unfit(at(end + step)):
                end += step
            halfway, *closer = _toward(here, end) or [end]
            moves += enumerate(map(at, (halfway, end, *closer)))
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
