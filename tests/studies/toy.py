"""A game with no play, whose true figures are known.

A throw wins with probability `win_percent`, less 20 points if `uphill`. Its length is `length` plus a skewed
amount that averages 1. A `wall` of 7 stops throws after the 30th, one of 8 is slow, and one over 8 stops all.
"""

import math
from typing import Literal

import pytest

from workbench.design.designs import Design
from workbench.engine import registry
from workbench.engine.deals import Option
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.game import Game
from workbench.engine.goals import GameSettings
from workbench.engine.metrics import Check, Metric
from workbench.engine.settings import Settings, number, setting
from workbench.engine.streams import Stream


class Level(Settings):
    win_percent: int = number("Wins (%)", "", 0, 100)


class ToySettings(GameSettings):
    levels: dict[str, Level] = setting("Levels", "")
    length: float = number("Length", "", 0, 100, slider=(0, 10), step=0.5)
    wall: int = number("Wall", "", 0, 10)
    shuffle: int = number("Shuffle", "Deals other puzzles of the same kind.", 0, 1000)
    uphill: bool = setting("Uphill", "")
    paint: Literal["red", "blue", "green"] = setting("Paint", "Changes nothing.")


class Toy(Game):
    name, title, summary, noun = "toy", "Toy", "", "throw"
    settings_type = ToySettings
    group_option = "level"
    draws_metric = "draws"
    deal = legal = play = result = lambda *_: None
    measured = 0

    def deal_options(self):
        return (Option("level", "Level", {name: name for name in self.settings.levels}, "easy"),)

    def metrics(self):
        return (
            Metric("win", "Wins", is_rate=True),
            Metric("length", "Length of a throw"),
            Metric("winning_length", "Length of a winning throw"),
            Metric("draws", "Draws"),
        )

    def measure(self, deal, wanted=None):
        Toy.measured, settings = Toy.measured + 1, self.settings
        if settings.wall > 8 or (settings.wall == 7 and deal.number > 30):
            raise ImpossibleSettings(f"The wall stops throw {deal.number}.")
        stream = Stream(deal.seed, deal.number, settings.shuffle)
        win = stream.chance((settings.levels[deal.options["level"]].win_percent - 20 * settings.uphill) / 100)
        length = settings.length - math.log(1 - stream.random())
        draws = 500 if settings.wall == 8 else 1
        return {"win": win, "length": length, "winning_length": length if win else None, "draws": draws}

    def describe_row(self, row):
        return "a win" if row["win"] else "a loss"

    def findings(self, sample):
        return []

    def checks(self, sample):
        settings = sample.settings
        rules = {"level_ground": not settings.uphill, "short": settings.length <= 6}
        return [Check(name, name, "pass" if holds else "fail", "") for name, holds in rules.items()]


SETTINGS = ToySettings(
    levels={"easy": Level(win_percent=70), "hard": Level(win_percent=30)},
    length=3,
    wall=2,
    shuffle=0,
    uphill=False,
    paint="red",
    goals=(),
)
registry.forget_games()
DESIGN = Design({"toy": SETTINGS})
WINS = "toy.levels.easy.win_percent"


@pytest.fixture
def toy(monkeypatch):
    """Registers the game, in this process only."""
    monkeypatch.setattr(Toy, "measured", 0)
    registry.announce(Toy)
    return Toy
