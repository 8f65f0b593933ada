"""Times whole commands that have no rival here, and reads their peak memory."""

import os
import shlex
import subprocess
import tempfile
import time

from .harness import BINARY, BenchmarkError

REPEATS = 3
# A longer job is run once, since noise matters less there.
REPEAT_BELOW_SECONDS = 2
# A search that its time limit stops is still a measurement.
STOPPED = 3


def square(rules: str) -> str:
    return f"-e 'param n = 1; board n x n; {rules}'"


JOBS = {
    "counts": [
        *(f"count queens n={n}" for n in range(16, 22)),
        "count -e 'board 16 x 17; use queens; no attacks; queens = 16'",
        "count amazons n=18",
        "count toroidal-queens n=23",
        f"count {square('use knights; no attacks')} n=16",
        f"count {square('use kings; no attacks')} n=24",
        f"count {square('use rooks; no attacks; rooks = n')} n=30",
        f"count {square('use queens; no attacks; queens = 5')} n=24",
        f"count {square('use stones; islands of stones = 1')} n=11",
        *(f"count -e 'param n = 1; board 8 x n; use kings; no attacks' n={sizes}" for sizes in ("200", "1..200")),
        f"list {square('use kings; no attacks')} n=12 --sample 1000 --format fen",
    ],
    "large": [
        *(f"solve queens n={n} --format squares" for n in (10**6, 10**7)),
        *(f"export queens n={n}" for n in (500, 1500)),
        "solve rooks n=10000",
        "solve knights rows=1000 --with 'holes random(15, 1)'",
        f"solve {square('use kings; no attacks; maximize kings')} n=1000",
        "solve knight-domination n=300 --time-limit 5",
        "solve knights rows=1..10000 --format value",
    ],
    "setting": [
        f"generate {puzzle} --seed {seed}"
        for puzzle in (
            "star-battle --vary regions --size 10x10",
            "regions-queens --vary regions --size 9x9",
            "akari --vary walls,numbers --size 14x14",
        )
        for seed in range(1, 6)
    ],
}


def measure(job: str) -> tuple[float, float]:
    """Seconds and megabytes, the latter as Linux reports them."""
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen([BINARY, *shlex.split(job)], stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, STOPPED):
            errors.seek(0)
            raise BenchmarkError(f"{job} ended with {process.returncode}: {errors.read().strip()}")
    return seconds, usage.ru_maxrss / 1024


def race(groups: list[str]) -> None:
    if unknown := set(groups) - set(JOBS):
        raise BenchmarkError(f"there is no group {unknown.pop()}; the groups are {' '.join(JOBS)}")
    for group in groups:
        for job in JOBS[group]:
            runs = [measure(job)]
            if runs[0][0] < REPEAT_BELOW_SECONDS:
                runs += [measure(job) for _ in range(REPEATS - 1)]
            seconds, megabytes = min(runs)
            print(f"{seconds:8.3f} s {megabytes:6.0f} MB  {job}", flush=True)
