"""A game in progress. Undo, replay, links and playtests all derive from a puzzle, its dice and the moves."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import tee
from random import Random
from typing import Any

from workbench.engine.apart import is_apart
from workbench.engine.deals import Deal
from workbench.engine.errors import GameFault, IllegalAction, InputError, WorkbenchError, quoted
from workbench.engine.faults import (
    Blame,
    checked_ending,
    checked_moves,
    checked_state,
    in_a_worker,
    name_of,
    try_out,
)
from workbench.engine.game import AnyGame, Outcome
from workbench.engine.settings import digest_of
from workbench.engine.streams import Stream
from workbench.engine.user_code import Extra, ExtraFailed, extras_of

MOST_MOVES = 10_000


class Sight:
    """All that a bot is told: the moves so far, and what the player saw and could do before each."""

    def __init__(self, run: "Run") -> None:
        self._game, self._states, self.moves = run.game, run.states, run.moves
        self._blamed, self._deal = run.blamed, run.deal

    @property
    def _place(self) -> str:
        return f"{name_of(self._game, self._deal)}, at move {len(self.moves) + 1}"

    @cached_property
    def view(self) -> Any:
        return self._game.view(self._states[-1])

    @cached_property
    def legal(self) -> list[str]:
        with self._blamed():
            return checked_moves(self._game.legal(self._states[-1]))

    def at(self, move_count: int) -> tuple[Any, list[str]]:
        state = self._states[move_count]
        return self._game.view(state), list(self._game.legal(state))


Player = Callable[[Sight], str]
Bot = Callable[[Stream], Player]
"""Given a stream of its own, a player for one game."""


@dataclass(frozen=True, slots=True)
class Run:
    game: AnyGame
    deal: Deal
    states: tuple[Any, ...]
    moves: tuple[str, ...]
    dice: str
    """Seeds all the chance after the deal, so a move that is undone and made again rolls the same."""
    _draws: tuple[Iterator[float], ...] = field(compare=False, repr=False)
    """Those still to come in each state. They are only ever copied, never advanced."""

    @classmethod
    def start(cls, game: AnyGame, deal: Deal) -> "Run":
        return cls.on(game, deal, game.puzzle(deal))

    @classmethod
    def on(cls, game: AnyGame, deal: Deal, puzzle: Any, dice: str = "") -> "Run":
        """At the start of a puzzle that is already there."""
        dice = dice or dice_of(deal)
        return cls(game.at(deal), deal, (puzzle,), (), dice, tee(iter(Stream(dice).random, None), 1))

    @property
    def name(self) -> str:
        return name_of(self.game, self.deal)

    @property
    def settings(self) -> Any:
        return self.game.settings

    @property
    def puzzle(self) -> Any:
        return self.states[0]

    @property
    def state(self) -> Any:
        return self.states[-1]

    @property
    def view(self) -> Any:
        return self.blamed().apart(lambda: self.game.view(self.state))

    @property
    def outcome(self) -> Outcome:
        with self.blamed():
            return checked_ending(self.game.standing(self.state))

    @property
    def is_over(self) -> bool:
        with self.blamed():
            return checked_ending(self.game.result(self.state)) is not None

    @property
    def legal(self) -> list[str]:
        with self.blamed():
            return [] if self.is_over else checked_moves(self.game.legal(self.state))

    def blamed(self, *moves: str) -> Blame:
        return Blame(self.game, self.deal, self.moves, moves)

    def after(self, move: str) -> "Run":
        if self._is_own_code:
            return self._from_a_worker(lambda: self.after(move))
        with self.blamed(move).timed():
            if self.is_over:
                raise IllegalAction(f"The {self.game.noun} is over.")
            if len(self.moves) >= MOST_MOVES:
                raise IllegalAction(f"One game holds at most {MOST_MOVES:,} moves.")
            run = self.after_legal(move)
            try_out(run.game, run.state)
        return run

    def after_legal(self, move: str) -> "Run":
        """For a search in a worker, which knows that the game goes on."""
        draws = tee(self._draws[-1])[1]
        with self.blamed(move):
            move = self.game.admit(self.state, move)
            state = checked_state("play", self.game.play(self.state, move, Stream.over(draws)))
        states, moves = (*self.states, state), (*self.moves, move)
        return Run(self.game, self.deal, states, moves, self.dice, (*self._draws, draws))

    def replayed(self, moves: Iterable[str]) -> "Run":
        if self._is_own_code:
            return self._from_a_worker(partial(self.replayed, list(moves)))
        run = self
        with run.blamed().timed():
            try_out(run.game, run.state)
        for place, move in enumerate(moves, start=1):
            try:
                run = run.after(move)
            except (IllegalAction, InputError) as error:
                raise InputError(f"Move {place}, {quoted(move)}: {error}") from None
        return run

    def rewound(self, move_count: int) -> "Run":
        """The run as it stood after its first `move_count` moves."""
        kept = slice(move_count + 1)
        return replace(
            self, states=self.states[kept], moves=self.moves[:move_count], _draws=self._draws[kept]
        )

    def undone(self) -> "Run":
        return self.rewound(max(len(self.moves) - 1, 0))

    def played_by(self, bot: str, attempt: int = 1) -> "Run":
        """The run with a bot playing on to the end."""
        if self._is_own_code or not (bot in self.game.bots() or is_apart()):
            return self._from_a_worker(partial(self.played_by, bot, attempt))
        return self.played_out(bots_of(self.game)[bot](bot_stream(self.deal, bot, attempt)), bot)

    def played_out(self, choose: Player, bot: str) -> "Run":
        run = self
        try:
            while not run.is_over and len(run.moves) < self.game.most_moves:
                with run.blamed() as blame, blame.timed(is_ahead=True):
                    move = choose(Sight(run))
                run = run.after(move)
        except (GameFault, ExtraFailed):
            raise
        except WorkbenchError as error:
            raise WorkbenchError(
                f"The bot {quoted(bot)} failed on {Sight(run)._place}. {error}"
            ) from error.__cause__
        return run

    @property
    def _is_own_code(self) -> bool:
        """Whether a move would run a designer's code in a process that cannot be stopped."""
        return self.settings.follows_defaults and not is_apart()

    def _from_a_worker(self, go_on: Callable[[], "Run"]) -> "Run":
        """Only what is new comes back. A game that was unpickled here would replace the one in force."""

        def news() -> tuple[Any, ...]:
            run = go_on()
            return run.states[len(self.states) :], run.moves, _next_draws(run._draws)

        states, moves, next_draws = in_a_worker(self.game, news)
        return _resumed(self.game, self.deal, (*self.states, *states), moves, self.dice, next_draws)

    def __reduce__(self) -> tuple[Any, ...]:
        return _resumed, (self.game, self.deal, self.states, self.moves, self.dice, _next_draws(self._draws))


def _next_draws(draws: Iterable[Iterator[float]]) -> list[float]:
    """Each marks a place in the dice, which cannot be pickled themselves."""
    return [next(copy(each)) for each in draws]


def _resumed(
    game: AnyGame,
    deal: Deal,
    states: tuple[Any, ...],
    moves: tuple[str, ...],
    dice: str,
    next_draws: list[float],
) -> Run:
    (draws,), places = tee(iter(Stream(dice).random, None), 1), []
    for wanted in next_draws:
        while next(copy(draws)) != wanted:
            next(draws)
        places.append(copy(draws))
    return Run(game, deal, states, moves, dice, tuple(places))


def dice_of(deal: Deal) -> str:
    """A digest, so that a puzzle's file gives nothing of the other puzzles away."""
    return digest_of(f"dice {deal.number} {deal.seed!a}")


def bot_stream(deal: Deal, bot: str, attempt: int = 1) -> Stream:
    return Stream(deal.seed, "bot", bot, deal.number, attempt)


def bots_of(game: AnyGame) -> Mapping[str, Bot]:
    """The game's, and a designer's own."""

    def player(extra: Extra, stream: Stream) -> Player:
        dice = Random(stream.below(2**53))
        return lambda sight: extra.call(sight._place, game, sight, dice)

    own = {each.name: partial(player, each) for each in extras_of(game.name) if each.kind == "bot"}
    return {**game.bots(), **own}


def split_moves(text: str) -> list[str]:
    return [move.strip() for move in text.split(";") if move.strip()]
