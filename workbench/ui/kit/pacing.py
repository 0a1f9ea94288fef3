"""Keeps slow building, such as a page or a figure, from running back to back on the event loop."""

import asyncio
import time
from weakref import WeakKeyDictionary

_QUIET_SECONDS = 0.02
_MOST_WAITS = 10

_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


async def quiet_moment() -> None:
    """Await this just before slow work. Callers return one at a time, with waiting clicks answered between.

    A click takes several turns of the loop, so without this it would wait for several slow pieces.
    """
    async with _queues.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        for _ in range(_MOST_WAITS):
            started = time.monotonic()
            await asyncio.sleep(_QUIET_SECONDS)
            if time.monotonic() - started < 2 * _QUIET_SECONDS:
                return
