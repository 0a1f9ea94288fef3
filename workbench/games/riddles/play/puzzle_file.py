"""Riddles and runs as JSON data for a game engine."""

from collections import Counter
from typing import Any

from workbench.games.riddles.content.settings import RiddleSettings
from workbench.games.riddles.play.puzzle import Riddle, Shift

VERSION = 1


def riddle_data(riddle: Riddle, settings: RiddleSettings) -> dict[str, Any]:
    order = riddle.order
    return {
        "version": VERSION,
        "id": riddle.id,
        "text": riddle.text,
        "type": riddle.type,
        "level": riddle.level,
        "counts": dict(Counter(order.named(settings.kitchen))),
        "exclude": list(order.banned),
        "total": order.total,
        "unique": order.unique,
        "sandwichMiddle": (order.middle or "any") if order.sandwich else None,
        "bonus": riddle.bonus_ms / 1000,
        "head_start": riddle.head_start_ms / 1000,
    }


def run_data(settings: RiddleSettings, shift: Shift) -> dict[str, Any]:
    riddles = {riddle.id: riddle for order in shift.orders.values() for riddle in order}
    return {
        "version": VERSION,
        "seed": shift.seed,
        "number": shift.number,
        "timed": shift.timed,
        "levels": [
            {
                "level": level,
                "name": list(settings.levels)[level - 1],
                **settings.level(level).model_dump(),
                "pool": str(source),
            }
            for level, source in shift.opening.sources.items()
        ],
        "pools": {str(level): [riddle.id for riddle in order] for level, order in shift.orders.items()},
        "riddles": [riddle_data(riddle, settings) for riddle in riddles.values()],
        **settings.model_dump(mode="json", include={"pace", "bonus", "judging", "kitchen", "text"}),
    }
