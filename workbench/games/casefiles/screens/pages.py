"""What Casefiles hands to the shared pages."""

from workbench.games.casefiles.screens import dossier
from workbench.games.casefiles.screens.desks import HouseholdDesk, SeriesDesk
from workbench.games.casefiles.screens.look import LOOK
from workbench.games.casefiles.screens.screen import CaseScreen
from workbench.ui.contracts import GamePages

PAGES = GamePages(
    look=LOOK,
    screen=CaseScreen,
    xray=dossier.xray,
    desks={"Series": SeriesDesk, "Households": HouseholdDesk},
    printable=dossier.printable,
    display=dossier.display,
    emblem=LOOK.render("emblem.html"),
)
