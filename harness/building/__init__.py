"""Building entries from their source, in the sandbox."""

from collections.abc import Sequence
from pathlib import Path

from ..entrants.kinds import Player, Source


def built(
    players: Sequence[Player], sandbox: str, secrets: list[Path], seconds: float, workers: int
) -> tuple[list[Player], list[str]]:
    """Build each source once, in parallel. Return the players, and warnings for the organiser."""
    if not any(isinstance(player, Source) for player in players):
        return [*players], []
    from .builder import build_all  # most runs need not import it

    return build_all(players, sandbox, secrets, seconds, workers)
