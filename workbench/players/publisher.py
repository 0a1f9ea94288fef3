"""How a game's puzzles are kept, put in a calendar and shipped. A game overrides what it does better."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import count
from typing import Annotated, Any, Generic, Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError, create_model
from pydantic_core import ErrorDetails, to_jsonable_python

from workbench.engine.apart import is_apart
from workbench.engine.deals import Deal
from workbench.engine.declarations import declarations_of, is_free_text, plain
from workbench.engine.editing.edits import explained, validated
from workbench.engine.errors import InputError, check_version, quoted
from workbench.engine.faults import Blame, in_a_worker
from workbench.engine.game import AnyGame, GameType, S, State
from workbench.engine.metrics import Metric
from workbench.engine.runs import Run, dice_of
from workbench.engine.stand_ins import state_type_of
from workbench.engine.streams import Stream
from workbench.engine.words import counted, humanised
from workbench.players.bots import at_random
from workbench.players.exact import search_for
from workbench.players.wording import Change, Rewriter, Words, changes_in

PUZZLE_VERSION = 1

_RANDOM_GAMES = 200
_DEALS_TRIED_FOR_DICE = 20
_GAMES_COMPARED = 12
_MISFITS_NAMED = 3
_REFUSED = "no such move"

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


class Record(BaseModel):
    """Part of a release. It picks its own keys from what it is given. Text in `Annotated` describes a key."""

    model_config = ConfigDict(from_attributes=True)

    @classmethod
    def data(cls, **given: object) -> dict[str, Any]:
        return cls(**given).model_dump(mode="json")


class _Puzzle(Record):
    game: Annotated[str, "The game that it belongs to."]
    difficulty: Annotated[str | None, "The name of its difficulty, or null if the game has only one."]
    dice: Annotated[str | None, "A seed for the chance in its moves, or null if none was seen to have any."]


class Roll(Record):
    call: Annotated[Literal["randint", "random", "choice", "choices", "sample", "shuffle"], "What was asked."]
    returned: Annotated[Any, "What it gave. For shuffle, the list in its new order."]
    places: Annotated[list[int], "Where each item that it gave stood in the list that it was given, from 0."]


class _Step(Record):
    view: Annotated[dict[str, Any], "All that the player may see."]
    legal: Annotated[list[str], "The moves allowed next. There are none once the game is over."]
    score: Annotated[float | None, "The score, if the game is over and has one."]
    rolls: Annotated[list[Roll], "Each call to rng during this move, in order."]


class Publisher(Generic[S, State]):
    ramp_option = "difficulty"
    kind_option: str | None = None
    """The option that a calendar's rules choose for each day."""
    hardness = Metric("hardness", "Random play loses", is_rate=True)
    """Higher is harder."""
    play_settings: tuple[str, ...] = ("bots.*",)
    """Patterns for the paths that leave what is dealt alone, so that one puzzle can be played under both."""
    may_roll = True
    """False if no move has chance in it."""
    most_dealt = 60
    """How many puzzles a calendar tries for a day, before it takes a near repeat."""
    readme = "one-file.md"
    """The page of `content/shipping` that tells an engineer how to play a release."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self._kind: GameType = type(game)
        self.settings: S = game.settings

    # Keeping

    def has_dice(self, deal: Deal) -> bool:
        """Whether two puzzles with one first state can play differently."""
        return self.may_roll and _rolls_dice(self.game.at(deal))

    def export(self, puzzle: State, deal: Deal) -> dict[str, Any]:
        """The puzzle as self-contained JSON data, with a `version`."""
        game = self.game.at(deal)
        values = as_json({name: getattr(game, name) for name in declarations_of(self._kind)})
        dice = dice_of(deal) if self.has_dice(deal) else None
        about = _Puzzle.data(game=game.name, difficulty=game.difficulty, dice=dice)
        return {"version": PUZZLE_VERSION, **about, "settings": values, **self.freeze(puzzle)}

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
            return Run.on(game, game.deal_for("file"), self.thaw(data), str(data["dice"] or ""))
        except (KeyError, TypeError, ValueError) as error:
            cause = f"It lacks the key {error}." if isinstance(error, KeyError) else error
            raise InputError(f"{source} cannot be played. {cause}") from None

    def freeze(self, puzzle: State) -> dict[str, Any]:
        """JSON data from which `thaw` gives the puzzle back, with no draw."""
        return {"state": as_json(puzzle)}

    def thaw(self, data: Mapping[str, Any]) -> State:
        try:
            return _reader(self._kind).validate_python(data["state"])
        except ValidationError as error:
            misfits = dict(_misfit(data["state"], each) for each in error.errors()[::-1])
            causes = " ".join(list(misfits.values())[::-1][:_MISFITS_NAMED])
            raise InputError(f"Its state does not fit the game as it is now. {causes}") from None

    def carried(self, before: S, puzzle: State, deal: Deal) -> State | None:
        """A puzzle that was dealt under `before`, as it starts under these settings, if it can."""
        return puzzle if self.game.puzzle(deal) == puzzle else None

    def profile(self, deal: Deal, puzzle: State) -> Profile:
        game, stream = self.game.at(deal), Stream("hardness")

        def luck() -> float:
            if not self.has_dice(deal) and (search := search_for(game)) and (odds := search.odds(puzzle)):
                return odds.random
            dice = (Stream(dice_of(deal)) for _ in range(_RANDOM_GAMES))
            endings = [at_random(game, puzzle, each, stream, game.most_moves)[0] for each in dice]
            return sum(each is not None and each.status == "won" for each in endings) / _RANDOM_GAMES

        title = f"{game.noun.capitalize()} {deal.number} of seed {deal.seed[:8]}"
        return Profile(game.difficulty or "", "", title, round(1 - Blame(game, deal).apart(luck, True), 4))

    def traits(self, puzzle: State) -> Traits:
        found = as_json(self.game.calendar_traits(puzzle))
        return {name: list(map(str, it if isinstance(it, list) else [it])) for name, it in found.items()}

    def is_fair(self, puzzle: State) -> bool:
        """Whether a playtest may give it to players. A fault that only spoils a calendar does not count."""
        return not self.faults(puzzle)

    def faults(self, puzzle: State) -> list[str]:
        """The checks that the puzzle fails under these settings, in words."""
        return []

    # Refreshing the words of a kept puzzle

    def wording(self) -> Sequence[Words]:
        """The settings that are only words. By default, all text that is no id and no fixed choice."""
        found = []
        for name, declared in declarations_of(self._kind).items():
            if declared.is_table:
                row = type(getattr(self.settings, name)[0])
                texts = [key for key, it in row.model_fields.items() if it.annotation in (str, str | None)]
                found += (
                    [Words(f"{name}.*", fields)]
                    if (fields := tuple(it for it in texts if it != "id"))
                    else []
                )
            elif is_free_text(self._kind, name):
                found += [Words(name), Words(f"difficulties.*.{name}")]
        return found

    def wording_changes(self, now: S) -> Sequence[Change]:
        """From these settings' words to those of `now`."""
        return changes_in(self.settings, now, self.wording())

    def reworded(self, start: Run) -> State:
        """Its puzzle in the words of these settings, which differ from its own in nothing else.

        It raises `InputError` if that would be another puzzle. Rules may read text, so games are compared.
        """
        names = declarations_of(self._kind)
        games = (start.game.at(start.deal), self.game)
        rewritten = Rewriter(*(as_json({name: getattr(game, name) for name in names}) for game in games))
        puzzle, stream = self.thaw(rewritten(self.freeze(start.puzzle))), Stream("wording")

        def seen(run: Run) -> Any:
            return [self.freeze(run.state), [] if run.is_over else list(run.legal)]

        for _ in range(_GAMES_COMPARED):
            old, new = start, Run.on(self.game, start.deal, puzzle)
            for _ in range(self.game.most_moves):
                (state, legal), (new_state, new_legal) = rewritten(seen(old)), seen(new)
                endings = [(each.outcome.status, each.outcome.score) for each in (old, new)]
                if state != new_state or len(legal) != len(new_legal) or endings[0] != endings[1]:
                    raise InputError("It would play differently.")
                if old.is_over:
                    break
                place = stream.below(len(legal))
                old = old.after(old.legal[place])
                new = new.after(legal[place] if legal[place] in new_legal else new_legal[place])
        return puzzle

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

    def result_line(self, run: Run) -> str:
        """How a daily game went, for its player to pass on. It must tell nothing of the puzzle."""
        score = run.outcome.score
        return counted(len(run.moves), "move") + ("" if score is None else f", score {score:g}")

    # Shipping

    def records(self) -> tuple[type[BaseModel], type[BaseModel]]:
        """What `shipped` and `state_data` give. A release's schemas are made from them."""
        kind = self._kind
        values: dict[str, Any] = {}
        for name, declared in declarations_of(kind).items():
            value = getattr(self.game, name)
            its_type = tuple[type(value[0]), ...] if declared.is_table else type(value)  # type: ignore[misc]
            values[name] = Annotated[its_type, declared.description]
        kinds: Any = create_model("Settings", **values), state_type_of(kind)
        settings: Any = Annotated[kinds[0], "What the rules read, at this difficulty."]
        state: Any = Annotated[kinds[1], "The whole state, hidden parts included."]
        return (
            create_model("Puzzle", __base__=_Puzzle, __doc__=kind.summary, settings=settings, state=state),
            create_model("Step", __base__=_Step, state=state),
        )

    def shipped(self, puzzle: State, deal: Deal) -> dict[str, Any]:
        """The puzzle for a game client."""
        return self.export(puzzle, deal)

    def state_data(self, state: State) -> dict[str, Any]:
        """What a port must agree on after a move."""
        game, ending = self.game, self.game.result(state)
        seen = {"view": game.view_data(game.view(state)), "legal": [] if ending else list(game.legal(state))}
        return {**self.freeze(state), **seen, "score": ending and ending.score}

    def any_move(self, state: State, stream: Stream) -> str:
        """A well-formed move for a test vector, which the rules may refuse. Enough of them end a game."""
        return _REFUSED if stream.chance(0.05) else stream.choice(self.game.legal(state))

    def winning_game(self, puzzle: State, deal: Deal) -> list[str]:
        """The moves of the test vector that every puzzle has."""
        return self.game.solution(puzzle, deal)

    def has_rules_of_its_own(self, puzzle: State) -> bool:
        """Such a puzzle gets every kind of test vector, however late in a release it comes."""
        return False

    def edge_games(self, start: Run) -> dict[str, list[str]]:
        """By name, test vectors that wandering seldom finds: each way to lose, and near misses."""
        runs = (start.played_by("random", attempt) for attempt in range(_RANDOM_GAMES))
        losses = (list(run.moves) for run in runs if run.outcome.status == "lost")
        return {"loss": next(losses, []), "refusal": [_REFUSED]}


def as_json(value: object) -> Any:
    return to_jsonable_python(plain(value))


def _misfit(stored: Any, detail: ErrorDetails) -> tuple[str, str]:
    """A place in a stored state, as in `Hand › Item 2 › Cost`, and what is wrong there."""
    steps, place, kind = [], detail["loc"], detail["type"]
    for depth, step in enumerate(place, 1):
        # pydantic also names each type of a union that it tried.
        is_held = step in (
            range(len(stored)) if isinstance(stored, list) else stored if isinstance(stored, dict) else ()
        )
        if is_held or (kind.startswith("missing") and depth == len(place)):
            steps.append(f"Item {step + 1}" if isinstance(step, int) else humanised(step))
            stored = stored[step] if is_held else None
    if kind.startswith(("missing", "unexpected", "extra")):
        cause = (
            "It was stored without this." if kind.startswith("missing") else "The game no longer has this."
        )
    else:
        cause = explained(detail)
    return (label := " › ".join(steps)), f"“{label}”: {cause}" if label else cause


@cache
def _reader(kind: GameType) -> TypeAdapter[Any]:
    return TypeAdapter(state_type_of(kind))


@lru_cache(maxsize=32)
def _rolls_dice(game: AnyGame) -> bool:
    """Fixed deals decide, so every worker agrees."""
    if not is_apart() and game.settings.follows_defaults:
        return in_a_worker(game, partial(_rolls_dice, game))
    stream, draws = Stream("dice"), count()
    dice = Stream.over(stream.random() for _ in draws)
    for number in range(1, _DEALS_TRIED_FOR_DICE + 1):
        puzzle = game.puzzle(deal := Deal("dice", number, {"difficulty": game.difficulty or ""}))
        with Blame(game, deal) as blame, blame.timed(is_ahead=True):
            for _ in range(_RANDOM_GAMES // _DEALS_TRIED_FOR_DICE):
                at_random(game, puzzle, dice, stream, game.most_moves)
    return next(draws) > 0


def not_all_alike(days: tuple[frozenset[str], ...]) -> int:
    """A `WindowRule.score`."""
    return int(len(frozenset().union(*days)) > 1)
