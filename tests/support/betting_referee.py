"""The betting rules, one card at a time. It shares no code with the engine."""

from support.referee import RANKS, is_soft, total


def winner_of(player, croupier):
    def is_natural(hand):
        return len(hand) == 2 and total(hand) == 21

    if total(player) > 21:
        return "croupier"
    if total(croupier) > 21:
        return "player"
    ours, theirs = ((total(hand), is_natural(hand)) for hand in (player, croupier))
    return None if ours == theirs else "player" if ours > theirs else "croupier"


class BettingReferee:
    """`shuffled(cards, times)` gives so many new orders of some cards."""

    def __init__(self, deck, rules, shuffled):
        self.deck = list(deck if rules.top == "first" else reversed(deck))
        self.rules, self.shuffled = rules, shuffled
        self.pot, self.bank, self.rounds, self.asked = rules.pot, 0, [], []

    def play(self, choose):
        """`choose` is given what is known, and returns a bet, or whether to draw."""
        self.stock, self.discards, self.refilled = self.deck[:], [], False
        if self.rules.reshuffle:
            hands = len(self.deck) // 4
            for stock in [self.deck[:], *self.shuffled(self.deck, max(hands - 1, 0))][:hands]:
                self.stock, self.discards = stock, []
                if self.pot >= 5:
                    self.play_hand(choose)
        else:
            while self.pot >= 5 and not self.refilled and len(self.stock) >= self.rules.cut_card:
                self.play_hand(choose)

    def play_hand(self, choose):
        bet = choose(self.known([], [], None))
        player, croupier = [self.stock.pop(0), self.stock.pop(0)], [self.stock.pop(0)]
        while (
            total(player) < 21 and self.has_a_card() and choose(self.known(player, croupier, bet))
        ):
            player.append(self.stock.pop(0))
        while self.croupier_needs_a_card(croupier) and self.has_a_card():
            croupier.append(self.stock.pop(0))

        winner = winner_of(player, croupier)
        paid = {"player": bet, "croupier": -bet, None: 0}[winner]
        self.pot, self.bank = self.pot + paid, self.bank - paid
        self.discards += self.deck[len(self.discards) :][: len(player + croupier)]
        self.rounds.append((tuple(player), tuple(croupier), winner, bet))

    def croupier_needs_a_card(self, hand):
        return total(hand) < (18 if self.rules.soft_17 == "hit" and is_soft(hand) else 17)

    def has_a_card(self):
        if not self.stock and not self.refilled and not self.rules.reshuffle:
            (self.stock,), self.discards = self.shuffled(self.discards, 1), []
            self.refilled = True
        return bool(self.stock)

    def known(self, player, croupier, bet):
        self.asked.append(
            {
                "hand": tuple(player),
                "total": total(player),
                "up_card": "".join(croupier),
                "cards_left": len(self.stock),
                "unseen": {rank: self.stock.count(rank) for rank in RANKS},
                "discards": {rank: self.discards.count(rank) for rank in RANKS},
                "history": tuple(self.rounds),
                "pot": self.pot,
                "bet": bet,
            }
        )
        return self.asked[-1]
