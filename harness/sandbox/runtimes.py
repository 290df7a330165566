"""What Java and Node.js need to run within a player's limits.

`memory_mb` limits address space, and both reserve far more of that than they use. So they get extra
room, and `memory_mb` is the size of their heap.
"""

from dataclasses import replace
from pathlib import Path

from ..core.limits import Limits

_RESERVED_MB = 1024
_NODE = ("--max-old-space-size={heap}",)
_JAVA = (
    "-Xmx{heap}m",
    "-XX:CompressedClassSpaceSize=64m",
    "-XX:ReservedCodeCacheSize=64m",
    "-XX:ActiveProcessorCount=1",  # few threads, and the simplest garbage collector
    "-XX:-UsePerfData",  # which is a file in /tmp
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",  # its warnings would be read as answers
    "-Djava.io.tmpdir=.",  # Java ignores TMPDIR
    "-Dfile.encoding=UTF-8",
)
_OPTIONS = {
    "java": _JAVA,
    "javac": tuple(f"-J{option}" for option in (*_JAVA, "-XX:TieredStopAtLevel=1")),
    "node": _NODE,
    "nodejs": _NODE,
}


def reserves_memory(words: list[str]) -> bool:
    return bool(_options(words))


def with_room_to_reserve(words: list[str], limits: Limits) -> Limits:
    """Return the limits for the process that runs this command."""
    extra = _RESERVED_MB if reserves_memory(words) else 0
    return replace(limits, memory_mb=limits.memory_mb + extra)


def with_memory_options(words: list[str], limits: Limits) -> list[str]:
    """Add a runtime's options before the command's own, which therefore override them."""
    options = (each.format(heap=limits.memory_mb) for each in _options(words))
    return [words[0], *options, *words[1:]]


def _options(words: list[str]) -> tuple[str, ...]:
    without_version = Path(words[0]).stem.rstrip("-0123456789")
    return _OPTIONS.get(without_version, ())
