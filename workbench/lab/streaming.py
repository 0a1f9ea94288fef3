"""A survey that arrives bit by bit, so that plots answer at once and then sharpen."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, Mapping
from dataclasses import dataclass
from typing import Any

from workbench.design.changes import differences
from workbench.design.knobs import knobs
from workbench.engine.game import AnyGame
from workbench.engine.metrics import Row, Sample
from workbench.engine.settings import Settings
from workbench.games import game_named
from workbench.lab.batches import Measure, Series, next_chunk_size
from workbench.lab.samples import frame_of, group_series
from workbench.lab.studies.basis import knobs_in_play
from workbench.lab.workers import Workers

_FIRST_CHUNK = 8
# The first repaint must be quick: it takes few kept rows, and the workers rest while the browser paints it.
_MOST_FIRST_ROWS = 100
_PAINTING_SECONDS = 0.2
_FIRST_PAUSE_SECONDS = 0.3
_LONGEST_PAUSE_SECONDS = 3.0
# The chosen group runs this far ahead of the others.
_FOCUS_LEAD = 2


@dataclass(frozen=True, slots=True)
class SurveySoFar:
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


class Surveyor:
    """Measures one game again and again. A group that an edit cannot have touched keeps its rows."""

    def __init__(self, game: AnyGame, workers: Workers) -> None:
        self._game, self._workers = game, workers
        self._kept: list[_Group] = []

    async def stream(
        self, settings: Settings, seed: str, options: Mapping[str, str], count: int
    ) -> AsyncGenerator[SurveySoFar, None]:
        """Growing snapshots. The last holds what `samples.survey` gives. Closing it drops the queued work."""
        game, submit = self._game, self._workers.executor.submit
        groups = self._kept = [
            _Group(series, series.options == options, rows := self._rows_kept(series)[:count], len(rows))
            for series in group_series(game, settings, seed, options)
        ]
        focus, total = next(group.series for group in groups if group.is_focus), count * len(groups)
        pending: deque[tuple[_Group, Any]] = deque()

        def send(group: _Group) -> None:
            start, group.sent = group.sent, min(group.sent + group.chunk_size, count)
            pending.append((group, submit(group.series.chunk(Measure(), range(start + 1, group.sent + 1)))))

        async def receive() -> None:
            group, future = pending[0]
            rows, seconds = await asyncio.wrap_future(future)
            pending.popleft()
            group.rows += rows
            group.chunk_size = next_chunk_size(len(rows), seconds)

        def snapshot(most_rows: int) -> SurveySoFar:
            rows = [row for group in groups for row in group.rows[:most_rows]]
            return SurveySoFar(game, focus, rows, exact.result(), total)

        exact = submit(exact_tables, game.name, settings)
        try:
            for group in sorted(groups, key=lambda group: not group.is_focus):
                if not group.rows:
                    send(group)
            while pending:
                await receive()
            await asyncio.wrap_future(exact)
            latest, pause = snapshot(_MOST_FIRST_ROWS), _FIRST_PAUSE_SECONDS
            yield latest
            while len(latest.rows) < total:
                if pause == _FIRST_PAUSE_SECONDS:
                    await asyncio.sleep(_PAINTING_SECONDS)
                due, pause = time.monotonic() + pause, min(pause * 1.5, _LONGEST_PAUSE_SECONDS)
                while time.monotonic() < due and any(len(group.rows) < count for group in groups):
                    while len(pending) <= self._workers.count and (behind := _furthest_behind(groups, count)):
                        send(behind)
                    await receive()
                latest = snapshot(count)
                yield latest
        finally:
            for future in (exact, *(future for _, future in pending)):
                future.cancel()

    def _rows_kept(self, series: Series) -> list[Row]:
        game = self._game
        for old in self._kept:
            if (old.series.seed, old.series.options) == (series.seed, series.options):
                in_play = {knob.path for knob in knobs_in_play(game, series.settings, series.options)}
                of_others = {knob.path for knob in knobs(game.name, series.settings)} - in_play
                changes = differences(game.name, old.series.settings, series.settings)
                if all(change.path in of_others for change in changes):
                    return old.rows
        return []


def _furthest_behind(groups: list[_Group], count: int) -> _Group | None:
    unfinished = [group for group in groups if group.sent < count]
    return min(
        unfinished, key=lambda group: group.sent / (_FOCUS_LEAD if group.is_focus else 1), default=None
    )
