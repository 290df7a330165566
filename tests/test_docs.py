"""The examples in the README and the docs run, and their links lead somewhere."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from bj_bench.harness import run
from support.runs import ROOT, bj_bench, needs_sandbox

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def examples(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(blocks(page, language), start=1)
    ]


@pytest.fixture
def readme_files(write):
    write("bot.py", blocks(README, "python")[0])
    write("contest.yaml", blocks(README, "yaml")[0])


@needs_sandbox
@pytest.mark.parametrize("example", examples("python"))
def test_a_python_example_defines_a_player_or_prints(write, readme_files, capsys, example):
    names = runpy.run_path(str(write("example.py", example)))
    assert capsys.readouterr().out or {"decide", "decide_batch", "Player"} & set(names)


@needs_sandbox
@pytest.mark.parametrize("example", examples("yaml"))
def test_a_config_example_runs(write, readme_files, example):
    results = run(write("example.yaml", example), decks=5)
    assert not any(player.faults for player in results.players)


@needs_sandbox
def test_the_readmes_commands(readme_files):
    for line in blocks(README, "sh")[2].splitlines():
        done = bj_bench(*shlex.split(line, comments=True)[1:])
        assert (done.returncode, done.stderr) == (0, "")


def test_the_readme_shows_the_real_output_of_the_five_decks():
    printed = " ".join(bj_bench("run", ROOT / "configs/five_decks.yaml").stdout.split())
    shown, _command = blocks(README, "text")[0].rstrip().rsplit("\n", 1)
    assert " ".join(shown.split()) in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        text = Path(page.parent / (target or page.name)).read_text("utf-8", errors="replace")
        headings = re.findall(r"^#+ (.*)", text.lower(), re.M)
        assert not anchor or anchor in [
            heading.replace(" ", "-").replace("`", "") for heading in headings
        ]
