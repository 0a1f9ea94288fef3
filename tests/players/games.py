"""Games for the tests of the stock players."""

from pathlib import Path

from workbench.engine.registry import game_named, load_games

EXAMPLES = Path(__file__).parents[2] / "content" / "examples"

GUESS = """
from typing import NamedTuple

import workbench as wb


class Riddle(NamedTuple):
    secret: int
    told: tuple[tuple[int, str], ...] = ()


class Guess(wb.Game):
    top: int = wb.setting(12, 1, 200, "The highest number")
    tries: int = wb.setting(3, 1, 10, "The guesses allowed")

    def deal(self, rng):
        return Riddle(rng.randint(1, self.top))

    def legal(self, state):
        return [str(number) for number in range(1, self.top + 1)]

    def play(self, state, move, rng):
        guess = int(move)
        answer = "right" if guess == state.secret else "low" if guess < state.secret else "high"
        return Riddle(state.secret, (*state.told, (guess, answer)))

    def result(self, state):
        if state.told and state.told[-1][1] == "right":
            return wb.won()
        return wb.lost() if len(state.told) == self.tries else None

    def view(self, state):
        return {"told": state.told}
"""


def example(name, **settings):
    load_games(EXAMPLES)
    return _made(name, settings)


def written(folder, source, name="trial", **settings):
    """The game of a file with this source."""
    (folder / "games").mkdir(exist_ok=True)
    (folder / "games" / f"{name}.py").write_text(source, encoding="utf-8")
    load_games(folder)
    return _made(name, settings)


def _made(name, settings):
    kind = game_named(name)
    return kind(kind.settings_type(**settings))


def win_rate(game, bot, count, **options):
    column = f"{bot}_win"
    deals = [game.deal_for("1", number, **options) for number in range(1, count + 1)]
    return sum(game.measure(deal, [column])[column] for deal in deals) / count
