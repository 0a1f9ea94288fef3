"""Holds back what the server says, so that a test decides what crosses what on the wire."""

import re
from contextlib import contextmanager

from tests.browser.harness import wait_for


class SlowLine:
    """Make it before the page opens."""

    def __init__(self, page):
        self._page, self._held, self._dead = page, None, False
        page.route_web_socket(re.compile("/ws"), self._connect)

    def _connect(self, socket):
        self._socket = socket
        server = socket.connect_to_server()
        server.on_message(self._answered)
        socket.on_message(lambda frame: self._dead or server.send(frame))

    def _answered(self, frame):
        if self._held is None:
            self._socket.send(frame)
        else:
            self._held.append(frame)

    @contextmanager
    def holding_answers(self):
        self._held = []
        yield
        # More may come while these are sent.
        while self._held:
            self.deliver(1)
        self._held = None

    @contextmanager
    def dead_until_it_drops(self):
        """Nothing reaches the server. Then the browser notices, and the page loads again."""
        self._dead = True
        yield
        with self._page.expect_navigation():
            self._socket.close(code=4000)
            self._dead = False

    def count_held(self):
        return len(self._held)

    def deliver(self, count):
        for _ in range(count):
            self._socket.send(self._held.pop(0))

    def wait_until_held(self, text):
        def is_held():
            self._page.evaluate("0")  # Playwright hands over frames only inside its own calls.
            return any(text in str(frame) for frame in self._held)

        wait_for(is_held, 30)
