"""Writing generated decks to files."""

from os import PathLike
from pathlib import Path

from bj_bench.engine import InputError, Rules
from bj_bench.engine.decks.awkward import awkward_decks
from bj_bench.engine.decks.files import format_deck

from ..core.arguments import check_range, type_checked, warn
from ..core.batches import batches
from ..core.deck_sources import GeneratedDecks, choose_seed, seed_warnings
from ..store.layout import deck_file_name, deck_files_in

MAX_FILES = 100_000


@type_checked
def write_decks(
    count: int,
    out: str | PathLike[str],
    *,
    seed: str | int | None = None,
    packs: int = 1,
    overwrite: bool = False,
) -> str:
    """Write shuffled decks to `out`, one to a file, and return the seed that was used.

    They are the decks that a run with the same seed plays. With no seed, a secret one is drawn.
    """
    check_range("the number of deck files", count, MAX_FILES)
    folder, seed = Path(out), choose_seed(seed)
    source = GeneratedDecks(count, packs, seed)
    old_files = deck_files_in(folder)
    if old_files and not overwrite:
        raise InputError(f"{folder}: already holds decks; choose another, or pass --overwrite")
    warn(seed_warnings(seed))

    folder.mkdir(parents=True, exist_ok=True)
    for file in old_files:
        file.unlink()
    for indexes in batches(source):
        decks = source.take(indexes)
        for row, index in enumerate(indexes):
            text = format_deck(decks.ranks(row))
            (folder / deck_file_name(index + 1, count)).write_bytes(text.encode())
    return seed


@type_checked
def write_awkward_decks(out: str | PathLike[str], *, overwrite: bool = False) -> list[Path]:
    """Write decks that test the corner cases of the rules to `out`, and return their files.

    Each is written twice: to be dealt from the file's start, and from its end.
    """
    decks = {
        Path(out, f"{name.replace(' ', '_')}.top_{top}.txt"): deck
        for top in ("first", "last")
        for name, deck in awkward_decks(Rules(top=top)).items()
    }
    if any(file.exists() for file in decks) and not overwrite:
        raise InputError(f"{out}: already holds awkward decks; choose another, or pass --overwrite")
    Path(out).mkdir(parents=True, exist_ok=True)
    for file, deck in decks.items():
        file.write_bytes(format_deck(deck).encode())
    return list(decks)
