"""One game being played, and the screen that shows it."""

import asyncio
import hashlib
import itertools
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from workbench.engine.errors import GameFault, IllegalAction, WorkbenchError
from workbench.engine.runs import Run
from workbench.ui.contracts import Cause, GamePages
from workbench.ui.default_game.story import Story, story_of
from workbench.ui.kit.tasks import Tasks

_SLOWEST_STEP_SECONDS = 1.1
_FASTEST_STEP_SECONDS = 0.15
_REPLAY_SECONDS = 30
# A fault names the seed, and may quote a secret.
_FAULT_FOR_PLAYERS = "This game has a fault here, which its designer must mend."


class Playfield:
    """`on_move` sees each of the player's moves before it counts, and may refuse it with an error."""

    def __init__(
        self,
        pages: GamePages,
        tasks: Tasks,
        on_change: Callable[[], object],
        on_move: Callable[[Run], object] = lambda _: None,
        for_designer: bool = True,
        on_refusal: Callable[[str], object] = lambda _: None,
    ) -> None:
        self._on_refusal = on_refusal
        self._tasks, self._on_change, self._on_move = tasks, on_change, on_move
        self.for_designer = for_designer
        self.run: Run | None = None
        self._furthest: Run | None = None
        self.watching = False
        self.puzzle_key = ""
        self._claims = itertools.count()
        self.screen = pages.screen(_Seat(self, tasks))

    @property
    def move_count(self) -> int:
        return len(self.run.moves) if self.run else 0

    @property
    def recorded_count(self) -> int:
        """The moves made so far, with those that were undone."""
        return len(self._furthest.moves) if self._furthest else 0

    @property
    def status(self) -> str:
        with suppress(GameFault):  # The screen reports it, and tells a player no more than that.
            if self.run:
                return self.run.outcome.status
        return "playing"

    def sit(self, run: Run, puzzle_key: str = "") -> None:
        """Starts on `run`, which may already have moves. A playtester's key must not depend on the seed."""
        self._stop_replay()
        self.puzzle_key = puzzle_key or _key_of(run)
        self._furthest = run
        self._show(run.rewound(0), "deal")
        if run.moves:
            self._show(run, "rewind")

    def catch_up(self, run: Run) -> None:
        """With the same game, as it was played on elsewhere."""
        self._furthest = run
        self._show(run, "rewind")

    def play(self, move: str, after: Callable[[Run, str], Run] = Run.after) -> str | None:
        if self.run is None or self.watching:
            return "Stop the replay to make a move."
        try:
            run = after(self.run, move)
            self._on_move(run)
        except IllegalAction as refusal:
            self._on_refusal(str(refusal))
            return str(refusal)
        except GameFault as fault:
            return str(fault) if self.for_designer else _FAULT_FOR_PLAYERS
        except WorkbenchError as refusal:
            return str(refusal)
        self._furthest = run
        self._show(run, "move")
        return None

    def play_soon(self, move: str, on_refusal: Callable[[str], object]) -> None:
        """Off the event loop. The move is dropped if another puzzle or position has come up meanwhile."""
        before = self.run

        def work() -> Any:
            nonlocal before
            return (before := self.run) and before.after(move)

        def then(result: Callable[[], Run]) -> None:
            if before is self.run and (refusal := self.play(move, lambda *_: result())):
                on_refusal(refusal)

        self._tasks.in_order(work, then)

    def jump(self, move_count: int) -> None:
        self._stop_replay()
        self._rewind(move_count)

    def replay(self, run: Run | None = None, from_move: int = 0) -> None:
        """Steps through the recorded moves, or through those of `run`."""
        self._furthest = run or self._furthest
        pause = _REPLAY_SECONDS / max(self.recorded_count, 1)
        pause = min(max(pause, _FASTEST_STEP_SECONDS), _SLOWEST_STEP_SECONDS)

        async def steps() -> None:
            for count in range(from_move, self.recorded_count):
                self._rewind(count)
                await asyncio.sleep(pause)
            self.watching = False
            self._rewind(self.recorded_count)

        self.watching = True
        self._tasks.start((self, "replay"), steps)

    def set_shown(self, shown: bool) -> None:
        if self.run and hasattr(self.screen, "set_shown"):
            self.screen.set_shown(shown)

    def _stop_replay(self) -> None:
        self._tasks.cancel((self, "replay"))
        self.watching = False

    def _rewind(self, move_count: int) -> None:
        if self._furthest:
            self._show(self._furthest.rewound(max(move_count, 0)), "rewind")

    def _show(self, run: Run, cause: Cause) -> None:
        self.run = run
        self.screen.refresh(cause)
        if cause != "move" and not self.watching:
            self.screen.surface.claim = f"{cause} {next(self._claims)}"
        self._on_change()


def _key_of(run: Run) -> str:
    deal = run.deal
    dealt = f"{deal.seed} {deal.number} {sorted(deal.options.items())} {run.settings.model_dump_json()}"
    return hashlib.blake2b(dealt.encode(), digest_size=8).hexdigest()


class _Seat:
    def __init__(self, playfield: Playfield, tasks: Tasks) -> None:
        self._playfield = playfield
        self.tasks = tasks

    @property
    def view(self) -> Any:
        return self._playfield.run.view if self._playfield.run else None

    @property
    def story(self) -> Story:
        run = self._playfield.run
        assert run
        try:
            return story_of(run)
        except GameFault as fault:
            raise GameFault(fault if self._playfield.for_designer else _FAULT_FOR_PLAYERS) from None

    @property
    def seed(self) -> str | None:
        run = self._playfield.run
        return run.deal.seed if run and self._playfield.for_designer else None

    @property
    def puzzle_key(self) -> str:
        return self._playfield.puzzle_key

    @property
    def watching(self) -> bool:
        return self._playfield.watching

    def play(self, move: str) -> str | None:
        return self._playfield.play(move)

    def play_soon(self, move: str, on_refusal: Callable[[str], object]) -> None:
        self._playfield.play_soon(move, on_refusal)
