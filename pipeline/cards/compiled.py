"""Numba compilation, with a cache that cannot serve old machine code."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

from pipeline.store import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])

CACHE = Path(os.environ.get("CARDODDS_CACHE") or user_cache_path("cardodds"))

_step = partial(numba.extending.register_jitable, _nrt=False, error_model="numpy")


def compiled(function: Function) -> Function:
    """For a loop that Python calls. It releases the GIL, so shards run side by side in threads."""
    # Numba notices edits to a function's own file only, so the folder names all that it imports.
    folder = CACHE / fingerprint.of_code(function.__module__)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    numba.config.CACHE_DIR = str(folder)
    cache = os.access(folder, os.W_OK)
    return cast(Function, numba.njit(nogil=True, cache=cache, error_model="numpy")(function))


def kernel(function: Function) -> Function:
    """For a step that only compiled code calls, and that allocates no array.

    Skipping the Python wrapper halves its compile time, and skipping reference counts makes
    passing arrays to it free.
    """
    return cast(Function, _step()(function))


def inlined_kernel(function: Function) -> Function:
    """For a step with so many arrays that passing them would take as long as its work."""
    return cast(Function, _step(forceinline=True)(function))
