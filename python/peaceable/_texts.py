"""Python's ways of giving a grid, a placement or an answer, as the texts that the library reads."""

import json
import operator
import os
from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeAlias

from . import _native
from ._errors import PuzzleError


class Array(Protocol):
    """A NumPy array, or what converts to one."""

    def __array__(self) -> Any: ...


Text: TypeAlias = str | os.PathLike[str]
Grid: TypeAlias = Text | Sequence[Sequence[object]] | Array
Named: TypeAlias = tuple[str, str]
"""What errors call a text, and the text."""


def text(name: str, source: Text) -> Named:
    """A string is the text itself, and a path is read."""
    if isinstance(source, os.PathLike):
        return _native.read(source)
    if not isinstance(source, str):
        raise TypeError(f"`{name}` is a string or a path, not {type(source).__name__}")
    return name, source


def grid(name: str, source: Grid) -> Named:
    if isinstance(source, str | os.PathLike):
        return text(name, source)
    try:
        return name, json.dumps(source, default=plain, ensure_ascii=False, allow_nan=False)
    except ValueError as error:
        raise PuzzleError(f"`{name}` is no grid: {error}") from None


def plain(value: Any) -> Any:
    """NumPy's arrays and numbers as Python's lists and numbers."""
    if hasattr(value, "__array__"):
        return value.__array__().tolist()
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"a grid cannot hold a {type(value).__name__}")


def answer(source: Text | Iterable[int] | None) -> Named:
    """A model is put as a SAT solver would print it."""
    if isinstance(source, str | os.PathLike):
        return text("answer", source)
    if source is None:
        return "answer", "s UNSATISFIABLE\n"
    literals = [str(operator.index(literal)) for literal in source]
    end = [] if literals[-1:] == ["0"] else ["0"]
    return "answer", f"s SATISFIABLE\nv {' '.join(literals + end)}\n"
