"""Generating proved cases, with and without their text, and the bitmask deduction against its plain twin."""

from functools import partial

from benchmarks.timing import median_rates, yardstick_hands
from tests.games.casefiles.twin import surviving
from tests.games.testimony import twin as hand_twin
from workbench.cli.common import exported_line
from workbench.design.loading import first_release, shipped
from workbench.engine.deals import Deal
from workbench.games.casefiles.case.evidence import Sources
from workbench.games.casefiles.case.facts import Clue, Move
from workbench.games.casefiles.case.world import Case, Stage
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.game import Casefiles
from workbench.games.casefiles.solver.deduction import Deduction

_CASES = 200

Trail = tuple[Stage, list[tuple[Clue, Move | None]]]


def _trail(case: Case) -> Trail:
    sources = Sources(case.world)
    found = [(sources.ask(move, case.proof[:place]), move) for place, move in enumerate(case.proof)]
    return case.world.stage, [(sources.briefing(), None), (sources.tell(), None), *found]


def _deduce(trail: Trail) -> None:
    deduction = Deduction(trail[0])
    for clue, move in trail[1]:
        deduction.learn(clue, move)


def _deals(settings: CasefileSettings, level: str) -> list[Deal]:
    return [
        Casefiles(settings).deal_for("bench", number, difficulty=level) for number in range(1, _CASES + 1)
    ]


def run() -> dict[str, float]:
    now, first = shipped("casefiles"), first_release("casefiles")
    written = {
        "the first release's Medium (target: 18)": (first, "medium"),
        "Medium (target: 10)": (now, "medium"),
        "Hard (target: 10)": (now, "hard"),
    }
    game, deals = Casefiles(now), _deals(now, "medium")
    trails = [_trail(game.puzzle(deal).case) for deal in deals]
    hands, statistics_only, with_bots, fast, plain, *with_text = median_rates(
        (hand_twin.solve, [hand.model_dump() for hand in yardstick_hands()]),
        (lambda deal: game.measure(deal, ["actions"]), deals),
        (lambda deal: game.measure(deal), deals[::2]),
        (_deduce, trails),
        (lambda trail: surviving(trail[0], [clue for clue, _ in trail[1]]), trails[::10]),
        *((partial(exported_line, Casefiles(each[0])), _deals(*each)) for each in written.values()),
    )
    figures = {}
    for name, rate in zip(written, with_text, strict=True):
        figures[f"Proved cases to JSON a second, with all their text: {name.split(' (')[0]}"] = rate
        figures[f"The same against the yardstick, times faster: {name}"] = rate / hands
    return figures | {
        "Proved Medium cases a second, for statistics": statistics_only,
        "Medium cases measured a second, with every bot, opener and theme trial": with_bots,
        "Deduction against its plain twin, times faster": fast / plain,
    }
