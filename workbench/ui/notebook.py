"""The same parts as the web app, in a Jupyter cell."""

import sys
from functools import cache
from typing import Any

import holoviews as hv
import panel as pn

from workbench.engine.deals import Deal
from workbench.engine.game import AnyGame
from workbench.lab.shared_pool import SharedPool
from workbench.ui.game_tabs import PLAY, TUNE, GameTabs
from workbench.ui.kit.bokeh_patches import WatchedColumn
from workbench.ui.kit.layout import themed
from workbench.ui.kit.looks import KIT_LOOK
from workbench.ui.kit.surface import surface
from workbench.ui.kit.tasks import Tasks
from workbench.ui.plots.figures import add_key, figure_of
from workbench.ui.plots.geometry import draw
from workbench.ui.plots.marks import Plot
from workbench.ui.plots.tables import basis_of
from workbench.ui.workspace import Workspace

_TITLE_AND_KEY_HEIGHT = 120
_CELL = {"background": "var(--paper)", "padding": "10px", "border-radius": "var(--radius)"}


def load_scripts() -> None:
    """Inline, since by default nothing appears offline."""
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython() is not None:
        hv.extension("bokeh", inline=True, logo=False)
        pn.extension("codeeditor", inline=True)


load_scripts_once = cache(load_scripts)


@cache
def _pool() -> SharedPool:
    return SharedPool()


def standalone_figure(title: str, plot: Plot) -> Any:
    load_scripts_once()
    drawing = draw(plot, wide=True)
    drawing.height += _TITLE_AND_KEY_HEIGHT
    return figure_of(
        drawing, title, lambda figure: add_key(figure, drawing, f"{basis_of(plot)} {plot.caption}")
    )


def cell_for(game: AnyGame, workspace: Workspace, deal: Deal, tune_count: int | None = None) -> Any:
    """A game's tabs, open at Play, or at Tune if a sample size is given."""
    load_scripts_once()
    notice = surface(KIT_LOOK, {"dismiss": lambda _: notice.show_markup("")})

    def tell(message: str) -> None:
        notice.show("notice.html", message=message)

    tabs = GameTabs(game, workspace, Tasks(tell), _pool().workers(), tell)
    tabs.aim(deal.seed, deal.options, tune_count)
    tabs.play.open(deal)
    tabs.tabs.choose(PLAY if tune_count is None else TUNE)
    # It rests once its output is cleared, or every rerun of a cell would add one more Tune to measure.
    return WatchedColumn(themed(notice, tabs.tabs.panel(), styles=_CELL, gap=0), tabs.tabs.set_shown)
