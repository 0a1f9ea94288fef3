"""Changes to Bokeh's server that keep clicks prompt while many visitors share its one event loop."""

import asyncio
import gc
import sys
from typing import Any

from bokeh.application.handlers import Handler
from bokeh.settings import settings
from panel.io import document

from workbench.ui.kit.pacing import quiet_moment

# After every write to a socket, the event loop may wait this long for a thread that is drawing plots.
_THREAD_SWITCH_SECONDS = 0.001
_NEVER = 1_000_000_000


class _OnePageAtATime(Handler):
    """Visitors who arrive together queue up, and those already playing are answered in between."""

    async def on_session_created(self, session_context: Any) -> None:
        await quiet_moment()

    def modify_document(self, doc: Any) -> None:
        """The page's own handler fills it."""


def keep_prompt(tornado: Any) -> None:
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    # It looks for mistakes in hand-built Bokeh plots, at a tenth of the time that a page takes.
    settings.perform_document_validation.set_value(False)
    for context in tornado.applications.values():
        context.application.add(_OnePageAtATime())


async def collect_garbage_in_turn(every_seconds: float = 15) -> None:
    """Takes over full collections. Each is as slow as building a page, and must not land beside one."""
    thresholds = gc.get_threshold()
    gc.set_threshold(*thresholds[:2], _NEVER)
    # Panel would start one of its own after every closed tab.
    document._garbage_collect = lambda: None
    try:
        while True:
            await asyncio.sleep(every_seconds)
            await quiet_moment()
            gc.collect()
    finally:
        gc.set_threshold(*thresholds)
