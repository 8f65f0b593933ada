"""Limits, threads, Ctrl-C, progress, and the end of a search that nobody wants."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import peaceable
from peaceable import _jobs, _native

ENDLESS = peaceable.model("queens", n=26)
# It has no solution, which a SAT solver cannot show.
BARREN = peaceable.model("toroidal-queens", n=24)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def threads():
    return psutil.Process().num_threads()


def python(code, **options):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=60, check=False, **options
    )


def test_a_limit_raises_from_a_count_or_a_list_but_not_from_a_solve():
    with pytest.raises(peaceable.Stopped, match="time limit") as caught:
        ENDLESS.count(time_limit=0.1)
    assert pickle.loads(pickle.dumps(caught.value)).result.status == "unknown"
    with pytest.raises(peaceable.Stopped):
        ENDLESS.list(time_limit=0.1)
    assert peaceable.model("peaceable-queens", n=20).solve(time_limit=0.2).status in ("feasible", "unknown")
    assert peaceable.model("queens").count(time_limit=float("inf"), memory_limit="1G") == 92


def test_threads_share_a_puzzle():
    queens = peaceable.model("queens", n=9)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda _: (queens.count(), len(queens.list())), range(16))) == [(352, 352)] * 16


@pytest.mark.parametrize(
    "search",
    [
        ENDLESS.count,
        ENDLESS.list,
        lambda: ENDLESS.over(n=[26, 27]).count(),
        lambda: ENDLESS.compare(count=True),
        lambda: peaceable.model("peaceable-queens", n=20).solve(),
        lambda: next(BARREN.solutions(engine="cadical", plain=True)),
    ],
)
def test_ctrl_c_ends_a_search(search):
    """The timer can run only if the search has released the GIL."""
    # Python sets no handler if it inherits the signal as ignored, as a shell's background job does.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    before = threads()
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        search()
    wait_until(lambda: threads() <= before)


def test_ctrl_c_saves_the_checkpoint(tmp_path):
    def interrupt(progress):
        if progress.share:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ENDLESS.with_params(n=19).count(checkpoint=tmp_path / "saved", threads=1, progress=interrupt)
    assert "peaceable checkpoint" in (tmp_path / "saved").read_text()


def test_leaving_a_loop_stops_the_search():
    before = threads()
    for _ in peaceable.model("queens", n=16).solutions():
        assert threads() > before
        break
    ENDLESS.solutions()
    wait_until(lambda: threads() <= before and not _jobs.under_way)


@pytest.mark.parametrize(
    "start",
    ["held = queens.solutions(**options)", "Thread(target=queens.solve, kwargs=options, daemon=True).start()"],
)
def test_leaving_the_interpreter_ends_an_outside_solver(tmp_path, start):
    (tmp_path / "solver").write_text("echo $$ > draft; mv draft pid; exec sleep 60")
    ran = python(
        f"""
import os, time, peaceable
from threading import Thread
queens, options = peaceable.model("queens"), dict(solver_cmd="sh solver {{}}")
{start}
while not os.path.exists("pid"): time.sleep(0.01)
""",
        cwd=tmp_path,
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))


def test_a_forked_child_leaves_its_parents_search_alone():
    ran = python("""
import os, sys, peaceable
queens = peaceable.model("queens", n=10)
held = queens.solutions()
if os.fork() == 0: sys.exit(queens.count() != 724)
print(os.wait()[1], len(list(held)))
""")
    assert ran.stdout == "0 724\n"


def test_a_panic_is_an_exception():
    with pytest.raises(peaceable.Error, match="on purpose"):
        _jobs.run(_native.panic, options={})


def test_progress_shows_only_where_it_is_seen(capsys, monkeypatch):
    def errors(**options):
        ENDLESS.count_result(time_limit=1.2, threads=1, **options)
        return capsys.readouterr().err

    assert errors() == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert " s: " in (line := errors()) and line.endswith(" \r")
    assert errors(progress=False) == ""


def test_verbose_gives_the_plan(capsys):
    peaceable.model("queens").count(verbose=True)
    assert "queens" in capsys.readouterr().err


def test_the_package_needs_no_other():
    ran = python("import sys, peaceable; peaceable.model('queens').solve(); print({'numpy', 'tqdm'} & {*sys.modules})")
    assert ran.stdout == "set()\n"


def test_the_command_has_its_exit_codes_and_its_own_ctrl_c():
    command = Path(sys.executable).with_name("peaceable")
    assert subprocess.run([command, "solve", "queens", "n=3"], check=False).returncode == 1
    assert subprocess.check_output([command, "--version"], text=True) == f"peaceable {peaceable.__version__}\n"
    words = [command, "count", "queens", "n=8,26", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as counting:
        assert '"count":"92"' in counting.stdout.readline()
        counting.send_signal(signal.SIGINT)
        assert (counting.communicate(timeout=30)[1], counting.returncode) == ("", 3)
