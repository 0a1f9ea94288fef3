"""What the shared pages need from riddles."""

from functools import partial

from markupsafe import Markup

from workbench.design.loading import shipped
from workbench.engine.runs import Run
from workbench.games.riddles.game import Riddles
from workbench.games.riddles.generator.generator import pool_notes
from workbench.games.riddles.lint import menu
from workbench.games.riddles.play.rules import State
from workbench.games.riddles.screens.desks import IngredientDesk, WritingDesk
from workbench.games.riddles.screens.look import LOOK
from workbench.games.riddles.screens.screen import KitchenScreen
from workbench.games.riddles.solver.explanation import RiddleStudy
from workbench.games.riddles.solver.solver import Answers
from workbench.games.riddles.solver.timing import planner
from workbench.ui.contracts import GamePages

_COMING = 5
_AT_A_GLANCE = 10


def xray(run: Run) -> Markup:
    state: State = run.state
    settings, riddle = state.settings, state.riddle
    order = state.shift.orders[state.shift.opening.sources[state.level]]
    return LOOK.render(
        "xray.html",
        settings=settings,
        riddle=riddle,
        study=RiddleStudy(riddle.order, riddle.level, riddle, settings),
        route=planner(settings, settings.standards.cooks.fastest).plan(riddle.text, riddle.level).right.steps,
        coming=order[state.position + 1 :][:_COMING] if state.status == "playing" else (),
        notes=list(pool_notes(settings)),
    )


def _decks(template: str, most: int | None, run: Run) -> Markup:
    """Each level's riddles once, in serving order, with a right plate."""
    settings, shift = run.settings, run.puzzle.shift
    decks = {
        level: [
            (riddle, Answers.of(riddle.order, settings, level).quickest())
            for riddle in list(dict.fromkeys((*order, *menu(settings).pools.get(level, ()))))[:most]
        ]
        for level, order in shift.orders.items()
    }
    return LOOK.render(template, settings=settings, shift=shift, decks=decks)


PAGES = GamePages(
    look=LOOK,
    screen=KitchenScreen,
    xray=xray,
    desks={"Write a riddle": WritingDesk, "Add an ingredient": IngredientDesk},
    drafts={"writer": "riddle being written"},
    printable=partial(_decks, "deck.html", None),
    display=partial(_decks, "display.html", _AT_A_GLANCE),
    emblem=LOOK.render("emblem.html", kitchen=shipped(Riddles.name).kitchen),
)
