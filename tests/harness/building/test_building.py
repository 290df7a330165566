"""Entries that are handed in as source code."""

import subprocess
from hashlib import sha256
from pathlib import Path

import pytest

from bj_bench.engine import InputError
from bj_bench.harness import check, check_each, grade, play, run
from bj_bench.harness.building import builder
from bj_bench.harness.building.tools import Tools
from bj_bench.harness.jobs.job import Job
from bj_bench.harness.workers.remote import packed_files, run_remotely, source_hash
from support.runs import (
    ROOT,
    bj_bench,
    needs_kernel,
    needs_posix,
    player,
    rows,
    tournament,
    with_native_players,
    write_config,
)
from support.sources import JAVA, JAVASCRIPT, RUST, C, needs
from support.uploads import zipped

pytestmark = [needs_posix, with_native_players, pytest.mark.usefixtures("unprobed")]


def played(write, files, entry="entry", **keys):
    """Run an entry that should play as the cautious player does, and return its notes."""
    for name, content in files.items():
        write(name, content)
    results = tournament(["cautious", {"path": entry, "name": "bot"}], **keys)
    assert player(results, "bot").fault_reports == []
    assert rows(results, "bot") == rows(results, "cautious")
    return [each.partition(": ")[2] for each in results.warnings]


@needs("cc")
def test_loose_files_are_built_without_tests_or_old_copies(write):
    files = {
        "entry/src/main.c": '#include "limit.h"\n#include "ten.c"\n' + C.replace("12", "limit()"),
        "entry/src/limit.c": """
            #include <math.h>
            #include <stdio.h>
            int limit(void) { return sqrt(fgetc(fopen("data.txt", "r")) + 'P' - '9') + 1; }
        """,
        "entry/src/ten.c": "int ten = 10;",
        "entry/include/limit.h": "int limit(void);".encode("utf-16"),
        "entry/data.txt": "b",
        "entry/old/limit.c": "does not compile",
        "entry/tests/test_limit.c": "#include <unity.h>",
    }
    assert played(write, files) == []


@needs("cc")
def test_the_first_errors_are_shown_with_the_students_own_paths(write):
    write(
        "export.zip", zipped({"ana_1_2_bot.zip": zipped({"src/a.c": "int main() { x; }\n" * 50})})
    )
    (fault,) = player(tournament([{"submissions": "export.zip"}]), "ana").fault_reports
    assert (fault.kind, fault.code) == ("start", "build")
    assert "it does not build: export.zip/" in fault.message
    assert "bot.zip/src/a.c:1:14: error: " in fault.message
    assert "int main() { x; }" in fault.traceback and len(fault.traceback.splitlines()) == 20
    assert "scratch" not in fault.message + fault.traceback


@needs("cc")
def test_includes_that_only_windows_finds_are_respelled(write):
    files = {
        "entry/src/main.c": '#include "..\\Inc\\Limit.H"\n#include "two.h"'
        + C.replace("12", "LIMIT"),
        "entry/inc/limit.h": "#define LIMIT 10 + TWO",
        "entry/inc/two.h": "#define TWO 2",
        "entry/old/Two.h": "#define TWO 9",
    }
    (note,) = played(write, files)
    assert note == r"Its includes of Inc\Limit.H are respelled, to match its files' names."


@needs("cc")
@pytest.mark.parametrize(
    ("source", "remedy"),
    [
        ("int decide;", "it needs a main function"),
        ("#include <conio.h>", "remove what only Windows has"),
        ('#include "deck.h"', "a program of several files must be handed in as a folder"),
        ("int main() {}", "it must answer each line of its input, until that ends"),
    ],
)
def test_the_remedy_fits_the_mistake(write, source, remedy):
    (fault,) = player(tournament([str(write("a.c", source))]), "a").fault_reports
    assert fault.message.endswith(f"; {remedy}")


@needs("node")
def test_javascript_is_not_said_to_be_python(write):
    (fault,) = player(tournament([str(write("a.js", "let = ;"))]), "a").fault_reports
    assert fault.message.endswith("; correct the line that is shown")


@needs("cc")
def test_an_entry_is_built_once_and_known_by_its_source(write, monkeypatch):
    builds, build = [], builder._built
    monkeypatch.setattr(builder, "_built", lambda *all: builds.append(build(*all)) or builds[-1])
    config = write_config([{"path": str(write("bot.c", C)), "sweep": {"x": [1, 2]}}])
    results = run(config, out="out")
    assert {each.sha256 for each in results.players} == {sha256(C.encode()).hexdigest()}
    assert len(builds) == 1
    assert run(config, out="out", resume=True).players == results.players
    write("bot.c", C + ";")
    with pytest.raises(InputError, match="a change to the player"):
        run(config, out="out", resume=True)


@pytest.mark.long
@needs("cc")
def test_a_built_program_plays_on_a_machine_that_shares_no_disk(write, monkeypatch):
    play_here = Job.__call__

    def elsewhere(job):
        if not (job.entrant.player.is_confined and job.entrant.player.folder.name == "work"):
            return play_here(job)
        sent.append(packed_files(job.entrant.player.submission))
        return run_remotely(job, sent[-1], source_hash())

    sent = []
    monkeypatch.setattr(Job, "__call__", elsewhere)
    played(write, {"bot.c": C}, "bot.c")
    assert [sorted(files) for files in sent] == [[".built/program", "bot.c"]]


def test_a_run_that_began_without_builds_is_resumed_without_them(write):
    write("class/bot.c", C)
    config = write_config(["cautious", "class/*"])
    with pytest.MonkeyPatch.context() as before:
        before.setattr("bj_bench.harness.entrants.intake.is_built_from", lambda _: False)
        with pytest.raises(ZeroDivisionError):
            run(config, out="out", started=lambda _: 1 / 0)
    (fault,) = player(run(config, out="out", resume=True), "bot").fault_reports
    assert "was not built when this run began" in fault.message


@pytest.mark.long
@needs("cc")
def test_check_and_play_build_too(write):
    write("a.c", C), write("b.c", "int main")
    assert [each.passed for each in check_each(["a.c", "b.c"], decks=2)] == [True, False]
    assert play(ROOT / "configs/decks/deck_1.txt", "a.c").faults == []


def test_a_missing_compiler_is_the_organisers_problem(write, monkeypatch):
    monkeypatch.setenv("PATH", "")
    write("class/a.cpp", C), write("class/b.cpp", C)
    results, reason = tournament(["class/*"]), "c++ is not on PATH; install a C++ compiler"
    assert results.warnings == [
        f"class/a.cpp and class/b.cpp cannot be tried: {reason}, such as g++"
    ]
    assert [(each.faults, each.absence.code) for each in results.players] == [
        (0, "missing_tool")
    ] * 2
    assert check("class/a.cpp").player.absence.reason.startswith(reason)
    said = bj_bench("check", "class/a.cpp").stdout
    assert f"not tried: {reason}" in said and said.endswith("a could not be checked.\n")


@needs_kernel
def test_so_is_a_compiler_that_does_not_run_in_the_sandbox(write, monkeypatch, tmp_path):
    write("tools/bin/cc", f"#!/bin/sh\n. {tmp_path / write('settings', '')}").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path / "tools/bin"))
    (entry,) = tournament([str(write("a.c", C))]).players
    assert entry.faults == 0 and "cc does not run in the sandbox" in entry.absence.reason


@needs("cc")
@needs_kernel
def test_without_the_kernels_sandbox_only_trusted_code_is_built(write, monkeypatch):
    monkeypatch.setattr("bj_bench.harness.runtime.landlock.abi_version", lambda: 0)
    write("bot.c", C)
    for sandbox in ("full", "wasm"):
        (entry,) = tournament(["bot.c"], sandbox=sandbox).players
        assert entry.faults == 0 and "--sandbox process" in entry.absence.reason
    played(write, {}, "bot.c", sandbox="process")


@pytest.mark.long
@needs("node")
def test_javascript_runs_under_the_default_limits(write):
    files = {
        "entry/bot.js": JAVASCRIPT.replace("12", 'require("./limit")'),
        "entry/limit.js": "module.exports = 12;",
    }
    assert played(write, files) == []


@pytest.mark.long
@needs("cmake", "make", "cc")
def test_a_cmake_project_as_an_ide_leaves_it(write):
    files = {
        "entry/CMakeLists.txt": """
            cmake_minimum_required(VERSION 99.1)
            project(game C)
            set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR}/bin)
            add_compile_options(-Wall -Werror)
            file(GLOB_RECURSE parts limit*.c)
            add_library(parts SHARED ${parts})
            target_compile_definitions(parts PRIVATE DATA="${CMAKE_SOURCE_DIR}/data.txt")
            add_executable(play main.c)
            target_link_libraries(play parts)
            add_executable(simulate other.c)
            add_executable(unit_tests other.c)
        """,
        "entry/main.c": "int limit(void);" + C.replace("12", "limit()"),
        "entry/limit.c": """
            #include <math.h>
            #include <stdio.h>
            int limit(void) { int unused; return sqrt(fgetc(fopen(DATA, "r"))); }
        """,
        "entry/data.txt": bytes([144]),
        "entry/other.c": "does not compile",
        "entry/CMakeCache.txt": "CMAKE_HOME_DIRECTORY:INTERNAL=C:/Users/ana/game",
        "entry/build/CMakeFiles/limit_id.c": "does not compile",
    }
    (note,) = played(write, files)
    assert note.startswith("It asks for CMake 99.1, and is built with ")
    assert note.endswith("It is taken to be the target play, and not simulate.")


@pytest.mark.long
@needs("cmake", "make", "cc")
def test_a_library_that_only_the_tests_need_costs_nothing(write):
    lists = "project(game C)\nfind_package(NoSuchTests REQUIRED)\nadd_executable(game main.c)"
    notes = played(write, {"entry/CMakeLists.txt": lists, "entry/main.c": C})
    assert notes == ["It is built without CMake, which needs a library that is not installed."]


@needs("cmake", "make", "cc")
def test_cmakes_error_names_its_subject(write):
    write("entry/CMakeLists.txt", "project(a NONE)\nadd_executable(a Main.c)")
    write("entry/a.c", C)
    (fault,) = player(tournament(["./entry"]), "entry").fault_reports
    assert fault.message.endswith("(add_executable): Cannot find source file: Main.c")


@pytest.mark.long
@needs("cmake", "make", "c++")
def test_a_cmake_project_is_graded_from_its_source(write, monkeypatch):
    monkeypatch.setattr("bj_bench.harness.commands.grade.awkward_decks", dict)
    project = {
        "O'Neil; #1/CMakeLists.txt": "project(game CXX)\nadd_executable(game src/main.cpp)",
        "O'Neil; #1/src/main.cpp": (ROOT / "tests/harness/grading/hits_hard_17.cpp").read_text(),
    }
    write("class/ana.zip", zipped(project)), write("class/bo.c", "int main() { x; }")
    limits = {"build_seconds": 60, "entry_mb": 1}
    ana, bo = grade({"decks": {"count": 2}, "programs": ["class/*"], "limits": limits}).programs
    assert ana.name == "ana" and [each for each in ana.mistakes if each.category == "crash"] == []
    assert ana.claimed_wins > 0
    assert "class/bo.c:1:14: error" in bo.mistakes[0].problem


@pytest.mark.long
@needs("cc", "c++")
@pytest.mark.parametrize(
    "code", ["consteval int two() { return 2; }", "int two() { int concept = 2; return concept; }"]
)
def test_cpp_may_be_new_or_old_and_mixed_with_c(write, code):
    files = {
        "entry/main.cpp": f'extern "C" int ten(); {code}' + C.replace("12", "ten() + two()"),
        "entry/ten.c": "int ten(void) { int new = 10; return new; }",
    }
    assert played(write, files) == []


@pytest.mark.long
@needs("javac", "java")
def test_java_in_packages_under_names_that_a_platform_gave(write):
    main = "\ufeffpackage game; import rules.*;" + JAVA.replace("12", "Limit.VALUE")
    limit = """
        package rules; /* é */
        import java.nio.file.*;
        public class Limit {
            public static int VALUE;
            static {
                try {
                    java.io.File.createTempFile("log", "");
                    VALUE = Integer.parseInt(Files.readString(Path.of("limit.txt")));
                } catch (java.io.IOException error) { throw new Error(error); }
            }
        }
    """
    files = {
        "entry/Bot-1.java": main,
        "entry/Limit.java": limit.encode("latin-1"),
        "entry/limit.txt": "12",
        "entry/BotTest.java": "import org.junit.Test; class BotTest {}",
        "entry/Unused.java": "class Unused { does not compile }",
    }
    assert played(write, files) == []


@pytest.mark.long
@needs("javac", "java", "jar")
def test_compiled_java_starts_with_no_options(write):
    subprocess.run(["javac", "-d", "classes", write("Bot.java", JAVA)], check=True)
    subprocess.run(["jar", "cfe", "bo.jar", "Bot", "-C", "classes", "."], check=True)
    write("ana.class", Path("classes/Bot.class").read_bytes())
    by_command = {"path": "classes", "command": "java Bot"}
    results = tournament(["cautious", "ana.class", "bo.jar", by_command])
    for name in ("ana", "bo", "classes"):
        assert rows(results, name) == rows(results, "cautious")


@pytest.mark.long
@needs("rustc", "cc")
def test_rust(write):
    if "rustc" not in Tools(with_rust=True).paths:
        pytest.skip("rustup has no toolchain")
    assert played(write, {"my bot.rs": RUST}, "my bot.rs") == []
