"""Each awkward deck is a whole pack, and forces the corner that it is named for."""

import pytest

from bj_bench.engine import Rules
from bj_bench.engine.decks.awkward import awkward_decks
from support.referee import EVERY_SETTING, RANKS, is_soft, referee, total

# What holds of the first round's hands.
OPENINGS = {
    "21 against 21": lambda player, croupier: total(player) == total(croupier) == 21,
    "a drawn 21": lambda player, _: total(player) == 21 and len(player) > 2,
    "a soft 17": lambda _, croupier: total(croupier[:2]) == 17 and is_soft(croupier[:2]),
    "a hard 17 with an ace": lambda _, croupier: total(croupier) == 17 and croupier[2:] == ("A",),
    "several aces": lambda _, croupier: croupier.count("A") > 2,
    "a soft 12": lambda player, _: total(player) == 12 and is_soft(player),
    "a hard 12": lambda player, _: total(player) == 12 and not is_soft(player),
    "a tie": lambda player, croupier: total(player) == total(croupier) < 21,
    "the smallest cards first": lambda _, croupier: len(croupier) > 4,
    "every ten first": lambda player, croupier: total(player) == total(croupier) == 20,
}
# What holds of the last round's hands, and the number of cards never dealt.
ENDINGS = {
    "running out in mid-round": lambda player, croupier, left: (
        left == 0 and total(player) < 21 and total(croupier) < 17
    ),
    "a bust on the last card": lambda _, croupier, left: left == 0 and total(croupier) > 21,
    "exactly four cards left": lambda player, croupier, left: len(player + croupier) + left == 4,
    "exactly three cards left": lambda _, __, left: left == 3,
}


@pytest.mark.parametrize("settings", EVERY_SETTING, ids=lambda each: "-".join(each.values()))
def test_each_deck_forces_its_corner(settings):
    decks = awkward_decks(Rules(**settings))
    assert decks.keys() == OPENINGS.keys() | ENDINGS.keys()
    for name, deck in decks.items():
        assert sorted(deck) == sorted(RANKS * 4)
        rounds, _ = referee(deck, lambda known: known["total"] < 12, **settings)
        if name in OPENINGS:
            assert OPENINGS[name](*rounds[0][:2]), name
        else:
            left = len(deck) - sum(len(player + croupier) for player, croupier, *_ in rounds)
            assert ENDINGS[name](*rounds[-1][:2], left), name
