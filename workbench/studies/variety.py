"""The variety map: how the generated puzzles spread over two metrics."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from workbench.design.designs import Design
from workbench.engine.errors import InputError
from workbench.engine.extras import metrics_of
from workbench.engine.game import GameType
from workbench.engine.metrics import MOST_DEALS_LISTED, Metric, Sample
from workbench.studies.basis import Basis, Options, StudyResult, basis_for, metric_named
from workbench.studies.bins import Bins, bins_for
from workbench.studies.measuring import Runner, required
from workbench.studies.sampling.samples import Progress, no_progress
from workbench.studies.sampling.workers import ONE_WORKER, Workers

USUAL_COUNT = 1000
_FEWEST_TELLING_VALUES = 4
_CLOSE_CORRELATION = 0.6


@dataclass(frozen=True, slots=True)
class Cell:
    across: str
    up: str
    numbers: tuple[int, ...]
    """Of the puzzles in it."""


@dataclass(frozen=True, repr=False)
class Variety(StudyResult):
    study = "variety"
    across: Metric
    up: Metric
    cells: tuple[Cell, ...]
    """Row by row from the top, the empty ones too."""

    @property
    def placed(self) -> int:
        return sum(len(cell.numbers) for cell in self.cells)

    @property
    def question(self) -> str:
        return f"How varied are the puzzles in “{self.across.label}” and “{self.up.label}”?"

    @property
    def summary(self) -> str:
        if not self.placed:
            return f"None of the {self.basis.puzzles} has both figures."
        fullest = max(self.cells, key=lambda cell: len(cell.numbers))
        filled = sum(bool(cell.numbers) for cell in self.cells)
        missing = self.basis.count - self.placed
        return (
            f"{self.basis.puzzles} fill {filled} of {len(self.cells)} squares. The fullest holds "
            f"{len(fullest.numbers) / self.placed:.0%} of them, with “{self.across.label}” at "
            f"{fullest.across} and “{self.up.label}” at {fullest.up}."
        ) + (f" Left out for lack of a figure: {missing:,}." if missing else "")

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "across": cell.across,
                "up": cell.up,
                "puzzles": len(cell.numbers),
                "numbers": list(cell.numbers[:MOST_DEALS_LISTED]),
            }
            for cell in self.cells
        ]

    def details(self) -> dict[str, Any]:
        return {"across": self.across.name, "up": self.up.name}


def variety(
    game: GameType,
    design: Design,
    across: str | None = None,
    up: str | None = None,
    *,
    seed: str = "1",
    options: Options = None,
    count: int = USUAL_COUNT,
    workers: Workers = ONE_WORKER,
    progress: Progress = no_progress,
) -> Variety:
    """For a metric that is not named, one is picked that spreads the puzzles out."""
    settings = design[game.name]
    named = [metric_named(game, settings, name) for name in (across, up) if name]
    basis = basis_for(game, settings, seed, options, count)
    runner = Runner(workers, progress)
    runner.stage(count, 1)
    found = runner.measure(basis, [settings], named if across and up else metrics_of(game(settings)))[0]
    runner.finish()
    return _mapped(partial(metric_named, game, settings), basis, required(found, "This design"), across, up)


def variety_in(game: GameType, sample: Sample[Any], across: str | None, up: str | None) -> Variety:
    """From puzzles that are already measured."""
    rows = sample.focus.reindex(columns=[metric.name for metric in metrics_of(game(sample.settings))])
    columns = {name: rows[name].astype(float).to_numpy() for name in rows}
    basis = Basis(game.name, sample.seed, sample.options, len(rows))
    return _mapped(partial(metric_named, game, sample.settings), basis, columns, across, up)


def _mapped(
    named: Callable[[str], Metric],
    basis: Basis,
    columns: Mapping[str, np.ndarray],
    across: str | None,
    up: str | None,
) -> Variety:
    first = named(across or _telling(columns, up and named(up).name))
    second = named(up or _telling(columns, first.name))
    if first == second:
        raise InputError("Choose two different figures for the map.")
    xs, ys = columns[first.name], columns[second.name]
    placed = np.flatnonzero(~np.isnan(xs + ys))
    x_bins, y_bins = bins_for(xs[placed], first), bins_for(ys[placed], second)
    return Variety(basis, first, second, _cells(placed + 1, xs[placed], ys[placed], x_bins, y_bins))


def _cells(
    numbers: np.ndarray, xs: np.ndarray, ys: np.ndarray, x_bins: Bins, y_bins: Bins
) -> tuple[Cell, ...]:
    x_places, y_places = x_bins.places(xs), y_bins.places(ys)
    return tuple(
        Cell(across, up, tuple(numbers[(x_places == column) & (y_places == row)].tolist()))
        for row, up in reversed(list(enumerate(y_bins.labels)))
        for column, across in enumerate(x_bins.labels)
    )


def _telling(columns: Mapping[str, np.ndarray], other: str | None) -> str:
    """The first metric that takes several values and does not just follow `other`."""

    def is_telling(values: np.ndarray) -> bool:
        partner = columns[other] if other else values
        both = ~np.isnan(values + partner)
        if len(np.unique(values[both])) < _FEWEST_TELLING_VALUES:
            return False
        if not other or math.isclose(partner[both].std(), 0, abs_tol=1e-9):
            return True
        return abs(np.corrcoef(values[both], partner[both])[0, 1]) < _CLOSE_CORRELATION

    names = [name for name in columns if name != other]
    return next((name for name in names if is_telling(columns[name])), names[0])
