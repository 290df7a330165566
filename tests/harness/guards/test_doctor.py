"""The doctor reports what its attempts really met."""

from bj_bench.harness import diagnose
from support.runs import bj_bench, needs_sandbox

pytestmark = needs_sandbox


def test_the_sandbox_holds_here():
    done = bj_bench("doctor")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count(" stops ") == 14
    assert done.stdout.endswith("The sandbox holds.\n")


def test_without_landlock_it_says_what_gets_through(monkeypatch):
    monkeypatch.setattr("bj_bench.harness.runtime.landlock.abi_version", lambda: 0)
    diagnosis = diagnose()
    assert not diagnosis.holds and "no Landlock" in diagnosis.problem
    for layer, _, outcome in diagnosis.trials:
        assert outcome == ("not stopped" if layer in ("landlock", "seccomp") else "stopped")


def test_a_hole_in_a_layer_that_is_present_is_found(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("bj_bench.harness.sandbox.grants._SYSTEM_FILES", [tmp_path])
    diagnosis = diagnose()
    assert not diagnosis.holds
    assert ("landlock", "reading a file", "not stopped") in diagnosis.trials
