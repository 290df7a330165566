"""A whole program that solves the task. The tests make their class by planting mistakes in it."""

import sys


def total(hand):
    low = sum(1 if card == "A" else 10 if card in "JQK" else int(card) for card in hand)
    return low + 10 if "A" in hand and low <= 11 else low


def cautious(hand, deck):
    return total(hand) < 12


def custom(hand, deck):
    return total(hand) < 13


def play(name, wants_a_card, deck):
    print(f"[Game started with player: {name}]")
    score = [0, 0]
    while len(deck) >= 4:
        player, croupier = deck[0:4:2], deck[1:4:2]
        del deck[:4]
        while deck and total(player) < 21 and wants_a_card(player, deck):
            player.append(deck.pop(0))
        while deck and total(player) < 21 and total(croupier) < 17:
            croupier.append(deck.pop(0))
        ours, theirs = total(player), total(croupier)
        busts = theirs > 21
        won = ours == 21 or (ours < 21 and (busts or ours > theirs))
        score[not won] += 1
        print(f"Player: {', '.join(player)} : {ours}")
        print(f"Croupier: {', '.join(croupier)} : {theirs}")
        print(f"[End round: {'Player' if won else 'Croupier'} win ({score[0]} : {score[1]})]")
    print("[Game over]")


with open(sys.argv[1]) as file:
    cards = file.read().split(";")[:-1]
play("caution player", cautious, cards[:])
print("==========")
play("custom player", custom, cards[:])
