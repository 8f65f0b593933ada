"""Times peaceable beside other programs. Build it with `cargo build --release`, and use an idle machine.

Our time is that of the whole process. Times are in seconds, and `+` marks a run that ended with no proof.
Set PEACEABLE to time another build. The suites need `pip install -r benches/race/requirements.txt`.
"""

import argparse
import sys

from . import ganak, jobs, published, queens, terms
from .harness import BenchmarkError

SUITES = {
    "tuned": "classic puzzles, most with an engine of their own, beside CP-SAT",
    "wide": "puzzles with no engine of their own, beside CP-SAT",
    "further": "more of those, with weights, joined edges and other wordings",
    "rules": "islands, shapes and distinctness, beside CP-SAT",
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m benches.race", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    races = parser.add_subparsers(dest="race", required=True)
    counting = races.add_parser("queens", help="counts n queens beside the textbook counter in C")
    counting.add_argument("n", type=int, nargs="?", default=17)
    for name, about in SUITES.items():
        suite = races.add_parser(name, help=about)
        suite.add_argument("cases", nargs="*", metavar="FAMILY:N", help="default: the whole suite")
        suite.add_argument("--limit", type=float, help="seconds for each run")
        suite.add_argument("--seed", type=int, default=1, help="picks the random boards")
        suite.add_argument("--highs", action="store_true", help="also times HiGHS on our LP export")
        suite.add_argument("--engines", action="store_true", help="also times each of our engines alone")
        suite.add_argument("--print", action="store_true", help="prints the puzzles and runs nothing")
    values = races.add_parser("published", help="times and checks published values")
    values.add_argument("groups", nargs="*", default=published.GROUPS, help=f"default: {' '.join(published.GROUPS)}")
    values.add_argument("--limit", type=float, default=60, help="seconds for each command")
    alone = races.add_parser("jobs", help="time and memory of large counts, large boards and new puzzles")
    alone.add_argument("groups", nargs="*", default=list(jobs.JOBS), help=f"default: {' '.join(jobs.JOBS)}")
    models = races.add_parser("ganak", help="counts beside the model counter Ganak, on our CNF export")
    models.add_argument("--limit", type=float, default=8, help="seconds for each run")
    further = races.add_parser("terms", help="recomputes docs/further-terms.md by two methods")
    further.add_argument("entries", nargs="*", metavar="A-NUMBER", help="default: all")
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    if options.race == "queens":
        queens.race(options.n)
    elif options.race == "ganak":
        ganak.race(options.limit)
    elif options.race == "jobs":
        jobs.race(options.groups)
    elif options.race == "terms":
        terms.race(options.entries)
    elif options.race == "published":
        published.check(options.groups, options.limit)
    else:
        # Imported here, so that the other races need no OR-Tools.
        from . import suites

        suites.race(options)


if __name__ == "__main__":
    try:
        main()
    except (BenchmarkError, OSError, ModuleNotFoundError) as error:
        sys.exit(f"error: {error}")
