"""The repository that `bj-bench init` starts an organiser with."""

import json
import os
from os import PathLike
from pathlib import Path

import jinja2

from bj_bench.engine import InputError, Rules
from bj_bench.engine.text import listed, printable

from ...config.arguments import default_baseline
from ...core.arguments import type_checked
from ...core.files import as_folder, write_text
from ...core.limits import DEFAULT_LIMITS
from .source import given_source, installed_source

CONFIG = "contest.yaml"

# Each file, and its template. This project's own contest has copies of the automation.
_AUTOMATION = {
    ".github/workflows/entries.yml": "entries.yml",
    ".github/workflows/leaderboard.yml": "leaderboard.yml",
    ".ci/check-entries": "check-entries",
    ".ci/rank": "rank",
    ".ci/save-history": "save-history",
}
_CONTEST = {
    CONFIG: "contest.yaml",
    "README.md": "README.md",
    "requirements.txt": "requirements.txt",
    "submissions/README.md": "submissions.md",
    ".gitignore": "gitignore",
}


@type_checked
def init_contest(
    folder: str | PathLike[str], *, rules: str = "workshop", source: str | None = None
) -> list[Path]:
    """Write a new contest's repository to `folder`, and return its files.

    Nothing is overwritten.

    Args:
        rules: The name of a rule set.
        source: Where the contest installs bj-bench from: a git URL, or any other that pip takes.
            By default, where this copy came from.
    """
    home, chosen = as_folder(folder), Rules(preset=rules)
    if taken := [name for name in _CONTEST | _AUTOMATION if os.path.lexists(home / name)]:
        raise InputError(
            f"{home}: already holds {listed(taken)}; move what you need away, or choose another"
        )
    name = printable(home.resolve().name) or "Contest"
    texts = _filled(
        _CONTEST,
        name=name,
        quoted_name=json.dumps(name, ensure_ascii=False),
        config=CONFIG,
        rules=chosen,
        baseline=default_baseline(chosen),
        limits=DEFAULT_LIMITS,
        source=installed_source() if source is None else given_source(source),
    ) | automation(CONFIG, install="-r requirements.txt")

    for file, text in texts.items():
        (home / file).parent.mkdir(parents=True, exist_ok=True)
        write_text(home / file, text, mode="x")
        if text.startswith("#!"):
            (home / file).chmod(0o755)
    return [home / file for file in texts]


def automation(config: str, install: str) -> dict[str, str]:
    """Return the workflows and their scripts by path. They pass `install` to `pip install`."""
    return _filled(_AUTOMATION, config=config, install=install)


def _filled(templates: dict[str, str], **values: object) -> dict[str, str]:
    environment = jinja2.Environment(
        "[%",  # Jinja's usual marks mean something to workflows
        "%]",
        "[=",
        "=]",
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return {
        file: environment.get_template(f"{template}.tmpl").render(values)
        for file, template in templates.items()
    }
