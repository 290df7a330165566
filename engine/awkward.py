"""Whole, legal decks that each force one corner of the rules on the cautious player."""

from collections.abc import Callable
from itertools import count

from bj_bench.engine.cards import BLACKJACK, PACK_SIZE, hand_total
from bj_bench.engine.events import Round
from bj_bench.engine.game import play_game
from bj_bench.engine.rules import CARDS_IN_A_DEAL, CROUPIER_STANDS_ON, DEFAULT_RULES, Rules
from bj_bench.engine.shuffle import shuffled_decks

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


def _cards_in(played: Round) -> int:
    return len(played.player) + len(played.croupier)


def _runs_out(last: Round, left: int) -> bool:
    (player, _), (croupier, _) = hand_total(last.player), hand_total(last.croupier)
    drawing = player < BLACKJACK and croupier < CROUPIER_STANDS_ON
    return drawing and left == 0 and _cards_in(last) > CARDS_IN_A_DEAL


# What must be true of the last round, and of the number of cards left after it.
_ENDINGS: dict[str, Callable[[Round, int], bool]] = {
    RUNS_OUT: _runs_out,
    "a bust on the last card": lambda last, left: (
        left == 0 and hand_total(last.croupier)[0] > BLACKJACK
    ),
    "exactly four cards left": lambda last, left: _cards_in(last) + left == CARDS_IN_A_DEAL,
    "exactly three cards left": lambda last, left: left == CARDS_IN_A_DEAL - 1,
}


def awkward_decks(rules: Rules = DEFAULT_RULES) -> dict[str, list[str]]:
    """Each corner's deck, in the order that these rules would have it written.

    The corners are those of the workshop rules. Under others, these are merely unusual decks.
    """
    decks = {name: _beginning_with(cards.split()) for name, cards in _OPENINGS.items()}
    decks |= {name: _ending_in(corner) for name, corner in _ENDINGS.items()}
    return {name: deck if rules.top == "first" else deck[::-1] for name, deck in decks.items()}


def _shuffled(number: int) -> list[str]:
    return shuffled_decks(_SEED, range(number, number + 1)).ranks(0)


def _beginning_with(opening: list[str]) -> list[str]:
    rest = _shuffled(0)
    for card in opening:
        rest.remove(card)
    return opening + rest


def _ending_in(corner: Callable[[Round, int], bool]) -> list[str]:
    """A deck that ends so whatever the croupier does on a soft 17."""

    def fits(deck: list[str], rules: Rules) -> bool:
        rounds = play_game(deck, lambda view: "hit" if view.total < 12 else "stand", rules=rules)
        return corner(rounds[-1], PACK_SIZE - sum(map(_cards_in, rounds)))

    readings, decks = (Rules(soft_17="stand"), Rules(soft_17="hit")), map(_shuffled, count())
    return next(deck for deck in decks if all(fits(deck, rules) for rules in readings))
