from workbench.ui.web.game_page import game_page
from workbench.ui.web.site import standalone_site

game_page(standalone_site(), "riddles").servable()
