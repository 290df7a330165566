"""What `init` writes. test_three_weeks.py plays a contest with it."""

import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from bj_bench.engine import InputError
from bj_bench.harness import init_contest, run
from bj_bench.harness.commands.init import automation
from support.git import commit_all, git, needs_git
from support.runs import ROOT, bj_bench

URL = "https://example.invalid/bj.git"
SOURCE = f"git+{URL}@abc"


def pinned(**options):
    init_contest("cup", **options)
    return Path("cup/requirements.txt").read_text().splitlines()[1]


@pytest.fixture
def installed_from(monkeypatch):
    def pretend(record):
        installed = SimpleNamespace(read_text=lambda _: record and json.dumps(record))
        monkeypatch.setattr(
            "bj_bench.harness.commands.init.source.distribution", lambda _: installed
        )

    return pretend


def test_this_projects_own_workflows_are_the_same():
    for file, text in automation("configs/leaderboard.yaml", install=".").items():
        assert (ROOT / file).read_text("utf-8") == text, f"{file} differs from its template"


def test_no_job_that_runs_entries_can_write():
    for file, text in automation("contest.yaml", install=".").items():
        if file.endswith(".yml"):
            workflow = yaml.safe_load(text)
            assert workflow["permissions"] == {"contents": "read"}
            assert "pull_request_target" not in text and "secrets." not in text
            for job in workflow["jobs"].values():
                installs = any("pip" in step.get("run", "") for step in job["steps"])
                assert installs == ("permissions" not in job)
                assert not installs or job["steps"][0]["with"]["persist-credentials"] is False


@pytest.mark.long
def test_a_new_contest_runs_and_is_never_overwritten():
    done = bj_bench("init", "Copa #1 año", "--rules", "betting", "--source", SOURCE)
    assert (done.returncode, done.stderr) == (0, "")
    readme = Path("Copa #1 año/README.md").read_text("utf-8")
    assert "bet(view)" in readme
    assert all(Path("Copa #1 año", link).exists() for link in re.findall(r"\]\((.*?)\)", readme))
    results = run("Copa #1 año/contest.yaml", decks=2)
    assert (results.name, results.metric, len(results.season.runs)) == ("Copa #1 año", "money", 1)

    Path("Copa #1 año/.ci/rank").unlink()
    with pytest.raises(InputError, match=r"already holds contest\.yaml, README\.md"):
        init_contest("Copa #1 año", source=SOURCE)
    assert not Path("Copa #1 año/.ci/rank").exists()


@pytest.mark.parametrize(
    ("source", "expected", "warning"),
    [
        (SOURCE, SOURCE, None),
        (f"{URL}@abc", SOURCE, None),
        ("git@example.invalid:bj.git@abc", SOURCE, None),
        ("https://example.invalid/bj.whl", "https://example.invalid/bj.whl", None),
        ("https://${KEY}@example.invalid/b@abc", "git+https://${KEY}@example.invalid/b@abc", None),
        ("ssh://git@example.invalid/b@abc", "git+ssh://git@example.invalid/b@abc", "no SSH key"),
        (URL, f"git+{URL}", "names no commit"),
        ("git+file:///bj@abc", "git+file:///bj@abc", "only this machine"),
    ],
)
def test_a_given_source(source, expected, warning, caplog):
    assert pinned(source=source) == expected
    assert warning in caplog.text if warning else not caplog.text


@pytest.mark.parametrize(
    "source", ["", "bj-bench", f"{SOURCE}\n--index-url x", "https://me:token@example.invalid/b@abc"]
)
def test_a_source_that_is_refused(source):
    with pytest.raises(InputError, match="the source") as refusal:
        init_contest("cup", source=source)
    assert "token" not in str(refusal.value) and not Path("cup").exists()


def test_an_install_from_git_is_pinned_to_its_commit(installed_from):
    vcs = {"vcs": "git", "requested_revision": "main", "commit_id": "abc"}
    installed_from({"url": URL, "vcs_info": vcs, "subdirectory": "x"})
    assert pinned() == f"{SOURCE}#subdirectory=x"


def test_an_install_with_no_record_needs_a_source(installed_from):
    installed_from(None)
    with pytest.raises(InputError, match=r"no record of where it came from; pass --source"):
        init_contest("cup")


@needs_git
@pytest.mark.parametrize("is_pushed", [True, False])
def test_an_install_from_a_clone_is_pinned_to_its_origin(write, installed_from, caplog, is_pushed):
    clone = write("clone/file", "").parent.absolute()
    commit = commit_all(clone)
    git("remote", "add", "origin", URL.replace("//", "//me:token@"), folder=clone)
    if is_pushed:
        git("update-ref", "refs/remotes/origin/main", commit, folder=clone)
    installed_from({"url": clone.as_uri(), "dir_info": {}})
    assert pinned() == f"git+{URL if is_pushed else clone.as_uri()}@{commit}"
    assert ("only this machine" in caplog.text) != is_pushed
