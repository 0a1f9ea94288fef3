from workbench.ui.playtests.player_page import player_page
from workbench.ui.web.site import standalone_site

player_page(standalone_site()).servable()
