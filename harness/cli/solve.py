from pathlib import Path
from typing import Annotated

import typer

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.engine.text import printable

from .console import print_json
from .options import JsonOption, argument, flag, option


def command(
    system: Annotated[
        Path | None, argument("SYSTEM", "A counting system's file, which needs only `tags`.")
    ] = None,
    packs: Annotated[int | None, option("N", "Packs in the shoe. By default, 6.")] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="NAME=VALUE",
            help="A setting of the casino rules, such as `soft_17=hit`. Repeat for several.",
        ),
    ] = None,
    config: Annotated[
        Path | None, option("FILE", "Take the rules and the packs from a config.")
    ] = None,
    spread: Annotated[
        int | None, option("N", "The largest bet of the ramp, in units. By default, 8.")
    ] = None,
    out: Annotated[
        Path | None, option("FILE", "Write the chart (.csv) or the system (.yaml) as a player.")
    ] = None,
    overwrite: Annotated[bool, flag("--overwrite", "Replace that file if it exists.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Work out the best chart for a casino's rules, or a counting system's indices and bets.

    A system keeps any `ramp`, `insure` and `indices` that it has.

    Example: `bj-bench solve --packs 2 --set soft_17=hit`
    """
    from ..commands.solve import solve
    from .terminal.solution import print_solution

    rules = _by_name(settings or [])
    solution = solve(
        system, config=config, rules=rules, packs=packs, spread=spread, out=out, overwrite=overwrite
    )
    if as_json:
        print_json(solution.as_json())
        return
    print_solution(solution)
    if out:
        typer.echo(f"\nWrote {printable(str(out))}")


def _by_name(settings: list[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for setting in settings:
        name, _, value = map(str.strip, setting.partition("="))
        if not (name and value):
            raise InputError(f"--set takes NAME=VALUE, as in surrender=true, not {quoted(setting)}")
        if name == "packs":
            raise InputError("`packs` is not a setting of the rules; use --packs")
        if values.setdefault(name, value) != value:
            raise InputError(f"--set gives {quoted(name)} two values; keep one")
    return values
