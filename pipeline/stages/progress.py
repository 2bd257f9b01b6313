"""Progress, on stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Event


def say(stage: str, message: str) -> None:
    sys.stderr.write(f"{stage:<10}{message}\n")


def done(stage: str, work: str | None, started: float) -> None:
    say(stage, f"{work} ({time.perf_counter() - started:.1f} s)" if work else "up to date")


@contextmanager
def bar(stage: str, total: int | None = None) -> Iterator[Callable[..., None]]:
    """Yields a function to call after each step. Only a terminal gets a bar.

    Once the block is left, as on Ctrl-C, that function stops any thread that still calls it.
    """
    left = Event()
    show: Callable[[int], None] | None = None

    def advance(steps: int = 1) -> None:
        if left.is_set():
            raise CancelledError
        if show:
            show(steps)

    with ExitStack() as on_exit:
        on_exit.callback(left.set)
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            progress = on_exit.enter_context(Progress(console=Console(stderr=True), transient=True))
            show = partial(progress.advance, progress.add_task(stage, total=total))
        yield advance
