"""Runs count.py against real Dask processes on loopback. Build with `cargo build --release` first."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from distributed import Client

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("PEACEABLE", str(ROOT / "target/release/peaceable"))
DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

Process = subprocess.Popen[bytes]
Start = Callable[..., Process]


def command(folder: Path, *words: object, binary: object = BINARY) -> list[str]:
    script = ROOT / "cluster/count.py"
    return [str(word) for word in (sys.executable, script, "--binary", binary, "--json", "--folder", folder, *words)]


def run(folder: Path, *words: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command(folder, *words), check=False, capture_output=True, text=True, timeout=120)


def wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "waited for a minute"
        time.sleep(0.05)


@pytest.fixture
def start() -> Iterator[Start]:
    started: list[Process] = []

    def start_process(words: list[str], **options: Any) -> Process:
        started.append(subprocess.Popen(words, **options))
        return started[-1]

    yield start_process
    for process in started:
        process.kill()
        process.wait()


def script(path: Path, body: str) -> Path:
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def start_cluster(folder: Path, start: Start, workers: int) -> tuple[str, Process, dict[int, Process]]:
    """Gives the address, the scheduler, and the workers by their process ids."""
    contact = folder / "scheduler.json"
    scheduler = start([*DASK, "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", contact])
    wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
    address = json.loads(contact.read_text())["address"]
    worker = [*DASK, "worker", address, *LOOPBACK, "--nthreads", "1", "--no-nanny", "--local-directory", folder]
    started = [start(worker) for _ in range(workers)]
    with Client(address) as client:
        client.wait_for_workers(workers, timeout=60)
    return address, scheduler, {process.pid: process for process in started}


def start_hanging_count(folder: Path, start: Start, address: str) -> tuple[Process, int]:
    """The first run of shard 5 hangs. Gives the count and, once it does hang, the process id of its worker."""
    victim = folder / "victim"
    hang = f"""case "$*" in *" 5/12") [ -e '{victim}' ] || {{ echo $PPID > '{victim}'; exec sleep 60; }};; esac"""
    wrapper = script(folder / "wrapper", f"""{hang}\nexec '{BINARY}' "$@\"""")
    words = ["--scheduler", address, "--shards", "12", "--", "queens", "n=12"]
    counting = start(command(folder / "run", *words, binary=wrapper), stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    wait_until(lambda: victim.exists() and victim.read_text().endswith("\n"))
    assert counting.poll() is None
    return counting, int(victim.read_text())


def test_the_shard_of_a_killed_worker_is_counted_again(tmp_path: Path, start: Start) -> None:
    address, _, workers = start_cluster(tmp_path, start, workers=2)
    counting, victim = start_hanging_count(tmp_path, start, address)
    workers[victim].kill()
    assert json.loads(counting.communicate(timeout=120)[0])["count"] == "14200"  # OEIS A000170
    assert counting.returncode == 0


def test_a_lost_scheduler_stops_the_run_with_a_message(tmp_path: Path, start: Start) -> None:
    address, scheduler, _ = start_cluster(tmp_path, start, workers=1)
    counting, _ = start_hanging_count(tmp_path, start, address)
    scheduler.kill()
    errors = counting.communicate(timeout=120)[1].decode()
    assert counting.returncode == 3
    assert "the scheduler was lost" in errors
    assert "Traceback" not in errors


def test_setpriv_need_not_know_pdeathsig(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    script(tmp_path / "setpriv", "echo 'unrecognized option' >&2; exit 1")
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    ran = run(tmp_path / "run", "--workers", "1", "--shards", "2", "--", "queens")
    assert json.loads(ran.stdout)["count"] == "92"


def test_a_local_run_ships_its_files_and_resumes(tmp_path: Path) -> None:
    puzzle, board, folder = tmp_path / "my queens.puzzle", tmp_path / "board.txt", tmp_path / "run"
    puzzle.write_text("use queens; no attacks; queens = 8")
    board.write_text("........\n" * 8)
    words = ["--shards", "4", "--workers", "2", "--", puzzle, "--up-to-symmetry", f"--board={board}"]
    assert json.loads(run(folder, *words).stdout)["count"] == "12"

    kept = (folder / "shard-1.json").stat().st_mtime_ns
    (folder / "shard-2.json").unlink()
    (folder / "shard-3.json").write_text('{"status":"par')
    assert json.loads(run(folder, *words).stdout)["count"] == "12"
    assert (folder / "shard-1.json").stat().st_mtime_ns == kept

    board.write_text("........\n" * 7 + "*.......\n")
    refused = run(folder, *words)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "holds another count" in refused.stderr


def test_a_faulty_puzzle_is_reported_and_leaves_the_folder_free(tmp_path: Path) -> None:
    refused = run(tmp_path, "--workers", "1", "--shards", "2", "--", "queens", "--with", "no atacks")
    assert refused.returncode == 2
    assert "did you mean `attacks`" in refused.stderr
    assert not list(tmp_path.iterdir())
