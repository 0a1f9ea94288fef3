"""The `series` column, by which a row of `simulate` finds its puzzle after any sorting, joining or saving."""

from collections import OrderedDict
from urllib.parse import parse_qsl, urlencode

import pandas as pd

from workbench.api.puzzles import Puzzle, Puzzles
from workbench.design.designs import Design
from workbench.engine.errors import InputError
from workbench.engine.registry import game_named
from workbench.engine.runs import Run
from workbench.engine.settings import Settings
from workbench.studies.sampling.batches import Series

COLUMN = "series"
MOST_PUZZLES = 10_000
_MOST_SETTINGS_REMEMBERED = 200

_simulated: OrderedDict[str, Settings] = OrderedDict()


def tagged(frame: pd.DataFrame, series: Series) -> pd.DataFrame:
    _simulated[series.settings.digest] = series.settings
    _simulated.move_to_end(series.settings.digest)
    if len(_simulated) > _MOST_SETTINGS_REMEMBERED:
        _simulated.popitem(last=False)
    names = {"game": series.game, "settings": series.settings.digest, "seed": series.seed, **series.options}
    return frame.assign(**{COLUMN: urlencode(names)})


def puzzles_behind(rows: pd.DataFrame | pd.Series, design: Design) -> Puzzles:
    frame = rows.to_frame().T if isinstance(rows, pd.Series) else rows
    if not isinstance(frame, pd.DataFrame) or not {COLUMN, "number"} <= set(frame):
        raise InputError(f'Give rows of `simulate`, with their "number" and "{COLUMN}" columns.')
    if len(frame) > MOST_PUZZLES:
        raise InputError(f"Choose at most {MOST_PUZZLES:,} rows, not {len(frame):,}.")
    return Puzzles(
        _puzzle(tag, int(n), design) for tag, n in zip(frame[COLUMN], frame["number"], strict=True)
    )


def _puzzle(tag: str, number: int, design: Design) -> Puzzle:
    options = dict(parse_qsl(str(tag)))
    game, digest = game_named(options.pop("game", "")), options.pop("settings", "")
    settings = _simulated.get(digest, design[game.name])
    if settings.digest != digest:
        raise InputError(
            "These rows were measured under other settings. Load that design, or simulate again."
        )
    return Puzzle(
        Run.start(game(settings), game(settings).deal_for(options.pop("seed", ""), number, **options))
    )
