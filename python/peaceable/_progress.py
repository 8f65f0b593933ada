"""How far a run has come, and the line that shows it."""

import sys
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from ._errors import warn

# A shorter run shows nothing.
FIRST_LINE_SECONDS = 0.7
# A notebook sends each line to the browser.
NEXT_LINE_SECONDS = 0.2


class Progress(NamedTuple):
    """What a `progress` function is given. A figure that the run has not reported is None."""

    share: float | None
    """Of a count that is done, from 0 to 1."""
    found: int | None
    """The solutions that an enumeration has found so far."""
    best: int | None
    """The best objective so far."""
    bound: int | None
    """No objective is better than this."""
    seconds: float

    def __str__(self) -> str:
        figures = [
            self.share is not None and f"{int(1000 * self.share) / 10}% counted",
            self.found is not None and f"{self.found:,} found",
            self.best is not None and f"best {self.best}",
            self.bound is not None and f"bound {self.bound}",
        ]
        return f"{self.seconds:.0f} s: {', '.join(each for each in figures if each) or 'working'}"


class Display:
    """Passes the news of one run on: to a function, or to standard error, which a notebook shows too."""

    def __init__(self, progress: bool | Callable[[Progress], object] | None, verbose: bool) -> None:
        self.listener = progress if callable(progress) else None
        self.draws = is_watched() if progress is None else progress is True
        self.verbose = verbose
        self.started = time.monotonic()
        self.due = FIRST_LINE_SECONDS
        self.width = 0

    def say(self, kind: str, text: str) -> None:
        if kind == "warning":
            self.clear()
            warn(text)
        elif self.verbose or (self.draws and kind == "note"):
            self.clear()
            print(text, file=sys.stderr)

    def show(self, share: float | None, found: int | None, best: int | None, bound: int | None) -> None:
        progress = Progress(share, found, best, bound, time.monotonic() - self.started)
        if self.listener:
            self.listener(progress)
        elif self.draws and progress.seconds >= self.due:
            line = str(progress).ljust(self.width)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            self.width, self.due = len(line), progress.seconds + NEXT_LINE_SECONDS

    def clear(self) -> None:
        if self.width:
            print(f"\r{' ' * self.width}\r", end="", file=sys.stderr, flush=True)
            self.width = 0


def is_watched() -> bool:
    """Only the main thread draws, since the lines of several would overwrite each other."""
    is_seen = type(sys.stderr).__module__.startswith("ipykernel") or (sys.stderr is not None and sys.stderr.isatty())
    return is_seen and threading.current_thread() is threading.main_thread()
