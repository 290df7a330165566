"""Flags in plain words."""

from collections.abc import Iterator

from bj_bench.engine.text import counted, listed, printable

from ..core.flags import (
    GLOBAL_STATE,
    IDENTICAL,
    IRREPRODUCIBLE,
    PEEKING,
    PLAYS_AS_CUSTOM,
    UNFAIR_DECKS,
)
from ..core.results import Results
from .verdict import ShowName

# Each follows a player's name.
MEANINGS = {
    PEEKING: (
        "had luck far beyond chance: either it knows the decks' order, or they are not fair "
        "shuffles. Adjusting would hide that, so look at its score as played."
    ),
    UNFAIR_DECKS: (
        "had luck far beyond chance. That happened to a player that cannot peek, so these decks "
        "are not fair shuffles, and adjusted scores mean little."
    ),
    PLAYS_AS_CUSTOM: "plays exactly as the built-in custom player.",
    GLOBAL_STATE: (
        "carries state from one game into others, as module globals do, so it was played one game "
        "at a time. A Player class, or the view alone, is far faster."
    ),
    IRREPRODUCIBLE: (
        "plays the same cards differently each time, so the seed will not repeat its results. It "
        "was played one game at a time. Random numbers should come from view.rng."
    ),
}


def flag_notes(results: Results, show: ShowName = printable) -> Iterator[str]:
    """Yield a sentence for each flag that the faults and the verdict do not cover."""
    told: set[str] = set()
    for player in results.players:
        if IDENTICAL in player.flags and player.name not in told:
            told.update(player.identical_to)
            names, decks = (
                listed(map(show, [player.name, *player.identical_to])),
                counted(player.decks, "deck"),
            )
            yield f"{names} made identical decisions throughout {decks}."
        for flag in player.flags:
            if flag in MEANINGS:
                yield f"{show(player.name)} {MEANINGS[flag]}"
