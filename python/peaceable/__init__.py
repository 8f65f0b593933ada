"""Solves, counts and exports chessboard placement puzzles: n queens, and any variant.

>>> import peaceable
>>> queens = peaceable.model("queens", n=10)
>>> queens.count()
724
>>> peaceable.Puzzle("board 8x8; use kings; no attacks; maximize kings").solve().objective
16
"""

from . import _native
from ._batch import Batch, Guess
from ._errors import Error, PuzzleError, PuzzleWarning, Rejected, Stopped
from ._placement import LayeredPiece, Piece, Placement
from ._progress import Progress
from ._puzzle import Puzzle, engines, generate, model, models
from ._result import Result, merge

__version__ = _native.VERSION
__all__ = [
    "Batch",
    "Error",
    "Guess",
    "LayeredPiece",
    "Piece",
    "Placement",
    "Progress",
    "Puzzle",
    "PuzzleError",
    "PuzzleWarning",
    "Rejected",
    "Result",
    "Stopped",
    "engines",
    "generate",
    "merge",
    "model",
    "models",
]

# Tracebacks and pickles then show the public names, and do not depend on the files behind them.
for _name in __all__:
    globals()[_name].__module__ = __name__
