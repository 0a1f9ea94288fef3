"""The studies, as methods of a design."""

import inspect
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, TypeVar

import param

from workbench.api.extras import metric_of
from workbench.design.designs import Design
from workbench.engine.registry import game_named
from workbench.engine.user_code import extras_of, using
from workbench.studies.autotune.autotune import USUAL_TRIALS, tune
from workbench.studies.autotune.offers import Tuning
from workbench.studies.compare import Comparison, compare
from workbench.studies.ranges import Asked
from workbench.studies.rank import Ranking, rank
from workbench.studies.sampling.workers import open_workers
from workbench.studies.shortcuts.findings import Shortcuts
from workbench.studies.shortcuts.shortcuts import shortcuts
from workbench.studies.sweep import Sweep, sweep
from workbench.studies.variety import Variety, variety
from workbench.ui.workspace import Workspace

T = TypeVar("T")

Measure = str | Callable[..., Any]
"""A metric's name, or a function of a `Puzzle`."""


class Studies(param.Parameterized):
    """Each study also takes `seed`, `count`, `workers`, `scheduler` and the game's deal options.

    Its result has `summary`, `frame()` and `to_data()`, and `workbench.plot` draws it.
    """

    _workspace: Workspace

    @property
    def _design(self) -> Design:
        return self._workspace.design

    def compare(
        self, game: str, baseline: "Studies", metrics: Measure | Sequence[Measure] | None = None, **how: Any
    ) -> Comparison:
        """This design against `baseline`, on the same seeds."""
        return _study(compare, game, baseline._design, self._design, metrics, **how)

    def sweep(
        self, game: str, settings: Asked, metric: Measure | None = None, steps: int | None = None, **how: Any
    ) -> Sweep:
        """A metric across one or two settings, such as `"resistance=25..45"`."""
        return _study(sweep, game, self._design, settings, metric, steps, **how)

    def rank(
        self, game: str, metric: Measure | None = None, settings: Asked | None = None, **how: Any
    ) -> Ranking:
        """The settings in order of their effect on a metric."""
        return _study(rank, game, self._design, metric, settings, **how)

    def autotune(
        self,
        game: str,
        targets: str | Iterable[str],
        settings: Asked,
        trials: int = USUAL_TRIALS,
        waived: Collection[str] = (),
        **how: Any,
    ) -> Tuning:
        """Searches for `targets`, such as `"random_win<40%"`. Apply the offer with `update(result.edits)`."""
        return _study(tune, game, self._design, targets, settings, trials, waived, **how)

    def variety(
        self, game: str, across: Measure | None = None, up: Measure | None = None, **how: Any
    ) -> Variety:
        """Two metrics of the generated puzzles against each other."""
        return _study(variety, game, self._design, across, up, **how)

    def shortcuts(self, game: str, effort: float = 1, **how: Any) -> Shortcuts:
        """What a player can get away with, at every difficulty unless one is named."""
        return _study(shortcuts, game, self._design, effort, **how)


def _study(
    run: Callable[..., T],
    game: str,
    /,
    *asked: Any,
    seed: str | int = "1",
    count: int | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    **options: object,
) -> T:
    size = {} if count is None else {"count": count}
    extras = {extra.column: extra for extra in extras_of(game_named(game).name)}

    def named(given: Any) -> Any:
        """A function serves as a metric for this study alone, unless it is one already."""
        if isinstance(given, list | tuple) and any(map(callable, given)):
            return [named(each) for each in given]
        if not inspect.isfunction(given):
            return given
        extra = metric_of(game, given)
        if getattr(extras.get(extra.column, extra).function, "args", None) != (given,):
            del extras[extra.column]
        return extras.setdefault(extra.column, extra).column

    arguments = [named(each) for each in asked]
    with using(extras.values()), open_workers(workers, scheduler) as pool:
        return run(game_named(game), *arguments, seed=str(seed), options=options, workers=pool, **size)
