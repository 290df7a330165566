"""The casino rules, one card at a time. It shares no code with the engine."""

from dataclasses import dataclass, field
from fractions import Fraction

from support.referee import RANKS, is_soft, low_total, total

HALF = Fraction(1, 2)


@dataclass
class Hand:
    cards: list
    bet: int
    actions: list = field(default_factory=list)

    @property
    def is_natural(self):
        return len(self.cards) == 2 and total(self.cards) == 21 and "split" not in self.actions

    @property
    def is_left_to_beat(self):
        return total(self.cards) <= 21 and not self.is_natural and "surrender" not in self.actions


class CasinoReferee:
    """Money moves between the pot, the table and the bank, and is never made or lost.

    `shuffled(cards)` orders the discards, and `reshuffled(cards, number)` a later round's shoe.
    `choose(known)` answers each question.
    """

    def __init__(self, deck, rules, shuffled, reshuffled, choose):
        self.deck = list(deck if rules.top == "first" else reversed(deck))
        self.rules, self.shuffled, self.reshuffled, self.choose = (
            rules,
            shuffled,
            reshuffled,
            choose,
        )
        self.pot, self.on_the_table, self.bank = Fraction(rules.pot), 0, 0
        self.rounds, self.asked = [], []

    def play(self):
        self.shoe, self.discards, self.refilled = self.deck[:], [], False
        if self.rules.reshuffle:
            while self.may_go_on() and len(self.rounds) < len(self.deck) // 4:
                if self.rounds:
                    self.shoe, self.discards = self.reshuffled(self.deck, len(self.rounds)), []
                self.play_round()
            return
        cut = Fraction(str(self.rules.penetration)) * len(self.deck)
        while self.may_go_on() and len(self.shoe) >= 4 and len(self.discards) < cut:
            self.play_round()
            if self.refilled:
                return

    def may_go_on(self):
        return self.pot >= 5 and len(self.rounds) != self.rules.rounds

    def play_round(self):
        self.croupier, self.hole, self.hands, self.bet, insurance = [], [], [], None, 0
        self.bet = self.stake(self.ask("bet"))
        self.hands = [hand := Hand([self.shoe.pop(0)], self.bet)]
        self.croupier.append(self.shoe.pop(0))
        hand.cards.append(self.shoe.pop(0))
        if self.rules.peek:
            self.hole.append(self.shoe.pop(0))

        if self.croupier == ["A"] and self.pot >= HALF * self.bet and self.ask("insure", hand):
            insurance = self.stake(HALF * self.bet)
        if total(self.croupier + self.hole) != 21:
            for each in self.hands:  # which grows with each split
                self.play_hand(each)

        self.croupier += self.hole or ([self.shoe.pop(0)] if self.has_a_card() else [])
        if any(each.is_left_to_beat for each in self.hands):
            while self.croupier_needs_a_card() and self.has_a_card():
                self.croupier.append(self.shoe.pop(0))
        self.settle(insurance)

    def play_hand(self, hand):
        while True:
            if len(hand.cards) == 1 and self.has_a_card():
                hand.cards.append(self.shoe.pop(0))
            offered = self.offered(hand)
            if len(offered) < 2 or not self.has_a_card():
                return
            action = self.ask("decide", hand, offered)
            if action == "split":
                place = [each is hand for each in self.hands].index(True)
                hand.actions = ["split"]
                self.hands.insert(
                    place + 1, Hand([hand.cards.pop()], self.stake(self.bet), ["split"])
                )
                continue
            hand.actions.append(action)
            if action == "double":
                hand.bet += self.stake(self.bet)
            if action in ("hit", "double"):
                hand.cards.append(self.shoe.pop(0))
            if action != "hit":
                return

    def offered(self, hand):
        rules, cards, was_split = self.rules, hand.cards, "split" in hand.actions
        is_split_ace = was_split and cards[0] == "A"
        if total(cards) >= 21:
            return ()
        offered = ["stand"] if is_split_ace else ["hit", "stand"]
        if len(cards) == 2 and self.pot >= self.bet:
            lowest = {"any": None, "9-11": 9, "10-11": 10}[rules.double]
            is_doubled_total = not lowest or (not is_soft(cards) and lowest <= total(cards) <= 11)
            if (
                is_doubled_total
                and not is_split_ace
                and (rules.double_after_split or not was_split)
            ):
                offered.append("double")
            is_pair = low_total(cards[:1]) == low_total(cards[1:])
            has_room = len(self.hands) < rules.split_hands
            if is_pair and has_room and (rules.resplit_aces or not is_split_ace):
                offered.append("split")
        if len(cards) == 2 and rules.surrender and not was_split:
            offered.append("surrender")
        return tuple(offered)

    def settle(self, insurance):
        has_natural = len(self.croupier) == 2 and total(self.croupier) == 21
        gains = [hand.bet * self.odds(hand, has_natural) for hand in self.hands]
        gain = sum(gains) + (2 * insurance if has_natural else -insurance)
        self.pot, self.on_the_table = self.pot + self.on_the_table + gain, 0
        self.bank -= gain
        self.rounds.append(
            {
                "hands": tuple(
                    (tuple(hand.cards), tuple(hand.actions), hand.bet, won)
                    for hand, won in zip(self.hands, gains, strict=True)
                ),
                "croupier": tuple(self.croupier),
                "winner": "player" if gain > 0 else "croupier" if gain else None,
                "bet": self.bet,
                "insurance": insurance,
                "gain": gain,
            }
        )
        dealt = len(self.croupier) + sum(len(hand.cards) for hand in self.hands)
        self.discards += self.deck[len(self.discards) :][:dealt]

    def odds(self, hand, croupier_has_natural):
        ours, theirs = total(hand.cards), total(self.croupier)
        if hand.is_natural:
            return (
                0 if croupier_has_natural else Fraction(self.rules.natural_pays.replace(":", "/"))
            )
        if croupier_has_natural or ours > 21:
            return -1
        if "surrender" in hand.actions:
            return -HALF
        return 1 if theirs > 21 or ours > theirs else 0 if ours == theirs else -1

    def stake(self, amount):
        assert amount <= self.pot
        self.pot, self.on_the_table = self.pot - amount, self.on_the_table + amount
        return amount

    def croupier_needs_a_card(self):
        hits_17 = self.rules.soft_17 == "hit" and is_soft(self.croupier)
        return total(self.croupier) < (18 if hits_17 else 17)

    def has_a_card(self):
        if not self.shoe and not self.refilled and not self.rules.reshuffle:
            self.shoe, self.discards, self.refilled = self.shuffled(self.discards), [], True
        return bool(self.shoe)

    def ask(self, question, hand=None, offered=()):
        cards = hand.cards if hand else []
        known = {
            "hand": tuple(cards),
            "total": total(cards),
            "soft": is_soft(cards),
            "up_card": "".join(self.croupier),
            "actions": offered,
            "splits": max(len(self.hands) - 1, 0),
            "cards_left": len(self.shoe),
            "unseen": {rank: (self.shoe + self.hole).count(rank) for rank in RANKS},
            "discards": {rank: self.discards.count(rank) for rank in RANKS},
            "pot": self.pot + self.on_the_table,
            "bet": self.bet,
        }
        self.asked.append((question, known))
        return self.choose(question, known)
