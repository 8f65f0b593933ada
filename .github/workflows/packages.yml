# Builds a wheel and a binary for each system, and the source distribution. It publishes nothing.
name: packages

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A binary needs the glibc that it is built on, so the Linux runners are old ones.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build the binary
        run: |
          rustup update stable --no-self-update
          cargo +stable install --locked --no-track --path . --root dist --target-dir "$RUNNER_TEMP/target"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: stable
          manylinux: "2_28"
          args: --release --locked --strip --out dist
      - name: Count with each
        run: |
          pip install --no-index dist/*.whl
          python -c 'import peaceable; assert peaceable.model("queens", n=12).count() == 14200'
          test "$(peaceable count queens n=12 --format value)" = 14200
          test "$(dist/bin/peaceable count queens n=12 --format value)" = 14200
      - uses: actions/upload-artifact@v4
        with:
          name: peaceable-${{ matrix.runner }}
          path: dist

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: peaceable-source
          path: dist
