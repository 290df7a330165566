"""Whole, legal decks that each lead the cautious player into one corner case of the rules."""

from ..actions import Action
from ..rules import DEFAULT_RULES, Rules
from .shuffle import shuffled_decks

RUNS_OUT = "running out in mid-round"

_SEED = "awkward"

# The first cards, in the order dealt: player, croupier, player, croupier, then the draws.
_OPENINGS = {
    "21 against 21": "A A K K",
    "a drawn 21": "5 9 6 7 K",
    "a soft 17": "K A 8 6 4",
    "a hard 17 with an ace": "K 6 8 Q A 4",
    "several aces": "K A Q A A A 5",
    "a soft 12": "A 9 A 8 A A",
    "a hard 12": "10 9 2 8",
    "a tie": "K Q 8 8",
    "the smallest cards first": "2 2 2 2 A A A A 3 3 3 3 4 4 4 4",
    "every ten first": "10 J Q K 10 J Q K 10 J Q K 10 J Q K",
}
# These are for a player that splits and insures.
_OPENINGS_WITH_PAIRS = {
    "a pair split three times": "8 6 8 K 8 8 K K 9 9",
    "a double after a split": "8 6 8 K 3 2 2",
    "split aces": "A 6 A K A K",
    "a pair against a natural": "8 A 8 K",
}


# The number of the seed's first deck that ends in each way, whatever `soft_17` is.
_ENDINGS = {
    RUNS_OUT: 93,
    "a bust on the last card": 2,
    "exactly four cards left": 0,
    "exactly three cards left": 5,
}


def awkward_decks(rules: Rules = DEFAULT_RULES) -> dict[str, list[str]]:
    """Return a deck for each corner case, written in the order that `rules.top` expects.

    The cases belong to the workshop rules. Under other rules these are merely unusual decks, but
    rules with splitting get a few more of their own.
    """
    openings = _OPENINGS | (_OPENINGS_WITH_PAIRS if Action.SPLIT in rules.spec.actions else {})
    decks = {name: _beginning_with(cards.split()) for name, cards in openings.items()}
    decks |= {name: _shuffled(number) for name, number in _ENDINGS.items()}
    return {name: deck if rules.top == "first" else deck[::-1] for name, deck in decks.items()}


def _shuffled(number: int) -> list[str]:
    return shuffled_decks(_SEED, range(number, number + 1)).ranks(0)


def _beginning_with(opening: list[str]) -> list[str]:
    rest = _shuffled(0)
    for card in opening:
        rest.remove(card)
    return opening + rest
