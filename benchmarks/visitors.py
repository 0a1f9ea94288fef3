"""A visitor with no browser: it opens a page and speaks Bokeh's protocol, so dozens fit on one machine."""

import asyncio
import html
import json
import re
import time
from collections.abc import Iterator
from typing import Any

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

_PATIENCE_SECONDS = 120
AS_A_BROWSER = {"Connection": "keep-alive"}


def _objects(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        if tree.get("type") == "object":
            yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for branch in tree:
            yield from _objects(branch)


class Visitor:
    """It keeps each surface's HTML, and clicks by sending what the surface's script would."""

    def __init__(self) -> None:
        self._html: dict[str, str] = {}
        self._surface_of: dict[str, str] = {}
        self._changed = asyncio.Event()
        self._sent = 0

    async def open(self, url: str, path: str, query: str = "") -> "Visitor":
        page = await AsyncHTTPClient().fetch(
            f"{url}{path}?{query}", headers=AS_A_BROWSER, request_timeout=_PATIENCE_SECONDS
        )
        token = re.search(r'"token":"([^"]+)"', page.body.decode())[1]
        request = HTTPRequest(f"{url}{path}/ws".replace("http", "ws", 1), headers={"Origin": url})
        self._socket = await websocket_connect(request, subprotocols=["bokeh", token])
        # As browsers do, or TCP would hold each click back for 40 ms.
        self._socket.protocol.set_nodelay(True)
        for _ in range(3):
            await self._socket.read_message()
        self._reading = asyncio.create_task(self._read())
        self._send("PULL-DOC-REQ", {})
        await self.sees("")
        self._send_event("document_ready", [])
        return self

    def close(self) -> None:
        self._socket.close()
        self._reading.cancel()

    def find(self, pattern: str) -> list[tuple[str, re.Match[str]]]:
        return [(key, match) for key, text in self._html.items() for match in re.finditer(pattern, text)]

    async def sees(self, pattern: str) -> None:
        await self._until(lambda: self.find(pattern))

    def buttons(self, action: str) -> list[tuple[str, str]]:
        """The surface and value of each enabled button with this action."""
        tags = [(key, match[0]) for key, match in self.find(f'<[^<>]*data-(?:act|submit)="{action}"[^<>]*>')]
        values = [
            (key, re.search('data-value="([^"]*)"', tag)) for key, tag in tags if " disabled" not in tag
        ]
        return [(key, html.unescape(value[1]) if value else "") for key, value in values]

    async def click(self, action: str, place: int = 0, **fields: str) -> float:
        """The seconds until the server's answer changes the page."""
        buttons = self.buttons(action)
        key, value = buttons[place % len(buttons)]
        before, started = dict(self._html), time.perf_counter()
        data = [
            ["action", action],
            ["value", value],
            ["fields", {name: [text] for name, text in fields.items()}],
        ]
        model = {"id": self._surface_of[key]}
        self._send_event("data_event", [["model", model], ["data", {"type": "map", "entries": data}]])
        await self._until(lambda: self._html != before)
        return time.perf_counter() - started

    async def _until(self, condition: Any) -> None:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    def _send_event(self, name: str, entries: list[Any]) -> None:
        event = {"type": "event", "name": name, "values": {"type": "map", "entries": entries}}
        self._send(
            "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]}
        )

    def _send(self, kind: str, content: dict[str, Any]) -> None:
        self._sent += 1
        for part in ({"msgid": str(self._sent), "msgtype": kind}, {}, content):
            self._socket.write_message(json.dumps(part))

    async def _read(self) -> None:
        while (message := await self._socket.read_message()) is not None:
            content = json.loads(message) if isinstance(message, str) else {}
            for model in _objects(content):
                data = model.get("attributes", {}).get("data")
                if isinstance(data, dict) and data.get("name", "").startswith("Surface"):
                    self._surface_of[data["id"]] = model["id"]
                    self._html[data["id"]] = data.get("attributes", {}).get("html", "")
            for event in content.get("events", ()):
                if event.get("attr") == "html":
                    self._html[event["model"]["id"]] = event["new"]
            self._changed.set()
