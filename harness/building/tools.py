"""Finding the compilers and runtimes that are installed."""

import os
import shutil
import subprocess
from pathlib import Path

# Each tool: the names that it may have, and what to install to get it.
_TOOLS = {
    "cc": (("cc", "gcc", "clang"), "a C compiler, such as gcc"),
    "c++": (("c++", "g++", "clang++"), "a C++ compiler, such as g++"),
    "cmake": (("cmake",), "CMake"),
    "make": (("make", "gmake", "ninja"), "make"),
    "javac": (("javac",), "a Java development kit (JDK)"),
    "java": (("java",), "a Java development kit (JDK)"),
    "rustc": (("rustc",), "Rust"),
    "node": (("node", "nodejs"), "Node.js"),
}


class ToolError(Exception):
    """This machine cannot build or run an entry. That is no fault of the entry's."""


class Tools:
    def __init__(self, *, with_rust: bool) -> None:
        found = {tool: _find(names) for tool, (names, _) in _TOOLS.items()}
        rustc = found.pop("rustc")
        found["rustc"] = _behind_rustup(rustc) if rustc and with_rust else None
        self.paths = {tool: path for tool, path in found.items() if path}

    def __getitem__(self, tool: str) -> str:
        if tool not in self.paths:
            raise ToolError(f"{tool} is not on PATH; install {_TOOLS[tool][1]}")
        return str(self.paths[tool])


def _find(names: tuple[str, ...]) -> Path | None:
    """Return the first of these programs on PATH. A link is kept, as its name may matter."""
    for name in names:
        for folder in filter(os.path.isabs, os.get_exec_path()):
            found = shutil.which(name, path=folder)
            if found and Path(found).resolve().name != "ccache":  # whose cache is out of reach
                return Path(found)
    return None


def _behind_rustup(rustc: Path) -> Path | None:
    """Return the compiler itself. The rustc on PATH is often a proxy that reads the home folder."""
    # It is asked in the root folder, where no entry's rust-toolchain.toml can direct it.
    command, root = [str(rustc), "--print", "sysroot"], os.path.abspath(os.sep)
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    found = shutil.which("rustc", path=os.path.join(done.stdout.strip(), "bin"))
    return Path(found) if done.returncode == 0 and found else None
