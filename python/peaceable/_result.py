"""The result of a run."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native, _texts
from ._errors import Stopped
from ._placement import Placement

if TYPE_CHECKING:
    from ._puzzle import Puzzle

Count: TypeAlias = int | dict[Any, int]


class Result:
    """What a run came to. It prints as on the command line, and a notebook draws its board."""

    status: str
    """Such as `solved`, `optimal`, `infeasible`, or after a limit `feasible` or `unknown`."""
    params: dict[str, int]
    placement: Placement | None
    """A verified solution, or the placement that `verify` has checked, or the pieces that `deduce` finds forced."""
    objective: int | None
    bound: int | None
    """No solution is better than this."""
    count: int | None
    by: dict[Any, int] | None
    """For a count that is split, the count of each key or pair of keys."""
    engine: str | None
    seconds: float
    reason: str | None
    """Why the run is not finished."""
    share_done: float | None
    """Of a count that was stopped, from 0 to 1."""
    seconds_left: float | None
    broken: list[dict[str, Any]] | None
    """From `verify`: the statements that are broken, each with its `reasons` and `squares`."""
    conflict: list[dict[str, Any]] | None
    """From `explain`: statements that cannot hold together."""
    forced: list[dict[str, Any]] | None
    """From `deduce`: the cells that all solutions share, each with its `row`, `col` and `piece`."""
    cells: list[dict[str, Any]] | None
    """From `deduce` with `counts`: the `count` of solutions that have each `piece` on each `row` and `col`."""
    spare: list[dict[str, int]] | None
    """From `deduce` with `spare`: the clues that can each go."""
    puzzle: str | None
    """From `generate_result`: the text of the new puzzle."""
    depth: int | None
    """From `generate_result`: the depth of look-ahead that solves it, where 3 stands for 3 or more."""

    def __init__(self, report: _native.Report, puzzle: Puzzle | None = None) -> None:
        self._json, self._summary = report.json(), report.summary()
        fields = json.loads(self._json)
        vars(self).update(dict.fromkeys(FIELDS), **fields)
        self.placement = Placement(puzzle, report.placement) if puzzle and report.placement else None
        if "count" in fields:
            self.count = integer(fields["count"])
        if "cells" in fields:
            self.cells = [{**cell, "count": integer(cell["count"])} for cell in fields["cells"]]
        if "by" in fields:
            self.by = {key_of(part): integer(part["count"]) for part in fields["by"]}

    @property
    def valid(self) -> bool:
        """Whether there is a placement, and it keeps every rule."""
        return self.placement is not None and not self.broken and not self._is_partial()

    def _is_partial(self) -> bool:
        return self.forced is not None and self.status != "unique"

    def to_dict(self) -> dict[str, Any]:
        """The command line's JSON, in which a count is a string."""
        fields: dict[str, Any] = json.loads(self._json)
        if self.placement and self.broken is None and not self._is_partial():
            fields["placement"] = self.placement.to_list()
        return fields

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # A placement is pickled as its pieces, without the marks on those that break a rule.
        if self.placement and self.broken:
            self.placement = self.placement.puzzle.verify(self.placement).placement

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Result) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._json)

    def __bool__(self) -> bool:
        """False if there is no solution, or none is known: so `if puzzle.verify(…)` means what it says."""
        return self.valid or bool(self.count) or self.status == "multiple"

    def __str__(self) -> str:
        return "\n".join(([str(self.placement)] if self.placement else []) + self._lines())

    def __repr__(self) -> str:
        return f"<Result {self._summary}>"

    def _repr_svg_(self) -> str | None:
        return self.placement._repr_svg_() if self.placement else None

    def _repr_html_(self) -> str:
        import html

        board = self.placement._repr_html_() if self.placement else None
        words = html.escape("\n".join(self._lines()))
        return f"{board or ''}<pre>{words}</pre>"

    def _lines(self) -> list[str]:
        reasons = [reason for breach in self.broken or [] for reason in breach["reasons"]]
        culprits = [f"{each['source']}:{each['line']}: {each['statement']}" for each in self.conflict or []]
        return [*reasons, *culprits, self._summary]


FIELDS = list(Result.__annotations__)


def integer(digits: str) -> int:
    """`int` refuses a string of over 4300 digits, and may be set to refuse 641."""
    if len(digits) <= 640:
        return int(digits)
    half = len(digits) // 2
    return int(integer(digits[:-half]) * 10**half + integer(digits[-half:]))


def key_of(part: Mapping[str, Any]) -> int | tuple[int, ...]:
    return part["value"] if isinstance(part["value"], int) else tuple(part["value"])


def count_of(result: Result, is_split: bool = False) -> Count:
    if result.count is None:
        raise Stopped(result._summary, result)
    if is_split and result.status == "at_least":
        raise Stopped("a count that reaches its `limit` is not split", result)
    return result.count if result.by is None else result.by


def merge(shards: Iterable[Result | Mapping[str, Any] | _texts.Text]) -> Count:
    """Adds up one result of every shard, and gives what `Puzzle.count` would.

    Each is a result, its `to_dict()`, or the text or path of what `peaceable count --shard` has printed.
    """

    def named(name: str, shard: Result | Mapping[str, Any] | _texts.Text) -> _texts.Named:
        fields = shard.to_dict() if isinstance(shard, Result) else shard
        return _texts.text(name, json.dumps(fields) if isinstance(fields, Mapping) else fields)

    return count_of(Result(_native.merge([named(f"result {at}", shard) for at, shard in enumerate(shards, 1)])))
