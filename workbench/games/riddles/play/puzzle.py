"""One run as it is dealt, as JSON data for a game engine, and back from that."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, Field

from workbench.engine.editing.edits import validated
from workbench.engine.errors import InputError, check_version, unknown_name
from workbench.games.riddles.content.kitchen import Kitchen
from workbench.games.riddles.content.settings import LONGEST_BONUS, LevelPlay, RiddleSettings, milliseconds
from workbench.games.riddles.language.orders import Order

VERSION = 1
ORDERS_VERSION = 2
"""Of a run with an ORDERED riddle or a chain of stations, which a reader of version 1 would misjudge."""
_STATED_GROUPS = ("pace", "bonus", "judging", "kitchen", "text")


@dataclass(frozen=True, slots=True)
class Riddle:
    """A riddle with no errors, ready to serve."""

    id: str
    text: str
    level: int
    type: str
    order: Order
    bonus_ms: int
    head_start_ms: int = 0


@dataclass(frozen=True, slots=True)
class RunOpening:
    """Where a run starts, and the level whose pool each level from there on draws from."""

    level: int
    first: Riddle | None
    sources: Mapping[int, int]


@dataclass(frozen=True, slots=True)
class Shift:
    """One run: every riddle that it could serve, in order."""

    seed: str
    number: int
    opening: RunOpening
    timed: bool
    orders: Mapping[int, tuple[Riddle, ...]]


def riddle_data(riddle: Riddle, settings: RiddleSettings) -> dict[str, Any]:
    order = riddle.order
    return {
        "version": VERSION,
        "id": riddle.id,
        "text": riddle.text,
        "type": riddle.type,
        "level": riddle.level,
        "counts": dict(Counter(order.named(settings.kitchen))),
        "exclude": list(order.banned),
        "total": order.total,
        "unique": order.unique,
        "sandwichMiddle": (order.middle or "any") if order.sandwich else None,
        "bonus": riddle.bonus_ms / 1000,
        "head_start": riddle.head_start_ms / 1000,
        **({"sequence": list(order.sequence)} if order.sequence else {}),
    }


def run_data(settings: RiddleSettings, shift: Shift) -> dict[str, Any]:
    riddles = {riddle.id: riddle for order in shift.orders.values() for riddle in order}
    is_ordered = any(riddle.order.sequence for riddle in riddles.values())
    has_chains = any(len(item.stations) > 1 for item in settings.kitchen.items.values())
    levels = {name: rules.model_dump(exclude={"ordered"}) for name, rules in settings.levels.items()}
    # A run's uid is a digest of this, so a key that it has no use for would only change that.
    unused = {} if is_ordered else {"text": {"wrong_order"}}
    return {
        "version": ORDERS_VERSION if is_ordered or has_chains else VERSION,
        "seed": shift.seed,
        "number": shift.number,
        "timed": shift.timed,
        "levels": [
            {"level": level, "name": (name := list(levels)[level - 1]), **levels[name], "pool": str(source)}
            for level, source in shift.opening.sources.items()
        ],
        "pools": {str(level): [riddle.id for riddle in order] for level, order in shift.orders.items()},
        "riddles": [riddle_data(riddle, settings) for riddle in riddles.values()],
        "all_levels": levels,
        **settings.model_dump(mode="json", include=set(_STATED_GROUPS), exclude=unused),
    }


class _StatedRiddle(BaseModel):
    """Like the other two, it passes over the keys that are only for a game engine."""

    id: str
    text: str
    type: str
    level: int
    counts: dict[str, Annotated[int, Field(ge=0, le=99)]]
    exclude: tuple[str, ...]
    total: int | None
    unique: bool
    sandwichMiddle: str | None
    bonus: float = Field(ge=0, le=LONGEST_BONUS)
    head_start: float = Field(0, ge=0, le=LONGEST_BONUS)
    sequence: tuple[str | None, ...] | None = None

    def riddle(self, kitchen: Kitchen) -> Riddle:
        middle, is_sandwich = self.sandwichMiddle, self.sandwichMiddle is not None
        sequence, placed = self.sequence or (), Counter(filter(None, self.sequence or ()))
        for name in {*self.counts, *placed, middle or "any"} - {"any", *kitchen.items}:
            raise unknown_name("item", name, kitchen.items)
        loose = Counter(self.counts) - placed if sequence else self.counts
        items = () if is_sandwich else tuple(sorted(loose.items()))
        clauses = (self.exclude, self.total, self.unique, is_sandwich, None if middle == "any" else middle)
        order, times = Order(items, *clauses, self.type == "COOKING", sequence), (self.bonus, self.head_start)
        if sequence and (len(sequence) != (self.total or len(order.named(kitchen))) or is_sandwich):
            raise InputError(f'The "sequence" of {self.id} must have a slot for each item of its plate.')
        return Riddle(self.id, self.text, self.level, self.type, order, *map(milliseconds, times))


class _StatedLevel(BaseModel):
    level: int
    pool: int


class _StatedRun(BaseModel):
    seed: str = "1"
    number: int = 1
    timed: bool
    levels: list[_StatedLevel] = Field(min_length=1)
    pools: dict[int, list[str]]
    riddles: list[_StatedRiddle]


def read_run(settings: RiddleSettings, data: Mapping[str, Any]) -> tuple[RiddleSettings, Shift]:
    """The run, and `settings` with the rules that its file states. They serve only to play it."""
    check_version(data.get("version"), ORDERS_VERSION, "This run")
    stated = validated(_StatedRun, data)
    groups: dict[str, Any] = {
        name: validated(
            type(own), own.model_dump() | group if isinstance(group := data[name], dict) else group, name
        )
        for name in _STATED_GROUPS
        if name in data and (own := getattr(settings, name))
    }
    if isinstance(levels := data.get("all_levels"), dict):
        groups["levels"] = {name: validated(LevelPlay, level, "all_levels") for name, level in levels.items()}
    settings = settings.model_copy(update=groups)
    riddles = {each.id: each.riddle(settings.kitchen) for each in stated.riddles}
    sources, first = {each.level: each.pool for each in stated.levels}, stated.levels[0].level
    if first < 1 or list(sources) != list(range(first, len(settings.levels) + 1)):
        raise InputError(f'"levels" must run without a gap up to level {len(settings.levels)}.')
    for pool in sources.values():
        ids = stated.pools.get(pool, ())
        if pool not in settings.level_numbers or len(ids) < settings.pace.most_plates or {*ids} - {*riddles}:
            raise InputError(f'Pool {pool} must list {settings.pace.most_plates} ids from "riddles".')
    orders = {pool: tuple(riddles[name] for name in stated.pools[pool]) for pool in sources.values()}
    return settings, Shift(stated.seed, stated.number, RunOpening(first, None, sources), stated.timed, orders)
