"""Times the published values that are too slow for a test, and checks each."""

import csv
import shlex
import subprocess
import time

from .harness import PROVED, ROOT, BenchmarkError, reports

VALUES = ROOT / "tests/published/values.tsv"
GROUPS = ["big", "hard", "optima", "records"]


def fault(row: dict[str, str], limit: float) -> str | None:
    try:
        _, runs = reports(*shlex.split(row["command"]), timeout=limit)
    except subprocess.TimeoutExpired:
        return f"no answer in {limit:g} s"
    except BenchmarkError as error:
        return str(error)
    values = ",".join(str(run.get(row["field"])) for run in runs)
    if values != row["values"]:
        return f"{row['field']} is {values}, but the source has {row['values']}"
    if row["group"] != "records" and not all(run["status"] in PROVED for run in runs):
        return "the value is not proved"
    return None


def check(groups: list[str], limit: float) -> None:
    with VALUES.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["group"] in groups]
    if missing := set(groups) - {row["group"] for row in rows}:
        raise BenchmarkError(f"{VALUES} has no group {missing.pop()}")
    failed = 0
    for row in rows:
        start = time.perf_counter()
        wrong = fault(row, limit)
        print(f"{time.perf_counter() - start:7.2f} s  {row['group']:8} {row['source']:20} {row['command']}", flush=True)
        if wrong:
            failed += 1
            print(f"  FAILED: {wrong}")
    print(f"{len(rows) - failed} passed, {failed} failed")
    if failed:
        raise BenchmarkError("some published values were not reproduced")
