"""Where a request comes from."""

import ipaddress
import re
import secrets
from collections.abc import Collection
from typing import Any

from tornado.web import OutputTransform

from workbench.ui.web.frame import VISITOR_COOKIE

_PROXY_HEADER = re.compile(r"forwarded|^via$|real-ip|client-ip|connecting-ip|^x-scheme$", re.IGNORECASE)
_YEAR_SECONDS = 365 * 24 * 60 * 60


def is_from_this_machine(request: Any, is_websocket: bool) -> bool:
    """A proxy connects from this machine too, so the request must also be just as a browser here sends it."""
    headers = request.headers
    if request.connection.stream.closed() or any(map(_PROXY_HEADER.search, headers)):
        return False
    own, port = request.connection.stream.socket.getsockname()[:2]
    hosts = [host_of(f"{name}:{port}") for name in ("localhost", f"[{own}]" if ":" in own else own)]
    return (
        (request.remote_ip == own or ipaddress.ip_address(request.remote_ip).is_loopback)
        and host_of(request.host) in hosts
        and host_of(headers.get("Origin", request.host)) == host_of(request.host)
        # A bare nginx adds no header and names this server as the host, but never asks to keep the line.
        and request.version == "HTTP/1.1"
        and (is_websocket or headers.get("Connection", "").lower() == "keep-alive")
    )


def is_from_one_of(request: Any, origins: Collection[str]) -> bool:
    """Whether the page that sent it is at one of `origins`, or at the very address that it asks."""
    return host_of(request.headers.get("Origin", request.host)) in map(host_of, (request.host, *origins))


def host_of(address: str) -> str:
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
        if status_code == 200 and headers.get("Content-Type", "").startswith("text/html"):
            cookie = f"{VISITOR_COOKIE}={self._id}; Max-Age={_YEAR_SECONDS}; Path=/; SameSite=Lax"
            headers.add("Set-Cookie", cookie)
        return status_code, headers, chunk
