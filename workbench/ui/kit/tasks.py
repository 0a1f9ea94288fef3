"""Work that runs beside the page, and ends with it."""

import asyncio
import logging
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import Any, TypeVar

import panel as pn
from panel.io.state import set_curdoc

from workbench.engine.errors import WorkbenchError
from workbench.studies.sampling.samples import Progress
from workbench.ui.kit.layout import Slot
from workbench.ui.kit.pacing import quiet_moment
from workbench.ui.kit.setting_names import in_words

T = TypeVar("T")

_PROGRESS_SECONDS = 0.25
UNEXPECTED = "Something went wrong in the workbench itself. The server's log has the details."

log = logging.getLogger(__name__)


class Tasks:
    """At most one task a key: starting another cancels the older one, whose result nobody wants."""

    def __init__(self, on_error: Callable[[str], object]) -> None:
        self._on_error = on_error
        self._running: dict[object, asyncio.Task[None]] = {}
        self._closed, self._turn = False, asyncio.Lock()
        self._document = pn.state.curdoc
        self._loaded: asyncio.Event | None = None
        # While a page loads, Panel drops or reorders changes to it, so its tasks wait until it has.
        if self._document is not None and self._document.session_context:
            loaded = self._loaded = asyncio.Event()
            pn.state.onload(loaded.set)
            pn.state.on_session_destroyed(lambda _: self.close())

    @property
    def is_served(self) -> bool:
        return self._loaded is not None

    @property
    def is_page_gone(self) -> bool:
        """A closed page's tasks run on until the server sweeps it away, which takes a while."""
        context: Any = self.is_served and self._document and self._document.session_context
        return bool(context and context.session) and not context.session.connection_count

    def start(
        self,
        key: object,
        work: Callable[[], Coroutine[Any, Any, object]],
        on_error: Callable[[str], object] | None = None,
    ) -> None:
        """With no event loop, as in a script, the work is done before this returns."""
        self.cancel(key)
        if self._closed:
            return
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            asyncio.run(self._guarded(work, on_error))
            return
        task = self._running[key] = loop.create_task(self._guarded(work, on_error))
        task.add_done_callback(lambda _: self._running.get(key) is task and self._running.pop(key))

    def after(self, key: object, seconds: float, call: Callable[[], object]) -> None:
        async def later() -> None:
            await asyncio.sleep(seconds)
            call()

        self.start(key, later)

    def in_order(self, work: Callable[[], T], then: Callable[[Callable[[], T]], object]) -> None:
        """A served page does `work` on a thread, after any given earlier. `then` can ask for its result."""

        async def in_turn() -> None:
            async with self._turn:
                done = asyncio.ensure_future(asyncio.to_thread(work))
                await asyncio.wait([done])
                then(done.result)

        if self.is_served:
            self.start(object(), in_turn)
        else:
            then(work)

    def in_its_own_turn(self, content: Any) -> Any:
        """A layout for `content`, which joins a served page later, with other visitors answered before."""
        if not self.is_served:
            return content
        slot = Slot()

        async def fill() -> None:
            await quiet_moment()
            slot.fill(content)

        self.start(slot, fill)
        return slot.layout

    def is_running(self, key: object) -> bool:
        return key in self._running

    def cancel(self, key: object) -> None:
        if task := self._running.pop(key, None):
            task.cancel()

    def close(self) -> None:
        self._closed = True
        for key in list(self._running):
            self.cancel(key)

    async def _guarded(
        self, work: Callable[[], Coroutine[Any, Any, object]], on_error: Callable[[str], object] | None
    ) -> None:
        if self._loaded:
            await self._loaded.wait()
        with set_curdoc(self._document) if self.is_served else nullcontext():
            try:
                await work()
            except WorkbenchError as error:
                (on_error or self._on_error)(in_words(error))
            except Exception:
                log.exception("A background task failed")
                (on_error or self._on_error)(UNEXPECTED)


class _Abandoned(Exception):
    """Raised inside a thread whose task was cancelled."""


async def with_progress(work: Callable[[Progress], T], on_progress: Callable[[int], object]) -> T:
    """Runs `work(progress)` on a thread. `on_progress` gets the running total; cancelling stops the work."""
    abandoned = threading.Event()
    done = 0

    def progress(more: int) -> None:
        nonlocal done
        done += more
        if abandoned.is_set():
            raise _Abandoned

    # A thread of its own, or a few long studies would take all those that short work shares.
    thread = ThreadPoolExecutor(1)
    running = asyncio.wrap_future(thread.submit(work, progress))
    thread.shutdown(wait=False)
    try:
        while not (await asyncio.wait([running], timeout=_PROGRESS_SECONDS))[0]:
            on_progress(done)
        return running.result()
    finally:
        abandoned.set()
        running.cancel()
