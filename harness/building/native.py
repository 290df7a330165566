"""Building loose files of C or C++, and Rust. A recipe returns the command that runs the entry."""

import codecs
import re
import sys
from pathlib import Path

from bj_bench.engine.textfile import decode

from ..entrants.languages import HEADERS, code_in, has_main, language_of
from ..entrants.projects import is_a_test
from .site import Site

PROGRAM = "program.exe" if sys.platform == "win32" else "program"
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"(?:[^"\n]*/)?([^"/\n]+)"', re.MULTILINE)
_NEWEST_CPP = "-std=gnu++2b"  # C++23, by the name that older compilers know too


def build_c(site: Site) -> list[str]:
    to_utf_8(site)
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


def to_utf_8(site: Site) -> None:
    """Convert source that Visual Studio or PowerShell saved as UTF-16."""
    for file in _c_files(site):
        if (data := file.read_bytes()).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            file.write_text(decode(data), "utf-8")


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
    included = {name for file in (site.main, *files) for name in _INCLUDE.findall(code_in(file))}
    # Of two files with one name, the one further from `main` is an old copy.
    files.sort(key=lambda file: len({*file.parents} ^ {*site.main.parents}), reverse=True)
    nearest = {file.name: file for file in files if language_of(file) and file.name not in included}
    return [site.main, *sorted(nearest.values())]


def _stands_apart(file: Path, site: Site) -> bool:
    return bool(language_of(file)) and (has_main(file) or is_a_test(file, site.entry))
