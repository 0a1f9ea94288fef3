"""Who gets in. Designers' pages are for this machine and those with the password. Players' links are open."""

import asyncio
import hashlib
import hmac
import ipaddress
import re
import secrets
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote
from weakref import WeakSet

from bokeh.server.auth_provider import AuthProvider
from bokeh.util.token import get_token_payload
from tornado.web import OutputTransform, RequestHandler
from tornado.websocket import WebSocketHandler

from workbench.ui.web.frame import ANYONE, AT_THE_MACHINE, ICON, LOOK, SIGNED_IN, VISITOR_COOKIE

_DAYS_SIGNED_IN = 30
_OPEN_PATHS = ("/play", "/play/ws", "/view", "/view/ws")
_WRONG_PASSWORD_SECONDS = 1.0
# Only a page of this app, so that the sign-in cannot send anyone elsewhere.
_OWN_PAGE = re.compile(r"([a-z0-9_-]*|pages/[\w-]+)(\?[!-~]*)?")
_PROXY_HEADER = re.compile(r"forwarded|^via$|real-ip|client-ip|connecting-ip|^x-scheme$", re.IGNORECASE)
_YEAR_SECONDS = 365 * 24 * 60 * 60


class Gate(AuthProvider):
    """Its addresses are relative, so they hold behind any proxy."""

    def __init__(
        self, secret: str, password: str = "", open_to_all: bool = False, origins: Sequence[str] = ()
    ) -> None:
        self._secret, self._origins = secret, origins
        self._is_open, self._trusts_this_machine = open_to_all and not password, not password
        # The same after a restart, which so signs nobody out.
        made = self._signed("a made password")[:20]
        self.notice = (
            "" if password or open_to_all else f"From anywhere but this machine, the password is {made}\n"
        )
        # The cookie holds this, so a new password signs everyone out.
        self._proof = self._signed(f"proof of {password or made}")
        # Browsers share cookies among all the servers of a host, so each server names its own.
        self._cookie = f"workbench_designer_{self._signed(self._proof)[:8]}"
        self._guessing = asyncio.Lock()
        self._signed_in_sockets: WeakSet[Any] = WeakSet()
        super().__init__()

    @property
    def endpoints(self) -> list[tuple[str, type[RequestHandler]]]:
        handlers = {"/login": _Login, "/logout": _Logout}
        return [(path, type(kind.__name__, (kind,), {"gate": self})) for path, kind in handlers.items()]

    @property
    def get_user(self) -> Any:
        return self._user

    @property
    def get_login_url(self) -> Any:
        """Panel puts a dot before it."""

        def address(handler: Any) -> str:
            page = str(handler.request.uri)[len(handler.application.prefix) + 1 :]
            return f"{'/..' * page.startswith('pages/')}/login?page={quote(page, safe='')}"

        return address

    async def admits(self, password: str) -> bool:
        """Wrong guesses queue up, one a second."""
        given = self._signed(f"proof of {password}")
        async with self._guessing:
            if hmac.compare_digest(given, self._proof):
                return True
            await asyncio.sleep(_WRONG_PASSWORD_SECONDS)
            return False

    def sign_in(self, handler: RequestHandler) -> None:
        secure = handler.request.protocol == "https"
        handler.set_signed_cookie(
            self._cookie, self._proof, _DAYS_SIGNED_IN, httponly=True, samesite="Lax", secure=secure
        )

    def sign_out(self, handler: Any) -> None:
        # Another website's form comes without the cookie, and so signs nobody out.
        if self._is_signed_in(handler):
            handler.clear_cookie(self._cookie)
            for socket in list(self._signed_in_sockets):
                if socket.request.visitor == handler.request.visitor:
                    socket.close()

    def _signed(self, text: str) -> str:
        return hmac.new(self._secret.encode(), text.encode(), hashlib.sha256).hexdigest()

    def _is_signed_in(self, handler: RequestHandler) -> bool:
        proof = handler.get_signed_cookie(self._cookie, max_age_days=_DAYS_SIGNED_IN) or b""
        return hmac.compare_digest(proof, self._proof.encode())

    def _user(self, handler: Any) -> str | None:
        handler.request.set_status = handler.set_status  # Bokeh gives a page only the request
        handler.request.admitted_as = self._admitted_as(handler)
        if handler.request.admitted_as == SIGNED_IN and isinstance(handler, WebSocketHandler):
            self._signed_in_sockets.add(handler)
        return "visitor" if handler.request.admitted_as else None

    def _admitted_as(self, handler: Any) -> str:
        request, is_websocket = handler.request, isinstance(handler, WebSocketHandler)
        path = request.path.removeprefix(handler.application.prefix)
        if is_websocket:
            if self._origins and _origin(request) not in map(_host_of, (request.host, *self._origins)):
                return ""
            # Bokeh checks a token's signature, but would let a player's token open any page's websocket.
            if token_payload(request).get("app_path") != (path.removesuffix("/ws") or "/"):
                return ""
        if path in _OPEN_PATHS:
            return ANYONE
        if self._trusts_this_machine and is_from_this_machine(request, is_websocket):
            return AT_THE_MACHINE
        if self._is_signed_in(handler):
            return SIGNED_IN
        return ANYONE if self._is_open else ""


def token_payload(request: Any) -> dict[str, Any]:
    """Of a page's websocket. Nothing has checked its signature yet."""
    try:
        return get_token_payload(request.headers["Sec-WebSocket-Protocol"].split(",")[-1].strip())
    except (KeyError, ValueError):
        return {}


class _Login(RequestHandler):
    gate: Gate

    def get(self, problem: str = "") -> None:
        left = "left" in self.request.query_arguments
        self.write(str(LOOK.render("login.html", css=LOOK.css, icon=ICON, problem=problem, left=left)))

    async def post(self) -> None:
        if not await self.gate.admits(self.get_body_argument("password", "", strip=False)):
            self.set_status(401)
            self.get("That is not the password.")
            return
        self.gate.sign_in(self)
        page = self.get_query_argument("page", "")
        self.redirect("./" + (page if _OWN_PAGE.fullmatch(page) else ""))


class _Logout(RequestHandler):
    gate: Gate

    def post(self) -> None:
        self.gate.sign_out(self)
        self.redirect("./login?left=1", status=303)


def is_from_this_machine(request: Any, is_websocket: bool) -> bool:
    """A proxy connects from this machine too, so the request must also be just as a browser here sends it."""
    headers = request.headers
    if request.connection.stream.closed() or any(map(_PROXY_HEADER.search, headers)):
        return False
    own, port = request.connection.stream.socket.getsockname()[:2]
    hosts = [_host_of(f"{name}:{port}") for name in ("localhost", f"[{own}]" if ":" in own else own)]
    return (
        (request.remote_ip == own or ipaddress.ip_address(request.remote_ip).is_loopback)
        and _host_of(request.host) in hosts
        and _origin(request) == _host_of(request.host)
        # A bare nginx adds no header and names this server as the host, but never asks to keep the line.
        and request.version == "HTTP/1.1"
        and (is_websocket or headers.get("Connection", "").lower() == "keep-alive")
    )


def _origin(request: Any) -> str:
    """Where the page is that sent it."""
    return _host_of(request.headers.get("Origin", request.host))


def _host_of(address: str) -> str:
    """As browsers write it: in small letters, and without a usual port."""
    return re.sub(r"^\w+://|(:80|:443)?(/.*)?$", "", address.lower())


class VisitorCookie(OutputTransform):
    """Every page renews the visitor's id. Safari would drop one that a script wrote after a week."""

    def __init__(self, request: Any) -> None:
        given = request.cookies.get(VISITOR_COOKIE)
        if not (given and re.fullmatch("[0-9a-f]{32}", given.value)):
            request.cookies[VISITOR_COOKIE] = secrets.token_hex(16)
        self._id = request.visitor = request.cookies[VISITOR_COOKIE].value

    def transform_first_chunk(self, status_code: int, headers: Any, chunk: bytes, finishing: bool) -> Any:
        if status_code in (200, 202, 404) and headers.get("Content-Type", "").startswith("text/html"):
            cookie = f"{VISITOR_COOKIE}={self._id}; Max-Age={_YEAR_SECONDS}; Path=/; SameSite=Lax"
            headers.add("Set-Cookie", cookie)
        return status_code, headers, chunk
