"""Classic puzzles. Most of them have an engine or a theorem of their own in the program."""

import itertools
import math

from .instance import KING, KNIGHT, WAZIR, Instance, Suite, total

SUITE = Suite(limit=30, floor=0)


@SUITE.family(100)
def holed_knights(board: Instance) -> None:
    board.scatter("*", 0.15)
    board.state("use knights", "no attacks", "maximize knights")
    board.model.maximize(total(board.packing(board.pairs(KNIGHT))))


@SUITE.family(30)
def holed_kings(board: Instance) -> None:
    board.scatter("*", 0.15)
    board.state("use kings", "no attacks", "maximize kings")
    board.model.maximize(total(board.packing(board.blocks())))


@SUITE.family(7, 9)
def zarankiewicz(board: Instance) -> None:
    board.state("use rooks", "no rectangles", "maximize rooks")
    rooks = board.layer()
    for left, right in itertools.combinations(range(board.n), 2):
        has_both = [board.model.new_bool_var("") for _ in range(board.n)]
        board.model.add_at_most_one(has_both)
        for row, flag in enumerate(has_both):
            board.model.add_bool_or(flag, ~rooks[row, left], ~rooks[row, right])
    board.model.maximize(total(rooks))


@SUITE.family(10, 12)
def queen_domination(board: Instance) -> None:
    board.state("use queens", "each empty: attackers >= 1", "minimize pieces")
    board.model.minimize(total(board.covering(board.in_sight, KING)))


@SUITE.family(12, 13)
def knight_domination(board: Instance) -> None:
    board.state("use knights", "each empty: attackers >= 1", "minimize pieces")
    board.model.minimize(total(board.covering(board.near, KNIGHT)))


@SUITE.family(7, 8)
def peaceable_queens(board: Instance) -> None:
    board.state("use white queens, black queens", "no attacks between white and black")
    board.state("white = black", "maximize white")
    white, black = board.layer(), board.layer()
    for line in board.lines(KING):
        is_whites = board.model.new_bool_var("")
        for cell in line:
            board.model.add_implication(white[cell], is_whites)
            board.model.add_implication(black[cell], ~is_whites)
    board.model.add(total(white) == total(black))
    board.model.maximize(total(white))


@SUITE.family(12)
def toroidal_queens(board: Instance) -> None:
    board.join_edges("torus")
    board.state("use queens", "no attacks", "maximize queens")
    board.model.maximize(total(board.packing(board.lines(KING))))


@SUITE.family(12)
def no_three_in_line(board: Instance) -> None:
    board.state("use stones", "each line: stones <= 2", "stones = 2 * n")
    stones, half = board.layer(), (board.n - 1) // 2
    for line in board.lines(WAZIR):
        board.model.add(total(stones, line) == 2)
    steps = itertools.product(range(1, half + 1), range(-half, half + 1))
    for line in board.lines(step for step in steps if step[1] != 0 and math.gcd(*step) == 1):
        if len(line) > 2:
            board.model.add(total(stones, line) <= 2)


@SUITE.family(11)
def count_queens(board: Instance) -> None:
    board.verb = "count"
    board.state("use queens", "no attacks", "queens = n")
    queens = board.packing(board.lines(step for step in KING if step not in WAZIR))
    for line in board.lines(WAZIR):
        board.model.add_exactly_one(queens[cell] for cell in line)
