"""A survey that arrives bit by bit, so that plots answer at once and then sharpen."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from workbench.engine.game import AnyGame
from workbench.engine.measures import Row, Sample
from workbench.engine.settings import Settings
from workbench.games import game_named
from workbench.lab.batches import Measure, Series, next_chunk_size
from workbench.lab.samples import frame_of, group_series
from workbench.lab.workers import Workers

_FIRST_CHUNK = 16
_FIRST_PAUSE_SECONDS = 0.3
_LONGEST_PAUSE_SECONDS = 3.0
# The chosen group runs this far ahead of the others.
_FOCUS_LEAD = 2


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The survey so far. `sample` builds the table, which is too slow for the event loop."""

    game: AnyGame
    focus: Series
    rows: list[Row]
    exact: Mapping[str, list[Row]]
    total: int

    def sample(self) -> Sample[Any]:
        focus, frame = self.focus, frame_of(self.rows)
        return Sample(focus.settings, focus.seed, focus.options, self.game.group_option, frame, self.exact)


@dataclass
class _Group:
    series: Series
    is_focus: bool
    rows: list[Row]
    sent: int = 0
    chunk_size: int = _FIRST_CHUNK


def exact_tables(game: str, settings: Settings) -> dict[str, list[Row]]:
    return game_named(game).exact_tables(settings)


async def stream_survey(
    game: AnyGame, settings: Settings, seed: str, options: Mapping[str, str], count: int, workers: Workers
) -> AsyncGenerator[Snapshot, None]:
    """Growing snapshots. The last holds what `samples.survey` gives. Closing it drops the queued work."""
    groups = [
        _Group(series, series.options == options, [])
        for series in group_series(game, settings, seed, options)
    ]
    focus = next(group.series for group in groups if group.is_focus)
    total, done = count * len(groups), 0
    exact = workers.executor.submit(exact_tables, game.name, settings)
    plan = _plan(groups, count)
    pending: deque[tuple[_Group, Any]] = deque()
    due, pause = time.monotonic() + _FIRST_PAUSE_SECONDS, _FIRST_PAUSE_SECONDS
    try:
        while done < total:
            while len(pending) <= workers.count and (step := next(plan, None)):
                group, numbers = step
                pending.append((group, workers.executor.submit(group.series.chunk(Measure(), numbers))))
            group, future = pending.popleft()
            rows, seconds = await asyncio.wrap_future(future)
            group.rows += rows
            group.chunk_size = next_chunk_size(len(rows), seconds)
            done += len(rows)
            all_just_begun = len(group.rows) == len(rows) and all(each.rows for each in groups)
            if done == total or all_just_begun or time.monotonic() >= due:
                so_far = [row for each in groups for row in each.rows]
                yield Snapshot(game, focus, so_far, await asyncio.wrap_future(exact), total)
                due, pause = time.monotonic() + pause, min(pause * 1.5, _LONGEST_PAUSE_SECONDS)
    finally:
        for future in (exact, *(future for _, future in pending)):
            future.cancel()


def _plan(groups: list[_Group], count: int) -> Iterator[tuple[_Group, range]]:
    while unfinished := [group for group in groups if group.sent < count]:
        group = min(unfinished, key=lambda g: (g.sent / (_FOCUS_LEAD if g.is_focus else 1), not g.is_focus))
        start, group.sent = group.sent, min(group.sent + group.chunk_size, count)
        yield group, range(start + 1, group.sent + 1)
