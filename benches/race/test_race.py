"""On a small board, both statements of each puzzle must have the same answer."""

import argparse

import pytest

from . import queens, suites
from .harness import check_agreement

SIDE = 5
FAMILIES = [(name, family) for name, suite in suites.SUITES.items() for family in suite.families]


@pytest.mark.parametrize(("suite", "family"), FAMILIES)
def test_we_agree_with_cp_sat_and_highs(suite: str, family: str) -> None:
    instance = suites.build(suites.SUITES[suite], f"{family}:{SIDE}", seed=1)
    results = suites.run_case(instance, 60, argparse.Namespace(highs=True, engines=False))
    assert all(result.is_proved for result in results.values())
    check_agreement(family, results)


def test_the_textbook_counter_counts() -> None:
    assert [queens.textbook(n).value for n in (1, 7, 8)] == [1, 40, 92]
