"""What a language's recipe works with: a copy of the entry, the tools, and a place for products."""

import os
import re
import shutil
from pathlib import Path

from ..entrants.kinds import Source
from ..entrants.languages import is_generated
from ..sandbox.build import Build, Step
from ..sandbox.process import describe_exit
from .tools import ToolError, Tools

PRODUCTS = ".built"  # beside the private copy; a hidden folder is no part of an entry's hash


class BuildError(Exception):
    """An entry does not build, through its own fault."""

    def __init__(self, problem: str, output: str = "") -> None:
        super().__init__(problem)
        self.output = output


class Site:
    """Paths here lie in the build's workspace, where the built entry will lie as well."""

    def __init__(self, source: Source, build: Build, tools: Tools) -> None:
        self._build, self.tools = build, tools
        mirror_of = build.workspace.mirror_of
        self.home, self.entry = mirror_of(source.submission.home), mirror_of(source.submission.copy)
        self.main, self.folder = mirror_of(source.main), mirror_of(source.folder)
        self.files = sorted(
            file
            for file in self.home.rglob("*")
            if file.is_file() and not is_generated(file, self.home)
        )
        self.out = build.workspace.root / "out"  # for the tools to write in
        self.out.mkdir()
        self.notes: list[str] = []
        self.renamed: dict[Path, Path] = {}  # each copy under a new name, with its original
        self._products = source.submission.home / PRODUCTS

    def attempt(self, tool: str, *arguments: str | Path) -> Step:
        return self._build.run([self.tools[tool], *map(str, arguments)], self.out)

    def run(self, tool: str, *arguments: str | Path) -> None:
        self.checked(self.attempt(tool, *arguments), tool)

    def checked(self, step: Step, *tools: str) -> None:
        """If a step failed, raise an error that blames one of its tools, or else the entry."""
        if step.status:
            for tool in tools:
                self.version_of(tool)
            raise BuildError("it does not build", step.output or describe_exit(step.status))

    def version_of(self, tool: str) -> str:
        """Ask a tool for its version, which shows that it works in the sandbox."""
        words = [self.tools[tool], "-version" if tool.startswith("java") else "--version"]
        step = self._build.run(words, self._build.workspace.root)
        if step.status:
            said = "".join(step.output.splitlines()[:1]) or describe_exit(step.status)
            raise ToolError(
                f"{words[0]} does not run in the sandbox ({said}); put the tool itself on PATH, "
                "and not a script that starts it"
            )
        return step.output

    def made(self, file: Path) -> Path:
        """Return a plain file of the build's. This process must not be led to read any other."""
        real = Path(os.path.realpath(file))
        if not (real.is_relative_to(self._build.workspace.root) and real.is_file()):
            raise BuildError(f"its build did not make {file.name}, as a plain file of its own")
        return real

    def keep(self, file: Path, name: str) -> Path:
        """Copy a product out of the build, and return where the built entry will find it."""
        if not re.fullmatch(r"[^./\\:][^/\\:]*(/[^./\\:][^/\\:]*){0,16}", name):
            raise BuildError(f"its build made a file with the unusable name {name!r}")
        (copy := self._products / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self.made(file), copy)
        copy.chmod(0o700)
        return self.home / PRODUCTS / name
