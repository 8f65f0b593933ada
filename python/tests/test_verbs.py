"""Each verb, with what it gives."""

import base64
import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import peaceable
from peaceable import Piece, Placement, Puzzle, PuzzleError

COMMAND = Path(sys.executable).with_name("peaceable")
FOUR = peaceable.model("queens", n=4)
SIX = peaceable.model("queens", n=6)


def test_counts():
    queens = peaceable.model("queens", n=10)
    assert (queens.count(), queens.count(up_to_symmetry=True), queens.count(limit=2)) == (724, 92, 2)
    assert queens.count(by="first-row") == dict(enumerate([64, 48, 65, 93, 92, 92, 93, 65, 48, 64], 1))
    assert queens.with_params(n=3).count(by="first-row") == {}
    pair = Puzzle("board 1x2; use kings, rooks; kings + rooks = 2")
    assert pair.count(by=("kings", "rooks")) == {(0, 2): 1, (1, 1): 2, (2, 0): 1}
    with pytest.raises(peaceable.Stopped, match="not split"):
        queens.count(by="first-row", limit=2)


def test_a_count_may_have_more_digits_than_int_reads():
    assert Puzzle("board 125 x 125; use kings").count() == 2 ** (125 * 125)


def test_shards_merge_in_any_form(tmp_path):
    first, second, third = (SIX.count(shard=f"{index}/3") for index in (1, 2, 3))
    (tmp_path / "3.json").write_text(json.dumps(third.to_dict()))
    assert peaceable.merge([pickle.loads(pickle.dumps(first)), second.to_dict(), tmp_path / "3.json"]) == 4
    with pytest.raises(PuzzleError):
        peaceable.merge([first, second])


def test_a_result():
    result = Puzzle("use kings; no attacks; maximize sum(king: number)", numbers=[[1, 2, 3], [4, 5, 6]]).solve()
    assert (result.status, result.objective, result.bound) == ("optimal", 10, 10)
    assert result.placement.pieces[0] == Piece(row=2, col=1, piece="king")
    assert result.placement.to_numpy().tolist() == [[0, 0, 0], [1, 0, 1]]
    again = pickle.loads(pickle.dumps(result))
    assert (again, str(again), again.to_dict()) == (result, str(result), result.to_dict())
    nothing = FOUR.with_params(n=3).solve()
    assert (nothing.status, nothing.placement, bool(nothing), bool(result)) == ("infeasible", None, False, True)


@pytest.mark.parametrize("verb", ["solve", "count", "explain", "verify"])
def test_to_dict_is_the_json_of_the_command(verb):
    method = {"solve": SIX.solve, "count": SIX.count_result, "explain": SIX.explain, "verify": SIX.verify}[verb]
    result = method(*["a1 b2"] * (verb == "verify"), threads=1)
    words = [COMMAND, verb, "queens", "n=6", "--json", "--threads=1", *["--placement=-"] * (verb == "verify")]
    printed = subprocess.run(words, input="a1 b2", capture_output=True, text=True, check=False).stdout
    assert json.loads(printed) | {"seconds": 0} == result.to_dict() | {"seconds": 0}


def test_a_notebook_gets_the_board_and_escaped_words():
    result = SIX.where("queens<7").solve()
    assert base64.b64decode(re.search('base64,([^"]*)', result._repr_html_())[1]).decode() == result._repr_svg_()
    assert result._repr_svg_().startswith("<svg") and SIX._repr_svg_().startswith("<svg")
    assert "queens&lt;3" in SIX.where("queens<3").explain()._repr_html_()
    assert peaceable.model("queens", n=2000).solve()._repr_svg_() is None


def test_lists():
    assert {placement.to_text("squares") for placement in FOUR.solutions()} == {"b4 d3 a2 c1", "c4 a3 d2 b1"}
    assert len(set(peaceable.model("queens", n=10).solutions())) == 724
    assert (len(SIX.list(up_to_symmetry=True)), len(SIX.list(limit=3)), len(SIX.list(sample=9))) == (1, 3, 9)
    assert FOUR.with_params(n=3).list() == []


PAIRS = [(1, 2), (2, 4), (3, 1), (4, 3)]
GRID = [[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]]


@pytest.mark.parametrize(
    "form",
    ["2 4 1 3", "1Q2/3Q/Q3/2Q1", [2, 4, 1, 3], numpy.array([2, 4, 1, 3]), ["b4", "d3", "a2", "c1"]]
    + [PAIRS, set(PAIRS), iter(PAIRS), numpy.array(PAIRS), [(*pair, "queen") for pair in PAIRS]]
    + [GRID, numpy.array(GRID, dtype=bool), numpy.array(GRID, dtype=float), [".Q..", "...Q", "Q...", "..Q."]]
    + [[list(".Q.."), list("...Q"), list("Q..."), list("..Q.")], Placement(FOUR, PAIRS).to_list()],
)
def test_a_placement_may_take_any_form(form):
    result = FOUR.verify(form)
    assert result.valid and result.placement == Placement(FOUR, "b4 d3 a2 c1")


def test_pairs_and_grids_are_told_apart_on_a_narrow_board():
    square = Puzzle("board 2x2; use kings, rooks")
    assert Placement(square, numpy.array([[1, 2], [2, 1]])).to_text() == "KR\nRK"
    assert Placement(square, [[0, 2], [2, 1]]).to_text() == ".R\nRK"
    assert Placement(Puzzle("board 2x2; use kings"), [(1, 2), (2, 1)]).to_text() == ".K\nK."
    with pytest.raises(PuzzleError, match="several kinds"):
        square.verify([(1, 1)])


@pytest.mark.parametrize("form", [[(0, 1)], [(1, -1)], [(5, 1)], [(1, 1, "king")], [(1,)], [[2] * 4] * 4, "z9"])
def test_a_bad_placement_is_refused(form):
    with pytest.raises(PuzzleError):
        FOUR.verify(form)


def test_an_invalid_placement_says_what_it_breaks():
    result = FOUR.verify("1 2 3 4")
    assert (result.valid, bool(result), result.broken[0]["statement"]) == (False, False, "no attacks")
    assert "[Q]" in str(pickle.loads(pickle.dumps(result)))
    assert not FOUR.verify([]).valid


def test_explain_and_proof(tmp_path):
    three = FOUR.with_params(n=3)
    assert [culprit["statement"] for culprit in three.explain().conflict] == ["no attacks", "queens = n"]
    assert three.solve(proof=tmp_path).status == "infeasible"
    assert (tmp_path / "README.txt").exists()


def test_export(tmp_path):
    SIX.export(tmp_path / "six.cnf", amo="pairwise")
    assert CNF(from_file=str(tmp_path / "six.cnf")).clauses == SIX.clauses(amo="pairwise")
    SIX.export(str(tmp_path / "six.lp"))
    assert (tmp_path / "six.lp").read_text() == SIX.export(to="lp")
    with pytest.raises(PuzzleError, match="does not tell the format"):
        SIX.export(tmp_path / "six.txt")
    with pytest.raises(OSError):
        SIX.export(tmp_path / "missing/six.cnf")


def test_a_family_has_a_manifest(tmp_path):
    boards = peaceable.model("zarankiewicz").over(rows=[3, 4])
    manifest = boards.export(tmp_path / "z{rows}-{bound}.cnf.gz", bound=["optimum", "optimum + 1"], annotate=True)
    assert [entry["bound"] for entry in manifest] == [6, 7, 9, 10]
    for entry in manifest:
        with Solver(bootstrap_with=CNF(from_file=entry["file"]).clauses) as solver:
            assert solver.solve() == entry["satisfiable"]
    with pytest.raises(PuzzleError, match="written twice"):
        boards.export(tmp_path / "z.lp")


def test_a_shuffled_formula_is_decoded_with_its_seed():
    with Solver(bootstrap_with=SIX.clauses(shuffle=True, seed=3, as_solved=True)) as solver:
        assert solver.solve() and SIX.decode(solver.get_model(), shuffle=True, seed=3) in set(SIX.solutions())


def test_pysat_finds_the_same_solutions():
    with Solver(bootstrap_with=SIX.clauses()) as solver:
        assert {SIX.decode(model) for model in solver.enum_models()} == set(SIX.solutions())


def test_an_objective_needs_a_bound():
    knights = peaceable.model("knights", rows=4)
    with pytest.raises(PuzzleError, match="`bound=K`"):
        knights.clauses()
    with Solver(bootstrap_with=knights.clauses(bound=8)) as solver:
        assert solver.solve() and knights.decode_result(solver.get_model(), bound=8).objective == 8


def test_a_wrong_model_is_no_placement():
    with pytest.raises(peaceable.Rejected):
        FOUR.decode(range(1, 17))
    with pytest.raises(PuzzleError, match="no solution"):
        FOUR.decode(None)
    assert FOUR.decode_result("s UNSATISFIABLE").status == "claimed_infeasible"
