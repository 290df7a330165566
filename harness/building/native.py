"""Building loose files of C or C++, and Rust. A recipe returns the command that runs the entry."""

import re
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path

from bj_bench.engine.text import some_of
from bj_bench.engine.textfile import decode

from ..entrants.languages import HEADERS, code_in, has_main, language_of
from ..entrants.projects import is_a_test
from .site import Site

PROGRAM = "program.exe" if sys.platform == "win32" else "program"
_INCLUDE = re.compile(
    r'^(\ufeff?[ \t]*#[ \t]*include[ \t]*"(?:\.\.?[/\\])*+)([^"\n]+)', re.MULTILINE
)
_DEEPEST = 4  # parts of an included path that is respelled
_NEWEST_CPP = "-std=gnu++2b"  # C++23, by the name that older compilers know too


def build_c(site: Site) -> list[str]:
    make_portable(site)
    return compile_c(site)


def compile_c(site: Site) -> list[str]:
    units = _units(site)
    folders = dict.fromkeys(file.parent for file in site.files if file.suffix.lower() in HEADERS)
    options = ["-O2", "-w", "-pthread"]
    for folder in (site.folder, *folders):
        options += ["-iquote", str(folder), "-idirafter", str(folder)]
    ending = ["-o", PROGRAM, "-lm"]

    in_c = [file for file in units if file.suffix == ".c"]  # by custom, a capital .C is C++
    if in_c == units:
        site.run("cc", *options, *units, *ending)
    else:
        objects = [f"{number}.o" for number in range(len(in_c))]
        for file, made in zip(in_c, objects, strict=True):
            site.run("cc", *options, "-c", file, "-o", made)
        in_cpp = [file for file in units if file not in in_c]
        arguments = [*options, *objects, "-x", "c++", *map(str, in_cpp), *ending]
        _in_either_version(site, "c++", [_NEWEST_CPP], [], arguments)
    return [str(site.keep(site.out / PROGRAM, PROGRAM))]


def build_rust(site: Site) -> list[str]:
    arguments = ["-O", "-Awarnings", "-Ccodegen-units=1", "--crate-name=entry", "-o", PROGRAM]
    arguments += [] if sys.platform == "win32" else [f"-Clinker={site.tools['cc']}"]
    arguments += [str(site.main)]
    _in_either_version(site, "rustc", ["--edition=2024"], ["--edition=2021"], arguments)
    return [str(site.keep(site.out / PROGRAM, PROGRAM))]


def make_portable(site: Site) -> None:
    """Rewrite what builds on Windows alone: UTF-16, and an include in the wrong letter case."""
    files, mended = _c_files(site), set()
    # Each file may be named by any ending of its path.
    paths = {"/".join(file.parts[-size:]) for file in files for size in range(1, _DEEPEST + 1)}
    by_lower_case = {path.lower(): path for path in sorted(paths)}

    def spelled_right(line: re.Match[str]) -> str:
        written = line[2].replace("\\", "/")
        right = written if written in paths else by_lower_case.get(written.lower(), line[2])
        if (mended_line := line[1].replace("\\", "/") + right) != line[0]:
            mended.add(line[2])
        return mended_line

    for file in files:
        is_utf_16 = (data := file.read_bytes()).startswith((BOM_UTF16_LE, BOM_UTF16_BE))
        text = decode(data) if is_utf_16 else data.decode(errors="surrogateescape")
        if (portable := _INCLUDE.sub(spelled_right, text).encode(errors="surrogateescape")) != data:
            file.write_bytes(portable)
    if mended:
        names = some_of(sorted(mended))
        site.notes.append(f"Its includes of {names} are respelled, to match its files' names.")


def _in_either_version(
    site: Site, tool: str, newer: list[str], older: list[str], arguments: list[str]
) -> None:
    """Try two versions of a language. The errors are the newer one's, if the tool knows it."""
    step = site.attempt(tool, *newer, *arguments)
    if step.status:
        second = site.attempt(tool, *older, *arguments)
        is_unknown = re.search(r"-std=|edition", step.output.partition("\n")[0])
        step = second if is_unknown or not second.status else step
    site.checked(step, tool)


def _c_files(site: Site) -> list[Path]:
    return [
        file
        for file in site.files
        if language_of(file) in ("C", "C++") or file.suffix.lower() in HEADERS
    ]


def _units(site: Site) -> list[Path]:
    """List the files to compile: no test, no other program, and none that another includes."""
    files = [file for file in _c_files(site) if file != site.main and not _stands_apart(file, site)]
    lines = (line for file in (site.main, *files) for line in _INCLUDE.finditer(code_in(file)))
    included = {Path(line[2]).name for line in lines}
    # Of two files with one name, the one further from `main` is an old copy.
    files.sort(key=lambda file: len({*file.parents} ^ {*site.main.parents}), reverse=True)
    nearest = {file.name: file for file in files if language_of(file) and file.name not in included}
    return [site.main, *sorted(nearest.values())]


def _stands_apart(file: Path, site: Site) -> bool:
    return bool(language_of(file)) and (has_main(file) or is_a_test(file, site.entry))
