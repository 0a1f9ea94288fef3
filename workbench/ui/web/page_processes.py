"""Each of a designer's own pages runs in a process of its own, which is a second server on the same store.

Visitors reach it only through this server and its gate.
"""

import asyncio
import hmac
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from bokeh.server.auth_provider import AuthProvider
from tornado.httpclient import AsyncHTTPClient, HTTPClientError, HTTPRequest, HTTPResponse
from tornado.routing import Matcher
from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler, websocket_connect

from workbench.engine.apart import Limit, Worker, limited, use_workers_too
from workbench.engine.errors import WorkbenchError
from workbench.ui.web.frame import ICON, LOOK, PROCESS_HEADER, VISITOR_COOKIE
from workbench.ui.web.gate import token_payload
from workbench.ui.web.site import Site

SECONDS_A_CALL = 120
_KEY_HEADER, _ADMITTED_HEADER = "X-Workbench-Key", "X-Workbench-Admitted"
_FOLLOW_SECONDS = 0.2
# After the first, a visitor is shown a waiting page. It comes back for the real one within the second.
_PATIENCE_SECONDS, _PAGE_KEPT_SECONDS = 0.3, 10
_PING_SECONDS = 25
_LAST_WORDS_SECONDS = 10
_LARGEST_MESSAGE = 2**30

Listen = Callable[[Site, AuthProvider], Any]
"""Gives a server on a free port of this machine. It must be importable."""


class PageProcess:
    def __init__(self, site: Site, file: Path, listen: Listen) -> None:
        self.made_from = file.read_bytes(), site.arguments
        self.name, self._key = secrets.token_hex(8), secrets.token_hex()
        self._worker = Worker()
        self._port: Future[int] = Future()
        self.problem, self.is_problem_told = "", False
        """Why it has stopped."""
        self.builds: dict[tuple[str, str], asyncio.Task[HTTPResponse | None]] = {}
        """By visitor and address, the pages that are asked for and not yet handed over."""
        start = partial(_start, site.arguments, listen, self._key)
        self.thread = threading.Thread(target=self._run, args=(start, file), daemon=True)
        self.thread.start()

    def _run(self, start: Callable[[], int], file: Path) -> None:
        try:
            self._port.set_result(self._worker.run(start))
            self._worker.run(partial(_serve, file, SECONDS_A_CALL))
        except Exception as error:
            self.stop(str(error))
            if not self._port.done():
                self._port.set_result(0)

    def stop(self, problem: str = "") -> None:
        self.problem = self.problem or problem
        self._worker.kill()

    async def request_like(self, request: Any, scheme: str) -> HTTPRequest:
        port = await asyncio.shield(asyncio.wrap_future(self._port))
        if self.problem:  # Its port may be another program's by now.
            raise ConnectionError
        headers = {"Host": request.host, "Cookie": f"{VISITOR_COOKIE}={request.visitor}"}
        headers |= {PROCESS_HEADER: self.name, _KEY_HEADER: self._key, _ADMITTED_HEADER: request.admitted_as}
        address = f"{scheme}://127.0.0.1:{port}{request.path}?{request.query}"
        return HTTPRequest(
            address, headers=headers, connect_timeout=0, request_timeout=0, follow_redirects=False
        )

    async def answer_to(self, request: Any) -> HTTPResponse | None:
        """None if it has stopped."""
        client = AsyncHTTPClient(force_instance=True, max_buffer_size=_LARGEST_MESSAGE)
        try:
            return await client.fetch(await self.request_like(request, "http"), raise_error=False)
        except (OSError, HTTPClientError):
            # Its last words may still be on their way.
            await asyncio.to_thread(self.thread.join, _LAST_WORDS_SECONDS)
            self.stop("The page gave no answer. Load it again.")
            return None
        finally:
            client.close()

    async def build(self, request: Any, key: tuple[str, str]) -> HTTPResponse | None:
        page, task = await self.answer_to(request), asyncio.current_task()
        asyncio.get_running_loop().call_later(
            _PAGE_KEPT_SECONDS, lambda: self.builds.get(key) is task and self.builds.pop(key)
        )
        return page


class PageProcesses:
    """A page has one for designers and one for all its view-only visitors, from its first visit on."""

    def __init__(self, site: Site, listen: Listen) -> None:
        self._site, self._listen = site, listen
        self._running: dict[tuple[Path, bool], PageProcess] = {}

    def routes(self, page_for: Callable[[Any], Path | None]) -> list[Any]:
        """`page_for` gives the file of the page that a request is for, if it is for one."""

        def page(request: Any) -> Callable[[], PageProcess] | None:
            if not (file := page_for(request)):
                return None
            return partial(self._process_for, file, request.path.endswith(f"/pages/{file.stem}"))

        def named(ending: str, request: Any) -> Callable[[], PageProcess] | None:
            name = token_payload(request).get("headers", request.headers).get(PROCESS_HEADER)
            found = next((each for each in self._running.values() if each.name == name), None)
            return (lambda: found) if found and request.path.endswith(ending) else None

        ways = ((partial(named, "/ws"), _Socket), (partial(named, "/alive"), _Free), (page, _Page))
        return [(_Leading(way), handler) for way, handler in ways]

    def _process_for(self, file: Path, is_for_designers: bool) -> PageProcess:
        old = self._running.get((file, is_for_designers))
        if old and not old.is_problem_told and old.made_from == (file.read_bytes(), self._site.arguments):
            return old
        if old:
            old.stop("The page was changed while it was being built. Load it again.")
        new = self._running[file, is_for_designers] = PageProcess(self._site, file, self._listen)
        return new

    def close(self) -> None:
        for process in self._running.values():
            process.stop()


async def follow_edits(site: Site) -> None:
    """Those that were made in the other process."""
    while site.folder:
        await asyncio.sleep(_FOLLOW_SECONDS)
        site.work.refresh()


@dataclass
class _Leading(Matcher):
    """The handler is given a way to the process, which starts only once the gate has let the visitor in."""

    to: Callable[[Any], Callable[[], PageProcess] | None]

    def match(self, request: Any) -> dict[str, Any] | None:
        request.page_process = self.to(request)
        return {} if request.page_process else None


class _Page(RequestHandler):
    request: Any
    application: Any

    async def get(self) -> None:
        gate = self.application.auth_provider
        if not gate.get_user(self):
            self.redirect(f".{gate.get_login_url(self)}")
            return
        process, key = self.request.page_process(), (self.request.visitor, self.request.uri)
        if key not in process.builds:
            process.builds[key] = asyncio.create_task(process.build(self.request, key))
        build, headers = process.builds[key], self.request.headers
        # A program does not come back, and a browser that reloads with no cookie is not known when it does.
        comes_back = "text/html" in headers.get("Accept", "") and (
            "Cookie" in headers or "Cache-Control" not in headers
        )
        await asyncio.wait([build], timeout=_PATIENCE_SECONDS if comes_back else None)
        self.set_header("Cache-Control", "no-store")
        if not build.done():
            ahead = takewhile(lambda it: it is not build, process.builds.values())
            self.set_status(202)
            self._show("building.html", process=process.name, ahead=sum(not it.done() for it in ahead))
            return
        process.builds.pop(key, None)
        if page := build.result():
            self.set_status(page.code)
            self.write(page.body)
        else:
            process.is_problem_told = True
            self._show("fault.html", problem=process.problem)

    def _show(self, body: str, **context: Any) -> None:
        root = "./" + "../" * self.request.path.removeprefix(self.application.prefix).count("/", 1)
        self.write(str(LOOK.render("plain.html", css=LOOK.css, icon=ICON, body=body, root=root, **context)))


class _Free(RequestHandler):
    """Answers once the process can attend to this visitor. Only its own pages know its name."""

    request: Any

    async def get(self) -> None:
        process, self.request.admitted_as = self.request.page_process(), ""
        own = [it for (who, _), it in process.builds.items() if who == self.request.visitor and not it.done()]
        await (asyncio.wait(own) if own else process.answer_to(self.request))
        self.set_status(204)


class _Socket(WebSocketHandler):
    request: Any
    application: Any
    ping_interval, ping_timeout = _PING_SECONDS, 0
    _far_end: Any = None

    def prepare(self) -> None:
        if not self.application.auth_provider.get_user(self):
            raise HTTPError(403)

    def check_origin(self, origin: str) -> bool:
        return True  # The gate has judged it.

    def select_subprotocol(self, subprotocols: list[str]) -> str:
        self._subprotocols = subprotocols
        return "bokeh"

    async def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        try:
            self._far_end = await websocket_connect(
                await self.request.page_process().request_like(self.request, "ws"),
                on_message_callback=self._pass_on,
                subprotocols=self._subprotocols,
                max_message_size=_LARGEST_MESSAGE,
            )
        except (OSError, HTTPClientError):
            self.close()
            return
        self._far_end.protocol.set_nodelay(True)
        if self.ws_connection is None:  # The browser left meanwhile.
            self._far_end.close()

    def on_message(self, message: str | bytes) -> None:
        with suppress(WebSocketClosedError):
            self._far_end.write_message(message, isinstance(message, bytes))

    def on_close(self) -> None:
        if self._far_end:
            self._far_end.close()

    def _pass_on(self, message: str | bytes | None) -> None:
        with suppress(WebSocketClosedError):
            if message is None:
                self.close()
            else:
                self.write_message(message, isinstance(message, bytes))


# The rest runs in the page's process.


class _BehindTheGate(AuthProvider):
    """Anyone at this machine could reach the port, but only the first server has the key."""

    login_url = "/login"

    def __init__(self, key: str) -> None:
        self._key = key
        super().__init__()

    @property
    def get_user(self) -> Any:
        return self._user

    def _user(self, handler: Any) -> str | None:
        request = handler.request
        request.set_status, request.admitted_as = handler.set_status, request.headers.get(_ADMITTED_HEADER)
        is_ours = hmac.compare_digest(request.headers.get(_KEY_HEADER, "").encode(), self._key.encode())
        return "visitor" if is_ours else None


_runner, _tasks = asyncio.Runner(), set[asyncio.Task[None]]()


def _start(arguments: tuple[Any, ...], listen: Listen, key: str) -> int:
    async def start() -> int:
        _tasks.add(asyncio.create_task(follow_edits(site)))
        return listen(site, _BehindTheGate(key)).port

    use_workers_too()
    site = Site(*arguments)
    return _runner.run(start())


def _serve(file: Path, seconds: float) -> None:
    words = "This page was stopped.", ""
    with limited(Limit(seconds, str(file), WorkbenchError, lambda: words, is_per_call=True)):
        _runner.get_loop().run_forever()
