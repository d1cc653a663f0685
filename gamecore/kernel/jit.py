"""Compiling with Numba where it is there, and running the same code as Python where it is not."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

try:
    import numba
except ImportError:
    numba = None

COMPILED = numba is not None and not numba.config.DISABLE_JIT
READY = "ready"  # a file in a cache folder that says that all its kernels are compiled

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Streams = NDArray[np.uint64]
F = TypeVar("F", bound=Callable[..., Any])

# Without Numba's reference counting, passing arrays costs nothing, but nothing can be allocated.
_FAST = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def jit(function: F) -> F:
    """Compile a function that Python calls, and cache it on disk. It cannot allocate arrays."""
    if not COMPILED:
        return function
    source = Path(function.__code__.co_filename)
    if not source.is_file():
        return cast("F", numba.njit(**_FAST)(function))
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder(source.parent))
    try:
        return cast("F", numba.njit(cache=True, **_FAST)(function))
    finally:
        numba.config.CACHE_DIR = usual


def part(function: F) -> F:
    """Compile a function that only other compiled functions call. This is quicker to compile."""
    if not COMPILED:
        return function
    return cast("F", numba.njit(no_cpython_wrapper=True, **_FAST)(function))


def hot(function: F) -> F:
    """As `part`, for a small function on the hottest path: LLVM pastes it into its callers."""
    if not COMPILED:
        return function
    return cast("F", numba.njit(no_cpython_wrapper=True, forceinline=True, **_FAST)(function))


def template(function: F) -> F:
    """For a function that takes compiled functions: its caller is cached only if it is inlined."""
    return cast("F", numba.njit(inline="always", **_FAST)(function)) if COMPILED else function


@cache
def cache_folder(sources: Path) -> Path:
    """Where the code in a folder is cached.

    Numba notices a change only in a function's own file, so the name covers every file that it
    may call or take a constant from. The folder is the user's: an installation may be read-only.
    """
    stamp = sha256(f"{sys.version} {numba.__version__}".encode())
    for path in sorted({*sources.glob("*.py"), *Path(__file__).parent.glob("*.py")}):
        stamp.update(f"{path} {path.stat().st_mtime_ns}".encode() + path.read_bytes())
    name = f"{sources.name}-{stamp.hexdigest()[:16]}"
    own = user_cache_path("gamecore", appauthor=False) / name
    chosen = Path(root, name) if (root := os.environ.get("GAMECORE_CACHE")) else own
    if _writable(chosen):
        return chosen
    folder = own if _writable(own) else Path(tempfile.mkdtemp(prefix="gamecore-"))
    if os.path.exists(chosen / READY) and not (folder / READY).exists():
        _copy(chosen, folder)  # someone has compiled for all, but Numba must be able to write
    return folder


def _writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def _copy(shared: Path, folder: Path) -> None:
    """Whole files only, and the marker last, since another process may be reading."""
    with suppress(OSError):  # what is missing is compiled
        for path in [*shared.glob("*/*.nb[ic]"), shared / READY]:
            target = folder / path.relative_to(shared)
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(path, partial := target.with_name(f"{target.name}.{os.getpid()}"))
            partial.replace(target)
