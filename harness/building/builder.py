"""Turning every entry that is source code into a program, or into the reason why it is none."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from bj_bench.engine.text import some_of

from ..core.absences import MISSING_TOOL
from ..entrants.code import why_unreadable
from ..entrants.kinds import Player, Program, Source, Unplayable
from ..entrants.languages import CMAKE_LISTS, language_of
from ..sandbox.budget import OverLimitError
from ..sandbox.build import Build, BuildLimits, BuildSandbox
from ..sandbox.isolation import kept_apart
from ..sandbox.process import SandboxError
from .cmake import build_cmake
from .java import build_java, run_compiled_java
from .native import build_c, build_rust
from .site import BuildError, Site
from .tools import ToolError, Tools


def _run_javascript(site: Site) -> list[str]:
    site.version_of("node")
    return [site.tools["node"], str(site.main)]


_RECIPES: dict[str | None, Callable[[Site], list[str]]] = {
    "C": build_c,
    "C++": build_c,
    "Java": build_java,
    "compiled Java": run_compiled_java,
    "Rust": build_rust,
    "JavaScript": _run_javascript,
}
_LINES_SHOWN, _WIDEST_LINE = 20, 300
_ERROR = re.compile(r"\berror\b.*:|undefined reference|multiple definition|^CMake Error")
_CHATTER = re.compile(r"^(?:g?make(?:\[\d+\])?:|ninja:|-- |Not searching |\[[\d/ %]+\])")
_REMEDIES = {
    r"undefined reference to .main'": "it needs a main function",
    r"(?i)error: '?(?:conio|windows|tchar|process|direct)\.h\b": "remove what only Windows has",
    r"missing (?:a )?crate|unlinked crate": "only Rust's standard library can be used",
}
_FOR_ONE_FILE = {
    r"No such file|file not found|undefined ref": "a program of several files must be handed in "
    "as a folder"
}


def build_all(
    players: Sequence[Player], sandbox: str, secrets: list[Path], seconds: float, workers: int
) -> tuple[list[Player], list[str]]:
    sources = {each.submission: each for each in players if isinstance(each, Source)}
    tools = Tools(with_rust=any(language_of(each.main) == "Rust" for each in sources.values()))
    hidden, paths = kept_apart(players, secrets), tuple(tools.paths.values())
    try:
        confinement = BuildSandbox.named(sandbox, hidden, paths, BuildLimits(seconds))
    except SandboxError as error:
        outcomes: list[Player] = [_not_tried(source, error) for source in sources.values()]
    else:
        with ThreadPoolExecutor(workers) as pool:
            try:
                outcomes = [*pool.map(partial(_built, tools, confinement), sources.values())]
            finally:
                confinement.cancelled.set()  # on Ctrl-C, the builds under way stop too
    built = dict(zip(sources, outcomes, strict=True))
    players = [built[each.submission] if isinstance(each, Source) else each for each in players]
    return players, _warnings({each.original: player for each, player in built.items()})


def _built(tools: Tools, sandbox: BuildSandbox, source: Source) -> Player:
    with closing(Build(source.submission.home, sandbox)) as build:
        site = Site(source, build, tools)
        recipe = (
            build_cmake if source.main.name == CMAKE_LISTS else _RECIPES[language_of(site.main)]
        )
        try:
            words = recipe(site)
        except (ToolError, SandboxError) as error:
            return _not_tried(source, error)
        except OverLimitError as error:
            return _failed(source, site, f"its build {error.cause.message}")
        except BuildError as error:
            return _failed(source, site, str(error), error.output)
        except Exception as error:
            return _failed(source, site, why_unreadable(site.entry, error))

    # Of the build, only the products that were kept remain. The untouched copy takes its place, so
    # that a path that was compiled in still leads to the entry's data.
    site.home.parent.mkdir(mode=0o700, exist_ok=True)
    submission = replace(source.submission, home=source.submission.home.rename(site.home))
    runtime = None if Path(words[0]).is_relative_to(site.home) else Path(words[0]).name
    return Program(
        submission,
        [str(Path(words[0]).resolve()), *words[1:]],
        site.folder,
        runtime,
        note=" ".join(filter(None, dict.fromkeys([source.note, *site.notes]))) or None,
        variables=source.variables,
        skips_probe=source.skips_probe,
    )


def _not_tried(source: Source, error: Exception) -> Unplayable:
    return Unplayable(str(error), source.sha256(), code=MISSING_TOOL)


def _failed(source: Source, site: Site, problem: str, output: str = "") -> Unplayable:
    """Report the compiler's first errors, with the paths that the entry's author knows."""

    def with_own_paths(text: str) -> str:
        for copy, file in site.renamed.items():
            text = text.replace(str(copy), str(file))
        text = replace(source.submission, home=site.home).with_original_paths(text)
        return text.replace(str(site.home.parent), "<build>")

    lines = [line for line in with_own_paths(output).splitlines() if line.strip()]
    lines = [line[:_WIDEST_LINE] for line in lines if not _CHATTER.match(line)] or lines[:1]
    first = next((at for at, line in enumerate(lines) if _ERROR.search(line)), 0)
    if lines:
        # CMake gives the place, the problem and its subject on lines of their own.
        last = next((at for at in range(first, len(lines)) if lines[at][-1] != ":"), first)
        problem += ": " + " ".join(map(str.strip, lines[first : last + 1]))[:_WIDEST_LINE]
    remedies = _REMEDIES | (_FOR_ONE_FILE if site.entry.is_file() else {})
    problem += next((f"; {text}" for sign, text in remedies.items() if re.search(sign, output)), "")
    errors = "\n".join(lines[max(0, first - 2) :][:_LINES_SHOWN])
    return Unplayable(
        with_own_paths(problem),
        source.sha256(),
        is_confined=True,
        code="build",
        traceback=errors,
        note=source.note,
    )


def _warnings(built: dict[Path, Player]) -> list[str]:
    kept_out: dict[str, list[str]] = {}
    for entry, player in built.items():
        if isinstance(player, Unplayable) and player.code == MISSING_TOOL:
            kept_out.setdefault(player.reason, []).append(str(entry))
    return [f"{some_of(entries)} cannot be tried: {reason}" for reason, entries in kept_out.items()]
