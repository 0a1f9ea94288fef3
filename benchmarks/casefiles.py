"""Generating proved cases, measuring them for Tune, and the bitmask deduction against its plain twin.

Tune's rate is set beside that of release 55b9921, taken from git's history. Each runs its own design.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import median_rates, rate, yardstick_hands
from tests.games.casefiles.twin import surviving
from tests.games.testimony import twin as hand_twin
from workbench.cli.common import exported_line
from workbench.design.loading import shipped
from workbench.engine.deals import Deal
from workbench.games.casefiles.case.evidence import Sources
from workbench.games.casefiles.case.facts import Clue, Move
from workbench.games.casefiles.case.world import Case, Stage
from workbench.games.casefiles.game import Casefiles
from workbench.games.casefiles.solver.deduction import Deduction

_RELEASE = "55b9921"
_LEVELS = ("medium", "hard")
_CASES = 200
_TURNS, _CASES_A_TURN = 15, 42

Trail = tuple[Stage, list[tuple[Clue, Move | None]]]


def _trail(case: Case) -> Trail:
    sources = Sources(case.world)
    found = [(sources.ask(move, case.proof[:place]), move) for place, move in enumerate(case.proof)]
    return case.world.stage, [(sources.briefing(), None), (sources.tell(), None), *found]


def _deduce(trail: Trail) -> None:
    deduction = Deduction(trail[0])
    for clue, move in trail[1]:
        deduction.learn(clue, move)


def _deals(game: Casefiles, level: str, numbers: range) -> list[Deal]:
    return [game.deal_for("bench", number, difficulty=level) for number in numbers]


def _on_new_cases(game: Casefiles, level: str, work: Callable[[Deal], object]) -> Callable[[object], object]:
    """No case comes twice, so no cache can flatter a later round."""
    deals = iter(_deals(game, level, range(1, 10 * _CASES)))
    return lambda _: work(next(deals))


def _tune_beside_the_release(game: Casefiles) -> dict[str, float]:
    here, figures = Path(__file__).parent, {}
    with TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", _RELEASE, "workbench", "content"], cwd=here.parent)
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        command, path = [sys.executable, "-P", str(here / "casefiles_then.py")], {"PYTHONPATH": folder}
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | path, text=True
        ) as release:
            assert release.stdin and release.stdout
            for level in _LEVELS:
                turns = []
                for first in range(1, (_TURNS + 1) * _CASES_A_TURN, _CASES_A_TURN):
                    print(level, first, first + _CASES_A_TURN, file=release.stdin, flush=True)
                    then = float(release.stdout.readline())
                    turns.append(
                        (rate(game.measure, _deals(game, level, range(first, first + _CASES_A_TURN))), then)
                    )
                turns, name = turns[1:], level.capitalize()  # The first turn warms both sides up.
                figures[f"{name} cases measured for Tune, a second"] = median(now for now, _ in turns)
                figures[f"The same against {_RELEASE}, times faster: {name} (target: 2)"] = median(
                    now / then for now, then in turns
                )
    return figures


def run() -> dict[str, float]:
    game, figures = Casefiles(shipped("casefiles")), {}
    trails = [_trail(game.puzzle(deal).case) for deal in _deals(game, "medium", range(1, _CASES + 1))]
    hands, statistics_only, fast, plain, *with_text = median_rates(
        (hand_twin.solve, [hand.model_dump() for hand in yardstick_hands()]),
        (_on_new_cases(game, "medium", partial(game.measure, wanted=["actions"])), range(_CASES)),
        (_deduce, trails),
        (lambda trail: surviving(trail[0], [clue for clue, _ in trail[1]]), trails[::10]),
        *((_on_new_cases(game, level, partial(exported_line, game)), range(_CASES)) for level in _LEVELS),
    )
    for level, each in zip(_LEVELS, with_text, strict=True):
        figures[f"{level.capitalize()} cases to JSON a second, proved and with all their text"] = each
        figures[f"The same against the yardstick, times faster: {level.capitalize()} (target: 10)"] = (
            each / hands
        )
    figures["Proved Medium cases a second, for statistics"] = statistics_only
    figures["Deduction against its plain twin, times faster"] = fast / plain
    return figures | _tune_beside_the_release(game)
