"""A designer's own dashboards, from the `pages` of the folder that the server was given."""

import json
import logging
from pathlib import Path
from typing import Any

import panel as pn

from workbench.design.text.text_files import decode, read_bytes
from workbench.engine.errors import failure_text, unknown_name
from workbench.ui.web import frame
from workbench.ui.web.links import read_link
from workbench.ui.web.site import Site
from workbench.ui.web.visits import Visit
from workbench.ui.workspace import Workspace

OWN_PAGE = "pages/"

log = logging.getLogger(__name__)


def own_page(site: Site, name: str) -> Any:
    if name not in site.pages:
        raise unknown_name("page", name, site.pages)
    workspace = Visit(site, frame.visitor(), read_link(frame.arguments(), ())).workspace
    return run_page(site.pages[name], workspace)


def run_page(path: Path, workspace: Workspace) -> Any:
    """What the file makes servable joins the page by itself. This gives a page only if that fails."""
    problem = ""
    try:
        with workspace.building_a_page():
            exec(compile(_source(path), path, "exec"), {"__name__": "page", "__file__": str(path)})
    except (Exception, SystemExit) as error:
        log.exception("The page %s failed", path.name)
        problem = f"This page could not be built. {failure_text(error, str(path))}"
    if pn.config.template:  # Panel would add it later, over any message and without a part that it needs.
        pn.state.template.server_doc()
        pn.config.template = None
    if pn.state.curdoc.roots and not problem:
        return None
    pn.state.curdoc.clear()
    return frame.fault_page(problem or f"{path.name} shows nothing. Call .servable() on what it should show.")


def _source(path: Path) -> str:
    """Of a notebook, its code cells without the lines that only IPython understands."""
    if path.suffix == ".py":
        return decode(read_bytes(path), path.name)
    # With no limit on its size, since one that has been run holds megabytes of output.
    notebook = json.loads(path.read_bytes())
    cells = ("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code")
    return "\n".join(line for cell in cells for line in cell.splitlines() if not line.startswith(("%", "!")))
