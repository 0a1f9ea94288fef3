"""The registry of games. Each name is also a folder under `games/`, `ui/games/` and `content/`."""

from functools import cache
from importlib import import_module
from typing import cast

from workbench.engine.errors import unknown_name
from workbench.engine.extras import Extended
from workbench.engine.game import GameType

GAME_NAMES = ("riddles", "casefiles", "testimony")


def game_named(name: str) -> GameType:
    if name not in GAME_NAMES:
        raise unknown_name("game", name, GAME_NAMES)
    return _loaded(name)


@cache
def _loaded(name: str) -> GameType:
    """On demand, so that a command for one game does not pay for the others."""
    return cast(GameType, Extended(import_module(f"workbench.games.{name}.game").GAME))
