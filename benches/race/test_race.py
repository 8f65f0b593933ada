"""On a small board, both statements of each puzzle must have the same answer."""

import argparse

import pytest

from . import ganak, queens, suites, terms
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


@pytest.mark.parametrize("case", ganak.CASES)
def test_we_agree_with_ganak(case: str) -> None:
    results = ganak.run_case(4, ganak.CASES[case][1], 60)
    assert all(result.is_proved for result in results.values())
    check_agreement(case, results)


# From the entries themselves.
PUBLISHED_TERMS = {
    "A067964": (8, 1808994829500),
    "A067965": (12, 3494153303407491549112098721),
    "A129894": (9, 96574099),
    "A129898": (10, 11051),
    "A141243": (8, 101693175442),
    "A201511": (15, 14096224186664736126206),
    "A201513": (8, 119138166),
    "A201861": (8, 1015335608),
    "A212271": (7, 2055960192),
    "A352661": (21, 82),
    "A352662": (17, 245),
}


@pytest.mark.parametrize("name", terms.ENTRIES)
def test_both_methods_give_a_published_term(name: str) -> None:
    terms.confirm(name, *PUBLISHED_TERMS[name])


def test_the_page_has_terms_of_every_entry() -> None:
    assert {name for name, _, _ in terms.on_the_page()} == set(terms.ENTRIES)
