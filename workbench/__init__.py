"""Play, generate and tune three small games. Start with `workbench.load()`.

The names in `__all__`, and their documented methods, are the public API. Every module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from workbench.engine.errors import ImpossibleSettings, InputError, WorkbenchError

if TYPE_CHECKING:
    from workbench.api import LiveDesign, Puzzle, bot, estimate, load, metric, playtests, plot

__all__ = [
    "ImpossibleSettings",
    "InputError",
    "LiveDesign",
    "Puzzle",
    "WorkbenchError",
    "bot",
    "estimate",
    "load",
    "metric",
    "playtests",
    "plot",
]


def __getattr__(name: str) -> Any:
    # On demand, so that commands and workers start without it.
    if name in __all__:
        return getattr(import_module("workbench.api"), name)
    raise AttributeError(f"module 'workbench' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
