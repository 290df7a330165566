"""Whether a whole program's custom player seems to have looked at the deck."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from bj_bench.engine import Round, Rules
from bj_bench.engine.cards import BLACKJACK, VALUES, rank_index
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.events import TO_CROUPIER, TO_PLAYER
from bj_bench.engine.rulesets.registry import rule_set

from ..core.metrics import WINS
from ..stats.peeking import PeekingTest

FALSE_ALARMS = 1e-3  # more than a run allows: there are few decks, and cheating is easy


DealtGames = Sequence[tuple[list[str], Sequence[Round]]]  # each a deck, and its rounds


def is_beyond_chance(games: DealtGames, rules: Rules, false_alarms: float = FALSE_ALARMS) -> bool:
    """Test the luck of all the cards shown, which any kind of peeking changes in the end."""
    if not games:
        return False
    decks = Decks.from_rows([bytes(map(rank_index, deck)) for deck, _ in games])
    width = decks.cards.shape[1]
    logs = b"".join(_cards_as_shown(rounds).ljust(width, b"\0") for _, rounds in games)
    test = PeekingTest(false_alarms)
    rows = np.frombuffer(logs, np.uint8).reshape(-1, width)
    test.add(*rule_set(rules).luck.measure(rows, decks, rules, WINS.name))
    return test.beyond_chance


def foresees_busts(games: DealtGames, false_alarms: float) -> bool:
    """Test the luck of the player's hits alone, which shows a look at the next card far sooner.

    No game may be missing or cut short, since a bust may be what makes a program fail.
    """
    survived, chance = np.reshape([hit for game in games for hit in _hits(*game)], (-1, 2)).T
    test, luck = PeekingTest(false_alarms), survived - chance
    test.add(luck, (luck**2 + 2 * chance * (1 - chance)) / 3)
    return test.beyond_chance


def _hits(deck: list[str], rounds: Sequence[Round]) -> Iterator[tuple[bool, float]]:
    """Yield whether the player survived each hit, and the share of unseen cards that allowed it."""
    unseen = Counter(map(_points, deck))
    for each in rounds:
        player, croupier = [*map(_points, each.player)], [*map(_points, each.croupier)]
        unseen.subtract(player[:2] + croupier[:1])
        for held, card in enumerate(player[2:], start=2):
            room = BLACKJACK - sum(player[:held])
            safe = sum(count for points, count in unseen.items() if points <= room)
            yield card <= room, safe / unseen.total()
            unseen[card] -= 1
        unseen.subtract(croupier[1:])


def _points(card: str) -> int:
    """Count an ace as 1, which is what decides a bust."""
    return 1 if card == "A" else VALUES[card]


def _cards_as_shown(rounds: Sequence[Round]) -> bytes:
    events = []
    for each in rounds:
        first, *draws = (TO_PLAYER + rank_index(card) for card in each.player)
        up_card, *later = (TO_CROUPIER + rank_index(card) for card in each.croupier)
        events += [first, up_card, *draws, *later]
    return bytes(events)
