"""The server's count of time in play. The browser only animates it."""

import time
from collections.abc import Callable


class PlayClock:
    def __init__(self, seconds: Callable[[], float] = time.monotonic) -> None:
        self._seconds = seconds
        self._banked_ms = 0
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def ms(self) -> int:
        return self._banked_ms + (0 if self._since is None else round((self._seconds() - self._since) * 1000))

    def start(self) -> None:
        if self._since is None:
            self._since = self._seconds()

    def stop(self, at: int | None = None) -> None:
        self._banked_ms, self._since = self.ms if at is None else at, None
