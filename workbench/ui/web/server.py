"""Runs the app until Ctrl-C or SIGTERM."""

import asyncio
import gc
import logging
import re
import signal
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import panel as pn
from bokeh.document import Document
from panel.io.server import get_server
from tornado.web import RequestHandler
from tornado.websocket import WebSocketClosedError

from workbench.engine.errors import InputError
from workbench.engine.registry import broken_games, game_named, game_names
from workbench.studies.sampling.batches import Measure, Series
from workbench.ui.contracts import pages_of
from workbench.ui.game_tabs import TUNE, GameTabs
from workbench.ui.kit.bokeh_patches import (
    allow_any_origin,
    collect_garbage_in_turn,
    finish_pages_with,
    keep_prompt,
    route_first,
    running_application,
    serve_like,
    sign_with,
)
from workbench.ui.kit.tasks import Tasks
from workbench.ui.plots.figures import render_a_blank
from workbench.ui.web.frame import LOOK, VISITOR_COOKIE, watch
from workbench.ui.web.gate import Gate, VisitorCookie
from workbench.ui.web.pages import page_at
from workbench.ui.web.site import Site
from workbench.ui.workspace import Workspace

_CLOSED_TAB_MILLISECONDS = 15_000
_SWEEP_MILLISECONDS = 5_000
_KEEP_ALIVE_MILLISECONDS = 25_000
# Games and a designer's pages come and go while the server runs, so the last two take any name.
_ROUTES = ("/", "/play", "/view", r"/pages/([\w-]+)", r"/(?!(?:alive|login|logout)$)([\w-]+)")
_COME_AGAIN = """{% block head %}<meta http-equiv="refresh" content="0">
<link rel="icon" href="data:,">{% endblock %}{% block body %}{% endblock %}"""


class _Alive(RequestHandler):
    """What a page that lost its connection asks, until the server is back."""

    def get(self) -> None:
        self.set_status(204)


class _Icon(RequestHandler):
    """What Panel's templates ask for. Bokeh has one only outside the prefix."""

    def get(self) -> None:
        self.set_header("Content-Type", "image/svg+xml")
        self.write(str(LOOK.render("logo.svg")))


class _ToProperAddress(RequestHandler):
    """Every address inside a page is relative, so it works only from the page's own address."""

    def initialize(self, ending: str) -> None:
        self._ending = ending

    def get(self, name: str, slashes: str = "") -> None:
        query = self.request.query and f"?{self.request.query}"
        self.redirect(f"./{'../' * len(slashes)}{name}{self._ending}{query}")


def _slash_routes(prefix: str) -> list[Any]:
    """A page has no slash at its end, and the prefix has one."""
    above, _, last = map(re.escape, prefix.rpartition("/"))
    routes = [(rf"{re.escape(prefix)}/(?:pages/)?([\w-]+)(/+)", _ToProperAddress, {"ending": ""})]
    return routes + [(rf"{above}/({last})(|//+)", _ToProperAddress, {"ending": "/"})] * bool(prefix)


def serve(
    site: Site, address: str, port: int, prefix: str, gate: Gate, on_ready: Callable[[int], object]
) -> None:
    """`on_ready` is given the port, which is chosen by the system if `port` is 0."""

    async def run() -> None:
        server = _listen(site, address, port, prefix, gate)
        allow_any_origin(server)  # The gate judges them.
        finish_pages_with(server, watch)
        route_first(server, _slash_routes(prefix))
        keep_prompt(server)
        stop = asyncio.Event()
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(_unless_tab_closed)
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
        server.start()
        on_ready(server.port)
        collecting = asyncio.create_task(collect_garbage_in_turn())
        await stop.wait()
        collecting.cancel()
        server.unlisten()
        # Every page's work is about to be cancelled, which Tornado would report as so many errors.
        logging.disable(logging.ERROR)
        warnings.simplefilter("ignore")

    # Browsers resend a component that was added after the page loaded, which does no harm.
    warnings.filterwarnings("ignore", "reference already known")
    try:
        _warm_up(site)
        asyncio.run(run())
    finally:
        site.close()


def _page_asked_for(site: Site) -> Any:
    return page_at(site, pn.state.curdoc.session_context.request.app_path)


def serve_script() -> None:
    """For `panel serve apps/*.py`, which runs none of our code until its first visitor has come in."""
    site, document = _take_over_panel_serve(), pn.state.curdoc
    if hasattr(document.session_context.request, "visitor"):
        _page_asked_for(site).servable()
        watch(document)
    else:  # It came before there was a gate.
        document.template = _COME_AGAIN


@cache
def _take_over_panel_serve() -> Site:
    """It has no way to pass options, and keeps `/` for its own index. A sign-in of Panel's own stays."""
    site, application = Site(home="home"), running_application()
    routes: list[tuple[str, type[RequestHandler]]] = [("/alive", _Alive)]
    theirs = application.auth_provider
    application.add_transform(VisitorCookie)
    if not (theirs.get_user or theirs.get_user_async):
        gate = application.auth_provider = Gate(site.designs.secret())
        sign_with(application, site.designs.secret())
        routes += gate.endpoints
        print(gate.notice, end="", flush=True)
    application.add_handlers(".*", [(application.prefix + path, handler) for path, handler in routes])
    serve_like(application, "/home", [f"/{name}" for name in (*game_names(), *broken_games())])
    return site


def _unless_tab_closed(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A tab that closes while a plot is on its way is nothing to report."""
    if not isinstance(context.get("exception"), WebSocketClosedError):
        loop.default_exception_handler(context)


def _listen(site: Site, address: str, port: int, prefix: str, gate: Gate) -> Any:
    secret = site.designs.secret()
    try:
        return get_server(
            dict.fromkeys(_ROUTES, lambda: _page_asked_for(site)),
            port=port,
            address=address,
            prefix=prefix,
            location=False,
            cookie_secret=secret,
            secret_key=secret.encode(),
            sign_sessions=True,
            # Whatever is let through here is copied into the page, inside Bokeh's session token.
            include_headers=["Host"],
            include_cookies=[VISITOR_COOKIE],
            use_xheaders=True,
            unused_session_lifetime_milliseconds=_CLOSED_TAB_MILLISECONDS,
            check_unused_sessions_milliseconds=_SWEEP_MILLISECONDS,
            keep_alive_milliseconds=_KEEP_ALIVE_MILLISECONDS,
            extra_patterns=[("/alive", _Alive), ("/favicon.ico", _Icon)],
            transforms=[VisitorCookie],
            auth_provider=gate,
        )
    except OSError as error:
        raise InputError(
            f"Cannot listen on {address}, port {port}: {error.strerror}. Try another --port."
        ) from None


def _warm_up(site: Site) -> None:
    """Imports and compiles before the server listens, so that no visitor's click waits for it."""
    for place, name in enumerate(game_names()):
        # A fault is reported in the game's page. A game in one file has nothing to compile.
        with suppress(Exception):
            pages_of(name)
            if not place:
                _build_tune(site, name)
            if not game_named(name).settings_type.follows_defaults:
                _measure_one(site, name)
    render_a_blank()
    # Full collections stall every page, and need not look at what was only imported.
    gc.collect()
    gc.freeze()


def _measure_one(site: Site, name: str) -> None:
    """Here, and on every worker."""
    lane, game = site.pool.workers(), game_named(name)(site.design()[name])
    deal = game.deal_for("warm-up")
    chunk = Series(game, deal.seed, deal.options).chunk(Measure(), range(1, 2))
    chunk()
    for _ in range(lane.count):
        lane.executor.submit(chunk)


def _build_tune(site: Site, name: str) -> None:
    idle = Tasks(print)
    idle.close()
    tabs = GameTabs(game_named(name), Workspace(site.design()), idle, site.pool.workers(), print).tabs
    tabs.choose(TUNE)
    tabs.body.get_root(Document())
