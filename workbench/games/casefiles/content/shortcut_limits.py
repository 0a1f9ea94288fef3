"""What a player may get away with at one difficulty. The Shortcuts study's checks hold the game to it."""

from typing import Any

from workbench.engine.settings import Settings, number


def _share(title: str, description: str) -> Any:
    return number(f"{title} (%)", description, 0, 100, step=1)


class ShortcutLimits(Settings):
    routine_most_percent: int = _share("Routine ceiling", "The most that the best fixed routine may win.")
    routine_least_percent: int = _share("Routine floor", "The least that it must win, to stay friendly.")
    culprit_percent: int = _share("Culprit by looks", "The most culprits that surface features may name.")
    motive_percent: int = _share("Motive by looks", "The most motives that one piece of gossip may give.")
    going_without_points: int = number(
        "Cost of going without (points)", "The least, for interviews, logs, whereabouts and the map.", 0, 100
    )
    opener_actions: float = number(
        "Cost of one opener (actions)",
        "The least that always opening the same way must cost.",
        0,
        5,
        step=0.1,
    )
