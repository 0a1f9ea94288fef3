"""The protocol that every game follows. Pages, studies, links and playtests know nothing else of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from workbench.engine.deals import Deal, Option, chosen_options
from workbench.engine.editing.sheets import Sheet
from workbench.engine.metrics import Check, Metric, Row, Sample
from workbench.engine.settings import Settings
from workbench.engine.shortcuts import Adversary
from workbench.engine.streams import Stream
from workbench.players.bot_fitting import BotFitting
from workbench.players.publisher import Publisher

S = TypeVar("S", bound=Settings)
Puzzle = TypeVar("Puzzle")
State = TypeVar("State")
Action = TypeVar("Action")
View = TypeVar("View")

Status = Literal["playing", "won", "lost"]

Bot = Callable[[Stream], Callable[[View], Action]]
"""Given a stream of its own, a player for one game: it sees views and answers with legal actions."""


@dataclass(frozen=True, slots=True)
class Outcome:
    status: Status
    summary: str
    figures: Mapping[str, float] = field(default_factory=dict)
    """By label, such as "Turns used". Playtests plot these for people beside the bots."""


@dataclass(frozen=True, slots=True)
class Challenge:
    """Something that a player met and then solved or failed. `deal` opens it."""

    label: str
    solved: bool
    deal: Deal


class Game(ABC, Generic[S, Puzzle, State, Action, View]):
    """Every method is a pure function of its arguments: no clock, and no randomness but the deal's."""

    name: str
    title: str
    summary: str
    noun: str
    """What one puzzle is called: "hand", "case", "run"."""
    challenge_noun: str | None = None
    """What the smaller challenges within one puzzle are called, if it has any."""
    settings_type: type[S]
    group_option: str | None = None
    """The option whose every value Tune and `workbench check` measure side by side.

    The settings under one value must have no effect on the puzzles of another.
    """
    draws_metric: str | None = None
    """The metric that counts the candidates drawn for a puzzle. Studies sample less where it is very high."""
    draws_limit: str | None = None
    """The path of the setting that says after how many of those a deal gives up."""
    sheets: tuple[Sheet[S], ...] = ()
    check_samples: int = 1000
    """How many puzzles a group `workbench check` measures, and where Tune stops by default."""

    def deal(self, settings: S, seed: str, number: int = 1, /, **options: object) -> Deal:
        """A deal with every option checked and filled in, as all other methods expect it."""
        return Deal(seed, number, chosen_options(self.options(settings), options))

    def following(self, settings: S, deal: Deal) -> Deal:
        """What Next deals. An option that names one puzzle, such as a written hand, does not carry over."""
        lasting = {option.name for option in self.options(settings) if option.in_studies}
        options = {name: value for name, value in deal.options.items() if name in lasting}
        return self.deal(settings, deal.seed, deal.number + 1, **options)

    def group_of(self, options: Mapping[str, str]) -> dict[str, str]:
        """Just the group option, if `options` has it."""
        return {name: value for name, value in options.items() if name == self.group_option}

    @abstractmethod
    def options(self, settings: S) -> tuple[Option, ...]: ...

    @abstractmethod
    def puzzle(self, settings: S, deal: Deal) -> Puzzle:
        """The dealt puzzle, or `ImpossibleSettings` after a bounded search."""

    @abstractmethod
    def export(self, settings: S, puzzle: Puzzle) -> dict[str, Any]:
        """The puzzle as self-contained JSON data, with a `version`."""

    @abstractmethod
    def start(self, settings: S, puzzle: Puzzle) -> State: ...

    @abstractmethod
    def read_action(self, move: str) -> Action:
        """A move as links and playtests store it, or `InputError`."""

    @abstractmethod
    def write_action(self, action: Action) -> str:
        """One line of text with no semicolon, from which `read_action` gives the action back."""

    @abstractmethod
    def apply(self, state: State, action: Action) -> State:
        """The next state, or `IllegalAction` with the reason."""

    @abstractmethod
    def view(self, state: State) -> View:
        """All that the player knows, and nothing more."""

    @abstractmethod
    def view_data(self, view: View) -> dict[str, Any]:
        """The view as JSON data, for a designer's bots and for test vectors."""

    @abstractmethod
    def legal_moves(self, view: View) -> list[str]: ...

    @abstractmethod
    def solution(self, settings: S, puzzle: Puzzle) -> list[str]:
        """The moves of a win, or none if nothing wins."""

    def insights(self, settings: S, puzzle: Puzzle) -> dict[str, Any]:
        """What a designer's metric may ask of this game's puzzles alone, as JSON data."""
        return {}

    @abstractmethod
    def outcome(self, state: State) -> Outcome: ...

    def challenges(self, deal: Deal, state: State) -> list[Challenge]:
        """Those that are settled so far, each once. Playtests show which ones people fail."""
        status = self.outcome(state).status
        label = f"{self.noun.capitalize()} {deal.number}"
        return [] if status == "playing" else [Challenge(label, status == "won", deal)]

    @abstractmethod
    def bots(self, settings: S) -> Mapping[str, Bot[View, Action]]: ...

    @abstractmethod
    def metrics(self, settings: S) -> tuple[Metric, ...]:
        """They depend on the settings, since a designer can add a bot or a level."""

    @abstractmethod
    def measure(self, settings: S, deal: Deal, wanted: Collection[str] | None = None) -> Row:
        """One puzzle's row. Given `wanted` metrics, costly columns outside them may be left out."""

    @abstractmethod
    def describe(self, row: Mapping[str, Any]) -> str:
        """A few words that tell a full row's puzzle from others in a list."""

    def exact_tables(self, settings: S) -> dict[str, list[Row]]:
        """Figures that follow from the settings with no sampling."""
        return {}

    @abstractmethod
    def publisher(self) -> Publisher[S, Puzzle, State]: ...

    @abstractmethod
    def fitting(self) -> BotFitting[S]: ...

    def adversary(self) -> Adversary[S] | None:
        """What the Shortcuts study tries on this game."""
        return None

    @abstractmethod
    def checks(self, sample: Sample[S]) -> list[Check]:
        """The spec's checklist, measured on every group in the sample."""

    @abstractmethod
    def findings(self, sample: Sample[S]) -> list[str]:
        """What a designer should know about the chosen group, in plain sentences."""


GameType = Game[Any, Any, Any, Any, Any]
