import subprocess
import sys

import pytest

from tests.games.testimony.hands import SHIPPED
from workbench.engine.runs import Run
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.solver import solver
from workbench.games.testimony.solver.compiled import subsets, tree


def test_whole_games_are_won_and_lost_with_the_solver_out_of_reach(monkeypatch):
    game = Testimony(SHIPPED)
    dealt = Run.start(game, game.deal_for("tests", difficulty="hard"))
    winning = game.solution(dealt.puzzle, dealt.deal)
    for module, name in (
        (solver, "solve"),
        (solver, "prospects"),
        (tree, "walk"),
        (subsets, "tabulate"),
    ):
        monkeypatch.setattr(module, name, lambda *_: pytest.fail("The solver was called."))
    written = Run.start(game, game.deal_for("tests", hand="first_night"))
    ends = [run.played_by("random", attempt) for run in (dealt, written) for attempt in range(5)]
    ends.append(dealt.replayed(winning))
    assert {game.view_data(end.view)["status"] for end in ends} == {"won", "lost"}


def test_the_game_its_content_and_its_pages_load_without_numba():
    program = (
        "import sys; from workbench.design.loading import shipped; "
        "from workbench.games.testimony.game import Testimony; "
        "game = Testimony(shipped('testimony')); game.pages(); game.commands(); game.charts(); game.bots(); "
        "sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
