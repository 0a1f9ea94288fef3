"""Tests wait for conditions. This is the only file in which ruff lets them sleep."""

import asyncio
import time

# Only a test that is failing waits this long.
PATIENCE_SECONDS = 180


def wait_for(condition, seconds=PATIENCE_SECONDS):
    """Gives the first true result of `condition`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "Timed out"
        time.sleep(0.05)
    return result


async def until(condition, seconds=PATIENCE_SECONDS):
    """The same, while the event loop goes on."""
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result


async def next_turn():
    """Lets the event loop go round once."""
    await asyncio.sleep(0)
