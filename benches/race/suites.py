"""Races one suite of puzzles, and prints a line for each case and the mean of the ratios."""

import argparse
import statistics
import tempfile
from pathlib import Path

from . import further, rivals, rules, tuned, wide
from .harness import BenchmarkError, Result, check_agreement, ours, reports, result_of, speedup
from .instance import Instance, Suite

SUITES = {"tuned": tuned.SUITE, "wide": wide.SUITE, "further": further.SUITE, "rules": rules.SUITE}
# Timing noise stays below this ratio.
CLEAR_LOSS = 1.5


def build(suite: Suite, case: str, seed: int) -> Instance:
    name, _, size = case.partition(":")
    if name not in suite.families or not size.isdecimal():
        raise BenchmarkError(f"{case} is not FAMILY:N; the cases are {' '.join(suite.cases)}")
    instance = Instance(int(size), seed)
    suite.families[name](instance)
    return instance


def single_engines(verb: str, puzzle: Path, limit: float) -> dict[str, Result]:
    """Each engine that takes the puzzle and can prove its answer, as `compare` times it: with no start-up."""
    _, trials = reports("compare", puzzle, "--time-limit", limit, *(["--count"] if verb == "count" else []))
    return {trial["engine"]: result_of(trial, trial["seconds"]) for trial in trials if "seconds" in trial}


def run_case(instance: Instance, limit: float, options: argparse.Namespace) -> dict[str, Result]:
    with tempfile.TemporaryDirectory() as folder:
        puzzle = Path(folder, "case.puzzle")
        puzzle.write_text(instance.text(), encoding="utf-8")
        results = {"auto": ours(instance.verb, puzzle, "--time-limit", limit), "CP-SAT": rivals.cp_sat(instance, limit)}
        if options.highs and instance.verb == "solve":
            results["HiGHS"] = rivals.highs(puzzle, limit)
        return results | (single_engines(instance.verb, puzzle, limit) if options.engines else {})


def race(options: argparse.Namespace) -> None:
    suite = SUITES[options.race]
    limit = options.limit or suite.limit
    ratios: dict[str, list[float]] = {"CP-SAT": [], "HiGHS": []}
    for case in options.cases or suite.cases:
        instance = build(suite, case, options.seed)
        if options.print:
            print(instance.text())
            continue
        results = run_case(instance, limit, options)
        check_agreement(case, results)
        auto = results.pop("auto")
        line = f"{case:25} {auto.value!s:>7}  ours {auto} {auto.engine:10}"
        for name, result in results.items():
            line += f"  {name} {result}"
            if name in ratios:
                ratios[name].append(speedup(auto, result, limit, suite.floor))
                line += f"{ratios[name][-1]:7.2f}x"
        print(line, flush=True)
    for rival, against in ratios.items():
        if against:
            losses = sum(ratio < 1 / CLEAR_LOSS for ratio in against)
            print(
                f"geometric mean {statistics.geometric_mean(against):.2f}x {rival}; worst {min(against):.2f}x; "
                f"{losses} of {len(against)} over {CLEAR_LOSS} times slower"
            )
