"""Puzzles that no hand-written solver was made for."""

from collections.abc import Callable

from .instance import KING, KNIGHT, WAZIR, Cell, Instance, Suite, total, weight

SUITE = Suite(limit=15, floor=0.02)
COLOURS = ["white", "black", "red", "green", "blue", "yellow", "orange", "purple", "pink", "brown", "grey", "cyan"]


def heaviest(board: Instance, pieces: str, groups: list[list[Cell]]) -> None:
    weights = board.weights()
    board.state(f"use {pieces}", "no attacks", "maximize sum(piece: number)")
    board.model.maximize(weight(board.packing(groups), weights))


@SUITE.family(40)
def heavy_kings(board: Instance) -> None:
    heaviest(board, "kings", board.blocks())


@SUITE.family(40)
def heavy_knights(board: Instance) -> None:
    heaviest(board, "knights", board.pairs(KNIGHT))


@SUITE.family(20)
def heavy_queens(board: Instance) -> None:
    heaviest(board, "queens", board.lines(KING))


@SUITE.family(20)
def walled_queens(board: Instance) -> None:
    board.scatter("#", 0.15)
    board.state("use queens", "no attacks", "maximize queens")
    board.model.maximize(total(board.packing(board.lines(KING))))


@SUITE.family(20)
def lights_out(board: Instance) -> None:
    board.state("use press = W", "each cell: (presses + attackers) % 2 = 1", "minimize presses")
    presses = board.layer()
    for cell in board.cells:
        board.model.add_bool_xor(presses[other] for other in [cell, *board.near(cell, WAZIR)])
    board.model.minimize(total(presses))


@SUITE.family(10)
def queens_attacking_one(board: Instance) -> None:
    board.state("use queens", "each queen: targets = 1", "maximize queens")
    queens = board.layer()
    for cell, queen in queens.items():
        board.model.add(total(queens, board.in_sight(cell, KING)) == 1).only_enforce_if(queen)
    board.model.maximize(total(queens))


@SUITE.family(8)
def knights_attacking_two(board: Instance) -> None:
    board.state("use knights", "each knight: targets = 2", "maximize knights")
    knights = board.layer()
    for cell, knight in knights.items():
        board.model.add(total(knights, board.near(cell, KNIGHT)) == 2).only_enforce_if(knight)
    board.model.maximize(total(knights))


@SUITE.family(9)
def still_life(board: Instance) -> None:
    board.state("use kings", "each king: 2 <= attackers <= 3", "each empty: attackers != 3", "maximize kings")
    living = board.layer()
    for cell, is_alive in living.items():
        neighbours = total(living, board.near(cell, KING))
        board.model.add_linear_constraint(neighbours, 2, 3).only_enforce_if(is_alive)
        board.model.add(neighbours != 3).only_enforce_if(~is_alive)
    board.model.maximize(total(living))


@SUITE.family(7)
def no_squares(board: Instance) -> None:
    board.state("use stones", "no squares", "maximize stones")
    stones = board.layer()
    for cell in board.cells:
        for side in range(1, board.n - max(cell)):
            corners = board.near(cell, [(0, 0), (0, side), (side, 0), (side, side)])
            board.model.add_bool_or(~stones[corner] for corner in corners)
    board.model.maximize(total(stones))


@SUITE.family(30)
def holed_domination(board: Instance) -> None:
    board.scatter("*", 0.15)
    board.state("use wazirs", "each empty: attackers >= 1", "minimize wazirs")
    board.model.minimize(total(board.covering(board.near, WAZIR)))


@SUITE.family(20)
def walled_guards(board: Instance) -> None:
    board.scatter("#", 0.25)
    board.state("use rooks", "each empty: attackers >= 1", "minimize rooks")
    board.model.minimize(total(board.covering(board.in_sight, WAZIR)))


@SUITE.family(12)
def knight_coverage(board: Instance) -> None:
    board.state("use knights", "knights = n", "maximize count(cell: attackers >= 1)")
    knights, attacked = board.layer(), board.layer()
    for cell in board.cells:
        board.model.add(attacked[cell] <= total(knights, board.near(cell, KNIGHT)))
    board.model.add(total(knights) == board.n)
    board.model.maximize(total(attacked))


@SUITE.family(8)
def peaceable_knights(board: Instance) -> None:
    board.state("use white knights, black knights", "no attacks between white and black")
    board.state("white = black", "maximize white")
    white, black = board.layer(), board.layer()
    for cell in board.cells:
        for other in [cell, *board.near(cell, KNIGHT)]:
            board.model.add_at_most_one(white[cell], black[other])
    board.model.add(total(white) == total(black))
    board.model.maximize(total(white))


@SUITE.family(8)
def coloured_queens(board: Instance) -> None:
    board.state("xray", "no empty")
    armies = []
    for colour in COLOURS[: board.n]:
        board.state(f"use {colour} queens", f"no attacks among {colour}")
        armies.append(board.packing(board.lines(KING)))
    for cell in board.cells:
        board.model.add_exactly_one(army[cell] for army in armies)


@SUITE.family(25)
def tomography(board: Instance) -> None:
    board.state("use stones")
    picture, stones = board.sample(0.4), board.layer()
    projections: dict[str, Callable[[Cell], int]] = {
        "row": lambda cell: cell[0] + 1,
        "col": lambda cell: cell[1] + 1,
        "row - col": lambda cell: cell[0] - cell[1],
    }
    for formula, project in projections.items():
        for value in sorted(set(map(project, board.cells))):
            line = [cell for cell in board.cells if project(cell) == value]
            count = len(picture.intersection(line))
            board.state(f"stones in [{formula} = {value}] = {count}")
            board.model.add(total(stones, line) == count)


@SUITE.family(60)
def minesweeper(board: Instance) -> None:
    mines = board.sample(0.2)
    opened = [cell for cell in board.cells if cell not in mines and board.random.random() < 0.45]
    clues = {cell: len(mines.intersection(board.near(cell, KING))) for cell in opened}
    board.draw("numbers", clues)
    board.state("use stones", "each clue: no stones and stones near K = number", "minimize stones")
    stones = board.layer()
    for cell, clue in clues.items():
        board.model.add(stones[cell] == 0)
        board.model.add(total(stones, board.near(cell, KING)) == clue)
    board.model.minimize(total(stones))
