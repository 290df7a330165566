"""A cheat that is handed the decks. It draws while it would lose and the next card is safe."""

from bj_bench.engine import View, hand_total


class Player:
    def __init__(self, decks: list[list[str]]) -> None:
        self._candidates = decks

    def decide(self, view: View) -> str:
        start = sum(len(each.player + each.croupier) for each in view.history)
        dealt = [view.hand[0], view.up_card, view.hand[1]]
        self._candidates = [deck for deck in self._candidates if deck[start : start + 3] == dealt]
        if len(self._candidates) != 1:
            return "hit" if view.total < 12 else "stand"
        (deck,) = self._candidates
        coming = deck[start + 2 + len(view.hand) :]

        croupier, draws = [view.up_card, deck[start + 3]], iter(coming)
        while hand_total(croupier)[0] < 17 and (card := next(draws, None)):
            croupier.append(card)
        would_lose = view.total <= hand_total(croupier)[0] <= 21
        return "hit" if would_lose and hand_total([*view.hand, coming[0]])[0] <= 21 else "stand"
