"""Waits for the native module's jobs, so that Ctrl-C, progress and the interpreter's exit all work as in Python."""

import atexit
import weakref
from collections.abc import Callable, Generator, Mapping
from typing import Any

from ._native import Job
from ._progress import Display

# Ctrl-C is heard within this time.
WAIT_SECONDS = 0.05

under_way: set[weakref.ref[Job]] = set()


def run(verb: Callable[..., Job], *arguments: object, options: Mapping[str, Any]) -> Any:
    """The one result of a verb."""
    [result] = stream(verb, *arguments, options=options)
    return result


def stream(verb: Callable[..., Job], *arguments: object, options: Mapping[str, Any]) -> Generator[Any, None, None]:
    """Starts a verb at once, and gives its results as they come."""
    keywords = dict(options)
    display = Display(keywords.pop("progress", None), keywords.pop("verbose", False))
    job = verb(*arguments, keywords)
    under_way.add(weakref.ref(job, under_way.discard))
    return results_of(job, display)


def results_of(job: Job, display: Display) -> Generator[Any, None, None]:
    try:
        while (results := job.take(WAIT_SECONDS)) is not None:
            figures, words = job.news()
            for kind, text in words:
                display.say(kind, text)
            if display.listener or not results:
                display.show(*figures)
            if results:
                # The line must be gone before the caller prints.
                display.clear()
                yield from results
    finally:
        job.stop()
        display.clear()


@atexit.register
def stop_all() -> None:
    """An iterator that is still held, or a daemon thread, would leave threads and outside solvers running."""
    for reference in under_way.copy():
        if job := reference():
            job.stop()
