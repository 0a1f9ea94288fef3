from workbench.ui.web.game_page import game_page
from workbench.ui.web.server import serve_script

serve_script(game_page, "riddles")
