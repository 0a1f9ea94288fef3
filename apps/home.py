from workbench.ui.web.home import home_page
from workbench.ui.web.server import serve_script

serve_script(home_page)
