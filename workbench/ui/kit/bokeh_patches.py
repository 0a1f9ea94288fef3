"""Every use of a private part of Panel or Bokeh. Each has a test, since an upgrade may change it."""

import asyncio
import gc
import sys
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from bokeh import models
from bokeh.application.handlers import FunctionHandler, Handler
from bokeh.resources import Resources
from bokeh.server.tornado import BokehTornado
from bokeh.server.urls import per_app_patterns
from bokeh.settings import settings
from panel import Column
from panel.io import document, notebook

from workbench.ui.kit.looks import kit_text
from workbench.ui.kit.pacing import quiet_moment

# After every write to a socket, the event loop may wait this long for a thread that is drawing plots.
_THREAD_SWITCH_SECONDS = 0.001
_NEVER = 1_000_000_000
_panels_sender = document._dispatch_msgs


async def _send_queued_changes(doc: Any) -> None:
    """Panel's sender clears this flag as it ends, which strands any change that was queued just before."""
    if document._WRITE_MSGS.get(doc):
        document._WRITE_BLOCK[doc] = True
    await _panels_sender(doc)


# On import, since pages under plain `panel serve` need it too.
document._dispatch_msgs = _send_queued_changes

_panels_changes, _panels_notebook_sender = notebook.diff, notebook.send
_outboxes: WeakKeyDictionary[Any, deque[Any]] = WeakKeyDictionary()


def _add_to_outbox(doc: Any, binary: bool) -> deque[Any] | None:
    if (message := _panels_changes(doc, binary=binary)) is None:
        return None
    outbox = _outboxes.setdefault(doc, deque())
    outbox.append(message)
    return outbox


def _send_outbox(comm: Any, outbox: deque[Any]) -> None:
    """Until a cell connects, Panel retries each message on its own timer, so a later one may go first."""
    while outbox:
        _panels_notebook_sender(comm, outbox.popleft())


def keep_early_changes() -> None:
    """For a cell that changes before the browser has drawn it. Call it before Panel's scripts are loaded."""
    notebook.diff, notebook.send = _add_to_outbox, _send_outbox
    notebook._JupyterCommManager.js_manager += kit_text("until_drawn.js")


class _OnePageAtATime(Handler):
    """Visitors who arrive together queue up, and those already playing are answered in between."""

    def __init__(self, before: Callable[[Any], Awaitable[None]]) -> None:
        super().__init__()
        self._before = before

    async def on_session_created(self, session_context: Any) -> None:
        await self._before(session_context.request)
        await quiet_moment()

    def modify_document(self, doc: Any) -> None:
        """The page's own handler fills it."""


def keep_prompt(server: Any, before_page: Callable[[Any], Awaitable[None]]) -> None:
    """For when many visitors share the server's one event loop. `before_page` is given each request."""
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    # It looks for mistakes in hand-built Bokeh plots, at a tenth of the time that a page takes.
    settings.perform_document_validation.set_value(False)
    for context in server._tornado.applications.values():
        context.application.add(_OnePageAtATime(before_page))


async def collect_garbage_in_turn(every_seconds: float = 15) -> None:
    """Takes over full collections. Each is as slow as building a page, and must not land beside one."""
    thresholds = gc.get_threshold()
    gc.set_threshold(*thresholds[:2], _NEVER)
    # Panel would start one of its own after every closed tab.
    document._garbage_collect = lambda: None
    try:
        while True:
            await asyncio.sleep(every_seconds)
            await quiet_moment()
            gc.collect()
    finally:
        gc.set_threshold(*thresholds)


def allow_any_origin(server: Any) -> None:
    """Asked for this as it starts, Bokeh prints a warning."""
    server._tornado.websocket_origins.add("*")


def finish_pages_with(server: Any, finish: Callable[[Any], None]) -> None:
    """`finish` is given each page's document, once Panel has put it in its template."""
    for context in server._tornado.applications.values():
        context.application.add(FunctionHandler(finish))


def running_application() -> Any:
    """`panel serve` gives its scripts no way to the server that runs them."""
    return next(found for found in gc.get_objects() if type(found) is BokehTornado)


def sign_with(application: Any, secret: str) -> None:
    """Bokeh takes a key for its tokens and cookies only as it starts."""
    application._sign_sessions, application._secret_key = True, secret.encode()
    application.settings["cookie_secret"] = secret


def route_first(server: Any, routes: Sequence[Any]) -> None:
    """Bokeh puts its pages' routes before any that it is given, and they take a trailing slash too."""
    server._tornado.add_handlers(".*", routes)


def serve_like(application: Any, script: str, paths: Sequence[str]) -> None:
    """Under `panel serve`, that script also answers at those of `paths` that have none of their own."""
    known = application.applications
    for path in set(paths) - known.keys() if script in known else ():
        root = application.prefix + path
        given = {"application_context": known[script], "bokeh_websocket_path": f"{root}/ws"}
        application.add_handlers(".*", [(root + end, handler, given) for end, handler in per_app_patterns])


def share_data_model(component: Any, first: Any) -> None:
    """A page knows only the data models that existed when it opened, so later classes reuse `first`'s."""
    component._data_model, component._data_model__initialized = first._data_model, True


def bokeh_core_scripts() -> list[str]:
    """Left to itself, Bokeh also embeds or links every extension that was imported."""
    resources = Resources(mode="inline", components=["bokeh"])
    return [resources._inline(path) for path in resources._file_paths("js")]


class WatchedColumn(Column):
    """Tells `on_shown` when a notebook displays it, and when its last output is cleared."""

    def __init__(self, content: Any, on_shown: Callable[[bool], object]) -> None:
        super().__init__(content, sizing_mode="stretch_width", margin=0)
        self._on_shown = on_shown

    def _get_model(self, *args: Any, **kwargs: Any) -> Any:
        self._on_shown(True)
        return super()._get_model(*args, **kwargs)

    def _cleanup(self, root: Any = None) -> None:
        super()._cleanup(root)
        self._on_shown(bool(self._models))


class Island(Column):
    """Laid out apart from the page. Else a change to one plot's axis measures and paints every plot again."""

    def _get_model(self, *args: Any, **kwargs: Any) -> Any:
        # Bokeh's layout passes stop at a `Pane`.
        inner = models.Pane(elements=[super()._get_model(*args, **kwargs)], styles={"width": "100%"})
        return models.Column(children=[inner], sizing_mode="stretch_width")
