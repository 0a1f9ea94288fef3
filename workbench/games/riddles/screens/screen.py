"""The kitchen as a player works it. The server keeps the clock, the deadline and the queue of keys.

A page that is gone makes no move: keys are dropped with the connection, and since a connection can die
unnoticed, a time-up waits for the page to say that it is there.
"""

import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Literal

from workbench.games.riddles.language.parser import parse
from workbench.games.riddles.play.moves import Action, write_action
from workbench.games.riddles.play.view import View
from workbench.games.riddles.screens.look import LOOK
from workbench.ui.contracts import Cause, Seat
from workbench.ui.kit.surface import Event, SurfacePart

Mode = Literal["ready", "running", "paused", "held"]
"""Ready and paused hide the riddle. Held shows it to a designer, and any move goes on from there."""

_VERBS = ("take", "table", "use", "back", "remove", "clear", "serve", "skip")
_LONGEST_QUEUE = 16
_IDLE_TIME_UPS = 3
_TONES = {"correct": "good", "speed_up": "level", "skipped": "plain"}


class PlayClock:
    def __init__(self, seconds: Callable[[], float] = time.monotonic) -> None:
        self._seconds = seconds
        self._banked_ms = 0
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def ms(self) -> int:
        return self._banked_ms + (0 if self._since is None else round((self._seconds() - self._since) * 1000))

    def start(self) -> None:
        if self._since is None:
            self._since = self._seconds()

    def stop(self, at: int | None = None) -> None:
        self._banked_ms, self._since = self.ms if at is None else at, None


class KitchenScreen(SurfacePart):
    def __init__(self, seat: Seat, clock: PlayClock | None = None) -> None:
        super().__init__(LOOK, None, **{verb: partial(self._pressed, verb) for verb in _VERBS})
        self._seat, self._clock = seat, clock or PlayClock()
        self.mode: Mode = "ready"
        self.queue: deque[Action] = deque()
        self.toasts: list[tuple[str, str]] = []
        self.toast_number = self._idle = 0
        self._is_dealt = False
        # The rules settle a move at once. The screen shows the view before it until the cook arrives.
        self._latest: View
        self._shown: View

    def refresh(self, cause: Cause) -> None:
        self._latest = view = self._seat.view
        if cause != "move":
            self._is_dealt, self._idle = True, 0
            self.mode = "ready" if cause == "deal" else self._resting_mode()
            self._clock.stop(view.now)
            self._arrive(quietly=not self._seat.watching)
            self.queue.clear()
        self._advance()

    def set_shown(self, shown: bool) -> None:
        if not shown and self.mode == "running":
            self._stop(self._resting_mode())

    def _resting_mode(self) -> Mode:
        return "held" if self._seat.seed is not None or self._seat.watching else "paused"

    def _stop(self, mode: Mode) -> None:
        self.mode = mode
        self._clock.stop()
        self._advance()

    def _resume(self) -> None:
        self.mode, self._idle = "running", 0
        self._clock.start()

    def _playable(self) -> bool:
        return self._is_dealt and self._latest.status == "playing" and not self._seat.watching

    def on_leave(self, _: Event) -> None:
        self.set_shown(False)

    def on_here(self, _: Event) -> None:
        self._advance(is_there=True)

    def on_pause(self, event: Event) -> None:
        if self.mode == "running":
            self._stop("paused")
        else:
            self.on_resume(event)

    def on_resume(self, _: Event) -> None:
        if self._playable():
            self._resume()
            self._advance()

    def on_clock(self, event: Event) -> None:
        """The browser remembers how long the clock ran after the last move, which no move records."""
        view, ms = self._latest, event.whole_number("ms", "The clock")
        is_same_moment = self._playable() and self.mode != "running" and event.text("since") == str(view.now)
        if is_same_moment and ms > self._clock.ms:
            self._clock.stop(min(ms, view.deadline or ms))
            self._stop(self._resting_mode())

    def _wake(self) -> None:
        if self._seat.tasks.is_page_gone:
            self._stop("paused")
        else:
            self._advance()

    def _pressed(self, verb: str, event: Event) -> None:
        is_allowed = verb != "skip" or self._seat.seed is not None
        has_room = len(self.queue) < _LONGEST_QUEUE
        if is_allowed and has_room and self._playable() and self.mode in ("running", "held"):
            self._resume()
            target = event.value if verb in ("take", "use", "remove") else ""
            self.queue.append(Action(verb, target, self._clock.ms))
            self._advance()

    def _advance(self, is_there: bool = False) -> None:
        """Does all that is due by now, then waits for the cook to arrive or the deadline to pass."""
        self._seat.tasks.cancel(self)
        view = self._latest
        if self._clock.ms >= view.now and self._shown is not view:
            if len(view.results) != len(self._shown.results):
                # Keys that were meant for the last riddle must not spoil this one.
                self.queue.clear()
            self._arrive()
        if view.status != "playing" and self._shown is view:
            self.mode = "held"
            self._clock.stop(view.now)
        elif self._idle >= _IDLE_TIME_UPS and self._shown is view:
            self.mode, self._idle = "paused", 0
            self._clock.stop()
        while self.mode == "running" and self._shown is view and (action := self._due(is_there)):
            refusal = self._seat.play(write_action(action))
            if refusal is None:
                return
            self._toast([(refusal, "bad")])
            if action.verb == "wait":
                self.mode = "paused"
                self._clock.stop()
        wake = view.deadline if self._shown is view else view.now
        if self.mode == "running" and wake is not None and not self._is_time_up():
            self._seat.tasks.after(self, max(wake - self._clock.ms, 1) / 1000, self._wake)
        self._show()

    def _is_time_up(self) -> bool:
        view = self._latest
        return self._shown is view and view.deadline is not None and self._clock.ms >= view.deadline

    def _due(self, is_there: bool) -> Action | None:
        view = self._latest
        if self.queue:
            action = self.queue.popleft()
            if action.verb != "back":
                return action
            if view.hand:
                return Action("drop", "", action.at)
            return Action("remove", str(len(view.plate)), action.at)
        if is_there and self._is_time_up():
            self._idle += 1
            return Action("wait", at=self._clock.ms)
        return None

    def _arrive(self, quietly: bool = False) -> None:
        view = self._shown = self._latest
        names = [name for name in view.toasts if name != "place_at_table"]
        if quietly:
            self._toast([])
        elif names:
            self._toast([(getattr(view.wording, name), _TONES.get(name, "bad")) for name in names])

    def _toast(self, toasts: list[tuple[str, str]]) -> None:
        self.toasts, self.toast_number = toasts, self.toast_number + 1

    def _show(self) -> None:
        view, seat = self._shown, self._seat
        order = parse(view.text, view.kitchen)
        named = (view.kitchen.items[item] for item in dict.fromkeys(order.named(view.kitchen)))
        self.paint(
            "kitchen.html" if view.status == "playing" else "summary.html",
            view=view,
            heading_to=self._latest.place if self._latest.appeared == view.appeared else view.place,
            clock=self._clock.ms,
            since=self._latest.now,
            is_asking=self.mode == "running" and self._is_time_up(),
            puzzle_key=seat.puzzle_key,
            watching=seat.watching,
            seed=seat.seed,
            kind=order.type,
            in_order=bool(order.sequence),
            recipes=[item for item in named if item.station],
        )
