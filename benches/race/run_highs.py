"""run_highs.py PROGRAM SOLUTION SECONDS: solves an export, and prints the time and whether the answer is proved."""

import sys

import highspy


def main(program: str, solution: str, seconds: str) -> None:
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("time_limit", float(seconds))
    # By default it stops within 0.01% of the optimum.
    solver.setOptionValue("mip_rel_gap", 0.0)
    solver.readModel(program)
    solver.run()
    solver.writeSolution(solution, 0)
    proofs = (highspy.HighsModelStatus.kOptimal, highspy.HighsModelStatus.kInfeasible)
    print(solver.getRunTime(), "proved" if solver.getModelStatus() in proofs else "stopped")


if __name__ == "__main__":
    main(*sys.argv[1:])
