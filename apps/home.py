from workbench.ui.web.home import home_page
from workbench.ui.web.site import standalone_site

home_page(standalone_site()).servable()
