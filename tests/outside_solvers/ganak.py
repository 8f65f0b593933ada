"""Counts a CNF's models with Ganak, projected on its `c p show` variables: ganak.py FILE."""

import sys
from pathlib import Path

from pyganak import Counter  # type: ignore[import-not-found]


def main(path: str) -> None:
    counter = Counter()
    variables = 0
    shown: list[int] = []
    for line in Path(path).read_text(encoding="utf-8").splitlines():
        words = line.split()
        if words[:2] == ["p", "cnf"]:
            variables = int(words[2])
            counter.new_vars(variables)
        elif words[:3] == ["c", "p", "show"]:
            if shown or not variables:
                sys.exit("Ganak's own parser takes one projection, after the header")
            shown = [int(word) for word in words[3:-1]]
        elif words[0] != "c":
            counter.add_clause([int(word) for word in words[:-1]])
    counter.set_sampling_set(shown)
    print("c s exact arb int", counter.count())


if __name__ == "__main__":
    main(*sys.argv[1:])
