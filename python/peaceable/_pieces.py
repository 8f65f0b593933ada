"""Tells apart the forms in which a caller may give pieces."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Sized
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
    rows = [fields_of(entry) if isinstance(entry, dict) else list(entry) for entry in entries]
    if not is_grid(rows, puzzle.shape, is_array):
        return puzzle._inner.placement([piece_of(puzzle, row) for row in rows])
    layers = rows if len(puzzle.shape) == 3 else [rows]
    if any(isinstance(entry, str) for layer in layers for row in layer for entry in row):
        return puzzle._inner.read_placement(_texts.grid("placement", rows))
    pieces = [
        (layer, row, col, kind_of(puzzle, number))
        for layer, lines in enumerate(layers, 1)
        for row, line in enumerate(lines, 1)
        for col, number in enumerate(line, 1)
        if number
    ]
    return puzzle._inner.placement(pieces)


def fields_of(piece: dict[str, Any]) -> list[Any]:
    return [*([piece["layer"]] if "layer" in piece else []), piece["row"], piece["col"], piece["piece"]]


def is_grid(rows: list[list[Any]], shape: tuple[int, ...], is_array: bool) -> bool:
    """On a board of two or three columns, a list of pieces can have the board's shape too."""
    has_shape = len(rows) == shape[0] and all(len(row) == shape[1] for row in rows)
    if len(shape) == 3:
        return has_shape and all(isinstance(row, Sized) and len(row) == shape[2] for layer in rows for row in layer)
    return has_shape and (is_array or not all(is_piece(row, 2) and row[0] and row[1] for row in rows))


def is_piece(entry: list[Any], axes: int) -> bool:
    has_position = len(entry) >= axes and all(hasattr(line, "__index__") for line in entry[:axes])
    return has_position and (len(entry) == axes or (len(entry) == axes + 1 and isinstance(entry[axes], str)))


def piece_of(puzzle: Puzzle, entry: list[Any]) -> tuple[int | None, int, int, str]:
    shape = puzzle.shape
    axes = ", ".join(["layer", "row", "col"][-len(shape) :])
    if not is_piece(entry, len(shape)):
        raise PuzzleError(f"{entry} is not ({axes}), ({axes}, piece) or a row of a grid of the board's shape")
    position, kind = tuple(map(operator.index, entry[: len(shape)])), entry[len(shape) :]
    if not all(1 <= line <= size for line, size in zip(position, shape, strict=True)):
        raise PuzzleError(f"{position} is off the board, which runs from {(1,) * len(shape)} to {shape}")
    if not kind and len(puzzle.kinds) != 1:
        raise PuzzleError(f"the puzzle has several kinds of piece, so give each as ({axes}, piece)")
    return position[0] if len(shape) == 3 else None, position[-2], position[-1], (kind or puzzle.kinds)[0]


def kind_of(puzzle: Puzzle, number: Any) -> str:
    if number not in range(1, len(puzzle.kinds) + 1):
        raise PuzzleError(f"a placement's grid holds 0 to {len(puzzle.kinds)}, not {number}")
    return puzzle.kinds[int(number) - 1]
