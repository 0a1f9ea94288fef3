"""The variety map: how the generated puzzles spread over two metrics."""

import math
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from workbench.engine.charts import Mark, Plot
from workbench.engine.errors import InputError
from workbench.engine.estimates import Estimate, proportion
from workbench.engine.extras import metrics_of
from workbench.engine.game import AnyGame, GameType
from workbench.engine.metrics import MOST_DEALS_LISTED, Metric, Sample
from workbench.engine.registry import game_named
from workbench.engine.words import humanised
from workbench.studies.basis import Basis, StudyResult, metric_named
from workbench.studies.bins import bins_for
from workbench.studies.differences import NO_ESTIMATE
from workbench.studies.measuring import Columns, required
from workbench.studies.study import Input, Job, study

_FEWEST_TELLING_VALUES = 4
_CLOSE_CORRELATION = 0.6


@dataclass(frozen=True, slots=True)
class Cell:
    across: str
    up: str
    numbers: tuple[int, ...]
    """Of the puzzles in it."""

    @property
    def listed(self) -> tuple[int, ...]:
        return self.numbers[:MOST_DEALS_LISTED]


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
            {"across": it.across, "up": it.up, "puzzles": len(it.numbers), "numbers": list(it.listed)}
            for it in self.cells
        ]

    def details(self) -> dict[str, Any]:
        return {"across": self.across.name, "up": self.up.name}

    def plot(self) -> Plot:
        marks = []
        for cell in self.cells:
            share = proportion(count := len(cell.numbers), n := self.placed)
            value = Estimate(count, share.low * n, share.high * n, n) if count else NO_ESTIMATE
            deals, note = tuple(map(self.basis.deal, cell.listed)), f"{share.value:.1%} of them."
            marks.append(Mark(cell.across, value, deals=deals, row=cell.up, note=note))
        nouns = f"{humanised(game_named(self.basis.game).noun)}s"
        return Plot("heat", marks, self.across.label, nouns, row_label=self.up.label)

    def table(self) -> list[tuple[str, ...]]:
        rows = ((cell.across, cell.up, f"{len(cell.numbers):,}") for cell in self.cells if cell.numbers)
        return [(self.across.label, self.up.label, "Puzzles"), *rows]


@study("variety", "Variety map", "Mapping", 1000, "Puzzles to place on the map.")
def variety(
    job: Job,
    across: Annotated[str | None, Input("--across", "A metric. Default: one that varies widely.")] = None,
    up: Annotated[str | None, Input("--up", "Another metric.")] = None,
) -> Variety:
    """Map how the puzzles spread over two metrics."""
    game = job.game
    named, basis = [metric_named(game, name) for name in (across, up) if name], job.basis()
    job.runner.stage(job.count, 1)
    [found] = job.runner.measure(basis, [game.settings], [*named, *metrics_of(game) * (len(named) < 2)])
    return _mapped(game, basis, required(found, "This design"), across, up)


def variety_in(kind: GameType, sample: Sample[Any], across: str | None, up: str | None) -> Variety:
    """From puzzles that are already measured."""
    game = kind(sample.settings)
    rows = sample.focus.reindex(columns=[metric.name for metric in metrics_of(game)])
    columns = {name: rows[name].astype(float).to_numpy() for name in rows}
    return _mapped(game, Basis(game.name, sample.seed, sample.options, len(rows)), columns, across, up)


def _mapped(game: AnyGame, basis: Basis, columns: Columns, across: str | None, up: str | None) -> Variety:
    first = metric_named(game, across or _telling(columns, up and metric_named(game, up).name))
    second = metric_named(game, up or _telling(columns, first.name))
    if first == second:
        raise InputError("Choose two different figures for the map.")
    placed = np.flatnonzero(~np.isnan(columns[first.name] + columns[second.name]))
    xs, ys = columns[first.name][placed], columns[second.name][placed]
    x_bins, y_bins = bins_for(xs, first), bins_for(ys, second)
    x_places, y_places = x_bins.places(xs), y_bins.places(ys)
    cells = (
        Cell(x, y, tuple((placed[(x_places == column) & (y_places == row)] + 1).tolist()))
        for row, y in reversed(list(enumerate(y_bins.labels)))
        for column, x in enumerate(x_bins.labels)
    )
    return Variety(basis, first, second, tuple(cells))


def _telling(columns: Columns, other: str | None) -> str:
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
