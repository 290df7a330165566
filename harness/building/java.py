"""Building Java from its source, and laying out compiled classes so that they can be run."""

import os
import re
import struct
from collections import defaultdict
from io import BytesIO
from pathlib import Path

from bj_bench.engine.textfile import decode

from ..entrants.languages import STRING, code_in, has_main, uses_a_test_library
from .site import PRODUCTS, BuildError, Site

_TYPE = r"\b(?:class|interface|enum|record)\s+([\w$]+)"
_PUBLIC = r"(public\s+(?:(?:final|abstract|sealed)\s+)*)?"
_DECLARATION = re.compile(rf"{STRING}|[{{}}]|{_PUBLIC}{_TYPE}")
_TEXT, _CLASS, _LONG, _DOUBLE = 1, 7, 5, 6  # kinds of constant in a class file
_CONSTANT_SIZES = {15: 3, _LONG: 8, _DOUBLE: 8} | dict.fromkeys((_CLASS, 8, 16, 19, 20), 2)
_USUAL_CONSTANT_SIZE = 4


def build_java(site: Site) -> list[str]:
    java, own_types = site.tools["java"], re.findall(_TYPE, code_in(site.main))
    sources = [_as_javac_needs(file, site) for file in _needed_by_main(site)]
    options = ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", str(site.out)]
    site.run("javac", *options, "-cp", _class_path(site, site.out), *sources)
    classes = _kept(site, sorted(site.out.rglob("*.class")))
    mains = [name for file, name in classes.items() if has_main(file)]
    # A file with no class, as Java 25 allows, becomes a class of its own name.
    wanted = [sources[0].stem, *own_types]
    for simple_name in wanted:
        for name in mains:
            if re.split(r"[.$]", name)[-1] == simple_name:
                return [java, "-cp", _class_path(site, site.home / PRODUCTS), name]
    raise BuildError("it has no `public static void main(String[] args)`; add one")


def run_compiled_java(site: Site) -> list[str]:
    site.version_of("java")
    java = site.tools["java"]
    if site.main.suffix.lower() == ".jar":
        return [java, "-jar", str(site.main)]
    others = [file for file in site.files if file.suffix == ".class" and file != site.main]
    classes = _kept(site, [*others, site.main])
    return [java, "-cp", _class_path(site, site.home / PRODUCTS), classes[site.main]]


def _needed_by_main(site: Site) -> list[Path]:
    """Follow the names of types from the main file, so that tests and old copies are left out."""
    files = [file for file in site.files if file.suffix.lower() == ".java"]
    files = [file for file in files if file == site.main or not uses_a_test_library(file)]
    files.sort(key=lambda file: (file != site.main, len({*file.parents} ^ {*site.main.parents})))
    codes = {file: code_in(file) for file in files}
    homes: dict[str, dict[str, Path]] = defaultdict(dict)  # by type, and then by package
    for file, code in codes.items():
        package = "".join(re.findall(r"\bpackage\s+([\w.]+)", code)[:1])
        for name in _outer_types(code):
            homes[name].setdefault(package, file)
    needed, pending = set(), [site.main]
    while pending:
        if (file := pending.pop()) not in needed:
            needed.add(file)
            for word in {*re.findall(r"[\w$]+", codes[file])}:
                pending += homes.pop(word, {}).values()
    return [file for file in files if file in needed]


def _outer_types(code: str) -> dict[str, bool]:
    """Find the types that are nested in no other, and whether each is public."""
    types, depth = {}, 0
    for found in _DECLARATION.finditer(code):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if found[2] and not depth:
            types[found[2]] = bool(found[1])
    return types


def _as_javac_needs(file: Path, site: Site) -> Path:
    """Save a file as plain UTF-8, under the name of its public class. A platform may rename it."""
    public = [name for name, is_public in _outer_types(code_in(file)).items() if is_public]
    name = file.stem if not public or file.stem in public else public[0]
    if (copy := file.with_name(f"{name}.java")) != file and copy.exists():
        copy = file
    copy.write_text(decode(file.read_bytes()), "utf-8")
    site.renamed[copy] = file
    return copy


def _class_path(site: Site, classes: Path) -> str:
    jars = [file for file in site.files if file.suffix.lower() == ".jar"]
    return os.pathsep.join(map(str, [classes, site.main.parent, site.folder, *jars]))


def _kept(site: Site, files: list[Path]) -> dict[Path, str]:
    """Keep each class in the place that its package calls for. Return their full names."""
    names = {}
    for file in files:
        name = _class_name(site.made(file))
        site.keep(file, f"{name}.class")
        names[file] = name.replace("/", ".")
    return names


def _class_name(file: Path) -> str:
    stream = BytesIO(file.read_bytes())

    def number() -> int:
        return int(struct.unpack(">H", stream.read(2))[0])

    try:
        stream.seek(8)
        count, constants = number(), [b""]
        while len(constants) < count:
            (kind,) = stream.read(1)
            size = number() if kind == _TEXT else _CONSTANT_SIZES.get(kind, _USUAL_CONSTANT_SIZE)
            constants += [stream.read(size)] * (2 if kind in (_LONG, _DOUBLE) else 1)
        number()  # its access flags
        name = constants[int.from_bytes(constants[number()])].decode()
    except (struct.error, ValueError, IndexError):
        name = ""
    if not re.fullmatch(r"[\w$][\w$/-]*", name):
        raise BuildError(f"{file} is not a whole Java class; hand in the .java files")
    return name
