"""Tournaments. Each command of `bj-bench` is one of these functions.

They are loaded on first use, so that `--help` and a starting worker import only what they need.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bj_bench.harness.deck_writer import write_decks
    from bj_bench.harness.exhibition import Exhibition, play
    from bj_bench.harness.results import Results
    from bj_bench.harness.tournament import run

__all__ = ["Exhibition", "Results", "play", "run", "write_decks"]

_MODULES = {
    "Exhibition": "exhibition",
    "Results": "results",
    "play": "exhibition",
    "run": "tournament",
    "write_decks": "deck_writer",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
