"""What the shared pages need from riddles."""

from markupsafe import Markup

from workbench.design.loading import shipped
from workbench.engine.runs import Run
from workbench.games.riddles.content.settings import RiddleSettings
from workbench.games.riddles.game import Riddles
from workbench.games.riddles.generator.generator import pool_notes
from workbench.games.riddles.language.orders import Plate
from workbench.games.riddles.lint import menu
from workbench.games.riddles.play.puzzle import Riddle, Shift
from workbench.games.riddles.play.rules import State
from workbench.games.riddles.screens.desks import IngredientDesk, WritingDesk
from workbench.games.riddles.screens.look import LOOK
from workbench.games.riddles.screens.screen import KitchenScreen
from workbench.games.riddles.solver.explanation import study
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
        study=study(riddle.order, riddle.level, riddle, settings),
        route=planner(settings, settings.standards.cooks.fastest).plan(riddle.text, riddle.level).right.steps,
        coming=order[state.position + 1 :][:_COMING] if state.status == "playing" else (),
        notes=pool_notes(settings),
    )


def _decks(
    settings: RiddleSettings, shift: Shift, most: int | None = None
) -> dict[int, list[tuple[Riddle, Plate]]]:
    """Each level's riddles once, in serving order, with a right plate."""
    return {
        level: [
            (riddle, Answers.of(riddle.order, settings, level).quickest())
            for riddle in list(dict.fromkeys((*order, *menu(settings).pools.get(level, ()))))[:most]
        ]
        for level, order in shift.orders.items()
    }


def printable(run: Run) -> Markup:
    settings, shift = run.settings, run.puzzle.shift
    return LOOK.render("deck.html", settings=settings, shift=shift, decks=_decks(settings, shift))


def display(run: Run) -> Markup:
    settings, shift = run.settings, run.puzzle.shift
    return LOOK.render(
        "display.html", settings=settings, shift=shift, decks=_decks(settings, shift, _AT_A_GLANCE)
    )


PAGES = GamePages(
    look=LOOK,
    screen=KitchenScreen,
    xray=xray,
    desks={"Write a riddle": WritingDesk, "Add an ingredient": IngredientDesk},
    printable=printable,
    display=display,
    emblem=LOOK.render("emblem.html", kitchen=shipped(Riddles.name).kitchen),
)
