"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bj_bench.engine.specs import SPECS
from bj_bench.engine.text import alternatives

from ..sandbox.registry import SANDBOXES

# Typer takes an option's choices from its type, which a type checker cannot work out.
if TYPE_CHECKING:
    SandboxName = str
    Preset = str
else:
    SandboxName, Preset = Literal[tuple(SANDBOXES)], Literal[tuple(SPECS)]

_WHICH_GAME = f"Which game is played: {alternatives(tuple(SPECS))}."
RulesOption = Annotated[Preset, typer.Option("--rules", metavar="R", help=_WHICH_GAME)]
RulesUnlessConfigOption = Annotated[
    Preset | None,
    typer.Option(metavar="R", help=f"{_WHICH_GAME} By default, the config's, or else workshop."),
]
ConfigOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Take the rules and limits from a contest's config."),
]

DEFAULT_SANDBOX = "full"
SandboxOption = Annotated[
    SandboxName,
    typer.Option(
        metavar="KIND",
        help="`full` confines submitted players: with Linux's kernel where that holds, and "
        "elsewhere as `wasm` does, in WebAssembly. `process` lets them read your files and use the "
        "network, so use it only for code that you trust.",
    ),
]
OutOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The folder to write. By default, a new one under runs/."),
]
OverwriteOption = Annotated[
    bool, typer.Option("--overwrite", help="Replace results that the folder already holds.")
]
WorkersOption = Annotated[
    int | None, typer.Option(metavar="N", help="Worker processes. By default, one for each core.")
]
SeedOption = Annotated[
    str | None,
    typer.Option(
        metavar="S",
        help="Fix the shuffles, to repeat a run. By default, the config's seed, or else a new "
        "secret one.",
    ),
]


JsonOption = Annotated[
    bool, typer.Option("--json", help="Print one JSON document, for a script, and nothing else.")
]
