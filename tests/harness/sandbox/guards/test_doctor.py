"""The doctor reports what its attempts really met."""

import json

from bj_bench.harness import diagnose
from support.runs import bj_bench, needs_kernel

pytestmark = needs_kernel


def test_the_sandbox_holds_here():
    done = bj_bench("doctor")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count(" stops ") == 26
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


def test_scratch_space_that_is_not_measured_is_found(monkeypatch):
    monkeypatch.setattr("bj_bench.harness.sandbox.workspace.Workspace.check", lambda *_: None)
    done = bj_bench("doctor", "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["holds"]) == (1, False)
    failed = [each["attempt"] for each in found["trials"] if each["outcome"] != "stopped"]
    assert failed == ["writing too much", "filling the disk"]
