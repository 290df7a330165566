"""Which file of a folder is built or run."""

import sys
from pathlib import Path

import pytest

from bj_bench.harness.entrants.intake import Intake
from bj_bench.harness.entrants.kinds import Source, Unplayable
from support.runs import CAUTIOUS, ROOT, needs_kernel, needs_posix, with_slashes
from support.sources import JAVA, JAVASCRIPT, RUST, C

with open(sys.executable, "rb") as python:
    NATIVE = python.read(64)
FOR_A_MAC, FOR_WINDOWS = b"\xcf\xfa\xed\xfe\x0c", b"MZ\x90"
CHART = (ROOT / "configs/charts/basic_strategy.csv").read_text()


def taken(write, files, **options):
    for name, content in files.items():
        write(f"entry/{name}", content)
    Path("scratch").mkdir(exist_ok=True)
    return Intake(Path("scratch"), **options).take(Path("entry"))


@pytest.mark.parametrize("whole_programs", [False, True])
@pytest.mark.parametrize(
    "files",  # the first is meant
    [
        {"a/game.cpp": C, "a/deck.cpp": "// int main() {}\n/* \nmain() */", "a/deck.h": ""},
        {"game.c": C, "tests/all.c": C + ";", "DeckTest.c": C + ";;"},
        {"latest_contest.c": C, "test.c": C + ";"},
        {"p/CMakeLists.txt": "", "p/src/CMakeLists.txt": "#", "p/src/a.c": C, "p/b.c": C + ";"},
        {"CMakeLists.txt": "", "a.c": C, "tools/decks.py": "import sys; print(sys.argv)"},
        {"a.c": C, "build/CMakeCache.txt": "", "build/a": NATIVE, "build/CMakeFiles/id.c": C + ";"},
        {"a.c": C, "a.o": NATIVE + b"1", "a": NATIVE},
        pytest.param({"a.c": C, "a": FOR_A_MAC, "a.exe": FOR_WINDOWS}, marks=needs_kernel),
        pytest.param({"a.c": C, "a": NATIVE[:18] + b"\x08\0"}, marks=needs_kernel),
        {"a.c": C, "build.sh": "#!/bin/sh\ncc a.c"},
        {"a.c": C, "plot.py": "import matplotlib"},
        {"a.c": C + 'char *name = "chart.csv";', "chart.csv": CHART},
        {"src/Bot.java": JAVA, "out/Bot.class": b"\xca\xfe\xba\xbe\x01\x00\x04main"},
        {"Bot.class": b"\xca\xfe\xba\xbe\x01\x00\x04main", "Card.class": b"\xca\xfe\xba\xbe"},
        {"src/main.rs": RUST, "src/deck.rs": "", "Cargo.toml": ""},
        {"a.js": JAVASCRIPT, "b.js": "", "node_modules/x/index.js": JAVASCRIPT + ";"},
    ],
    ids=" ".join,
)
def test_the_source_is_found_among_what_students_leave_beside_it(write, files, whole_programs):
    source = taken(write, files, whole_programs=whole_programs)
    assert source.main == source.submission.copy / next(iter(files))


def test_a_second_main_is_named(write):
    source = taken(write, {"main.c": C, "simulate.c": C + ";"})
    assert source.note == "It is taken to be main.c, and not simulate.c."


def test_two_programs_are_not_chosen_between(write):
    reason = taken(write, {"a.c": C, "b.c": C + ";"}).reason
    assert reason == "entry has more than one player: a.c and b.c; keep only one"


@needs_posix
@pytest.mark.parametrize(
    ("files", "kind"),
    [
        ({"bot": NATIVE, "bot.c": C}, "Program"),
        ({"bot.js": "#!/usr/bin/env python\n" + JAVASCRIPT}, "Program"),
        ({"bot.py": CAUTIOUS, "main.c": C, "CMakeLists.txt": ""}, "Module"),
        ({"chart.csv": CHART, "make_it.c": C}, "Chart"),
    ],
)
def test_what_played_without_a_build_still_does(write, files, kind):
    assert type(taken(write, files)).__name__ == kind


def test_source_without_a_main_function_is_told_so(write):
    player = taken(write, {"deck.cpp": "int draw();"})
    assert isinstance(player, Unplayable) and player.reason.endswith("it needs a main function")


def test_it_runs_in_the_folder_that_holds_its_code_and_data(write):
    source = taken(write, {"report.pdf": "", "p/src/a.c": C, "p/data.txt": ""})
    assert isinstance(source, Source) and with_slashes(source.folder).endswith("entry/p")


def test_a_projects_list_alone_is_told_to_bring_its_folder(write):
    player = Intake(Path()).take(write("CMakeLists.txt", "project(a)"))
    assert player.reason.endswith("hand in the folder that holds it")
