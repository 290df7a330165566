"""When the wasm sandbox is chosen, and how its cache is kept."""

from pathlib import Path

import pytest

from bj_bench.harness.sandbox.grants import Grants
from bj_bench.harness.sandbox.native import KernelSandbox
from bj_bench.harness.sandbox.process import SandboxError
from support.runs import CAUTIOUS, needs_kernel, needs_posix, tournament

pytestmark = [pytest.mark.wasm, pytest.mark.usefixtures("unprobed")]


@pytest.fixture
def bot(write):
    return str(write("bot.py", CAUTIOUS))


@pytest.fixture
def cache():
    from bj_bench.harness.sandbox import wasm_cache

    return wasm_cache


def test_it_is_the_default_where_the_kernel_has_no_sandbox(bot, monkeypatch):
    monkeypatch.setattr(KernelSandbox, "missing", lambda *_: "this kernel has no Landlock")
    assert tournament([bot]).sandbox == ["process", "wasm"]


@needs_kernel
def test_it_is_the_default_only_where_the_kernels_sandbox_fails(bot, write, monkeypatch, caplog):
    assert "landlock" in tournament([bot]).sandbox
    monkeypatch.setattr(Grants, "samples", [str(write("never_granted.py", "").resolve())])
    assert tournament([bot]).sandbox == ["process", "wasm"]
    assert "because the kernel's does not hold" in caplog.text


def test_two_first_runs_at_once_leave_one_whole_folder(cache, tmp_path):
    def slower(draft):
        (draft / "slower").touch()
        cache._make_once(tmp_path / "guest", lambda other: (other / "quicker").touch())

    cache._make_once(tmp_path / "guest", slower)
    left = [each.name for each in sorted(tmp_path.rglob("*"))]
    assert left == ["guest", "contents.json", "quicker"]


@pytest.mark.parametrize("file", ["guest-*/random.py", "library-*/cards.py", "guest-*/*.json"])
@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_text("")])
def test_a_cache_that_has_lost_a_module_is_built_again(
    cache, tmp_path, monkeypatch, capsys, file, damage
):
    def contents():
        return {each: each.read_text() for each in tmp_path.glob("cache/*/*")}

    monkeypatch.setenv("BJ_BENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "_build_guest", lambda at: (at / "random.py").write_text("a"))
    monkeypatch.setattr(cache, "_build_library", lambda *at: (at[-1] / "cards.py").write_text("b"))
    assert cache.guest_and_library() == cache.guest_and_library()
    assert capsys.readouterr().err == ""
    whole = contents()
    damage(lost := next(tmp_path.glob(f"cache/{file}")))
    cache.guest_and_library()
    assert contents() == whole and f"{lost} is missing or damaged" in capsys.readouterr().err


def test_a_build_that_fails_says_so_and_leaves_nothing(cache, bot, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("BJ_BENCH_CACHE", str(tmp_path / "cache"))
    run_step = cache._run_step
    monkeypatch.setattr(cache, "_run_step", lambda _, folder: run_step("machine_code", folder))
    with pytest.raises(SandboxError, match=r"could not be prepared.*guest\.wasm.*BJ_BENCH_CACHE"):
        tournament([bot], sandbox="wasm")
    assert "Preparing the wasm sandbox" in capsys.readouterr().err
    assert not any((tmp_path / "cache").iterdir())


def test_a_damaged_guest_is_not_blamed_on_the_player(cache, bot, write, monkeypatch):
    _, library = cache.guest_and_library()
    damaged = write("cache/guest/guest.cwasm", b"half").parent.absolute()
    (damaged / "python").mkdir()
    monkeypatch.setattr(cache, "guest_and_library", lambda: (damaged, library))
    with pytest.raises(SandboxError, match="could not be set up") as refusal:
        tournament([bot], sandbox="wasm")
    assert f"delete {damaged.parent} and try again" in refusal.value.__notes__[0]


@needs_posix
def test_a_cache_that_others_can_change_is_refused(bot, tmp_path, monkeypatch):
    monkeypatch.setenv("BJ_BENCH_CACHE", str(tmp_path))
    tmp_path.chmod(0o777)
    with pytest.raises(SandboxError, match="other users can change"):
        tournament([bot], sandbox="wasm")
