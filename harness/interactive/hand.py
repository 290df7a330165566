"""One hand at the table: the engine deals it, and the person decides."""

from collections import Counter

import numpy as np

from bj_bench.engine import RANKS, VALUES, Round, Rules, hand_total
from bj_bench.engine.actions import HIT, STAND
from bj_bench.engine.arrays import Counts
from bj_bench.engine.cards import BLACKJACK, count_ranks, is_natural, rank_index
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.events import current_hand
from bj_bench.engine.history import finished_rounds
from bj_bench.engine.odds.draws import by_value
from bj_bench.engine.odds.finals import Croupier
from bj_bench.engine.odds.gains import Position, hand_gains
from bj_bench.engine.rules import CHIP
from bj_bench.engine.rulesets.betting.table import BettingTable

from .shoes import Shoe

RULES = Rules(preset="betting")

_GAME = np.arange(1)


class LiveHand:
    """The engine plays the hand for one chip. The ledger keeps the real bet, which has no limit."""

    def __init__(self, shoe: Shoe, bet: int) -> None:
        self._shoe, self._bet = shoe, bet
        cards = bytes(map(rank_index, shoe.next_hand()))
        self._table = BettingTable(Decks.from_rows([cards]), RULES)
        self._table.act(self._table.begin(_GAME), np.array([CHIP]))

    @property
    def cards(self) -> tuple[str, ...]:
        return current_hand(self._table.log(0))

    @property
    def up_card(self) -> str:
        return RANKS[int(self._table.up_card[0])]

    @property
    def outcome(self) -> Round | None:
        """The finished round, or None while the player still has a choice."""
        rounds = finished_rounds(self._table.log(0))
        return rounds[0]._replace(bet=self._bet) if rounds else None

    def play(self, *, hit: bool) -> None:
        self._table.act(_GAME, np.array([HIT if hit else STAND]))

    def odds(self) -> tuple[float, float, float]:
        """Return the gain per unit bet of hitting and of standing, and the chance of a bust."""
        unseen, discards = self._shoe.piles(drawn=len(self.cards) + 1)
        piles = _by_value(unseen), _by_value(discards)
        position = Position(Croupier.showing(VALUES[self.up_card]), *piles, RULES)
        hit, stand, _ = hand_gains(hand_total(self.cards), position)
        busts = sum(
            unseen[card] for card in unseen if hand_total([*self.cards, card])[0] > BLACKJACK
        )
        return hit, stand, busts / unseen.total()


def reason(hand: Round) -> str:
    """Return the key of the message that says who won, and why."""
    (player, _), (croupier, _) = hand_total(hand.player), hand_total(hand.croupier)
    if player > BLACKJACK:
        return "both bust" if croupier > BLACKJACK else "player busts"
    if is_natural(hand.player) or is_natural(hand.croupier):
        return f"{hand.winner} natural" if hand.winner else "two naturals"
    if croupier > BLACKJACK:
        return "croupier busts"
    return f"{hand.winner} nearer" if hand.winner else "equal"


def _by_value(cards: Counter[str]) -> Counts:
    return by_value(count_ranks(cards))
