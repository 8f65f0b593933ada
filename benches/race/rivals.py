"""CP-SAT on a hand-made model, and HiGHS on our own export. Only the time inside the solver is charged to them."""

import sys
from pathlib import Path

from ortools.sat.python import cp_model

from .harness import BINARY, BenchmarkError, Result, ours, timed
from .instance import Instance


class Counter(cp_model.CpSolverSolutionCallback):
    def __init__(self) -> None:
        super().__init__()
        self.solutions = 0

    def on_solution_callback(self) -> None:
        self.solutions += 1


def cp_sat(instance: Instance, limit: float) -> Result:
    """The better of two set-ups: eight workers, and one with the full linear relaxation. Counting takes one."""
    if instance.verb == "count":
        return run_cp_sat(instance, limit, workers=1, linearization=1)
    portfolio = run_cp_sat(instance, limit, workers=8, linearization=1)
    single = run_cp_sat(instance, min(limit, portfolio.seconds), workers=1, linearization=2)
    return single if single.is_proved and single.seconds < portfolio.seconds else portfolio


def run_cp_sat(instance: Instance, limit: float, workers: int, linearization: int) -> Result:
    solver, counter = cp_model.CpSolver(), Counter() if instance.verb == "count" else None
    solver.parameters.max_time_in_seconds = limit
    solver.parameters.num_workers = workers
    solver.parameters.linearization_level = linearization
    solver.parameters.enumerate_all_solutions = counter is not None
    status = solver.solve(instance.model, counter)
    objective = round(solver.objective_value) if status in (cp_model.OPTIMAL, cp_model.FEASIBLE) else None
    is_proved = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return Result(solver.wall_time, is_proved, counter.solutions if counter else objective)


def highs(puzzle: Path, limit: float) -> Result:
    """Its board goes through `decode`, which verifies it and gives the puzzle's own objective."""
    program, solution = puzzle.with_suffix(".lp"), puzzle.with_suffix(".sol")
    # HiGHS gets a process of its own, because OR-Tools has another version of it linked in.
    steps = [
        (BINARY, "export", puzzle, "-o", program),
        (sys.executable, Path(__file__).with_name("run_highs.py"), program, solution, limit),
    ]
    for step in steps:
        _, ran = timed(*step)
        if ran.returncode != 0:
            raise BenchmarkError(ran.stderr.strip())
    seconds, status = ran.stdout.split()
    return Result(float(seconds), status == "proved", ours("decode", puzzle, "--answer", solution).value)
