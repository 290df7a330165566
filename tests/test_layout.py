"""The rules of the source's layout that import-linter cannot check."""

import ast
import tomllib
from collections import Counter
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from packaging.requirements import Requirement

from support.runs import ROOT

TREES = {
    file.relative_to(ROOT): ast.parse(file.read_text("utf-8"))
    for package in ("engine", "players", "harness")
    for file in (ROOT / package).rglob("*.py")
}
RUN_AS_SCRIPTS = {"harness/runtime/boot.py"}
PLAYERS_OWN_FILES = ("players/", "harness/commands/doctor/attempts.py")


def test_imports_within_a_package_are_relative():
    for file, tree in TREES.items():
        imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
        names = [f"{node.module}.{alias.name}" for node in imports for alias in node.names]
        own = [name for name in names if name.startswith(f"bj_bench.{file.parts[0]}")]
        assert not own or file.as_posix() in RUN_AS_SCRIPTS, file


def test_no_modules_import_each_other_even_in_a_function_or_for_types():
    def imported(file):
        package = ".".join(("bj_bench", *file.parent.parts))
        for node in ast.walk(TREES[file]):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                names = (f"{source}.{alias.name}" for alias in node.names)
                yield from (name if name in modules else source for name in names)

    modules = {
        ".".join(("bj_bench", *file.with_suffix("").parts)).removesuffix(".__init__"): file
        for file in TREES
    }
    graph = {name: modules.keys() & imported(file) for name, file in modules.items()}
    assert "bj_bench.harness.store.layout" in graph["bj_bench.harness.store.folder"]
    TopologicalSorter(graph).prepare()  # raises CycleError, which names the modules


def test_no_two_public_types_share_a_name():
    def defined(node):
        if isinstance(node, ast.Assign):
            return [target.id for target in node.targets if isinstance(target, ast.Name)]
        return [node.name] if isinstance(node, ast.ClassDef) else []

    names = Counter(
        name
        for file, tree in TREES.items()
        if not file.as_posix().startswith(PLAYERS_OWN_FILES)
        for node in tree.body
        for name in defined(node)
        if name[0].isupper() and not name.isupper()
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_the_lowest_versions_are_those_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = [*project["dependencies"], *project["optional-dependencies"]["cluster"]]
    linux = {"sys_platform": "linux"}
    wanted = (
        each
        for each in map(Requirement, declared)
        if not each.marker or each.marker.evaluate(linux)
    )
    floors = {
        f"{each.name}=={s.version}" for each in wanted for s in each.specifier if s.operator == ">="
    }
    assert floors == set((ROOT / ".ci/lowest.txt").read_text().splitlines()[1:])
