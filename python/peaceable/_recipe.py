"""What a puzzle is made from."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from . import _native, _texts
from ._errors import warn
from ._jobs import run


class Recipe(NamedTuple):
    source: _texts.Named
    params: tuple[tuple[str, int], ...] = ()
    attached: tuple[tuple[str, _texts.Named], ...] = ()
    """Each statement or grid, after its keyword. A later grid replaces an earlier one."""

    def with_params(self, params: Mapping[str, int]) -> Self:
        return self._replace(params=(*self.params, *params.items()))

    def with_statements(self, statements: tuple[str, ...]) -> Self:
        added = [("where", _texts.text("where", statement)) for statement in statements]
        return self._replace(attached=(*self.attached, *added))

    def with_grids(self, **grids: _texts.Grid | None) -> Self:
        added = [(name, _texts.grid(name, grid)) for name, grid in grids.items() if grid is not None]
        return self._replace(attached=(*self.attached, *added))

    def build(self, known_warnings: list[str]) -> _native.Puzzle:
        puzzle: _native.Puzzle = run(_native.build, self, options={"progress": False})
        for text in puzzle.warnings():
            if text not in known_warnings:
                warn(text)
        return puzzle
