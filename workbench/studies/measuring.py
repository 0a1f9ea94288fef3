"""Measures many designs at once, keeping every worker busy, with results that no worker count changes."""

from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from workbench.engine.deals import Deal
from workbench.engine.editing.edits import edited
from workbench.engine.errors import ImpossibleSettings, InputError
from workbench.engine.extras import measured
from workbench.engine.game import AnyGame
from workbench.engine.metrics import Metric
from workbench.engine.registry import game_named
from workbench.engine.settings import Settings
from workbench.studies.basis import Basis
from workbench.studies.sampling.batches import Chunk, Series, Task, next_chunk_size
from workbench.studies.sampling.samples import Progress
from workbench.studies.sampling.workers import Workers

STEPS = 1000
"""A study's progress counts up to this, whatever its size."""

DRAWS_A_PUZZLE = 50
"""A design that rejects more candidates than this is slow to deal. A clock would make results vary."""

_FIRST_CHUNK = 5
_POLL_SECONDS = 0.2

Edits = Mapping[str, object]
"""New values by full path, as `Design.edited` takes them."""

Columns = dict[str, np.ndarray]
"""Each metric's values by puzzle number, with NaN where it does not apply."""


@dataclass(frozen=True, slots=True)
class Unfit:
    """Why a design has no figures: its settings are invalid, or allow no fair puzzle."""

    reason: str


def variant(game: AnyGame, edits: Edits) -> Settings | Unfit:
    inner = {path.removeprefix(f"{game.name}."): new for path, new in edits.items()}
    try:
        return edited(game.settings, inner, game.name)
    except InputError as error:
        return Unfit(str(error))


def required(measured: Columns | Unfit, whose: str) -> Columns:
    if isinstance(measured, Unfit):
        raise ImpossibleSettings(f"{whose} cannot be measured. {measured.reason}")
    return measured


def _figures(names: tuple[str, ...], game: AnyGame, deal: Deal) -> list[object]:
    row = measured(game, deal, names)
    return [row.get(name) for name in names]


def _attempt(chunk: Chunk) -> tuple[np.ndarray, float] | Unfit:
    try:
        rows, seconds = chunk()
    except ImpossibleSettings as error:
        return Unfit(str(error))
    return np.array(rows, dtype=float), seconds


@dataclass
class _Measurement:
    series: Series
    count: int
    thrifty: bool
    """If so, its last column counts each puzzle's draws."""
    sent: int = 0
    size: int = _FIRST_CHUNK
    parts: dict[int, np.ndarray] = field(default_factory=dict)
    faults: dict[int, Unfit] = field(default_factory=dict)

    @property
    def wants_more(self) -> bool:
        # Nothing follows the first chunk until it is back, so an impossible design fails only once.
        return self.sent < self.count and (self.sent == 0 or bool(self.parts))

    def next_numbers(self) -> range:
        start, self.sent = self.sent, min(self.sent + self.size, self.count)
        return range(start + 1, self.sent + 1)

    def record(self, numbers: range, result: tuple[np.ndarray, float] | Unfit) -> int:
        """Returns how many puzzles this settles, counting those that are no longer wanted."""
        planned = self.count
        if isinstance(result, Unfit):
            self.faults[numbers.start], self.count = result, self.sent
        else:
            table, seconds = result
            self.parts[numbers.start], self.size = table, next_chunk_size(len(numbers), seconds)
            if numbers.start == 1:
                self._economise(table)
        return len(numbers) + planned - self.count

    def resume(self, table: np.ndarray) -> int:
        """Takes on the first puzzles as they were measured before. Returns what `record` does."""
        planned = self.count
        self._economise(table[: min(_FIRST_CHUNK, planned)])
        self.parts[1], self.sent = table[: self.count], min(len(table), self.count)
        return self.sent + planned - self.count

    def _economise(self, first: np.ndarray) -> None:
        if self.thrifty and (draws := first[:, -1].mean()) > DRAWS_A_PUZZLE:
            self.count = max(int(self.count * DRAWS_A_PUZZLE / draws), len(first))

    @property
    def table(self) -> np.ndarray:
        return np.concatenate([self.parts[start] for start in sorted(self.parts)])

    def outcome(self, names: Sequence[str]) -> Columns | Unfit:
        if self.faults:
            return self.faults[min(self.faults)]
        return dict(zip(names, self.table.T.copy(), strict=True))


class Runner:
    """Does one study's work in stages, and reports it as one run of progress."""

    def __init__(self, workers: Workers, progress: Progress) -> None:
        self.workers, self._progress = workers, progress
        self._told = 0
        self._position = self._until = self._pace = 0.0
        self._measured: dict[object, dict[Settings, np.ndarray]] = {}
        """So that a closer look at a design costs only the puzzles that it adds."""

    def stage(self, puzzles: int, until: float) -> None:
        """The next `puzzles` take the progress from the end of the last stage to this share of the whole."""
        self._position, self._until = self._until, max(until * STEPS, self._until)
        self._pace = (self._until - self._position) / max(puzzles, 1)

    def advance(self, puzzles: int) -> None:
        self._position = min(self._position + puzzles * self._pace, self._until)
        told, self._told = self._told, int(self._position)
        self._progress(self._told - told)

    def finish(self) -> None:
        self._position = self._until = STEPS
        self.advance(0)

    def measure(
        self,
        basis: Basis,
        designs: Sequence[Settings | Unfit],
        metrics: Sequence[Metric],
        thrifty: bool = False,
    ) -> list[Columns | Unfit]:
        """The same puzzles under each design. If `thrifty`, fewer of them under one that is slow to deal."""
        if any(metric.is_shortcut for metric in metrics):
            return [self._searched(basis, design, metrics, thrifty) for design in designs]
        draws = game_named(basis.game).draws_metric if thrifty else None
        names = (*dict.fromkeys(metric.name for metric in metrics), *([draws] if draws else []))
        jobs = {
            design: _Measurement(basis.series(design), basis.count, draws is not None)
            for design in designs
            if isinstance(design, Settings)
        }
        known = self._measured.setdefault((basis.seed, frozenset(basis.options.items()), names), {})
        resumed = sum(job.resume(known[design]) for design, job in jobs.items() if design in known)
        self.advance(resumed + basis.count * (len(designs) - len(jobs)))
        self._run(list(jobs.values()), partial(_figures, names))
        for design, job in jobs.items():
            if not job.faults and job.count >= max(len(known.get(design, ())), _FIRST_CHUNK):
                known[design] = job.table
        return [design if isinstance(design, Unfit) else jobs[design].outcome(names) for design in designs]

    def _searched(
        self, basis: Basis, design: Settings | Unfit, metrics: Sequence[Metric], thrifty: bool
    ) -> Columns | Unfit:
        """Each design gets a search of its own, or a change could just hide from the rule that was known."""
        from workbench.studies.shortcuts.inquiry import findings_of
        from workbench.studies.shortcuts.trials import Trials

        plain = [metric for metric in metrics if not metric.is_shortcut]
        if isinstance(columns := self.measure(basis, [design], plain, thrifty)[0], Unfit):
            return columns
        count = min(map(len, columns.values()), default=basis.count)
        names = [metric.name for metric in metrics if metric.is_shortcut]
        try:
            found = findings_of(Trials(game_named(basis.game)(design), self), basis.resized(count), names)
        except ImpossibleSettings as error:
            return Unfit(str(error))
        return columns | {name: found[name].values for name in names}

    def _run(self, jobs: list[_Measurement], task: Task) -> None:
        ahead = 1 if self.workers.count == 1 else 2 * self.workers.count
        pending: dict[Future[tuple[np.ndarray, float] | Unfit], tuple[_Measurement, range]] = {}
        try:
            while True:
                while len(pending) < ahead and (job := next((j for j in jobs if j.wants_more), None)):
                    numbers = job.next_numbers()
                    future = self.workers.executor.submit(_attempt, job.series.chunk(task, numbers))
                    pending[future] = job, numbers
                if not pending:
                    return
                settled = 0
                for future in wait(pending, _POLL_SECONDS, FIRST_COMPLETED).done:
                    job, numbers = pending.pop(future)
                    settled += job.record(numbers, future.result())
                self.advance(settled)
        finally:
            for future in pending:
                future.cancel()
