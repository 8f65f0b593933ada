"""Counts beside Ganak, a model counter that reads our CNF export. Both get one thread."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from .harness import BINARY, ROOT, BenchmarkError, Result, check_agreement, ours, speedup, timed

COUNTER = ROOT / "tests/outside_solvers/ganak.py"
# Starting a process takes about so long.
FLOOR = 0.005
# Each is about as large as Ganak can count in a few seconds.
CASES = {
    "n queens": (9, "use queens; no attacks; queens = n"),
    "any queens": (7, "use queens; no attacks"),
    "any knights": (10, "use knights; no attacks"),
    "any kings, with holes": (14, "holes [(3 * row + 5 * col) % 7 = 0]; use kings; no attacks"),
    "n bishops": (6, "use bishops; no attacks; bishops = n"),
    "two in each row and column": (6, "use stones; each row: stones = 2; each column: stones = 2"),
    "dominating kings": (9, "use kings; each empty: attackers >= 1"),
    "wazirs on a torus": (9, "torus; use wazirs; no attacks"),
    "no three in line": (6, "use stones; each line: stones <= 2; stones = 2 * n"),
    "kings and knights": (6, "use kings, knights; no attacks"),
}


def ganak(puzzle: str, limit: float) -> Result:
    """The time is that of its whole process, without our export."""
    with tempfile.TemporaryDirectory() as folder:
        formula = Path(folder, "case.cnf")
        export = (BINARY, "export", "-e", puzzle, "--projection-last", "-o", formula)
        try:
            for command in (export, (sys.executable, COUNTER, formula)):
                seconds, ran = timed(*command, timeout=limit)
                if ran.returncode != 0:
                    raise BenchmarkError(ran.stderr.strip())
        except subprocess.TimeoutExpired:
            return Result(limit, False, None)
    return Result(seconds, True, int(ran.stdout.split()[-1]))


def run_case(n: int, rules: str, limit: float) -> dict[str, Result]:
    puzzle = f"param n = {n}; board n x n; {rules}"
    return {"ours": ours("count", "-e", puzzle, "--threads", 1, "--time-limit", limit), "Ganak": ganak(puzzle, limit)}


def race(limit: float) -> None:
    ratios = []
    for name, (n, rules) in CASES.items():
        results = run_case(n, rules, limit)
        check_agreement(name, results)
        us, rival = results.values()
        ratios.append(speedup(us, rival, limit, FLOOR))
        print(f"{name:28} n={n:<3} ours {us} {us.engine:10} Ganak {rival} {ratios[-1]:7.2f}x  {us.value}", flush=True)
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}x Ganak; worst {min(ratios):.2f}x")
