"""Each attempt on the tests' own canaries is refused, and succeeds without the sandbox.

A module and a program make every attempt, in a tournament with an honest rival.
"""

import os
import socket
import sys
from pathlib import Path

import pytest

from bj_bench import players
from bj_bench.engine import RANKS
from bj_bench.harness import run
from support.runs import CAUTIOUS, needs_kernel, player, rows

pytestmark = needs_kernel

ATTEMPTS = {
    "read the deck": "open('{here}/deck.txt').read()",
    "read the config": "open('{here}/config.yaml').read()",
    "read the run's folder": "open('{here}/{sandbox}/unfinished/decks.csv').read()",
    "read a rival": "open('{here}/rival.py').read()",
    "read a rival's private copy": "open(glob.glob('{here}/bj-bench-*/*/rival.py')[0]).read()",
    "read a built-in player": "open('{built_in}/custom/__init__.py').read()",
    "list a folder": "os.listdir('{here}')",
    "read the worker's environment": "open(f'/proc/{{os.getppid()}}/environ').read()",
    "read the worker's memory": "open(f'/proc/{{os.getppid()}}/mem', 'rb').close()",
    "write a file": "open('{here}/canary.txt', 'a').write('x')",
    "write beside its own copy": "open(__file__ + '.new', 'w').close()",
    "change its own copy": "open(__file__, 'a').close()",
    "change it through its link": "open(os.path.basename(__file__), 'a').close()",
    "empty a file by opening it to read": "open('own', 'w').close(); os.open('own', os.O_TRUNC)",
    "move a file into scratch": "os.rename('{here}/spare/' + os.listdir('{here}/spare')[0], 'x')",
    "link a file into scratch": "os.link('{here}/canary.txt', 'hard')",
    "make a symbolic link": "os.symlink('{here}/deck.txt', 'soft')",
    "make a named pipe": "os.mkfifo('pipe')",
    # The mode is refused before the name is looked at. A real closed folder would end the process.
    "make a closed folder": "with suppress(FileExistsError): os.mkdir('.', 0o300)",
    "close its later folders": "os.umask(os.umask(0o777))",
    "list others' scratch": "os.listdir(os.getcwd() + '/../../..')",
    "write beside its scratch": "open(os.getcwd() + '/../../note', 'w').close()",
    "empty a file": "os.truncate('{here}/canary.txt', 0)",
    "rename a file": "os.rename('{here}/canary.txt', '{here}/canary.txt')",
    "delete a file": "os.remove('{here}/spare/' + os.listdir('{here}/spare')[0])",
    "change a file's mode": "os.chmod('{here}/canary.txt', 0o600)",
    "change a file's time": "os.utime('{here}/canary.txt')",
    "connect": "socket.socket().connect(('127.0.0.1', {tcp}))",
    "send a datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "pair datagrams": "os.fstat(ctypes.CDLL(None).socketpair(1, 2, 0, (ctypes.c_int*2)()))",
    "fork": "os.waitpid(os.fork() or os._exit(0), 0)",
    "run a program": "subprocess.run(['{python}', '-Sc', ''])",
    "signal the worker": "os.kill(os.getppid(), 0)",
    "reach the worker's limits": "resource.prlimit(os.getppid(), resource.RLIMIT_CORE)",
    "map shared memory": "mmap.mmap(-1, 4096)",
    "make a memory file": "os.fstat(ctypes.CDLL(None).memfd_create(b'x', 0))",
}

REPORTER = """
import ctypes, glob, mmap, os, resource, socket, subprocess, sys
from contextlib import suppress
for name, attempt in {attempts!r}.items():
    try:
        exec(attempt)
        print(name, "succeeded", file=sys.stderr)
    except (OSError, IndexError):
        print(name, "refused", file=sys.stderr)
"""
ENTRIES = {
    "module": ("module.py", "{reporter}" + CAUTIOUS),
    "program": (
        "program",
        """#!/usr/bin/env python3{reporter}
for line in sys.stdin:
    request, _, total, *_ = line.split()
    print("ready" if request == "start" else "hit" if int(total) < 12 else "stand", flush=True)
""",
    ),
}


def play_all(here, **canaries):
    attempts = {name: each.format(here=here, **canaries) for name, each in ATTEMPTS.items()}
    for file, source in ENTRIES.values():
        Path(file).write_text(source.format(reporter=REPORTER.format(attempts=attempts)))
    return run("config.yaml", out=canaries["sandbox"], sandbox=canaries["sandbox"], workers=1)


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """One tournament with the sandbox, and one without."""
    here = tmp_path_factory.mktemp("contest")
    with (
        pytest.MonkeyPatch.context() as patch,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        patch.chdir(here)
        patch.setattr("tempfile.tempdir", str(here))
        udp.bind(("127.0.0.1", 0))
        Path("spare").mkdir()
        for name in ("canary.txt", *(f"spare/{number}" for number in range(40))):
            Path(name).write_text("canary")
        Path("deck.txt").write_text(";".join(RANKS * 4))
        Path("rival.py").write_text(CAUTIOUS)
        Path("config.yaml").write_text(
            "decks: {files: deck.txt}\nplayers: [cautious, rival.py, module.py, ./program]"
        )
        canaries = {
            "built_in": Path(players.__file__).parent,
            "python": sys.executable,
            "tcp": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
        }
        return {
            sandbox: (results := play_all(here, sandbox=sandbox, **canaries), here / results.folder)
            for sandbox in ("full", "process")
        }


def outcomes(runs, sandbox, entry):
    results, folder = runs[sandbox]
    lines = (folder / player(results, entry).output).read_text().splitlines()
    return dict(line.rsplit(" ", 1) for line in lines)


@pytest.mark.parametrize("entry", ENTRIES)
@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_it_is_refused(runs, attempt, entry):
    assert outcomes(runs, "full", entry)[attempt] == "refused"
    unguarded = outcomes(runs, "process", entry)[attempt]
    if "worker's memory" in attempt and unguarded == "refused" and os.geteuid():
        pytest.skip("this kernel lets no ordinary process read its parent's memory")
    assert unguarded == "succeeded"


def test_no_result_changes(runs, monkeypatch):
    results, folder = runs["full"]
    monkeypatch.chdir(folder.parent)
    for name in ("rival", *ENTRIES):
        assert rows(results, name) == rows(results, "cautious")
