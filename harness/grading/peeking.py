"""Whether a whole program's custom player seems to have looked at the deck."""

from collections.abc import Sequence

import numpy as np

from bj_bench.engine import Round, Rules
from bj_bench.engine.cards import rank_index
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.events import TO_CROUPIER, TO_PLAYER
from bj_bench.engine.rulesets.registry import rule_set

from ..core.metrics import WINS
from ..stats.peeking import PeekingTest

FALSE_ALARMS = 1e-3  # more than a run allows: there are few decks, and cheating is easy


def is_beyond_chance(
    games: Sequence[tuple[list[str], Sequence[Round]]], rules: Rules, tests: int = 1
) -> bool:
    """Test the luck of these games. Each is a deck, and the rounds correctly dealt from it.

    The chance of a false alarm is shared among all the `tests` of one program.
    """
    if not games:
        return False
    decks = Decks.from_rows([bytes(map(rank_index, deck)) for deck, _ in games])
    width = decks.cards.shape[1]
    logs = b"".join(_cards_as_shown(rounds).ljust(width, b"\0") for _, rounds in games)
    test = PeekingTest(FALSE_ALARMS / tests)
    rows = np.frombuffer(logs, np.uint8).reshape(-1, width)
    test.add(*rule_set(rules).luck.measure(rows, decks, rules, WINS.name))
    return test.beyond_chance


def _cards_as_shown(rounds: Sequence[Round]) -> bytes:
    events = []
    for each in rounds:
        first, *draws = (TO_PLAYER + rank_index(card) for card in each.player)
        up_card, *later = (TO_CROUPIER + rank_index(card) for card in each.croupier)
        events += [first, up_card, *draws, *later]
    return bytes(events)
