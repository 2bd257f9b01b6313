"""Progress, on stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def say(stage: str, message: str) -> None:
    sys.stderr.write(f"{stage:<10}{message}\n")


def done(stage: str, work: str | None, started: float) -> None:
    say(stage, f"{work} ({time.perf_counter() - started:.1f} s)" if work else "up to date")


@contextmanager
def bar(stage: str, total: int) -> Iterator[Callable[[], None]]:
    """Yields a function to call after each step. Only a terminal gets a bar."""
    if not (total and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(stage, total=total)
        yield lambda: progress.advance(task)
