"""Each corner of the rules, and the transcript."""

import pytest

from bj_bench.engine import InputError, Rules, play_game, transcript


def cautious(view):
    return "hit" if view.total < 12 else "stand"


# The deal goes player, croupier, player, croupier.
CORNERS = {
    "21 beats the croupier's 21": ("A A K K", {}, "A K", "A K", "player"),
    "a drawn 21 ends the round": ("5 2 6 3 K 9", {}, "5 6 K", "2 3", "player"),
    "the croupier wins a tie": ("K Q 9 9", {}, "K 9", "Q 9", "croupier"),
    "the croupier busts": ("K K 2 6 6", {}, "K 2", "K 6 6", "player"),
    "two aces are 12": ("A K A 7 9", {}, "A A", "K 7", "croupier"),
    "standing on soft 17": ("K A 8 6 4", {}, "K 8", "A 6", "player"),
    "hitting soft 17": ("K A 8 6 4", {"soft_17": "hit"}, "K 8", "A 6 4", "croupier"),
    "no hit on hard 17": ("K K 8 7 4", {"soft_17": "hit"}, "K 8", "K 7", "player"),
    "dealing from the end": ("2 9 K 9 Q", {"top": "last"}, "Q K", "9 9", "player"),
    "out of cards, compared": ("2 2 4 3", {}, "2 4", "2 3", "player"),
    "out of cards, void": ("2 2 4 3", {"out_of_cards": "void"}, "2 4", "2 3", None),
    "no void if none is needed": ("K K 9 8", {"out_of_cards": "void"}, "K 9", "K 8", "player"),
    "21 on the last card": ("5 2 6 3 K", {"out_of_cards": "void"}, "5 6 K", "2 3", "player"),
    "a bust on the last card": ("K K 2 6 K", {"out_of_cards": "void"}, "K 2", "K 6 K", "player"),
}


@pytest.mark.parametrize("corner", CORNERS)
def test_corner(corner):
    deck, setting, player, croupier, winner = CORNERS[corner]
    rounds = play_game(deck.split(), cautious, rules=Rules(**setting))
    assert rounds == ((tuple(player.split()), tuple(croupier.split()), winner, None),)


def test_three_cards_make_no_round():
    assert play_game(["A", "K", "Q"], cautious) == ()


def test_nobody_is_asked_to_draw_from_an_empty_deck():
    (played,) = play_game(["2", "3", "4", "5"], lambda view: pytest.fail("was asked"))
    assert played.player == ("2", "4")


def test_the_transcript():
    deck = ["K", "A", "5", "8", "9", "A", "J", "10", "Q", "2", "2", "4", "3"]
    rounds = play_game(deck, lambda view: "hit", rules=Rules(out_of_cards="void"))
    assert transcript("caution player", rounds) == (
        "[Game started with player: caution player]\n"
        "Player: K, 5, 9 : 24\n"
        "Croupier: A, 8 : 19\n"
        "[End round: Croupier win (0 : 1)]\n"
        "Player: A, 10 : 21\n"
        "Croupier: J, Q : 20\n"
        "[End round: Player win (1 : 1)]\n"
        "Player: 2, 4 : 6\n"
        "Croupier: 2, 3 : 5\n"
        "[End round: No winner (1 : 1)]\n"
        "[Game over]\n"
    )


def test_a_name_cannot_add_lines_to_a_transcript():
    assert transcript("a\n[Game over]\x1b[2J", []).splitlines() == [
        r"[Game started with player: a\n[Game over]\x1b[2J]",
        "[Game over]",
    ]


def test_a_name_keeps_its_accents_spaces_and_emoji():
    name = "Żaneta\u00a0👩\u200d💻"
    assert name in transcript(name, [])


def test_an_unknown_setting_is_refused():
    with pytest.raises(InputError, match="top must be 'first' or 'last', not 'bottom'"):
        Rules(top="bottom")
