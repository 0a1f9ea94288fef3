"""A survey that arrives bit by bit, so that plots answer at once and then sharpen."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, Mapping
from dataclasses import dataclass
from typing import Any

from workbench.design.changes import differences
from workbench.design.tunable import tunables
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.game import AnyGame
from workbench.engine.metrics import Row, Sample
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

    focus: Series
    rows: list[Row]
    exact: Mapping[str, list[Row]]
    total: int
    undealt: Mapping[str, str]

    def sample(self) -> Sample[Any]:
        focus, game, frame = self.focus, self.focus.game, frame_of(self.rows)
        return Sample(
            game.settings, focus.seed, focus.options, game.group_option, frame, self.exact, self.undealt
        )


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

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._kept: list[_Group] = []

    async def stream(
        self, game: AnyGame, seed: str, options: Mapping[str, str], count: int
    ) -> AsyncGenerator[SurveySoFar, None]:
        """Growing snapshots. The last holds what `samples.survey` gives. Closing it drops the queued work.

        It raises `ImpossibleSettings` only for the chosen group.
        """
        submit = self._workers.executor.submit
        groups = self._kept = [
            self._group(series, series.options == options, count)
            for series in group_series(type(game), game.settings, seed, options)
        ]
        pending: deque[tuple[_Group, Any]] = deque()

        def send(group: _Group) -> None:
            start, group.sent = group.sent, min(group.sent + group.chunk_size, count)
            numbers = range(start + 1, group.sent + 1)
            pending.append((group, submit(group.series.chunk(Measure(), numbers))))

        async def receive() -> None:
            group, future = pending[0]
            try:
                rows, seconds = await asyncio.wrap_future(future)
            except ImpossibleSettings as error:
                if group.is_focus:
                    raise
                group.rows, group.sent, group.problem = [], count, group.problem or str(error)
            pending.popleft()
            if not group.problem:
                group.rows += rows
                group.chunk_size = next_chunk_size(len(rows), seconds)

        exact = submit(game.exact_tables)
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
            for future in (exact, *(future for _, future in pending)):
                future.cancel()

    def _so_far(self, exact: Mapping[str, list[Row]], count: int, most_rows: int) -> SurveySoFar:
        groups = self._kept
        focus = next(group.series for group in groups if group.is_focus)
        rows = [row for group in groups for row in group.rows[:most_rows]]
        undealt = {g.series.options[focus.game.group_option or ""]: g.problem for g in groups if g.problem}
        return SurveySoFar(focus, rows, exact, count * (len(groups) - len(undealt)), undealt)

    def _group(self, series: Series, is_focus: bool, count: int) -> _Group:
        for old in self._kept:
            if _has_the_same_rows(old.series, series):
                rows, problem = old.rows[:count], "" if is_focus else old.problem
                return _Group(series, is_focus, rows, count if problem else len(rows), problem=problem)
        return _Group(series, is_focus, [])


def _has_the_same_rows(old: Series, new: Series) -> bool:
    """The code and the puzzles are the same, and so are all settings but those of other groups."""
    game = new.game
    if (type(old.game), old.seed, old.options, old.extras) != (type(game), new.seed, new.options, new.extras):
        return False
    in_play = {setting.path for setting in settings_in_play(game, new.options, with_text=True)}
    of_others = {setting.path for setting in tunables(game.name, game.settings)} - in_play
    return all(
        change.path in of_others for change in differences(game.name, old.game.settings, game.settings)
    )


def _furthest_behind(groups: list[_Group], count: int) -> _Group | None:
    unfinished = [group for group in groups if group.sent < count]
    return min(
        unfinished, key=lambda group: group.sent / (_FOCUS_LEAD if group.is_focus else 1), default=None
    )
