"""The app's own tabs, game screens and controls, for a Jupyter cell or a designer's page."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from workbench.design.designs import Design
from workbench.design.tunable import tunables
from workbench.engine.deals import Deal
from workbench.engine.errors import InputError
from workbench.engine.game import GameType
from workbench.engine.registry import game_names
from workbench.engine.runs import Run
from workbench.studies.sampling.shared_pool import SharedPool
from workbench.studies.sampling.workers import ONE_WORKER
from workbench.ui.contracts import Bench
from workbench.ui.game_tabs import PLAY, TUNE, GameTabs
from workbench.ui.kit.bokeh_patches import WatchedColumn
from workbench.ui.kit.layout import themed
from workbench.ui.kit.looks import KIT_LOOK
from workbench.ui.kit.setting_names import in_words
from workbench.ui.kit.surface import Surface, surface
from workbench.ui.kit.tasks import Tasks
from workbench.ui.parts.elements import load_scripts
from workbench.ui.parts.params import settings_under
from workbench.ui.play.tab import PlayTab
from workbench.ui.tune.slider import Slider
from workbench.ui.workspace import Workspace

_CELL = {"background": "var(--paper)", "padding": "10px", "border-radius": "var(--radius)"}


@cache
def _pool(is_view_only: bool) -> SharedPool:
    return SharedPool(1 if is_view_only else None)


def _notice() -> tuple[Surface, Callable[[str], None]]:
    load_scripts()
    notice = surface(KIT_LOOK, {"dismiss": lambda _: notice.show_markup("")})
    return notice, lambda message: notice.show("notice.html", message=message)


def cell_for(game: GameType, workspace: Workspace, deal: Deal, tune_count: int | None = None) -> Any:
    """A game's tabs, open at Play, or at Tune if a sample size is given."""
    notice, tell = _notice()
    tabs = GameTabs(game, workspace, Tasks(tell), _pool(workspace.view_only).workers(), tell)
    tabs.aim(deal.seed, deal.options, tune_count)
    tabs.play.open(deal)
    tabs.tabs.choose(PLAY if tune_count is None else TUNE)
    # It rests once its output is cleared, or every rerun of a cell would add one more Tune to measure.
    return WatchedColumn(themed(notice, tabs.tabs.panel(), styles=_CELL, gap=0), tabs.tabs.set_shown)


def screen_for(game: GameType, workspace: Workspace, deal: Deal, moves: Sequence[str] = ()) -> Any:
    notice, tell = _notice()
    play = PlayTab(Bench(game, workspace, Tasks(tell), ONE_WORKER, lambda *_: None, tell), deal, is_bare=True)
    play.open(deal, moves=moves)
    return themed(notice, play.panel(), styles={**_CELL, "min-width": "min(340px, 100%)"}, gap=0)


def puzzle_screen(run: Run) -> Any:
    return screen_for(type(run.game), Workspace(Design({run.game.name: run.settings})), run.deal, run.moves)


def sliders_for(workspace: Workspace, paths: Sequence[str]) -> Any:
    load_scripts()
    return _Sliders(workspace, paths).layout


class _Sliders:
    def __init__(self, workspace: Workspace, paths: Sequence[str]) -> None:
        if not paths:
            example = tunables(game := game_names()[0], workspace.design[game])[0].path
            raise InputError(f'Name a setting or a group, such as "{example}".')
        self._workspace = workspace
        found = (setting for path in paths for setting in settings_under(workspace.design, path))
        self._sliders = {setting.path: Slider(self._enter) for setting in found}
        workspace.param.watch(lambda _: self._show(), "design")
        self._show()
        self.layout = themed(*self._sliders.values(), styles=_CELL, gap=0, sizing_mode="fixed", width=340)

    def _enter(self, path: str, value: object) -> None:
        try:
            self._workspace.edit({path: value})
            self._show()
        except InputError as error:
            self._show({path: f"{in_words(error)} The design is unchanged."})

    def _show(self, problems: dict[str, str] | None = None) -> None:
        groups = None
        for path, slider in self._sliders.items():
            try:
                beside = settings_under(self._workspace.design, path.rpartition(".")[0])
                setting = next(each for each in beside if each.path == path)
            except (InputError, StopIteration):  # Its difficulty was removed or renamed.
                slider.hide()
                continue
            share = (
                f"{setting.value / math.fsum(each.value for each in beside):.0%}"
                if setting.kind == "weight"
                else ""
            )
            heading, groups = "" if setting.groups == groups else " › ".join(setting.groups), setting.groups
            slider.show(
                setting, heading, share, False, (problems or {}).get(path, ""), self._workspace.view_only
            )
