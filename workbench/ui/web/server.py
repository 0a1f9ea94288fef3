"""Runs the app until Ctrl-C or SIGTERM."""

import asyncio
import gc
import logging
import re
import signal
import warnings
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import panel as pn
from bokeh.document import Document
from bokeh.server.auth_provider import AuthProvider
from panel.io.server import get_server
from tornado.web import RequestHandler
from tornado.websocket import WebSocketClosedError

from workbench.engine import apart
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.registry import broken_games, game_named, game_names
from workbench.engine.stand_ins import keep_this_thread_prompt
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
from workbench.ui.kit.pacing import quiet_moment
from workbench.ui.kit.tasks import Tasks
from workbench.ui.plots.figures import render_a_blank
from workbench.ui.web.chores import Chores, waiting_page
from workbench.ui.web.frame import LOOK, PROCESS_HEADER, VISITOR_COOKIE, watch
from workbench.ui.web.gate import Gate, VisitorCookie
from workbench.ui.web.own_pages import OWN_PAGE
from workbench.ui.web.page_processes import PageProcesses, follow_edits
from workbench.ui.web.pages import page_at
from workbench.ui.web.site import Site
from workbench.ui.web.view_only import viewed
from workbench.ui.workspace import Workspace

_CLOSED_TAB_MILLISECONDS = 15_000
_SWEEP_MILLISECONDS = 5_000
_KEEP_ALIVE_MILLISECONDS = 25_000
_MOST_THREADS = 32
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
    site: Site, address: str, port: int, prefix: str, gate: Gate, on_listening: Callable[[int], object]
) -> None:
    """`on_listening` is given the port, which is chosen by the system if `port` is 0."""
    chores, own_pages = Chores(site), PageProcesses(site, partial(_listen_for_own_page, prefix))

    def page(request: Any) -> Any:
        shown = _shown_at(site, request.app_path, request)
        awaited = partial(chores.awaited, request.app_path, shown)
        # An own page that gets here is never run here. It loads again, and then reaches its process.
        if awaited() or shown in (OWN_PAGE + name for name in site.pages):
            return waiting_page(awaited)
        return page_at(site, request.app_path)

    async def before_page(request: Any) -> None:
        await chores.catch_up(request.app_path, _shown_at(site, request.app_path, request))

    def own_page_for(request: Any) -> Path | None:
        path = request.path.removeprefix(prefix)
        shown = _shown_at(site, path, request) if request.path == prefix + path else ""
        is_due = shown.startswith(OWN_PAGE) and not chores.awaited(path, shown)
        return site.pages.get(shown.removeprefix(OWN_PAGE)) if is_due else None

    async def run() -> None:
        server = _listen(site, address, port, prefix, gate, page, before_page)
        route_first(server, [*_slash_routes(prefix), *own_pages.routes(own_page_for)])
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        # A thread that waits for a game that has hung must not keep another visitor's deal waiting.
        loop.set_default_executor(ThreadPoolExecutor(_MOST_THREADS))
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
        keep_this_thread_prompt()
        on_listening(server.port)
        background = asyncio.gather(_warm_up(site, chores), collect_garbage_in_turn(), follow_edits(site))
        await stop.wait()
        background.cancel()
        server.unlisten()
        # Every page's work is about to be cancelled, which Tornado would report as so many errors.
        logging.disable(logging.ERROR)
        warnings.simplefilter("ignore")
        # Now, since the loop does not end while one of its threads waits for a worker.
        for processes in (own_pages, site.pool, apart.crew):
            processes.close()

    try:
        asyncio.run(run())
    finally:
        site.close()


def _shown_at(site: Site, path: str, request: Any) -> str:
    """The game, or the own page, that it is about."""
    asked = {
        name: [it.decode(errors="replace") for it in values] for name, values in request.arguments.items()
    }
    with suppress(WorkbenchError):  # The page says what is wrong with its link.
        if path == "/view":
            return viewed(site, asked)
        if path == "/play":
            return site.playtests.get(asked.get("daily", asked.get("id", [""]))[-1]).game
    return "" if path in ("/home", "/playtests", "/play", "/view") else path[1:]


def _listen_for_own_page(prefix: str, site: Site, gate: AuthProvider) -> Any:
    async def before_page(_: object) -> None:
        site.read_games()

    return _listen(site, "127.0.0.1", 0, prefix, gate, lambda it: page_at(site, it.app_path), before_page)


def serve_script() -> None:
    """For `panel serve apps/*.py`, which runs none of our code until its first visitor has come in."""
    site, document = _take_over_panel_serve(), pn.state.curdoc
    if hasattr(request := document.session_context.request, "visitor"):
        page_at(site, request.app_path).servable()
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


def _listen(
    site: Site,
    address: str,
    port: int,
    prefix: str,
    gate: AuthProvider,
    page: Callable[[Any], Any],
    before_page: Callable[[Any], Awaitable[None]],
) -> Any:
    """The last two are given the request for a page."""
    secret = site.designs.secret()
    try:
        server = get_server(
            dict.fromkeys(_ROUTES, lambda: page(pn.state.curdoc.session_context.request)),
            port=port,
            address=address,
            prefix=prefix,
            location=False,
            cookie_secret=secret,
            secret_key=secret.encode(),
            sign_sessions=True,
            # Whatever is let through here is copied into the page, inside Bokeh's session token.
            include_headers=["Host", PROCESS_HEADER],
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
    allow_any_origin(server)  # The gate judges them.
    finish_pages_with(server, watch)
    keep_prompt(server, before_page)
    asyncio.get_running_loop().set_exception_handler(_unless_tab_closed)
    # Browsers resend a component that was added after the page loaded, which does no harm.
    warnings.filterwarnings("ignore", "reference already known")
    server.start()
    return server


async def _warm_up(site: Site, chores: Chores) -> None:
    """What the first visitors' clicks would otherwise wait for, with their pages answered in between."""
    await chores.warm_up()
    # Full collections stall every page, and need not look at what was only imported.
    for step in (render_a_blank, partial(_build_tune, site), gc.collect, gc.freeze):
        await quiet_moment()
        with suppress(Exception):  # A fault is reported in the game's page.
            step()
    print("Ready.", flush=True)


def _build_tune(site: Site) -> None:
    name, idle = game_names()[0], Tasks(print)
    idle.close()
    tabs = GameTabs(game_named(name), Workspace(site.design()), idle, site.pool.workers(), print).tabs
    tabs.choose(TUNE)
    tabs.body.get_root(Document())
