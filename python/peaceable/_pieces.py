"""Tells apart the forms in which a caller may give pieces."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native, _texts
from ._errors import PuzzleError

if TYPE_CHECKING:
    from ._puzzle import Puzzle


def read(puzzle: Puzzle, source: Any) -> _native.Placement:
    if isinstance(source, str | os.PathLike):
        return puzzle._inner.read_placement(_texts.text("placement", source))
    is_array = hasattr(source, "__array__")
    entries = _texts.plain(source) if is_array else list(source)
    if entries and all(isinstance(entry, str) for entry in entries):
        return puzzle._inner.read_placement(("placement", "\n".join(entries)))
    if entries and not any(isinstance(entry, Iterable) for entry in entries):
        columns = ("-" if column is None else str(operator.index(column)) for column in entries)
        return puzzle._inner.read_placement(("placement", " ".join(columns)))
    rows = [
        [entry["row"], entry["col"], entry["piece"]] if isinstance(entry, dict) else list(entry) for entry in entries
    ]
    if not is_grid(rows, puzzle.shape, is_array):
        return puzzle._inner.placement([piece_of(puzzle, row) for row in rows])
    if any(isinstance(entry, str) for row in rows for entry in row):
        return puzzle._inner.read_placement(_texts.grid("placement", rows))
    numbered = ((row, col, number) for row, line in enumerate(rows, 1) for col, number in enumerate(line, 1))
    return puzzle._inner.placement([(row, col, kind_of(puzzle, number)) for row, col, number in numbered if number])


def is_grid(rows: list[list[Any]], shape: tuple[int, int], is_array: bool) -> bool:
    """On a board of two or three columns, a list of pieces can have the board's shape too."""
    has_shape = len(rows) == shape[0] and all(len(row) == shape[1] for row in rows)
    return has_shape and (is_array or not all(is_piece(row) and row[0] and row[1] for row in rows))


def is_piece(entry: list[Any]) -> bool:
    has_position = len(entry) >= 2 and all(hasattr(line, "__index__") for line in entry[:2])
    return has_position and (len(entry) == 2 or (len(entry) == 3 and isinstance(entry[2], str)))


def piece_of(puzzle: Puzzle, entry: list[Any]) -> tuple[int, int, str]:
    if not is_piece(entry):
        raise PuzzleError(f"{entry} is not (row, col), (row, col, piece) or a row of a grid of the board's shape")
    row, col, *kind = entry
    rows, cols = puzzle.shape
    if not (1 <= row <= rows and 1 <= col <= cols):
        raise PuzzleError(f"({row}, {col}) is off the board, which runs from (1, 1) to ({rows}, {cols})")
    if not kind and len(puzzle.kinds) != 1:
        raise PuzzleError("the puzzle has several kinds of piece, so give each as (row, col, piece)")
    return row, col, (kind or puzzle.kinds)[0]


def kind_of(puzzle: Puzzle, number: Any) -> str:
    if number not in range(1, len(puzzle.kinds) + 1):
        raise PuzzleError(f"a placement's grid holds 0 to {len(puzzle.kinds)}, not {number}")
    return puzzle.kinds[int(number) - 1]
