"""From a config's entry for a player to the entrants that it stands for."""

import inspect
import math
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import product
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError, Rules
from bj_bench.engine.errors import quoted
from bj_bench.players import BUILT_IN

from ..core.deck_sources import DeckSource, packs_like
from ..entrants.best_chart import best_chart
from ..entrants.counting import CountingSystem
from ..entrants.entrant import Entrant, as_text
from ..entrants.forms import default_name
from ..entrants.intake import Intake, as_if_from
from ..entrants.kinds import BuiltIn, Chart, Player, Submitted, Unplayable
from ..entrants.names import without_numbers
from ..entrants.revisions import earlier_version
from ..entrants.submission import TooLargeError
from ..runtime.decider import check_interface, has_player_class
from ..runtime.exceptions import MisuseError
from .entries import TOO_MANY, Finder
from .models import model_entrants
from .schema import MAX_PLAYERS, PlayerSection


def find_entrants(entry: PlayerSection, finder: Finder, *, lockstep: bool = True) -> list[Entrant]:
    players = _players(entry, finder)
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
            name_on_clash=None if player.is_built_in or entry.name else player.source + suffix,
            public_name=(entry.name or player.public_name or without_numbers(player.name)) + suffix,
            player=_as_trusted(player.player, entry),
            params=entry.params | swept,
            lockstep=lockstep if entry.lockstep is None else entry.lockstep,
        )
        for player in players
        for suffix, swept in _sweep(entry.sweep)
    ]
    if entry.builtin is not None:
        for entrant in entrants:
            _check_built_in(entry.builtin, entrant.params)
    return entrants


def with_default_chart(entrant: Entrant, rules: Rules, decks: DeckSource) -> Entrant:
    """Give a system that names no chart the best one for the game."""
    if not (isinstance(player := entrant.player, CountingSystem) and player.system.chart is None):
        return entrant
    system = replace(player.system, chart=best_chart(rules, packs_like(decks)))
    return replace(entrant, player=replace(player, system=system))


def _as_trusted(player: Player, entry: PlayerSection) -> Player:
    if not isinstance(player, Submitted):
        return player
    return replace(player, variables=tuple(entry.env), skips_probe=not entry.probe)


def _taking_params(entrant: Entrant, *, is_alone: bool) -> Entrant:
    """Refuse `params` for a chart or a system. Among a glob's matches, the others still play."""
    if not isinstance(entrant.player, Chart | CountingSystem):
        return entrant
    cause = f"a {'chart' if isinstance(entrant.player, Chart) else 'system'} takes no `params`"
    if is_alone:
        raise InputError(cause)
    return replace(entrant, player=Unplayable(cause, entrant.player.sha256()))


def _players(entry: PlayerSection, finder: Finder) -> list[Entrant]:
    if entry.builtin is not None:
        return [Entrant.built_in(entry.builtin)]
    if entry.model is not None:
        return model_entrants(entry, entry.model, finder)
    if entry.path and entry.revision:
        intake = Intake(finder.scratch, entry.command)
        return [_at_revision(finder.folder / entry.path, entry.revision, intake)]
    return finder.find(entry)


def _at_revision(path: Path, revision: str, intake: Intake) -> Entrant:
    name, source = f"{default_name(path)}@{revision}", f"{path}@{revision}"
    try:
        earlier = earlier_version(path, revision, intake.scratch)
    except TooLargeError as error:
        return Entrant(name, source, Unplayable(str(error), ""))
    if not intake.knows_the_form_of(earlier):
        raise InputError(f"{path} at {quoted(revision)} is not a player")
    player = as_if_from(intake.take(earlier), earlier, path)
    return Entrant(f"{default_name(earlier)}@{revision}", source, player)


def _sweep(choices: dict[str, list[Any]]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each combination of values, after the suffix that it adds to the player's name."""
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
