"""How the solver's functions are handed to numba."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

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


def outlined(function: Function) -> Function:
    """As `inner`, for a long function that is seldom reached: it isn't copied into its callers."""
    return cast(Function, njit(**_INNER_OPTIONS)(function))


def entry(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code on disk.

    numba would notice a change to the function's own file but not to those that it calls. It
    names its cache after the function, so the name carries a digest of the whole package.
    """
    function.__qualname__ += f"_{_VERSION}"
    return cast(Function, njit(cache=True, nogil=True, **_OPTIONS)(function))


def _prefetch(_context: Any, _address: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        call = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        for_reading, keep_nearby, is_data = number(0), number(3), number(1)
        builder.call(
            call, [builder.inttoptr(arguments[0], pointer), for_reading, keep_nearby, is_data]
        )

    return types.void(types.int64), emit


# Ask the processor to start fetching the memory at an address. It changes no result.
prefetch = cast(Callable[[int], None], intrinsic(_prefetch))
