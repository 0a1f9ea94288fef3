"""What a game supplies so that playtests can be read, and a bot fitted to their players."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from workbench.engine.settings import Settings

S = TypeVar("S", bound=Settings)

Skill = Mapping[str, float]
"""The values of a bot's settings, by name."""


class Mishap(NamedTuple):
    kind: str
    move: int
    """How many moves had been made before it."""
    detail: str = ""


class BotFitting(ABC, Generic[S]):
    measures: tuple[str, ...]
    """What a fit looks at. The first is success, from 0 to 1, by which arms are compared too."""
    success_metric: str
    """The metric of a bot's success, with `{}` for its name."""

    @abstractmethod
    def mishaps(self, before: Any, after: Any, move: int) -> list[Mishap]:
        """The hints and mistakes that came to light between two states."""

    @abstractmethod
    def observed(self, status: str, figures: Mapping[str, float]) -> list[float]:
        """A run's `measures`, with NaN for those that it does not show."""

    def extent(self, figures: Mapping[str, float]) -> int:
        """How far a run went, in a game whose runs people seldom play to the end."""
        return 0

    @abstractmethod
    def bots(self, settings: S) -> list[str]:
        """Those that can be fitted. The first is the usual one."""

    @abstractmethod
    def skills(self, settings: S, bot: str) -> list[Skill]:
        """All that a fit tries. The first is the bot as it is."""

    @abstractmethod
    def edits(self, bot: str, skill: Skill) -> dict[str, float]:
        """By path within the game's settings."""

    @abstractmethod
    def expected(
        self, settings: S, puzzle: Any, bot: str, skill: Skill, extents: Sequence[int]
    ) -> list[list[float]]:
        """The mean `measures` of a bot with that skill, for each extent."""
