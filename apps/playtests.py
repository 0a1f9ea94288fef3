from workbench.ui.playtests.results_page import results_page
from workbench.ui.web.server import serve_script

serve_script(results_page)
