"""The hot loops, compiled by numba and cached on disk. A set of cards is a bitmask in hand order."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import njit

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_DIGEST = hashlib.blake2b(_SOURCES, digest_size=4).hexdigest()


def jitted(function: Callable[..., Any], inline: str = "never") -> Any:
    """numba's cache notices changes only to a function's own file, so the cached name holds a digest of all.

    Compiled code therefore reads nothing of the workbench from outside this folder.
    """
    function.__qualname__ += f"_{_DIGEST}"
    return njit(cache=True, nogil=True, inline=inline)(function)


def inlined(function: Callable[..., Any]) -> Any:
    return jitted(function, "always")
