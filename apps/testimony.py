from workbench.ui.web.server import serve_script

serve_script()
