"""A survey that arrives bit by bit, so that plots answer at once and then sharpen."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from workbench.design.changes import differences
from workbench.design.tunable import tunables
from workbench.engine.errors import ImpossibleSettings, InputError
from workbench.engine.game import GameType
from workbench.engine.metrics import Row, Sample
from workbench.engine.settings import Settings
from workbench.studies.basis import settings_in_play
from workbench.studies.sampling.batches import Measure, Series, next_chunk_size
from workbench.studies.sampling.samples import frame_of, group_series
from workbench.studies.sampling.workers import Workers

_FIRST_CHUNK = 3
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

    game: GameType
    focus: Series
    rows: list[Row]
    exact: Mapping[str, list[Row]]
    total: int
    undealt: Mapping[str, str]

    def sample(self) -> Sample[Any]:
        focus, grouped, frame = self.focus, self.game.group_option, frame_of(self.rows)
        return Sample(focus.settings, focus.seed, focus.options, grouped, frame, self.exact, self.undealt)


@dataclass
class _Group:
    series: Series
    is_focus: bool
    rows: list[Row]
    sent: int = 0
    chunk_size: int = _FIRST_CHUNK
    problem: str = ""
    """Why it cannot be dealt. It then has no rows, and the other groups go on."""


class Surveyor:
    """Measures one game again and again. A group that an edit cannot have touched keeps its rows."""

    def __init__(self, game: GameType, workers: Workers) -> None:
        self._game, self._workers = game, workers
        self._kept: list[_Group] = []
        self._undealable = range(1, 2)

    async def stream(
        self, settings: Settings, seed: str, options: Mapping[str, str], count: int
    ) -> AsyncGenerator[SurveySoFar, None]:
        """Growing snapshots. The last holds what `samples.survey` gives. Closing it drops the queued work.

        It raises `ImpossibleSettings` only for the chosen group.
        """
        game, submit = self._game, self._workers.executor.submit
        groups = self._kept = [
            self._group(series, series.options == options, count)
            for series in group_series(game, settings, seed, options)
        ]
        pending: deque[tuple[_Group, range, Any]] = deque()

        def send(group: _Group) -> None:
            start, group.sent = group.sent, min(group.sent + group.chunk_size, count)
            numbers = range(start + 1, group.sent + 1)
            pending.append((group, numbers, submit(group.series.chunk(Measure(), numbers))))

        async def receive() -> None:
            group, numbers, future = pending[0]
            try:
                rows, seconds = await asyncio.wrap_future(future)
            except ImpossibleSettings as error:
                if group.is_focus:
                    self._undealable = numbers
                    raise
                group.rows, group.sent, group.problem = [], count, group.problem or str(error)
            pending.popleft()
            if not group.problem:
                group.rows += rows
                group.chunk_size = next_chunk_size(len(rows), seconds)

        exact = submit(game(settings).exact_tables)
        try:
            for group in sorted(groups, key=lambda group: not group.is_focus):
                if not group.sent:
                    send(group)
            while pending:
                await receive()
            await asyncio.wrap_future(exact)
            latest, pause = self._so_far(exact.result(), count, _MOST_FIRST_ROWS), _FIRST_PAUSE_SECONDS
            yield latest
            while len(latest.rows) < latest.total:
                if pause == _FIRST_PAUSE_SECONDS:
                    await asyncio.sleep(_PAINTING_SECONDS)
                due, pause = time.monotonic() + pause, min(pause * 1.5, _LONGEST_PAUSE_SECONDS)
                while time.monotonic() < due and any(len(g.rows) < count and not g.problem for g in groups):
                    while len(pending) <= self._workers.count and (behind := _furthest_behind(groups, count)):
                        send(behind)
                    await receive()
                latest = self._so_far(exact.result(), count, count)
                yield latest
        finally:
            for future in (exact, *(future for *_, future in pending)):
                future.cancel()

    async def would_deal(self, settings: Settings) -> bool:
        """Whether other settings deal the puzzles at which the last survey stopped."""
        series = self._focus
        try:
            self._game(settings).deal_for(series.seed, **series.options)
            chunk = replace(series, settings=settings).chunk(Measure(), self._undealable)
            await asyncio.wrap_future(self._workers.executor.submit(chunk))
        except (ImpossibleSettings, InputError):
            return False
        return True

    @property
    def _focus(self) -> Series:
        return next(group.series for group in self._kept if group.is_focus)

    def _so_far(self, exact: Mapping[str, list[Row]], count: int, most_rows: int) -> SurveySoFar:
        game, groups = self._game, self._kept
        rows = [row for group in groups for row in group.rows[:most_rows]]
        undealt = {g.series.options[game.group_option or ""]: g.problem for g in groups if g.problem}
        return SurveySoFar(game, self._focus, rows, exact, count * (len(groups) - len(undealt)), undealt)

    def _group(self, series: Series, is_focus: bool, count: int) -> _Group:
        game = self._game
        for old in self._kept:
            if (old.series.seed, old.series.options, old.series.extras) == (
                series.seed,
                series.options,
                series.extras,
            ):
                in_play = {
                    setting.path for setting in settings_in_play(game, series.settings, series.options)
                }
                of_others = {setting.path for setting in tunables(game.name, series.settings)} - in_play
                changes = differences(game.name, old.series.settings, series.settings)
                if all(change.path in of_others for change in changes):
                    rows, problem = old.rows[:count], "" if is_focus else old.problem
                    return _Group(series, is_focus, rows, count if problem else len(rows), problem=problem)
        return _Group(series, is_focus, [])


def _furthest_behind(groups: list[_Group], count: int) -> _Group | None:
    unfinished = [group for group in groups if group.sent < count]
    return min(
        unfinished, key=lambda group: group.sent / (_FOCUS_LEAD if group.is_focus else 1), default=None
    )
