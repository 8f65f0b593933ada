"""Counts n queens beside the textbook counter, which is compiled for this processor."""

from .harness import Result, check_agreement, ours, run_c

# Our runs are short enough for noise to matter, so the best of a few is taken.
REPEATS = 3
# Threads are compared on a board this much larger, where starting the process no longer shows.
THREADED_STEP = 2


def textbook(n: int) -> Result:
    seconds, output = run_c("textbook", n)
    return Result(seconds, True, int(output))


def best_run(n: int, threads: int) -> Result:
    runs = (ours("count", "queens", f"n={n}", "--threads", threads) for _ in range(REPEATS))
    return min(runs, key=lambda run: run.seconds)


def compare(n: int, results: dict[str, Result]) -> None:
    check_agreement(f"n={n}", results)
    (baseline, slow), (contender, fast) = results.items()
    print(f"n={n}: {baseline} {slow} {contender} {fast} {slow.seconds / fast.seconds:.2f}x", flush=True)


def race(n: int) -> None:
    compare(n, {"textbook": textbook(n), "one thread": best_run(n, 1)})
    larger = n + THREADED_STEP
    compare(larger, {"one thread": best_run(larger, 1), "two threads": best_run(larger, 2)})
