"""Many puzzles of one series. Each depends only on its number, so workers never change a result."""

import time
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from workbench.design.collections.kept import stamped
from workbench.engine.apart import apart, is_apart
from workbench.engine.deals import HIGHEST_NUMBER, Deal
from workbench.engine.errors import InputError
from workbench.engine.extras import measured
from workbench.engine.faults import Blame
from workbench.engine.game import AnyGame
from workbench.engine.metrics import Row
from workbench.engine.user_code import Extras, extras_of, using
from workbench.studies.sampling.workers import ONE_WORKER, Workers

CHUNK_SECONDS = 0.2
FIRST_CHUNK = 8
LARGEST_CHUNK = 2000

Task = Callable[[AnyGame, Deal], Any]
"""What to do for one deal. It must be importable, so that a worker can find it."""

Chunk = Callable[[], tuple[list[Any], float]]
"""A piece of a series to send to a worker. It gives the results and the seconds that they took."""


@dataclass
class Series:
    """The puzzles that one seed deals under one design. `options` are complete, as `deal_for` makes them."""

    game: AnyGame
    seed: str
    options: Mapping[str, str]
    extras: Extras = field(init=False)
    """As they stood when the series was made."""

    def __post_init__(self) -> None:
        self.options, self.extras = dict(self.options), extras_of(self.game.name)

    def chunk(self, task: Task, numbers: Sequence[int]) -> Chunk:
        return partial(self._run, task, numbers)

    def _run(self, task: Task, numbers: Sequence[int]) -> tuple[list[Any], float]:
        if (self.extras or self.game.settings.follows_defaults) and not is_apart():
            return apart(self.chunk(task, numbers))
        started, results = time.perf_counter(), []
        with using(self.extras):
            for deal in (Deal(self.seed, number, self.options) for number in numbers):
                with Blame(self.game, deal).timed():
                    results.append(task(self.game, deal))
        return results, time.perf_counter() - started


@dataclass(frozen=True)
class Measure:
    """The task that gives a puzzle's row."""

    wanted: Collection[str] | None = None

    def __call__(self, game: AnyGame, deal: Deal) -> Row:
        group = {game.group_option: deal.options[game.group_option]} if game.group_option else {}
        return {"number": deal.number, **group, **measured(game, deal, self.wanted)}


def exported(game: AnyGame, deal: Deal) -> dict[str, Any]:
    """The task that gives a puzzle as JSON data."""
    return stamped(game, deal, game.puzzle(deal))


def check_count(count: int, most: int = HIGHEST_NUMBER) -> int:
    if not 1 <= count <= most:
        raise InputError(f"The number of samples is from 1 to {most:,}, not {count:,}.")
    return count


def next_chunk_size(last_size: int, last_seconds: float) -> int:
    """Aims at `CHUNK_SECONDS`, so that progress shows and a cancel is felt at once."""
    fitting = int(last_size * CHUNK_SECONDS / max(last_seconds, 1e-4))
    return max(1, min(fitting, last_size * 4, LARGEST_CHUNK))


def run_series(series: Series, task: Task, count: int, workers: Workers = ONE_WORKER) -> Iterator[list[Any]]:
    """Results for numbers 1 to `count`, in order, a chunk at a time. Only a few chunks are held at once."""
    return run_numbers(series, task, range(1, check_count(count) + 1), workers)


def run_numbers(series: Series, task: Task, numbers: Sequence[int], workers: Workers) -> Iterator[list[Any]]:
    count = len(numbers)
    ahead = 1 if workers.count == 1 else 2 * workers.count
    pending: deque[Future[tuple[list[Any], float]]] = deque()
    sent, size = 0, FIRST_CHUNK
    try:
        while sent < count or pending:
            while sent < count and len(pending) < ahead:
                # Near the end, smaller chunks keep every worker busy.
                take = min(size, count - sent, max((count - sent) // workers.count, FIRST_CHUNK))
                pending.append(workers.executor.submit(series.chunk(task, numbers[sent : sent + take])))
                sent += take
            results, seconds = pending.popleft().result()
            size = next_chunk_size(len(results), seconds)
            yield results
    finally:
        for future in pending:
            future.cancel()
