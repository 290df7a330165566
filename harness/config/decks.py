"""Finding the decks that a config names."""

from bj_bench.engine import Rules

from ..core.deck_sources import DeckFiles, DeckSource, GeneratedDecks
from ..core.document import Document
from .paths import expand
from .schema import DecksSection


def find_decks(
    document: Document, decks: DecksSection, rules: Rules, count: int | None, seed: str
) -> DeckSource:
    """Return `count` generated decks, or the section's deck files if `count` is None."""
    if count is not None:
        return GeneratedDecks(count, decks.packs_under(rules), seed)
    folder, files = document.path.parent, []
    for index, pattern in enumerate(decks.files or []):
        matches = expand(pattern, folder)
        if len(matches) == 1 and matches[0].is_dir():
            matches = expand("*.txt", matches[0])
        if not (matches := [match for match in matches if not match.is_dir()]):
            cause = f"no deck file found at {folder / pattern}"
            raise document.problem(("decks", "files", index), cause)
        files += matches
    return DeckFiles(files)
