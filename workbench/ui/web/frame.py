"""What surrounds every served page: the request, and the HTML document."""

import hashlib
import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any
from urllib.parse import quote

import panel as pn

from workbench.lab.store.database import StoreDamaged, StoreFailed
from workbench.ui.kit.layout import stack
from workbench.ui.kit.looks import TOKENS_CSS, Look
from workbench.ui.kit.surface import surface

LOOK = Look(__file__, "web.css", "web.js")
ICON = "data:image/svg+xml," + quote(LOOK.render("logo.svg"))

VISITOR_COOKIE = "workbench_visitor"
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
    """Tells browsers apart, so that each finds its own working designs. It grants nothing."""
    given = str(pn.state.cookies.get(VISITOR_COOKIE, ""))
    if re.fullmatch("[0-9a-f]{32}", given):
        return given
    # Not random: Bokeh rebuilds a page that is slow to connect from its token, which has no cookie yet.
    return hashlib.blake2b(pn.state.curdoc.session_context.id.encode(), digest_size=16).hexdigest()


def visitor_mark(visitor_id: str) -> Any:
    """For a page with no `document` of ours, so that its visitor finds their edits again."""
    cookie = f"{VISITOR_COOKIE}={visitor_id}; max-age=31536000; path=/; samesite=lax"
    return pn.pane.HTML(f"<script>document.cookie = `{cookie}`</script>", height=0, margin=0)


def naming_store_faults(page: Callable[..., Any]) -> Callable[..., Any]:
    """Bokeh shows a blank page for one that raises."""

    @wraps(page)
    def build(*arguments: Any, **named: Any) -> Any:
        try:
            return page(*arguments, **named)
        except (StoreDamaged, StoreFailed) as error:
            message = surface(LOOK)
            message.show("fault.html", problem=str(error))
            return document("Workbench", surface(LOOK), message)

    return build


def can_sign_out() -> bool:
    context = pn.state.curdoc and pn.state.curdoc.session_context
    return bool(getattr(context, "logout_url", None))


def document(title: str, header: Any, *body: Any, visitor_id: str = "") -> Any:
    template = _Template(_DOCUMENT)
    template.add_panel("page", stack(header, stack(*body, styles=_BODY), gap=0))
    cookie = f"{VISITOR_COOKIE}={visitor_id}" if visitor_id else ""
    for name, value in {"page_title": title, "tokens": TOKENS_CSS, "icon": ICON, "cookie": cookie}.items():
        template.add_variable(name, value)
    return template
