"""Imports and compiles before the server listens, so that no visitor's click waits for it."""

import gc
from contextlib import suppress

from bokeh.document import Document

from workbench.engine.registry import game_named, game_names
from workbench.studies.sampling.batches import Measure, Series
from workbench.ui.contracts import pages_of
from workbench.ui.game_tabs import TUNE, GameTabs
from workbench.ui.kit.tasks import Tasks
from workbench.ui.plots.figures import render_a_blank
from workbench.ui.web.site import Site
from workbench.ui.workspace import Workspace


def warm_up(site: Site) -> None:
    for place, name in enumerate(game_names()):
        # A fault is reported in the game's page. A game in one file has nothing to compile.
        with suppress(Exception):
            pages_of(name)
            if not place:
                _build_tune(site, name)
            if not game_named(name).settings_type.follows_defaults:
                _measure_one(site, name)
    render_a_blank()
    # Full collections stall every page, and need not look at what was only imported.
    gc.collect()
    gc.freeze()


def _measure_one(site: Site, name: str) -> None:
    """Here, and on every worker."""
    lane, settings = site.pool.workers(), site.design()[name]
    deal = game_named(name)(settings).deal_for("warm-up")
    chunk = Series(name, settings, deal.seed, deal.options).chunk(Measure(), range(1, 2))
    chunk()
    for _ in range(lane.count):
        lane.executor.submit(chunk)


def _build_tune(site: Site, name: str) -> None:
    idle = Tasks(print)
    idle.close()
    tabs = GameTabs(game_named(name), Workspace(site.design()), idle, site.pool.workers(), print).tabs
    tabs.choose(TUNE)
    tabs.body.get_root(Document())
