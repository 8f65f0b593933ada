"""Deducing, generating, addresses and styles."""

import pickle

import pytest

import peaceable
from peaceable import Puzzle, PuzzleError


def test_deduce():
    row = Puzzle("board 1x3; use queens; queens = 2; place queen on a1")
    several = row.deduce(counts=True, spare=True)
    assert (several.status, several.count, several.spare) == ("multiple", 2, [])
    assert several.forced == [{"row": 1, "col": 1, "piece": "queen"}]
    assert [cell["count"] for cell in several.cells] == [2, 1, 1]
    assert several and not several.valid and "placement" not in several.to_dict() and "50%" in str(several)
    assert pickle.loads(pickle.dumps(several)) == several
    one = row.where("holes b1").deduce()
    assert one.valid and (one.status, len(one.to_dict()["placement"])) == ("unique", 2)
    assert not row.where("no queens").deduce()


def test_generate():
    akari = peaceable.model("akari")
    new = akari.generate(["walls", "numbers"], size=(6, 7), density=25, seed=3)
    assert (new.shape, new.count(), new.deduce(spare=True).spare) == ((6, 7), 1, [])
    result = akari.generate_result("walls,numbers", size="6x7", density=25, seed=3)
    assert (result.puzzle, result.placement) == (new.text, new.solve().placement)
    assert result.depth in range(4)


def test_generate_from_rules_with_no_grid():
    rules = "param k = 9; use star = K; no attacks; each row: stars = k; each column: stars = k; each region: stars = k"
    assert peaceable.generate(rules, "regions", {"k": 1}, size=5).count() == 1
    with pytest.raises(PuzzleError, match="no solution"):
        peaceable.generate(rules, "regions", size=5)
    with pytest.raises(peaceable.Stopped, match="no puzzle with one solution"):
        peaceable.generate("use stones; each region: stones = 1", "regions", size=4, time_limit=0.1)
    with pytest.raises(PuzzleError, match="`size`"):
        peaceable.generate(rules, "regions", size="large")


def test_addresses_and_styles():
    akari = Puzzle("https://puzz.link/p?akari/3/3/j4j")
    placement = pickle.loads(pickle.dumps(akari)).solve().placement
    assert placement.to_text("squares") == "b3 a2 c2 b1"
    assert "attacked" in placement.to_svg(attacks=True)
    assert placement.to_svg(style="print").count("<text") == 1
    with pytest.raises(PuzzleError, match="genre `masyu`"):
        Puzzle("https://puzz.link/p?masyu/3/3/000")
