"""The betting game, played from a menu by a person."""

import sys
from os import PathLike
from typing import TextIO

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

from ..core.arguments import type_checked
from ..interactive.dialogue import Dialogue
from ..interactive.ledger import Ledger
from ..interactive.menu import Menu
from ..interactive.shoes import FileShoe, FreshPacks
from ..interactive.words import LANGUAGES


@type_checked
def play_table(
    *,
    lang: str = "es",
    seed: str | int | None = None,
    deck: str | PathLike[str] | None = None,
    hint: bool = False,
    max_pot: int | None = None,
    stdin: TextIO | None = None,
    stdout: TextIO | None = None,
) -> Ledger:
    """Let a person play the betting game from a menu, and return the ledger of their hands.

    The game goes on until they leave or the input ends.

    Args:
        lang: The menu's language, "es" or "en".
        seed: Deal the same hands again.
        deck: Deal this file's cards in order, in place of a fresh pack for each hand.
        hint: Show the odds at each decision.
        max_pot: Refuse money that would take the pot above this.
    """
    if lang not in LANGUAGES:
        raise InputError(f"lang must be {' or '.join(map(repr, LANGUAGES))}, not {quoted(lang)}")
    if max_pot is not None and max_pot < 0:
        raise InputError(f"the largest pot cannot be negative, as {max_pot} is")
    shoe = FreshPacks(seed) if deck is None else FileShoe(deck, seed)
    dialogue = Dialogue(LANGUAGES[lang], stdin or sys.stdin, stdout or sys.stdout)
    return Menu(dialogue, shoe, hint=hint, max_pot=max_pot).run()
