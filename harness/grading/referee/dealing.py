"""Following a game through its deck, by the number of cards that each hand shows."""

from collections import Counter
from itertools import zip_longest

from bj_bench.engine import Rules
from bj_bench.engine.rules import CARDS_IN_A_DEAL

Ranks = tuple[str, ...]
BothHands = tuple[Ranks, Ranks]  # the player's and the croupier's


class Dealing:
    def __init__(self, deck: list[str], rules: Rules) -> None:
        self.place = 0
        self.size = len(deck)
        self.misses = 0  # cards shown that were not the ones due, unless only their order was wrong
        self.strangers = 0  # misses that no other order or place in the deck would explain
        self._deck = tuple(deck if rules.top == "first" else reversed(deck))
        self._spec = rules.spec

    @property
    def left(self) -> int:
        """The number of cards left, which is negative once discards have been drawn."""
        return len(self._deck) - self.place

    def can_draw(self, after: int) -> bool:
        """Tell whether a card can be drawn once the round has taken `after` cards."""
        return after < (len(self._deck) if self._spec.reuses_discards else self.left)

    def due(self, shown: BothHands) -> BothHands:
        """Return the cards that the deck gives to hands of these sizes."""
        return self._dealt_from(self.place, shown)

    def is_misordered(self, shown: BothHands) -> bool:
        return sorted(sum(shown, ())) == sorted(sum(self.due(shown), ()))

    def find(self, shown: BothHands) -> None:
        """Count the wrong cards, and move to where the program really was, if that can be told."""
        if self.is_misordered(shown):
            return
        pairs = zip(shown, self.due(shown), strict=True)
        misses = sum(a != b for hands in pairs for a, b in zip_longest(*hands))
        self.misses += misses
        nearby = range(max(0, self.place - 2 * CARDS_IN_A_DEAL), self.place + 2 * CARDS_IN_A_DEAL)
        places = [place for place in (*nearby, 0) if self._dealt_from(place, shown) == shown]
        places = places if misses > 1 else []  # one wrong card is more likely a misprint
        self.place = min(places, key=lambda place: abs(place - self.place), default=self.place)
        self.strangers += 0 if places else misses

    def _dealt_from(self, place: int, shown: BothHands) -> BothHands:
        player, croupier = (max(len(hand), 2) for hand in shown)
        cards = self._deck[place : place + player + croupier]
        if self._spec.has_hole_card:
            return cards[0:3:2] + cards[4 : player + 2], cards[1:4:2] + cards[player + 2 :]
        # Shuffled discards may come in any order.
        in_order = (*shown[0][:2], *shown[1][:1], *shown[0][2:], *shown[1][1:])
        if Counter(rest := in_order[len(cards) :]) <= Counter(self._deck[:place]):
            cards += rest
        return cards[:2] + cards[3 : player + 1], cards[2:3] + cards[player + 1 :]
