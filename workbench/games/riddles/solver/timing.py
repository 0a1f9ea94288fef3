"""A cook's plan for a riddle, and how long the cook takes over it."""

from dataclasses import dataclass, field
from functools import lru_cache

from workbench.games.riddles.content.settings import RiddleSettings, milliseconds
from workbench.games.riddles.content.vocabulary import syllables
from workbench.games.riddles.language.orders import Plate
from workbench.games.riddles.language.parser import parse
from workbench.games.riddles.play.judge import Reason
from workbench.games.riddles.play.moves import TABLE, Step
from workbench.games.riddles.play.puzzle import Riddle
from workbench.games.riddles.solver.routes import route
from workbench.games.riddles.solver.solver import Answers


@dataclass(frozen=True, slots=True)
class Script:
    steps: tuple[Step, ...]
    reason: Reason | None
    """Why the plate that it serves is wrong."""


@dataclass(frozen=True, slots=True)
class Plan:
    answers: Answers
    plate: tuple[str, ...]
    read_ms: int
    right: Script
    slip_chance: float
    swapped: tuple[Plate, ...]
    """The plates that a slip in an ORDERED riddle's order can give."""
    slipped: dict[tuple[str, ...], Script] = field(default_factory=dict)


class Planner:
    """One cook's plans under one design. It works from a riddle's text alone, as a player does."""

    def __init__(self, settings: RiddleSettings, name: str) -> None:
        self._settings, self.cook = settings, settings.cooks[name]
        self.think_ms = milliseconds(self.cook.step_seconds)
        self._walk_ms = milliseconds(settings.pace.walk_seconds)
        self._station_ms = {station: settings.station_ms(station) for station in settings.kitchen.stations}
        self._plans: dict[tuple[str, int], Plan] = {}

    def steady_ms(self, text: str, level: int) -> int:
        """From the riddle's appearing to serving it, at the cook's usual pace and with no slip."""
        plan = self.plan(text, level)
        return plan.read_ms + self.working_ms(plan.right, self.think_ms)

    def working_ms(self, script: Script, think_ms: int) -> int:
        """How long the rules take over legal steps from the start of a riddle."""
        now, place = 0, TABLE
        ready: dict[str, int] = {}
        for step in script.steps:
            verb, target = step
            now += think_ms
            if step != place and verb not in ("serve", "drop"):
                now, place = now + self._walk_ms, step
            if verb == "use":
                if target in ready:
                    now = max(now, ready.pop(target))
                else:
                    ready[target] = now + self._station_ms[target]
        return now

    def plan(self, text: str, level: int) -> Plan:
        if (text, level) not in self._plans:
            answers = Answers.of(parse(text, self._settings.kitchen), self._settings, level)
            plate = answers.quickest()
            read_ms = milliseconds(syllables(text) / self.cook.reading_speed)
            swapped = _swapped(answers, plate)
            slip_chance = 1 - (1 - self.cook.slip_percent / 100) ** (len(plate) + bool(swapped))
            right = self.script(answers, plate)
            self._plans[text, level] = Plan(answers, plate, read_ms, right, slip_chance, swapped)
        return self._plans[text, level]

    def script(self, answers: Answers, plate: tuple[str, ...]) -> Script:
        slots = plate if answers.order.sandwich else answers.order.sequence
        fixed = [slot for slot, item in enumerate(slots) if item]
        return Script(route(self._settings, plate, fixed, self.think_ms), answers.verdict(plate))


def _swapped(answers: Answers, plate: Plate) -> tuple[Plate, ...]:
    places = range(len(answers.order.sequence) - 1)
    plates = ((*plate[:n], plate[n + 1], plate[n], *plate[n + 2 :]) for n in places)
    return tuple(each for each in plates if answers.verdict(each))


@lru_cache(maxsize=24)
def planner(settings: RiddleSettings, name: str) -> Planner:
    return Planner(settings, name)


def reading_seconds(text: str, settings: RiddleSettings) -> float:
    return syllables(text) / settings.standards.syllables_a_second


def own_timer_ms(riddle: Riddle, settings: RiddleSettings) -> int:
    """The time that a riddle is sure to get, whatever came before it."""
    bonus = riddle.bonus_ms if settings.bonus.granted == "on_appearing" else 0
    return milliseconds(settings.level(riddle.level).seconds) + riddle.head_start_ms + bonus
