"""Play, generate and tune small games. Start with `workbench.load()`.

The names in `__all__`, and their documented methods, are the public API. Every module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from workbench.engine.errors import ImpossibleSettings, InputError, WorkbenchError

if TYPE_CHECKING:
    from workbench.api import LiveDesign, Puzzle, bot, estimate, load, metric, playtests, plot
    from workbench.engine.declarations import setting, table
    from workbench.engine.game import Game, lost, won
    from workbench.engine.questions import Question

__all__ = [
    "Game",
    "ImpossibleSettings",
    "InputError",
    "LiveDesign",
    "Puzzle",
    "Question",
    "WorkbenchError",
    "bot",
    "estimate",
    "load",
    "lost",
    "metric",
    "playtests",
    "plot",
    "setting",
    "table",
    "won",
]

# A game's file needs only these, and so loads without pandas and Param.
_HOMES = dict.fromkeys(("Game", "won", "lost"), "engine.game")
_HOMES |= dict.fromkeys(("setting", "table"), "engine.declarations")
_HOMES["Question"] = "engine.questions"


def __getattr__(name: str) -> Any:
    # On demand, so that commands and workers start without it.
    if name in __all__:
        # Kept, since a game asks for `wb.won` in its innermost loop.
        globals()[name] = getattr(import_module(f"workbench.{_HOMES.get(name, 'api')}"), name)
        return globals()[name]
    raise AttributeError(f"module 'workbench' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
