"""What a game supplies so that its puzzles can be kept, put in a calendar and shipped."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from workbench.engine.deals import Deal
from workbench.engine.metrics import Metric
from workbench.engine.settings import Settings
from workbench.engine.streams import Stream

S = TypeVar("S", bound=Settings)
Puzzle = TypeVar("Puzzle")
State = TypeVar("State")

Traits = Mapping[str, Sequence[str]]
"""What can make two puzzles feel alike, such as `{"culprit": ["ana"]}`."""


@dataclass(frozen=True, slots=True)
class Profile:
    """What a calendar shows of a puzzle."""

    difficulty: str
    kind: str
    title: str
    hardness: float


@dataclass(frozen=True, slots=True)
class WindowRule:
    """Every `span` days in a row must score `need`."""

    words: str
    span: int
    need: int
    score: Callable[[tuple[frozenset[str], ...]], int]
    """The best that those days can score, given the kinds that each of them may still take."""


class Publisher(ABC, Generic[S, Puzzle, State]):
    ramp_option = "difficulty"
    kind_option: str | None = None
    """The option that a calendar's rules choose for each day."""
    hardness: Metric
    """Higher is harder."""
    play_settings: tuple[str, ...]
    """Patterns for the paths that leave what is dealt alone, so that one puzzle can be played under both."""

    # Keeping

    @abstractmethod
    def freeze(self, puzzle: Puzzle) -> dict[str, Any]:
        """JSON data from which `thaw` gives the puzzle back, with no draw."""

    @abstractmethod
    def thaw(self, settings: S, data: Mapping[str, Any]) -> Puzzle: ...

    def carried(self, before: S, after: S, puzzle: Puzzle) -> Puzzle:
        """The puzzle, with any of the `play_settings` that it states itself changed as the design's were."""
        return puzzle

    @abstractmethod
    def profile(self, settings: S, deal: Deal, puzzle: Puzzle) -> Profile: ...

    @abstractmethod
    def traits(self, puzzle: Puzzle) -> Traits: ...

    @abstractmethod
    def faults(self, settings: S, puzzle: Puzzle) -> list[str]:
        """The checks that the puzzle fails under `settings`, in words."""

    # Calendars

    def ramp_step(self, settings: S, text: str) -> str:
        """The value of `ramp_option` that a designer means by `text`."""
        return text

    def usual_ramp(self, settings: S, steps: Sequence[str]) -> Sequence[str]:
        """A week that rises through the `steps` of `ramp_option`."""
        return [steps[-1 - day * len(steps) // 7] for day in reversed(range(7))]

    def kinds(self, settings: S, difficulty: str) -> Mapping[str, float]:
        """The weight of each kind that can be dealt."""
        return {"": 1}

    def window_rules(self, settings: S) -> list[WindowRule]:
        return []

    def foresee(self, settings: S, deal: Deal) -> Traits:
        """The traits that are known without the cost of dealing."""
        return {}

    # Shipping

    @abstractmethod
    def shipped(self, settings: S, puzzle: Puzzle) -> dict[str, Any]:
        """The puzzle for a game client, as `content/shipping` describes it."""

    def client_moves(self, moves: list[str]) -> list[str]:
        """A game's moves, less any that a game client need not know."""
        return moves

    @abstractmethod
    def state_data(self, state: State) -> dict[str, Any]:
        """What a port must agree on after a move."""

    @abstractmethod
    def any_move(self, state: State, stream: Stream) -> str:
        """A well-formed move for a test vector, which the rules may refuse. Enough of them end a game."""

    @abstractmethod
    def edge_games(self, settings: S, puzzle: Puzzle) -> dict[str, list[str]]:
        """By name, test vectors that wandering seldom finds: each way to lose, and near misses."""


def not_all_alike(days: tuple[frozenset[str], ...]) -> int:
    """A `WindowRule.score`."""
    return int(len(frozenset().union(*days)) > 1)
