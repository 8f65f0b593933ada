"""Puzzles about islands, shapes and distinctness."""

import collections
import itertools
from collections.abc import Collection, Iterable

from ortools.sat.python.cp_model import IntVar

from .instance import WAZIR, Cell, Instance, Layer, Suite, total

SUITE = Suite(limit=6, floor=0.02)


def connect(board: Instance, members: Layer, roots: Layer) -> None:
    """Each member is a root, or has a parent beside it that is nearer to one."""
    model = board.model
    depth = {cell: model.new_int_var(0, len(members), "") for cell in members}
    arcs = {(cell, other): model.new_bool_var("") for cell in members for other in board.near(cell, WAZIR)}
    for cell, member in members.items():
        model.add(sum(arcs[cell, other] for other in board.near(cell, WAZIR)) + roots.get(cell, 0) == member)
    for (cell, parent), arc in arcs.items():
        model.add(arc + arcs[parent, cell] <= members[parent])
        model.add(depth[cell] > depth[parent]).only_enforce_if(arc)


def one_root(board: Instance, cells: Iterable[Cell]) -> Layer:
    """A root on one of `cells`, which cannot all be left out."""
    roots = {cell: board.model.new_bool_var("") for cell in cells}
    board.model.add_exactly_one(roots.values())
    return roots


def islands(board: Instance, cells: Collection[Cell]) -> list[list[Cell]]:
    unseen, found = set(cells), []
    while unseen:
        island = [min(unseen)]
        unseen.remove(island[0])
        for cell in island:
            island += [other for other in board.near(cell, WAZIR) if other in unseen]
            unseen.difference_update(island[-len(WAZIR) :])
        found.append(island)
    return found


def polyominoes(board: Instance, size: int) -> list[list[Cell]]:
    shapes = {frozenset([cell]) for cell in board.cells}
    for _ in range(size - 1):
        grown = (shape | {other} for shape in shapes for cell in shape for other in board.near(cell, WAZIR))
        shapes = {shape for shape in grown if len(shape) > len(next(iter(shapes)))}
    return sorted(map(sorted, shapes))


@SUITE.family(9)
def connected_domination(board: Instance) -> None:
    board.state("use wazirs", "connected wazirs", "each empty: attackers >= 1", "minimize wazirs")
    wazirs = board.covering(board.near, WAZIR)
    connect(board, wazirs, one_root(board, [(0, 0), (0, 1), (1, 0)]))
    board.model.minimize(total(wazirs))


@SUITE.family(8)
def snake(board: Instance) -> None:
    board.state("use stones", "connected stones", "each stone: stones near W <= 2")
    board.state("sum(stone: stones near W) = 2 * stones - 2", "maximize stones")
    model, stones = board.model, board.layer()
    # The circuit closes through node 0, and passes over the empty cells by loops.
    node = {cell: number for number, cell in enumerate(board.cells, 1)}
    arcs = [(node[cell], node[cell], ~stone) for cell, stone in stones.items()]
    ends = [arc for cell in stones for arc in ((0, node[cell]), (node[cell], 0))]
    steps = []
    for cell, other in board.pairs(WAZIR):
        there, back = model.new_bool_var(""), model.new_bool_var("")
        model.add_bool_or(~stones[cell], ~stones[other], there, back)
        steps += [(node[cell], node[other], there), (node[other], node[cell], back)]
    model.add_circuit([*arcs, *steps, *((tail, head, model.new_bool_var("")) for tail, head in ends)])
    model.maximize(total(stones))


@SUITE.family(8)
def small_islands(board: Instance) -> None:
    board.state("use stones", "each island of empty: cells <= 4", "minimize stones")
    stones = board.layer()
    for shape in polyominoes(board, 5):
        board.model.add_bool_or(stones[cell] for cell in shape)
    board.model.minimize(total(stones))


@SUITE.family(25)
def hitori(board: Instance) -> None:
    white = set(board.cells)
    for cell in board.random.sample(list(board.cells), len(board.cells)):
        if white.issuperset(board.near(cell, WAZIR)) and len(islands(board, white - {cell})) == 1:
            white.remove(cell)
    rows, cols = (board.random.sample(range(board.n), board.n) for _ in range(2))
    numbers = {(row, col): (rows[row] + cols[col]) % board.n + 1 for row, col in board.cells}
    for cell in sorted(board.cells.keys() - white):
        numbers[cell] = numbers[board.random.choice([seen for seen in board.in_sight(cell, WAZIR) if seen in white])]
    board.draw("numbers", numbers)
    board.state("use stones", "each stone: no stones near W", "connected empty")
    board.state("each row: distinct numbers of empty", "each column: distinct numbers of empty")
    empty = board.layer()
    for pair in board.pairs(WAZIR):
        board.model.add_bool_or(empty[cell] for cell in pair)
    for line, number in itertools.product(board.lines(WAZIR), range(1, board.n + 1)):
        board.model.add_at_most_one(empty[cell] for cell in line if numbers[cell] == number)
    connect(board, empty, one_root(board, [(0, 0), (0, 1)]))


@SUITE.family(25)
def nurikabe(board: Instance) -> None:
    sea, shore = set[Cell](), [(0, 0)]
    while shore:
        cell = shore.pop(board.random.randrange(max(len(shore) - board.n, 0), len(shore)))
        if cell not in sea and len(sea.intersection(board.near(cell, WAZIR))) <= 1:
            sea.add(cell)
            shore += board.near(cell, WAZIR)
    clues = {board.random.choice(island): len(island) for island in islands(board, board.cells.keys() - sea)}
    board.draw("numbers", clues)
    board.state("use stones", "connected stones", "each window 2 x 2: stones <= 3", "each clue: no stones")
    board.state("each island of empty: clues = 1 and cells = sum(clue: number)")
    model, stones, empty = board.model, board.layer(), board.layer()
    owners: dict[Cell, dict[Cell, IntVar]] = {cell: {} for cell in board.cells}
    for clue, size in clues.items():
        reach = [cell for cell in board.cells if abs(cell[0] - clue[0]) + abs(cell[1] - clue[1]) < size]
        for cell in reach:
            owners[cell][clue] = model.new_bool_var("")
        model.add(owners[clue][clue] == 1)
        model.add(sum(owners[cell][clue] for cell in reach) == size)
    for cell, owned in owners.items():
        model.add_exactly_one(stones[cell], *owned.values())
        model.add_exactly_one(stones[cell], empty[cell])
        for (clue, owns), other in itertools.product(owned.items(), board.near(cell, WAZIR)):
            model.add_bool_or(~owns, stones[other], owners[other].get(clue, False))
    for block in board.blocks():
        model.add_bool_or(empty[cell] for cell in block)
    connect(board, empty, {clue: empty[clue] for clue in clues})
    # The neighbours of a 1 are in the sea.
    ones = [clue for clue, size in clues.items() if size == 1]
    connect(board, stones, one_root(board, board.near(ones[0], WAZIR)[:1] if ones else board.cells))


@SUITE.family(7)
def no_half_squares(board: Instance) -> None:
    board.state("use stones", "shape ell = (0, 0), (0, 1), (1, 0)", "each similar ell: stones <= 2", "maximize stones")
    stones = board.layer()
    for (row, col), leg in itertools.permutations(board.cells, 2):
        turned = (row + leg[1] - col, col - leg[0] + row)
        if turned in stones:
            board.model.add_bool_or(~stones[row, col], ~stones[leg], ~stones[turned])
    board.model.maximize(total(stones))


@SUITE.family(7)
def distinct_distances(board: Instance) -> None:
    board.state("use stones", "distinct distances", "maximize stones")
    stones, pairs = board.layer(), collections.defaultdict(list)
    for one, other in itertools.combinations(board.cells, 2):
        both = board.model.new_bool_var("")
        board.model.add_bool_or(~stones[one], ~stones[other], both)
        pairs[(one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2].append(both)
    for alike in pairs.values():
        board.model.add_at_most_one(alike)
    board.model.maximize(total(stones))


@SUITE.family(9)
def costas_arrays(board: Instance) -> None:
    board.verb = "count"
    board.state("use rooks", "no attacks", "rooks = n", "distinct differences")
    cols = [board.model.new_int_var(0, board.n - 1, "") for _ in range(board.n)]
    board.model.add_all_different(cols)
    for gap in range(1, board.n - 1):
        board.model.add_all_different(cols[row + gap] - cols[row] for row in range(board.n - gap))
