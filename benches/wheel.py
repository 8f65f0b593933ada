"""Times the installed wheel against the binary, and a call on a tiny puzzle.

pip install . && cargo build --release && python benches/wheel.py [BINARY]
"""

import json
import subprocess
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import peaceable

REPEATS = 3
CALLS = 200
# Vector code, a sweep, a hand-written search, and CaDiCaL.
CASES = [
    ("count", "queens", "n", 17, "auto"),
    ("count", "knights", "rows", 14, "frontier"),
    ("solve", "peaceable-queens", "n", 10, "auto"),
    ("solve", "peaceable-queens", "n", 6, "cadical"),
]


def race(binary: str, verb: str, name: str, param: str, value: int, engine: str) -> None:
    """Compares the times that the two report, which leave out the start of a process."""
    words = [binary, verb, name, f"{param}={value}", f"--engine={engine}", "--threads=1", "--json"]
    puzzle = peaceable.model(name, params={param: value})
    run = puzzle.count_result if verb == "count" else puzzle.solve
    times = []
    for _ in range(REPEATS):
        theirs, ours = json.loads(subprocess.check_output(words)), run(engine=engine, threads=1).to_dict()
        if any(theirs.get(field) != ours.get(field) for field in ("status", "count", "objective")):
            sys.exit(f"the binary says {theirs}, and the wheel {ours}")
        times.append((theirs["seconds"], ours["seconds"]))
    of_binary, of_wheel = map(min, zip(*times))
    print(f"{' '.join(words[1:5]):48} {of_binary:8.3f} s {of_wheel:8.3f} s {of_wheel / of_binary:6.2f}")


def time_of(call: Callable[[], object], calls: int) -> float:
    return min(timeit.repeat(call, number=calls, repeat=REPEATS)) / calls


def main() -> None:
    binary = sys.argv[1] if sys.argv[1:] else str(Path(__file__).parents[1] / "target/release/peaceable")
    print(f"{'':48} {'binary':>10} {'wheel':>10} {'ratio':>6}")
    for case in CASES:
        race(binary, *case)

    def start(program: str) -> str:
        return f"{time_of(lambda: subprocess.check_output([program, '--version']), 5):8.3f} s"

    print(f"{'starting the command':48} {start(binary)} {start(str(Path(sys.executable).with_name('peaceable')))}")

    queens = peaceable.model("queens", n=4)
    calls: dict[str, Callable[[], object]] = {
        "model": lambda: peaceable.model("queens", n=4),
        "solve": queens.solve,
        "count": queens.count,
        "list": queens.list,
        "verify": lambda: queens.verify("2 4 1 3"),
    }
    for name, call in calls.items():
        print(f"{name + ', on 4 queens':48} {'':10} {1e3 * time_of(call, CALLS):7.3f} ms")


if __name__ == "__main__":
    main()
