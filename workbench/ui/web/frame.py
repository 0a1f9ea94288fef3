"""What surrounds every served page: the request, and the HTML document."""

import re
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import quote

import panel as pn

from workbench.ui.kit.layout import stack
from workbench.ui.kit.looks import TOKENS_CSS, Look

LOOK = Look(__file__, "web.css")
ICON = "data:image/svg+xml," + quote(LOOK.render("logo.svg"))

_VISITOR_COOKIE = "workbench_visitor"
_DOCUMENT = (Path(__file__).parent / "document.html").read_text(encoding="utf-8")
_BODY = {
    "width": "100%",
    "max-width": "1560px",
    "margin": "0 auto",
    "padding": "10px clamp(8px, 1.2vw, 16px) 24px",
}


class _Template(pn.Template):
    def __repr__(self) -> str:
        # Panel asks for this on every page, and its own describes every component.
        return "Workbench page"


def arguments() -> dict[str, list[str]]:
    found = pn.state.session_args
    return {name: [value.decode(errors="replace") for value in values] for name, values in found.items()}


def visitor() -> str:
    """Tells browsers apart, so that each finds its own unsaved work. It grants nothing."""
    given = str(pn.state.cookies.get(_VISITOR_COOKIE, ""))
    return given if re.fullmatch("[0-9a-f]{32}", given) else secrets.token_hex(16)


def document(title: str, header: Any, *body: Any, visitor_id: str = "") -> Any:
    template = _Template(_DOCUMENT)
    template.add_panel("page", stack(header, stack(*body, styles=_BODY), gap=0))
    cookie = f"{_VISITOR_COOKIE}={visitor_id}" if visitor_id else ""
    for name, value in {"page_title": title, "tokens": TOKENS_CSS, "icon": ICON, "cookie": cookie}.items():
        template.add_variable(name, value)
    return template
