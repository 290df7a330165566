from pathlib import Path
from typing import Annotated

import typer

from bj_bench import harness
from bj_bench.engine.text import counted, printable


def command(
    count: Annotated[int, typer.Argument(metavar="N", help="How many decks to write.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write them to.")],
    seed: Annotated[
        str | None,
        typer.Option(
            metavar="S", help="The same seed gives the same decks. By default, a new one."
        ),
    ] = None,
    packs: Annotated[int, typer.Option(metavar="N", help="52-card packs in each deck.")] = 1,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace decks that the folder already holds.")
    ] = False,
) -> None:
    """Write shuffled decks, one to a file.

    They are the decks that `run` plays with the same seed.

    Example: `bj-bench decks 5 --out decks`
    """
    seed = harness.write_decks(count, out, seed=seed, packs=packs, overwrite=overwrite)
    typer.echo(printable(f"Wrote {counted(count, 'deck')} to {out}, with the seed {seed}"))
