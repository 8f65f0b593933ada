"""A puzzle, and its verbs."""

from __future__ import annotations

import builtins
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from typing import Any, Self, Unpack, overload

from . import _native, _options, _rows, _texts
from ._batch import Batch, Values
from ._errors import PuzzleError, Stopped
from ._jobs import run, stream
from ._options import Keys
from ._placement import Placement, PlacementLike
from ._recipe import Recipe
from ._result import Count, Result, count_of
from ._texts import Grid


class Puzzle:
    """A puzzle with its parameters filled in. It never changes, so threads may share it.

    Its verbs take the command line's options as keywords. All take `time_limit` (in seconds), `memory_limit`,
    `threads`, `seed`, `engine`, `progress` and `verbose`.
    """

    __slots__ = ("__weakref__", "_inner", "_recipe")

    def __init__(
        self,
        text: _texts.Text,
        board: Grid | None = None,
        regions: Grid | None = None,
        numbers: Grid | None = None,
        params: Mapping[str, int] | None = None,
        **parameters: int,
    ) -> None:
        """Reads a text in the puzzle language, an address of puzz.link, or the file of a `pathlib.Path`.

        A grid is text, nested lists, a NumPy array or a `Path`. `params` takes a parameter whose name clashes.
        """
        recipe = Recipe(_texts.text("puzzle", text)).with_grids(board=board, regions=regions, numbers=numbers)
        self._recipe = recipe.with_params({**(params or {}), **parameters})
        self._inner = self._recipe.build([])

    @classmethod
    def _of(cls, recipe: Recipe, parent: Puzzle | None = None) -> Self:
        puzzle = cls.__new__(cls)
        puzzle._recipe, puzzle._inner = recipe, recipe.build(parent._inner.warnings() if parent else [])
        return puzzle

    @property
    def text(self) -> str:
        """The text that it was made from, with no parameter, statement or grid that was added."""
        return self._recipe.source[1]

    @property
    def shape(self) -> tuple[int, ...]:
        """The board's rows and columns, after its layers if it has three sizes."""
        return tuple(self._inner.shape())

    @property
    def kinds(self) -> builtins.list[str]:
        """Each kind of piece, such as `queen` or `white queen`, in the order of `use`."""
        return self._inner.kinds()

    @property
    def params(self) -> dict[str, int]:
        """Every parameter, with its value."""
        return dict(self._inner.params())

    def where(self, *statements: str) -> Self:
        """A new puzzle, with these statements too."""
        return self._of(self._recipe.with_statements(statements), self)

    def with_params(self, params: Mapping[str, int] | None = None, /, **parameters: int) -> Self:
        """A new puzzle, with other values for these parameters."""
        return self._of(self._recipe.with_params({**(params or {}), **parameters}), self)

    def over(self, ranges: Mapping[str, Values] | None = None, /, **named: Values) -> Batch:
        """A run for every combination of values, as in `over(n=range(4, 11))`. The last parameter moves fastest.

        A string is a range of the command line, which may use the parameters before it: `m="1..n-1"`.
        """
        return Batch(self, {**(ranges or {}), **named})

    def solve(self, **options: Unpack[_options.SolveOptions]) -> Result:
        """Finds a solution, the best one if there is an objective. After a limit, the status says what is known.

        `proof` is a folder for a DRAT proof that there is no solution, or no better one.
        """
        return Result(run(_native.solve, self._inner, options=options), self)

    @overload
    def count(self, *, by: None = None, shard: None = None, **options: Unpack[_options.CountOptions]) -> int: ...
    @overload
    def count(self, *, by: Keys, shard: None = None, **options: Unpack[_options.CountOptions]) -> dict[Any, int]: ...
    @overload
    def count(self, *, by: Keys | None = None, shard: str, **options: Unpack[_options.CountOptions]) -> Result: ...
    def count(
        self, *, by: Keys | None = None, shard: str | None = None, **options: Unpack[_options.CountOptions]
    ) -> Count | Result:
        """Counts the solutions exactly, or the best ones if there is an objective. A limit raises `Stopped`.

        `up_to_symmetry` and `swap_colours` count classes, `all` ignores the objective, and `limit=K` counts no
        further than K. With `by`, an expression, `"first-row"` or a pair of those, it gives a dict. With
        `shard="3/8"` it gives a result for `merge`. `checkpoint` is a file to save to and to resume from.
        """
        result = Result(run(_native.count, self._inner, options={**options, "by": by, "shard": shard}))
        return result if result.status == "partial" else count_of(result, is_split=bool(by))

    def count_result(self, **options: Unpack[_options.SplitCountOptions]) -> Result:
        """Like `count`, with the status, objective, engine and time. A limit raises nothing."""
        return Result(run(_native.count, self._inner, options=options))

    def solutions(self, **options: Unpack[_options.ListOptions]) -> Generator[Placement, None, None]:
        """Gives each solution once, as it is found. Dropping or closing the iterator stops the search.

        It selects as `count` does, and `sample=K` draws K at random. A time or memory limit raises `Stopped`.
        """
        return self._placements(stream(_native.solutions, self._inner, options=options))

    def _placements(self, found: Generator[Any, None, None]) -> Generator[Placement, None, None]:
        with closing(found):
            for each in found:
                if isinstance(each, _native.Placement):
                    yield Placement(self, each)
                elif each.is_stopped():
                    raise Stopped(each.summary(), Result(each))

    def list(self, **options: Unpack[_options.ListOptions]) -> builtins.list[Placement]:
        """All of `solutions` at once."""
        return [*self.solutions(**options)]

    def verify(self, placement: PlacementLike, **options: Unpack[_options.Limits]) -> Result:
        """Checks a placement. The result is `valid`, or says what is `broken`.

        It takes a `Placement`, any text that the command line reads, a column for each row, `(row, col)` pairs,
        `(row, col, piece)` triples, or a grid such as `to_numpy()` gives. Rows and columns count from 1.
        """
        placement = placement if isinstance(placement, Placement) else Placement(self, placement)
        return Result(run(_native.verify, self._inner, placement._inner, options=options), self)

    def explain(self, **options: Unpack[_options.Options]) -> Result:
        """Finds statements that `conflict`, none of them spare, or else a solution."""
        return Result(run(_native.explain, self._inner, options=options), self)

    def deduce(self, **options: Unpack[_options.DeduceOptions]) -> Result:
        """Finds the cells that are `forced`: the same in every solution. The status is `unique` or `multiple`.

        `counts=True` adds the `count` and the `cells` of a heat map, and `spare=True` the clues that can each go.
        """
        return Result(run(_native.deduce, self._inner, options=options), self)

    def generate(self, vary: Keys, **options: Unpack[_options.GenerateOptions]) -> Puzzle:
        """A new puzzle with these rules and exactly one solution. Its `text` is the whole file.

        `vary` names what is drawn anew: regions, numbers, walls, holes or pieces. `size=(10, 10)` starts from a
        blank board, and `seed` picks the puzzle. If none is found, it raises `Stopped`.
        """
        return puzzle_of(self.generate_result(vary, **options))

    def generate_result(self, vary: Keys, **options: Unpack[_options.GenerateOptions]) -> Result:
        """Like `generate`, with the `puzzle` as text, its solution and its `depth`. Finding none raises nothing."""
        return generated(self._recipe, {**options, "vary": vary})

    def compare(self, **options: Unpack[_options.CompareOptions]) -> builtins.list[_rows.Row]:
        """Runs `engines` one after the other, for 10 seconds each by default, and gives a row for each.

        With `count=True` they count. `amo` and `cardinality` may be lists, or `"all"`. `solver_cmd` may be a list.
        A row that another refutes is `rejected`. If two counts differ and neither is to blame, it raises `Rejected`.
        """
        return [_rows.of_trial(report) for report in run(_native.compare, self._inner, options=options)]

    def draw(self) -> Placement:
        """The puzzle as it is set: its board, with the given pieces."""
        return Placement(self, self._inner.givens())

    @overload
    def export(self, path: None = None, **options: Unpack[_options.ExportOptions]) -> str: ...
    @overload
    def export(self, path: _options.Path, **options: Unpack[_options.ExportOptions]) -> None: ...
    def export(self, path: _options.Path | None = None, **options: Unpack[_options.ExportOptions]) -> str | None:
        """Writes the puzzle for another solver, or with no path gives the text.

        The format is `to`, or else the path's extension, or else CNF. CNF needs a `bound` for an objective.
        """
        if path is not None:
            run(_native.export_files, [self._inner], path, options=options)
            return None
        text: str = run(_native.export, self._inner, options=options)
        return text

    def clauses(self, **options: Unpack[_options.ClauseOptions]) -> builtins.list[builtins.list[int]]:
        """The CNF as lists of ints, as PySAT takes them. An objective needs a `bound`, for "this or better".

        Kind k (from 0) on (row, col) of an R x C board is variable k*R*C + (row - 1)*C + col.
        """
        return [clause for batch in stream(_native.clauses, self._inner, options=options) for clause in batch]

    def decode(self, model: Iterable[int] | _texts.Text | None, **options: Unpack[_options.DecodeOptions]) -> Placement:
        """Another solver's answer as a verified placement: PySAT's model, or the text or `Path` of an output."""
        result = self.decode_result(model, **options)
        if result.placement is None:
            raise PuzzleError(f"the answer holds no solution: its status is {result.status}")
        return result.placement

    def decode_result(
        self, model: Iterable[int] | _texts.Text | None, **options: Unpack[_options.DecodeOptions]
    ) -> Result:
        """Like `decode`, with the objective and what the solver claims, which may be that there is no solution."""
        return Result(run(_native.decode, self._inner, _texts.answer(model), options=options), self)

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> object:
        return self.text, tuple(self._inner.params()), self._recipe.attached

    def __getstate__(self) -> tuple[Any, ...]:
        return tuple(self._recipe), self._inner.warnings()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._recipe = Recipe(*state[0])
        self._inner = self._recipe.build(state[1])

    def __repr__(self) -> str:
        params = "".join(f", {name}={value}" for name, value in self.params.items())
        return f"<Puzzle {' x '.join(map(str, self.shape))} with {', '.join(self.kinds)}{params}>"

    def _repr_svg_(self) -> str | None:
        return self.draw()._repr_svg_()

    def _repr_html_(self) -> str | None:
        return self.draw()._repr_html_()


def model(
    name: str,
    /,
    board: Grid | None = None,
    regions: Grid | None = None,
    numbers: Grid | None = None,
    params: Mapping[str, int] | None = None,
    **parameters: int,
) -> Puzzle:
    """A built-in model, as in `model("queens", n=10)`. It takes what `Puzzle` does."""
    recipe = Recipe(_native.model(name)).with_grids(board=board, regions=regions, numbers=numbers)
    return Puzzle._of(recipe.with_params({**(params or {}), **parameters}))


def generate(
    text: _texts.Text, vary: Keys, params: Mapping[str, int] | None = None, **options: Unpack[_options.GenerateOptions]
) -> Puzzle:
    """Like `Puzzle.generate`, for rules that are no puzzle yet, since they lack a grid or a size."""
    recipe = Recipe(_texts.text("puzzle", text)).with_params(params or {})
    return puzzle_of(generated(recipe, {**options, "vary": vary}))


def generated(recipe: Recipe, options: Mapping[str, Any]) -> Result:
    report = run(_native.generate, recipe, options=options)
    text = Result(report).puzzle
    return Result(report, Puzzle(text) if text else None)


def puzzle_of(result: Result) -> Puzzle:
    if result.placement:
        return result.placement.puzzle
    if result.status == "infeasible":
        raise PuzzleError(str(result.reason))
    raise Stopped(str(result), result)


def models() -> dict[str, str]:
    """The name and summary of each built-in model."""
    return dict(_native.models())


def engines() -> list[str]:
    """The names that `engine` takes, besides `auto` and `special`."""
    return _native.engines()
