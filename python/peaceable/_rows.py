"""Results as flat rows with the same keys, which `pandas.DataFrame` and `csv.DictWriter` take as they are."""

from typing import Any, TypeAlias

from . import _native
from ._result import Result

Row: TypeAlias = dict[str, Any]

SOLVE = ("status", "objective", "bound", "engine", "seconds", "reason")
COUNT = ("status", "count", "objective", "engine", "seconds", "reason")
COMPARE = ("engine", "status", "objective", "bound", "count", "seconds", "variables", "clauses")
TRIAL = ("amo", "cardinality", "plain", "reason", "seconds_min", "seconds_max", "conflicts", "nodes", "par2")
KEYS = ("key", "second_key")


def row(result: Result, columns: tuple[str, ...], **first: object) -> Row:
    """A parameter with the name of a column gets an underscore."""
    fields = first | {column: getattr(result, column, None) for column in columns}
    return {f"{name}_" if name in fields else name: value for name, value in result.params.items()} | fields


def of_solve(report: _native.Report) -> Row:
    return row(Result(report), SOLVE)


def of_count(report: _native.Report, keys: int) -> list[Row]:
    """One row for each value of the keys. A count with no such values, as when it is stopped, still has a row."""
    result = Result(report)
    parts: list[tuple[Any, int | None]]
    parts = [(key if keys > 1 else (key,), count) for key, count in (result.by or {}).items()]
    parts = parts or [((None,) * keys, result.count)]
    return [row(result, COUNT, **dict(zip(KEYS, values))) | {"count": count} for values, count in parts]


def of_trial(report: _native.Report) -> Row:
    return row(Result(report), COMPARE + TRIAL, label=report.label())
