"""The project as a user gets it: built, installed in a new environment, and run elsewhere."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.runs import CAUTIOUS, ROOT, write_config

pytestmark = pytest.mark.install


def call(*command, **options):
    subprocess.run(list(map(str, command)), check=True, timeout=300, **options)


def files_in(folder):
    files = (file.relative_to(folder) for file in folder.rglob("*"))
    return {file for file in files if "__pycache__" not in file.parts}


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """A wheel, and the URL of a repository, both made from the files as they are now."""
    clone = tmp_path_factory.mktemp("project") / "clone"
    clutter = shutil.ignore_patterns(".*", "build", "dist", "runs", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT, clone, ignore=clutter)
    git = ["git", "-C", clone, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Snapshot"]):
        call(*git, *step)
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
