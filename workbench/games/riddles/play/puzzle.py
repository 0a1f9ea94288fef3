"""One run as it is dealt."""

from collections.abc import Mapping
from dataclasses import dataclass

from workbench.games.riddles.language.orders import Order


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
