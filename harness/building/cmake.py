"""Building the one program of a CMake project."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from bj_bench.engine.text import listed

from ..entrants.languages import MAX_SOURCE_MB, has_main, is_named_as_a_test, language_of
from ..entrants.projects import USUAL_NAMES, is_a_test
from .native import PROGRAM, compile_c, make_portable
from .site import BuildError, Site

_API = Path(".cmake/api/v1")  # where CMake is asked to describe a project, and answers
_MINIMUM = re.compile(rb"(?i)(cmake_minimum_required\s*\(\s*VERSION\s+)(\d{1,4})\.(\d{1,4})[\d.]*")
_NEEDS_A_LIBRARY = re.compile(r"FetchContent|\(find_package\)")
_OPTIONS = (
    "-Wno-dev",
    "-Wno-deprecated",
    "--no-warn-unused-cli",
    "--log-level=WARNING",
    "-DCMAKE_BUILD_TYPE=Release",
    "-DCMAKE_C_FLAGS=-w",  # so that -Werror does not depend on the compiler's version
    "-DCMAKE_CXX_FLAGS=-w",
    "-DCMAKE_C_STANDARD_LIBRARIES=-lm",  # which Windows and macOS link unasked
    "-DCMAKE_BUILD_RPATH=$ORIGIN",
    "-DCMAKE_POLICY_VERSION_MINIMUM=3.5",
    "-DCMAKE_RULE_MESSAGES=OFF",
    "-DCMAKE_TARGET_MESSAGES=OFF",
    "-DBUILD_TESTING=OFF",
)


class Target(NamedTuple):
    name: str
    kind: str
    file: Path
    sources: list[str]


def build_cmake(site: Site) -> list[str]:
    make_portable(site)
    _remove_leftovers(site)
    _lower_the_minimum(site)
    (query := site.out / _API / "query").mkdir(parents=True)
    (query / "codemodel-v2").touch()

    uses_cpp = any(language_of(file) == "C++" for file in site.files)
    tools = {"MAKE_PROGRAM": "make", "C_COMPILER": "cc"}
    if uses_cpp or "c++" in site.tools.paths:
        tools["CXX_COMPILER"] = "c++"
    generator = "Ninja" if Path(site.tools["make"]).stem == "ninja" else "Unix Makefiles"
    options = [*_OPTIONS, *(f"-DCMAKE_{name}={site.tools[tool]}" for name, tool in tools.items())]
    step = site.attempt(
        "cmake", "-S", _under_a_plain_name(site), "-B", site.out, "-G", generator, *options
    )
    if step.status and _NEEDS_A_LIBRARY.search(step.output):
        with suppress(BuildError):
            return _without_cmake(site)
    site.checked(step, *tools.values())

    project, targets = _described(site)
    program = _the_program(site, project, [each for each in targets if each.kind == "EXECUTABLE"])
    site.run("cmake", "--build", site.out, "--target", program.name)
    for each in targets:
        if each.kind == "SHARED_LIBRARY" and each.file.exists():
            site.keep(each.file, each.file.name)
    return [str(site.keep(program.file, PROGRAM))]


def _without_cmake(site: Site) -> list[str]:
    """Compile the files directly. A library that CMake cannot get is often only for the tests."""
    files = [file for file in site.files if language_of(file) in ("C", "C++")]
    mains = [file for file in files if has_main(file) and not is_a_test(file, site.entry)]
    if len(mains) != 1:
        raise BuildError("it has no single main function")
    site.main = mains[0]
    site.notes.append("It is built without CMake, which needs a library that is not installed.")
    return compile_c(site)


def _remove_leftovers(site: Site) -> None:
    """Remove what CMake left on the author's machine, which a GLOB_RECURSE would compile."""
    for folder in [*site.home.rglob("CMakeFiles")]:
        shutil.rmtree(folder, ignore_errors=True)


def _under_a_plain_name(site: Site) -> Path:
    """Return the project's folder, or a copy of it if its path would be misread in a Makefile."""
    if re.fullmatch(r"[\w ./\\+-]*", str(site.folder.relative_to(site.home))):
        return site.folder
    site.renamed[copy := site.out.with_name("project")] = site.folder
    return shutil.copytree(site.folder, copy)


def _lower_the_minimum(site: Site) -> None:
    """An IDE asks for the version of CMake that it came with, though few projects need that."""
    if not (version := re.search(r"(\d+)\.(\d+)", site.version_of("cmake"))):
        return
    for file in (file for file in site.files if file.name == site.main.name):
        asked = _MINIMUM.search(text := file.read_bytes())
        if asked and (int(asked[2]), int(asked[3])) > (int(version[1]), int(version[2])):
            file.write_bytes(text.replace(asked[0], asked[1] + version[0].encode()))
            wanted = f"{int(asked[2])}.{int(asked[3])}"
            site.notes.append(f"It asks for CMake {wanted}, and is built with {version[0]}.")


def _described(site: Site) -> tuple[str, list[Target]]:
    """Read the project's name and targets from CMake's reply, which the project could forge."""
    replies = site.out / _API / "reply"

    def read(file: Path) -> Any:
        with site.made(file).open("rb") as stream:
            return json.loads(stream.read(MAX_SOURCE_MB * 2**20))

    try:
        (model,) = read(max(replies.glob("codemodel-v2-*.json")))["configurations"]
        targets = [
            Target(
                name=str(each["name"]),
                kind=each["type"],
                file=site.out / each["artifacts"][0]["path"],
                sources=[Path(source["path"]).stem.lower() for source in each["sources"]],
            )
            for each in (read(replies / target["jsonFile"]) for target in model["targets"])
            if "artifacts" in each
        ]
        return str(model["projects"][0]["name"]), targets
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BuildError("CMake did not describe its targets") from None


def _the_program(site: Site, project: str, programs: list[Target]) -> Target:
    if not programs:
        raise BuildError("its CMakeLists.txt makes no program; give it an add_executable")
    rivals = [each for each in programs if not is_named_as_a_test(each.name)] or programs

    def choices() -> Iterator[list[Target]]:
        yield [each for each in rivals if each.name.lower() == project.lower()]
        for name in USUAL_NAMES:
            yield [each for each in rivals if name in (each.name.lower(), *each.sources)]
        yield rivals

    chosen = next((found[0] for found in choices() if len(found) == 1), None)
    others = listed([each.name for each in rivals if each is not chosen] or [""])
    if chosen is None:
        raise BuildError(
            f"it has more than one program: {others}; name the one to run {project}, as its project"
        )
    if others:
        site.notes.append(f"It is taken to be the target {chosen.name}, and not {others}.")
    return chosen
