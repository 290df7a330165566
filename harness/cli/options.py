"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from bj_bench.engine.specs import SPECS
from bj_bench.engine.text import alternatives

from ..sandbox.registry import SANDBOXES


def argument(placeholder: str, help: str) -> Any:
    return typer.Argument(metavar=placeholder, help=help)


def option(placeholder: str, help: str) -> Any:
    return typer.Option(metavar=placeholder, help=help)


def flag(name: str, help: str) -> Any:
    return typer.Option(name, help=help)


# Typer takes an option's choices from its type, which a type checker cannot work out.
if TYPE_CHECKING:
    SandboxName = str
    Preset = str
else:
    SandboxName, Preset = Literal[tuple(SANDBOXES)], Literal[tuple(SPECS)]

RunArgument = Annotated[Path, argument("RUN", "A run's folder.")]
_WHICH_GAME = f"Which game is played: {alternatives(tuple(SPECS))}."
RulesOption = Annotated[Preset, typer.Option("--rules", metavar="R", help=_WHICH_GAME)]
RulesUnlessConfigOption = Annotated[
    Preset | None,
    option("R", f"{_WHICH_GAME} By default, the config's; casino for a system; or else workshop."),
]
ConfigOption = Annotated[
    Path | None, option("FILE", "Take the rules and limits from a contest's config.")
]

DEFAULT_SANDBOX = "full"
SandboxOption = Annotated[
    SandboxName,
    option(
        "KIND",
        "`full` confines submitted players: with Linux's kernel where that holds, and "
        "elsewhere as `wasm` does, in WebAssembly. `process` lets them read your files and use the "
        "network, so use it only for code that you trust.",
    ),
]
OutOption = Annotated[
    Path | None, option("DIR", "The folder to write. By default, a new one under runs/.")
]
OverwriteOption = Annotated[
    bool, flag("--overwrite", "Replace results that the folder already holds.")
]
WorkersOption = Annotated[
    int | None, option("N", "Worker processes. By default, one for each core.")
]
SeedOption = Annotated[
    str | None,
    option(
        "S",
        "Fix the shuffles, to repeat a run. By default, the config's seed, or else a new "
        "secret one.",
    ),
]


JsonOption = Annotated[
    bool, flag("--json", "Print one JSON document, for a script, and nothing else.")
]
