"""One puzzle stated twice: in our language, and as the CP-SAT model that a competent user would write."""

import dataclasses
import itertools
import random
from collections.abc import Callable, Iterable, Mapping

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

Cell = tuple[int, int]
Layer = dict[Cell, IntVar]


def leaper(short: int, long: int) -> list[Cell]:
    """The steps of a piece that jumps so far along the two axes, in every orientation."""
    signs = itertools.product((1, -1), repeat=2)
    return sorted({step for a, b in signs for step in ((a * short, b * long), (a * long, b * short))})


WAZIR, FERZ, KNIGHT = leaper(0, 1), leaper(1, 1), leaper(1, 2)
KING = WAZIR + FERZ


class Instance:
    """An n x n board. Whatever changes the board also adds the statement that says so."""

    def __init__(self, n: int, seed: int) -> None:
        self.n = n
        self.random = random.Random(seed)
        self.model = CpModel()
        self.verb = "solve"
        self.statements = [f"param n = {n}", "board n x n"]
        self.positions = [(row, col) for row in range(n) for col in range(n)]
        self.cells = dict.fromkeys(self.positions)
        self.walls: set[Cell] = set()
        self.joins_rows = self.joins_cols = False

    def state(self, *statements: str) -> None:
        self.statements += statements

    def text(self) -> str:
        return "\n".join(self.statements) + "\n"

    def draw(self, keyword: str, entries: Mapping[Cell, object]) -> None:
        rows = (" ".join(str(entries.get((row, col), ".")) for col in range(self.n)) for row in range(self.n))
        self.state(keyword, *rows, "end")

    def sample(self, share: float) -> set[Cell]:
        return {cell for cell in self.cells if self.random.random() < share}

    def scatter(self, mark: str, share: float) -> None:
        """Turns a share of the cells into holes (`*`) or walls (`#`)."""
        chosen = self.sample(share)
        self.cells = {cell: None for cell in self.cells if cell not in chosen}
        self.walls = chosen if mark == "#" else set()
        self.draw("board", dict.fromkeys(chosen, mark))

    def join_edges(self, shape: str) -> None:
        self.joins_cols, self.joins_rows = True, shape == "torus"
        self.state(shape)

    def weights(self) -> dict[Cell, int]:
        weights = {cell: self.random.randint(1, 99) for cell in self.positions}
        self.draw("numbers", weights)
        return weights

    def layer(self) -> Layer:
        """One Boolean for each cell."""
        return {cell: self.model.new_bool_var("") for cell in self.cells}

    def moved(self, cell: Cell, step: Cell) -> Cell:
        row, col = cell[0] + step[0], cell[1] + step[1]
        return row % self.n if self.joins_rows else row, col % self.n if self.joins_cols else col

    def near(self, cell: Cell, steps: Iterable[Cell]) -> list[Cell]:
        return [target for step in steps if (target := self.moved(cell, step)) in self.cells]

    def in_sight(self, cell: Cell, steps: Iterable[Cell]) -> list[Cell]:
        """What a rider reaches from `cell` on an empty board."""
        seen = []
        for down, right in steps:
            ray = (self.moved(cell, (k * down, k * right)) for k in range(1, self.n))
            seen += [at for at in itertools.takewhile(lambda at: at not in self.walls, ray) if at in self.cells]
        return seen

    def lines(self, steps: Iterable[Cell]) -> list[list[Cell]]:
        """Each line in these directions once, cut at walls."""
        lines = []
        for down, right in (step for step in steps if step > (0, 0)):
            covered: set[Cell] = set()
            for cell in self.cells:
                if cell not in covered:
                    lines.append(sorted({cell, *self.in_sight(cell, [(down, right), (-down, -right)])}))
                    covered.update(lines[-1])
        return lines

    def blocks(self) -> list[list[Cell]]:
        """The cells of each 2 x 2 block."""
        rows, cols = range(self.n - (not self.joins_rows)), range(self.n - (not self.joins_cols))
        return [self.near(corner, [(0, 0), (0, 1), (1, 0), (1, 1)]) for corner in itertools.product(rows, cols)]

    def pairs(self, steps: list[Cell]) -> list[list[Cell]]:
        return [[cell, target] for cell in self.cells for target in self.near(cell, steps) if cell < target]

    def packing(self, groups: Iterable[list[Cell]]) -> Layer:
        """A layer with at most one piece in each group."""
        pieces = self.layer()
        for group in groups:
            self.model.add_at_most_one(pieces[cell] for cell in group)
        return pieces

    def covering(self, reach: Callable[[Cell, list[Cell]], list[Cell]], steps: list[Cell]) -> Layer:
        """A layer in which each cell has a piece on it or within `reach` of it."""
        pieces = self.layer()
        for cell in self.cells:
            self.model.add_bool_or(pieces[other] for other in [cell, *reach(cell, steps)])
        return pieces


def total(pieces: Layer, cells: Iterable[Cell] | None = None) -> LinearExpr:
    return LinearExpr.sum([pieces[cell] for cell in (pieces if cells is None else cells)])


def weight(pieces: Layer, weights: dict[Cell, int]) -> LinearExpr:
    return LinearExpr.weighted_sum(list(pieces.values()), [weights[cell] for cell in pieces])


Family = Callable[[Instance], None]


@dataclasses.dataclass
class Suite:
    """Families of puzzles, each with the sizes at which it is raced."""

    # Seconds for each run, and the least that one is charged.
    limit: float
    floor: float
    families: dict[str, Family] = dataclasses.field(default_factory=dict)
    cases: list[str] = dataclasses.field(default_factory=list)

    def family(self, *sizes: int) -> Callable[[Family], Family]:
        def register(family: Family) -> Family:
            name = family.__name__.replace("_", "-")
            self.families[name] = family
            self.cases += [f"{name}:{size}" for size in sizes]
            return family

        return register
