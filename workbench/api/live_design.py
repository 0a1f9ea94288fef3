"""A design that code and embedded panels edit together.

The pages are imported only by the methods that draw, so a script that only simulates starts quickly.
"""

from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, get_args

import pandas as pd
import param
from pydantic_core import to_jsonable_python

from workbench.api.collections import Collecting
from workbench.api.live_playtests import LivePlaytest, OpenData
from workbench.api.puzzles import Puzzle, Puzzles, puzzles_behind, tagged
from workbench.design.bundles import is_bundle, read_bundle, write_bundle
from workbench.design.changes import labelled
from workbench.design.designs import load_design
from workbench.design.journal import write_output, write_page
from workbench.design.merging import Side
from workbench.design.saving import ChoicesNeeded, init_folder, save_merged
from workbench.design.text.text_files import read_bytes
from workbench.design.tunable import tunables
from workbench.design.user_code import check_same_rules, load_extras
from workbench.design.working_design import DesignState
from workbench.engine.errors import InputError, unknown_name
from workbench.engine.extras import FAILURES, metrics_of
from workbench.engine.metrics import Check, Sample
from workbench.engine.registry import game_named
from workbench.engine.runs import Run
from workbench.engine.user_code import ExtraFailed, extras_of
from workbench.store.database import DEFAULT_FOLDER
from workbench.studies.checklist import Checklist
from workbench.studies.playtests.arms import planned
from workbench.studies.sampling.batches import Series
from workbench.studies.sampling.samples import measure_frame, survey
from workbench.studies.sampling.workers import open_workers
from workbench.ui.parts.params import params_under
from workbench.ui.workspace import Workspace

Seed = str | int

_USUAL_PLOT_COUNT, _LIVE_PLOT_COUNT = 500, 200


def load(path: str | Path | None = None) -> "LiveDesign":
    """The design in a folder or in a downloaded design file, or else the shipped one.

    In a served page of a designer's own, it is the visitor's design.
    """
    place = None if path is None else Path(path)
    if visited := Workspace.of_visitor(place):
        return LiveDesign(visited, is_in_a_page=True)
    if place is not None and place.is_file():
        return LiveDesign(Workspace(read_bundle(read_bytes(place), str(place))))
    workspace = Workspace(load_design(place))
    workspace.folder = place
    load_extras(place)
    return LiveDesign(workspace)


class LiveDesign(Collecting):
    """Get one from `workbench.load`. `options` are a game's deal options, such as `difficulty="hard"`."""

    revision = param.Integer(0, constant=True, doc="Rises by one with every edit, undo or reset.")

    def __init__(self, workspace: Workspace, is_in_a_page: bool = False) -> None:
        super().__init__()
        self._own_workspace, self._is_in_a_page = workspace, is_in_a_page
        self._params: dict[str, Any] = {}
        workspace.param.watch(self._revised, "design")
        self._last_survey: tuple[object, Sample[Any]] | None = None

    def _revised(self, _: object) -> None:
        with param.parameterized.edit_constant(self):
            self.revision += 1

    def __getitem__(self, path: str) -> Any:
        """A setting, or a copy of a group of them as plain data."""
        return to_jsonable_python(self._design.value(path))

    def __setitem__(self, path: str, value: object) -> None:
        self.update({path: value})

    def update(self, changes: Mapping[str, object]) -> None:
        """Makes all the changes, or raises `InputError` and makes none."""
        self._workspace.edit(changes)

    def params(self, path: str) -> Any:
        """The settings under `path` as a `param.Parameterized`. It and the design follow each other."""
        if path not in self._params:
            self._params[path] = params_under(self._workspace, path)
        return self._params[path]

    def widgets(self, *paths: str) -> Any:
        """The app's own controls for those settings, or for all under each path."""
        from workbench.ui.parts.cells import sliders_for

        return sliders_for(self._workspace, paths)

    def copy(self) -> "LiveDesign":
        workspace = Workspace(self._workspace.saved, self._design)
        workspace.folder = self._workspace.folder
        return LiveDesign(workspace, self._is_in_a_page)

    def undo(self) -> None:
        self._workspace.undo()

    def reset(self) -> None:
        self._workspace.reset()

    def changes(self) -> pd.DataFrame:
        """What differs from the design as it was loaded or last saved to its folder."""
        named = labelled(self._design, self._workspace.changes)
        return pd.DataFrame(
            [(change.path, name, change.text) for name, change in named], columns=["path", "label", "change"]
        )

    def settings(self, game: str) -> pd.DataFrame:
        """Each setting's path, value and meaning."""
        return pd.DataFrame(
            [setting.reference() for setting in tunables(game, self._design[game])]
        ).set_index("path")

    def metrics(self, game: str) -> dict[str, str]:
        """The label of each metric that studies can measure and aim at."""
        return {metric.name: metric.label for metric in metrics_of(self._game(game))}

    def save(self, path: str | Path | None = None, *, keep: Side | None = None) -> None:
        """Into its folder, or to a new folder, or to one file if `path` ends in `.json`.

        Where the folder and this design both changed a value, it raises, unless `keep` names a side.
        """
        if keep not in (None, *get_args(Side)):
            raise unknown_name("side", str(keep), get_args(Side))
        workspace = self._workspace
        workspace.check_editable()
        target = workspace.folder if path is None else Path(path)
        if target is None:
            raise InputError("This design came from no folder. Name one, or a file that ends in .json.")
        if target.suffix.lower() == ".json":
            write_output(target, write_bundle(self._design), is_bundle)
            return
        state, layouts = workspace.work.state, workspace.layouts_to_save
        if not (workspace.folder and target.resolve() == workspace.folder.resolve()):
            init_folder(target, self._design, workspace.folder)
            workspace.folder, state = target, DesignState(self._design, self._design)
        try:
            found, saved = save_merged(state, layouts, target, lambda _: keep)
        except ChoicesNeeded as needed:
            raise InputError(f'{needed}\nChoose with save(keep="mine") or save(keep="theirs").') from None
        workspace.mark_saved(state, layouts, found, saved)

    def generate(self, game: str, *, seed: Seed = "1", number: int = 1, **options: object) -> Puzzle:
        chosen = self._game(game)
        return Puzzle(Run.start(chosen, chosen.deal_for(str(seed), number, **options)))

    def simulate(
        self,
        game: str,
        *,
        count: int = 1000,
        seed: Seed = "1",
        workers: int = 1,
        scheduler: str | None = None,
        **options: object,
    ) -> pd.DataFrame:
        """A row of measurements a puzzle."""
        chosen = self._game(game)
        series = Series(chosen, str(seed), chosen.deal_for(str(seed), **options).options)

        def measure() -> pd.DataFrame:
            with open_workers(workers, scheduler) as pool:
                return measure_frame(series, count, workers=pool)

        frame = self._reused(game, ("simulate", count, seed, options), measure)
        if FAILURES in frame:
            raise ExtraFailed(frame[FAILURES].dropna().iloc[0])
        return tagged(frame, series)

    def puzzles(self, rows: pd.DataFrame | pd.Series) -> Puzzles:
        """The puzzles behind some rows of `simulate`."""
        return puzzles_behind(rows, self._design)

    def check(
        self,
        game: str,
        *,
        count: int | None = None,
        seed: Seed = "1",
        workers: int = 1,
        scheduler: str | None = None,
    ) -> pd.DataFrame:
        """The game's checklist and the limits on shortcuts, as `workbench check` measures it."""
        load_extras(self._workspace.folder)

        def measure() -> list[Check]:
            with open_workers(workers, scheduler) as pool:
                return Checklist(self._design, str(seed), count, pool).checks(game)

        checks = self._reused(game, ("check", count, seed), measure)
        return pd.DataFrame(map(asdict, checks)).drop(columns="deals").set_index("name")

    def findings(self, game: str, *, count: int = 500, seed: Seed = "1", **options: object) -> list[str]:
        return self._game(game).findings(self._survey(game, count, seed, options))

    def charts(self, game: str) -> dict[str, str]:
        """The question that each of Tune's charts answers, by key."""
        from workbench.ui.plots.own_charts import charts_of

        return {chart.key: chart.question for chart in charts_of(game, self._game(game).settings)}

    def plot(
        self,
        game: str,
        chart: str | None = None,
        *,
        count: int | None = None,
        seed: Seed = "1",
        live: bool = False,
        **options: object,
    ) -> Any:
        """One of Tune's charts, or any metric, as a HoloViews overlay. A `live` one follows the design."""
        from workbench.ui.parts.elements import following, overlay_of
        from workbench.ui.plots.own_charts import chart_named

        usual = _LIVE_PLOT_COUNT if live else _USUAL_PLOT_COUNT

        def drawn() -> Any:
            chosen = chart_named(game, self._game(game).settings, chart)
            sample = self._survey(game, usual if count is None else count, seed, options)
            return overlay_of(chosen.question, chosen.draw(sample))

        first = drawn()
        return following(self.param.revision, drawn) if live else first

    def report(
        self,
        path: str | Path,
        *games: str,
        count: int = 1000,
        seed: Seed = "1",
        workers: int = 1,
        scheduler: str | None = None,
    ) -> None:
        """Writes one HTML file with the checks and plots of `games`, or of all."""
        from workbench.ui.documents.reports import report_document

        load_extras(self._workspace.folder)
        with open_workers(workers, scheduler) as pool:
            samples, shortcuts = Checklist(self._design, str(seed), count, pool).for_report(games)
        write_page(Path(path), report_document(self._design, samples, self._workspace.saved, shortcuts))

    def play(self, game: str, *, seed: Seed = "1", number: int = 1, **options: object) -> Any:
        """The game's Play, Tune and Content tabs as a Panel layout, open at Play."""
        from workbench.ui.parts.cells import cell_for

        chosen = self._game(game)
        return cell_for(type(chosen), self._workspace, chosen.deal_for(str(seed), number, **options))

    def screen(self, game: str, *, seed: Seed = "1", number: int = 1, **options: object) -> Any:
        """The game alone, as a Panel layout. An edit deals it again, unless a game is under way."""
        from workbench.ui.parts.cells import screen_for

        chosen = self._game(game)
        return screen_for(type(chosen), self._workspace, chosen.deal_for(str(seed), number, **options))

    def tune(self, game: str, *, count: int = 500, seed: Seed = "1", **options: object) -> Any:
        """The same, open at Tune. Its sliders change this design, and changes to this design move them."""
        from workbench.ui.parts.cells import cell_for

        chosen = self._game(game)
        return cell_for(type(chosen), self._workspace, chosen.deal_for(str(seed), **options), count)

    def playtest(
        self,
        game: str,
        title: str,
        *,
        against: "LiveDesign | None" = None,
        collection: str | None = None,
        puzzles: int = 5,
        seed: Seed = "1",
        data: str | Path = DEFAULT_FOLDER,
        anyway: bool = False,
        **options: object,
    ) -> LivePlaytest:
        """A new playtest of this design. Tested `against` another, that one is arm A and this is arm B."""
        if against is not None:
            check_same_rules(game, self._workspace.folder, against._own_workspace.folder)
        designs = [each._design for each in (against, self) if each is not None]
        chosen = game_named(game)
        first = chosen(designs[0][game]).deal_for(str(seed), **options)
        plan = planned(chosen, designs, self._design.collection(collection) if collection else first, puzzles)
        if plan.warning and not anyway:
            raise InputError(f"{plan.warning} To go ahead, pass anyway=True.")
        opened = OpenData(data)
        return LivePlaytest(opened, plan.stored(title, opened.designs, opened.playtests))

    def __repr__(self) -> str:
        return f"<design {self._design.digest}, {len(self._workspace.changes)} changed>"

    def _survey(self, game: str, count: int, seed: Seed, options: Mapping[str, object]) -> Sample[Any]:
        """Several plots of one design share one survey."""
        chosen = self._game(game)
        key = (type(chosen), chosen.settings, count, str(seed), dict(options), extras_of(game))
        if self._last_survey is None or self._last_survey[0] != key:
            measure = partial(survey, chosen, str(seed), count, options)
            self._last_survey = key, self._reused(game, ("survey", count, seed, options), measure)
        return self._last_survey[1]
