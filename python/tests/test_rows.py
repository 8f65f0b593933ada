"""Ranges and comparisons, as pandas takes them."""

import pickle

import numpy
import pytest
from pandas import DataFrame

import peaceable
from peaceable import Puzzle

QUEENS = peaceable.model("queens")


@pytest.mark.parametrize("sizes", [range(4, 8), [4, 5, 6, 7], numpy.arange(4, 8), "4..7"])
def test_a_range_of_counts(sizes):
    batch = pickle.loads(pickle.dumps(QUEENS.over(n=sizes)))
    assert DataFrame(batch.count()).set_index("n")["count"].to_dict() == {4: 2, 5: 10, 6: 4, 7: 40}
    assert [puzzle.shape[0] for puzzle in batch] == [4, 5, 6, 7] and len(batch) == 4


def test_a_triangle_of_optima():
    rows = peaceable.model("knights").over(rows=[2, 3], cols="1..rows").solve()
    assert DataFrame(rows)[["rows", "cols", "objective"]].to_numpy().tolist() == [
        [2, 1, 2],
        [2, 2, 4],
        [3, 1, 3],
        [3, 2, 4],
        [3, 3, 5],
    ]


def test_a_split_count_has_a_row_for_each_key():
    rows = QUEENS.over(n=[3, 4]).count(by="first-row")
    assert [(row["n"], row["key"], row["count"]) for row in rows] == [(3, None, 0), (4, 2, 1), (4, 3, 1)]


def test_a_stopped_run_has_a_row_and_no_count():
    batch = QUEENS.over(n=[26, 27])
    assert [(row["status"], row["count"]) for row in batch.count(time_limit=0.05)] == [("unknown", None)] * 2
    assert len(batch.count(time_limit=0.05, stop_at_limit=True)) == 1
    with pytest.raises(peaceable.Stopped):
        batch.guess(time_limit=0.05)


def test_a_parameter_is_not_hidden_by_a_column():
    [row] = Puzzle("param status = 1; board 1 x status; use kings").over(status=[2]).count()
    assert (row["status_"], row["status"], row["count"]) == (2, "counted", 4)


@pytest.mark.parametrize("ranges", [{"n": []}, {"n": range(3, 3)}, {"m": [1]}, {"n": range(10**12)}])
def test_a_bad_range_is_refused(ranges):
    with pytest.raises(peaceable.PuzzleError):
        QUEENS.over(ranges).count()


def test_a_guess():
    guess = Puzzle("param n = 1; board 1 x n; use kings; no attacks").over(n=range(1, 9)).guess()
    assert guess.recurrence == [1, 1] and "a(n) = a(n-1) + a(n-2)" in str(guess)
    assert QUEENS.over(n=range(1, 9)).guess() is None


def test_a_comparison():
    rows = QUEENS.over(n=[5, 6]).compare(count=True, engines=["queens", "cadical"], amo=["pairwise", "product"])
    table = DataFrame(rows)
    assert list(table["count"]) == [10, 10, 10, 4, 4, 4]
    assert (table["label"].nunique(), list(table["engine"][:3])) == (3, ["queens", "cadical", "cadical"])
    assert table["clauses"][1] > 0
    assert [row["status"] for row in QUEENS.compare(engines="knights")] == ["not_applicable"]


def test_a_solver_that_lies_gets_its_own_row():
    liar = "liar=sh -c 'echo s UNSATISFIABLE' {opb}"
    ours, theirs = QUEENS.compare(engines="cadical", solver_cmd=[liar], seeds=range(3), time_limit=30)
    assert (ours["status"], theirs["status"], theirs["par2"]) == ("solved", "rejected", 60)
    assert ours["seconds_min"] <= ours["seconds"] <= ours["seconds_max"] and ours["conflicts"] >= 0
