"""How the solver's functions are handed to numba."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code allocates nothing, so it can do without numba's reference counts, which are
# atomic operations on every array passed to a function.
_OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
_INNER_OPTIONS = {**_OPTIONS, "no_cpython_wrapper": True}

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_VERSION = hashlib.sha256(_SOURCES).hexdigest()[:12]


def inner(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return cast(Function, njit(forceinline=True, **_INNER_OPTIONS)(function))


def entry(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code on disk.

    numba would notice a change to the function's own file but not to those that it calls. It
    names its cache after the function, so the name carries a digest of the whole package.
    """
    function.__qualname__ += f"_{_VERSION}"
    return cast(Function, njit(cache=True, nogil=True, **_OPTIONS)(function))
