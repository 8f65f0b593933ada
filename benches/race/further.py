"""More puzzles with no solver of their own: weights, joined edges, and other wordings."""

from .instance import KING, KNIGHT, WAZIR, Instance, Suite, leaper, total, weight

SUITE = Suite(limit=15, floor=0.02)


@SUITE.family(50)
def cheapest_kings(board: Instance) -> None:
    costs = board.weights()
    board.state("use kings", "each empty: attackers >= 1", "minimize sum(king: number)")
    board.model.minimize(weight(board.covering(board.near, KING), costs))


@SUITE.family(11)
def cylinder_domination(board: Instance) -> None:
    board.join_edges("cylinder")
    board.state("use wazirs", "each empty: attackers >= 1", "minimize wazirs")
    board.model.minimize(total(board.covering(board.near, WAZIR)))


@SUITE.family(60)
def assignment(board: Instance) -> None:
    costs = board.weights()
    board.state("use rooks", "no attacks", "rooks = n", "minimize sum(rook: number)")
    rooks = board.layer()
    for line in board.lines(WAZIR):
        board.model.add_exactly_one(rooks[cell] for cell in line)
    board.model.minimize(weight(rooks, costs))


@SUITE.family(14)
def fewest_gaps(board: Instance) -> None:
    board.scatter("*", 0.15)
    board.state("use gnu = N + C", "each gnu: no targets", "minimize empty")
    board.model.minimize(len(board.cells) - total(board.packing(board.pairs(KNIGHT + leaper(1, 3)))))
