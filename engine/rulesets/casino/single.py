"""The casino rules for one game, card by card."""

from collections.abc import Iterator
from itertools import islice

from ...actions import DECLINE, DOUBLE, HIT, INSURE, SPLIT, SURRENDER
from ...cards import BLACKJACK, NO_HAND, RANKS, VALUES, add_card
from ...decks.dealing import RandomPlaces, round_seeds
from ...events import MOVE, SPLIT_CARD, terms_event
from ...offers import HIT_OR_STAND, INSURANCE, two_card_offers
from ...payouts import BET, HALF_BET, NATURAL, SURRENDERED, hand_payout, insurance_payout
from ...rules import CARDS_IN_A_DEAL, CHIP, Rules
from ..money_game import MoneyGame

_VALUE = [*VALUES.values()]


class CasinoGame(MoneyGame):
    def __init__(self, deck: bytes, rules: Rules, key: bytes, number: int = 0) -> None:
        super().__init__(deck, rules, key, number)
        self._whole_deck = self.unseen.copy()
        rounds = rules.most_rounds(len(deck)) if rules.reshuffle else 0
        self._seeds: list[int] = round_seeds(key, number, rounds).tolist() if rounds else []
        self._places: Iterator[int] = iter(())  # of the round's cards that are not yet in the stock
        self._rounds = 0
        self._play_on()

    def act(self, move: int) -> None:
        if self.waits_for_bet:
            self._deal(bet=move)
            return
        self.log.append(MOVE + move)
        if move in (DECLINE, INSURE):
            self._insured = move == INSURE
            self._at_stake += HALF_BET * self._insured
            self._peek()
        elif move == HIT:
            self.give_player(self.stock.pop())
            self._offer(HIT_OR_STAND if self.player[0] < BLACKJACK else 0)
        elif move == DOUBLE:
            self._at_stake += BET
            self.give_player(self.stock.pop())
            self._finish_hand(self.player[0], bets=2)
        elif move == SPLIT:
            self._at_stake += BET
            self._waiting.append(self._second)
            self._begin_split_hand(self._first)
        else:
            self._finish_hand(SURRENDERED if move == SURRENDER else self.player[0])

    def can_draw(self) -> bool:
        if not self.stock:
            self.stock = self._next_cards(1)
        return super().can_draw()

    def _play_on(self) -> None:
        if self._rounds == (len(self._seeds) if self.rules.reshuffle else self.rules.rounds):
            self.await_bet(has_cards=False)
        elif self.rules.reshuffle:  # the first round keeps the deck's order
            seed, size = self._seeds[self._rounds], len(self._deck)
            self._places = RandomPlaces(seed, size) if self._rounds else iter(range(size))
            self.stock, self.unseen = self._next_cards(CARDS_IN_A_DEAL), self._whole_deck.copy()
            self.await_bet(has_cards=True)
        else:
            size, left = len(self._deck), len(self.stock)
            before_the_cut = size - left < self.rules.cards_to_the_cut(size)
            self.await_bet(self._may_refill and before_the_cut and left >= CARDS_IN_A_DEAL)

    def _next_cards(self, count: int) -> list[int]:
        """Take a reshuffled round's next cards, with the top one last, as the stock has it."""
        return [self._deck[place] for place in islice(self._places, count)][::-1]

    def _deal(self, bet: int) -> None:
        self.take_bet(bet)
        self._rounds += 1
        self.log.append(terms_event(self.rules))
        self._at_stake, self._insured = BET, False
        self._finished: list[tuple[int, int]] = []  # each hand's result, and its number of bets
        self._waiting: list[int] = []  # the first cards of split hands; the last is played next
        self._first, self.up_card, self._second = (self.stock.pop() for _ in range(3))
        self._hole_card = self.stock.pop() if self.rules.peek else None
        self.give_player(self._first)
        self.give_croupier(self.up_card)
        self.give_player(self._second)
        if RANKS[self.up_card] == "A" and self._can_pay(HALF_BET):
            self.offers = INSURANCE
        else:
            self._peek()

    def _peek(self) -> None:
        hole_card = 0 if self._hole_card is None else _VALUE[self._hole_card]
        if self.player[0] == BLACKJACK:
            self._finish_hand(NATURAL)
        elif self.croupier[0] + hole_card == BLACKJACK:
            self._finish_hand(self.player[0])
        else:
            self._offer_on_two_cards()

    def _begin_split_hand(self, first: int) -> None:
        self._first, self.player = first, add_card(*NO_HAND, _VALUE[first])
        self.log.append(SPLIT_CARD + first)
        if self.can_draw():
            self._second = self.stock.pop()
            self.give_player(self._second)
        self._offer_on_two_cards()

    def _offer_on_two_cards(self) -> None:
        splits, can_pay = len(self._finished) + len(self._waiting), self._can_pay(BET)
        self._offer(two_card_offers(self.rules, self._first, self._second, splits, can_pay))

    def _offer(self, offers: int) -> None:
        """Ask the player, or stand if there is nothing to offer or no card to draw."""
        if offers and self.can_draw():
            self.offers = offers
        else:
            self._finish_hand(self.player[0])

    def _can_pay(self, tenths: int) -> bool:
        return (self._at_stake + tenths) * self._bet // CHIP <= self.pot

    def _finish_hand(self, result: int, bets: int = 1) -> None:
        self._finished.append((result, bets))
        if self._waiting:
            self._begin_split_hand(self._waiting.pop())
        else:
            self._finish_round()

    def _finish_round(self) -> None:
        if self._hole_card is not None:
            self.give_croupier(self._hole_card)
        elif self.can_draw():
            self.give_croupier(self.stock.pop())
        has_natural = self.croupier[0] == BLACKJACK
        if any(result <= BLACKJACK for result, _ in self._finished):
            self.draw_for_croupier()

        croupier, pays = NATURAL if has_natural else self.croupier[0], self.rules.natural_pays
        payout = sum(bets * hand_payout(result, croupier, pays) for result, bets in self._finished)
        payout += insurance_payout(croupier) * self._insured
        self.pay(payout * self._bet // CHIP)
        self._play_on()
