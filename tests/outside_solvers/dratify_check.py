"""Checks a DRAT proof with dratify: dratify_check.py FORMULA PROOF."""

import sys
from pathlib import Path

from dratify import check_proof, parse_dimacs


def main(formula: str, proof: str) -> None:
    clauses = parse_dimacs(Path(formula).read_text(encoding="utf-8"))
    checked = check_proof(clauses, Path(proof).read_text(encoding="utf-8"))
    print("s VERIFIED" if checked.ok and checked.reached_empty else "s NOT VERIFIED")


if __name__ == "__main__":
    main(*sys.argv[1:])
