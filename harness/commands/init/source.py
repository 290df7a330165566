"""The URL from which a contest installs bj-bench, as a requirements file spells it."""

import json
import os
import re
import subprocess
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

from ...core.arguments import warn

_REMEDY = "pass --source with a git URL and a commit, such as https://HOST/PATH.git@COMMIT"
_ARCHIVES = (".whl", ".zip", ".tar.gz")
_URL = re.compile(r"[a-z][a-z+]+://[^\s\[\]]+")
_SCP = re.compile(r"[\w.-]+@(?P<host>[\w.-]+):/?(?P<path>\S+)")  # git@host:owner/project.git
_LOGIN = re.compile(r"(?<=://)[^/]*@")


def given_source(source: str) -> str:
    url = _as_url(source)
    if not (_URL.fullmatch(url) and url.isprintable()):
        raise InputError(f"the source {quoted(source)} is neither a URL nor a path; {_REMEDY}")
    if (login := _LOGIN.search(url)) and "ssh:" not in url and "${" not in login[0]:
        raise InputError(
            "the source has a login in it, which every entrant could read. Leave it out, or put "
            "${NAME} in its place, and pip will take it from the environment"
        )
    if not (url.startswith("git+") or urlsplit(url).path.endswith(_ARCHIVES)):
        url = f"git+{url}"
    if url.startswith("git+") and "@" not in urlsplit(url).path:
        warn(["the source names no commit, so the contest will follow it; add @COMMIT to pin it"])
    return _warning_if_out_of_reach(url)


def installed_source() -> str:
    """Return the URL that this copy was installed from, as its installer recorded (PEP 610)."""
    if not (text := distribution("bj-bench").read_text("direct_url.json")):
        raise InputError(f"this bj-bench has no record of where it came from; {_REMEDY}")
    record = json.loads(text)
    url: str = record["url"]
    if "vcs_info" in record:
        url = "{vcs}+{0}@{commit_id}".format(url, **record["vcs_info"])
    elif "dir_info" in record:
        url = _of_clone(Path(url2pathname(urlsplit(url).path))) or url
    inner = f"#subdirectory={record['subdirectory']}" if "subdirectory" in record else ""
    return _warning_if_out_of_reach(url + inner)


def _of_clone(folder: Path) -> str | None:
    """Return a URL for a clone's commit, at its origin if pushed, or None if it is no clone."""

    def git(*words: str) -> str:
        try:
            done = subprocess.run(["git", "-C", folder, *words], capture_output=True)
        except FileNotFoundError:
            return ""
        return "" if done.returncode else done.stdout.decode(errors="replace").strip()

    if not ((folder / ".git").exists() and (commit := git("rev-parse", "HEAD"))):
        return None
    if git("status", "--porcelain", "--untracked-files=no"):
        warn([f"{folder} has changes that are not committed, and the contest will not have them"])
    is_pushed = git("for-each-ref", "--contains", commit, "refs/remotes/origin")
    origin = _as_url(git("config", "remote.origin.url")) if is_pushed else ""
    if not _URL.fullmatch(origin):
        origin = folder.as_uri()
    return f"git+{origin if 'ssh:' in origin else _LOGIN.sub('', origin)}@{commit}"


def _as_url(place: str) -> str:
    """Turn a path into a URL, and git@host:path into HTTPS, as entrants lack the SSH key."""
    if found := _SCP.fullmatch(place):
        return f"https://{found['host']}/{found['path']}"
    is_path = place and not _URL.match(place) and os.path.exists(place)
    return Path(place).resolve().as_uri() if is_path else place


def _warning_if_out_of_reach(url: str) -> str:
    if url.removeprefix("git+").startswith("file:"):
        warn([f"only this machine can install {url}. For GitHub, {_REMEDY}"])
    elif url.startswith("git+ssh:"):
        warn([f"workflows have no SSH key with which to install {url}; {_REMEDY}"])
    return url
