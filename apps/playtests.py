from workbench.ui.playtests.results_page import results_page
from workbench.ui.web.site import standalone_site

results_page(standalone_site()).servable()
