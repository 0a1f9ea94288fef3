"""The hot loops, compiled by numba and cached on disk. A set of cards is a bitmask in hand order."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import njit

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_DIGEST = hashlib.blake2b(_SOURCES, digest_size=4).hexdigest()


def njit_across_modules(function: Callable[..., Any]) -> Any:
    """For a function that calls into another module of this folder.

    numba's cache notices changes only to a function's own file, so the cached name holds a digest of all.
    """
    function.__qualname__ += f"_{_DIGEST}"
    return njit(cache=True, nogil=True)(function)
