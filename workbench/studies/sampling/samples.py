"""Measured puzzles as a table, and the sample that a game's checks and charts read."""

from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Any

from workbench.engine.extras import checks_of
from workbench.engine.game import AnyGame, GameType
from workbench.engine.metrics import Check, Row, Sample
from workbench.engine.settings import Settings
from workbench.studies.sampling.batches import Measure, Series, run_series
from workbench.studies.sampling.workers import ONE_WORKER, Workers

if TYPE_CHECKING:
    import pandas as pd

Progress = Callable[[int], None]
"""Told how many more puzzles are done. It may raise to cancel the work."""


def no_progress(_: int) -> None:
    """For work that nobody watches."""


def measure_frame(
    series: Series,
    count: int,
    wanted: Collection[str] | None = None,
    workers: Workers = ONE_WORKER,
    progress: Progress = no_progress,
) -> "pd.DataFrame":
    """A row a puzzle, for numbers 1 to `count`."""
    rows: list[Row] = []
    for chunk in run_series(series, Measure(wanted), count, workers):
        rows += chunk
        progress(len(chunk))
    return frame_of(rows)


def frame_of(rows: list[Row]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(rows)


def group_series(game: GameType, settings: Settings, seed: str, options: Mapping[str, str]) -> list[Series]:
    """One series for each value of the game's group option, in the game's order."""
    bound = game(settings)
    for option in bound.deal_options():
        if option.name == game.group_option:
            return [Series(bound, seed, {**options, option.name: key}) for key in option.choices]
    return [Series(bound, seed, options)]


def survey(
    game: AnyGame,
    seed: str,
    count: int,
    options: Mapping[str, object] | None = None,
    workers: Workers = ONE_WORKER,
    progress: Progress = no_progress,
) -> Sample[Any]:
    """`count` puzzles of every group."""
    chosen = game.deal_for(seed, **(options or {})).options
    rows: list[Row] = []
    for series in group_series(type(game), game.settings, seed, chosen):
        for chunk in run_series(series, Measure(), count, workers):
            rows += chunk
            progress(len(chunk))
    return Sample(game.settings, seed, chosen, game.group_option, frame_of(rows), game.exact_tables())


DEALABLE = "dealable"


def undealable(game: GameType, reason: str) -> Check:
    return Check(DEALABLE, f"Every {game.noun} can be dealt", "fail", reason)


def checks_with_dealing(game: GameType, sample: Sample[Any]) -> list[Check]:
    """The game's checklist, after a failure if some group cannot be dealt."""
    failures = [undealable(game, " ".join(sample.undealt.values()))] if sample.undealt else []
    return [*failures, *checks_of(game(sample.settings), sample)]
