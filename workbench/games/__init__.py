"""The registry of games. Each name is also a folder under `games/`, `ui/games/` and `content/`."""

from importlib import import_module

from workbench.engine.errors import unknown_name
from workbench.engine.game import AnyGame

GAME_NAMES = ("riddles", "casefiles", "testimony")


def game_named(name: str) -> AnyGame:
    if name not in GAME_NAMES:
        raise unknown_name("game", name, GAME_NAMES)
    # Imported on demand, so that a command for one game does not pay for the others.
    return import_module(f"workbench.games.{name}.game").GAME
