"""What a player sees of a run, also as plain data for a designer's own bots. Never the riddles to come."""

from typing import Any, NamedTuple

from workbench.engine.game import Status
from workbench.games.riddles.content.kitchen import Kitchen
from workbench.games.riddles.content.settings import Text, milliseconds
from workbench.games.riddles.language.orders import Plate
from workbench.games.riddles.play.moves import Step
from workbench.games.riddles.play.rules import Batch, Serving, State


class View(NamedTuple):
    kitchen: Kitchen
    wording: Text
    status: Status
    text: str
    riddle_level: int
    """Below `level` where a level has no riddles of its own."""
    level: int
    level_title: str
    score: int
    thresholds: tuple[int, ...]
    """The score that ends each level."""
    appeared: int
    now: int
    deadline: int | None
    bonus_ms: int
    walk_ms: int
    place: Step
    hand: str | None
    plate: Plate
    plate_size: int
    batches: tuple[Batch, ...]
    results: tuple[Serving, ...]
    toasts: tuple[str, ...]


def view_of(state: State) -> View:
    settings = state.settings
    return View(
        kitchen=settings.kitchen,
        wording=settings.text,
        status=state.status,
        text=state.riddle.text,
        riddle_level=state.riddle.level,
        level=state.level,
        level_title=settings.level_title(state.level),
        score=state.score,
        thresholds=tuple(rules.ends_at for rules in settings.levels.values()),
        appeared=state.appeared,
        now=state.now,
        deadline=state.deadline,
        bonus_ms=state.bonus_ms,
        walk_ms=milliseconds(settings.pace.walk_seconds),
        place=state.place,
        hand=state.hand,
        plate=state.plate,
        plate_size=state.plate_size,
        batches=state.batches,
        results=state.results,
        toasts=state.toasts,
    )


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
