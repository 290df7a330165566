"""What a submitted player may use, and what it did use."""

from dataclasses import dataclass

MAX_OUTPUT = 64 * 1024  # bytes kept of what a player prints
MAX_THREADS = 256
TICK = 0.05  # seconds between checks of a player's limits


@dataclass(frozen=True)
class Limits:
    deck_seconds: float = 1  # CPU time for each deck, pooled over a batch
    start_seconds: float = 10  # to import the player
    memory_mb: int = 1024  # address space
    faults: int = 10  # this many faults disqualify a player
    fault_rate: float = 0.02  # exceptions and illegal answers must also pass this share of decks
    scratch_mb: int = 64  # what a player may write to files
    build_seconds: float = 120  # to compile an entry


DEFAULT_LIMITS = Limits()


@dataclass
class Usage:
    seconds: float = 0  # over its games, in all
    start_seconds: float = 0  # its slowest start
    memory_mb: float = 0  # its largest address space

    def add(self, other: "Usage") -> None:
        self.seconds += other.seconds
        self.start_seconds = max(self.start_seconds, other.start_seconds)
        self.memory_mb = max(self.memory_mb, other.memory_mb)
