"""How a game's puzzles are kept, put in a calendar and shipped. A game overrides what it does better."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from workbench.engine.deals import Deal
from workbench.engine.declarations import plain, values_of
from workbench.engine.editing.edits import validated
from workbench.engine.errors import InputError, check_version, quoted
from workbench.engine.faults import Blame
from workbench.engine.game import GameType, S, State
from workbench.engine.metrics import Metric
from workbench.engine.runs import Run, dice_of
from workbench.engine.streams import Stream
from workbench.players.bots import at_random
from workbench.players.exact import search_for

PUZZLE_VERSION = 1

_GAMES_FOR_HARDNESS = 200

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


class Publisher(Generic[S, State]):
    ramp_option = "difficulty"
    kind_option: str | None = None
    """The option that a calendar's rules choose for each day."""
    hardness = Metric("hardness", "Random play loses", is_rate=True)
    """Higher is harder."""
    play_settings: tuple[str, ...] = ("bots.*",)
    """Patterns for the paths that leave what is dealt alone, so that one puzzle can be played under both."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self._kind: GameType = type(game)
        self.settings: S = game.settings

    # Keeping

    def export(self, puzzle: State, deal: Deal) -> dict[str, Any]:
        """The puzzle as self-contained JSON data, with a `version`."""
        difficulty = deal.options.get("difficulty")
        values = to_jsonable_python(plain(values_of(self._kind, self.settings, difficulty)))
        about = {"version": PUZZLE_VERSION, "game": self.game.name, "difficulty": difficulty}
        return {**about, "settings": values, **self.freeze(puzzle), "dice": dice_of(deal)}

    def opened(self, data: Mapping[str, Any], source: str) -> Run:
        """An exported puzzle at its start, under the settings that it states."""
        check_version(data.get("version"), PUZZLE_VERSION, source)
        kind, level = self._kind, data.get("difficulty")
        try:
            if data["game"] != kind.name:
                raise InputError(f"It is a puzzle of {quoted(data['game'])}.")
            stated = dict(data["settings"])
            own = {
                name: stated.pop(name) for name in list(stated) if name not in kind.settings_type.model_fields
            }
            stated |= {"difficulties": {level: own}} if kind.difficulties else own
            game = kind(validated(kind.settings_type, {**dict(self.settings), **stated}, kind.name))
            return Run.on(game, game.deal_for("file"), self.thaw(data), str(data["dice"]))
        except (KeyError, TypeError, ValueError) as error:
            cause = f"It lacks the key {error}." if isinstance(error, KeyError) else error
            raise InputError(f"{source} cannot be played. {cause}") from None

    def freeze(self, puzzle: State) -> dict[str, Any]:
        """JSON data from which `thaw` gives the puzzle back, with no draw."""
        return {"state": to_jsonable_python(plain(puzzle))}

    def thaw(self, data: Mapping[str, Any]) -> State:
        try:
            return _state_type(self._kind).validate_python(data["state"])
        except ValidationError as error:
            places = ", ".join(".".join(map(str, each["loc"])) for each in error.errors()[:3])
            raise InputError(f"Its state does not fit the game as it is now, at: {places}.") from None

    def carried(self, before: S, puzzle: State) -> State:
        """A puzzle that was dealt under `before`, as it starts under these `play_settings`."""
        return puzzle

    def profile(self, deal: Deal, puzzle: State) -> Profile:
        game, stream = self.game.at(deal), Stream("hardness")
        with Blame(game, deal):
            odds = (search := search_for(game)) and search.odds(puzzle)
            games = (
                at_random(game, puzzle, stream, stream, game.most_moves) for _ in range(_GAMES_FOR_HARDNESS)
            )
            wins = (ending is not None and ending.status == "won" for ending, _, _ in games)
            luck = odds.random if odds else sum(wins) / _GAMES_FOR_HARDNESS
        title = f"{game.noun.capitalize()} {deal.number}"
        return Profile(deal.options.get("difficulty", ""), "", title, round(1 - luck, 4))

    def traits(self, puzzle: State) -> Traits:
        return {}

    def faults(self, puzzle: State) -> list[str]:
        """The checks that the puzzle fails under these settings, in words."""
        return []

    # Calendars

    def ramp_step(self, text: str) -> str:
        """The value of `ramp_option` that a designer means by `text`."""
        return text

    def usual_ramp(self, steps: Sequence[str]) -> Sequence[str]:
        """A week that rises through the `steps` of `ramp_option`."""
        return [steps[-1 - day * len(steps) // 7] for day in reversed(range(7))]

    def kinds(self, difficulty: str) -> Mapping[str, float]:
        """The weight of each kind that can be dealt."""
        return {"": 1}

    def window_rules(self) -> list[WindowRule]:
        return []

    def foresee(self, deal: Deal) -> Traits:
        """The traits that are known without the cost of dealing."""
        return {}

    # Shipping

    def shipped(self, puzzle: State, deal: Deal) -> dict[str, Any]:
        """The puzzle for a game client."""
        return self.export(puzzle, deal)

    def state_data(self, state: State) -> dict[str, Any]:
        """What a port must agree on after a move."""
        return self.freeze(state)

    def any_move(self, state: State, stream: Stream) -> str:
        """A well-formed move for a test vector, which the rules may refuse. Enough of them end a game."""
        return "no such move" if stream.chance(0.05) else stream.choice(self.game.legal(state))

    def winning_game(self, puzzle: State, deal: Deal) -> list[str]:
        """The moves of the test vector that every puzzle has."""
        return self.game.solution(puzzle, deal)

    def edge_games(self, puzzle: State) -> dict[str, list[str]]:
        """By name, test vectors that wandering seldom finds: each way to lose, and near misses."""
        return {}


@cache
def _state_type(kind: GameType) -> TypeAdapter[Any]:
    game = kind(kind.settings_type())
    return TypeAdapter(type(game.puzzle(game.deal_for("1"))))


def not_all_alike(days: tuple[frozenset[str], ...]) -> int:
    """A `WindowRule.score`."""
    return int(len(frozenset().union(*days)) > 1)
