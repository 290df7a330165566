"""Players that are named on the command line, with no config."""

import glob
import os
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from bj_bench.engine import Action, InputError, Rules
from bj_bench.players import BUILT_IN

from ..core.arguments import warn
from ..entrants.entrant import Entrant
from ..entrants.exports import is_export
from ..entrants.forms import YAML_ENDINGS
from ..entrants.intake import Intake
from ..entrants.names import with_unique_names
from ..entrants.search import find_player
from ..entrants.systems import is_system
from .entries import Finder
from .inline import FromArguments, InlineDocument
from .paths import expand
from .players import find_entrants
from .schema import PlayerSection, looks_like_a_path
from .validate import validated

MOST_DECKS = 100_000  # of a run with no config
_MOST_TOLD_APART = 4  # named players; more would nearly always include a pair too close to call
# A file or folder with one of these names wins over the built-in player, which may be the newer.
_UNRESERVED = ("hi_lo",)
_PLAYER_SUFFIXES = (".py", ".ipynb", ".csv", ".zip")


def config_from_arguments(words: list[str], preset: str | None = None) -> Path | dict[str, Any]:
    """Return a config's path, or a config in which the named players meet a built-in baseline."""
    if len(words) == 1 and not _names_a_player(words[0]):
        if preset:
            raise InputError(f"{words[0]}: a config has its own rules; leave out --rules")
        return Path(words[0])
    if configs := [word for word in words if names_a_config(word) and os.path.exists(word)]:
        cause = f"{configs[0]} is a config, as it has no `tags`"
        raise InputError(f"{cause}; give either one config or only players")
    preset = preset or preset_for(words)
    baseline = default_baseline(Rules(preset=preset or Rules.preset))
    sections = [_player_section(word) for word in dict.fromkeys([baseline, *words])]
    stop = "all" if 2 < len(sections) <= _MOST_TOLD_APART + 1 else True
    config = FromArguments(decks={"count": MOST_DECKS}, players=sections, until_decided=stop)
    return FromArguments(config, rules=preset) if preset else config


def preset_for(players: Iterable[str | PathLike[str]]) -> str | None:
    """Choose the casino rules, and say so, if one of the named players is a counting system.

    A glob must match nothing else, or one entrant could change the rules for all.
    """
    for word in players:
        if (paths := expand(fspath(word), Path())) and all(map(_holds_a_system, paths)):
            cause = f"{paths[0]} is a counting system"
            warn([f"{cause}, so the casino rules apply. For others, pass --rules."])
            return "casino"
    return None


def _holds_a_system(path: Path) -> bool:
    try:
        return is_system(find_player(path).path if path.is_dir() else path)
    except Exception:  # it is reported as the entry's own fault, when the entry is taken in
        return False


def default_baseline(rules: Rules) -> str:
    """Name the built-in player to beat when there is no config."""
    return "basic" if Action.DOUBLE in rules.spec.actions else "cautious"


def names_a_config(word: str) -> bool:
    """Tell whether a word names a YAML file that is not a counting system, nor a glob."""
    return word.lower().endswith(YAML_ENDINGS) and not _names_a_player(word)


def _names_a_player(word: str) -> bool:
    if os.path.exists(word):
        return Intake(Path()).knows_the_form_of(Path(os.path.realpath(word)))
    return word in BUILT_IN or glob.has_magic(word) or word.lower().endswith(_PLAYER_SUFFIXES)


def named_entrants(
    player: str | PathLike[str], scratch: Path, params: dict[str, Any] | None = None
) -> list[Entrant]:
    """Find the entrants that a player's name, path or glob on the command line stands for."""
    document = InlineDocument(FromArguments(_player_section(player), params=params))
    finder = Finder(Path(), scratch)
    entrants = find_entrants(validated(document, PlayerSection), finder)
    if not entrants:
        raise InputError(f"no player found at {player}")
    warn(finder.warnings)
    return entrants


def distinct_entrants(
    players: Iterable[str | PathLike[str]], scratch: Path, params: dict[str, Any] | None = None
) -> list[Entrant]:
    """Find several players' entrants, under unique names. Any player may be given twice."""
    found = (one for player in players for one in named_entrants(player, scratch, params))
    return with_unique_names([replace(one, name_on_clash=one.source) for one in found])


def _player_section(player: str | PathLike[str]) -> dict[str, Any]:
    """Turn a built-in player's name, or a path, into an item of a config's `players`."""
    if not (word := fspath(player)):
        raise InputError("a player is a built-in's name or a path, and cannot be empty")
    is_reserved = word in BUILT_IN and word not in _UNRESERVED
    if is_reserved or not (looks_like_a_path(word) or os.path.exists(word)):
        return {"builtin": word}
    return {"submissions" if is_export(Path(word)) else "path": word}
