"""A puzzle as a page to print, or as a picture in a notebook."""

from markupsafe import Markup

from workbench.design.collections.collection import PuzzleCollection
from workbench.engine.runs import Run
from workbench.ui.contracts import pages_of
from workbench.ui.kit.looks import Look

LOOK = Look(__file__, "documents.css")

_ANSWERS = Markup("<!--answers-->")


def printable_document(run: Run) -> str:
    pages = pages_of(run.game.name)
    title = f"{run.game.title}, seed {run.deal.seed}, {run.game.noun} {run.deal.number}"
    body = pages.printable(run)
    return str(LOOK.render("sheet.html", title=title, css=pages.look.css, body=body))


def pack_document(collection: PuzzleCollection) -> str:
    """Every puzzle, and then on pages of their own, every solution."""
    pages, sheets = pages_of(collection.game), []
    for place, entry in enumerate(collection.entries, 1):
        puzzle, _, answers = pages.printable(entry.kept.run()).partition(_ANSWERS)
        dated = f" · {date}" if (date := collection.date_of(place)) else ""
        sheets.append((f"{collection.place_noun.capitalize()} {place}{dated}", puzzle, answers))
    body = LOOK.render("pack.html", sheets=sheets)
    return str(LOOK.render("sheet.html", title=collection.name, css=pages.look.css, body=body))


def notebook_picture(run: Run) -> str:
    """In a frame of its own, so that its styles and the notebook's leave each other alone."""
    pages = pages_of(run.game.name)
    inner = LOOK.render("picture.html", css=pages.look.css, body=pages.display(run))
    return str(LOOK.render("frame.html", title=run.game.title, inner=str(inner)))
