"""From a config's entry for a player to the entrants that it stands for."""

import glob
import inspect
import math
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import product
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.harness.charts import is_chart, load_chart
from bj_bench.harness.config.paths import expand
from bj_bench.harness.config.revisions import earlier_version
from bj_bench.harness.config.schema import MAX_PLAYERS, PlayerSection, looks_like_a_path
from bj_bench.harness.entrants import Entrant, as_text, built_in_module
from bj_bench.harness.programs import find_installed, own_files
from bj_bench.harness.runtime.decider import check_interface, has_player_class
from bj_bench.harness.runtime.failures import MisuseError
from bj_bench.harness.submission import ENTRY_POINTS, Submission, is_entry, own_name
from bj_bench.players import BUILT_IN

TOO_MANY = f"more than the limit of {MAX_PLAYERS:,} players"


def find_entrants(
    entry: PlayerSection, folder: Path, scratch: Path, *, lockstep: bool = True
) -> list[Entrant]:
    """The entrants, with submissions found relative to `folder` and copied under `scratch`."""
    if entry.lockstep is not None:
        lockstep = entry.lockstep
    players = _players(entry, folder, scratch)
    if entry.name and len(players) > 1:
        raise InputError(f"{len(players)} players match this path, so they cannot share one `name`")
    if (entry.params or entry.sweep) and any(player.chart for player in players):
        raise InputError("a chart takes no `params`")
    if len(players) * math.prod(map(len, entry.sweep.values())) > MAX_PLAYERS:
        raise InputError(TOO_MANY)

    entrants = [
        replace(
            player,
            name=(entry.name or player.name) + suffix,
            spare_name=player.source + suffix if not (player.is_built_in or entry.name) else None,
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


def told_apart(entrants: list[Entrant]) -> list[Entrant]:
    """Entries whose files' names clash go by their paths, so that no stranger can stop a run."""
    uses = Counter(entrant.name for entrant in entrants)
    return [
        replace(each, name=each.spare_name) if each.spare_name and uses[each.name] > 1 else each
        for each in entrants
    ]


def _players(entry: PlayerSection, folder: Path, scratch: Path) -> list[Entrant]:
    if entry.builtin is not None:
        return [Entrant(entry.builtin, entry.builtin)]
    if entry.path is None:
        taken = named_by_command(entry.command or [], folder, scratch)
        return [Entrant(default_name(taken.original), str(taken.original), taken)]
    if entry.revision:
        return [_at_revision(folder / entry.path, entry.revision, entry.command, scratch)]
    parents = Path(entry.path).expanduser().parents
    named = folder / next((part for part in parents if not glob.has_magic(str(part))), "")
    return [
        _at_path(path, scratch, entry.command, named)
        for path in _found_by_path(entry.path, entry.command, folder)
    ]


def _at_path(path: Path, scratch: Path, command: list[str] | None, named: Path | None) -> Entrant:
    if is_chart(path):
        return Entrant(path.stem, str(path), chart=load_chart(path))
    submission = Submission.take(path, scratch, command=command, named=named)
    return Entrant(default_name(path), str(path), submission)


def _at_revision(path: Path, revision: str, command: list[str] | None, scratch: Path) -> Entrant:
    earlier = earlier_version(path, revision, scratch)
    if not _is_player(earlier, command):
        raise InputError(f"{path} at {quoted(revision)} is not a player")
    found = _at_path(earlier, scratch, command, named=None)
    submission = found.submission and replace(found.submission, original=path)
    name, source = f"{found.name}@{revision}", f"{path}@{revision}"
    return replace(found, name=name, source=source, submission=submission)


def _is_player(path: Path, command: list[str] | None) -> bool:
    return path.is_dir() if command else is_chart(path) or is_entry(path)


def _found_by_path(pattern: str, command: list[str] | None, folder: Path) -> list[Path]:
    matches = expand(pattern, folder)
    if not matches:
        raise InputError(f"no player found at {folder / pattern}")
    paths = [path for path in matches if _is_player(path, command)]
    if not paths and command:
        raise InputError(f"{matches[0]} is not a folder, which `path` must be beside `command`")
    if not paths:
        raise InputError(
            f"{matches[0]} is neither a .py file, nor a folder with {' or '.join(ENTRY_POINTS)} "
            "in it, nor a .csv chart, nor a program that is ready to run"
        )
    if len(paths) > MAX_PLAYERS:
        raise InputError(TOO_MANY)
    return paths


def named_by_command(command: list[str], folder: Path, scratch: Path) -> Submission:
    files = own_files(command, folder)
    if 0 not in files:
        installed = find_installed(str(folder / command[0]) if "/" in command[0] else command[0])
        files = files or {0: installed}
    original, *companions = paths = list(dict.fromkeys(files.values()))
    if len({own_name(path) for path in paths}) < len(paths):
        raise InputError("the command names two files of one name; put them in a `path` folder")
    return Submission.take(original, scratch, companions=companions, command=command, folder=folder)


def default_name(path: Path) -> str:
    return own_name(path) if path.is_dir() else path.stem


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
    module = built_in_module(name)
    try:
        check_interface(module, params)
        if has_player_class(module):
            inspect.signature(module.Player).bind(**params)
            module.Player(**params)
    except (MisuseError, TypeError, ValueError) as error:
        raise InputError(f"the params do not suit the player {name!r}: {error}") from None
