"""More puzzles with no solver of their own: weights, joined edges, several kinds, and other wordings."""

from .instance import FERZ, KING, KNIGHT, WAZIR, Instance, Suite, leaper, total, weight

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


@SUITE.family(20)
def cheapest_knights(board: Instance) -> None:
    costs = board.weights()
    board.state("use knights", "each cell: attackers >= 1", "minimize sum(knight: number)")
    knights = board.layer()
    for cell in board.cells:
        board.model.add_bool_or(knights[other] for other in board.near(cell, KNIGHT))
    board.model.minimize(weight(knights, costs))


@SUITE.family(9)
def mixed_court(board: Instance) -> None:
    board.scatter("*", 0.1)
    board.state("use kings, knights, ferzes", "no attacks", "maximize 4 * kings + 2 * knights + ferzes")
    kings, knights, ferzes, occupied = (board.layer() for _ in range(4))
    for cell in board.cells:
        board.model.add_exactly_one(kings[cell], knights[cell], ferzes[cell], ~occupied[cell])
        for pieces, steps in ((kings, KING), (knights, KNIGHT), (ferzes, FERZ)):
            for target in board.near(cell, steps):
                board.model.add_implication(pieces[cell], ~occupied[target])
    board.model.maximize(4 * total(kings) + 2 * total(knights) + total(ferzes))


@SUITE.family(40)
def heavy_torus_kings(board: Instance) -> None:
    board.join_edges("torus")
    weights = board.weights()
    board.state("use kings", "no attacks", "maximize sum(king: number)")
    board.model.maximize(weight(board.packing(board.blocks()), weights))


@SUITE.family(13)
def odd_lines(board: Instance) -> None:
    costs = board.weights()
    board.state("use stones", "minimize sum(stone: number)")
    board.state(*(f"each {line}: stones % 2 = 1" for line in ("row", "column", "diagonal")))
    stones = board.layer()
    for line in board.lines([*WAZIR, (1, 1)]):
        board.model.add(total(stones, line) == 2 * board.model.new_int_var(0, len(line) // 2, "") + 1)
    board.model.minimize(weight(stones, costs))


@SUITE.family(30)
def fewest_lamps(board: Instance) -> None:
    board.scatter("#", 0.25)
    hidden: set[tuple[int, int]] = set()
    for cell in board.random.sample(list(board.cells), len(board.cells)):
        if hidden.isdisjoint(board.in_sight(cell, WAZIR)):
            hidden.add(cell)
    numbered = [wall for wall in sorted(board.walls) if board.random.random() < 0.3]
    clues = {wall: len(hidden.intersection(board.near(wall, WAZIR))) for wall in numbered}
    board.draw("numbers", clues)
    board.state("use lamp = R", "no attacks", "each empty: attackers >= 1", "each clue: lamps near W = number")
    board.state("minimize lamps")
    lamps = board.covering(board.in_sight, WAZIR)
    for line in board.lines(WAZIR):
        board.model.add_at_most_one(lamps[cell] for cell in line)
    for wall, clue in clues.items():
        board.model.add(total(lamps, board.near(wall, WAZIR)) == clue)
    board.model.minimize(total(lamps))


@SUITE.family(10)
def three_watchers(board: Instance) -> None:
    board.scatter("#", 0.1)
    board.state("use queens", "queens = 3", "minimize count(empty: no attackers)")
    queens, unwatched = board.layer(), board.layer()
    for cell in board.cells:
        board.model.add_bool_or(unwatched[cell], *(queens[other] for other in [cell, *board.in_sight(cell, KING)]))
    board.model.add(total(queens) == 3)
    board.model.minimize(total(unwatched))


@SUITE.family(20)
def heavy_stars(board: Instance) -> None:
    weights = board.weights()
    board.state("use star = K", "no attacks", "each row: stars = 3", "each column: stars = 3")
    board.state("maximize sum(star: number)")
    stars = board.packing(board.blocks())
    for line in board.lines(WAZIR):
        board.model.add(total(stars, line) == 3)
    board.model.maximize(weight(stars, weights))


@SUITE.family(10)
def double_guard(board: Instance) -> None:
    board.scatter("*", 0.1)
    board.state("use stones", "each empty: not stones near K < 2", "maximize empty")
    stones = board.layer()
    for cell, stone in stones.items():
        board.model.add(2 * stone + total(stones, board.near(cell, KING)) >= 2)
    board.model.maximize(len(board.cells) - total(stones))
