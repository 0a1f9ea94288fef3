"""A designer's own dashboards, from the `pages` of the folder that the server was given."""

import json
import logging
from pathlib import Path
from typing import Any

import panel as pn

from workbench.design.text.text_files import decode, read_bytes
from workbench.engine.own.watchdog import failure_text
from workbench.ui.kit.surface import surface
from workbench.ui.web import frame
from workbench.ui.web.links import read_link
from workbench.ui.web.site import Site
from workbench.ui.web.visits import Visit
from workbench.ui.workspace import VISITED, Workspace

log = logging.getLogger(__name__)


@frame.naming_store_faults
def own_page(site: Site, name: str) -> Any:
    visitor = frame.visitor()
    workspace = Visit(site, visitor, read_link(frame.arguments(), ())).workspace
    return pn.Column(frame.visitor_mark(visitor), run_page(site.pages[name], workspace), margin=0)


def run_page(path: Path, workspace: Workspace) -> Any:
    """What the file makes servable joins the page by itself. This gives only a message, if it fails."""
    message, token = surface(frame.LOOK), VISITED.set(workspace)
    try:
        exec(compile(_source(path), path, "exec"), {"__name__": "page", "__file__": str(path)})
        if not pn.state.curdoc.roots:
            message.show(
                "fault.html", problem=f"{path.name} shows nothing. Call .servable() on what it should show."
            )
    except (Exception, SystemExit) as error:
        log.exception("The page %s failed", path.name)
        message.show("fault.html", problem=f"This page could not be built. {failure_text(error, str(path))}")
    finally:
        VISITED.reset(token)
    return message


def _source(path: Path) -> str:
    """Of a notebook, its code cells without the lines that only IPython understands."""
    text = decode(read_bytes(path), path.name)
    if path.suffix == ".py":
        return text
    cells = ("".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code")
    return "\n".join(line for cell in cells for line in cell.splitlines() if not line.startswith(("%", "!")))
