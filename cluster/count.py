#!/usr/bin/env python3
"""Runs the shards of one `peaceable count` on Dask, from a checkout in which the Python package is not built."""

import runpy
from pathlib import Path

if __name__ == "__main__":
    runpy.run_path(str(Path(__file__).resolve().parents[1] / "python/peaceable/_shards.py"), run_name="__main__")
