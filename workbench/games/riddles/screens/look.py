"""The templates, styles and script of the riddles pages."""

from workbench.games.riddles.screens.pictures import item_picture, picture_of, portrait
from workbench.ui.kit.looks import Look

LOOK = Look(__file__, "kitchen.css", "papers.css", "kitchen.js")
LOOK.environment.globals.update(item_picture=item_picture, picture_of=picture_of, portrait=portrait)
