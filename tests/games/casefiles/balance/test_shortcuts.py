import pytest

import workbench as wb
from tests.games.casefiles.helpers import SETTINGS, run_of
from workbench.engine.paths import CONTENT
from workbench.games.casefiles.balance.shortcuts.probes import probes
from workbench.games.casefiles.game import Casefiles


def figures(design, difficulty):
    frame = design.shortcuts("casefiles", effort=0, count=80, difficulty=difficulty).frame()
    return frame.set_index("name")["figure"]


def test_it_finds_the_routine_and_the_leak_of_the_first_release_which_the_shipped_design_closes():
    first, shipped = figures(wb.load(CONTENT / "releases/1"), "medium"), figures(wb.load(), "medium")
    assert first["routine"] > 0.85 and shipped["routine"] < 0.65
    assert first["textbook"] > 0.8 and shipped["textbook"] < 0.4
    assert first["confidence"] > 0.33 and shipped["confidence"] < 0.3
    assert first["no_interview"] > 0.85 and shipped["no_interview"] < 0.7


@pytest.mark.parametrize("number", range(1, 7))
def test_a_plans_score_is_what_its_moves_get_in_the_real_game(number):
    run, adversary = run_of(number=number, difficulty="hard"), Casefiles.adversary()
    asked = probes(SETTINGS.difficulties["hard"].limits)
    plans = [probe.plan for probe in asked if hasattr(probe, "plan")] + list(asked[0].starts[::9])
    for plan, score in zip(plans, adversary.play(SETTINGS, run.deal, plans), strict=True):
        assert (run.replayed(adversary.moves(SETTINGS, run.deal, plan)).outcome.status == "won") == score
