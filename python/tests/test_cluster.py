"""Counts on a user's Dask client, with workers in other processes."""

import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client

import peaceable
from peaceable import cluster

QUEENS = peaceable.model("queens").where("no queens on corners")


@pytest.fixture(scope="module")
def client():
    with Client(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0") as client:
        yield client


def test_a_count_is_the_same_as_here(client):
    assert cluster.count(QUEENS, client, shards=3) == 76
    assert cluster.count(QUEENS, client, shards=3, by="first-row") == QUEENS.count(by="first-row")


def test_a_folder_resumes_its_own_count_only(client, tmp_path):
    assert cluster.count(QUEENS, client, shards=3, folder=tmp_path) == 76
    kept = (tmp_path / "shard-1.json").stat().st_mtime_ns
    (tmp_path / "shard-2.json").unlink()
    assert cluster.count(QUEENS, client, shards=3, folder=tmp_path, time_limit=60) == 76
    assert (tmp_path / "shard-1.json").stat().st_mtime_ns == kept
    for puzzle, options in (QUEENS.with_params(n=9), {}), (QUEENS, {"up_to_symmetry": True}):
        with pytest.raises(peaceable.PuzzleError, match="holds another count"):
            cluster.count(puzzle, client, shards=3, folder=tmp_path, **options)


def test_a_workers_error_is_raised_as_it_is(client, tmp_path):
    with pytest.raises(peaceable.PuzzleError):
        cluster.count(QUEENS, client, shards=2, folder=tmp_path, by="qeens")
    with pytest.raises(peaceable.Stopped):
        cluster.count(QUEENS.with_params(n=26), client, shards=2, time_limit=0.05)
    assert not list(tmp_path.iterdir())


def test_the_module_is_a_command(client, tmp_path):
    options = ["--scheduler", client.scheduler.address, "--binary", Path(sys.executable).with_name("peaceable")]
    words = [sys.executable, "-m", "peaceable.cluster", *options, "--shards=2", "--folder", tmp_path, "queens"]
    assert subprocess.check_output(words, text=True).startswith("counted: 92 solutions")
