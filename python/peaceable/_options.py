"""The keyword arguments that several verbs share, for type checkers. `src/keywords.rs` reads them."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import TypeAlias, TypedDict

from ._progress import Progress

Path: TypeAlias = str | PathLike[str]
Keys: TypeAlias = str | Sequence[str]


class Limits(TypedDict, total=False):
    threads: int | None
    time_limit: float | None
    memory_limit: int | str | None
    seed: int | None
    plain: bool
    progress: bool | Callable[[Progress], object] | None
    verbose: bool


class Options(Limits, total=False):
    engine: str | None
    solver_cmd: str | None
    amo: str | None
    cardinality: str | None


class Selection(TypedDict, total=False):
    up_to_symmetry: bool
    swap_colours: bool
    swap_colors: bool
    all: bool
    limit: int | None


class SolveOptions(Options, total=False):
    proof: Path | None


class CountOptions(Options, Selection, total=False):
    checkpoint: Path | None


class SplitCountOptions(CountOptions, total=False):
    by: Keys | None


class ListOptions(Options, Selection, total=False):
    sample: int | None


class DeduceOptions(Options, total=False):
    counts: bool
    spare: bool


class GenerateOptions(Options, total=False):
    size: Sequence[int] | int | str | None
    region_count: int | None
    density: int | None


class CompareOptions(Limits, Selection, total=False):
    count: bool
    engines: str | Sequence[str] | None
    amo: str | Sequence[str] | None
    cardinality: str | Sequence[str] | None
    also_plain: bool
    solver_cmd: str | Sequence[str] | None
    seeds: Sequence[int] | None


class DecodeOptions(Options, total=False):
    bound: int | str | None
    shuffle: bool


class ClauseOptions(DecodeOptions, total=False):
    break_symmetry: bool
    as_solved: bool


class ExportOptions(Limits, total=False):
    engine: str | None
    amo: str | Sequence[str] | None
    cardinality: str | Sequence[str] | None
    bound: int | str | Sequence[int | str] | None
    shuffle: bool
    break_symmetry: bool
    as_solved: bool
    annotate: bool
    to: str | None
    projection_last: bool
