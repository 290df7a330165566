"""For each kind of finding, the rule that it breaks, in words for the program's author."""

_DEALING = (
    "Cards come from the deck file, in order, and each is used once. The deal goes player, "
    "croupier, player, croupier. The player draws next, and then the croupier. Every card is shown."
)
_CROUPIER = (
    "The croupier draws until it has 17 or more, and then stops. If the player has 21 or more, the "
    "round is over and the croupier draws nothing."
)
_ENDING = "The game ends when fewer than four cards remain after a round, and not before."
_LAYOUT = (
    "A game is its opening line, three lines for each round, and [Game over]. Ten = signs stand "
    "between the two games. Nothing else is printed."
)
_GAMES = "Print two whole games on the deck: first for caution player, then for custom player."

RULES_BROKEN = {
    "card": _DEALING,
    "deck": _DEALING,
    "total": (
        "2 to 10 count their number, and J, Q and K count 10. An ace counts 11, or 1 if 11 would "
        "take the hand over 21."
    ),
    "winner": (
        "A player with 21 wins at once, and one over 21 loses at once. Otherwise the player wins "
        "if the croupier goes over 21 or has less. The croupier wins a tie."
    ),
    "score": "The score is the rounds won so far, as (player : croupier).",
    "croupier_draws": _CROUPIER,
    "croupier_stops": _CROUPIER,
    "player_draws": "The player draws no more once it has 21 or more.",
    "not_cautious": "The cautious player draws below 12, and stands on 12 or more, soft or hard.",
    "ends_early": _ENDING,
    "ends_late": _ENDING,
    "incomplete": "A round has three lines: the player's hand, the croupier's, and the result.",
    "no_game": _GAMES,
    "games": _GAMES,
    "name": _GAMES,
    "bet": "This game has no bets.",
    "pot": "This game has no pot.",
    "wording": "Each line must match the required form exactly, spaces and capitals included.",
    "extra_line": _LAYOUT,
    "missing_line": _LAYOUT,
}
