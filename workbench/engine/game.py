"""The interface of every game: four methods to write, and a default for everything else."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic_core import to_jsonable_python

from workbench.engine import declarations, registry
from workbench.engine.deals import Deal, Option, chosen_options, roster_option
from workbench.engine.errors import IllegalAction, unknown_name
from workbench.engine.faults import Blame, checked_state, try_out
from workbench.engine.goals import GameSettings
from workbench.engine.metrics import Check, Metric, Row, Sample
from workbench.engine.pieces import PieceTable
from workbench.engine.shortcuts import Adversary
from workbench.engine.streams import DealStream, Stream
from workbench.engine.words import humanised

if TYPE_CHECKING:
    from workbench.engine.charts import Chart
    from workbench.engine.runs import Bot
    from workbench.players.bot_fitting import BotFitting
    from workbench.players.publisher import Publisher

S = TypeVar("S", bound=GameSettings)
State = TypeVar("State")

Status = Literal["playing", "won", "lost"]
SCORE = "Score"


@dataclass(frozen=True, slots=True)
class Outcome:
    status: Status
    summary: str
    figures: Mapping[str, float] = field(default_factory=dict)
    """By label, such as "Turns used". Playtests plot these for people beside the bots."""

    @property
    def score(self) -> float | None:
        return self.figures.get(SCORE)


def won(score: float | None = None, summary: str = "You won.") -> Outcome:
    return Outcome("won", summary, {} if score is None else {SCORE: score})


def lost(score: float | None = None, summary: str = "You lost.") -> Outcome:
    return Outcome("lost", summary, {} if score is None else {SCORE: score})


@dataclass(frozen=True, slots=True)
class Challenge:
    """Something that a player met and then solved or failed. `deal` opens it."""

    label: str
    solved: bool
    deal: Deal


class _Declared:
    """A class attribute that follows from the class's own declarations, unless the class states it."""

    def __init__(self, work_out: Callable[[Any], Any]) -> None:
        self._work_out = work_out

    def __get__(self, _: object, game: type) -> Any:
        return self._work_out(game)


class Game(Generic[S, State]):
    """A one-player game under one design. Subclass it, and write `deal`, `legal`, `play` and `result`.

    Every method is a pure function: it reads no clock, changes nothing, and takes all chance from `rng`.
    """

    name: ClassVar[str]
    title: ClassVar[Any] = _Declared(lambda game: humanised(game.name))
    summary: ClassVar[Any] = _Declared(lambda game: " ".join((game.__doc__ or "").split()))
    noun: ClassVar[str] = "game"
    """What one puzzle is called: "hand", "case", "run"."""
    difficulties: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    """By name, the settings in which each differs from the declared defaults."""
    template: ClassVar[str] = ""
    """Jinja that draws `view`, in place of the default screen's own layout."""
    most_moves: ClassVar[int] = 1000
    """A game that goes on for longer is taken never to end."""
    seconds_a_call: ClassVar[float] = 10
    """A method of a designer's own game that takes longer is stopped."""
    preparing: ClassVar[str] = ""
    """What the very first deal waits for, if that takes long. A server does it in the background."""
    has_grades: ClassVar[Any] = _Declared(lambda game: game.top_grade is not Game.top_grade)
    calendar_gaps: ClassVar[Mapping[str, int]] = {}
    """For each of `calendar_traits`, the fewest days between two puzzles that share it."""

    settings_type: ClassVar[Any] = _Declared(declarations.settings_type_of)
    sheets: ClassVar[Any] = _Declared(declarations.sheets_of)
    group_option: ClassVar[Any] = _Declared(lambda game: "difficulty" if game.difficulties else None)
    """The option whose every value Tune and `workbench check` measure side by side.

    The settings under one value must have no effect on the puzzles of another.
    """
    challenge_noun: ClassVar[str | None] = None
    """What the smaller challenges within one puzzle are called, if it has any."""
    draws_metric: ClassVar[str | None] = None
    """The metric that counts the candidates drawn for a puzzle. Studies sample less where it is very high."""
    draws_limit: ClassVar[str | None] = None
    """The path of the setting that says after how many of those a deal gives up."""
    check_samples: ClassVar[int] = 200
    """How many puzzles a group `workbench check` measures, and where Tune stops by default."""
    __hash__: ClassVar[Any]  # Without this, mypy takes the class itself to be unhashable.

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        registry.announce(cls)

    def __init__(self, settings: S, difficulty: str | None = None) -> None:
        self.settings, self.difficulty = settings, difficulty
        for name, value in declarations.values_of(type(self), settings, difficulty).items():
            setattr(self, name, value)

    # The rules

    def deal(self, rng: DealStream) -> State:
        """The first state, which is the puzzle. A generator that gives up raises `ImpossibleSettings`."""
        raise NotImplementedError

    def legal(self, state: State) -> Sequence[str]:
        """Every move allowed, each one line of text with no semicolon."""
        raise NotImplementedError

    def play(self, state: State, move: str, rng: Stream) -> State:
        """The next state, after a move that `admit` has let through."""
        raise NotImplementedError

    def result(self, state: State) -> Outcome | None:
        """None while the game goes on, and then `won` or `lost`."""
        raise NotImplementedError

    # What a game may add to them

    def view(self, state: State) -> Any:
        """All that the player knows, and nothing more."""
        return state

    def imagine(self, view: Any, rng: Stream) -> State | None:
        """A state that agrees with the view. Without it, bots look for one among fresh deals."""
        return None

    def progress(self, state: State) -> float | None:
        """How well a game that goes on is going, for bots. Higher is better."""
        return None

    def top_grade(self, state: State) -> bool:
        """Whether a game that was won earns the top grade. Shortcuts measures that too, if a game says."""
        return False

    def calendar_traits(self, state: State) -> Mapping[str, Any]:
        """What makes two deals feel alike, each a value or a tuple. By default, fields of the state."""
        return {name: getattr(state, name) for name in self.calendar_gaps}

    def admit(self, state: State, move: str) -> str:
        """The move as it is recorded, or `IllegalAction`.

        A game that reads more forms than `legal` lists may let them through, and refuse them in `play`.
        """
        if move not in (legal := self.legal(state)):
            raise IllegalAction(str(unknown_name("move", move, legal)))
        return move

    def standing(self, state: State) -> Outcome:
        """The result, or how a game that goes on stands."""
        return self.result(state) or Outcome("playing", "Playing.")

    def view_data(self, view: Any) -> dict[str, Any]:
        """The view as JSON data, for templates, a designer's bots and test vectors."""
        data = declarations.plain(view)
        return to_jsonable_python(data if isinstance(data, dict) else {"view": data})

    def solution(self, puzzle: State, deal: Deal) -> list[str]:
        """The moves of a win, or none if none is found."""
        return _players("stock").solution(self, puzzle, deal)

    def insights(self, puzzle: State) -> dict[str, Any]:
        """What a designer's metric may ask of this game's puzzles alone, as JSON data."""
        return {}

    def challenges(self, deal: Deal, state: State) -> list[Challenge]:
        """Those that are settled so far, each once. Playtests show which ones people fail."""
        ending, label = self.result(state), f"{self.noun.capitalize()} {deal.number}"
        return [Challenge(label, ending.status == "won", deal)] if ending else []

    # Naming and dealing puzzles

    def deal_options(self) -> tuple[Option, ...]:
        names = getattr(self.settings, "difficulties", None)
        return (roster_option("difficulty", names, "normal"),) if names else ()

    def deal_for(self, seed: str, number: int = 1, /, **options: object) -> Deal:
        """A deal with every option checked and filled in, as all other methods expect it."""
        return Deal(seed, number, chosen_options(self.deal_options(), options))

    def following(self, deal: Deal) -> Deal:
        """What Next deals. An option that names one puzzle, such as a written hand, does not carry over."""
        lasting = {option.name for option in self.deal_options() if option.in_studies}
        options = {name: value for name, value in deal.options.items() if name in lasting}
        return self.deal_for(deal.seed, deal.number + 1, **options)

    @classmethod
    def group_of(cls, options: Mapping[str, str]) -> dict[str, str]:
        """Just the group option, if `options` has it."""
        return {name: value for name, value in options.items() if name == cls.group_option}

    def at(self, deal: Deal) -> Self:
        """The game as at the deal's difficulty. Equal settings give the same object, for caches to key on."""
        return _bound(type(self), self.settings, deal.options["difficulty"] if self.difficulties else None)

    def chosen(self, deal: Deal) -> Deal:
        """The candidate that is dealt. It is the first, unless the design has rules to foil."""
        return _players("shortcuts.foiling").chosen(self.at(deal), deal) if self.settings.foils else deal

    def puzzle(self, deal: Deal) -> State:
        if self.settings.foils:
            return _players("shortcuts.plans").drawn(self.at(deal), self.chosen(deal))
        return self.drawn(deal)

    def drawn(self, deal: Deal) -> State:
        """One candidate."""

        def dealt() -> State:
            state = checked_state("deal", self.at(deal).deal(DealStream(deal)))
            try_out(self.at(deal), state)
            return state

        return Blame(self, deal).apart(dealt)

    # Measuring. The defaults come from the stock bots.

    def bots(self) -> Mapping[str, "Bot"]:
        return _players("stock").bots(self)

    def metrics(self) -> tuple[Metric, ...]:
        return _players("stock").metrics(self)

    def shortcut_metrics(self) -> tuple[Metric, ...]:
        """One for each finding of the Shortcuts study. They are in no row, since most take a search."""
        return _players("shortcuts.probes").metrics(self)

    def measure(self, deal: Deal, wanted: Collection[str] | None = None) -> Row:
        """One puzzle's row. Given `wanted` metrics, costly columns outside them may be left out."""
        return _players("stock").measure(self, deal, wanted)

    def describe_row(self, row: Mapping[str, Any]) -> str:
        """A few words that tell a full row's puzzle from others in a list."""
        return _players("stock").describe_row(self, row)

    def piece_tables(self) -> Sequence[PieceTable]:
        """What the study of pieces compares. By default, the rows of each table that the game declares."""
        declared = declarations.declarations_of(type(self))
        return [PieceTable(name) for name, each in declared.items() if each.is_table]

    def exact_tables(self) -> dict[str, list[Row]]:
        """Figures that follow from the settings with no sampling."""
        return {}

    def checks(self, sample: Sample[S]) -> list[Check]:
        """The game's checklist, measured on every group in the sample."""
        return _players("balance").checks(self, sample)

    def findings(self, sample: Sample[S]) -> list[str]:
        """What a designer should know about the chosen group, in plain sentences."""
        return _players("balance").findings(self, sample)

    def charts(self) -> Sequence["Chart"]:
        """The questions that Tune answers. Their sections are the same under all settings."""
        return _players("balance").charts(self)

    # Parts, each of which a game may replace

    def publisher(self) -> "Publisher[Any, State]":
        """How puzzles are kept, planned and shipped."""
        from workbench.players.publisher import Publisher

        return Publisher(self)

    def fitting(self) -> "BotFitting[Any, State]":
        """How playtests are read, and a bot is fitted to their players."""
        from workbench.players.bot_fitting import BotFitting

        return BotFitting(self)

    @classmethod
    def adversary(cls) -> Adversary[Any]:
        """What the Shortcuts study tries on this game, besides the rules that it learns."""
        return Adversary()

    @classmethod
    def pages(cls) -> Any:
        """The game's own `GamePages`, or None for the default screen."""

    @classmethod
    def commands(cls) -> Any:
        """The game's own Typer app, or None for just `play`."""

    def __reduce__(self) -> tuple[Any, ...]:
        return registry.unpacked, self._packed

    @cached_property
    def _packed(self) -> tuple[Any, ...]:
        return registry.packed(self)


AnyGame = Game[Any, Any]
GameType = type[Game[Any, Any]]
"""Call it with a design's settings to get the game under that design."""


@lru_cache(maxsize=256)
def _bound(game: Any, settings: GameSettings, difficulty: str | None) -> Any:
    return game(settings, difficulty)


@cache
def _players(module: str) -> Any:
    return import_module(f"workbench.players.{module}")
