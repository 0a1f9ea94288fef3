"""What a game tells the Shortcuts study: the ways in which a player might win without really playing."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from workbench.engine.deals import Deal
from workbench.engine.settings import Settings

if TYPE_CHECKING:
    from workbench.engine.runs import Run, Sight

S = TypeVar("S", bound=Settings)

Plan = Hashable
"""One way to play, in the game's own terms: a name, a tuple or a frozen record. Workers get it by pickle."""

TOP = 2.0
"""A plan's score for a win with the top grade. Any other win scores 1."""

BEST, BEST_GRADE = "best", "best_grade"
WINS, GRADES = "wins {share} of {group}", "earns the top grade in {share} of {group}"


@dataclass(frozen=True, slots=True)
class Limit:
    """Makes a finding a check. Shares go from 0 to 1. The numbers come from the game's settings."""

    most: float = math.inf
    least: float = -math.inf
    least_cost: float = -math.inf
    """How much worse than `against` the plan must do."""

    @classmethod
    def in_percent(cls, most: float = 100, least: float = 0, least_cost: float = 0) -> "Limit | None":
        """One that asks for nothing makes no check."""
        ends = most / 100 if most < 100 else math.inf, least / 100 or -math.inf, least_cost / 100 or -math.inf
        return cls(*ends) if any(map(math.isfinite, ends)) else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Probe:
    """One question about one group. A probe keeps its `name` from group to group."""

    name: str
    label: str
    """A few words for a table or an axis, such as "No interviews"."""
    claim: str
    """Such as "You can win {share} of {group} without interviewing anyone". It may also use `{cost}`."""
    limit: Limit | None = None
    is_rule: bool = False
    """Whether it is a rule of thumb, and so may be `best`. Good play with something taken away is not."""
    for_grade: bool = False
    """Whether its share is of top grades, and not of wins."""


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
    is_quick: bool = False
    """Every plan then plays every puzzle of the search, so that none is dropped by bad luck on a few."""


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


class Adversary(Generic[S]):
    """Every method is a pure function. A plan chooses its moves from the player's view alone.

    As it stands it suits any game, and leaves everything to the rules that are learned from the screen.
    """

    learning = 1.0
    """Scales the puzzles on which rules are learned. Lower it where a game is slow to play."""
    tries_moves = True
    """Whether rules are also learned by trying each move. That tells little if a guess hardly ever wins."""
    good_player: str | None = "planner"
    """The bot to copy, and to hold shortcuts against. With None it is the solution, which always wins."""
    answers = ""
    """In a game that ends in an answer, a sentence that says who gives it."""
    winning = WINS
    """What `score` counts, as the end of a claim."""
    most_candidates = 32
    """The most that are drawn for one puzzle, against the rules to foil. With 1, nothing can be closed."""
    plan_type: Any = None
    """The type of the game's own rules. Designs store them as JSON, so old ones must stay readable."""

    # For rules that are learned from the screen

    def choices(self, sight: "Sight") -> Sequence[str]:
        """The moves that a rule chooses among. With none, it is time for the `ending`."""
        return sight.legal

    def as_choice(self, move: str) -> str:
        """A good player's move, written as `choices` lists it."""
        return move

    def preview(self, sight: "Sight", move: str) -> Mapping[str, Any]:
        """What the screen shows of a move before it is made, as numbers and truth values."""
        return {}

    def ending(self, run: "Run") -> "Run":
        """For a game that goes on when a rule has nothing more to choose: with its answer given."""
        return run

    def score(self, run: "Run") -> float:
        """Where a rule or a bot has stopped. A game that has an `ending` scores that."""
        outcome = run.game.result(run.state)
        if outcome is None or outcome.status != "won":
            return 0
        with run.blamed():
            return TOP if run.game.top_grade(run.state) else 1

    # The game's own steps

    def probes(self, settings: S, options: Mapping[str, str]) -> Sequence[Probe]:
        """What to ask of the group that the complete deal `options` name."""
        return ()

    def limits(self, settings: S, options: Mapping[str, str]) -> Mapping[str, Limit | None]:
        """For `BEST` and `BEST_GRADE`."""
        return {}

    def play(self, settings: S, deal: Deal, plans: Sequence[Any]) -> Sequence[float]:
        """For each plan, its chance of winning this candidate, or `TOP`, or its count of a `unit`.

        NaN leaves the puzzle out.
        """
        return []

    def moves(self, settings: S, deal: Deal, plan: Any) -> Sequence[str]:
        """The plan's own moves for a designer to watch."""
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
