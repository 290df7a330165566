"""From a config's entry for a player to the entrants that it stands for."""

import glob
import inspect
import math
import os
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import product
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.players import BUILT_IN

from ..entrants.charts import is_chart
from ..entrants.entrant import Entrant, as_text
from ..entrants.intake import ENTRY_POINTS, default_name, is_entry, take_command, take_player
from ..entrants.kinds import BuiltIn, Chart, Submitted, Unplayable
from ..entrants.revisions import earlier_version
from ..entrants.submission import TooLargeError
from ..runtime.decider import check_interface, has_player_class
from ..runtime.exceptions import MisuseError
from .paths import expand
from .schema import MAX_PLAYERS, PlayerSection, looks_like_a_path

TOO_MANY = f"more than the limit of {MAX_PLAYERS:,} players"
_CHART_WITH_PARAMS = "a chart takes no `params`"


def find_entrants(
    entry: PlayerSection, folder: Path, scratch: Path, *, lockstep: bool = True
) -> list[Entrant]:
    """The entrants, with submissions found relative to `folder` and copied under `scratch`."""
    if entry.lockstep is not None:
        lockstep = entry.lockstep
    players = _players(entry, folder, scratch)
    if entry.name and len(players) > 1:
        raise InputError(f"{len(players)} players match this path, so they cannot share one `name`")
    if entry.params or entry.sweep:
        players = [_taking_params(each, is_alone=len(players) == 1) for each in players]
    if len(players) * math.prod(map(len, entry.sweep.values())) > MAX_PLAYERS:
        raise InputError(TOO_MANY)

    entrants = [
        replace(
            player,
            name=(entry.name or player.name) + suffix,
            name_on_clash=player.source + suffix
            if not (player.is_built_in or entry.name)
            else None,
            params=entry.params | swept,
            lockstep=lockstep,
        )
        for player in players
        for suffix, swept in _sweep(entry.sweep)
    ]
    if entry.builtin is not None:
        for entrant in entrants:
            _check_built_in(entry.builtin, entrant.params)
    return entrants


def named_entrants(
    player: str | PathLike[str], scratch: Path, params: dict[str, Any] | None = None
) -> list[Entrant]:
    """The entrants for a player on the command line: a built-in's name, or a path."""
    if not (word := fspath(player)):
        raise InputError("a player is a built-in's name or a path, and cannot be empty")
    is_path = word not in BUILT_IN and (looks_like_a_path(word) or os.path.exists(word))
    entry = PlayerSection.model_validate({"path" if is_path else "builtin": word, "params": params})
    return find_entrants(entry, Path(), scratch)


def _taking_params(entrant: Entrant, *, is_alone: bool) -> Entrant:
    """A chart among a glob's matches must not stop the others from playing."""
    if not isinstance(entrant.player, Chart):
        return entrant
    if is_alone:
        raise InputError(_CHART_WITH_PARAMS)
    return replace(entrant, player=Unplayable(_CHART_WITH_PARAMS, entrant.player.sha256()))


def _players(entry: PlayerSection, folder: Path, scratch: Path) -> list[Entrant]:
    if entry.builtin is not None:
        return [Entrant.built_in(entry.builtin)]
    if entry.path is None:
        path, player = take_command(entry.command or [], folder, scratch)
        return [Entrant(default_name(path), str(path), player)]
    if entry.revision:
        return [_at_revision(folder / entry.path, entry.revision, entry.command, scratch)]
    parents = Path(entry.path).expanduser().parents
    named = folder / next((part for part in parents if not glob.has_magic(str(part))), "")
    return [
        Entrant(default_name(path), str(path), take_player(path, scratch, entry.command, named))
        for path in _found_by_path(entry.path, entry.command, folder)
    ]


def _at_revision(path: Path, revision: str, command: list[str] | None, scratch: Path) -> Entrant:
    name, source = f"{default_name(path)}@{revision}", f"{path}@{revision}"
    try:
        earlier = earlier_version(path, revision, scratch)
    except TooLargeError as error:
        return Entrant(name, source, Unplayable(str(error), ""))
    if not _is_player(earlier, command):
        raise InputError(f"{path} at {quoted(revision)} is not a player")
    player = take_player(earlier, scratch, command)
    if isinstance(player, Submitted):  # so that its tracebacks name the user's file
        player = replace(player, submission=replace(player.submission, original=path))
    return Entrant(f"{default_name(earlier)}@{revision}", source, player)


def _is_player(path: Path, command: list[str] | None) -> bool:
    return path.is_dir() if command else is_chart(path) or is_entry(path)


def _found_by_path(pattern: str, command: list[str] | None, folder: Path) -> list[Path]:
    matches = expand(pattern, folder)
    if not matches:
        raise InputError(f"no player found at {folder / pattern}")
    paths = [path for path in matches if _is_player(path, command)]
    if not paths and command:
        raise InputError(f"{matches[0]} is not a folder; with `command`, `path` must name a folder")
    if not paths:
        raise InputError(
            f"{matches[0]} is neither a .py file, nor a folder with {' or '.join(ENTRY_POINTS)} "
            "in it, nor a .csv chart, nor a program that is ready to run"
        )
    if len(paths) > MAX_PLAYERS:
        raise InputError(TOO_MANY)
    return paths


def _sweep(choices: dict[str, list[Any]]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each combination of values, with the ending that it gives a name."""
    for values in product(*choices.values()):
        params = dict(zip(choices, values, strict=True))
        yield "".join(f" {name}={as_text(value)}" for name, value in params.items()), params


def _check_built_in(name: str, params: dict[str, Any]) -> None:
    if name not in BUILT_IN:
        nearest = get_close_matches(name.lower(), BUILT_IN, n=1)
        guess = f"did you mean {nearest[0]!r}? " if nearest else ""
        raise InputError(
            f"no built-in player is called {quoted(name)}; {guess}"
            f"(built in: {', '.join(BUILT_IN)}; for your own, give a path such as ./bot.py)"
        )
    module = BuiltIn(name).module()
    try:
        check_interface(module, params)
        if has_player_class(module):
            inspect.signature(module.Player).bind(**params)
            module.Player(**params)
    except (MisuseError, TypeError, ValueError) as error:
        raise InputError(f"the params do not suit the player {name!r}: {error}") from None
