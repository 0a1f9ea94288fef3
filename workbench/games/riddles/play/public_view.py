"""The player's view as plain data, and the moves that it allows, for a designer's own bots."""

from typing import Any

from workbench.games.riddles.play.moves import SERVE, TABLE, Action, write_action
from workbench.games.riddles.play.view import View


def legal_moves(view: View) -> list[str]:
    """Each at the earliest time that it can be made. Those that finish a plate come first."""
    if view.status != "playing":
        return []
    kitchen, at_table = view.kitchen, view.place == TABLE
    busy = [batch.station for batch in view.batches]
    steps = [SERVE] if view.plate else []
    steps += [TABLE] if view.hand or not at_table else []
    if view.hand:
        made = (item for item in kitchen.available(view.level) if item.source == view.hand)
        steps += [("use", item.station) for item in made if item.station and item.station not in busy]
        steps.append(("drop", ""))
    else:
        steps += [("take", name) for name in kitchen.bins(view.level)]
        steps += [("use", station) for station in busy]
    if view.plate and at_table:
        steps += [*(("remove", str(slot + 1)) for slot in range(len(view.plate))), ("clear", "")]
    return [write_action(Action(*step, view.now)) for step in steps]


def view_data(view: View) -> dict[str, Any]:
    kitchen = view.kitchen
    items = kitchen.available(view.level)
    return {
        "status": view.status,
        "riddle": view.text if view.status == "playing" else None,
        "level": view.level,
        "score": view.score,
        "plates": len(view.results),
        "seconds": view.now / 1000,
        "deadline": None if view.deadline is None else view.deadline / 1000,
        "place": view.place[1] or "table",
        "hand": view.hand,
        "plate": list(view.plate),
        "plate_size": view.plate_size,
        "bins": kitchen.bins(view.level),
        "recipes": [
            {"item": item.id, "source": item.source, "station": item.station}
            for item in items
            if item.station
        ],
        "cooking": [
            {"item": batch.item, "station": batch.station, "ready": batch.ready / 1000}
            for batch in view.batches
        ],
        "toasts": [getattr(view.wording, name) for name in view.toasts],
    }
