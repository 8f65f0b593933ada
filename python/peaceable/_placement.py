"""Pieces on a board."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from . import _native, _texts
from ._pieces import read

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

    from ._puzzle import Puzzle

SQUARES_IN_REPR = 32
# A larger picture would be megabytes, which a notebook stores.
POSITIONS_IN_NOTEBOOK = 1000 * 1000


class Piece(NamedTuple):
    """Rows count from 1 at the top, and columns from 1 at the left."""

    row: int
    col: int
    piece: str
    """Its kind, such as `queen` or `white queen`."""


class LayeredPiece(NamedTuple):
    """A piece on a board with three sizes. Layers count from 1 too."""

    layer: int
    row: int
    col: int
    piece: str


class Placement:
    """Pieces on the board of a puzzle. It prints as a drawing, and is equal to any other with the same pieces."""

    __slots__ = ("_inner", "_puzzle")

    def __init__(self, puzzle: Puzzle, pieces: PlacementLike) -> None:
        """Reads `pieces` in any form that `Puzzle.verify` takes. No rule is checked."""
        self._puzzle = puzzle
        self._inner: _native.Placement = pieces if isinstance(pieces, _native.Placement) else read(puzzle, pieces)

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle whose board it is on."""
        return self._puzzle

    @property
    def pieces(self) -> list[Piece | LayeredPiece]:
        """Row by row."""
        return [Piece(*piece[1:]) if piece[0] is None else LayeredPiece._make(piece) for piece in self._inner.pieces()]

    def to_numpy(self) -> NDArray[numpy.int64]:
        """An array of the board's shape, in which 0 is empty and k + 1 is `puzzle.kinds[k]`."""
        import numpy

        numbers = {kind: index + 1 for index, kind in enumerate(self._puzzle.kinds)}
        board = numpy.zeros(self._puzzle.shape, dtype=numpy.int64)
        for layer, row, col, kind in self._inner.pieces():
            (board if layer is None else board[layer - 1])[row - 1, col - 1] = numbers[kind]
        return board

    def to_list(self) -> list[dict[str, Any]]:
        """The `placement` of the command line's JSON."""
        return list(json.loads(self._inner.json()))

    def to_text(self, format: Literal["grid", "fen", "squares"] = "grid") -> str:
        """The pieces alone, as in `1Q2/3Q/Q3/2Q1` or `b4 d3 a2 c1`."""
        return self._inner.text(format)

    def to_svg(self, style: Literal["screen", "print"] = "screen", attacks: bool = False) -> str:
        """The text of an SVG file. `print` is black and white, and `attacks` marks the cells that are attacked."""
        return self._inner.styled(style, attacks).svg()

    def __iter__(self) -> Iterator[Piece | LayeredPiece]:
        return iter(self.pieces)

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Placement) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner)

    def __reduce__(self) -> tuple[Any, ...]:
        return Placement, (self._puzzle, self.to_list())

    def __str__(self) -> str:
        return self._inner.drawing().rstrip("\n")

    def __repr__(self) -> str:
        squares = self.to_text("squares").split()
        more = f" and {len(squares) - SQUARES_IN_REPR} more" if len(squares) > SQUARES_IN_REPR else ""
        return f"<Placement {' '.join(squares[:SQUARES_IN_REPR]) or 'with no pieces'}{more}>"

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if math.prod(self._puzzle.shape) <= POSITIONS_IN_NOTEBOOK else None

    def _repr_html_(self) -> str | None:
        return (svg := self._repr_svg_()) and image(svg)


PlacementLike: TypeAlias = "Placement | _native.Placement | _texts.Grid | Iterable[Any]"


def image(svg: str) -> str:
    """As an image, a picture keeps its ids to itself. Inline, one board would get the pieces of another."""
    import base64

    return f'<img alt="the board" src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}">'
