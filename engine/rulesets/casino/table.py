"""How a round is dealt, played and paid under the casino rules."""

from abc import abstractmethod
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ...actions import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER
from ...arrays import Mask
from ...cards import BLACKJACK, RANKS, VALUES
from ...decks.array import Decks
from ...events import MOVE, SPLIT_CARD, TO_CROUPIER, TO_PLAYER, terms_event
from ...offers import HIT_OR_STAND, INSURANCE, NOTHING, two_card_offers
from ...payouts import BET, HALF_BET, NATURAL, SURRENDERED, hand_payout, insurance_payout
from ...rules import CHIP, CROUPIER_STANDS_ON, MOST_HANDS, Rules
from ...turn import Turn
from ..hands import Games, split
from ..money_table import MoneyTable
from ..table import Moves

Bytes = NDArray[np.uint8]

_ACE = RANKS.index("A")
_VALUE = np.array([*VALUES.values()], np.uint8)
_RESULTS = SURRENDERED + 1  # a doubled hand's result has this added to it
_IS_LIVE = np.arange(2 * _RESULTS) % _RESULTS <= BLACKJACK  # results that make the croupier draw
_INSURANCE_PAYOUTS = np.array([*map(insurance_payout, range(_RESULTS))], np.int8)
_EVENTS_FOR_A_CARD = 3  # sets the logs' first width; they grow if a game needs more
_EVENTS_FROM_A_MOVE, _CARDS_FOR_A_MOVE = 48, 24  # more than one move can log, or deal
_MOST_AT_STAKE = 2 * MOST_HANDS * BET + HALF_BET


class CasinoTable(MoneyTable):
    """Plays the casino rules in many games at once. A subclass says where the cards come from.

    The methods that play a hand leave in `_offers` what its player is to be asked. With `NOTHING`
    there, the hand is finished, and its result is in `_result`.
    """

    longest_round = MOST_HANDS * BLACKJACK + CROUPIER_STANDS_ON

    def __init__(self, decks: Decks, rules: Rules) -> None:
        count, width = decks.cards.shape
        dealt = width * 5 // 4 if rules.reshuffle else rules.cards_to_the_cut(width)
        log_width = _EVENTS_FOR_A_CARD * rules.cards_used(dealt) + _EVENTS_FROM_A_MOVE
        super().__init__(decks, rules, width + self.longest_round, log_width)
        self._two_card_offers = _every_offer(rules)
        self._payouts = _every_payout(rules.natural_pays)
        self._offers, self._result, self._hole_card = np.zeros((3, count), np.uint8)
        self._first, self._second = np.zeros((2, count), np.uint8)  # cards of the hand in play
        self._at_stake = np.zeros(count, np.uint8)  # in tenths of the opening bet
        self._insured = np.zeros(count, np.bool_)
        self._splits = np.zeros(count, np.uint8)
        self._waiting = np.zeros(count, np.uint8)  # how many split hands are still to be played
        # A row has finished hands' results from the left, and waiting hands' cards from the right.
        self._split_hands = np.zeros((count, MOST_HANDS), np.uint8)
        # Most moves are made far from the end of any shoe or pot, and can skip checking them.
        self._may_lack_cards = self._may_lack_money = True

    @abstractmethod
    def prepare_shoes(self, games: Games) -> Mask:
        """Get the shoes ready for the next round, and tell which games have a next round."""

    def set_up(self, games: Games) -> None:
        self._offers[games] = self._waiting[games] = 0
        super().set_up(games)

    def make_moves(self, games: Games, moves: Moves) -> Games:
        self._may_lack_cards = (self._bottom - self._next_card).min() < _CARDS_FOR_A_MOVE
        self._may_lack_money = self.pot.min() * CHIP < _MOST_AT_STAKE * self.rules.max_bet
        is_bet = self.waits_for_bet(games)
        peeking = [games[:0]]
        if (betting := is_bet.nonzero()[0]).size:
            peeking.append(self._deal(games.take(betting), moves.take(betting)))
        if (answering := (~is_bet).nonzero()[0]).size:
            answers = moves.take(answering).astype(np.uint8)
            peeking.append(self._answer(games.take(answering), answers))
        self._peek(np.concatenate(peeking))

        finished = self._with_hand_finished(games)
        if (splitting := finished.compress(self._waiting.take(finished) > 0)).size:
            self._go_to_next_hands(splitting)
            finished = self._with_hand_finished(finished)
        if finished.size:
            self._finish_round(finished)
        self.keep_room_in_logs(_EVENTS_FROM_A_MOVE)
        return finished

    def play_on(self, games: Games) -> None:
        goes_on = self.prepare_shoes(games)
        if self.rules.rounds:
            goes_on &= self._rounds.take(games) < self.rules.rounds
        self.await_bets(games, goes_on)

    def waits_for_bet(self, games: Games) -> Mask:
        return np.equal(self._offers.take(games), NOTHING)

    def by_question(self, games: Games) -> list[Games]:
        offers = self._offers.take(games)
        betting, insuring = offers == NOTHING, offers == INSURANCE
        return [games.compress(asked) for asked in (betting, insuring, ~(betting | insuring))]

    def legal_actions(self, games: Games) -> Bytes:
        return self._offers.take(games)

    def turn(self, games: Games, *, with_logs: bool = True) -> Turn:
        offers = self._offers.take(games).tobytes()
        return super().turn(games, with_logs=with_logs)._replace(offers=offers)

    def can_draw(self, games: Games) -> Mask:
        return super().can_draw(games) if self._may_lack_cards else np.ones(len(games), np.bool_)

    def _deal(self, games: Games, bets: Moves) -> Games:
        """Deal a round, and return the games that are not asked about insurance."""
        self.take_bets(games, bets)
        self._at_stake[games], self._splits[games], self._insured[games] = BET, 0, False
        first, up_card, second, *hole_card = self.take(games, 3 + self.rules.peek)
        self._first[games], self.up_card[games], self._second[games] = first, up_card, second
        if hole_card:
            (self._hole_card[games],) = hole_card
        self.player.begin(games, first, second)
        self.croupier.begin(games, up_card)
        self.count_as_seen(games, first, up_card, second)
        shown = TO_PLAYER + first, TO_CROUPIER + up_card, TO_PLAYER + second
        self.announce(games, terms_event(self.rules), *shown)

        asked = up_card == _ACE
        asked[asked] = self._can_pay(games.compress(asked), HALF_BET)
        insuring, playing = split(games, asked)
        self._offers[insuring] = INSURANCE
        return playing

    def _answer(self, games: Games, moves: Bytes) -> Games:
        """Make the moves, and return the games in which they answer an offer of insurance."""
        self.announce(games, MOVE + moves)
        self._offers[games] = NOTHING
        for code, make_move in (
            (STAND, self._stand),
            (HIT, self._hit),
            (DOUBLE, self._double),
            (SPLIT, self._split),
            (SURRENDER, self._surrender),
            (INSURE, self._insure),
        ):
            if (moving := games.compress(moves == code)).size:
                make_move(moving)
        return games.compress((moves == DECLINE) | (moves == INSURE))

    def _insure(self, games: Games) -> None:
        self._at_stake[games] += HALF_BET
        self._insured[games] = True

    def _peek(self, games: Games) -> None:
        """End the round if either side has a natural, or else offer the first decision."""
        offers = self._offers_on_two_cards(games)
        if self.rules.peek:
            hole_cards = _VALUE.take(self._hole_card.take(games))
            offers *= self.croupier.total(games) + hole_cards != BLACKJACK
        ended = self._offer(games, offers)
        self._result[ended.compress(self.player.total(ended) == BLACKJACK)] = NATURAL

    def _stand(self, games: Games) -> None:
        self._result[games] = self.player.total(games)

    def _hit(self, games: Games) -> None:
        self.draw(games, self.player)
        self._offer(games, (self.player.total(games) < BLACKJACK) * np.uint8(HIT_OR_STAND))

    def _double(self, games: Games) -> None:
        self._at_stake[games] += BET
        self.draw(games, self.player)
        self._result[games] = self.player.total(games) + _RESULTS

    def _surrender(self, games: Games) -> None:
        self._result[games] = SURRENDERED

    def _split(self, games: Games) -> None:
        self._at_stake[games] += BET
        self._splits[games] += 1
        self._waiting[games] += 1
        self._split_hands[games, MOST_HANDS - self._waiting[games]] = self._second[games]
        self._begin_split_hand(games, self._first[games])

    def _go_to_next_hands(self, games: Games) -> None:
        """Begin the waiting split hands in turn, until one needs a decision or none is left."""
        while games.size:
            waiting = self._waiting[games]
            self._split_hands[games, self._splits[games] - waiting] = self._result[games]
            self._waiting[games] = waiting - 1
            self._begin_split_hand(games, self._split_hands[games, MOST_HANDS - waiting])
            games = self._with_hand_finished(games.compress(waiting > 1))

    def _with_hand_finished(self, games: Games) -> Games:
        return games.compress(self._offers.take(games) == NOTHING)

    def _begin_split_hand(self, games: Games, first: Bytes) -> None:
        self._first[games] = first
        self.player.begin(games, first)
        self.announce(games, SPLIT_CARD + first)
        drawing = games.compress(self.can_draw(games))
        (self._second[drawing],) = self.take(drawing, 1)
        self.show(drawing, self.player, self._second[drawing])
        self._offer(games, self._offers_on_two_cards(games))

    def _offers_on_two_cards(self, games: Games) -> Bytes:
        cards = self._first.take(games) * np.uint8(len(RANKS)) + self._second.take(games)
        terms = self._splits.take(games) * np.uint8(2) + self._can_pay(games, BET)
        return self._two_card_offers.take(terms.astype(np.uint16) * len(RANKS) ** 2 + cards)

    def _offer(self, games: Games, offers: Bytes) -> Games:
        """Set the offers, and return the games that stand for lack of an offer or of a card."""
        self._offers[games] = offers = offers * self.can_draw(games)
        self._stand(standing := games.compress(offers == NOTHING))
        return standing

    def _can_pay(self, games: Games, tenths: int) -> Mask:
        if not self._may_lack_money:
            return np.ones(len(games), np.bool_)
        needed = (self._at_stake.take(games) + np.uint8(tenths)) * self._bet.take(games)
        return needed <= self.pot.take(games) * CHIP

    def _finish_round(self, games: Games) -> None:
        if self.rules.peek:
            self.show(games, self.croupier, self._hole_card.take(games))
        else:
            self.draw(games.compress(self.can_draw(games)), self.croupier)
        has_natural = self.croupier.total(games) == BLACKJACK

        result, were_split = self._result.take(games), np.flatnonzero(self._splits.take(games) > 0)
        earlier, was_played = self._earlier_hands(games.take(were_split))
        is_contested = _IS_LIVE.take(result)
        is_contested[were_split] |= (_IS_LIVE[earlier] & was_played).any(axis=1)
        self.draw_for_croupier(games.compress(is_contested))

        croupier = self.croupier.total(games) + has_natural * np.uint8(NATURAL - BLACKJACK)
        payouts = self._payouts.ravel().take(result.astype(np.uint16) * _RESULTS + croupier)
        against = croupier[were_split, np.newaxis]
        payouts[were_split] += (self._payouts[earlier, against] * was_played).sum(axis=1)
        insured = np.flatnonzero(self._insured.take(games))
        payouts[insured] += _INSURANCE_PAYOUTS[croupier[insured]]
        self.pay(games, payouts * (self._bet.take(games) // CHIP))

    def _earlier_hands(self, games: Games) -> tuple[Bytes, Mask]:
        """Return the results of all but each round's last hand, and which entries are in use."""
        return self._split_hands[games], np.arange(MOST_HANDS) < self._splits[games, np.newaxis]


@cache
def _every_offer(rules: Rules) -> Bytes:
    ranks = range(len(RANKS))
    offers = [
        two_card_offers(rules, first, second, splits, can_pay)
        for splits, can_pay, first, second in product(
            range(MOST_HANDS), (False, True), ranks, ranks
        )
    ]
    return np.array(offers, np.uint8)


@cache
def _every_payout(natural_pays: str) -> NDArray[np.int8]:
    """Tabulate payouts, with a row for each result of a hand and a column for the croupier's."""
    results = range(_RESULTS)
    payouts = [[hand_payout(ours, theirs, natural_pays) for theirs in results] for ours in results]
    return np.vstack([payouts, np.multiply(payouts, 2)]).astype(np.int8)
