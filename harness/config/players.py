"""From a config's entry for a player to the entrants that it stands for."""

import inspect
import os
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.harness.config.paths import expand
from bj_bench.harness.config.schema import PlayerSection
from bj_bench.harness.entrants import Entrant, built_in_module
from bj_bench.harness.runtime.decider import check_interface, has_player_class
from bj_bench.harness.runtime.failures import MisuseError
from bj_bench.harness.submission import ENTRY_POINTS, Submission, is_player
from bj_bench.players import BUILT_IN


def find_entrants(
    entry: PlayerSection, folder: Path, scratch: Path, *, lockstep: bool = True
) -> list[Entrant]:
    """The entrants, with submissions found relative to `folder` and copied under `scratch`."""
    if entry.lockstep is not None:
        lockstep = entry.lockstep
    if entry.builtin is not None:
        _check_built_in(entry.builtin, entry.params)
        return [Entrant(entry.name or entry.builtin, entry.builtin, None, entry.params, lockstep)]

    paths = _player_paths(str(entry.path), folder)
    if entry.name and len(paths) > 1:
        raise InputError(f"{len(paths)} players match this path, so they cannot share one `name`")
    return [
        Entrant(
            entry.name or os.path.basename(os.path.abspath(path)).removesuffix(".py"),
            str(path),
            Submission.take(path, scratch),
            entry.params,
            lockstep,
        )
        for path in paths
    ]


def _check_built_in(name: str, params: dict[str, Any]) -> None:
    if name not in BUILT_IN:
        nearest = get_close_matches(name.lower(), BUILT_IN, n=1)
        guess = f"did you mean {nearest[0]!r}? " if nearest else ""
        raise InputError(
            f"no built-in player is called {quoted(name)}; {guess}"
            f"(built in: {', '.join(BUILT_IN)}; for your own, give a path such as ./bot.py)"
        )
    module = built_in_module(name)
    try:
        check_interface(module, params)
        if has_player_class(module):
            inspect.signature(module.Player).bind(**params)
            module.Player(**params)
    except (MisuseError, TypeError, ValueError) as error:
        raise InputError(f"the params do not suit the player {name!r}: {error}") from None


def _player_paths(pattern: str, folder: Path) -> list[Path]:
    matches = expand(pattern, folder)
    if players := [path for path in matches if is_player(path)]:
        return players
    if not matches:
        raise InputError(f"no player found at {folder / pattern}")
    entry_points = " or ".join(ENTRY_POINTS)
    raise InputError(f"{matches[0]} is neither a .py file nor a folder with {entry_points} in it")
