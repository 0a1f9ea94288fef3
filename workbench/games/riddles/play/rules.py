"""A run in the kitchen. Time is data on each action, so the same actions always give the same run."""

from dataclasses import dataclass
from typing import NamedTuple

from workbench.engine.errors import IllegalAction, unknown_name
from workbench.engine.game import Status
from workbench.games.riddles.content.settings import RiddleSettings, milliseconds
from workbench.games.riddles.language.orders import Plate
from workbench.games.riddles.play.judge import judge
from workbench.games.riddles.play.moves import TABLE, Action, Step
from workbench.games.riddles.play.puzzle import Riddle, Shift


@dataclass(frozen=True, slots=True)
class Batch:
    """What a station is making."""

    station: str
    item: str
    started: int
    ready: int


@dataclass(frozen=True, slots=True)
class Serving:
    """How one riddle ended. `verdict` is "correct", "time_up", "skipped" or the judge's reason."""

    riddle_id: str
    text: str
    level: int
    plate: Plate
    verdict: str
    spent_ms: int
    timer_ms: int
    bonus_ms: int


class State(NamedTuple):
    settings: RiddleSettings
    shift: Shift
    level: int
    score: int
    position: int
    """Of the riddle in its pool's order."""
    appeared: int
    bonus_ms: int
    """The part of this riddle's timer that is bonus."""
    now: int
    """When the cook finishes the last action."""
    place: Step = TABLE
    hand: str | None = None
    plate: Plate = ()
    batches: tuple[Batch, ...] = ()
    results: tuple[Serving, ...] = ()
    toasts: tuple[str, ...] = ()
    """What the last action brought up, as fields of the design's `Text`."""
    status: Status = "playing"

    @property
    def riddle(self) -> Riddle:
        return self.shift.orders[self.shift.opening.sources[self.level]][self.position]

    @property
    def timer_ms(self) -> int:
        return milliseconds(self.settings.level(self.level).seconds) + self.bonus_ms

    @property
    def deadline(self) -> int | None:
        return self.appeared + self.timer_ms if self.shift.timed else None

    @property
    def plate_size(self) -> int:
        """A level that borrows a lower level's riddles keeps a plate that can hold them."""
        levels = (self.level, self.shift.opening.sources[self.level])
        return max(self.settings.level(level).plate_size for level in levels)


def opening_score(settings: RiddleSettings, level: int) -> int:
    return settings.level(level - 1).ends_at if level > 1 else 0


def start(settings: RiddleSettings, shift: Shift) -> State:
    level = shift.opening.level
    return _with_bonus(State(settings, shift, level, opening_score(settings, level), 0, 0, 0, 0), earned=0)


def apply(state: State, action: Action) -> State:
    """An action that is not finished before the deadline is lost, and brings "Time up"."""
    begun = state._replace(now=max(state.now, action.at), toasts=())
    deadline = state.deadline
    if deadline is not None and begun.now >= deadline:
        return _next_riddle(begun, "time_up")
    done = _HANDLERS[action.verb](begun, action.target)
    if deadline is not None and done.now >= deadline:
        return _next_riddle(begun._replace(now=deadline), "time_up")
    return done


def _walked(state: State, place: Step) -> State:
    if state.place == place:
        return state
    return state._replace(place=place, now=state.now + milliseconds(state.settings.pace.walk_seconds))


def _take(state: State, name: str) -> State:
    bins = state.settings.kitchen.bins(state.level)
    if name not in bins:
        raise IllegalAction(str(unknown_name(f"level {state.level} bin", name, bins)))
    if state.hand:
        raise IllegalAction(state.settings.text.hands_full)
    return _walked(state, ("take", name))._replace(hand=name, toasts=("place_at_table",))


def _table(state: State, _: str) -> State:
    arrived = _walked(state, TABLE)
    if state.hand is None:
        return arrived
    if len(state.plate) >= state.plate_size:
        return arrived._replace(toasts=("plate_full",))
    return arrived._replace(hand=None, plate=(*state.plate, state.hand))


def _use(state: State, station: str) -> State:
    """Loads the station with what is in hand, or else waits for what it is making and picks that up."""
    kitchen = state.settings.kitchen
    unlocked = [tool.id for tool in kitchen.equipment if tool.level <= state.level]
    if station not in unlocked:
        raise IllegalAction(str(unknown_name(f"level {state.level} station", station, unlocked)))
    name = kitchen.stations[station].name
    batch = next((batch for batch in state.batches if batch.station == station), None)
    arrived = _walked(state, ("use", station))
    if batch:
        if state.hand:
            raise IllegalAction(state.settings.text.hands_full)
        rest = tuple(other for other in state.batches if other is not batch)
        now = max(arrived.now, batch.ready)
        return arrived._replace(now=now, hand=batch.item, batches=rest, toasts=("place_at_table",))
    if state.hand is None:
        raise IllegalAction(f"Bring something to the {name}")
    product = kitchen.products.get((station, state.hand))
    if product is None or kitchen.items[product].level > state.level:
        raise IllegalAction(f"The {name} does not take {kitchen.items[state.hand].name}")
    loaded = Batch(station, product, arrived.now, arrived.now + state.settings.station_ms(station))
    return arrived._replace(hand=None, batches=(*state.batches, loaded))


def _drop(state: State, _: str) -> State:
    if state.hand is None:
        raise IllegalAction("Nothing in hand")
    return state._replace(hand=None)


def _remove(state: State, slot: str) -> State:
    _need_table(state)
    slots = [str(number) for number in range(1, len(state.plate) + 1)]
    if slot not in slots:
        raise IllegalAction("Nothing to remove")
    return state._replace(plate=state.plate[: int(slot) - 1] + state.plate[int(slot) :])


def _clear(state: State, _: str) -> State:
    _need_table(state)
    return state._replace(plate=())


def _need_table(state: State) -> None:
    if state.place != TABLE:
        raise IllegalAction(state.settings.text.go_to_table)


def _serve(state: State, _: str) -> State:
    reason = judge(state.riddle.order, state.plate, state.settings.kitchen, state.settings.judging)
    if reason == "nothing_to_serve":
        raise IllegalAction(state.settings.text.nothing_to_serve)
    return _next_riddle(state, reason or "correct")


def _next_riddle(state: State, verdict: str) -> State:
    """Every riddle starts at the table of a clean kitchen."""
    settings, riddle, sources = state.settings, state.riddle, state.shift.opening.sources
    solved = verdict == "correct"
    earned = riddle.bonus_ms if solved and settings.bonus.granted == "after_solving" else 0
    spent = state.timer_ms if verdict == "time_up" else state.now - state.appeared
    result = Serving(riddle.id, riddle.text, state.level, state.plate, verdict, spent, state.timer_ms, earned)
    toasts: tuple[str, ...] = (
        (verdict,) if verdict in ("correct", "time_up", "skipped") else ("wrong", verdict)
    )
    score, results = state.score + solved, (*state.results, result)
    level = state.level + (score >= settings.level(state.level).ends_at)
    if level > len(settings.levels) or len(results) >= settings.pace.most_plates:
        status: Status = "won" if level > len(settings.levels) else "lost"
        return state._replace(score=score, results=results, toasts=toasts, status=status)
    position = state.position + 1 if sources[level] == sources[state.level] else 0
    toasts += ("speed_up",) if level > state.level else ()
    fresh = State(settings, state.shift, level, score, position, state.now, 0, state.now)
    return _with_bonus(fresh._replace(results=results, toasts=toasts), earned)


def _with_bonus(state: State, earned: int) -> State:
    own = state.settings.bonus.granted == "on_appearing"
    return state._replace(bonus_ms=state.riddle.head_start_ms + (state.riddle.bonus_ms if own else earned))


_HANDLERS = {
    "take": _take,
    "table": _table,
    "use": _use,
    "drop": _drop,
    "remove": _remove,
    "clear": _clear,
    "serve": _serve,
    "skip": lambda state, _: _next_riddle(state, "skipped"),
    "wait": lambda state, _: state,
}
