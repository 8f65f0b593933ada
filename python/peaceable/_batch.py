"""A puzzle over ranges of its parameters."""

from __future__ import annotations

import json
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, Unpack

from . import _native, _options, _rows
from ._errors import PuzzleError
from ._jobs import run
from ._rows import Row

if TYPE_CHECKING:
    from fractions import Fraction

    from ._puzzle import Puzzle

Values: TypeAlias = int | Iterable[int] | str


class Guess(NamedTuple):
    """A linear recurrence that the terms obey. It is never proved."""

    recurrence: list[Fraction]
    """The coefficients of a(n-1), a(n-2) and so on."""
    start: int
    """The first index at which it holds."""
    text: str
    """In words, with its polynomial or quasi-polynomial if it has one."""

    def __str__(self) -> str:
        return self.text


class Batch:
    """What `Puzzle.over` returns. It gives a puzzle for each run, and its verbs give rows for `pandas.DataFrame`.

    A limit is for each run, and one that it stops has the status `unknown` or `feasible`. With `stop_at_limit`,
    that run is the last.
    """

    def __init__(self, puzzle: Puzzle, ranges: Mapping[str, Values]) -> None:
        self._puzzle = puzzle
        self._settings = {name: setting(name, values) for name, values in ranges.items()}
        self._inner = _native.Batch(list(self._settings.items()))

    def solve(self, *, stop_at_limit: bool = False, **options: Unpack[_options.Options]) -> list[Row]:
        """A row for each run, with its `status`, `objective` and `bound`."""
        return [_rows.of_solve(report) for report in self._reports(_native.optimum, options, stop_at_limit)]

    def count(self, *, stop_at_limit: bool = False, **options: Unpack[_options.SplitCountOptions]) -> list[Row]:
        """A row for each run, with its `status` and `count`. With `by`, a row for each `key` of each run."""
        by = options.get("by") or ()
        keys = 1 if isinstance(by, str) else len(by)
        reports = self._reports(_native.count, options, stop_at_limit)
        return [row for report in reports for row in _rows.of_count(report, keys)]

    def compare(self, **options: Unpack[_options.CompareOptions]) -> list[Row]:
        """The rows of `Puzzle.compare`, for every run."""
        return [row for puzzle in self for row in puzzle.compare(**options)]

    def export(self, pattern: _options.Path, **options: Unpack[_options.ExportOptions]) -> list[Row]:
        """Writes a file for each run, bound and encoding, named as in `q{n}-{amo}.cnf`, and gives the manifest."""
        puzzles = [puzzle._inner for puzzle in self]
        manifest: list[Row] = json.loads(run(_native.export_files, puzzles, pattern, options=options))
        return manifest

    def guess(
        self, of: Literal["count", "solve"] = "count", **options: Unpack[_options.SplitCountOptions]
    ) -> Guess | None:
        """Looks for a recurrence that the counts obey, or the optima. Raises `Stopped` if one is missing."""
        from fractions import Fraction

        if of not in ("count", "solve"):
            raise PuzzleError(f"a guess is of `count` or of `solve`, not of `{of}`")
        reports = list(self._reports(_native.count if of == "count" else _native.optimum, options, True))
        fields, text = run(self._inner.guess, reports, options={"time_limit": options.get("time_limit")})
        found = json.loads(fields)
        return Guess(list(map(Fraction, found["recurrence"])), found["from"], text) if "recurrence" in found else None

    def _reports(
        self, verb: Callable[..., _native.Job], options: Mapping[str, Any], stop_at_limit: bool
    ) -> Iterator[_native.Report]:
        if options.get("checkpoint") or options.get("shard"):
            raise PuzzleError("a checkpoint or a shard takes one puzzle, not a range")
        for puzzle in self:
            report = run(verb, puzzle._inner, options=options)
            yield report
            if stop_at_limit and report.is_stopped():
                return

    def __iter__(self) -> Iterator[Puzzle]:
        return (self._puzzle.with_params(dict(params)) for params in self._inner.runs())

    def __len__(self) -> int:
        return len(self._inner)

    def __reduce__(self) -> tuple[Any, ...]:
        return Batch, (self._puzzle, self._settings)

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} runs over {', '.join(self._settings)}>"


def setting(name: str, values: Values) -> str:
    """As the command line takes it."""
    if isinstance(values, str):
        return values
    if not isinstance(values, Iterable):
        return str(operator.index(values))
    if isinstance(values, range) and values.step == 1 and values:
        return f"{values[0]}..{values[-1]}"
    if numbers := [operator.index(value) for value in values]:
        # Written as a range, even one value is an index.
        return ",".join(f"{number}..{number}" for number in numbers)
    raise PuzzleError(f"the range of `{name}` is empty")
