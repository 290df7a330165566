"""The usual slips in calling the engine are bad input, and name the argument."""

from pathlib import Path

import numpy as np
import pytest

from bj_bench.engine import (
    InputError,
    Round,
    Rules,
    croupier_odds,
    expected_return,
    make_view,
    observe,
    play_game,
    read_decks,
    transcript,
)

DECK = "K9Q9K"
ROUND = Round(("K", "Q"), ("9", "9"), "player")


def stand(view):
    return "stand"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: play_game(Path("deck.txt"), stand), "deck must be a list"),
        (lambda: play_game(DECK, "stand"), "decide must be a function"),
        (lambda: play_game(DECK, stand, bet=10, rules=Rules(preset="betting")), "bet must be a f"),
        (lambda: play_game(DECK, stand, rules="betting"), 'such as Rules(preset="betting")'),
        (lambda: play_game(DECK, stand, seed="a"), "seed must be a whole number"),
        (lambda: make_view(16, "K"), "hand must be a list"),
        (lambda: make_view("K6", "K", rules={}), "rules must be a Rules"),
        (lambda: make_view("K6", "K", unseen=["A"]), "unseen must be a dict"),
        (lambda: make_view("K6", "K", history=ROUND), "history must be a Round"),
        (lambda: make_view("K6", "K", history=[("K6", "99", "dealer")]), "whose winner is"),
        (lambda: make_view("K6", "K", bet=None), "bet must be a number"),
        (lambda: croupier_odds("K", {"9": 4}, rules="casino"), "rules must be a Rules"),
        (lambda: expected_return({"K": 4}, rules="casino"), "rules must be a Rules"),
        (lambda: observe({"total": 16}), "view_or_views must be a View"),
        (lambda: read_decks(None), "path must be text or a path"),
        (lambda: transcript([ROUND], "ann"), "player must be text"),
        (lambda: transcript("ann", ROUND), "rounds must be a Round"),
        (lambda: transcript("ann", [ROUND], pot=None), "pot must be a number"),
    ],
)
def test_a_wrong_type_is_bad_input(call, message):
    with pytest.raises(InputError) as raised:
        call()
    assert message in str(raised.value)


def test_another_type_that_works_is_accepted():
    assert make_view([10, 6], 10, seed=np.int64(1)).total == 16
    assert play_game(iter("K9Q9"), None, bet=10) == (ROUND,)  # nothing is asked


def test_a_players_own_type_error_reaches_the_caller():
    with pytest.raises(TypeError, match="has no len"):
        play_game(DECK, len)
