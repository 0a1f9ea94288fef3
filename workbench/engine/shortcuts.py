"""What a game tells the Shortcuts study: the ways in which a player might win without really playing."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from workbench.engine.deals import Deal
from workbench.engine.settings import Settings

S = TypeVar("S", bound=Settings)

Plan = Hashable
"""One way to play, in the game's own terms: a name, a tuple or a frozen record. Workers get it by pickle."""


@dataclass(frozen=True, slots=True)
class Limit:
    """Makes a finding a check. Shares go from 0 to 1. The numbers come from the game's settings."""

    title: str
    """Of the check, such as "No fixed routine wins too often"."""
    most: float = math.inf
    least: float = -math.inf
    least_cost: float = -math.inf
    """How much worse than `against` the plan must do."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Probe:
    """One question about one group. A probe keeps its `name` from group to group."""

    name: str
    label: str
    """A few words for a table or an axis, such as "No interviews"."""
    claim: str
    """Such as "You can win {share} of {group} without interviewing anyone". It may also use `{cost}`."""
    limit: Limit | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Shortcut(Probe):
    """A known way to play, such as one with something taken away."""

    plan: Plan
    against: Plan | None = None
    """Proper play. With it, the study also measures what the shortcut costs, on the same puzzles."""
    unit: str = ""
    """Such as "action", if `play` counts something of which fewer is better. Otherwise it gives wins."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RoutineSearch(Probe):
    """The best plan that the study finds among `starts` and, step by step, their `variations`."""

    starts: tuple[Plan, ...]
    against: Plan | None = None
    unit: str = ""
    effort: float = 1.0
    """Scales how many variations are tried. Lower it where a plan is slow to play."""


@dataclass(frozen=True, slots=True, kw_only=True)
class GuessSearch(Probe):
    """The best rule that the study learns for picking from one of a puzzle's `lineups`."""

    lineup: str
    features: tuple[str, ...] | None = None
    """Those that the rule may use, or None for all."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ExactFinding(Probe):
    """A share that the game works out with no sampling."""

    share: float
    detail: str = ""
    deals: tuple[Deal, ...] = ()


@dataclass(frozen=True, slots=True)
class Lineup:
    """The candidates of one guess, such as the suspects, and what shows on their surface."""

    right: Sequence[bool]
    features: Mapping[str, Sequence[float]]
    """A number a candidate, by a designer's words for it: "stated confidence". The same in every puzzle."""
    names: Sequence[str] = ()
    """What each candidate is, if the same ones recur. A rule may then read a feature differently for each."""


class Adversary(ABC, Generic[S]):
    """Every method is a pure function. A plan chooses its moves from the player's view alone."""

    @abstractmethod
    def probes(self, settings: S, options: Mapping[str, str]) -> Sequence[Probe]:
        """What to ask of the group that the complete deal `options` name."""

    @abstractmethod
    def play(self, settings: S, deal: Deal, plans: Sequence[Any]) -> Sequence[float]:
        """For each plan, its chance of winning this puzzle or its count of a `unit`. NaN leaves it out."""

    def moves(self, settings: S, deal: Deal, plan: Any) -> Sequence[str]:
        """The plan's own moves as `Game.write_action` writes them, for a designer to watch."""
        return ()

    def variations(self, plan: Any) -> Sequence[Plan]:
        """The plans one small change away, always in the same order."""
        return ()

    def describe(self, plan: Any) -> str:
        """What a plan that a search found does, as a sentence."""
        return str(plan)

    def lineups(self, settings: S, deal: Deal) -> Mapping[str, Lineup]:
        """By name. One that does not apply to this puzzle is left out."""
        return {}
