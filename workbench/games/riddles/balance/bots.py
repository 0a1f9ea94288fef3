"""The simulated cooks: how each paces itself and slips, and what it does next."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.engine.runs import Sight
from workbench.engine.streams import Stream
from workbench.games.riddles.content.settings import RiddleSettings
from workbench.games.riddles.play.moves import TABLE, Action, Step, write_action
from workbench.games.riddles.play.puzzle import Shift
from workbench.games.riddles.play.rules import apply, start
from workbench.games.riddles.play.view import View, view_of
from workbench.games.riddles.solver.timing import Plan, Planner, Script, planner


def attempt(planner: Planner, text: str, level: int, stream: Stream) -> tuple[Script, int, int]:
    """What the cook will do, and its milliseconds of reading and of thought before each step."""
    plan, cook, draw = planner.plan(text, level), planner.cook, stream.random
    # Always five draws, so that two designs stay paired after one of them slips.
    speed, slip, which, instead, notice = draw(), draw(), draw(), draw(), draw()
    pace = 1 + (2 * speed - 1) * cook.spread_percent / 100
    script = plan.right
    if slip < plan.slip_chance:
        script = _slipped(planner, plan, which, instead, notice < cook.notice_percent / 100)
    return script, round(plan.read_ms * pace), round(planner.think_ms * pace)


def _slipped(planner: Planner, plan: Plan, which: float, instead: float, noticed: bool) -> Script:
    """One item misses its last station or comes from another bin, or else two change places."""
    kitchen, place = plan.answers.kitchen, int(which * (len(plan.plate) + bool(plan.swapped)))
    if place == len(plan.plate):
        plate = plan.swapped[int(instead * len(plan.swapped))]
        wrong = next(item for item, right in zip(plate, plan.plate, strict=True) if item != right)
    else:
        item = kitchen.items[plan.plate[place]]
        others = [name for name in kitchen.bins(plan.answers.level) if name != item.id] or [item.id]
        wrong = item.source if item.station else others[int(instead * len(others))]
        plate = (*plan.plate[:place], wrong, *plan.plate[place + 1 :])
    if noticed:
        return Script((("take", kitchen.items[wrong].forms[0]), ("drop", ""), *plan.right.steps), None)
    return plan.slipped.get(plate) or plan.slipped.setdefault(plate, planner.script(plan.answers, plate))


class CookBot:
    def __init__(self, planner: Planner, stream: Stream) -> None:
        self._planner, self._stream = planner, stream
        self._riddle_number = -1
        self._steps: Iterator[Step] = iter(())
        self._think_ms = 0

    def __call__(self, sight: Sight) -> str:
        return write_action(self.action(sight.view))

    def action(self, view: View) -> Action:
        if len(view.results) == self._riddle_number:
            return self._next(view, self._think_ms)
        if tidying := _tidying(view):
            return Action(*tidying, view.now)
        script, read_ms, self._think_ms = attempt(self._planner, view.text, view.riddle_level, self._stream)
        self._riddle_number, self._steps = len(view.results), iter(script.steps)
        return self._next(view, read_ms + self._think_ms)

    def _next(self, view: View, delay_ms: int) -> Action:
        at = view.now + delay_ms
        if view.deadline is not None and at >= view.deadline:
            return Action("wait", at=view.deadline)
        return Action(*next(self._steps), at)


def _tidying(view: View) -> Step | None:
    """A bot that takes over in the middle of a riddle first clears away what it finds."""
    if view.hand:
        return "drop", ""
    if view.batches:
        return "use", view.batches[0].station
    if view.plate:
        return ("clear", "") if view.place == TABLE else TABLE
    return None


def solution(settings: RiddleSettings, shift: Shift, with_pauses: bool = False) -> list[str]:
    """The fastest cook's moves. They win unless the design's timers or its slips defeat even that cook.

    Without its pauses for thought, each is made at the time at which `legal` lists it.
    """
    cook = CookBot(planner(settings, settings.standards.cooks.fastest), Stream(shift.seed, "solution"))
    state, moves = start(settings, shift), []
    while state.status == "playing":
        action = cook.action(view_of(state))
        action = action if with_pauses or action.verb == "wait" else replace(action, at=state.now)
        state = apply(state, action)
        moves.append(write_action(action))
    return moves
