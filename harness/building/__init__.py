"""Building entries from their source, in the sandbox."""

from dataclasses import replace
from pathlib import Path

from ..entrants.entrant import Entrant
from ..entrants.kinds import Source


def built(
    entrants: list[Entrant], sandbox: str, secrets: list[Path], seconds: float, workers: int
) -> tuple[list[Entrant], list[str]]:
    """Build each source once, in parallel. Return the entrants, and warnings for the organiser."""
    players = [entrant.player for entrant in entrants]
    if not any(isinstance(player, Source) for player in players):
        return entrants, []
    from .builder import build_all  # most runs need not import it

    players, warnings = build_all(players, sandbox, secrets, seconds, workers)
    return [replace(old, player=new) for old, new in zip(entrants, players, strict=True)], warnings
