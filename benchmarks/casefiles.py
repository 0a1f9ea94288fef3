"""Generating proved cases, with and without their text, and the bitmask deduction against its plain twin."""

from benchmarks.timing import median_rates, yardstick_hands
from tests.games.casefiles.twin import surviving
from tests.games.testimony import twin as hand_twin
from workbench.cli.common import exported_line
from workbench.design.loading import shipped
from workbench.games.casefiles.case.evidence import Sources
from workbench.games.casefiles.case.facts import Clue, Move
from workbench.games.casefiles.case.world import Case, Stage
from workbench.games.casefiles.game import GAME
from workbench.games.casefiles.solver.deduction import Deduction

_CASES_A_DIFFICULTY = 200

Trail = tuple[Stage, list[tuple[Clue, Move | None]]]


def _trail(case: Case) -> Trail:
    sources = Sources(case.world)
    found = [(sources.ask(move, case.proof[:place]), move) for place, move in enumerate(case.proof)]
    return case.world.stage, [(sources.briefing(), None), (sources.tell(), None), *found]


def _deduce(trail: Trail) -> None:
    deduction = Deduction(trail[0])
    for clue, move in trail[1]:
        deduction.learn(clue, move)


def run() -> dict[str, float]:
    settings = shipped("casefiles")
    deals = [
        GAME.deal(settings, "bench", number, difficulty=level)
        for level in settings.difficulties
        for number in range(1, _CASES_A_DIFFICULTY + 1)
    ]
    trails = [_trail(GAME.puzzle(settings, deal)) for deal in deals]
    with_text, statistics_only, with_bots, fast, plain, hands = median_rates(
        (lambda deal: exported_line(GAME, settings, deal), deals),
        (lambda deal: GAME.measure(settings, deal, ["actions"]), deals),
        (lambda deal: GAME.measure(settings, deal), deals),
        (_deduce, trails),
        (lambda trail: surviving(trail[0], [clue for clue, _ in trail[1]]), trails[::10]),
        (hand_twin.solve, [hand.model_dump() for hand in yardstick_hands()]),
    )
    return {
        "Proved cases to JSON a second, with all their text": with_text,
        "The same against the hand twin's solving, times faster": with_text / hands,
        "Proved cases a second, for statistics": statistics_only,
        "Cases measured a second, with every bot, opener and theme trial": with_bots,
        "Deduction against its plain twin, times faster": fast / plain,
    }
