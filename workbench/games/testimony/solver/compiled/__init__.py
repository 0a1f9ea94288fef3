"""The hot loops, compiled by Numba when first called. A set of cards is a bitmask in hand order."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import njit
from numba.extending import register_jitable

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_DIGEST = hashlib.blake2b(_SOURCES, digest_size=4).hexdigest()
# Each of these leaves out code that would only take time to compile.
_LEAN = {"no_cfunc_wrapper": True, "error_model": "numpy"}


def compiled(function: Callable[..., Any]) -> Any:
    """For a function that Python calls. It is cached on disk, with all that it calls.

    Numba notices changes only to a function's own file, so the cached name holds a digest of all. Compiled
    code therefore reads nothing of the workbench from outside this folder.
    """
    function.__qualname__ += f"_{_DIGEST}"
    try:
        return njit(cache=True, nogil=True, **_LEAN)(function)
    except RuntimeError:  # There is no folder to write a cache in, so each process compiles for itself.
        return njit(nogil=True, **_LEAN)(function)


allocating = register_jitable(**_LEAN)
"""For a function that only compiled code calls. To Python it stays a plain function."""
helper = register_jitable(_nrt=False, **_LEAN)
"""The same for one that makes no array, and so need not count references, which is slow."""
inlined = register_jitable(_nrt=False, forceinline=True, **_LEAN)
