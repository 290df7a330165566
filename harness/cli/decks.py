from pathlib import Path
from typing import Annotated

import typer

from bj_bench.engine import InputError
from bj_bench.engine.text import counted, printable

from .options import argument, flag, option


def command(
    out: Annotated[Path, option("DIR", "The folder to write them to.")],
    count: Annotated[int | None, argument("N", "How many shuffled decks to write.")] = None,
    awkward: Annotated[
        bool, flag("--awkward", "Write decks that each force one rare case, such as a tie.")
    ] = False,
    seed: Annotated[
        str | None, option("S", "The same seed gives the same decks. By default, a new one.")
    ] = None,
    packs: Annotated[int, option("N", "52-card packs in each deck. A casino's shoe has 6.")] = 1,
    overwrite: Annotated[
        bool, flag("--overwrite", "Replace decks that the folder already holds.")
    ] = False,
) -> None:
    """Write shuffled decks, one to a file.

    They are the decks that `run` plays with the same seed and packs.

    Example: `bj-bench decks 5 --out decks`
    """
    from ..commands.decks import write_awkward_decks, write_decks

    if count is None and not awkward:
        raise InputError("say how many decks to write, or pass --awkward")
    if awkward:
        files = write_awkward_decks(out, overwrite=overwrite)
        typer.echo(
            printable(f"Wrote {len(files) // 2} awkward decks to {out}, each in both orders")
        )
    if count is not None:
        seed = write_decks(count, out, seed=seed, packs=packs, overwrite=overwrite)
        typer.echo(printable(f"Wrote {counted(count, 'deck')} to {out}, with the seed {seed}"))
