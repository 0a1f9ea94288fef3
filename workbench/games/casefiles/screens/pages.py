"""What Casefiles hands to the shared pages, with those that show a case's secrets, such as the X-ray."""

from typing import Any

from markupsafe import Markup

from workbench.engine.runs import Run
from workbench.games.casefiles.case.evidence import Sources
from workbench.games.casefiles.case.vocabulary import TECHNIQUES
from workbench.games.casefiles.case.world import Case
from workbench.games.casefiles.play import rules
from workbench.games.casefiles.play.accusation import story, true_answer
from workbench.games.casefiles.play.moves import Accusation, accusing
from workbench.games.casefiles.screens import dossier
from workbench.games.casefiles.screens.desks import HouseholdDesk, SeriesDesk
from workbench.games.casefiles.screens.look import LOOK, drawing
from workbench.games.casefiles.screens.screen import CaseScreen
from workbench.games.casefiles.shipping.puzzle_file import all_evidence
from workbench.games.casefiles.solver.explanation import still_open
from workbench.games.casefiles.solver.proof import depth_of
from workbench.ui.contracts import GamePages


def _solved(settings: Any, case: Case) -> dict[str, Any]:
    world, stage = case.world, case.world.stage
    state = rules.start(settings, world)
    return {
        "case": case,
        "world": world,
        "stage": stage,
        "drawing": drawing(stage.rooms, stage.plan),
        "briefing": state.view.evidence[0].text,
        "tell": state.narrator.tell(Sources(world).tell()),
        "story": story(world, state.narrator),
        "steps": rules.explained(state, case.proof),
        "depth": TECHNIQUES[depth_of(world)],
        "accusation": str(accusing(stage, Accusation.of(true_answer(world)))),
    }


def xray(run: Run) -> Markup:
    deduction = run.view.deduction()
    context = _solved(run.settings, run.puzzle.case)
    return LOOK.render(
        "xray.html", answers_left=deduction.answers_left(), still_open=still_open(deduction), **context
    )


def display(run: Run) -> Markup:
    return LOOK.render("display.html", **_solved(run.settings, run.puzzle.case))


def printable(run: Run) -> Markup:
    """For two: a detective, and somebody who reads out KOA's pages."""
    case = run.puzzle.case
    settings = run.settings.at(case.world.recipe.difficulty)
    return LOOK.render(
        "printable.html",
        actions=settings.rules.actions,
        tell_delay=settings.rules.tell_delay,
        rulebook=settings.rulebook,
        **all_evidence(case.world, rules.start(settings, case.world).narrator),
        **_solved(settings, case),
    )


PAGES = GamePages(
    look=LOOK,
    screen=CaseScreen,
    xray=dossier.xray,
    desks={"Series": SeriesDesk, "Households": HouseholdDesk},
    printable=dossier.printable,
    display=dossier.display,
    emblem=LOOK.render("emblem.html"),
)
