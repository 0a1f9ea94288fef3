import asyncio

import pytest

from workbench.design.designs import Design
from workbench.design.loading import shipped
from workbench.engine.registry import game_named, game_names
from workbench.studies.sampling.samples import survey
from workbench.studies.sampling.workers import ONE_WORKER
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.tasks import Tasks
from workbench.ui.tune.verdicts import Verdicts
from workbench.ui.workspace import Workspace


def test_a_goal_is_added_under_the_name_on_the_page_and_shown_as_unsure():
    game, workspace = (
        game_named("casefiles"),
        Workspace(Design({name: shipped(name) for name in game_names()})),
    )
    bench = Bench(game, workspace, Tasks(pytest.fail), ONE_WORKER, pytest.fail, pytest.fail)
    verdicts = Verdicts(bench, Scope(seed="1", options={"difficulty": "easy"}, count=3), lambda: None)
    verdicts.surface.act("goal", goal="Easy: first_attempt>90%")
    asyncio.run(verdicts.judge(survey(game(bench.settings), "1", 3)))
    assert {check.name: check.verdict for check in verdicts.checks}["goal_1"] == "unsure"
    assert '<span class="chip warn">? unsure</span>' in verdicts.surface.html
