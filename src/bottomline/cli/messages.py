"""Warnings and progress, on standard error."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

_QUIET_SECONDS, _LOG_SECONDS = 1.5, 15


def tell(message: str) -> None:
    # Messages quote files, whose control characters must not reach the terminal.
    print("".join(c if c.isprintable() or c == "\n" else "?" for c in message), file=sys.stderr, flush=True)


@contextlib.contextmanager
def progress(shown: bool = True) -> Iterator[Callable[..., None]]:
    """Yield `update(text, done=0, total=None)`: a bar on a terminal, else a line now and then."""
    started = last = time.monotonic()
    with contextlib.ExitStack() as stack:
        bar = None

        def update(text: str, done: int = 0, total: int | None = None) -> None:
            nonlocal bar, last
            now = time.monotonic()
            if not sys.stderr.isatty():
                if now - last >= _LOG_SECONDS:
                    last = now
                    tell(text)
            elif shown and (total or now - started >= _QUIET_SECONDS):
                if bar is None:
                    from rich.console import Console
                    from rich.progress import BarColumn, Progress, TimeElapsedColumn

                    columns = ("{task.description}", BarColumn(), TimeElapsedColumn())
                    bar = stack.enter_context(
                        Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
                    )
                    bar.add_task(text, total=total)
                bar.update(bar.task_ids[0], description=text, completed=done, total=total)

        yield update
