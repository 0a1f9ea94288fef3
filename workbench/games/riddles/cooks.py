"""Simulated cooks: how each reads a riddle, how fast it works, and how it slips."""

from dataclasses import dataclass
from functools import lru_cache

from workbench.engine.streams import Stream
from workbench.games.riddles.judge import Reason
from workbench.games.riddles.parser import parse
from workbench.games.riddles.plates import Answers
from workbench.games.riddles.routes import Step, duration, route
from workbench.games.riddles.settings import RiddleSettings, milliseconds
from workbench.games.riddles.words import syllables


@dataclass(frozen=True, slots=True)
class Script:
    steps: tuple[Step, ...]
    reason: Reason | None
    """Why the plate that it serves is wrong."""


@dataclass(frozen=True, slots=True)
class _Plan:
    answers: Answers
    plate: tuple[str, ...]
    read_ms: int
    right: Script
    slip_chance: float
    slipped: dict[tuple[int, str, bool], Script]


class Planner:
    """One cook's attempts under one design. It works from a riddle's text alone, as a player does."""

    def __init__(self, settings: RiddleSettings, name: str) -> None:
        self._settings, self._cook = settings, settings.cooks[name]
        self._think_ms = milliseconds(self._cook.step_seconds)
        self._walk_ms = milliseconds(settings.pace.walk_seconds)
        self._station_ms = {station: settings.station_ms(station) for station in settings.kitchen.stations}
        self._plans: dict[tuple[str, int], _Plan] = {}

    def steady_ms(self, text: str, level: int) -> int:
        """From the riddle's appearing to serving it, at the cook's usual pace and with no slip."""
        plan = self._plan(text, level)
        return plan.read_ms + self.working_ms(plan.right, self._think_ms)

    def best_steps(self, text: str, level: int) -> tuple[Step, ...]:
        return self._plan(text, level).right.steps

    def working_ms(self, script: Script, think_ms: int) -> int:
        return duration(script.steps, think_ms, self._walk_ms, self._station_ms)

    def attempt(self, text: str, level: int, stream: Stream) -> tuple[Script, int, int]:
        """What the cook will do, and its milliseconds of reading and of thought before each step."""
        plan, cook, draw = self._plan(text, level), self._cook, stream.random
        # Always five draws, so that two designs stay paired after one of them slips.
        speed, slip, which, instead, notice = draw(), draw(), draw(), draw(), draw()
        pace = 1 + (2 * speed - 1) * cook.spread_percent / 100
        script = plan.right
        if slip < plan.slip_chance:
            script = self._slipped(plan, which, instead, notice < cook.notice_percent / 100)
        return script, round(plan.read_ms * pace), round(self._think_ms * pace)

    def _plan(self, text: str, level: int) -> _Plan:
        if (text, level) not in self._plans:
            answers = Answers.of(parse(text, self._settings.kitchen), self._settings, level)
            plate = answers.quickest()
            read_ms = milliseconds(syllables(text) / self._cook.reading_speed)
            slip_chance = 1 - (1 - self._cook.slip_percent / 100) ** len(plate)
            self._plans[text, level] = _Plan(
                answers, plate, read_ms, self._script(answers, plate), slip_chance, {}
            )
        return self._plans[text, level]

    def _script(self, answers: Answers, plate: tuple[str, ...]) -> Script:
        return Script(
            route(self._settings, plate, answers.order.sandwich, self._think_ms), answers.verdict(plate)
        )

    def _slipped(self, plan: _Plan, which: float, instead: float, noticed: bool) -> Script:
        """One item goes wrong: it is left raw if it needs a station, or else taken from another bin."""
        kitchen = self._settings.kitchen
        place = int(which * len(plan.plate))
        item = kitchen.items[plan.plate[place]]
        others = [name for name in kitchen.bins(plan.answers.level) if name != item.id] or [item.id]
        wrong = item.source if item.station else others[int(instead * len(others))]
        key = (place, wrong, noticed)
        if key not in plan.slipped:
            if noticed:
                plan.slipped[key] = Script((("take", wrong), ("drop", ""), *plan.right.steps), None)
            else:
                plate = (*plan.plate[:place], wrong, *plan.plate[place + 1 :])
                plan.slipped[key] = self._script(plan.answers, plate)
        return plan.slipped[key]


@lru_cache(maxsize=24)
def planner(settings: RiddleSettings, name: str) -> Planner:
    return Planner(settings, name)
