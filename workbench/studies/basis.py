"""What a study rests on, and what every study's result offers."""

import math
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from workbench.design.tunable import Setting, tunables
from workbench.engine.charts import Plot
from workbench.engine.deals import LONGEST_SEED, Deal
from workbench.engine.errors import InputError
from workbench.engine.estimates import Estimate
from workbench.engine.extras import groups_of, measured, metrics_of
from workbench.engine.game import AnyGame
from workbench.engine.metrics import Metric, column_metrics, metric_among
from workbench.engine.registry import game_named
from workbench.engine.settings import Settings
from workbench.studies.sampling.batches import Series
from workbench.studies.sampling.samples import frame_of

if TYPE_CHECKING:
    import pandas as pd

STUDY_VERSION = 1
FEWEST_SAMPLES = 20
MOST_SAMPLES = 100_000
MOST_PUZZLES = 5_000_000
"""In one study, over all the designs that it measures."""

LINE_WIDTH = 100

_ROWS_FOR_COLUMNS = 6

Options = Mapping[str, object] | None


@dataclass(frozen=True, slots=True)
class Basis:
    """The puzzles that are measured under each design."""

    game: str
    seed: str
    options: Mapping[str, str]
    count: int

    @property
    def puzzles(self) -> str:
        """Such as "1,000 normal hands"."""
        game = game_named(self.game)
        group = f"{self.options[game.group_option]} " if game.group_option else ""
        return f"{self.count:,} {group}{game.noun}s"

    def series(self, settings: Settings) -> Series:
        return Series(game_named(self.game)(settings), self.seed, self.options)

    def deal(self, number: int) -> Deal:
        return Deal(self.seed, number, self.options)

    def resized(self, count: int) -> "Basis":
        return Basis(self.game, self.seed, self.options, count)

    def fresh(self, purpose: str) -> "Basis":
        """Other puzzles, so that what was picked for looking good is not judged on the same luck."""
        return Basis(self.game, f"{self.seed}/{purpose}"[-LONGEST_SEED:], self.options, self.count)

    def check_work(self, designs: int) -> None:
        if designs * self.count > MOST_PUZZLES:
            raise InputError(
                f"A study measures at most {MOST_PUZZLES:,} puzzles, and this asks for {self.count:,} under "
                f"each of {designs:,} designs. Lower the number of samples."
            )


def each_group(game: AnyGame, basis: Basis) -> list[Basis]:
    named = ({**basis.options, game.group_option or "": name} for name in groups_of(game))
    return [replace(basis, options=options) for options in named] or [basis]


def group_of(game: AnyGame, setting: Setting) -> str | None:
    """The one group that the setting belongs to, or None if it holds for all."""
    return next((group for group in groups_of(game) if group in setting.keys), None)


def settings_in_play(game: AnyGame, options: Options, with_text: bool = False) -> list[Setting]:
    """The chosen group's own settings, then those that all groups share. No study varies text unasked."""
    chosen = game.deal_for("any", **(options or {})).options.get(game.group_option or "")
    groups = set(groups_of(game))
    everything = [it for it in tunables(game.name, game.settings) if with_text or it.kind != "text"]
    own = [setting for setting in everything if chosen in setting.keys]
    return own + [setting for setting in everything if groups.isdisjoint(setting.keys)]


def metric_named(game: AnyGame, name: str | None) -> Metric:
    """None names the game's first metric. A finding of Shortcuts serves too, as does any numeric column."""
    known = metrics_of(game)
    if name is not None and all(metric.name != name for metric in known):
        known += game.shortcut_metrics()
    if name is None or any(metric.name == name for metric in known):
        return metric_among(known, name or known[0].name)
    rows = [measured(game, game.deal_for("columns", n)) for n in range(1, _ROWS_FOR_COLUMNS + 1)]
    return metric_among((*known, *column_metrics(frame_of(rows))), name)


def estimate_cells(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    """Three columns of a result's table."""
    figures = (estimate.value, estimate.low, estimate.high) if estimate else (math.nan,) * 3
    names = (name, f"{name}_low", f"{name}_high")
    return {key: None if math.isnan(value) else value for key, value in zip(names, figures, strict=True)}


class Adoption(NamedTuple):
    """A change that a click on a result makes, unless it has a `problem`."""

    name: str
    edits: Mapping[str, object]
    problem: str = ""


@dataclass(frozen=True, repr=False)
class StudyResult(ABC):
    study: ClassVar[str]
    basis: Basis

    @property
    @abstractmethod
    def question(self) -> str:
        """What the result answers, as a title."""

    @property
    @abstractmethod
    def summary(self) -> str:
        """The answer, in plain sentences."""

    @abstractmethod
    def rows(self) -> list[dict[str, Any]]: ...

    @abstractmethod
    def details(self) -> dict[str, Any]:
        """JSON data for what is not in the rows."""

    def plot(self) -> Plot:
        """Its title is `question`."""
        raise NotImplementedError

    def adoptions(self) -> list[Adoption]:
        """One for each of the plot's marks, if a click on them changes the design."""
        return []

    def table(self) -> list[tuple[str, ...]]:
        """For people, with the headings first."""
        rows = self.rows()
        return [tuple(row) for row in rows[:1]] + [tuple(map(str, row.values())) for row in rows]

    def table_text(self) -> str:
        table = self.table()
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)

    def text(self) -> str:
        """What its command prints."""
        return f"{self.table_text()}\n\n{textwrap.fill(self.summary, LINE_WIDTH)}"

    @property
    def falls_short(self) -> bool:
        """If so, its command exits with 1."""
        return False

    def frame(self) -> "pd.DataFrame":
        return frame_of(self.rows())

    def to_data(self) -> dict[str, Any]:
        basis = self.basis
        return {
            "version": STUDY_VERSION,
            "study": self.study,
            "game": basis.game,
            "seed": basis.seed,
            "options": dict(basis.options),
            "count": basis.count,
            "summary": self.summary,
            **self.details(),
            "rows": self.rows(),
        }

    def __repr__(self) -> str:
        return self.summary
