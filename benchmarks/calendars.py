"""A year's calendar against dealing and exporting as many puzzles."""

import time
from itertools import cycle, islice

from workbench.design.designs import Design
from workbench.engine.registry import game_named, game_names
from workbench.studies.calendars import calendars
from workbench.studies.sampling.batches import exported

_DAYS = 365


def run() -> dict[str, float]:
    design, figures = Design(), {}
    for name in game_names():
        game = game_named(name)(design[name])
        calendars.planned(design, name, "Warm-up", 14, seed="warm-up")
        ramp, option = calendars.usual_ramp(game), game.publisher().ramp_option
        started = time.process_time()
        for number, step in enumerate(islice(cycle(ramp), _DAYS), 1):
            exported(game, game.deal_for("plain", number, **{option: step}))
        dealt = time.process_time()
        calendars.planned(design, name, "Year", _DAYS, seed="bench")
        planned = time.process_time() - dealt
        figures[f"A year of {name}, s"] = planned
        figures[f"The same against dealing {_DAYS}, times as long (target: 3): {name}"] = planned / (
            dealt - started
        )
    return figures
