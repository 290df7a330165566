"""What a submitted player may use."""

from dataclasses import dataclass

MAX_OUTPUT = 64 * 1024  # bytes kept of what it prints


@dataclass(frozen=True)
class Limits:
    deck_seconds: float = 1  # CPU time for each deck, pooled over a batch
    start_seconds: float = 10  # to import the player
    memory_mb: int = 1024  # address space
    faults: int = 10  # the fault that disqualifies
