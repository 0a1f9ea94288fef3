"""A puzzle as a page to print, or as a picture in a notebook."""

from workbench.engine.runs import Run
from workbench.ui.contracts import pages_of
from workbench.ui.kit.looks import Look

LOOK = Look(__file__, "documents.css")


def printable_document(run: Run) -> str:
    pages = pages_of(run.game.name)
    title = f"{run.game.title}, seed {run.deal.seed}, {run.game.noun} {run.deal.number}"
    body = pages.printable(run.settings, run.puzzle)
    return str(LOOK.render("sheet.html", title=title, css=pages.look.css, body=body))


def notebook_picture(run: Run) -> str:
    """In a frame of its own, so that its styles and the notebook's leave each other alone."""
    pages = pages_of(run.game.name)
    inner = LOOK.render("picture.html", css=pages.look.css, body=pages.display(run.settings, run.puzzle))
    return str(LOOK.render("frame.html", title=run.game.title, inner=str(inner)))
