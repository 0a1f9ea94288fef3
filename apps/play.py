from workbench.ui.playtests.player_page import player_page
from workbench.ui.web.server import serve_script

serve_script(player_page)
