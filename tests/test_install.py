"""The project as a user gets it: built, installed in a new environment, and run elsewhere."""

import json
import os
import shutil
import subprocess
import sys
from importlib.metadata import PathDistribution
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from packaging.requirements import Requirement

from support.git import commit_all
from support.runs import CAUTIOUS, ROOT, needs_kernel, write_config

pytestmark = pytest.mark.install

NOBODY = {"user": 65534, "group": 65534, "extra_groups": []}


def call(*command, **options):
    subprocess.run(list(map(str, command)), check=True, timeout=300, **options)


def files_in(folder):
    files = (file.relative_to(folder) for file in folder.rglob("*"))
    return {file for file in files if "__pycache__" not in file.parts}


def copy_project(target):
    clutter = shutil.ignore_patterns(".*", "build", "dist", "runs", "*.egg-info", "__pycache__")
    return shutil.copytree(ROOT, target, ignore=clutter)


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """A wheel, and the URL of a repository, both made from the files as they are now."""
    clone = copy_project(tmp_path_factory.mktemp("project") / "clone")
    commit_all(clone)
    call(sys.executable, "-m", "build", "--outdir", clone.parent, clone)
    return {"wheel": next(clone.parent.glob("*.whl")), "git": f"git+{clone.as_uri()}"}


@pytest.fixture(scope="module")
def environment(tmp_path_factory, sources):
    """A new environment, with the declared dependencies and nothing more."""
    folder = tmp_path_factory.mktemp("environment")
    call(sys.executable, "-m", "venv", folder)
    call(folder / "bin/pip", "install", "-q", sources["wheel"])
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_adds_only_bj_bench_and_runs_a_config(write, environment, sources, source):
    (site_packages,) = environment.glob("lib/*/site-packages")
    call(environment / "bin/pip", "uninstall", "-qy", "bj-bench")
    shutil.rmtree(site_packages / "bj_bench", ignore_errors=True)  # pip leaves the empty folder
    before = set(site_packages.iterdir())
    call(environment / "bin/pip", "install", "-q", sources[source])
    package, metadata = sorted(path.name for path in set(site_packages.iterdir()) - before)
    assert package == "bj_bench"
    assert metadata.startswith("bj_bench-") and metadata.endswith(".dist-info")

    installed = site_packages / "bj_bench"
    for top in ("engine", "players", "harness"):
        assert files_in(installed / top) == files_in(ROOT / top)

    config = write_config(["cautious", "custom", str(write("bot.py", CAUTIOUS))])
    call(environment / "bin/bj-bench", "run", config, "--out", "out")
    players = json.loads(Path("out/results.json").read_text())["players"]
    assert [(each["decks"], each["faults"]) for each in players] == [(5, 0)] * 3


def python_for_anyone(folder):
    """This Python, or a copy if it lies in a private home."""
    base = Path(sys.base_prefix).resolve()
    if not all(each.stat().st_mode & 0o001 for each in (base, *base.parents)):
        unneeded = shutil.ignore_patterns("site-packages", "test", "*.a", "*.opt-?.pyc")
        base = shutil.copytree(base, folder / "python", symlinks=True, ignore=unneeded)
    return base / f"bin/python{sys.version_info.major}.{sys.version_info.minor}"


@needs_kernel
def test_the_guards_hold_in_an_editable_install_and_for_an_ordinary_user(monkeypatch):
    with TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o1777)
        python, clone = python_for_anyone(folder), copy_project(folder / "clone")
        monkeypatch.setenv("LD_LIBRARY_PATH", str(python.parents[1] / "lib"))
        call(python, "-m", "venv", folder / "venv")
        call(folder / "venv/bin/pip", "install", "-qe", f"{clone}[test]")

        pytest_ = folder / "venv/bin/pytest", "-q", "-n", "auto"
        guards = "-p", "no:cacheprovider", clone / "tests/harness/sandbox/guards"
        (home := folder / "home").mkdir()
        home.chmod(0o777)
        own = {"HOME": str(home), "TMPDIR": str(home), "PATH": os.defpath}
        user = NOBODY if os.geteuid() == 0 else {}
        call(*pytest_, *guards, cwd=home, env=os.environ | own, **user)


@pytest.mark.parametrize(
    ("platform", "machine", "has_wasm"),
    [("win_amd64", "AMD64", True), ("win_arm64", "ARM64", False), ("win32", "AMD64", False)],
)
def test_every_dependency_has_a_wheel_for_each_python_on_windows(platform, machine, has_wasm):
    building_there = os.environ | {"_PYTHON_HOST_PLATFORM": platform.replace("_", "-")}
    script = "from setuptools.build_meta import prepare_metadata_for_build_wheel as p; p('..')"
    call(sys.executable, "-c", script, cwd=copy_project(Path("clone")), env=building_there)
    declared = map(Requirement, PathDistribution(next(Path().glob("*.dist-info"))).requires)
    there = {"sys_platform": "win32", "platform_machine": machine, "extra": ""}
    needed = [each for each in declared if not each.marker or each.marker.evaluate(there)]
    assert ("componentize-py" in {each.name for each in needed}) == has_wasm
    wheels = "--only-binary=:all:", "--python-version=3.12", f"--platform={platform}"
    names = (f"{each.name}{each.specifier}" for each in needed)
    call(sys.executable, "-m", "pip", "install", "-q", "--dry-run", "--target=t", *wheels, *names)
