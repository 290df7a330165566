"""Keeping a run's players from its secrets, and from each other."""

from collections.abc import Iterable
from pathlib import Path

from bj_bench.engine import InputError

from ..entrants.kinds import Player, Submitted
from .choosing import made_ready
from .interface import Sandbox
from .registry import sandbox_named


def isolating(
    players: Iterable[Player], name: str, secrets: list[Path], *, here: bool = True
) -> Sandbox:
    """Set up the named sandbox for these players. A cluster's workers each prepare their own."""
    kind, submitted = sandbox_named(name), [each for each in players if isinstance(each, Submitted)]
    interpreters = {path for each in submitted for path in each.interpreters()}
    hidden = kept_apart(submitted, secrets) - {path.resolve() for path in interpreters}
    sandbox = kind(secrets=frozenset(path.absolute() for path in hidden))
    for each in submitted:
        sandbox.passing_on(each.variables)  # to refuse them before anything is played
    if not here or not submitted:
        return sandbox
    return made_ready(sandbox, submitted[0].submission.home, interpreters)


def kept_apart(players: Iterable[Player], secrets: list[Path]) -> set[Path]:
    """Return all that these players must not read: the secrets, and the files handed in."""
    submissions = [each.submission for each in players if isinstance(each, Submitted)]
    originals = [path for each in submissions for path in (each.original, *each.companions)]
    _refuse_exposure(secrets, originals)
    return {*secrets, *originals}


def _refuse_exposure(secrets: list[Path], originals: list[Path]) -> None:
    """Raise if a player's files include a secret or another player."""
    owners = {original.resolve(): original for original in originals}
    places = [(secret, [secret.resolve(), *secret.resolve().parents]) for secret in secrets]
    places += [(original, [*place.parents]) for place, original in owners.items()]
    for path, around in places:
        if exposed_to := [owners[place] for place in around if place in owners]:
            raise InputError(f"{path}: the player {exposed_to[0]} could read it; keep it elsewhere")
