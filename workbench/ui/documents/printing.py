"""A puzzle as a page to print."""

from workbench.engine.runs import Run
from workbench.ui.contracts import pages_of
from workbench.ui.kit.looks import Look

LOOK = Look(__file__, "documents.css")


def printable_document(run: Run) -> str:
    pages = pages_of(run.game.name)
    title = f"{run.game.title}, seed {run.deal.seed}, {run.game.noun} {run.deal.number}"
    body = pages.printable(run.settings, run.puzzle)
    return str(LOOK.render("sheet.html", title=title, css=pages.look.css, body=body))
