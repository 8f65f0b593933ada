"""Runs the examples of the manual, the docstrings and the notebook."""

import doctest
import re
from pathlib import Path

import nbclient
import nbformat
import pytest

import peaceable

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_a_page_shows_what_python_prints(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed


def test_the_packages_docstring():
    failed, tried = doctest.testmod(peaceable)
    assert tried and not failed


def test_all_that_is_public_has_a_docstring():
    public = [getattr(peaceable, name) for name in peaceable.__all__]
    members = [member for each in public for name, member in vars(each).items() if not name.startswith("_")]
    assert [each for each in public + members if not each.__doc__] == []


def test_the_notebook_runs_and_shows_boards_a_plot_and_progress(tmp_path):
    notebook = nbformat.read(ROOT / "docs/tour.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell('peaceable.model("queens", n=26).count_result(time_limit=1.2)'))
    nbclient.execute(notebook, cwd=str(tmp_path), timeout=120)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {"image/svg+xml", "image/png"} <= {kind for output in outputs for kind in output.get("data", {})}
    assert any(" s: " in output.get("text", "") for output in notebook.cells[-1].outputs)
