from pathlib import Path
from typing import Annotated

import typer

from bj_bench.engine import Rules
from bj_bench.engine.text import printable

from ..core.shell import command_line
from .console import this_program
from .options import RulesOption, argument


def command(
    path: Annotated[
        Path, argument("PATH", "`bot.py` for one file, `bot` for a folder, `bot.cpp` for C++.")
    ],
    rules: RulesOption = "workshop",
) -> None:
    """Write a working player to start from.

    Example: `bj-bench new bot.py`, or `bj-bench new bot.py --rules casino`
    """
    from ..commands.new import new_player

    file = new_player(path, rules=rules)
    game = [] if rules == Rules.preset else ["--rules", rules]
    check = [*this_program(), "check", _as_argument(path), *game]
    typer.echo(printable(f"Wrote {file}. Edit it, then:"))
    typer.echo(printable(f"  {command_line(check)}"))


def _as_argument(path: Path) -> str:
    """Spell a path so that it cannot be taken for an option, or for a built-in player's name."""
    is_plain = path.is_absolute() or (path.suffix and not str(path).startswith("-"))
    return str(path) if is_plain else f"./{path}"
