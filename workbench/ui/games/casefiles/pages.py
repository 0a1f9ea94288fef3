"""What Casefiles hands to the shared pages."""

from workbench.ui.contracts import GamePages
from workbench.ui.games.casefiles import dossier
from workbench.ui.games.casefiles.charts import CHARTS
from workbench.ui.games.casefiles.desks import HouseholdDesk, SeriesDesk
from workbench.ui.games.casefiles.look import LOOK
from workbench.ui.games.casefiles.screen import CaseScreen

PAGES = GamePages(
    look=LOOK,
    screen=CaseScreen,
    xray=dossier.xray,
    charts=lambda _: CHARTS,
    desks={"Series": SeriesDesk, "Households": HouseholdDesk},
    printable=dossier.printable,
    display=dossier.display,
    emblem=LOOK.render("emblem.html"),
)
