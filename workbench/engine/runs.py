"""A game in progress. Undo, replay, links and playtests all derive from a puzzle, its dice and the moves."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import count, islice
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
        self._run, self.moves = run, run.moves

    @cached_property
    def view(self) -> Any:
        return self._run.game.view(self._run.state)

    @cached_property
    def legal(self) -> list[str]:
        with self._run.blamed():
            return checked_moves(self._run.game.legal(self._run.state))

    def at(self, move_count: int) -> tuple[Any, list[str]]:
        game, state = self._run.game, self._run.states[move_count]
        return game.view(state), list(game.legal(state))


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
    _drawn: tuple[int, ...]
    """For each state, how many draws of the dice came before it."""

    @classmethod
    def start(cls, game: AnyGame, deal: Deal) -> "Run":
        return cls.on(game, deal, game.puzzle(deal))

    @classmethod
    def on(cls, game: AnyGame, deal: Deal, puzzle: Any, dice: str = "") -> "Run":
        """At the start of a puzzle that is already there."""
        return cls(game.at(deal), deal, (puzzle,), (), dice or dice_of(deal), (0,))

    @property
    def name(self) -> str:
        return name_of(self.game, self.deal)

    @property
    def place(self) -> str:
        return f"{self.name}, at move {len(self.moves) + 1}"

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
        return self.blamed().apart(partial(self.game.view, self.state))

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
            return self._from_a_worker(lambda run: run.after(move))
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
        places = count(self._drawn[-1])
        rng = Stream.over(map(partial(_draw, self.dice), places))
        with self.blamed(move):
            move = self.game.admit(self.state, move)
            state = checked_state("play", self.game.play(self.state, move, rng))
        states, moves = (*self.states, state), (*self.moves, move)
        return Run(self.game, self.deal, states, moves, self.dice, (*self._drawn, next(places)))

    def replayed(self, moves: Iterable[str]) -> "Run":
        if self._is_own_code:
            return self._from_a_worker(partial(Run.replayed, moves=list(moves)))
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
            self, states=self.states[kept], moves=self.moves[:move_count], _drawn=self._drawn[kept]
        )

    def undone(self) -> "Run":
        return self.rewound(max(len(self.moves) - 1, 0))

    def played_by(self, bot: str, attempt: int = 1) -> "Run":
        """The run with a bot playing on to the end."""
        if self._is_own_code or not (bot in self.game.bots() or is_apart()):
            return self._from_a_worker(lambda run: run.played_by(bot, attempt), needs_past=True)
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
            raise WorkbenchError(f"The bot {quoted(bot)} failed on {run.place}. {error}") from error.__cause__
        return run

    @property
    def _is_own_code(self) -> bool:
        """Whether a move would run a designer's code in a process that cannot be stopped."""
        return self.settings.follows_defaults and not is_apart()

    def _from_a_worker(self, go_on: Callable[["Run"], "Run"], needs_past: bool = False) -> "Run":
        """Only what is new comes back. A game that was unpickled here would replace the one in force."""
        sent = self if needs_past else replace(self, states=self.states[-1:])

        def news() -> tuple[Any, ...]:
            run = go_on(sent)
            return run.states[len(sent.states) :], run.moves, run._drawn

        states, moves, drawn = in_a_worker(self.game, news)
        try_out(self.game, (states or self.states)[-1])
        return Run(self.game, self.deal, (*self.states, *states), moves, self.dice, drawn)


@lru_cache(maxsize=64)
def _draws_of(dice: str) -> tuple["array[float]", Iterator[float]]:
    """Those made so far, and those to come."""
    return array("d"), iter(Stream(dice).random, None)


def _draw(dice: str, place: int) -> float:
    made, to_come = _draws_of(dice)
    if place >= len(made):
        # In one call, so that two threads cannot store theirs out of order.
        made.extend(islice(to_come, place + 1))
    return made[place]


def dice_of(deal: Deal) -> str:
    """A digest, so that a puzzle's file gives nothing of the other puzzles away."""
    return digest_of(f"dice {deal.number} {deal.seed!a}")


def bot_stream(deal: Deal, bot: str, attempt: int = 1) -> Stream:
    return Stream(deal.seed, "bot", bot, deal.number, attempt)


def bots_of(game: AnyGame) -> Mapping[str, Bot]:
    """The game's, and a designer's own."""

    def player(extra: Extra, stream: Stream) -> Player:
        dice = Random(stream.below(2**53))
        return lambda sight: extra.call(sight._run.place, game, sight, dice)

    own = {each.name: partial(player, each) for each in extras_of(game.name) if each.kind == "bot"}
    return {**game.bots(), **own}


def split_moves(text: str) -> list[str]:
    return [move.strip() for move in text.split(";") if move.strip()]
