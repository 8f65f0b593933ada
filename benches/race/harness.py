"""Runs the program under test, and says how one timed run compares with another."""

import dataclasses
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("PEACEABLE", ROOT / "target/release/peaceable")).resolve()
PROVED = {"solved", "optimal", "counted", "infeasible"}
# No single case may carry a mean.
LARGEST_RATIO = 100


class BenchmarkError(Exception):
    """A program failed, or two answers differ."""


@dataclasses.dataclass(frozen=True)
class Result:
    seconds: float
    is_proved: bool
    # The objective or the count; 0 for a solution that has neither, and None with no solution.
    value: int | None
    engine: str = ""

    def __str__(self) -> str:
        return f"{self.seconds:7.3f}{' ' if self.is_proved else '+'}"


def timed(
    *command: object, timeout: float | None = None, text: str = ""
) -> tuple[float, subprocess.CompletedProcess[str]]:
    words = [str(word) for word in command]
    start = time.perf_counter()
    ran = subprocess.run(words, check=False, input=text, capture_output=True, text=True, timeout=timeout)
    return time.perf_counter() - start, ran


def run_c(name: str, *arguments: object, text: str = "") -> tuple[float, str]:
    """Compiles a program of this folder for this processor. Gives the time that it then takes, and its output."""
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder, name), Path(__file__).with_name(f"{name}.c")
        compiler = (os.environ.get("CC", "cc"), "-O3", "-march=native", source, "-o", program)
        for command in (compiler, (program, *arguments)):
            seconds, ran = timed(*command, text=text)
            if ran.returncode != 0:
                raise BenchmarkError(ran.stderr.strip() or f"{command[0]} ended with {ran.returncode}")
    return seconds, ran.stdout


def reports(*arguments: object, timeout: float | None = None) -> tuple[float, list[dict[str, Any]]]:
    """The time of the whole process, and its JSON for each run."""
    seconds, ran = timed(BINARY, *arguments, "--json", timeout=timeout)
    if not ran.stdout:
        raise BenchmarkError(ran.stderr.strip() or f"{BINARY} ended with {ran.returncode}")
    return seconds, [json.loads(line) for line in ran.stdout.splitlines()]


def result_of(report: dict[str, Any], seconds: float) -> Result:
    value = report.get("count", report.get("objective", 0 if report["status"] == "solved" else None))
    return Result(seconds, report["status"] in PROVED, None if value is None else int(value), report.get("engine", ""))


def ours(*arguments: object) -> Result:
    seconds, [report] = reports(*arguments)
    return result_of(report, seconds)


def check_agreement(case: str, results: dict[str, Result]) -> None:
    values = {name: result.value for name, result in results.items() if result.is_proved}
    if len(set(values.values())) > 1:
        raise BenchmarkError(f"the answers to {case} differ: {values}")


def speedup(us: Result, rival: Result, limit: float, floor: float) -> float:
    """A run with no proof is charged twice the limit, and none less than `floor` seconds."""
    our_time, their_time = (max(run.seconds, floor) if run.is_proved else 2 * limit for run in (us, rival))
    return min(max(their_time / our_time, 1 / LARGEST_RATIO), LARGEST_RATIO)
