"""Editors with no browser. With no event loop, each task is done before the action returns."""

from workbench.design.designs import Design
from workbench.engine.registry import game_named
from workbench.ui.contracts import Bench
from workbench.ui.kit.tasks import Tasks
from workbench.ui.workspace import Workspace


def bench_for(game, workspace=None):
    def fail(message):
        raise AssertionError(message)

    return Bench(game_named(game), workspace or Workspace(Design()), Tasks(fail), None, None, fail)


def in_another_tab(bench):
    return bench_for(bench.game.name, Workspace(bench.workspace.saved, work=bench.workspace.work))


def reloaded(bench):
    old = bench.workspace
    return bench_for(bench.game.name, Workspace(old.saved, old.design, old.drafts))
