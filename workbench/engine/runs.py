"""A game in progress. Undo, replay, links and playtests all derive from (settings, deal, moves)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.errors import IllegalAction, InputError, WorkbenchError, quoted
from workbench.engine.game import GameType, Outcome
from workbench.engine.settings import Settings
from workbench.engine.streams import Stream

MOST_MOVES = 10_000


@dataclass(frozen=True, slots=True)
class Run:
    game: GameType
    settings: Settings
    deal: Deal
    puzzle: Any
    states: tuple[Any, ...]
    moves: tuple[str, ...] = ()

    @classmethod
    def start(cls, game: GameType, settings: Settings, deal: Deal) -> "Run":
        return cls.on(game, settings, deal, game.puzzle(settings, deal))

    @classmethod
    def on(cls, game: GameType, settings: Settings, deal: Deal, puzzle: Any) -> "Run":
        """At the start of a puzzle that is already there."""
        return cls(game, settings, deal, puzzle, (game.start(settings, puzzle),))

    @property
    def name(self) -> str:
        group = "".join(f"{value} " for value in self.game.group_of(self.deal.options).values())
        return f"{group}{self.game.noun} {self.deal.number} of seed {self.deal.seed!r}"

    @property
    def state(self) -> Any:
        return self.states[-1]

    @property
    def view(self) -> Any:
        return self.game.view(self.state)

    @property
    def outcome(self) -> Outcome:
        return self.game.outcome(self.state)

    def after(self, action: Any) -> "Run":
        if len(self.moves) >= MOST_MOVES:
            raise IllegalAction(f"One game holds at most {MOST_MOVES:,} moves.")
        state = self.game.apply(self.state, action)
        return replace(
            self, states=(*self.states, state), moves=(*self.moves, self.game.write_action(action))
        )

    def replayed(self, moves: Iterable[str]) -> "Run":
        run = self
        for place, move in enumerate(moves, start=1):
            try:
                run = run.after(self.game.read_action(move))
            except (IllegalAction, InputError) as error:
                raise InputError(f"Move {place}, {quoted(move)}: {error}") from None
        return run

    def rewound(self, move_count: int) -> "Run":
        """The run as it stood after its first `move_count` moves."""
        return replace(self, states=self.states[: move_count + 1], moves=self.moves[:move_count])

    def undone(self) -> "Run":
        return self.rewound(max(len(self.moves) - 1, 0))

    def played_by(self, bot: str, attempt: int = 1) -> "Run":
        """The run with a bot playing on to the end."""
        stream = Stream(self.deal.seed, "bot", bot, self.deal.number, attempt)
        choose = self.game.bots(self.settings)[bot](stream)
        run = self
        try:
            while run.outcome.status == "playing" and len(run.moves) < MOST_MOVES:
                run = run.after(choose(run.view))
        except WorkbenchError as error:
            place = f"{self.name}, at move {len(run.moves) + 1}"
            raise WorkbenchError(f"The bot {quoted(bot)} failed on {place}. {error}") from error.__cause__
        return run


def split_moves(text: str) -> list[str]:
    return [move.strip() for move in text.split(";") if move.strip()]
