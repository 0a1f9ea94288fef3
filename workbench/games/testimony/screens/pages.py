from functools import lru_cache

from markupsafe import Markup

from workbench.engine.runs import Run
from workbench.games.testimony.balance.bots import habit_of
from workbench.games.testimony.balance.metric_names import RESTRICTIONS
from workbench.games.testimony.content.pieces import Hand
from workbench.games.testimony.content.settings import TestimonySettings
from workbench.games.testimony.generator import finding
from workbench.games.testimony.play.rules import played_out
from workbench.games.testimony.screens.hand_desk import HandDesk
from workbench.games.testimony.screens.look import LOOK
from workbench.games.testimony.screens.screen import CardTable
from workbench.games.testimony.screens.week_desk import WeekDesk
from workbench.ui.contracts import GamePages


@lru_cache(maxsize=32)
def _analysis(settings: TestimonySettings, hand: Hand) -> Markup:
    from workbench.games.testimony.balance.xray import Analysis

    return LOOK.render(
        "analysis.html",
        analysis=Analysis(settings, hand),
        voice=settings.voice,
        players={name: habit_of(skill) for name, skill in settings.ladder.items()},
        restrictions=RESTRICTIONS,
    )


def xray(run: Run) -> Markup:
    from workbench.games.testimony.solver.solver import prospects

    state = run.state
    onward = None if state.ending else played_out(state, prospects(state).best).turns[len(state.turns) :]
    return LOOK.render("xray.html", onward=onward, analysis=_analysis(run.settings, run.puzzle.hand))


def printable(run: Run) -> Markup:
    return LOOK.render("print.html", state=run.puzzle, analysis=_analysis(run.settings, run.puzzle.hand))


def display(run: Run) -> Markup:
    return LOOK.render("display.html", state=run.puzzle)


PAGES = GamePages(
    look=LOOK,
    screen=CardTable,
    lessons=lambda settings: [lesson.title for lesson in settings.tutorial],
    xray=xray,
    desks={"Write a hand": HandDesk, "Week": WeekDesk},
    row_deals={
        "deck": finding.deal_with_card,
        "counters": finding.deal_with_counter,
        "scenarios": finding.deal_with_scenario,
    },
    drafts={"hand": "hand being written"},
    printable=printable,
    display=display,
    emblem=LOOK.render("emblem.svg"),
)
