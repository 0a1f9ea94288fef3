"""A survey that arrives bit by bit, so that plots answer at once and then sharpen."""

import asyncio
import math
import time
from collections import deque
from collections.abc import AsyncGenerator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, takewhile, zip_longest
from typing import Any

from workbench.design.changes import differences
from workbench.design.tunable import tunables
from workbench.engine.deals import Deal
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.game import AnyGame, Game
from workbench.engine.metrics import Row, Sample
from workbench.studies.basis import group_of
from workbench.studies.sampling.batches import Measure, Series, next_chunk_size
from workbench.studies.sampling.samples import frame_of, group_series
from workbench.studies.sampling.workers import Workers

GLANCE = 20
"""Puzzles a group behind the first repaint."""

_GLANCE_SECONDS = 0.4
# Each worker first prepares the design, which takes as long as this many puzzles.
_LEAST_SHARE = 5
# A group that kept its rows must not slow the glance down.
_MOST_GLANCED_ROWS = 50
_FIRST_CHUNK = 3
_FIRST_PAUSE_SECONDS = 0.3
_LONGEST_PAUSE_SECONDS = 3.0
# The chosen group runs this far ahead of the others.
_FOCUS_LEAD = 2


@dataclass
class _Hurried:
    """The task that gives rows until its time is up, and then None, so that slow puzzles answer soon too."""

    measure: Measure
    seconds: float
    due: float | None = None

    def __call__(self, game: AnyGame, deal: Deal) -> Row | None:
        if self.due and time.monotonic() > self.due:
            return None
        row = self.measure(game, deal)
        # From the end of the first puzzle, which also pays for starting up.
        self.due = self.due or time.monotonic() + self.seconds
        return row


@dataclass
class _Group:
    series: Series
    is_focus: bool
    rows: list[Row] = field(default_factory=list)
    sent: int = 0
    chunk_size: int = _FIRST_CHUNK
    least_shown: int = 1
    """No later sample has fewer rows than the glance had."""
    problem: str = ""
    """Why it cannot be dealt. It then has no rows, and the other groups go on."""

    @property
    def name(self) -> str:
        return self.series.options.get(self.series.game.group_option or "", "")

    def give_up(self, error: ImpossibleSettings) -> None:
        if self.is_focus:
            raise error
        self.rows, self.problem = [], self.problem or str(error)


class Survey:
    """`count` puzzles of every group. It raises `ImpossibleSettings` only for the chosen one."""

    def __init__(
        self,
        game: AnyGame,
        seed: str,
        options: Mapping[str, str],
        count: int,
        workers: Workers,
        last: "Survey | None" = None,
    ) -> None:
        """A group that no edit since the `last` survey can have touched keeps its rows."""
        self._game, self._seed, self._options, self._count = game, seed, options, count
        self._workers = workers
        # Most games have none, and asking a worker would take time.
        self._exact: Mapping[str, list[Row]] | None = (
            {} if type(game).exact_tables is Game.exact_tables else None
        )
        self._glances: dict[object, asyncio.Future[Sample[Any] | None]] = {}
        every = group_series(type(game), game.settings, seed, options)
        self._groups = [_Group(series, series.options == options) for series in every]
        if last and type(last._game) is type(game):
            self._keep_rows_of(last._game, last._groups)

    def _keep_rows_of(self, before: AnyGame, groups: list[_Group]) -> None:
        game = self._game
        settings = {setting.path: setting for setting in tunables(game.name, game.settings)}
        touched = {
            group_of(game, settings[change.path]) if change.path in settings else None
            for change in differences(game.name, before.settings, game.settings)
        }
        for group in self._groups:
            for old in groups if touched.isdisjoint((None, group.name)) else ():
                if _puzzles_of(old.series) == _puzzles_of(group.series):
                    group.rows, group.problem = old.rows[: self._count], "" if group.is_focus else old.problem
                    group.sent = len(group.rows)

    @property
    def subject(self) -> tuple[object, ...]:
        """Equal for two surveys that give the same samples."""
        puzzles = [_puzzles_of(group.series) for group in self._groups]
        return type(self._game), self._game.settings, self._options, self._count, puzzles

    @property
    def total(self) -> int:
        return self._count * len(self._dealt)

    @property
    def _dealt(self) -> list[_Group]:
        return [group for group in self._groups if not group.problem]

    async def glance(self, wanted: tuple[str, ...] | None) -> Sample[Any] | None:
        """A few puzzles a group, which all the workers share. Only the `wanted` metrics are sure to be there.

        None if that would be no quicker than the survey itself. A second call shares the first one's work.
        """
        if wanted not in self._glances:
            self._glances[wanted] = asyncio.ensure_future(self._glance(wanted))
        return await self._glances[wanted]

    async def _glance(self, wanted: tuple[str, ...] | None) -> Sample[Any] | None:
        new = [group for group in self._dealt if len(group.rows) < GLANCE < self._count]
        if not new:
            return None
        # Where several groups are new, the workers are shared among them.
        shares = min(math.ceil(self._workers.count / len(new)), GLANCE // _LEAST_SHARE)
        seconds = _GLANCE_SECONDS * min(self._workers.count / len(new), 1)
        rows = {group.name: group.rows[:_MOST_GLANCED_ROWS] for group in self._groups}

        def share(group: _Group, first: int) -> Any:
            chunk = group.series.chunk(_Hurried(Measure(wanted), seconds), range(first, GLANCE + 1, shares))
            return asyncio.wrap_future(self._workers.executor.submit(chunk))

        async def measure(group: _Group) -> None:
            try:
                parts = await asyncio.gather(*(share(group, first + 1) for first in range(shares)))
                in_order = chain(*zip_longest(*(part for part, _ in parts)))
                rows[group.name] = list(takewhile(bool, in_order))
                group.least_shown = len(rows[group.name])
            except ImpossibleSettings as error:
                group.give_up(error)
                rows[group.name] = []

        jobs = [*map(measure, sorted(new, key=lambda group: not group.is_focus)), self._work_out_exact()]
        everything = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.gather(*everything)
        finally:
            for task in everything:
                task.cancel()
        return await self._sample(list(rows.values()))

    async def growing(self) -> AsyncGenerator[Sample[Any], None]:
        """Ever larger samples. The last is what `samples.survey` gives. Closing it drops the queued work."""
        await self._work_out_exact()
        pending: deque[tuple[_Group, Any]] = deque()
        pause, shown = _FIRST_PAUSE_SECONDS, 0
        try:
            while shown < self.total:
                due, pause = time.monotonic() + pause, min(pause * 1.5, _LONGEST_PAUSE_SECONDS)
                while any(
                    len(group.rows) < (self._count if time.monotonic() < due else group.least_shown)
                    for group in self._dealt
                ):
                    while len(pending) <= self._workers.count and (behind := self._furthest_behind()):
                        pending.append((behind, self._send(behind)))
                    await self._receive(*pending[0])
                    pending.popleft()
                sample = await self._sample([group.rows for group in self._groups])
                shown = len(sample.frame)
                yield sample
        finally:
            for _, future in pending:
                future.cancel()

    async def _work_out_exact(self) -> None:
        if self._exact is None:
            # As a chunk, which has the game's time limit.
            chunk = self._groups[0].series.chunk(lambda game, _: game.exact_tables(), [1])
            self._exact = (await asyncio.wrap_future(self._workers.executor.submit(chunk)))[0][0]

    def _furthest_behind(self) -> _Group | None:
        unfinished = [group for group in self._dealt if group.sent < self._count]
        return min(unfinished, key=lambda it: it.sent / (_FOCUS_LEAD if it.is_focus else 1), default=None)

    def _send(self, group: _Group) -> Any:
        start, group.sent = group.sent, min(group.sent + group.chunk_size, self._count)
        return self._workers.executor.submit(group.series.chunk(Measure(), range(start + 1, group.sent + 1)))

    async def _receive(self, group: _Group, future: Any) -> None:
        try:
            rows, seconds = await asyncio.wrap_future(future)
        except ImpossibleSettings as error:
            group.give_up(error)
        if not group.problem:
            group.rows += rows
            group.chunk_size = next_chunk_size(len(rows), seconds)

    async def _sample(self, rows: Sequence[list[Row]]) -> Sample[Any]:
        game, undealt = self._game, {group.name: group.problem for group in self._groups if group.problem}
        frame = await asyncio.to_thread(frame_of, list(chain(*rows)))
        exact = self._exact or {}
        return Sample(game.settings, self._seed, self._options, game.group_option, frame, exact, undealt)


def _puzzles_of(series: Series) -> tuple[object, ...]:
    return series.seed, series.options, series.extras
