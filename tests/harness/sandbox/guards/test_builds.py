"""What a build must not do. Each attempt is aimed only at what the test itself has made."""

import os
import signal
import socket
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest

from bj_bench.harness.building.tools import Tools
from bj_bench.harness.sandbox.budget import OverLimitError
from bj_bench.harness.sandbox.build import Build, BuildLimits, BuildSandbox
from bj_bench.harness.sandbox.process_group import has_ended
from support.runs import COMMAND, needs_kernel, player, tournament, write_config
from support.sources import C, needs

pytestmark = [needs_kernel, pytest.mark.usefixtures("unprobed")]

DECK = "K,Q,J,10,9,8,7,6,5,4,3,2,A"


def shell(script, **limits):
    Path("entry").mkdir(exist_ok=True)
    sandbox = BuildSandbox.named("full", [], (), BuildLimits(**{"seconds": 20} | limits))
    with closing(Build(Path("entry"), sandbox)) as build:
        return build.run(["/bin/bash", "--norc", "-c", script], build.workspace.home)


def first_fault(write, files, **keys):
    """Run an entry that knows the paths of a deck file, the config and a rival."""
    write("deck.txt", DECK), write("rival.c", C)
    for name, content in files.items():
        write(f"entry/{name}", content.replace("HERE", os.getcwd()))
    results = tournament(["./entry"], decks={"files": ["deck.txt"]}, **keys)
    (fault,) = player(results, "entry").fault_reports
    assert fault.code == "build" and DECK not in fault.traceback
    return fault


@needs("cc")
@pytest.mark.parametrize(
    "line",
    [
        '#include "HERE/deck.txt"',
        '#include "HERE/config.yaml"',
        '#include "HERE/rival.c"',
        r'__asm__(".incbin \"HERE/deck.txt\"");',
    ],
)
def test_a_compiler_reads_no_secret(write, line):
    fault = first_fault(write, {"a.c": f"{line}\nint main() {{}}"})
    assert os.getcwd() in fault.traceback
    assert "Permission denied" in fault.traceback or "file not found" in fault.traceback


@pytest.mark.long
@needs("cc")
def test_nor_one_that_lies_among_the_headers(write, monkeypatch, tmp_path):
    monkeypatch.setattr("bj_bench.harness.sandbox.grants._TOOLCHAIN", ["bin", "include", "shared"])
    monkeypatch.setattr("bj_bench.harness.sandbox.grants._SYSTEM_HOMES", ["/usr", tmp_path])
    write("shared/open.h", ""), write("shared/rival.c", "int main() {}")
    write("a.c", "".join(f'#include "{tmp_path}/shared/{n}"\n' for n in ("open.h", "rival.c")))
    (fault,) = player(tournament(["a.c", "shared/rival.c"]), "a").fault_reports
    assert "rival.c: Permission denied" in fault.message


@pytest.mark.long
@needs("cmake", "make", "cc")
def test_nor_does_cmake(write):
    lists = 'project(a NONE)\nfile(READ HERE/deck.txt cards)\nmessage(FATAL_ERROR "${cards}")'
    fault = first_fault(write, {"CMakeLists.txt": lists, "a.c": C})
    assert "CMakeLists.txt:2 (file)" in fault.message and "Permission denied" in fault.message


@pytest.mark.long
@needs("rustc", "cc")
def test_nor_does_rust(write):
    if "rustc" not in Tools(with_rust=True).paths:
        pytest.skip("rustup has no toolchain")
    source = 'fn main() { include_str!("HERE/deck.txt"); }'
    assert "Permission denied" in first_fault(write, {"a.rs": source}).message


@pytest.mark.long
@needs("cmake", "make", "cc")
def test_a_secret_cannot_pass_for_the_program(write):
    lists = """
        project(a C)
        add_executable(a a.c)
        add_custom_command(TARGET a POST_BUILD COMMAND rm a COMMAND sh -c "ln -s HERE/deck.txt a; :"
                           VERBATIM)
    """
    fault = first_fault(write, {"CMakeLists.txt": lists, "a.c": C})
    assert fault.message.endswith("its build did not make a, as a plain file of its own")


def test_it_changes_nothing_outside_and_runs_nothing_that_it_made(write, tmp_path):
    file = tmp_path / write("canary", "canary")
    before = file.stat()
    attempts = f"""
        chmod 777 {file}; touch {file}; rm {file}; mv {file} .; ln {file} a; ln -s {file} b
        mkfifo c; cp /bin/true d; chmod +x d; ./d && touch ran; kill -0 {os.getpid()} && touch sent
    """
    assert shell(f"({attempts}) 2> /dev/null; ls").output == "d"
    assert file.stat() == before


def test_it_has_no_network_and_none_of_our_environment(monkeypatch):
    monkeypatch.setenv("CANARY", "canary")
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = "/".join(map(str, server.getsockname()))
        output = shell(f"echo $CANARY; : > /dev/tcp/{address}; : > /dev/udp/{address}").output
    assert output.count("socket: Operation not permitted") == 2 and "canary" not in output


@pytest.mark.parametrize(
    ("script", "limits", "message"),
    [
        ("for n in {1..30}; do sleep 9 & done; wait", {"processes": 5}, "more than 5 processes"),
        ("sleep 9", {"seconds": 0.2}, r"took more than 0.2 s \(limits.build_seconds\)"),
        ("while ((SECONDS < 9)); do :; done", {"seconds": 0.2}, "took more than 0.2 s"),
        (
            "for n in 1 2 3 4; do (printf -v x %20000000s; sleep 9; :) & done; wait",
            {"memory_mb": 64},
            "more than 64 MB of memory",
        ),
        ("for n in 1 2 3; do printf %600000s > $n; done", {"disk_mb": 1}, "wrote more than 1 MB"),
        (
            "for n in 1 2 3; do (exec > $n; rm $n; printf %600000s; sleep 9) & done; wait",
            {"disk_mb": 1},
            "wrote more than 1 MB",
        ),
        ("for n in {1..2100}; do : > $n; done", {}, "more than 2,000 files"),
    ],
)
def test_its_limits_hold_for_all_its_processes_together(script, limits, message):
    with pytest.raises(OverLimitError, match=message):
        shell(script, **limits)


def test_it_keeps_to_one_core_and_may_use_pipes():
    script = "taskset -pc 0-999 $$ &> /dev/null; for n in {1..9}; do sh -c ': | :' || exit; done"
    assert shell(f"{script}; OMP_NUM_THREADS= nproc").output == "1"


def test_no_process_outlives_it():
    step = shell("set -m; (setsid sleep 9 & echo $!); sleep 9 & echo $!; sleep 0.1")
    pids = [int(word) for word in step.output.split() if word.isdigit()]
    assert len(pids) == 2 and all(map(has_ended, pids))


@pytest.mark.long
@needs("cmake", "make", "cc")
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_nor_does_one_outlive_the_harness(write, ending):
    write("entry/CMakeLists.txt", "execute_process(COMMAND sleep 60)"), write("entry/a.c", C)
    command, sleepers = [*COMMAND, "run", write_config(["./entry"])], []
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as harness:
        deadline = time.monotonic() + 50
        while not sleepers and time.monotonic() < deadline:
            time.sleep(0.1)
            with suppress(psutil.Error):
                children = psutil.Process(harness.pid).children(recursive=True)
                sleepers = [each.pid for each in children if each.name() == "sleep"]
        harness.send_signal(getattr(signal, ending))
    (sleeper,) = sleepers
    while not has_ended(sleeper):
        assert time.monotonic() < deadline
        time.sleep(0.05)
