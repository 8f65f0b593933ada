"""Counts on a Dask cluster. It needs the extra: `pip install "peaceable[dask]"`.

`python -m peaceable.cluster --help` shows how to do the same from a shell.
"""

import contextlib
import functools
import hashlib
import json
import sys
import tempfile
from pathlib import Path
from typing import Any, Unpack

from . import _options
from ._errors import Error, PuzzleError
from ._puzzle import Puzzle
from ._result import Count, merge

try:
    from distributed import Client

    from . import _shards
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(f'{missing}; pip install "peaceable[dask]" brings it', name=missing.name) from None

__all__ = ["count"]

# Any other option may change when a count resumes.
QUESTION = ("up_to_symmetry", "swap_colours", "swap_colors", "all", "by", "engine")


def count(
    puzzle: Puzzle,
    client: Client,
    *,
    shards: int = 64,
    folder: _options.Path | None = None,
    **options: Unpack[_options.SplitCountOptions],
) -> Count:
    """Like `Puzzle.count`, in shards on the workers of `client`. They need this package, but no shared disk.

    Finished shards are kept in `folder`, so the same call resumes. A limit is for each shard, which runs on one
    thread unless `threads` says otherwise.
    """
    if shards < 1:
        raise PuzzleError("a count has at least 1 shard")
    keywords: dict[str, Any] = {"threads": 1, **options}
    for name in ("shard", "checkpoint", "limit"):
        if keywords.pop(name, None) is not None:
            raise PuzzleError(f"`{name}` cannot be used in a count that is split here")
    progress = keywords.pop("progress", None) is not False
    description = {
        "version": 1,
        "puzzle": hashlib.sha256(json.dumps(puzzle._identity()).encode()).hexdigest(),
        "question": {name: keywords[name] for name in QUESTION if keywords.get(name)},
        "shards": shards,
    }
    with contextlib.ExitStack() as stack:
        place = Path(stack.enter_context(tempfile.TemporaryDirectory()) if folder is None else folder)
        try:
            stack.enter_context(_shards.claimed(place, description))
        except _shards.Failure as refusal:
            raise PuzzleError(str(refusal)) from None
        paths = _shards.result_paths(place, shards)
        _shards.count_missing(client, functools.partial(count_shard, puzzle, keywords, shards), paths, progress)
        return merge(paths.values())


def count_shard(puzzle: Puzzle, keywords: dict[str, Any], shards: int, index: int) -> str | Exception:
    """Runs on a worker. A failure that another try would not mend is returned, since Dask retries what is raised."""
    try:
        return json.dumps(puzzle.count(shard=f"{index}/{shards}", progress=False, **keywords).to_dict()) + "\n"
    except (Error, TypeError) as error:
        return error


if __name__ == "__main__":
    sys.exit(_shards.main())
