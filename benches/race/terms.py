"""Recomputes the terms of docs/further-terms.md, with peaceable and with a C program that shares no code with it."""

import dataclasses
import math
import re
from typing import Protocol

from .harness import ROOT, BenchmarkError, Result, check_agreement, ours, run_c

PAGE = ROOT / "docs/further-terms.md"
Cell = tuple[int, int]


class Entry(Protocol):
    def by_peaceable(self, n: int) -> Result: ...

    def by_second_method(self, n: int) -> Result: ...


@dataclasses.dataclass(frozen=True)
class Leapers:
    """Pieces on n x n, none attacking another."""

    # For peaceable.
    rules: str
    # For the second method: one of each pair of opposite steps, and the same rules again.
    steps: tuple[Cell, ...]
    has_n_pieces: bool = False
    is_cylinder: bool = False
    is_mirrored: bool = False
    is_flipped: bool = False

    def by_peaceable(self, n: int) -> Result:
        return ours("count", "-e", f"param n = {n}; board n x n; no attacks; {self.rules}")

    def by_second_method(self, n: int) -> Result:
        neighbours = self.graph(n)
        number = {cell: index for index, cell in enumerate(by_components(neighbours))}
        masks = [
            sum(1 << number[other] - index for other in neighbours[cell] if number[other] > index)
            for cell, index in number.items()
        ]
        if max(masks, default=0) >> 64:
            raise BenchmarkError(f"a board of {n} is too wide for the second method")
        size = n if self.has_n_pieces else 0
        most = max(math.comb(len(masks), pieces) for pieces in range(size + 1)) if size else 2 ** len(masks)
        words = [len(masks), size, most.bit_length() // 64 + 1, *masks]
        seconds, output = run_c("independent_sets", text=" ".join(map(str, words)))
        return Result(seconds, True, int(output, 16))

    def graph(self, n: int) -> dict[Cell, set[Cell]]:
        """A cell stands for its mirror images too, and is left out if it attacks one."""

        def folded(row: int, col: int) -> Cell:
            return min(row, n - 1 - row) if self.is_flipped else row, min(col, n - 1 - col) if self.is_mirrored else col

        cells = [(row, col) for row in range(n) for col in range(n)]
        neighbours: dict[Cell, set[Cell]] = {folded(*cell): set() for cell in cells}
        for row, col in cells:
            for down, right in self.steps:
                to_row, to_col = row + down, (col + right) % n if self.is_cylinder else col + right
                if 0 <= to_row < n and 0 <= to_col < n:
                    neighbours[folded(row, col)].add(folded(to_row, to_col))
                    neighbours[folded(to_row, to_col)].add(folded(row, col))
        usable = {cell for cell, others in neighbours.items() if cell not in others}
        return {cell: others & usable for cell, others in neighbours.items() if cell in usable}


def by_components(neighbours: dict[Cell, set[Cell]]) -> list[Cell]:
    """One connected part after the other, each row by row."""
    order: list[Cell] = []
    left = set(neighbours)
    while left:
        part = fringe = {min(left)}
        while fringe := {other for cell in fringe for other in neighbours[cell]} - part:
            part = part | fringe
        order += sorted(part)
        left -= part
    return order


@dataclasses.dataclass(frozen=True)
class TurnedAmazons:
    """Classes of n amazons that a quarter turn keeps, or else a half turn and no quarter turn."""

    is_doubly_symmetric: bool

    def by_peaceable(self, n: int) -> Result:
        def classes(turn: str) -> Result:
            return ours("count", "amazons", f"n={n}", "--with", f"symmetric {turn}", "--up-to-symmetry")

        doubly = classes("rotate90")
        return doubly if self.is_doubly_symmetric else difference(classes("rotate180"), doubly, 1)

    def by_second_method(self, n: int) -> Result:
        def placements(quarters: int) -> Result:
            seconds, output = run_c("turned_amazons", n, quarters)
            return Result(seconds, True, int(output))

        # No reflection keeps a solution, so a class has 2 or 4 members.
        if self.is_doubly_symmetric:
            return difference(placements(1), Result(0, True, 0), 2)
        return difference(placements(2), placements(1), 4)


def difference(whole: Result, part: Result, divisor: int) -> Result:
    value = ((whole.value or 0) - (part.value or 0)) // divisor
    return Result(whole.seconds + part.seconds, whole.is_proved and part.is_proved, value)


WAZIR = ((0, 1), (1, 0))
FERZ = ((1, -1), (1, 1))
KNIGHT = ((1, -2), (1, 2), (2, -1), (2, 1))
ENTRIES: dict[str, Entry] = {
    "A067964": Leapers("use man = step(1, 0) + step(1, 1)", ((1, 0), (1, 1))),
    "A067965": Leapers("use ferzes", FERZ),
    "A129894": Leapers("use knights; symmetric mirror", KNIGHT, is_mirrored=True),
    "A129898": Leapers("use knights; symmetric mirror; symmetric flip", KNIGHT, is_mirrored=True, is_flipped=True),
    "A141243": Leapers("use knights", KNIGHT),
    "A201511": Leapers("use wazirs; wazirs = n", WAZIR, has_n_pieces=True),
    "A201513": Leapers("use kings; kings = n", WAZIR + FERZ, has_n_pieces=True),
    "A201861": Leapers("use ferzes; ferzes = n", FERZ, has_n_pieces=True),
    "A212271": Leapers("use ferzes; cylinder", FERZ, is_cylinder=True),
    "A352661": TurnedAmazons(is_doubly_symmetric=True),
    "A352662": TurnedAmazons(is_doubly_symmetric=False),
}


def on_the_page() -> list[tuple[str, int, int]]:
    rows = re.findall(r"^\| (A\d{6}) \| (\d+) \| (\d+) \|$", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    return [(name, int(n), int(term)) for name, n, term in rows]


def confirm(name: str, n: int, term: int) -> None:
    first, second = ENTRIES[name].by_peaceable(n), ENTRIES[name].by_second_method(n)
    if not first.is_proved:
        raise BenchmarkError(f"{name}({n}) was not counted")
    check_agreement(f"{name}({n})", {"expected": Result(0, True, term), "ours": first, "second method": second})
    print(f"{name} {n:3}  ours {first}  second method {second}  {term}", flush=True)


def race(names: list[str]) -> None:
    if unknown := set(names) - set(ENTRIES):
        raise BenchmarkError(f"{PAGE.name} has no entry {unknown.pop()}")
    for name, n, term in on_the_page():
        if name in (names or ENTRIES):
            confirm(name, n, term)
