"""One hand at the table: the engine deals it, and the person decides."""

from bj_bench.engine import RANKS, VALUES, Round, Rules, hand_total
from bj_bench.engine.actions import HIT, STAND
from bj_bench.engine.cards import BLACKJACK, count_ranks, is_natural, rank_index
from bj_bench.engine.events import current_hand
from bj_bench.engine.history import finished_rounds
from bj_bench.engine.odds.draws import by_value
from bj_bench.engine.odds.finals import Croupier
from bj_bench.engine.odds.gains import Position, hand_gains
from bj_bench.engine.rules import CHIP
from bj_bench.engine.rulesets.betting.single import BettingGame

from .shoes import Shoe

RULES = Rules(preset="betting")


class LiveHand:
    """The engine plays the hand for one chip. The ledger keeps the real bet, which has no limit."""

    def __init__(self, shoe: Shoe, bet: int) -> None:
        self._shoe, self._bet = shoe, bet
        self._game = BettingGame(bytes(map(rank_index, shoe.next_hand())), RULES, key=b"")
        self._game.act(CHIP)

    @property
    def cards(self) -> tuple[str, ...]:
        return current_hand(bytes(self._game.log))

    @property
    def up_card(self) -> str:
        return RANKS[self._game.up_card]

    @property
    def outcome(self) -> Round | None:
        """The finished round, or None while the player still has a choice."""
        rounds = finished_rounds(bytes(self._game.log))
        return rounds[0]._replace(bet=self._bet) if rounds else None

    def play(self, *, hit: bool) -> None:
        self._game.act(HIT if hit else STAND)

    def odds(self) -> tuple[float, float, float]:
        """Return the gain per unit bet of hitting and of standing, and the chance of a bust."""
        unseen, discards = self._shoe.piles(drawn=len(self.cards) + 1)
        piles = by_value(count_ranks(unseen)), by_value(count_ranks(discards))
        position = Position(Croupier.showing(VALUES[self.up_card]), *piles, RULES)
        hit, stand, _ = hand_gains(self._game.player, position)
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
