"""What Casefiles hands to the shared pages, with those that show a case's secrets, such as the X-ray."""

from typing import Any

from markupsafe import Markup

from workbench.engine.runs import Run
from workbench.games.casefiles.case.vocabulary import TECHNIQUES
from workbench.games.casefiles.play.accusation import story, true_answer
from workbench.games.casefiles.play.moves import Accusation, accusing
from workbench.games.casefiles.play.rules import State
from workbench.games.casefiles.screens.desks import HouseholdDesk, SeriesDesk
from workbench.games.casefiles.screens.look import LOOK, drawing
from workbench.games.casefiles.screens.screen import CaseScreen
from workbench.games.casefiles.screens.theme_desk import ThemeDesk
from workbench.games.casefiles.shipping.puzzle_file import all_evidence
from workbench.games.casefiles.solver.explanation import still_open
from workbench.games.casefiles.solver.proof import depth_of
from workbench.games.casefiles.solver.review import deduction_of, explained
from workbench.ui.contracts import GamePages


def _solved(state: State) -> dict[str, Any]:
    case, world, stage = state.case, state.world, state.world.stage
    return {
        "case": case,
        "world": world,
        "stage": stage,
        "drawing": drawing(stage.rooms, stage.plan),
        "briefing": state.view.evidence[0].text,
        "tell": state.narrator.tell(state.sources.tell()),
        "story": story(world, state.narrator),
        "steps": explained(state, case.proof),
        "depth": TECHNIQUES[depth_of(state.sources)],
        "accusation": str(accusing(stage, Accusation.of(true_answer(world)))),
    }


def xray(run: Run) -> Markup:
    deduction = deduction_of(run.view)
    return LOOK.render(
        "xray.html",
        answers_left=deduction.answers_left(),
        still_open=still_open(deduction),
        **_solved(run.puzzle),
    )


def display(run: Run) -> Markup:
    return LOOK.render("display.html", **_solved(run.puzzle))


def printable(run: Run) -> Markup:
    """For two: a detective, and somebody who reads out KOA's pages."""
    start = run.puzzle
    rules = {"actions": start.actions_left, "tell_delay": start.tell_delay, "rulebook": start.rulebook}
    return LOOK.render(
        "printable.html", **rules, **all_evidence(start.sources, start.narrator), **_solved(start)
    )


PAGES = GamePages(
    look=LOOK,
    screen=CaseScreen,
    lessons=lambda settings: [lesson.title for lesson in settings.tutorial],
    xray=xray,
    desks={"Series": SeriesDesk, "Households": HouseholdDesk, "Theme maker": ThemeDesk},
    printable=printable,
    display=display,
    emblem=LOOK.render("emblem.html"),
)
