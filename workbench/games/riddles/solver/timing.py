"""The quickest way round the kitchen to build a plate, and how long a cook takes over it."""

from dataclasses import dataclass, field
from functools import cache, lru_cache

from workbench.games.riddles.content.settings import RiddleSettings, milliseconds
from workbench.games.riddles.content.vocabulary import syllables
from workbench.games.riddles.language.orders import Plate
from workbench.games.riddles.language.parser import parse
from workbench.games.riddles.play.judge import Reason
from workbench.games.riddles.play.moves import SERVE, TABLE, Step
from workbench.games.riddles.play.puzzle import Riddle
from workbench.games.riddles.solver.solver import Answers

MOST_STATIONS = 4
"""For one plate. With six, the search takes half a minute."""

_FETCH, _LOAD, _COLLECT = range(3)
_EMPTY = -1
_Errands = tuple[tuple[int, int], ...]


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
            slip_chance = 1 - (1 - self.cook.slip_percent / 100) ** len(plate)
            self._plans[text, level] = Plan(answers, plate, read_ms, self.script(answers, plate), slip_chance)
        return self._plans[text, level]

    def script(self, answers: Answers, plate: tuple[str, ...]) -> Script:
        steps = route(self._settings, plate, answers.order.sandwich, self.think_ms)
        return Script(steps, answers.verdict(plate))


@lru_cache(maxsize=24)
def planner(settings: RiddleSettings, name: str) -> Planner:
    return Planner(settings, name)


def reading_seconds(text: str, settings: RiddleSettings) -> float:
    return syllables(text) / settings.standards.syllables_a_second


def own_timer_ms(riddle: Riddle, settings: RiddleSettings) -> int:
    """The time that a riddle is sure to get, whatever came before it."""
    bonus = riddle.bonus_ms if settings.bonus.granted == "on_appearing" else 0
    return milliseconds(settings.level(riddle.level).seconds) + riddle.head_start_ms + bonus


def route(settings: RiddleSettings, plate: Plate, in_order: bool, think_ms: int) -> tuple[Step, ...]:
    """Steps that build and serve `plate` soonest, for a cook who thinks before each one.

    `in_order` is for a sandwich, whose middle alone may need a station.
    """
    items = [settings.kitchen.items[item] for item in plate]
    raw = [item.id for item in items if item.station is None]
    stations = list(dict.fromkeys(item.station for item in items if item.station))
    queues = [[item.source for item in items if item.station == station] for station in stations]
    errands = _best_errands(
        len(raw),
        tuple(map(len, queues)),
        tuple(map(settings.station_ms, stations)),
        milliseconds(settings.pace.walk_seconds),
        think_ms,
        in_order and bool(stations),
    )
    steps: list[Step] = []
    for errand, station in errands:
        if errand == _FETCH:
            steps += [("take", raw.pop(0)), TABLE]
        elif errand == _LOAD:
            steps += [("take", queues[station].pop(0)), ("use", stations[station])]
        else:
            steps += [("use", stations[station]), TABLE]
    return (*steps, SERVE)


@lru_cache(maxsize=4096)
def _best_errands(
    raw: int, batches: tuple[int, ...], takes: tuple[int, ...], walk: int, think: int, sandwich: bool
) -> _Errands:
    """With one hand, every route is a series of three errands: fetch to the plate, load, and collect.

    Only counts matter, since all walks are equal, so plates of one shape share a search.
    """
    trip = 2 * (think + walk)

    @cache
    def best(raw: int, todo: tuple[int, ...], busy: tuple[int, ...], at: int) -> tuple[int, _Errands]:
        def later(spent: int, station: int = _EMPTY, value: int = 0) -> tuple[int, ...]:
            return tuple(
                value if place == station else left if left == _EMPTY else max(left - spent, 0)
                for place, left in enumerate(busy)
            )

        unfinished = any(todo) or any(left != _EMPTY for left in busy)
        choices = []
        if raw and not (sandwich and raw == 1 and unfinished):
            choices.append((trip, (_FETCH, 0), best(raw - 1, todo, later(trip), _EMPTY)))
        for station, left in enumerate(busy):
            if left == _EMPTY and todo[station]:
                fewer = (*todo[:station], todo[station] - 1, *todo[station + 1 :])
                rest = best(raw, fewer, later(trip, station, takes[station]), station)
                choices.append((trip, (_LOAD, station), rest))
            elif left != _EMPTY and not (sandwich and raw == 2):
                spent = max(think + (walk if at != station else 0), left) + think + walk
                choices.append(
                    (spent, (_COLLECT, station), best(raw, todo, later(spent, station, _EMPTY), _EMPTY))
                )
        return min(
            ((spent + rest, (errand, *more)) for spent, errand, (rest, more) in choices), default=(0, ())
        )

    return best(raw, batches, (_EMPTY,) * len(batches), _EMPTY)[1]
