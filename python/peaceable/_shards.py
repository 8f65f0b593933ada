"""Runs the shards of one `peaceable count` on Dask, and merges them.

    python -m peaceable.cluster --shards 64 --folder run -- queens n=20 --up-to-symmetry

Finished shards are kept in the folder, so the same command resumes an interrupted run.
Workers need `peaceable` and Dask, but no shared disk: the puzzle's files travel with each task.
"""

# cluster/count.py runs this file alone, so it imports nothing from the package.

import argparse
import contextlib
import dataclasses
import functools
import hashlib
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from pathlib import Path

from distributed import Client, KilledWorker, LocalCluster, as_completed
from distributed.comm.core import CommClosedError
from tqdm import tqdm

BAD_INPUT, STOPPED = 2, 3
RETRIES = 3
GRID_OPTIONS = ("--board", "--regions", "--numbers")
SWITCHES = ("--up-to-symmetry", "--swap-colours", "--swap-colors", "--all", "--plain", "--json", "--verbose", "-v")
RESERVED_OPTIONS = ("--shard", "--checkpoint", "--limit", "--format")


class Failure(Exception):
    """Ends the run with a message and an exit code."""

    def __init__(self, message: str, code: int = BAD_INPUT) -> None:
        super().__init__(message)
        self.code = code


@dataclasses.dataclass(frozen=True)
class Job:
    """The arguments of `count`, which name their files by the keys of `files`."""

    arguments: list[str]
    files: dict[str, bytes]
    shards: int

    def description(self) -> dict[str, object]:
        digests = {name: hashlib.sha256(content).hexdigest() for name, content in self.files.items()}
        return {"version": 1, "arguments": self.arguments, "files": digests, "shards": self.shards}


def pack(words: list[str], shards: int) -> Job:
    """Reads every file that the arguments name."""
    arguments: list[str] = []
    files: dict[str, bytes] = {}

    def attach(role: str, path: str) -> str:
        files[role] = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        return role

    rest = iter(words)
    for word in rest:
        option, has_value, value = word.partition("=")
        if option in RESERVED_OPTIONS:
            raise Failure(f"{option} cannot be used in a count that is split here")
        if option in GRID_OPTIONS:
            arguments += [option, attach(f"{option[2:]}.txt", value if has_value else next(rest, ""))]
        elif word == "-" or os.path.isfile(word):
            arguments.append(attach("input.puzzle", word))
        elif (word.startswith("--") or word == "-e") and not has_value and word not in SWITCHES:
            arguments += [word, next(rest, "")]
        elif word != "--json":
            arguments.append(word)
    return Job(arguments, files, shards)


def orphan_guard() -> list[str]:
    """A command prefix that ends a shard when its worker is killed. BusyBox and old util-linux cannot do that."""
    guard = ["setpriv", "--pdeathsig", "KILL"]
    works = (
        shutil.which("setpriv") and subprocess.run([*guard, "true"], check=False, capture_output=True).returncode == 0
    )
    return guard if works else []


def count_shard(binary: str, job: Job, index: int) -> str | Exception:
    """Runs on a worker. A failure that another try would not mend is returned, since Dask retries what is raised."""
    found = shutil.which(binary)
    if found is None:
        return Failure(f"a worker has no program {binary}; install it there, or give --binary")
    # Dask runs one task for each of a worker's threads.
    threads = [] if any(word.startswith("--threads") for word in job.arguments) else ["--threads", "1"]
    command = [*orphan_guard(), found, "count", *job.arguments, *threads, "--shard", f"{index}/{job.shards}"]
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in job.files.items():
            Path(scratch, name).write_bytes(content)
        ran = subprocess.run(
            command, check=False, cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
        )
    if ran.returncode < 0:
        raise RuntimeError(f"shard {index} was ended by signal {-ran.returncode}")
    if ran.returncode != 0:
        return Failure(
            f"shard {index}/{job.shards} did not finish:\n{(ran.stderr or ran.stdout).strip()}", ran.returncode
        )
    return ran.stdout


def save(path: Path, text: str) -> None:
    """Leaves the file whole or absent."""
    draft = path.with_suffix(".draft")
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


@contextlib.contextmanager
def claimed(folder: Path, description: dict[str, object]) -> Iterator[None]:
    """Marks the folder as this count's, unless it is another's."""
    folder.mkdir(parents=True, exist_ok=True)
    label, text = folder / "job.json", json.dumps(description) + "\n"
    if not label.exists():
        save(label, text)
    elif label.read_text(encoding="utf-8", errors="replace") != text:
        raise Failure(f"{folder} holds another count, as {label} shows; name a new folder")
    try:
        yield
    finally:
        # A mistyped puzzle must not bar the folder to the corrected one.
        if not any(folder.glob("shard-*.json")):
            label.unlink()


def result_paths(folder: Path, shards: int) -> dict[int, Path]:
    return {index: folder / f"shard-{index}.json" for index in range(1, shards + 1)}


def is_finished(path: Path) -> bool:
    """A file that was cut short is counted again. `merge` checks the rest."""
    try:
        return bool(json.loads(path.read_bytes())["status"] == "partial")
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return False


@contextlib.contextmanager
def connected(scheduler: str | None, workers: int | None) -> Iterator[Client]:
    with contextlib.ExitStack() as stack:
        cluster = scheduler or stack.enter_context(
            LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
        )
        client = stack.enter_context(Client(cluster))
        try:
            yield client
        except Exception as error:
            # Dask reports a lost scheduler in several ways, depending on what the client was doing.
            is_lost = isinstance(error, CancelledError | CommClosedError) or client.status != "running"
            if is_lost and not isinstance(error, Failure):
                raise Failure("the scheduler was lost; the same command resumes", STOPPED) from error
            raise


def count_missing(
    client: Client, count: Callable[[int], str | Exception], paths: dict[int, Path], progress: bool = True
) -> None:
    """Has the workers call `count` for each shard that is not finished, and saves what it gives."""
    missing = [index for index, path in paths.items() if not is_finished(path)]
    tasks = {client.submit(count, index, pure=False, retries=RETRIES): index for index in missing}
    try:
        with tqdm(total=len(paths), initial=len(paths) - len(missing), unit="shard", disable=not progress) as bar:
            for task in as_completed(list(tasks)):
                if isinstance(result := task.result(), Exception):
                    raise result
                save(paths[tasks.pop(task)], result)
                # Or Dask would count it again if its worker were lost.
                task.release()
                bar.update()
    finally:
        # A notebook keeps a traceback, and with it these tasks would go on.
        for task in tasks:
            task.release()


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shards", type=positive, default=64, help="how many shares to make (default: 64)")
    parser.add_argument("--folder", type=Path, required=True, help="where finished shards are kept")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", help="a Dask scheduler's address (default: a cluster on this machine)")
    where.add_argument("--workers", type=positive, help="of the cluster on this machine (default: one for each core)")
    parser.add_argument("--binary", default="peaceable", help="the program, here and on the workers")
    parser.add_argument("--json", action="store_true", help="print the merged count as JSON")
    parser.add_argument("words", nargs="+", metavar="ARGUMENT", help="what would follow `peaceable count`, after --")
    return parser.parse_args()


def run(options: argparse.Namespace) -> int:
    binary = os.path.abspath(options.binary) if os.sep in options.binary else options.binary
    if shutil.which(binary) is None:
        raise Failure(f"there is no program {binary}; install it, or give --binary")
    job = pack(options.words, options.shards)
    paths = result_paths(options.folder, job.shards)
    with claimed(options.folder, job.description()):
        if not all(map(is_finished, paths.values())):
            with connected(options.scheduler, options.workers) as client:
                try:
                    count_missing(client, functools.partial(count_shard, binary, job), paths)
                except (KilledWorker, RuntimeError) as error:
                    raise Failure(f"a shard failed again and again: {error}", STOPPED) from error
    merge = [binary, "merge", "-", *(["--json"] if options.json or "--json" in options.words else [])]
    return subprocess.run(merge, check=False, input=b"".join(path.read_bytes() for path in paths.values())).returncode


def main() -> int:
    # The client logs each of its failures with a traceback, before we get to report it.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        return run(parse_arguments())
    except (Failure, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return error.code if isinstance(error, Failure) else BAD_INPUT
    except KeyboardInterrupt:
        print("interrupted; the same command resumes", file=sys.stderr)
        return STOPPED


if __name__ == "__main__":
    sys.exit(main())
