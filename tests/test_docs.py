"""Each page's examples run in order, and print what the page says. Its links lead somewhere.

- A block that follows "Save ... as `name`:" is written to that file.
- A Python block defines a player, which must then play, or is followed by what it prints.
- A YAML block is a tournament's config or a counting system, which must run, or a grading config.
- A `console` block has commands, each with its output.

Expected output may have `...` for any text, and its spacing is ignored.
"""

import re
import runpy
import shlex
import sys
from dataclasses import asdict, is_dataclass
from doctest import ELLIPSIS, NORMALIZE_WHITESPACE, OutputChecker
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, get_args, get_type_hints
from zipfile import ZipFile

import pytest
import yaml

from bj_bench import engine, harness
from bj_bench.engine import Rules
from bj_bench.harness.commands.run import run
from bj_bench.harness.config.grading import GradingConfig
from bj_bench.harness.core.limits import Limits
from support.git import commit_all, git, needs_git
from support.runs import (
    CAUTIOUS,
    ROOT,
    bj_bench,
    needs_sandbox,
    tournament,
    with_native_players,
    with_slashes,
)

README = ROOT / "README.md"
INDEX = ROOT / "docs/README.md"
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [README, ROOT / "submissions/README.md", ROOT / "benchmarks/calibration/README.md", *MANUAL]
SLOW_PAGES = "tutorial", "run-a-contest", "train-a-player", "language-models", "count-cards"
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


class Block(NamedTuple):
    file: str  # that the sentence before it names
    language: str
    text: str


def blocks(page):
    pattern = r"(?:Save [^`]* as `([^`]+)`:\n\n)?^```(\w+)\n(.*?)^```"
    return [Block(*each) for each in re.findall(pattern, page.read_text("utf-8"), re.M | re.S)]


def assert_prints(expected, printed):
    matches = OutputChecker().check_output(expected, printed, ELLIPSIS | NORMALIZE_WHITESPACE)
    assert matches, f"The page shows:\n{expected}\nIt prints:\n{printed}"


def assert_plays(source):
    Path("example.py").write_text(source)
    rules = "casino" if ".actions" in source else "betting" if "def bet" in source else "workshop"
    (example,) = tournament(["example.py"], rules=rules).players
    assert example.fault_reports == []


@pytest.fixture
def readme_files(write, monkeypatch):
    for block in blocks(README):
        if block.file:
            write(block.file, block.text)
    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.setattr(sys, "dont_write_bytecode", True)


def write_a_class():
    Path("students.csv").write_text(
        "Identifier,Full name,Grade,Maximum grade,alias\n"
        "Participant 1,Ana Ruiz,,10.00,ace\nParticipant 2,Bo Lind,,10.00,king\n"
    )
    with ZipFile("export.zip", "w") as export:
        for student in ("Ana Ruiz_1", "Bo Lind_2"):
            export.writestr(f"{student}_assignsubmission_file_/bot.py", CAUTIOUS)


@needs_git
@needs_sandbox
@with_native_players
@pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=[pytest.mark.long] * (page.stem in SLOW_PAGES)) for page in PAGES],
    ids=lambda page: page.stem,
)
def test_the_examples(page, write, readme_files, unprobed, capsys, request):
    if "revision: main" in page.read_text("utf-8"):
        commit_all()
        git("branch", "-M", "main")
    write_a_class()
    for block, following in pairwise([*blocks(page), None]):
        if block.file:
            write(block.file, block.text)
        if "/" in block.file and block.language == "python":
            continue  # it needs the rest of its folder, and a command plays it
        if block.language == "python" and re.search(r"def decide", block.text):
            assert_plays(block.text)
        elif block.language == "python":
            runpy.run_path(str(write("example.py", block.text)))
            assert following.language == "text"
            assert_prints(following.text, capsys.readouterr().out)
        elif block.language == "yaml" and "programs:" in block.text:
            GradingConfig.model_validate(yaml.safe_load(block.text))
        elif block.language == "yaml" and block.text.startswith("tags:"):
            (system,) = tournament([str(write("example.yaml", block.text))], rules="casino").players
            assert system.fault_reports == []
        elif block.language == "yaml":
            config = block.text
            if "model:" in config:
                config = request.getfixturevalue("endpoint").in_place_of_servers(config)
            results = run(write("example.yaml", config), decks=5)
            assert not any(player.faults for player in results.players)
        elif block.language == "console":
            for example in block.text.split("$ bj-bench ")[1:]:
                command, expected = example.split("\n", 1)
                done = bj_bench(*shlex.split(command))
                problems = re.sub(r"(?m)^info: .*\n", "", done.stderr)
                assert (done.returncode, problems) == (0, "")
                assert_prints(expected, done.stdout)


@needs_sandbox
@pytest.mark.long
def test_the_readmes_commands(readme_files):
    (block,) = (each for each in blocks(README) if each.text.startswith("bj-bench "))
    for line in block.text.splitlines():
        done = bj_bench(*shlex.split(line, comments=True)[1:])
        assert (done.returncode, done.stderr) == (0, "")


def test_the_readme_shows_the_real_output_of_the_five_decks():
    block = next(each for each in blocks(README) if each.language == "text")
    fixed, heading, fresh = block.text.partition("On 2,000 fresh decks")
    expected = "..." + fixed + heading + re.sub(r"\b(\d)\.\d{3}\b", r"\1...", fresh)
    printed = bj_bench("run", ROOT / "configs/five_decks.yaml").stdout
    assert_prints(expected, with_slashes(printed))


def test_the_generated_tables_are_current():
    regenerated = runpy.run_path(str(ROOT / "docs/generate.py"))["regenerated"]
    for page in MANUAL:
        text = page.read_text("utf-8")
        assert text == regenerated(text), "run `python docs/generate.py`"


def undocumented(names, *pages):
    text = "".join((ROOT / "docs" / page).read_text("utf-8") for page in pages)
    return {name for name in names if not re.search(rf"[`{{ ]{name}[`:(]", text)}


def test_the_names_outside_those_tables_are_documented():
    rule_sets = "reference/rules.md", "reference/betting.md", "reference/casino.md"
    assert undocumented(asdict(Rules()), *rule_sets) == set()
    assert undocumented(GradingConfig.model_fields, "how-to/grade-programs.md") == set()
    assert undocumented([*engine.__all__, *harness.__all__], "reference/api.md") == set()


def field_names(kind, within=()):
    """Yield the fields of a record, and of the records that it holds."""
    for argument in get_args(kind):
        yield from field_names(argument, within)
    if (is_dataclass(kind) or hasattr(kind, "_fields")) and kind not in (Rules, Limits, *within):
        for name, hint in get_type_hints(kind).items():
            yield name
            yield from field_names(hint, (*within, kind))


@pytest.mark.parametrize(
    "record", ["Results", "Checkup", "Diagnosis", "Solution", "Verification", "Grades"]
)
def test_every_json_key_is_documented(record):
    assert undocumented(field_names(getattr(harness, record)), "reference/json.md") == set()


def test_the_index_links_to_every_page():
    for page in set(MANUAL) - {INDEX}:
        assert f"]({page.relative_to(INDEX.parent).as_posix()})" in INDEX.read_text("utf-8")


@every_page
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        text = Path(page.parent / (target or page.name)).read_text("utf-8", errors="replace")
        headings = re.findall(r"^#+ (.*)", text.lower(), re.M)
        assert not anchor or anchor in [
            re.sub(r"[`.',]", "", each).replace(" ", "-") for each in headings
        ]
