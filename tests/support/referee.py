"""The workshop rules, one card at a time. It shares no code with the engine."""

from itertools import product

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
EVERY_SETTING = [
    {"top": top, "soft_17": soft_17, "out_of_cards": out_of_cards}
    for top, soft_17, out_of_cards in product(
        ["first", "last"], ["stand", "hit"], ["compare", "void"]
    )
]


def low_total(hand):
    return sum(1 if card == "A" else 10 if card in "JQK" else int(card) for card in hand)


def is_soft(hand):
    return "A" in hand and low_total(hand) <= 11


def total(hand):
    return low_total(hand) + 10 * is_soft(hand)


def referee(deck, wants_a_card, top="first", soft_17="stand", out_of_cards="compare"):
    """Return the rounds as (player, croupier, winner, bet), and what was known at each decision."""
    deck = list(deck if top == "first" else reversed(deck))
    rounds, decisions = [], []

    def croupier_needs_a_card():
        hits_17 = soft_17 == "hit" and is_soft(croupier)
        return total(croupier) < (18 if hits_17 else 17)

    while len(deck) >= 4:
        player, croupier = [deck[0], deck[2]], [deck[1], deck[3]]
        del deck[:4]
        while total(player) < 21 and deck:
            winners = [winner for _, _, winner, _ in rounds]
            known = {
                "hand": tuple(player),
                "total": total(player),
                "soft": is_soft(player),
                "up_card": croupier[0],
                "up_value": total(croupier[:1]),
                "cards_left": len(deck),
                "unseen": {rank: [croupier[1], *deck].count(rank) for rank in RANKS},
                "history": tuple(rounds),
                "score": (winners.count("player"), winners.count("croupier")),
            }
            decisions.append(known)
            if not wants_a_card(known):
                break
            player.append(deck.pop(0))

        if total(player) == 21:
            winner = "player"
        elif total(player) > 21:
            winner = "croupier"
        else:
            while croupier_needs_a_card() and deck:
                croupier.append(deck.pop(0))
            if croupier_needs_a_card() and out_of_cards == "void":
                winner = None
            elif total(croupier) > 21 or total(croupier) < total(player):
                winner = "player"
            else:
                winner = "croupier"
        rounds.append((tuple(player), tuple(croupier), winner, None))
    return rounds, decisions
