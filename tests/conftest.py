import os
import signal
import textwrap

import pytest
from hypothesis import settings

# As the commands do, and before NumPy is imported: more threads only slow small products down.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every command that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):  # likewise under `nohup`
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    """Write a file in the test's folder, from bytes or from indented text."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else textwrap.dedent(content).encode()
        path.write_bytes(data)
        return path.relative_to(tmp_path)

    return write


@pytest.fixture(autouse=True)
def without_workers(request, monkeypatch):
    """Starting a worker takes longer than most tests' games, so this process plays them."""
    from bj_bench.harness.workers.runner import InProcess

    if not request.node.get_closest_marker("real_workers"):
        for command in ("run", "grade"):
            monkeypatch.setattr(f"bj_bench.harness.commands.{command}.Pool", lambda _: InProcess())


@pytest.fixture(autouse=True)
def without_a_second_sandbox(request, monkeypatch):
    """Where the kernel's sandbox is tested, it must not matter whether `wasm` is installed."""
    from support.runs import NO_KERNEL

    if not (NO_KERNEL or request.node.get_closest_marker("wasm")):
        monkeypatch.setattr("bj_bench.harness.sandbox.wasm._PACKAGES", ["a_missing_package"])


@pytest.fixture
def native_players(monkeypatch):
    """For players that use NumPy or are not Python, where `full` would mean `wasm`."""
    from bj_bench.harness.sandbox.registry import SANDBOXES
    from support.runs import NO_KERNEL

    if NO_KERNEL:
        monkeypatch.setitem(SANDBOXES, "full", SANDBOXES["process"])


@pytest.fixture
def hangs_end_quickly(monkeypatch):
    monkeypatch.setattr("bj_bench.harness.sandbox.budget.BORROWABLE_SECONDS", 0.3)


@pytest.fixture
def endpoint():
    """A mock language model on the loopback interface."""
    from support.endpoint import MockEndpoint

    pytest.importorskip("openai")
    with MockEndpoint() as mock:
        yield mock


@pytest.fixture
def unprobed(monkeypatch):
    """The probe for global state takes half the time of a short run, and has its own tests."""
    monkeypatch.setattr("bj_bench.harness.jobs.probe.Probe.is_needed", lambda _: False)
