"""What a designer's own code prints goes to standard error, so that a command's output stays whole."""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout

_lock = threading.Lock()
_redirection = ExitStack()
_callers: list[None] = []


@contextmanager
def printing_aside() -> Iterator[None]:
    """Threads share one redirection, since with one each they could restore each other's."""
    with _lock:
        if not _callers:
            _redirection.enter_context(redirect_stdout(sys.stderr))
        _callers.append(None)
    try:
        yield
    finally:
        with _lock:
            _callers.pop()
            if not _callers:
                _redirection.close()
