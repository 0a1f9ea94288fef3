"""What Casefiles hands to the shared pages."""

from workbench.ui.casefiles import dossier
from workbench.ui.casefiles.charts import CHARTS
from workbench.ui.casefiles.desks import HouseholdDesk, SeriesDesk
from workbench.ui.casefiles.look import LOOK
from workbench.ui.casefiles.screen import CaseScreen
from workbench.ui.contracts import GamePages

PAGES = GamePages(
    look=LOOK,
    screen=CaseScreen,
    xray=dossier.xray,
    charts=CHARTS,
    desks={"Series": SeriesDesk, "Households": HouseholdDesk},
    printable=dossier.printable,
    display=dossier.display,
    emblem=LOOK.render("emblem.html"),
)
