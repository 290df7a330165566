"""A contest from `init` on, through its workflows' own commands. Git stands in for GitHub."""

import csv
import json
import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
import yaml

from bj_bench.harness import init_contest
from support.git import commit_all, git, needs_git
from support.runs import ROOT, needs_sandbox
from support.uploads import stands_on

pytestmark = [pytest.mark.install, needs_git]

NOISY = """
def decide(view):
    print("PRIVATE output")
    if view.total == 16:
        raise ValueError("PRIVATE message")  # PRIVATE source
    return view.total < 12
"""


class Runner:
    """Runs a job's steps in a new folder, and does with files what its actions would."""

    def __init__(self, origin, environment):
        self.origin = origin
        self.artifacts = Path("artifacts").absolute()
        self.is_private = False
        self._environment, self._installed = environment, set()
        self._numbers = count()

    def job(self, workflow, name, commit="main"):
        """Return its folder, and the names of the steps that failed."""
        git("clone", "-q", self.origin, folder := Path(f"job_{next(self._numbers)}").absolute())
        git("checkout", "-q", commit, folder=folder)
        own = {"GITHUB_SHA": commit, "GITHUB_STEP_SUMMARY": str(folder / "summary.md")}
        jobs = yaml.safe_load((folder / ".github/workflows" / workflow).read_text())["jobs"]
        failed = []
        for step in jobs[name]["steps"]:
            if not self._is_due(step, has_failed=bool(failed)):
                continue
            if "run" not in step:
                self._use(step["uses"], step.get("with", {}), folder)
            elif self.shell(step["run"], folder, **own):
                failed.append(step.get("name", step["run"]))
        return folder, failed

    def shell(self, script, folder=".", **variables):
        environment = self._environment | variables
        return subprocess.call(["bash", "-ec", script], cwd=folder, env=environment, timeout=300)

    def _is_due(self, step, has_failed):
        """All jobs share one environment, so the same install is not repeated."""
        if (command := step.get("run", "")).startswith("pip install"):
            is_new = command not in self._installed
            self._installed.add(command)
            return is_new
        return {
            None: not has_failed,
            "${{ !cancelled() }}": True,
            "github.event.repository.private": self.is_private and not has_failed,
        }[step.get("if")]

    def _use(self, action, inputs, folder):
        artifact = self.artifacts / inputs.get("name", "site")
        if action.startswith("actions/upload-"):
            shutil.rmtree(artifact, ignore_errors=True)
            shutil.copytree(folder / inputs["path"], artifact)
        elif action.startswith("actions/download-"):
            shutil.copytree(artifact, folder / inputs["path"])


def installed_from_git():
    """The variables of a new environment with bj-bench, and the URL that it came from.

    It borrows this one's libraries, which test_install.py installs in earnest. pip keeps the
    wheel that it builds from a named commit, so the workflows' install need not build another.
    """
    clutter = shutil.ignore_patterns(".*", "build", "runs", "tests", "*.egg-info", "__pycache__")
    project = shutil.copytree(ROOT, Path("project").absolute(), ignore=clutter)
    source = f"git+{project.as_uri()}@{commit_all(project)}"
    subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
    (libraries,) = Path("venv").glob("lib/*/site-packages")
    (libraries / "borrowed.pth").write_text(str(Path(yaml.__file__).parents[1]))
    path = os.pathsep.join([str(Path("venv/bin").absolute()), os.environ["PATH"]])
    variables = os.environ | {"PATH": path, "PYTHONDONTWRITEBYTECODE": ""}
    variables["PIP_CACHE_DIR"] = str(Path("pip_cache").absolute())
    variables.pop("PIP_NO_CACHE_DIR", None)
    subprocess.run(
        ["venv/bin/pip", "install", "-q", "--ignore-installed", "--no-deps", source],
        env=variables,
        check=True,
    )
    return variables, source


@needs_sandbox
def test_three_weeks(write):
    environment, source = installed_from_git()
    git("init", "-q", "--bare", "-b", "main", origin := Path("origin").absolute())
    github = Runner(origin, environment)
    assert github.shell("mkdir cup; cd cup; bj-bench init .; git init -q -b main") == 0
    assert source in Path("cup/requirements.txt").read_text().splitlines()
    config = Path("cup/contest.yaml")
    config.write_text(config.read_text().replace("2000", "128"))

    def push(entries):
        for name, text in entries.items():
            write(f"cup/submissions/{name}", text)
        commit_all("cup")
        git("push", "-q", origin, "HEAD", folder="cup")

    def week():
        played, failed = github.job("leaderboard.yml", "play")
        assert failed == []
        assert github.job("leaderboard.yml", "record")[1] == []
        seed = json.loads((played / "runs/leaderboard/results.json").read_text())["seed"]
        site = {file.name: file.read_text("utf-8") for file in github.artifacts.glob("site/*")}
        assert sorted(site) == ["badge.svg", "index.html", "leaderboard.md", "standings.json"]
        assert (played / "summary.md").read_text("utf-8") == site["leaderboard.md"]
        public = "".join([*site.values(), git("show", "history:history.json", folder=origin)])
        for private in (seed, "PRIVATE", "Traceback", "submissions/", "ben.py", str(played)):
            assert private not in public
        return {each["name"]: each for each in json.loads(site["standings.json"])["players"]}

    push({"ana.py": stands_on(19), "ben.py": stands_on(13)})
    assert {each["movement"] for each in week().values()} == {None}

    # A request improves one entry and adds a broken one. Its change to the config is ignored.
    git("checkout", "-qb", "request", folder="cup")
    write("cup/contest.yaml", "not a config")
    push({"ana.py": stands_on(12), "Zoë.py": "import PRIVATE"})
    request = git("rev-parse", "HEAD", folder="cup")
    checked, failed = github.job("entries.yml", "check", request)
    assert failed == ["Take the entries from the request, and check them"]
    assert "Zoë" in (checked / "summary.md").read_text("utf-8")
    git("checkout", "-q", "main", folder="cup")
    git("checkout", "request", "--", "submissions", folder="cup")
    push({})
    second = week()
    assert second["ana"]["movement"]["outcome"] == "better"
    assert (second["Zoë"]["status"], second["Zoë"]["movement"]["entry"]) == ("did_not_play", "new")
    stale = shutil.copytree(github.artifacts / "season", "stale")

    assert not (github.artifacts / "feedback").exists()
    github.is_private = True
    push({"Zoë.py": NOISY, "ben.py": "def PRIVATE("})
    entries = {name: each["movement"]["entry"] for name, each in week().items()}
    assert [entries[name] for name in ("ana", "ben", "Zoë")] == ["same", "changed", "changed"]

    # An old run's job, if run again, must not undo a later run.
    shutil.copytree(stale, github.artifacts / "season", dirs_exist_ok=True)
    assert github.job("leaderboard.yml", "record")[1] == ["bash .ci/save-history"]
    runs = json.loads(git("show", "history:history.json", folder=origin))["runs"]
    bens = [next(e["status"] for e in run["players"] if e["name"] == "ben") for run in runs]
    assert bens == ["ranked", "ranked", "did_not_play"]

    feedback = github.artifacts / "feedback"
    with (feedback / "marks.csv").open(encoding="utf-8-sig", newline="") as sheet:
        marks = {row["player"]: row for row in csv.DictReader(sheet)}
    assert marks.keys() == {"cautious", "custom", "ana", "ben", "Zoë"}
    assert (marks["custom"]["rank"], marks["ben"]["rank"], marks["ben"]["score"]) == ("1", "", "")
    last = next(each for each in runs[-1]["players"] if each["name"] == "ana")
    assert marks["ana"]["score"] == f"{last['score']:.4f}"
    assert "PRIVATE message" in (feedback / "entrants/Zoë.html").read_text("utf-8")
    assert "PRIVATE" not in (feedback / "entrants/ana.html").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_the_workflows_pass_actionlint():
    generated = init_contest("cup", source="https://example.invalid/bj.git@abc")
    workflows = [file for file in generated if file.suffix == ".yml"]
    assert len(workflows) == 2
    subprocess.run(["actionlint", *workflows, *ROOT.glob(".github/workflows/*")], check=True)
