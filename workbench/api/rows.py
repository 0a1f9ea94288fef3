"""The `series` column, by which a row of `simulate` finds its puzzle after any sorting, joining or saving."""

from collections import OrderedDict
from urllib.parse import parse_qsl, urlencode

import pandas as pd

from workbench.api.puzzles import Puzzle, Puzzles
from workbench.design.designs import Design
from workbench.engine.errors import InputError
from workbench.engine.game import AnyGame
from workbench.engine.registry import game_named
from workbench.engine.runs import Run
from workbench.engine.settings import digest_of
from workbench.studies.sampling.batches import Series

COLUMN = "series"
MOST_PUZZLES = 10_000
_MOST_SETTINGS_REMEMBERED = 200

_simulated: OrderedDict[str, AnyGame] = OrderedDict()


def _digest(game: AnyGame) -> str:
    """The module of a game in a design folder is named after its file's text."""
    settings = game.settings
    return (
        digest_of(f"{game.name} {game.__module__} {settings.digest}")
        if settings.follows_defaults
        else settings.digest
    )


def tagged(frame: pd.DataFrame, series: Series) -> pd.DataFrame:
    game, digest = series.game, _digest(series.game)
    _simulated[digest] = game
    _simulated.move_to_end(digest)
    if len(_simulated) > _MOST_SETTINGS_REMEMBERED:
        _simulated.popitem(last=False)
    names = {"game": game.name, "settings": digest, "seed": series.seed, **series.options}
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
    name, digest = options.pop("game", ""), options.pop("settings", "")
    game = _simulated.get(digest) or game_named(name)(design[name])
    if _digest(game) != digest:
        raise InputError(
            "These rows were measured under other settings or rules. Load that design, or simulate again."
        )
    return Puzzle(Run.start(game, game.deal_for(options.pop("seed", ""), number, **options)))
