"""What is done differently on Windows and macOS, tested wherever that can be done."""

import os
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from bj_bench.harness.core.limits import TICK
from bj_bench.harness.core.shell import for_cmd, for_powershell, split_command
from bj_bench.harness.sandbox import clock
from bj_bench.harness.sandbox.native import KernelSandbox
from bj_bench.harness.store.database import sqlite_uri
from support.runs import CAUTIOUS, bj_bench


@pytest.mark.parametrize(
    ("words", "in_powershell", "in_cmd"),
    [
        ([r".venv\Scripts\bj-bench", "run", r"C:\a.yaml", "--out"], None, None),
        (
            [r"C:\My Bots\bj-bench", "run"],
            r"& 'C:\My Bots\bj-bench' run",
            r'"C:\My Bots\bj-bench" run',
        ),
        (["x", "Ana's $bot;.py"], "x 'Ana''s $bot;.py'", 'x "Ana\'s $bot;.py"'),
        (["x", "a&b", "%HOME%"], "x 'a&b' '%HOME%'", 'x "a&b" ""^%"HOME"^%""'),
        (["x", "my runs\\", "-a.b"], "x 'my runs\\' '-a.b'", 'x "my runs\\\\" "-a.b"'),
    ],
)
def test_a_suggested_command_is_quoted_for_each_shell(words, in_powershell, in_cmd):
    assert for_powershell(words) == (in_powershell or " ".join(words))
    assert for_cmd(words) == (in_cmd or " ".join(words))


@pytest.mark.parametrize(("system", "word"), [("win32", r"bots\new.py"), ("linux", "botsnew.py")])
def test_a_backslash_in_a_command_is_kept_on_windows(monkeypatch, system, word):
    monkeypatch.setattr("bj_bench.harness.core.shell.sys", SimpleNamespace(platform=system))
    assert split_command(r'python bots\new.py "a b" #1') == ["python", word, "a b", "#1"]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\a b\run.sqlite", "file:////server/share/a%20b/run.sqlite"),
        (r"C:\runs\50%\run.sqlite", "file:///C:/runs/50%25/run.sqlite"),
    ],
)
def test_sqlite_accepts_the_address_of_a_run_on_windows(path, uri):
    assert sqlite_uri(PureWindowsPath(path)) == uri
    with closing(sqlite3.connect(f"{uri}?mode=memory", uri=True)) as database:
        assert database.execute("SELECT 1").fetchone() == (1,)


@pytest.mark.parametrize(("free_cores", "charged"), [(3, 10), (1, 10), (0, 0.5)])
def test_off_linux_a_silent_player_is_charged_while_a_core_is_free(
    monkeypatch, free_cores, charged
):
    readings = ((tick * TICK, tick * TICK * free_cores) for tick in count())
    monkeypatch.setattr(clock.psutil, "LINUX", False)
    monkeypatch.setattr(clock.FreeCores, "_read", lambda _: next(readings))
    timer = clock.Clock(os.getpid(), cpu_seconds=lambda: 0)
    for _ in range(200):
        timer.read(timer.idle_share())
    assert timer.seconds == pytest.approx(charged)


@pytest.mark.parametrize(("system", "remedy"), [("win32", "64-bit"), ("win-arm64", "x64")])
def test_a_python_with_no_sandbox_is_told_what_to_install(monkeypatch, write, system, remedy):
    monkeypatch.setattr("sysconfig.get_platform", lambda: system)
    monkeypatch.setattr("bj_bench.harness.sandbox.wasm._PACKAGES", ["a_missing_package"])
    monkeypatch.setattr(KernelSandbox, "missing", lambda: "this is not Linux")
    done = bj_bench("check", write("bot.py", CAUTIOUS))
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert remedy in done.stderr and "--sandbox process" in done.stderr
