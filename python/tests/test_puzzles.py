"""Making puzzles, and what bad input raises."""

import copy
import pickle

import numpy
import pandas
import pytest

import peaceable
from peaceable import Puzzle, PuzzleError

KINGS = "use kings; no attacks; maximize sum(king: number)"
NUMBERS = [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize(
    "numbers",
    [
        NUMBERS,
        "1 2 3\n4 5 6",
        ["1 2 3", "4 5 6"],
        (range(1, 4), range(4, 7)),
        numpy.array(NUMBERS),
        numpy.array(NUMBERS, dtype=float),
        numpy.array(NUMBERS, dtype=numpy.uint8, order="F"),
        list(numpy.array(NUMBERS)),
        [list(row) for row in numpy.array(NUMBERS)],
        pandas.DataFrame(NUMBERS),
    ],
)
def test_a_grid_may_take_any_form(numbers):
    result = Puzzle(KINGS, numbers=numbers).solve()
    assert (result.objective, result.placement.pieces) == (10, [(2, 1, "king"), (2, 3, "king")])


def test_a_label_stays_one_label():
    labels = [["sky blue", "sky blue", 'a "b", c'], ["🟥", "🟥", 'a "b", c']]
    assert Puzzle("use kings; each region: kings = 1", regions=labels).count() == 8


@pytest.mark.parametrize("board", [["..#", ".*."], [[".", None, "#"], ["", "*", "."]], numpy.array(["..#", ".*."])])
def test_a_board_has_holes_and_walls(board):
    assert Puzzle("use kings", board=board).count() == 2**4


def test_a_path_is_read_in_its_own_encoding(tmp_path):
    (tmp_path / "kings.puzzle").write_text(KINGS, encoding="utf-8-sig")
    (tmp_path / "numbers.csv").write_bytes("1,2,3\r\n4,5,6\r\n".encode("utf-16"))
    assert Puzzle(tmp_path / "kings.puzzle", numbers=tmp_path / "numbers.csv").solve().objective == 10
    with pytest.raises(FileNotFoundError, match="missing"):
        Puzzle(tmp_path / "missing")


@pytest.mark.parametrize("numbers", [[[1, 2], [3]], [[1.5, 2]], [[float("nan"), 1]], [[2**70, 1]], []])
def test_a_bad_grid_is_refused(numbers):
    with pytest.raises(PuzzleError):
        Puzzle(KINGS, numbers=numbers)


def test_a_variant_leaves_its_puzzle_alone():
    queens = peaceable.model("queens")
    assert queens.where("no queens on corners").count() == 76
    assert queens.with_params(n=6).count() == 4
    assert (queens.count(), queens.params, queens.shape, queens.kinds) == (92, {"n": 8}, (8, 8), ["queen"])


def test_params_takes_a_name_that_clashes():
    puzzle = Puzzle("param text = 1; param k = 1; board text x k; use kings", params={"text": 2}, k=numpy.int64(3))
    assert puzzle.shape == (2, 3)


def test_an_error_has_its_place_even_after_pickling():
    with pytest.raises(ValueError, match="did you mean `queens?`") as caught:
        Puzzle("board 8x8\nuse qeens")
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (type(error), error.line, error.column) == (PuzzleError, 2, 5)


@pytest.mark.parametrize("params", [{"m": 3}, {"n": 2**64}, {"n": -1}, {"n": 10**9}])
def test_a_bad_parameter_is_refused(params):
    with pytest.raises(PuzzleError):
        peaceable.model("queens", **params)


@pytest.mark.parametrize(
    "options",
    [{"threads": 0}, {"threads": -1}, {"time_limit": -1}, {"time_limit": float("nan")}, {"memory_limit": "much"}]
    + [{"engine": "nope"}, {"engine": "knights"}, {"amo": "nope"}, {"limit": 0}, {"by": ["queens"] * 3}],
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(PuzzleError):
        peaceable.model("queens").count(**options)


@pytest.mark.parametrize("options", [{"timelimit": 1}, {"up_to_symmetry": True}, {"threads": "2"}, {"seed": 1.5}])
def test_a_wrong_keyword_or_type_is_named(options):
    with pytest.raises(TypeError, match=f"`{next(iter(options))}`"):
        peaceable.model("queens").solve(**options)


def test_a_slip_warns_once_at_the_callers_line():
    with pytest.warns(peaceable.PuzzleWarning) as caught:
        Puzzle("use kings", regions=["AB", "AB"]).where("kings = 1").count(all=True)
    assert [warning.filename for warning in caught] == [__file__] * 2
    assert "`all` has no effect" in str(caught[1].message)


def test_a_copy_is_the_same_puzzle():
    puzzle = Puzzle("param k = 1;" + KINGS, numbers=numpy.array(NUMBERS), k=2).where("kings < k")
    for other in pickle.loads(pickle.dumps(puzzle)), copy.deepcopy(puzzle):
        assert (other, hash(other), other.solve().objective) == (puzzle, hash(puzzle), 6)
    assert puzzle != puzzle.with_params(k=3)


def test_every_model_builds():
    assert all(peaceable.model(name).kinds for name in peaceable.models())
    assert {"queens", "cadical"} <= set(peaceable.engines())
    with pytest.raises(PuzzleError, match="did you mean `queens`"):
        peaceable.model("quens")


def test_pieces_in_a_cube_have_layers():
    cube = Puzzle("board 2x3x4; use queens; no attacks; maximize queens")
    placement = cube.solve().placement
    assert cube.shape == placement.to_numpy().shape == (2, 3, 4)
    positions = [(piece.layer, piece.row, piece.col) for piece in placement]
    for form in (positions, placement.pieces, placement.to_numpy(), placement.to_list(), placement.to_text()):
        assert peaceable.Placement(cube, form) == placement
    with pytest.raises(PuzzleError, match="layer, row, col"):
        cube.verify([(1, 1)])
